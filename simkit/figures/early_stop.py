"""Intervals for a run that `compare` stopped as soon as it had a verdict.

Such a run ends at a lucky moment, so an ordinary interval from it is too narrow.
"""

from collections.abc import Sequence

import polars as pl

from simkit.figures.intervals import left_join
from simkit.figures.outcomes import score_spread
from simkit.stats.sequential import interim_lead, interim_result
from simkit.store.parts import Parts, Rows


def widen_shares(frame: pl.DataFrame, games: Rows, by: Sequence[str]) -> pl.DataFrame:
    """Put a confidence sequence in the place of each interval of a `win_share`.

    Args:
        frame: A row for each group, with `low` and `high`.
        games: The observations that it was estimated from, each with its `deal`.
        by: The columns that make a group.
    """
    groups = _by_deal(games, by, "win_share")
    ends = [interim_result(shares.to_numpy(), 0)[2:] for shares in groups["win_share"]]
    return _with_ends(frame, groups.select(by), ends, ("low", "high"))


def widen_points(
    frame: pl.DataFrame, games: Rows, by: Sequence[str], value: str, results: Rows
) -> pl.DataFrame:
    """Do as `widen_shares` does for the mean of a `value` in points, in the run of `results`."""
    groups, scores = _by_deal(games, by, value), Parts.of(results).tally(["score"]).sort("score")
    spread = scores.select(score_spread(pl.col("times"))).item()
    ends = [interim_lead(points.to_numpy(), 0, spread)[2:] for points in groups[value]]
    return _with_ends(frame, groups.select(by), ends, (f"{value}_low", f"{value}_high"))


def _by_deal(games: Rows, by: Sequence[str], value: str) -> pl.DataFrame:
    deals = Parts.of(games).map(lambda part: part.group_by(*by, "deal").agg(pl.mean(value)))
    return deals.whole().sort("deal").group_by(by).agg(value)


def _with_ends(
    frame: pl.DataFrame,
    groups: pl.DataFrame,
    ends: Sequence[tuple[float, ...]],
    names: tuple[str, str],
) -> pl.DataFrame:
    intervals = pl.DataFrame(ends, dict.fromkeys(names, pl.Float64), orient="row")
    joined = left_join(groups.columns, frame.drop(names), groups.hstack(intervals))
    return joined.select(frame.columns)
