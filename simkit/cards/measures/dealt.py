"""What being dealt a card does to a seat's result. Chance alone deals, so this is causal."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.cards.measures.effects import (
    CELLS_AT_ONCE,
    FEWEST_DEALS,
    OUTCOMES,
    CardEffects,
    against_average,
    of_one_side,
    with_rest,
)
from simkit.stats.intervals import Floats

COPIES_AT_ONCE = 500_000
SEAT_BITS = 8
TOLERANCE = 1e-5


def dealt_effects(
    games: pl.DataFrame, dealt: pl.DataFrame, deck: pl.DataFrame, bot: str | None = None
) -> CardEffects:
    """Estimate the dealt effects by least squares, with errors clustered by deal.

    An effect is that of being dealt a copy of the card instead of an average card of its deck. A
    seat's outcome is regressed on the copies, the side and the bot that it has and that its rivals
    have, and on the seat. A side is a role, or the deck that a hand comes from.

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
    games, scales = with_rest(games)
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
    own = design.own_terms
    one_pool = exchangeable(gram[np.ix_(own, own)], cards)
    copies = deck["copies"].to_numpy() * (design.deals_of_card > 0)
    contrast = against_average(one_pool, copies) @ inverse[:cards]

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
    return CardEffects(
        effects,
        covariances,
        design.deals_of_card,
        known,
        one_pool & of_one_side(design.copies_by_side),
        one_pool.argmax(axis=1),
        influences,
        design.deals_at_once,
        scales,
    )


