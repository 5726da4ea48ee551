"""The cards of one zone, each with the pool that it belongs to for each seat."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64, mypyc_attr

from simkit.kit.facts import ANY_KIND, Facts, only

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
        told: The facts of each seat that has been told of these cards, or None if none has.
    """

    def __init__(self, seats: i64, viewers: i64) -> None:
        self.seats: Final = seats
        self.viewers: Final = viewers
        self.size: i64 = 0
        self.told: dict[int, Facts] | None = None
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
        if self.told is not None:
            clone.told = {seat: facts.copy() for seat, facts in self.told.items()}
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

    def holds_any(self, kinds: int) -> bool:
        """Return whether a card of these `kinds` lies here."""
        for place in range(self.size):
            if only(self.card(place)) & kinds != 0:
                return True
        return False

    def is_told_to(self, seat: i64) -> bool:
        """Return whether `seat` has been told anything of these cards."""
        return self.told is not None and seat in self.told

    def facts_of(self, seat: i64, keep: bool = False) -> Facts:
        """Return what `seat` has been told, with the cards that it knows filled in.

        Args:
            seat: Whose facts they are.
            keep: Whether changes to them count even if it has been told nothing so far.
        """
        facts = None if self.told is None else self.told.get(seat)
        if facts is None:
            facts = Facts([ANY_KIND] * self.size, {})
            if keep:
                self.told = self.told or {}
                self.told[seat] = facts
        for place in range(self.size):
            if self.pool(place, seat) == KNOWN:
                facts.kinds[place] = only(self.card(place))
        return facts

    def unknown_places(self, seat: i64) -> list[int]:
        """Return the places whose cards `seat` does not know."""
        return [place for place in range(self.size) if self.pool(place, seat) != KNOWN]

    def add(self, card: i64) -> None:
        """Put a new `card` on top, in sight of everyone."""
        self._make_room(1)
        self.set_card(self.size, card)
        for seat in range(self.seats):
            self.set_pool(self.size, seat, KNOWN)
        self.size += 1
        if self.told is not None:
            for facts in self.told.values():
                facts.extend(Facts([only(card)], {}))

    def move(self, first: i64, count: i64, target: "Stack") -> None:
        """Move `count` cards, from place `first` upwards, to the top of `target`.

        Everyone sees which places they come from. Those who may look at `target` see the cards.
        """
        if self.told is not None or target.told is not None:
            self._move_facts(first, count, target)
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

    def _move_facts(self, first: i64, count: i64, target: "Stack") -> None:
        for seat in range(self.seats):
            if not (self.is_told_to(seat) or target.is_told_to(seat)):
                continue
            facts = self.facts_of(seat)
            if target is self:
                facts.kinds.extend(facts.kinds[first : first + count])
                del facts.kinds[first : first + count]
            elif target.is_seen_by(seat):
                for place in range(first, first + count):
                    facts.kinds[place] = only(self.card(place))
                facts.take(first, count)
            else:
                target.facts_of(seat, True).extend(facts.take(first, count))
        if count == self.size and target is not self:
            self.told = None

    def _make_room(self, count: i64) -> None:
        if (self.size + count) * self._width > len(self._cells):
            places = max(count, self.size + FEWEST_SPARE_PLACES)
            self._cells = extend(self._cells[:], vec[i64]([0] * (places * self._width)))


def _copy_cells(source: vec[i64], start: i64, target: vec[i64], to: i64, count: i64) -> None:
    for offset in range(count):
        target[to + offset] = source[start + offset]
