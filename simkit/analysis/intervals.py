"""95% intervals for shares and means, over deals."""

from collections.abc import Iterable, Sequence
from statistics import NormalDist

import polars as pl

Z = NormalDist().inv_cdf(0.975)
UNSEEN_DEALS = 3


def shares(
    games: pl.DataFrame, by: Sequence[str], value: str = "win_share", weight: str | None = None
) -> pl.DataFrame:
    return shares_in_parts([games], by, value, weight)


def shares_in_parts(
    parts: Iterable[pl.DataFrame], by: Sequence[str], value: str, weight: str | None = None
) -> pl.DataFrame:
    """The mean of a value from 0 to 1, with Wilson's interval at the effective sample size.

    With one won or lost game a deal, that size is the number of games. The pseudo-deal added
    above and below the line keeps it finite when every deal comes out the same. No deal may be
    split between parts.
    """
    sums = pl.concat(_sums(part, by, value, weight) for part in parts)
    share, deals = pl.col(value), pl.col("deals")
    size = deals * (share * (1 - share) + 1 / deals) / (pl.col("variance") * deals + 1 / deals)
    centre = (share + Z**2 / (2 * size)) / (1 + Z**2 / size)
    reach = Z * (share * (1 - share) / size + Z**2 / (4 * size**2)).sqrt() / (1 + Z**2 / size)
    return _over_deals(sums, by, value).select(
        *by,
        share,
        low=(centre - reach).clip(0, share),
        high=(centre + reach).clip(share, 1),
        games="games",
    )


def paired_change(
    before: pl.DataFrame, after: pl.DataFrame, by: Sequence[str], on: Sequence[str], value: str
) -> pl.DataFrame:
    """A value's mean on both sides and its change, over the deals that both have played.

    The interval allows for three deals in which it could have differed by 1, as few may have.
    `after` is grouped `by` some columns, of which those `on` which it meets `before` are some.
    """
    own = pl.col(value).cast(pl.Float64).mean()
    deals = (
        after.group_by(*by, "deal")
        .agg(after=own, rows=pl.len(), games=pl.col("game_no").n_unique())
        .join(before.group_by(*on, "deal").agg(before=own), [*on, "deal"], nulls_equal=True)
        .with_columns(change=pl.col("after") - pl.col("before"), game_no="deal")
    )
    levels = deals.group_by(by).agg(
        (pl.col("before", "after") * pl.col("rows")).sum() / pl.sum("rows"),
        pl.sum("games"),
        unseen=UNSEEN_DEALS / pl.len(),
    )
    change = pl.col("change")
    reach = ((pl.col("change_high") - change) ** 2 + pl.col("unseen") ** 2).sqrt()
    return left_join(by, means(deals, by, "change", "rows"), levels).select(
        *by, "before", "after", "games", change, low=change - reach, high=change + reach
    )


def named_shares(
    games: pl.DataFrame, by: Sequence[str], value: str, weight: str | None = None
) -> pl.DataFrame:
    """As `shares`, with the interval named after the value, to stand beside others."""
    found = shares(games, by, value, weight).drop("games")
    return found.rename({"low": f"{value}_low", "high": f"{value}_high"})


def left_join(by: Sequence[str], first: pl.DataFrame, *others: pl.DataFrame) -> pl.DataFrame:
    for other in others:
        first = first.join(other, by, "left", nulls_equal=True, maintain_order="left")
    return first


def means(
    games: pl.DataFrame, by: Sequence[str], value: str, weight: str | None = None
) -> pl.DataFrame:
    """A mean with Student's interval, which is null if there is only one deal."""
    freedom = pl.when(pl.col("deals") > 1).then(pl.col("deals") - 1.0)
    reach = _student(freedom) * (pl.col("variance") * pl.col("deals") / freedom).sqrt()
    return _over_deals(_sums(games, by, value, weight), by, value).select(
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


def _sums(games: pl.DataFrame, by: Sequence[str], value: str, weight: str | None) -> pl.DataFrame:
    total, rows = pl.col("total"), pl.col("rows")
    return (
        games.lazy()
        .with_columns(weight=pl.col(weight).cast(pl.Float64) if weight else 1.0)
        .group_by(*by, "deal")
        .agg(
            total=(pl.col(value).cast(pl.Float64) * pl.col("weight")).sum(),
            rows=pl.col("weight").sum(),
            games=pl.col("game_no").n_unique(),
        )
        .sort("deal")
        .group_by(by)
        .agg(
            pl.sum("total", "rows", "games"),
            squares=(total**2).sum(),
            products=(total * rows).sum(),
            row_squares=(rows**2).sum(),
            deals=pl.len().cast(pl.Float64),
        )
        .collect(engine="in-memory")
    )


def _over_deals(sums: pl.DataFrame, by: Sequence[str], value: str) -> pl.DataFrame:
    """A value's mean, and the variance of that mean with each deal as a cluster."""
    mean = pl.col("total") / pl.col("rows")
    spread = pl.col("squares") - 2 * mean * pl.col("products") + mean**2 * pl.col("row_squares")
    return (
        sums.group_by(by)
        .sum()
        .select(
            *by,
            mean.alias(value),
            "deals",
            "games",
            variance=spread.clip(0) / pl.col("rows") ** 2,
        )
        .sort(by)
    )
