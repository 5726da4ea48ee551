"""Detecting games that skill alone decides, which say little about anything else."""

import polars as pl

from simkit.figures.outcomes import has_outcomes

# If a bot beats its one rival 85 times in 100, its wins have half the variance of an even match.
LEAST_VARIANCE_RATIO = 0.5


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
