"""The cards of one zone, each with the pool that it belongs to for each seat."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64, mypyc_attr

KNOWN: Final = 0
"""The pool of a card that a seat can tell from all others. `knowledge.py` explains pools."""
FEWEST_SPARE_PLACES: Final = 8
NO_CELLS: Final = vec[i64]()


@final
@mypyc_attr(acyclic=True)
class Stack:
    """The cards of one zone, from place 0 at the bottom to the top.

    Args:
        seats: The number of seats.
        viewers: The seats that may look at these cards, as one bit for each.

    Attributes:
        size: The number of cards.
    """

    def __init__(self, seats: i64, viewers: i64) -> None:
        self.seats: Final = seats
        self.viewers: Final = viewers
        self.size: i64 = 0
        # For each place, the card's row in the card sheet and then each seat's pool.
        self._cells = NO_CELLS
        self._width: Final = 1 + seats

    def is_seen_by(self, seat: i64) -> bool:
        """Return whether `seat` may look at these cards."""
        return self.viewers >> seat & 1 == 1

    def copy(self) -> "Stack":
        """Return an independent copy."""
        clone = Stack(self.seats, self.viewers)
        clone.size = self.size
        if self.size > 0:
            clone._cells = self._cells[: self.size * self._width]
        return clone

    def card(self, place: i64) -> i64:
        """Return the card at `place`."""
        return self._cells[place * self._width]

    def set_card(self, place: i64, card: i64) -> None:
        """Put `card` at `place`, and leave the pools as they are."""
        self._cells[place * self._width] = card

    def pool(self, place: i64, seat: i64) -> i64:
        """Return the pool that the card at `place` belongs to for `seat`."""
        return self._cells[place * self._width + 1 + seat]

    def set_pool(self, place: i64, seat: i64, pool: i64) -> None:
        """Make the card at `place` belong to `pool` for `seat`."""
        self._cells[place * self._width + 1 + seat] = pool

    def cards(self) -> list[int]:
        """Return the cards as a new list."""
        return [self.card(place) for place in range(self.size)]

    def count(self, card: i64) -> i64:
        """Return how many copies of `card` there are."""
        cells, width = self._cells, self._width
        copies: i64 = 0
        for place in range(self.size):
            if cells[place * width] == card:
                copies += 1
        return copies

    def highest_place_of(self, card: i64) -> i64:
        """Return the place of the copy of `card` that is nearest the top, or else -1."""
        cells, width = self._cells, self._width
        place = self.size - 1
        while place >= 0 and cells[place * width] != card:
            place -= 1
        return place

    def add(self, card: i64) -> None:
        """Put a new `card` on top, in sight of everyone."""
        self._make_room(1)
        self.set_card(self.size, card)
        for seat in range(self.seats):
            self.set_pool(self.size, seat, KNOWN)
        self.size += 1

    def move(self, first: i64, count: i64, target: "Stack") -> None:
        """Move `count` cards, from place `first` upwards, to the top of `target`.

        Everyone sees which places they come from. Those who may look at `target` see the cards.
        """
        target._make_room(count)
        width = self._width
        _copy_cells(self._cells, first * width, target._cells, target.size * width, count * width)
        for seat in range(self.seats):
            if target.is_seen_by(seat):
                for place in range(target.size, target.size + count):
                    target.set_pool(place, seat, KNOWN)
        target.size += count
        above = (self.size - first - count) * width
        _copy_cells(self._cells, (first + count) * width, self._cells, first * width, above)
        self.size -= count

    def put_top_card_under(self) -> None:
        """Move the top card to the bottom, by moving all the others on top of it."""
        self.move(0, self.size - 1, self)

    def _make_room(self, count: i64) -> None:
        if (self.size + count) * self._width > len(self._cells):
            places = max(count, self.size + FEWEST_SPARE_PLACES)
            self._cells = extend(self._cells[:], vec[i64]([0] * (places * self._width)))


def _copy_cells(source: vec[i64], start: i64, target: vec[i64], to: i64, count: i64) -> None:
    for offset in range(count):
        target[to + offset] = source[start + offset]
