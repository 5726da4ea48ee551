"""What being dealt a card does to a seat's result. Chance alone deals, so this is causal."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.analysis.intervals import Z

Floats = NDArray[np.float64]

GROUP = ("variant", "players", "level")
# For each of `OUTCOMES`, the columns of the effect and of its interval's ends.
EFFECT_COLUMNS = (("win_edge", "low", "high"), ("points_edge", "points_low", "points_high"))
GROUP_SCHEMA = {"variant": pl.String, "players": pl.Int32, "level": pl.String}
OUTCOMES = ("win_share", "margin")
FEWEST_DEALS = 30
CELLS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class DealtEffects:
    """The effect of being dealt a copy of each card instead of an average card of the deck.

    Attributes:
        effects: The estimates, by outcome (see `OUTCOMES`) and then by card.
        covariances: For each outcome, the covariance matrix of the estimates.
        deals: For each card, the number of deals in which it was dealt.
        known: For each card, whether it was dealt often enough to say anything.
        influences: A function that takes a number of deals, and yields blocks of that many. A block
            has what each deal adds to the errors of the effects, by outcome, deal and card.
        deals_at_once: The number of deals in a block that takes little memory.
    """

    effects: Floats
    covariances: Floats
    deals: NDArray[np.int64]
    known: NDArray[np.bool_]
    influences: Callable[[int], Iterator[Floats]]
    deals_at_once: int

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
        return np.where(shown, weights @ self.effects[index], np.nan), np.sqrt(
            np.maximum(variances, 0)
        )

    def columns(
        self, weights: Floats, shown: NDArray[np.bool_], *names: Sequence[str]
    ) -> list[pl.Series]:
        """Return `estimates` for every outcome as columns, with their 95% intervals.

        Args:
            weights: As for `estimates`.
            shown: As for `estimates`.
            *names: For each outcome, the names of the estimate, the low end and the high end.
        """
        columns = []
        for outcome, column_names in zip(OUTCOMES, names, strict=True):
            value, error = self.estimates(weights, shown, outcome)
            for name, z in zip(column_names, (0, -Z, Z), strict=True):
                columns.append(pl.Series(name, value + z * error, nan_to_null=True))
        return columns


def dealt_effects(
    games: pl.DataFrame, dealt: pl.DataFrame, deck: pl.DataFrame, bot: str | None = None
) -> DealtEffects:
    """Estimate the dealt effects by least squares, with errors clustered by deal.

    A seat's outcome is regressed on its own and its rivals' copies, the seat and the bots.

    Args:
        games: A row for each player's seat in the games of one variant and party, with its
            `margin`.
        dealt: A row for each copy of a card that was dealt.
        deck: A row for each card of that variant.
        bot: The bot whose seats alone to measure. Left out, all seats count.

    Returns:
        The effects, with the cards in the order of `deck`.
    """
    if bot:
        games = games.filter((pl.col("bot") == bot).any().over("line_up"))
    included = (pl.col("bot") == bot) if bot else pl.lit(True)
    design = _Design(games.with_columns(included=included), dealt, deck)
    cards = len(deck)
    gram = np.zeros((design.width, design.width))
    moments = np.zeros((design.width, len(OUTCOMES)))
    for terms, outcomes, _ in design.blocks(design.deals_at_once):
        gram += terms.T @ terms
        moments += terms.T @ outcomes
    # Every seat is dealt a fixed number of cards, so only differences between cards are fixed.
    inverse = np.linalg.pinv(gram, rcond=1e-10, hermitian=True)
    fitted = inverse @ moments
    weights = deck["copies"].to_numpy() * (design.deals_of_card > 0)
    contrast = (np.eye(cards) - weights / max(weights.sum(), 1)) @ inverse[:cards]

    # A deal's seats mirror one another, so it is the deals that the cards' effects use up.
    contrast_of_errors = contrast * np.sqrt(design.deals / max(design.deals - cards, 1))

    def influences(deals_at_once: int) -> Iterator[Floats]:
        for terms, outcomes, deal_starts in design.blocks(deals_at_once):
            residuals = (outcomes - terms @ fitted).T
            scores = [
                np.add.reduceat(terms * residual[:, None], deal_starts) for residual in residuals
            ]
            yield np.stack(scores) @ contrast_of_errors.T

    covariances = np.zeros((len(OUTCOMES), cards, cards))
    for block in influences(design.deals_at_once):
        covariances += block.mT @ block
    known = (design.deals_of_card >= FEWEST_DEALS) & (design.deals > 2 * cards) & (cards > 1)
    effects = (contrast @ moments).T
    return DealtEffects(
        effects, covariances, design.deals_of_card, known, influences, design.deals_at_once
    )


def paired_effects(
    before: DealtEffects, weights_before: Floats, after: DealtEffects, weights_after: Floats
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


class _Design:
    """The regression's rows, built a block of whole deals at a time to keep memory flat."""

    def __init__(self, games: pl.DataFrame, dealt: pl.DataFrame, deck: pl.DataFrame) -> None:
        rows = (
            games.select("deal", "game_no", "seat", "players", "bot", "included", *OUTCOMES)
            .sort("deal", "game_no", "seat")
            .with_row_index("row")
        )
        copies = (
            dealt.lazy()
            .join(deck.select("card").with_row_index("column").lazy(), "card")
            .join(rows.lazy(), ["game_no", "seat"])
            .select("row", "column", "deal", "included")
            .sort("row")
            .collect(engine="streaming")
        )
        self._cards = len(deck)
        self._players = int(rows["players"][0])
        self._copy_rows = copies["row"].to_numpy().astype(np.int64)
        self._copy_columns = copies["column"].to_numpy().astype(np.int64)
        self._included = rows.select("included").to_numpy()
        self._seats = rows["seat"].to_numpy() - 1
        self._bots = rows["bot"].rank("dense").to_numpy().astype(np.int64) - 1
        self._outcomes = rows.select(pl.col(*OUTCOMES).cast(pl.Float64)).to_numpy()
        self._deal_starts = np.flatnonzero(np.diff(rows["deal"].to_numpy(), prepend=-1))
        self._own_width = self._cards + int(self._bots.max()) + 1
        self.width = 2 * self._own_width + self._players
        self.deals = len(self._deal_starts)
        self.deals_at_once = max(1, CELLS_AT_ONCE * self.deals // (self.width * len(rows)))
        once_a_deal = (
            copies.filter("included").select("deal", "column").unique()["column"].to_numpy()
        )
        self.deals_of_card = np.bincount(once_a_deal, minlength=self._cards)

    def blocks(self, step: int) -> Iterator[tuple[Floats, Floats, NDArray[np.int64]]]:
        """Yield the terms and outcomes of `step` deals at a time, and each deal's first row."""
        bounds = np.append(self._deal_starts, len(self._seats))
        for first in range(0, self.deals, step):
            start, stop = bounds[first], bounds[min(first + step, self.deals)]
            deal_starts = self._deal_starts[first : first + step] - start
            included = self._included[start:stop]
            yield (
                self._terms(start, stop) * included,
                self._outcomes[start:stop] * included,
                deal_starts,
            )

    def _terms(self, start: int, stop: int) -> Floats:
        """Return the design matrix from the row `start` up to the row `stop`."""
        rows = stop - start
        inside = slice(*np.searchsorted(self._copy_rows, [start, stop]))
        cells = (self._copy_rows[inside] - start) * self._own_width + self._copy_columns[inside]
        own = np.bincount(cells, minlength=rows * self._own_width).reshape(rows, -1).astype(float)
        own[np.arange(rows), self._cards + self._bots[start:stop]] = 1
        by_game = own.reshape(-1, self._players, self._own_width)
        rivals = (by_game.sum(axis=1, keepdims=True) - by_game).reshape(rows, -1)
        return np.hstack([own, rivals, np.eye(self._players)[self._seats[start:stop]]])
