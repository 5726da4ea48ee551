"""Games that say little: those that are drawn or capped, and those that skill alone decides."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from simkit.figures.intervals import left_join
from simkit.figures.outcomes import PARTY, has_outcomes, where
from simkit.store.parts import Parts, Rows

# Drawn and capped games make everything look even. With this share of them, or more, an even
# result means nothing, though a difference that shows in spite of them is still evidence.
INCONCLUSIVE_SHARE = 0.75
# If a bot beats its one rival 85 times in 100, its wins have half the variance of an even match.
LEAST_VARIANCE_RATIO = 0.5


def endings(results: Rows, by: Sequence[str]) -> pl.DataFrame:
    """Count the games that nobody won outright.

    Args:
        results: Some rows of `with_draws`.
        by: The columns that make a group.

    Returns:
        For each group, its `capped` games, apart from them its `drawn` ones, and whether they
        are together so many that the group is `inconclusive`.
    """
    return _count_endings(results, by).drop("games")


def all_endings(results: Rows) -> dict[str, Any]:
    """Count the games that nobody won outright, in one group.

    Args:
        results: Some rows of `with_draws`, and at least one.

    Returns:
        The keys `games`, `drawn`, `capped` and `inconclusive`.
    """
    return _count_endings(results, []).row(0, named=True)


def _count_endings(results: Rows, by: Sequence[str]) -> pl.DataFrame:
    game_no, capped = pl.col("game_no"), pl.col("ended") == "capped"
    counts = Parts.of(results).totals(
        by,
        games=game_no.n_unique(),
        drawn=game_no.filter(pl.col("drawn") & ~capped).n_unique(),
        capped=game_no.filter(capped).n_unique(),
    )
    unwon = pl.col("drawn") + pl.col("capped")
    return counts.with_columns(inconclusive=unwon >= INCONCLUSIVE_SHARE * pl.col("games"))


def with_draws(results: pl.DataFrame) -> pl.DataFrame:
    """Return `results` with the column `drawn`, which is true if no team won the game outright.

    A game that is co-operative or played for score is never drawn, as any result says something.
    """
    can_draw = ~where(results, "cooperative") & ~where(results, "for_score")
    return results.with_columns(drawn=(pl.col("win_share").max().over("game_no") < 1) & can_draw)


def with_win_variance_ratio(results: Parts) -> Parts:
    """Add the `win_variance_ratio`: the variance of a bot's wins, divided by that of an even match.

    Each seat of `results` gets the ratio of its bot in its line-up. It is near 0 if the bot always
    wins or always loses, and 1 where the goal is the score.
    """
    bot = ["variant", "line_up", "bot"]
    kind = ["cooperative", "for_score"] if has_outcomes(results) else []
    sums = results.totals([*bot, *PARTY, *kind], wins=pl.sum("win_share"), seats=pl.len())
    wins = pl.col("wins") / pl.col("seats")
    fair = 1 / (pl.col("players") + pl.col("level").is_not_null())
    if has_outcomes(results):
        usual = (pl.sum("wins") / pl.sum("seats")).over("variant", *PARTY)
        fair = pl.when("cooperative").then(0.5).otherwise(usual)
    ratio = wins * (1 - wins) / (fair * (1 - fair))
    if has_outcomes(results):
        ratio = pl.when("for_score").then(1.0).otherwise(ratio.fill_nan(1.0))
    ratios = sums.select(*bot, win_variance_ratio=ratio)
    return results.map(lambda part: left_join(bot, part, ratios))


def lopsided(results: Parts, by: Sequence[str] = ()) -> pl.DataFrame:
    """Find the groups of `results`, `by` some columns, that are `lopsided`.

    In those, the column `win_variance_ratio` is too low on average.
    """
    sums = results.totals(by, ratios=pl.sum("win_variance_ratio"), seats=pl.len())
    return sums.select(*by, lopsided=pl.col("ratios") / pl.col("seats") < LEAST_VARIANCE_RATIO)
