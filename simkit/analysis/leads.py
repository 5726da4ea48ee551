"""How far ahead each seat finished."""

import polars as pl


def with_leads(results: pl.DataFrame) -> pl.DataFrame:
    """Return `results` with the column `margin`: a seat's score minus that of its best rival."""
    score, best = pl.col("score"), pl.col("best")
    # In steps, as polars takes minutes over a million games if one window is inside another.
    return (
        results.with_columns(best=score.max().over("game_no"))
        .with_columns(
            at_best=(score == best).sum().over("game_no"),
            second=pl.when(score < best).then(score).max().over("game_no"),
        )
        .with_columns(
            margin=score
            - pl.when(score == best, pl.col("at_best") == 1).then("second").otherwise(best)
        )
        .drop("best", "at_best", "second")
    )


def winners(results: pl.DataFrame) -> pl.DataFrame:
    """Return one row of `results` for each game, which is that of its first winning seat."""
    return results.filter(pl.col("rank") == 1).unique("game_no", keep="first", maintain_order=True)
