"""How games ended, which is shown beside every win share."""

from collections.abc import Sequence

import polars as pl


def endings(results: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """The capped games of each group, and apart from them the drawn ones."""
    game_no = pl.col("game_no")
    capped = pl.col("ended") == "capped"
    return results.group_by(by).agg(
        drawn=game_no.filter(pl.col("drawn") & ~capped).n_unique(),
        capped=game_no.filter(capped).n_unique(),
    )


def with_draws(results: pl.DataFrame) -> pl.DataFrame:
    return results.with_columns(drawn=pl.col("win_share").max().over("game_no") < 1)
