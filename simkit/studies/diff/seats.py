"""Whether each seat is nearer to its fair share in one run than in another."""

import polars as pl

from simkit.figures.fair_shares import UNSURE, with_fair
from simkit.figures.intervals import left_join, means
from simkit.figures.line_ups import line_up_name
from simkit.figures.outcomes import has_outcomes, is_for_score, where, with_spread
from simkit.studies.diff import status
from simkit.studies.diff.matching import MatchedRuns
from simkit.topics.seats import seats

BY = ["variant", "players", "level", "bot", "seat"]


def seat_diff(runs: MatchedRuns, threshold: float) -> pl.DataFrame:
    """Return a row for each seat, with its excess and verdict before and after, and its status.

    As for a card, a seat is `ahead` or `behind` only if it is surely beyond the `threshold`.
    """
    if _rivals(runs.after.results).is_empty():
        return pl.DataFrame()
    # All three figures are from the same deals, so that the change is after minus before.
    old, new = (_judged(results, threshold) for results in runs.compared_results())
    old_games, new_games = map(_with_excess, runs.compared_results())
    change = runs.compare(old_games, new_games, BY, BY, "excess")
    own = new.select(*BY, "allowance", "is_uneven")
    margin = pl.col("allowance") * (pl.col("high") - pl.col("change"))
    frame = left_join(BY, status.side_by_side(old, new, BY), change, own).with_columns(
        *(
            (pl.col(name) / pl.col("spread").fill_null(1)).alias(column)
            for name, column in zip(("change", "low", "high"), status.CHANGE, strict=True)
        ),
        moved=pl.col("change").abs() > margin,
        paired=runs.paired,
    )
    return status.with_status(frame, runs.identical).select(*BY, *status.SCHEMA).sort(BY)


def _rivals(results: pl.DataFrame) -> pl.DataFrame:
    return results.filter(pl.col("level").is_null(), ~where(results, "cooperative"))


def _with_excess(results: pl.DataFrame) -> pl.DataFrame:
    """Add by how much each seat beat its game's fair share of the win, or of the points.

    A change that raises everyone's score then moves no seat.
    """
    games = _rivals(results).with_columns(bot=line_up_name())
    if not has_outcomes(games):
        return games.with_columns(excess=pl.col("win_share") - 1 / pl.col("players"))
    return with_fair(games, ["game_no"]).with_columns(
        excess=pl.when("for_score")
        .then(pl.col("score") - pl.col("fair_score"))
        .otherwise(pl.col("win_share") - pl.col("fair"))
    )


def _judged(results: pl.DataFrame, threshold: float) -> pl.DataFrame:
    """Return each seat's excess and verdict in one run, in the columns that a card has."""
    frame = seats(results).with_columns(level=pl.lit(None, pl.String))
    names = [f"excess{end}" for end in status.ENDS]
    excess = [pl.col(name) - pl.col("fair") for name in ("win_share", "low", "high")]
    if is_for_score(results):
        points = with_spread(means(_with_excess(results), BY, "excess"), results)
        frame = left_join(BY, frame, points)
        excess = [pl.col(name) / pl.col("spread") for name in names]
    low, high = pl.col("excess_low"), pl.col("excess_high")
    least, most = (
        pl.col("excess") + pl.col("allowance") * (end - pl.col("excess")) for end in (low, high)
    )
    telling = ~pl.col("inconclusive") & ~pl.col("lopsided")
    return frame.with_columns(**dict(zip(names, excess, strict=True))).with_columns(
        verdict=pl.when(least > threshold)
        .then(pl.lit("ahead"))
        .when(most < -threshold)
        .then(pl.lit("behind"))
        .when(low > -threshold, high < threshold, telling)
        .then(pl.lit(status.FAIR))
        .otherwise(pl.lit(status.UNSURE)),
        measure=pl.lit(status.SEAT),
        is_uneven=pl.col("verdict") != UNSURE,
    )
