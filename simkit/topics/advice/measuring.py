"""Does following a piece of advice win games?"""

from collections.abc import Iterator, Mapping

import polars as pl

from simkit.bots.specs import AdvisedSpec, BotSpec, ScriptSpec
from simkit.figures.measurements import Measurements
from simkit.figures.outcomes import is_for_score
from simkit.stats.intervals import left_join, means
from simkit.store.reader import StoredRun
from simkit.topics.ratings.measuring import GROUP, head_to_head, match_endings

# Advice is untested if it changed fewer decisions a game than this, on both sides together.
FEWEST_CHANGES = 0.25
BOTH_SIDES = "both sides"
SCRIPT = "script"
CLAIM_SCHEMA = dict.fromkeys(["advice", "bot", "rival", "test", "free_bot"], pl.String)


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `advice` in `run`."""
    return Measurements(advice(run.results, run.changes_by_advice, run.plan.bots))


def advice(
    results: pl.DataFrame, changes: pl.DataFrame, bots: Mapping[str, BotSpec]
) -> pl.DataFrame:
    """Compare each bot that follows a piece of advice with the same bot that defies it.

    A script that has the key `advice` is compared with the script that it extends.

    Args:
        results: A row for each seat of each game.
        changes: How many of each seat's decisions were `changed` by advice, if any were.
        bots: The run's bots, by name.

    Returns:
        A row for each such pair, variant and player count, with the follower's win share and a
        `verdict`, which is `supported`, `refuted`, `unsure` or `untested`. Where the goal is the
        score, the verdict is on its `score_lead`.
    """
    claims = pl.DataFrame(list(_claims(bots)), CLAIM_SCHEMA, orient="row")
    relevant = results if len(claims) else results.clear()
    matches = head_to_head(relevant)
    figures = ["win_share", "low", "high", "games", "^score_lead.*$"]
    rows = (
        claims.join(matches, ["bot", "rival"])
        .select(*GROUP, *claims.columns, *figures)
        .join(match_endings(relevant), [*GROUP, "bot", "rival"])
    )
    advised = [name for name, spec in bots.items() if isinstance(spec, AdvisedSpec)]
    seats = relevant.filter(pl.col("bot").is_in(advised), pl.col("level").is_null())
    seats = seats.join(changes, ["game_no", "seat"], "left").with_columns(
        pl.col("changed").fill_null(0)
    )
    changed = means(seats, [*GROUP, "bot"], "changed").with_columns(pl.col("changed_low").clip(0))
    against_free = _against_free_bot(matches)
    for side, prefix in (("bot", ""), ("rival", "rival_")):
        rows = left_join([*GROUP, side], rows, _of_side(changed, side, prefix))
        rows = left_join([*GROUP, side, "free_bot"], rows, _of_side(against_free, side, prefix))
    return rows.with_columns(verdict=_verdict(is_for_score(relevant))).sort(
        *GROUP, -pl.col("win_share"), "bot"
    )


def _claims(bots: Mapping[str, BotSpec]) -> Iterator[tuple[str | None, ...]]:
    """Yield a row of `CLAIM_SCHEMA` for each pair of `bots` that tests a piece of advice."""

    def name_of(wanted: BotSpec) -> str | None:
        return next((name for name, spec in bots.items() if spec == wanted), None)

    for name, spec in bots.items():
        if isinstance(spec, ScriptSpec) and spec.script.advice:
            yield spec.script.advice, name, spec.script.extends, SCRIPT, None
        elif isinstance(spec, AdvisedSpec) and spec.side == "follows":
            rival = name_of(spec.but(side="defies"))
            yield spec.advice.claim, name, rival, BOTH_SIDES, name_of(spec.bot)


def _against_free_bot(matches: pl.DataFrame) -> pl.DataFrame:
    """Return the figures of `matches` under the names that they have against a free bot."""
    return matches.select(
        *GROUP,
        "bot",
        pl.col("^score_lead.*$").name.prefix("free_"),
        free_bot="rival",
        free_share="win_share",
        free_share_low="low",
        free_share_high="high",
    )


def _of_side(figures: pl.DataFrame, side: str, prefix: str) -> pl.DataFrame:
    """Rename the column `bot` of `figures` to `side`, and put `prefix` before each figure."""
    keys = (*GROUP, "bot", "free_bot")
    names = {name: prefix + name for name in figures.columns if name not in keys}
    return figures.rename(names | {"bot": side})


def _verdict(for_score: bool) -> pl.Expr:
    low, high = pl.col("low") - 0.5, pl.col("high") - 0.5
    if for_score:
        by_wins = pl.col("score_lead").is_null()
        low = pl.when(by_wins).then(low).otherwise("score_lead_low")
        high = pl.when(by_wins).then(high).otherwise("score_lead_high")
    return (
        pl.when(pl.col("changed") + pl.col("rival_changed") < FEWEST_CHANGES)
        .then(pl.lit("untested"))
        .when(low > 0)
        .then(pl.lit("supported"))
        .when(high < 0)
        .then(pl.lit("refuted"))
        .otherwise(pl.lit("unsure"))
    )