class _Design:
    """The regression's rows, built a block of whole deals at a time to keep memory flat."""

    def __init__(self, games: pl.DataFrame, dealt: pl.DataFrame, deck: pl.DataFrame) -> None:
        rows = games.select(
            "deal", "game_no", "seat", "players", "bot", "role", "included", *OUTCOMES
        ).sort("deal", "game_no", "seat")
        self._copies = DealtCopies(rows, dealt, deck)
        self._cards = len(deck)
        self._players = int(rows["players"][0])
        self._included = rows.select("included").to_numpy()
        self._seats = rows["seat"].to_numpy() - 1
        self._bots = rows["bot"].rank("dense").to_numpy().astype(np.int64) - 1
        self._outcomes = rows.select(pl.col(*OUTCOMES).cast(pl.Float64)).to_numpy()
        self._deal_starts = np.flatnonzero(np.diff(rows["deal"].to_numpy(), prepend=-1))
        self.deals = len(self._deal_starts)
        self.deals_at_once = max(1, CELLS_AT_ONCE * self.deals // (2 * self._cards * len(rows)))
        self.deals_of_card = np.zeros(self._cards, np.int64)
        decks = deck["deck_no"].fill_null(0).to_numpy()
        roles = rows["role"].rank("dense").fill_null(0).to_numpy().astype(np.int64)
        sides = roles * (self._cards + 1)
        by_side: dict[int, NDArray[np.int64]] = {}
        for start, stop, deal_starts in self._spans(self.deals_at_once):
            held = self._copies.counts(start, stop)
            sides[start:stop] += np.where(held > 0, decks, 0).max(axis=1)
            held *= self._included[start:stop]
            self.deals_of_card += (np.add.reduceat(held, deal_starts) > 0).sum(axis=0)
            # Each seat may have a deck of its own too.
            places = sides[start:stop] * self._players + self._seats[start:stop]
            for place in np.unique(places).tolist():
                by_side[place] = by_side.get(place, 0) + held[places == place].sum(axis=0)
        self.copies_by_side = np.array(list(by_side.values()))
        self._sides = np.unique(sides, return_inverse=True)[1]
        self._first_side = self._cards + int(self._bots.max()) + 1
        self._own_width = self._first_side + int(self._sides.max()) + 1
        self.width = 2 * self._own_width + self._players
        self.own_terms = np.r_[: self._own_width, 2 * self._own_width : self.width]

    def blocks(self, step: int) -> Iterator[tuple[Floats, Floats, NDArray[np.int64]]]:
        """Yield the terms and outcomes of `step` deals at a time, and each deal's first row."""
        for start, stop, deal_starts in self._spans(step):
            included = self._included[start:stop]
            yield (
                self._terms(start, stop) * included,
                self._outcomes[start:stop] * included,
                deal_starts,
            )

    def _spans(self, step: int) -> Iterator[tuple[int, int, NDArray[np.int64]]]:
        """Yield where the rows of each `step` deals start and stop, and each deal's first row."""
        bounds = np.append(self._deal_starts, len(self._seats))
        for first in range(0, self.deals, step):
            start, stop = bounds[first], bounds[min(first + step, self.deals)]
            yield start, stop, self._deal_starts[first : first + step] - start

    def _terms(self, start: int, stop: int) -> Floats:
        """Return the design matrix from the row `start` up to the row `stop`."""
        rows = stop - start
        own = np.zeros((rows, self._own_width))
        own[:, : self._cards] = self._copies.counts(start, stop)
        own[np.arange(rows), self._cards + self._bots[start:stop]] = 1
        own[np.arange(rows), self._first_side + self._sides[start:stop]] = 1
        by_game = own.reshape(-1, self._players, self._own_width)
        rivals = (by_game.sum(axis=1, keepdims=True) - by_game).reshape(rows, -1)
        return np.hstack([own, rivals, np.eye(self._players)[self._seats[start:stop]]])


class DealtCopies:
    """The copies that some seats were dealt, each as a seat's row and a card's column.

    Args:
        seats: The rows, each with its `game_no` and `seat`.
        dealt: A row for each copy of a card that was dealt, in these games or others.
        deck: A row for each card, in the order of the columns. Other cards are left out.
    """

    def __init__(self, seats: pl.DataFrame, dealt: pl.DataFrame, deck: pl.DataFrame) -> None:
        self._cards = len(deck)
        # A cell is the place of a copy in a table of seats by cards.
        self._cells = np.empty(len(dealt), np.min_scalar_type(len(seats) * len(deck)))
        found = 0
        for cells in _cells_of(seats, dealt, deck):
            self._cells[found : found + len(cells)] = cells
            found += len(cells)
        self._cells = self._cells[:found]
        self._cells.sort()

    def counts(self, start: int, stop: int) -> NDArray[np.int64]:
        """Return the copies of each card for each of the rows from `start` up to `stop`."""
        first_cell, cells = start * self._cards, (stop - start) * self._cards
        bounds = np.array([first_cell, first_cell + cells], self._cells.dtype)
        inside = self._cells[slice(*np.searchsorted(self._cells, bounds))]
        counts = np.bincount(inside.astype(np.int64) - first_cell, minlength=cells)
        return counts.reshape(-1, self._cards)


def _cells_of(
    seats: pl.DataFrame, dealt: pl.DataFrame, deck: pl.DataFrame
) -> Iterator[NDArray[np.int64]]:
    keys = _keys(seats)
    order = np.argsort(keys)
    keys = keys[order]
    columns = deck.select("card").with_row_index("column")
    for part in dealt.iter_slices(COPIES_AT_ONCE):
        copies = part.cast({"card": pl.String}).join(columns, "card")
        wanted = _keys(copies)
        places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        cells = order[places] * len(deck) + copies["column"].to_numpy()
        yield cells[keys[places] == wanted]


def _keys(rows: pl.DataFrame) -> NDArray[np.int64]:
    """Return one number for the game and seat of each row. A seat that is null counts as 0."""
    games, seats = (rows[name].fill_null(0).to_numpy() for name in ("game_no", "seat"))
    return np.asarray(games.astype(np.int64) << SEAT_BITS | seats)


def exchangeable(gram: Floats, cards: int) -> NDArray[np.bool_]:
    """Find the pairs of cards of which a hand has more of one at the cost of the other.

    That is not so if every hand has a fixed number from each of two piles, such as one hero and
    three items. The games then cannot tell what a hero is worth against an item.

    Args:
        gram: The sums of products of a regression's terms: the copies of each card in a seat's
            hand, and then all that is settled before the deal, such as its seat and side.
        cards: The number of cards.
    """
    sizes, directions = np.linalg.eigh(gram)
    fixed = directions[:cards, sizes <= 1e-10 * sizes.max()]
    products = fixed @ fixed.T
    distances = np.diag(products) + np.diag(products)[:, None] - 2 * products
    return np.asarray(distances < TOLERANCE)
