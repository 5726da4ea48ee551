"""Putting a run's variants in order."""

import polars as pl

from simkit.plan.model import BASE


def base_first(frame: pl.DataFrame) -> pl.DataFrame:
    """Sort `frame` by player count, with the base game before its variants in each."""
    return frame.sort("players", pl.col("variant") != BASE, maintain_order=True)
