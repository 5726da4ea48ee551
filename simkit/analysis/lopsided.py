"""Detecting games that skill alone decides, which say little about anything else."""

import polars as pl

# If a bot beats its one rival 85 times in 100, its wins have half the variance of an even match.
LEAST_VARIANCE_RATIO = 0.5


def win_variance_ratio() -> pl.Expr:
    """Return an expression for the variance of a bot's wins, divided by that of an even match.

    Each seat gets the ratio of its bot in its line-up. It is near 0 if the bot always wins or
    always loses.
    """
    wins = pl.col("win_share").mean().over("variant", "line_up", "bot")
    fair = 1 / (pl.col("players") + pl.col("level").is_not_null())
    return (wins * (1 - wins) / (fair * (1 - fair))).alias("win_variance_ratio")


def lopsided() -> pl.Expr:
    """Return an expression for whether the column `win_variance_ratio` is too low on average."""
    return (pl.col("win_variance_ratio").mean() < LEAST_VARIANCE_RATIO).alias("lopsided")
