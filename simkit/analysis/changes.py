"""What a variant changes, deal by deal against the base game."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis.card_changes import SCHEMA, card_changes, pairs
from simkit.analysis.endings import endings, with_draws
from simkit.analysis.intervals import left_join, paired_change
from simkit.analysis.leads import winners, with_leads
from simkit.analysis.measurements import Measurements
from simkit.analysis.seats import line_up_name
from simkit.plan.model import BASE
from simkit.store.reader import StoredRun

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
    decks = [card_changes(pair) for pair in pairs(run.results, run.dealt, run.cards, threshold)]
    return Measurements(frame, {"card_changes": pl.concat([pl.DataFrame(schema=SCHEMA), *decks])})


def changes(results: pl.DataFrame, unedited: Sequence[str]) -> pl.DataFrame:
    """A row for each figure of each variant, party and bot. Shares run from 0 to 1.

    An `unedited` variant has the rules of the base game, so that it changes nothing is certain.
    """
    seats = with_draws(with_leads(results)).with_columns(own_bot="bot", bot=line_up_name())
    won = winners(seats)
    players = seats.filter(~pl.col("is_automata"))
    against = players.filter(pl.col("level").is_not_null()).with_columns(bot="own_bot")
    figures = {
        "seat_wins": (seats.filter(pl.col("level").is_null()), pl.col("win_share")),
        "wins_against_automata": (against, pl.col("win_share")),
        "automata_score": (seats.filter("is_automata"), pl.col("score")),
        "turns": (won, pl.col("turns")),
        "score": (players, pl.col("score")),
        "winning_score": (won, pl.col("score")),
        "margin": (won, pl.col("margin")),
        "drawn": (won, (pl.col("win_share") < 1) & (pl.col("ended") != "capped")),
        "capped": (won, pl.col("ended") == "capped"),
    }
    found = []
    for figure, (games, value) in figures.items():
        seat = pl.col("seat") if figure == "seat_wins" else pl.lit(None, pl.Int32)
        rows = games.select("variant", *SETTING, "deal", "game_no", seat=seat, value=value)
        is_base = pl.col("variant") == BASE
        on = [*SETTING, "seat"]
        change = paired_change(
            rows.filter(is_base), rows.filter(~is_base), ["variant", *on], on, "value"
        )
        change = change.with_columns(figure=pl.lit(figure)).select(*COLUMNS, "games")
        found.append(_with_endings(change, games))
    certain = pl.col("variant").is_in(unedited) & (pl.col("change") == 0)
    ends = (pl.when(certain).then(0.0).otherwise(end).alias(end) for end in ("low", "high"))
    return pl.concat(found).with_columns(ends).sort("variant", *SETTING, maintain_order=True)


def _with_endings(change: pl.DataFrame, games: pl.DataFrame) -> pl.DataFrame:
    """Adds whether nearly all games were drawn or capped: before, after, and on either side."""
    by = ["variant", *SETTING]
    ended = endings(games, by)
    before = ended.filter(variant=BASE).select(*SETTING, inconclusive_before="inconclusive")
    after = ended.select(*by, inconclusive_after="inconclusive")
    return left_join(by, left_join(SETTING, change, before), after).with_columns(
        inconclusive=pl.col("inconclusive_before") | pl.col("inconclusive_after")
    )
