"""What a variant changes, deal by deal against the base game."""

from collections.abc import Sequence

import polars as pl

from simkit.cards.edits.before_and_after import SCHEMA, card_changes, variant_pairs
from simkit.cards.measures.evidence import evidence_of
from simkit.figures.endings import endings, with_draws
from simkit.figures.leads import winners, with_leads
from simkit.figures.measurements import Measurements
from simkit.figures.outcomes import is_race, where, with_spread
from simkit.plan.model import BASE
from simkit.stats.intervals import Comparison, left_join, paired_change
from simkit.store.reader import StoredRun
from simkit.topics.seats.measuring import line_up_name

SETTING = ("players", "level", "bot")
COLUMNS = ("variant", *SETTING, "figure", "seat", "before", "after", "change", "low", "high")


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `changes` in `run`, judging each variant's cards by `threshold`."""
    if len(run.plan.variants) == 1:
        return Measurements(pl.DataFrame())
    unedited = [variant.name for variant in run.plan.variants if not variant.changes]
    frame = changes(run.results, unedited)
    if frame.is_empty():
        return Measurements(frame)
    decks = [card_changes(pair) for pair in variant_pairs(evidence_of(run), threshold)]
    cards = with_spread(pl.concat([pl.DataFrame(schema=SCHEMA), *decks]), run.results)
    return Measurements(frame, {"card_changes": cards})


def changes(
    results: pl.DataFrame, unedited: Sequence[str], compare: Comparison = paired_change
) -> pl.DataFrame:
    """Compare each variant with the base game, on the deals that both played.

    Args:
        results: A row for each seat of each game.
        unedited: The variants whose rules are those of the base game. It is certain that they
            change nothing, so their intervals have no width.
        compare: How to compare them, if the variants were not played on the same deals.

    Returns:
        A row for each figure of each variant, party and bot, with its value `before` and `after`
        and the `change`. Shares run from 0 to 1.
    """
    seats = with_draws(with_leads(results)).with_columns(own_bot="bot", bot=line_up_name())
    winning_seats = winners(seats)
    players = seats.filter(~pl.col("is_automata"))
    cooperative, for_score = where(seats, "cooperative"), where(seats, "for_score")
    has_automata = pl.col("level").is_not_null()
    against_automata = players.filter(has_automata, ~cooperative).with_columns(bot="own_bot")
    rivals = seats.filter(~has_automata, ~cooperative)
    tables = winning_seats.filter(cooperative & where(seats, "has_own_winners"))
    contests = winning_seats.filter(~cooperative & ~for_score)
    figures = {
        "seat_wins": (rivals.filter(~for_score), pl.col("win_share")),
        "seat_score": (rivals.filter(for_score), pl.col("score")),
        "table_wins": (tables, pl.col("win_share")),
        "wins_against_automata": (against_automata, pl.col("win_share")),
        "automata_score": (seats.filter("is_automata"), pl.col("score")),
        "turns": (winning_seats, pl.col("turns")),
        "score": (players, pl.col("score")),
        "winning_score": (contests.filter(pl.col("win_share") > 0), pl.col("score")),
        "margin": (winning_seats.filter(is_race(seats)), pl.col("margin")),
        "drawn": (contests, (pl.col("win_share") < 1) & (pl.col("ended") != "capped")),
        "capped": (winning_seats, pl.col("ended") == "capped"),
    }
    frames = []
    for figure, (games, value) in figures.items():
        seat = pl.col("seat") if figure.startswith("seat_") else pl.lit(None, pl.Int32)
        rows = games.select("variant", *SETTING, "deal", "game_no", seat=seat, value=value)
        is_base = pl.col("variant") == BASE
        on = [*SETTING, "seat"]
        change = compare(rows.filter(is_base), rows.filter(~is_base), ["variant", *on], on, "value")
        change = change.with_columns(figure=pl.lit(figure)).select(*COLUMNS, "games")
        frames.append(_with_endings(change, games))
    certain = pl.col("variant").is_in(unedited) & (pl.col("change") == 0)
    limits = (pl.when(certain).then(0.0).otherwise(limit).alias(limit) for limit in ("low", "high"))
    return pl.concat(frames).with_columns(limits).sort("variant", *SETTING, maintain_order=True)


def _with_endings(change: pl.DataFrame, games: pl.DataFrame) -> pl.DataFrame:
    """Add whether nearly all games were drawn or capped before the change, after it, or either."""
    by = ["variant", *SETTING]
    ended = endings(games, by)
    before = ended.filter(variant=BASE).select(*SETTING, inconclusive_before="inconclusive")
    after = ended.select(*by, inconclusive_after="inconclusive")
    return left_join(by, left_join(SETTING, change, before), after).with_columns(
        inconclusive=pl.col("inconclusive_before") | pl.col("inconclusive_after")
    )
