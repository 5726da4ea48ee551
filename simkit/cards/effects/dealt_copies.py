"""Looking up which cards each seat was dealt, in little memory."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray

COPIES_AT_ONCE = 500_000
SEAT_BITS = 8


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
