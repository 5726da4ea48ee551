"""Games that say little: those that are drawn or capped, and those that skill alone decides."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from simkit.figures.outcomes import has_outcomes, where

# Drawn and capped games make everything look even. With this share of them, or more, an even
# result means nothing, though a difference that shows in spite of them is still evidence.
INCONCLUSIVE_SHARE = 0.75
# If a bot beats its one rival 85 times in 100, its wins have half the variance of an even match.
LEAST_VARIANCE_RATIO = 0.5


def endings(results: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """Count the games that nobody won outright.

    Args:
        results: Some rows of `with_draws`.
        by: The columns that make a group.

    Returns:
        For each group, its `capped` games, apart from them its `drawn` ones, and whether they
        are together so many that the group is `inconclusive`.
    """
    game_no = pl.col("game_no")
    capped = pl.col("ended") == "capped"
    unwon = game_no.filter(pl.col("drawn") | capped).n_unique()
    return results.group_by(by).agg(
        drawn=game_no.filter(pl.col("drawn") & ~capped).n_unique(),
        capped=game_no.filter(capped).n_unique(),
        inconclusive=unwon >= INCONCLUSIVE_SHARE * game_no.n_unique(),
    )


def all_endings(results: pl.DataFrame) -> dict[str, Any]:
    """Count the games that nobody won outright, in one group.

    Args:
        results: Some rows of `with_draws`, and at least one.

    Returns:
        The keys `games`, `drawn`, `capped` and `inconclusive`.
    """
    counts = endings(results.with_columns(group=0), ["group"]).drop("group").row(0, named=True)
    return {"games": results["game_no"].n_unique(), **counts}


def with_draws(results: pl.DataFrame) -> pl.DataFrame:
    """Return `results` with the column `drawn`, which is true if no team won the game outright.

    A game that is co-operative or played for score is never drawn, as any result says something.
    """
    can_draw = ~where(results, "cooperative") & ~where(results, "for_score")
    return results.with_columns(drawn=(pl.col("win_share").max().over("game_no") < 1) & can_draw)


def win_variance_ratio(results: pl.DataFrame) -> pl.Expr:
    """Return an expression for the variance of a bot's wins, divided by that of an even match.

    Each seat of `results` gets the ratio of its bot in its line-up. It is near 0 if the bot always
    wins or always loses, and 1 where the goal is the score.
    """
    wins = pl.col("win_share").mean().over("variant", "line_up", "bot")
    fair = 1 / (pl.col("players") + pl.col("level").is_not_null())
    if has_outcomes(results):
        usual = pl.col("win_share").mean().over("variant", "players", "level")
        fair = pl.when("cooperative").then(0.5).otherwise(usual)
    ratio = wins * (1 - wins) / (fair * (1 - fair))
    if has_outcomes(results):
        ratio = pl.when("for_score").then(1.0).otherwise(ratio.fill_nan(1.0))
    return ratio.alias("win_variance_ratio")


def lopsided() -> pl.Expr:
    """Return an expression for whether the column `win_variance_ratio` is too low on average."""
    return (pl.col("win_variance_ratio").mean() < LEAST_VARIANCE_RATIO).alias("lopsided")
