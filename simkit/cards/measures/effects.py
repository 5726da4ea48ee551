"""The effects of cards, whether they were measured by dealing the cards or by taking them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.stats.intervals import Floats, Z
from simkit.store.parts import Parts

# The last is the part of a win that the margin does not account for.
OUTCOMES = ("win_share", "margin", "rest")
# For the wins and for the margin, the columns of the effect and of its interval's ends.
EFFECT_COLUMNS = (("win_edge", "low", "high"), ("points_edge", "points_low", "points_high"))
FEWEST_DEALS = 30
CELLS_AT_ONCE = 1_000_000


class OutcomeScales(NamedTuple):
    """How the outcomes of some games vary.

    Attributes:
        wins_per_point: The share of a win that goes with one point more of margin.
        deviations: The standard deviation of each of `OUTCOMES`.
    """

    wins_per_point: float
    deviations: tuple[float, ...]


def with_rest(games: Parts) -> tuple[Parts, OutcomeScales]:
    """Split the `win_share` of `games` into what their `margin` accounts for, and the `rest`."""
    covariances = _covariances(games, OUTCOMES[:2])
    slope = float(covariances[0, 1] / covariances[1, 1]) if covariances[1, 1] > 0 else 0.0
    games = games.with_columns(rest=pl.col("win_share") - slope * pl.col("margin"))
    deviations = np.sqrt(np.diag(_covariances(games, OUTCOMES)).clip(0))
    return games, OutcomeScales(slope, tuple(deviations.tolist()))


def _covariances(games: Parts, columns: Sequence[str]) -> Floats:
    # Measured from the first row, a column that never changes has no variance at all.
    first = games.first_part().select(columns).row(0)
    sums, products, rows = np.zeros(len(columns)), np.zeros((len(columns), len(columns))), 0
    for part in games:
        values = part.select(columns).to_numpy().astype(float) - first
        sums += values.sum(axis=0)
        products += values.T @ values
        rows += len(part)
    return np.asarray(products / rows - np.outer(sums, sums) / rows**2)


@dataclass(frozen=True)
class CardEffects:
    """The effect of each card on how a seat does, as its own games show it.

    Attributes:
        effects: The estimates, by outcome (see `OUTCOMES`) and then by card.
        covariances: For each outcome, the covariance matrix of the estimates.
        deals: For each card, the number of deals in which it was dealt or forced.
        known: For each card, whether that was often enough to say anything.
        alternatives: For each two cards, whether a seat can get either in place of the other.
        pools: A number for each card. Only effects in one pool are on the same scale.
        influences: A function that takes a number of deals, and yields blocks of up to that many. A
            block has what each deal adds to the errors of the effects, by outcome, deal and card.
        deals_at_once: The number of deals in a block that takes little memory.
        outcomes: How the outcomes vary, and how they are related.
    """

    effects: Floats
    covariances: Floats
    deals: NDArray[np.int64]
    known: NDArray[np.bool_]
    alternatives: NDArray[np.bool_]
    pools: NDArray[np.int64]
    influences: Callable[[int], Iterator[Floats]]
    deals_at_once: int
    outcomes: OutcomeScales

    def against_average(self, copies: Floats) -> Floats:
        """Return the matrix that sets each effect against the card's average alternative."""
        return against_average(self.alternatives, copies * self.known)

    def estimates(
        self, weights: Floats, shown: NDArray[np.bool_], outcome: str
    ) -> tuple[Floats, Floats]:
        """Estimate some weighted sums of the effects.

        Args:
            weights: A row for each sum, and a column for each card.
            shown: For each sum, whether to give it. The others are NaN.
            outcome: One of `OUTCOMES`.

        Returns:
            The sums and their standard errors.
        """
        index = OUTCOMES.index(outcome)
        variances = ((weights @ self.covariances[index]) * weights).sum(axis=1)
        sums = np.where(shown, weights @ self.effects[index], np.nan)
        return sums, np.sqrt(np.maximum(variances, 0))

    def columns(
        self, weights: Floats, shown: NDArray[np.bool_], *names: Sequence[str]
    ) -> list[pl.Series]:
        """Return `estimates` for the wins and the margin as columns, with their 95% intervals.

        Args:
            weights: As for `estimates`.
            shown: As for `estimates`.
            *names: For each of the two, the names of the estimate, the low end and the high end.
        """
        columns = []
        for outcome, column_names in zip(OUTCOMES, names, strict=False):
            value, error = self.estimates(weights, shown, outcome)
            for name, z in zip(column_names, (0, -Z, Z), strict=True):
                columns.append(pl.Series(name, value + z * error, nan_to_null=True))
        return columns


def against_average(alternatives: NDArray[np.bool_], copies: Floats) -> Floats:
    """Return the matrix that takes from each card the mean of its `alternatives`, by `copies`."""
    weights = alternatives * copies
    means = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1)
    return np.asarray(np.eye(len(copies)) - means)


def paired_effects(
    before: CardEffects, weights_before: Floats, after: CardEffects, weights_after: Floats
) -> tuple[Floats, Floats]:
    """Estimate how some weighted sums of the effects on wins differ between two fits.

    Args:
        before: The first fit.
        weights_before: A row for each sum, and a column for each card of the first fit.
        after: The second fit, which must be to the same deals.
        weights_after: The weights of the same sums in the second fit.

    Returns:
        The change in each sum, and the standard errors, which are paired by deal.
    """
    at_once = min(before.deals_at_once, after.deals_at_once)
    variances = np.zeros(len(weights_before))
    for old, new in zip(before.influences(at_once), after.influences(at_once), strict=True):
        variances += ((new[0] @ weights_after.T - old[0] @ weights_before.T) ** 2).sum(axis=0)
    return weights_after @ after.effects[0] - weights_before @ before.effects[0], np.sqrt(variances)


def of_one_side(seen: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Find the pairs of cards that one side gets, from the copies `seen` by side and card."""
    has = (seen > 0).astype(np.float32)
    return np.asarray(has.T @ has > 0) | np.eye(seen.shape[1], dtype=bool)
