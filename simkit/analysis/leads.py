"""How far ahead each seat finished."""

import polars as pl


def with_leads(results: pl.DataFrame) -> pl.DataFrame:
    """Adds `margin`: a seat's score less that of its best rival."""
    score = pl.col("score")
    best = score.max().over("game_no")
    alone_ahead = (score == best) & ((score == best).sum().over("game_no") == 1)
    second = pl.when(score < best).then(score).max().over("game_no")
    return results.with_columns(margin=score - pl.when(alone_ahead).then(second).otherwise(best))


def winners(results: pl.DataFrame) -> pl.DataFrame:
    """One seat of each game: the first of its winners."""
    return results.filter(pl.col("rank") == 1).unique("game_no", keep="first", maintain_order=True)
