"""Allowing for teams, for a table that wins together, and for score as the goal.

Only the results of a game that declares such things have the `OUTCOME_COLUMNS`. These functions
work on any results.
"""

from collections.abc import Sequence

import polars as pl

from simkit.stats.intervals import left_join

PARTY = ("players", "level")
GROUP = ("variant", "players", "level")
GROUP_SCHEMA = {"variant": pl.String, "players": pl.Int32, "level": pl.String}


def has_outcomes(results: pl.DataFrame) -> bool:
    """Return whether `results` are of a game that declares its outcome, or has one seat."""
    return "kind" in results.columns


def where(results: pl.DataFrame, column: str) -> pl.Expr:
    """Return an expression for a `column` of the outcome, which is false if `results` lack it."""
    return pl.col(column) if has_outcomes(results) else pl.lit(False)


def is_for_score(results: pl.DataFrame) -> bool:
    """Return whether any of `results` are judged by the score."""
    return has_outcomes(results) and results["for_score"].any()


def is_race(results: pl.DataFrame) -> pl.Expr:
    """Return an expression for whether a row of `results` is of a game won by a lead in points."""
    flags = ("cooperative", "for_score", "has_own_winners")
    return ~pl.any_horizontal(where(results, flag) for flag in flags)


def _team_size() -> pl.Expr:
    """Return an expression for how many of a game's seats win together with a row's seat."""
    partners = pl.len().over("game_no", "team")
    return pl.when("cooperative").then(pl.len().over("game_no")).otherwise(partners)


def with_wins_by_team(results: pl.DataFrame) -> pl.DataFrame:
    """Return `results` with a team's `win_share` divided among its seats, to count once."""
    if not has_outcomes(results):
        return results
    return results.with_columns(pl.col("win_share") / _team_size())


def with_fair(results: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """Add what a seat would get if no seat or team had an advantage.

    Args:
        results: Every seat of some games that have the `OUTCOME_COLUMNS`.
        by: The columns that make a group of whole games.

    Returns:
        The results with `fair`, a share of wins, and `fair_score`. Each is the group's mean over
        the teams if those are fixed, and otherwise over the seats.
    """
    weight = pl.col("weight")
    return (
        results.with_columns(weight=pl.when(kind="teams").then(1 / _team_size()).otherwise(1.0))
        .with_columns(
            ((weight * pl.col(value)).sum() / weight.sum()).over(by).round(12).alias(name)
            for name, value in (("fair", "win_share"), ("fair_score", "score"))
        )
        .drop("weight")
    )


def score_spread() -> pl.Expr:
    """Return an expression for twice the standard deviation of the scores, or 1 if all are equal.

    It is to scores what the step from a loss to a win is to wins, for which it would be 1.
    """
    return (2 * pl.col("score").std(ddof=0)).round(10).replace(0, 1)


def with_spread(frame: pl.DataFrame, results: pl.DataFrame) -> pl.DataFrame:
    """Add to `frame` the `spread` of each party's scores in `results`, if they are the goal."""
    if not is_for_score(results) or "spread" in frame.columns or frame.is_empty():
        return frame
    spreads = results.filter("for_score").group_by(PARTY).agg(spread=score_spread())
    return left_join(PARTY, frame, spreads)


def with_score_as_wins(results: pl.DataFrame) -> pl.DataFrame:
    """Where the goal is the score, put that in `margin`, and in `win_share` in units of its spread.

    Cards can then be judged by the same thresholds as in a game that is played to win.

    Args:
        results: Some rows of `with_leads`.
    """
    if not is_for_score(results):
        return results
    points = pl.when("for_score", ~pl.col("cooperative")).then("score").otherwise("margin")
    share = pl.when("for_score").then(points / pl.col("spread")).otherwise("win_share")
    return with_spread(results, results).with_columns(margin=points, win_share=share)
