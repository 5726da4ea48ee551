"""Shares, means and their changes, with 95% intervals that take a deal's games as one cluster."""

from collections.abc import Callable, Sequence

import polars as pl

from simkit.stats.intervals import student_quantile, wilson_interval
from simkit.store.parts import Parts, Rows, add_up

UNSEEN_DEALS = 3  # the "rule of three": see `paired_change`

# Either `paired_change` or `independent_change`.
Comparison = Callable[[Rows, Rows, Sequence[str], Sequence[str], str], pl.DataFrame]


def shares(
    games: Rows, by: Sequence[str], value: str = "win_share", weight: str | None = None
) -> pl.DataFrame:
    """Estimate the mean of a value from 0 to 1, with Wilson's interval.

    The interval is taken at the effective sample size. If each deal has one game, which is won or
    lost, that is the number of games.

    >>> games = pl.DataFrame({"deal": [1, 2, 3, 4], "win_share": [1, 1, 1, 0]})
    >>> games = games.with_columns(game_no="deal", bot=pl.lit("greedy"))
    >>> shares(games, ["bot"]).select(pl.col("win_share", "low", "high").round(2)).row(0)
    (0.75, 0.3, 0.95)

    Args:
        games: The observations, each with its `deal` and `game_no`.
        by: The columns that make a group.
        value: The column to average.
        weight: The column of weights. Left out, all rows weigh the same.

    Returns:
        A row for each group, with the mean under the name `value`, and `low`, `high` and `games`.
    """
    share, deals = pl.col(value), pl.col("deals")
    # One imaginary deal keeps this finite when every deal comes out the same.
    effective_size = (
        deals * (share * (1 - share) + 1 / deals) / (pl.col("variance") * deals + 1 / deals)
    )
    low, high = wilson_interval(share, effective_size)
    estimates = _clustered_mean(games, by, value, weight)
    return estimates.select(*by, share, low=low, high=high, games="games")


