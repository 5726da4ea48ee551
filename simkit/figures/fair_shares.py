"""What a seat or role would get if none had an advantage, and whether it surely differs."""

from collections.abc import Sequence

import polars as pl

from simkit.figures.intervals import left_join
from simkit.figures.outcomes import has_outcomes, team_size
from simkit.stats.intervals import allowance
from simkit.store.parts import Parts

AHEAD, BEHIND, UNSURE = "ahead", "behind", "unsure"


def with_fair(results: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """Add what a seat would get if no seat or team had an advantage.

    Args:
        results: Every seat of some games.
        by: The columns that make a group of whole games.

    Returns:
        The results with `fair`, a share of wins, and `fair_score`. Each is the group's mean over
        the teams if those are fixed, and otherwise over the seats. Where a game declares no
        outcome, the seats share the win and `fair_score` is null.
    """
    if not has_outcomes(results):
        return results.with_columns(fair=1 / pl.len().over("game_no"), fair_score=None)
    return left_join(by, results, fair_shares(Parts.of(results), by))


def fair_shares(results: Parts, by: Sequence[str]) -> pl.DataFrame:
    """Return the columns of `with_fair` for each group `by`, of `results` that have outcomes."""
    weight = pl.col("weight")
    sums = results.with_columns(
        weight=pl.when(kind="teams").then(1 / team_size()).otherwise(1.0)
    ).totals(
        by,
        fair=(weight * pl.col("win_share")).sum(),
        fair_score=(weight * pl.col("score")).sum(),
        weight=weight.sum(),
    )
    return sums.select(*by, (pl.col("fair", "fair_score") / weight).round(12))


def with_verdicts(figures: pl.DataFrame, table: Sequence[str]) -> pl.DataFrame:
    """Say whether each seat or role is ahead or behind, allowing for all those of its variant.

    Args:
        figures: A row for each, with its share of the wins and what is `fair`, or the same for its
            score if that is the goal. The columns `for_score` and `sides`, which is the number of
            rivals at its table, are used up.
        table: The columns that the rivals at one table share.

    Returns:
        The figures with a `verdict`, and the `allowance` by which the intervals were stretched.
    """
    # Of two sides, one settles the other.
    tests = pl.col("sides").replace(2, 1).sum()
    by_variant = figures.unique(table).group_by("variant").agg(tests)
    allowances = {variant: allowance(count) for variant, count in by_variant.rows()}
    stretches = [allowances[variant] for variant in figures["variant"]]
    figures = figures.with_columns(allowance=pl.Series(stretches, dtype=pl.Float64))
    stretch = pl.col("allowance")

    def verdict(*names: str) -> pl.Expr:
        value, low, high, fair = map(pl.col, names)
        return (
            pl.when(value - stretch * (value - low) > fair)
            .then(pl.lit(AHEAD))
            .when(value + stretch * (high - value) < fair)
            .then(pl.lit(BEHIND))
            .otherwise(pl.lit(UNSURE))
        )

    found = verdict("win_share", "low", "high", "fair")
    if figures["for_score"].any():
        by_score = verdict("score", "score_low", "score_high", "fair_score")
        found = pl.when("for_score").then(by_score).otherwise(found)
    return figures.with_columns(verdict=found).drop("sides", "for_score")
