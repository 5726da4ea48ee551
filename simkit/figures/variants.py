"""Putting a run's variants in order."""

import polars as pl

from simkit.plan.model import BASE


def base_first(frame: pl.DataFrame, first_bot: str | None = None) -> pl.DataFrame:
    """Sort `frame` by player count, with the base game, and then any `first_bot`, first in each."""
    later_bots = [pl.col("bot") != first_bot] if first_bot else []
    return frame.sort("players", pl.col("variant") != BASE, *later_bots, maintain_order=True)
