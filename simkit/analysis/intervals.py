"""95% intervals for shares and means, over deals."""

from collections.abc import Sequence
from statistics import NormalDist

import polars as pl

Z = NormalDist().inv_cdf(0.975)


def shares(
    games: pl.DataFrame, by: Sequence[str], value: str = "win_share", weight: str | None = None
) -> pl.DataFrame:
    """The mean of a value from 0 to 1, with Wilson's interval at the effective sample size.

    With one won or lost game a deal, that size is the number of games. The pseudo-deal added
    above and below the line keeps it finite when every deal comes out the same.
    """
    share, deals = pl.col(value), pl.col("deals")
    size = deals * (share * (1 - share) + 1 / deals) / (pl.col("variance") * deals + 1 / deals)
    centre = (share + Z**2 / (2 * size)) / (1 + Z**2 / size)
    reach = Z * (share * (1 - share) / size + Z**2 / (4 * size**2)).sqrt() / (1 + Z**2 / size)
    return _over_deals(games, by, value, weight).select(
        *by,
        share,
        low=(centre - reach).clip(0, share),
        high=(centre + reach).clip(share, 1),
        games="games",
    )


def named_shares(
    games: pl.DataFrame, by: Sequence[str], value: str, weight: str | None = None
) -> pl.DataFrame:
    """As `shares`, with the interval named after the value, to stand beside others."""
    found = shares(games, by, value, weight).drop("games")
    return found.rename({"low": f"{value}_low", "high": f"{value}_high"})


def side_by_side(by: Sequence[str], first: pl.DataFrame, *others: pl.DataFrame) -> pl.DataFrame:
    for other in others:
        first = first.join(other, by, "left", nulls_equal=True, maintain_order="left")
    return first


def means(games: pl.DataFrame, by: Sequence[str], value: str) -> pl.DataFrame:
    """A mean with Student's interval, which is null if there is only one deal."""
    freedom = pl.when(pl.col("deals") > 1).then(pl.col("deals") - 1.0)
    reach = _student(freedom) * (pl.col("variance") * pl.col("deals") / freedom).sqrt()
    return _over_deals(games, by, value).select(
        *by,
        value,
        (pl.col(value) - reach).alias(f"{value}_low"),
        (pl.col(value) + reach).alias(f"{value}_high"),
    )


def _student(freedom: pl.Expr) -> pl.Expr:
    """The 97.5% point of Student's t, by the Cornish-Fisher series: scipy is slow to import."""
    terms = [Z, (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96]
    terms.append((3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384)
    series = pl.sum_horizontal(
        (term / freedom**power for power, term in enumerate(terms)), ignore_nulls=False
    )
    return freedom.replace_strict({1.0: 12.706, 2.0: 4.303}, default=series)


def _over_deals(
    games: pl.DataFrame, by: Sequence[str], value: str, weight: str | None = None
) -> pl.DataFrame:
    """A value's mean, and the variance of that mean with each deal as a cluster."""
    total, rows = pl.col("total"), pl.col("rows")
    mean = total.sum() / rows.sum()
    return (
        games.with_columns(weight=pl.col(weight).cast(pl.Float64) if weight else 1.0)
        .group_by(*by, "deal")
        .agg(
            total=(pl.col(value).cast(pl.Float64) * pl.col("weight")).sum(),
            rows=pl.col("weight").sum(),
            games=pl.col("game_no").n_unique(),
        )
        .sort("deal")
        .group_by(by)
        .agg(
            mean.alias(value),
            variance=((total - mean * rows) ** 2).sum() / rows.sum() ** 2,
            deals=pl.len().cast(pl.Float64),
            games=pl.col("games").sum(),
        )
        .sort(by)
    )
