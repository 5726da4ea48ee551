"""How games ended, which is shown beside every win share."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from simkit.figures.outcomes import where

# Drawn and capped games make everything look even. With this share of them, or more, an even
# result means nothing, though a difference that shows in spite of them is still evidence.
INCONCLUSIVE_SHARE = 0.75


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
