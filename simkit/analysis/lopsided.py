"""Games that skill alone decides say little about anything else."""

import polars as pl

# A bot that beats its one rival 85 times in 100 leaves half as much open as an even match does.
LEAST_OPEN = 0.5


def openness() -> pl.Expr:
    """For each seat: the variance of its bot's wins in its line-up, against an even match's."""
    wins = pl.col("win_share").mean().over("variant", "line_up", "bot")
    fair = 1 / (pl.col("players") + pl.col("level").is_not_null())
    return (wins * (1 - wins) / (fair * (1 - fair))).alias("openness")


def lopsided() -> pl.Expr:
    return (pl.col("openness").mean() < LEAST_OPEN).alias("lopsided")
