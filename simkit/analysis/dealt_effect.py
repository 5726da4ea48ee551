"""What being dealt a card does to a seat's result. Chance alone deals, so this is causal."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.analysis.intervals import Z

Floats = NDArray[np.float64]

GROUP = ("variant", "players", "level")
EDGE = (("win_edge", "low", "high"), ("points_edge", "points_low", "points_high"))
PARTY = {"variant": pl.String, "players": pl.Int32, "level": pl.String}
OUTCOMES = ("win_share", "margin")
FEWEST_DEALS = 30
CELLS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class DealtEffects:
    """By outcome, then card: the effect of a copy compared with an average card of the deck."""

    effects: Floats
    covariances: Floats
    deals: NDArray[np.int64]  # in which each card was dealt
    known: NDArray[np.bool_]  # dealt often enough to say anything
    # By outcome, deal and card: what each deal adds to the effects' errors, in blocks of deals.
    influences: Callable[[int], Iterator[Floats]]
    deals_at_once: int

    def estimates(
        self, mix: Floats, shown: NDArray[np.bool_], outcome: str
    ) -> tuple[Floats, Floats]:
        """Some weighted sums of the effects, NaN where not shown, and their standard errors."""
        at = OUTCOMES.index(outcome)
        variances = ((mix @ self.covariances[at]) * mix).sum(axis=1)
        return np.where(shown, mix @ self.effects[at], np.nan), np.sqrt(np.maximum(variances, 0))

    def columns(
        self, mix: Floats, shown: NDArray[np.bool_], *names: Sequence[str]
    ) -> list[pl.Series]:
        """For each outcome, the estimates and the ends of their intervals under these names."""
        columns = []
        for outcome, three in zip(OUTCOMES, names, strict=True):
            value, error = self.estimates(mix, shown, outcome)
            for name, side in zip(three, (0, -Z, Z), strict=True):
                columns.append(pl.Series(name, value + side * error, nan_to_null=True))
        return columns


def dealt_effects(
    games: pl.DataFrame, dealt: pl.DataFrame, deck: pl.DataFrame, bot: str | None = None
) -> DealtEffects:
    """Least squares on own and rivals' copies, seat and bots, with errors clustered by deal.

    `games` has a row for each player's seat in the games of one variant and party. With
    a `bot`, it is the effect on that bot's seats alone.
    """
    if bot:
        games = games.filter((pl.col("bot") == bot).any().over("line_up"))
    design = _Design(games.with_columns(counts=pl.col("bot") == bot if bot else True), dealt, deck)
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
        for terms, outcomes, firsts in design.blocks(deals_at_once):
            residuals = (outcomes - terms @ fitted).T
            scores = [np.add.reduceat(terms * each[:, None], firsts) for each in residuals]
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
    before: DealtEffects, mix_before: Floats, after: DealtEffects, mix_after: Floats
) -> tuple[Floats, Floats]:
    """How some weighted sums of the effects on wins change between two fits to the same deals."""
    at_once = min(before.deals_at_once, after.deals_at_once)
    variances = np.zeros(len(mix_before))
    for old, new in zip(before.influences(at_once), after.influences(at_once), strict=True):
        variances += ((new[0] @ mix_after.T - old[0] @ mix_before.T) ** 2).sum(axis=0)
    return mix_after @ after.effects[0] - mix_before @ before.effects[0], np.sqrt(variances)


class _Design:
    """The regression's rows, built a block of whole deals at a time to keep memory flat."""

    def __init__(self, games: pl.DataFrame, dealt: pl.DataFrame, deck: pl.DataFrame) -> None:
        rows = (
            games.select("deal", "game_no", "seat", "players", "bot", "counts", *OUTCOMES)
            .sort("deal", "game_no", "seat")
            .with_row_index("row")
        )
        copies = (
            dealt.lazy()
            .join(deck.select("card").with_row_index("column").lazy(), "card")
            .join(rows.lazy(), ["game_no", "seat"])
            .select("row", "column", "deal", "counts")
            .sort("row")
            .collect(engine="streaming")
        )
        self._cards = len(deck)
        self._players = int(rows["players"][0])
        self._copy_rows = copies["row"].to_numpy().astype(np.int64)
        self._copy_columns = copies["column"].to_numpy().astype(np.int64)
        self._counts = rows.select("counts").to_numpy()
        self._seats = rows["seat"].to_numpy() - 1
        self._bots = rows["bot"].rank("dense").to_numpy().astype(np.int64) - 1
        self._outcomes = rows.select(pl.col(*OUTCOMES).cast(pl.Float64)).to_numpy()
        self._firsts = np.flatnonzero(np.diff(rows["deal"].to_numpy(), prepend=-1))
        self._own_width = self._cards + int(self._bots.max()) + 1
        self.width = 2 * self._own_width + self._players
        self.deals = len(self._firsts)
        self.deals_at_once = max(1, CELLS_AT_ONCE * self.deals // (self.width * len(rows)))
        once_a_deal = copies.filter("counts").select("deal", "column").unique()["column"].to_numpy()
        self.deals_of_card = np.bincount(once_a_deal, minlength=self._cards)

    def blocks(self, step: int) -> Iterator[tuple[Floats, Floats, NDArray[np.int64]]]:
        """Terms, outcomes, and the row at which each deal starts."""
        bounds = np.append(self._firsts, len(self._seats))
        for first in range(0, self.deals, step):
            start, stop = bounds[first], bounds[min(first + step, self.deals)]
            firsts = self._firsts[first : first + step] - start
            counts = self._counts[start:stop]
            yield self._terms(start, stop) * counts, self._outcomes[start:stop] * counts, firsts

    def _terms(self, start: int, stop: int) -> Floats:
        rows = stop - start
        inside = slice(*np.searchsorted(self._copy_rows, [start, stop]))
        cells = (self._copy_rows[inside] - start) * self._own_width + self._copy_columns[inside]
        own = np.bincount(cells, minlength=rows * self._own_width).reshape(rows, -1).astype(float)
        own[np.arange(rows), self._cards + self._bots[start:stop]] = 1
        by_game = own.reshape(-1, self._players, self._own_width)
        rivals = (by_game.sum(axis=1, keepdims=True) - by_game).reshape(rows, -1)
        return np.hstack([own, rivals, np.eye(self._players)[self._seats[start:stop]]])