def paired_change(
    before: Rows, after: Rows, by: Sequence[str], on: Sequence[str], value: str
) -> pl.DataFrame:
    """Estimate how the mean of a value changes, over the deals that two sets of games share.

    Few of the deals may have differed, which would make the interval too narrow. It therefore
    allows for three more deals in which the value differs by 1.

    Args:
        before: The observations before the change, each with its `deal`.
        after: The observations after it, each with its `deal` and `game_no`.
        by: The columns that make a group of `after`.
        on: Those of `by` on which a group is matched with rows of `before`.
        value: The column to compare.

    Returns:
        A row for each group, with `before`, `after`, `games`, `change`, `low` and `high`.
    """
    deal_mean = pl.col(value).cast(pl.Float64).mean()

    def by_deal(old: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
        return (
            new.group_by(*by, "deal")
            .agg(after=deal_mean, rows=pl.len(), games=pl.col("game_no").n_unique())
            .join(old.group_by(*on, "deal").agg(before=deal_mean), [*on, "deal"], nulls_equal=True)
            .with_columns(change=pl.col("after") - pl.col("before"), game_no="deal")
        )

    deals, rows = Parts.of(before).map_with(Parts.of(after), by_deal).kept(), pl.col("rows")
    levels = deals.totals(
        by,
        before=(pl.col("before") * rows).sum(),
        after=(pl.col("after") * rows).sum(),
        rows=rows.sum(),
        games=pl.sum("games"),
        deals=pl.len(),
    ).select(*by, pl.col("before", "after") / rows, "games", unseen=UNSEEN_DEALS / pl.col("deals"))
    change = pl.col("change")
    half_width = ((pl.col("change_high") - change) ** 2 + pl.col("unseen") ** 2).sqrt()
    return left_join(by, means(deals, by, "change", "rows"), levels).select(
        *by, "before", "after", "games", change, low=change - half_width, high=change + half_width
    )


def independent_change(
    before: Rows, after: Rows, by: Sequence[str], on: Sequence[str], value: str
) -> pl.DataFrame:
    """Estimate how the mean of a value differs between two sets of games that share no deal.

    The arguments, the result and the allowance for unseen deals are those of `paired_change`,
    except that `before` needs its `game_no` too.
    """

    def side(games: Rows, keys: Sequence[str], name: str) -> pl.DataFrame:
        counts = {"games": pl.col("game_no").n_unique(), "deals": pl.col("deal").n_unique()}
        sizes = Parts.of(games).totals(keys, **counts)
        sizes = sizes.with_columns(unseen=UNSEEN_DEALS / pl.col("deals"))
        margin = pl.col(f"{value}_high") - pl.col(value)
        return left_join(keys, means(games, keys, value), sizes).select(
            *keys, pl.col(value).alias(name), "games", "unseen", margin=margin
        )

    both = side(after, by, "after").join(
        side(before, on, "before"), on, suffix="_before", nulls_equal=True, maintain_order="left"
    )
    change = pl.col("after") - pl.col("before")
    unseen = pl.max_horizontal("unseen", "unseen_before")
    half_width = (pl.col("margin") ** 2 + pl.col("margin_before") ** 2 + unseen**2).sqrt()
    limits = {"low": change - half_width, "high": change + half_width}
    return both.select(*by, "before", "after", "games", change=change, **limits)


def named_shares(
    games: Rows, by: Sequence[str], value: str, weight: str | None = None
) -> pl.DataFrame:
    """Compute `shares`, with the interval in `VALUE_low` and `VALUE_high` and without `games`.

    Several such results can be joined into one frame.
    """
    estimates = shares(games, by, value, weight).drop("games")
    return estimates.rename({"low": f"{value}_low", "high": f"{value}_high"})


def left_join(by: Sequence[str], first: pl.DataFrame, *others: pl.DataFrame) -> pl.DataFrame:
    """Add the columns of `others` to the rows of `first`, matching on the columns `by`.

    The rows keep their order, and a null key matches a null key.
    """
    for other in others:
        first = first.join(other, by, "left", nulls_equal=True, maintain_order="left")
    return first


def means(games: Rows, by: Sequence[str], value: str, weight: str | None = None) -> pl.DataFrame:
    """Estimate the mean of a value, with Student's interval over deals.

    The arguments are those of `shares`.

    Returns:
        A row for each group, with the columns `VALUE`, `VALUE_low` and `VALUE_high`. The interval
        is null if there is only one deal.
    """
    estimates = _clustered_mean(games, by, value, weight)
    deals = estimates["deals"]
    half_width = student_quantile(deals - 1) * (estimates["variance"] * deals / (deals - 1)).sqrt()
    return estimates.select(
        *by,
        value,
        (pl.col(value) - half_width).alias(f"{value}_low"),
        (pl.col(value) + half_width).alias(f"{value}_high"),
    )


def percentiles(games: Rows, by: Sequence[str], value: str) -> pl.DataFrame:
    """Find the 10th and 90th percentiles of `value`, which is a whole number, in `games`.

    >>> games = pl.DataFrame({"bot": "greedy", "turns": range(1, 22)})
    >>> percentiles(games, ["bot"], "turns").row(0)
    ('greedy', 3.0, 19.0)

    Returns:
        A row for each group `by` some columns, with `VALUE_p10` and `VALUE_p90`.
    """
    times = pl.when(pl.col(value).is_not_null()).then("times").otherwise(0)

    def nearest(percent: int) -> pl.Expr:
        place = ((times.sum() - 1) * (percent / 100)).round(mode="half_away_from_zero")
        found = pl.col(value).filter(times.cum_sum() > place).first()
        return found.cast(pl.Float64).alias(f"{value}_p{percent}")

    return Parts.of(games).tally([*by, value]).sort(value).group_by(by).agg(map(nearest, (10, 90)))


def _deal_sums(
    games: pl.DataFrame, by: Sequence[str], value: str, weight: str | None
) -> pl.DataFrame:
    """Return each group's sums over its deals, from which `_clustered_mean` works."""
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


def _clustered_mean(games: Rows, by: Sequence[str], value: str, weight: str | None) -> pl.DataFrame:
    """Return each group's mean, and the variance of that mean with each deal as a cluster."""
    mean = pl.col("total") / pl.col("rows")
    sum_of_squares = (
        pl.col("squares") - 2 * mean * pl.col("products") + mean**2 * pl.col("row_squares")
    )
    return (
        add_up((_deal_sums(part, by, value, weight) for part in Parts.of(games)), by)
        .select(
            *by,
            mean.alias(value),
            "deals",
            "games",
            variance=sum_of_squares.clip(0) / pl.col("rows") ** 2,
        )
        .sort(by)
    )
