"""Putting a run's variants in order."""

import polars as pl

from simkit.plan.model import BASE


def base_first(frame: pl.DataFrame) -> pl.DataFrame:
    """By player count, and within each the game as it is before its variants."""
    return frame.sort("players", pl.col("variant") != BASE, maintain_order=True)
