"""Does following a piece of advice win games?"""

from collections.abc import Mapping

import polars as pl

from simkit.analysis.measurements import Measurements
from simkit.analysis.outcomes import is_for_score
from simkit.analysis.ratings import head_to_head, match_endings
from simkit.bots.specs import BotSpec, ScriptSpec
from simkit.store.reader import StoredRun


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `advice` in `run`."""
    return Measurements(advice(run.results, run.plan.bots))


def advice(results: pl.DataFrame, bots: Mapping[str, BotSpec]) -> pl.DataFrame:
    """Compare each script that follows a piece of advice with the script that it extends.

    Args:
        results: A row for each seat of each game.
        bots: The run's bots, by name.

    Returns:
        A row for each such script, variant and player count, with its win share and a `verdict`,
        which is `supported`, `refuted` or `unsure`. Where the goal is the score, the verdict is on
        its `score_lead`.
    """
    claims = pl.DataFrame(
        [
            (spec.script.advice, name, spec.script.extends)
            for name, spec in bots.items()
            if isinstance(spec, ScriptSpec) and spec.script.advice
        ],
        dict.fromkeys(["advice", "bot", "rival"], pl.String),
        orient="row",
    )
    relevant = results if len(claims) else results.clear()
    low, high = pl.col("low") - 0.5, pl.col("high") - 0.5
    if is_for_score(relevant):
        by_wins = pl.col("score_lead").is_null()
        low = pl.when(by_wins).then(low).otherwise("score_lead_low")
        high = pl.when(by_wins).then(high).otherwise("score_lead_high")
    verdict = (
        pl.when(low > 0)
        .then(pl.lit("supported"))
        .when(high < 0)
        .then(pl.lit("refuted"))
        .otherwise(pl.lit("unsure"))
    )
    figures = ["win_share", "low", "high", "games", "^score_lead.*$"]
    matches = head_to_head(relevant)
    return (
        claims.join(matches, ["bot", "rival"])
        .select("variant", "players", *claims.columns, *figures)
        .with_columns(verdict=verdict)
        .join(match_endings(relevant), ["variant", "players", "bot", "rival"])
        .sort("variant", "players", -pl.col("win_share"), "bot")
    )
