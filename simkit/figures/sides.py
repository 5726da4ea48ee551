"""How the sides of a game do: against the field, and against each other.

A side is whatever `role_of` names: a faction, a character or a fixed deck.
"""

from collections.abc import Sequence

import polars as pl

from simkit.figures.endings import endings, lopsided, with_draws, with_win_variance_ratio
from simkit.figures.fair_shares import with_verdicts
from simkit.figures.intervals import left_join, means, named_shares, shares
from simkit.figures.line_ups import line_up_name
from simkit.figures.outcomes import GROUP, where
from simkit.store.parts import Parts, Rows

TABLE = (*GROUP, "bot")  # the games that are judged together
NO_ROLE = "no role"
NO_SIDES = "No seat has a side in this run. A game gives them in a side_sheet, or in role_of()."
NO_RIVALS = (
    "No two different sides were rivals in this run: each game was co-operative, had one player, "
    "or had the same side in every seat. The topic roles says how each side does."
)


def seats_with_sides(results: Rows) -> Parts:
    """Return the players' seats of `results` in the games with rivals and roles.

    Each has its `side`, whether the game was `drawn`, and whether it `is_mirror`, with that side in
    every seat. Its `bot` is the name of the line-up.
    """
    seats = Parts.of(results).filter(~where(results, "cooperative"))
    seats = with_win_variance_ratio(seats).map(with_draws).with_columns(bot=line_up_name())
    return seats.map(_with_sides).kept()


def _with_sides(seats: pl.DataFrame) -> pl.DataFrame:
    return (
        seats.filter(~pl.col("is_automata"))
        .filter(pl.col("players") > 1, pl.col("role").is_not_null().any().over("game_no"))
        .with_columns(side=pl.col("role").fill_null(NO_ROLE), for_score=where(seats, "for_score"))
        .with_columns(is_mirror=pl.col("side").n_unique().over("game_no") == 1)
    )


def standings(seats: Parts, table: Sequence[str] = TABLE) -> pl.DataFrame:
    """Measure each side against the field. Mirror matches are even anyway, and are left out.

    Args:
        seats: The rows of `seats_with_sides`.
        table: The columns that the games which are judged together share.

    Returns:
        A row for each table and `side`, with its `win_share` and mean `score`, what the average
        seat gets as `fair` and `fair_score`, and a `verdict`. It has none if no two sides met.
    """
    seats, by = seats.filter(~pl.col("is_mirror")), [*table, "side"]
    if seats.is_empty():
        return pl.DataFrame()
    sums = seats.totals(
        [*table, "for_score"], fair=pl.sum("win_share"), fair_score=pl.sum("score"), seats=pl.len()
    )
    fairs = sums.with_columns((pl.col("fair", "fair_score") / pl.col("seats")).round(12))
    figures = left_join(by, shares(seats, by), means(seats, by, "score"), endings(seats, by))
    figures = left_join(table, figures, fairs.drop("seats"), lopsided(seats, table))
    return with_verdicts(figures.with_columns(sides=pl.len().over(table)), table)


def standings_by_seat(seats: Parts) -> pl.DataFrame:
    """Measure the wins of each side from each of its `seats`, without the mirror matches."""
    return shares(seats.filter(~pl.col("is_mirror")), [*TABLE, "side", "seat"])


def side_against_side(seats: Parts) -> pl.DataFrame:
    """Measure how often each side of `seats` finishes ahead of each rival side.

    Returns:
        A row for each table, `side` and side that it was `against`, with the `win_share`. That is
        also given apart for the games in which the side sat `earlier` and `later` than the other.
        A side against itself is even, so there only those two say anything.
    """
    meetings, by = seats.map(_meetings).kept(), [*TABLE, "side", "against"]
    is_earlier = pl.col("seat") < pl.col("rival_seat")
    orders = [
        named_shares(meetings.filter(holds).with_columns(**{name: "win_share"}), by, name)
        for name, holds in (("earlier", is_earlier), ("later", ~is_earlier))
    ]
    return left_join(by, shares(meetings, by), *orders, endings(meetings, by))


def _meetings(seats: pl.DataFrame) -> pl.DataFrame:
    """Set each of `seats` against each rival in its game. Finishing level counts a half."""
    own = [*TABLE, "deal", "game_no", "ended", "for_score", "side", "seat", "team", "rank"]
    rivals = seats.select(
        "game_no", against="side", rival_seat="seat", rival_team="team", rival_rank="rank"
    )
    is_level = (pl.col("win_share") == 0.5).all().over("game_no", "side", "against")
    return (
        seats.select(own)
        .join(rivals, "game_no")
        .filter(pl.col("team") != pl.col("rival_team"))
        .with_columns(win_share=((pl.col("rival_rank") - pl.col("rank")).sign() + 1) / 2)
        .with_columns(drawn=is_level & ~pl.col("for_score"))
    )
