"""The cards of one zone, each with the pool that it belongs to for each seat."""

from typing import Final, final

from librt.vecs import pop, vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.following import NEEDS
from simkit.engine.ints import overwrite
from simkit.kit.facts import ANY_KIND, Facts, only

KNOWN: Final = 0
"""The pool of a card that a seat can tell from all others. `knowledge.py` explains pools."""
FEWEST_SPARE_PLACES: Final = 16
MOST_TO_SCAN: Final = 24  # for more cards than these, one by one is too slow
NO_CELLS: Final = vec[i64]()


@final
@mypyc_attr(acyclic=True)
class Stack:
    """The cards of one zone, from place 0 at the bottom to the top.

    Args:
        seats: The number of seats.
        viewers: The seats that may look at these cards, as one bit for each.
        kinds: The number of rows of the card sheet.
        is_followed: Whether the game follows what the other seats know of these cards.

    Attributes:
        size: The number of cards.
        told: The facts of each seat that has been told of these cards, or None if none has.
    """

    def __init__(self, seats: i64, viewers: i64, kinds: i64, is_followed: bool) -> None:
        self.seats: Final = seats
        self.viewers: Final = viewers
        self.kinds: Final = kinds
        self.is_followed = is_followed
        self.size: i64 = 0
        self.told: dict[int, Facts] | None = None
        self._cards = NO_CELLS  # for each place, the card's row in the card sheet
        # For each place, the pool of each seat. There are none where all may look, or none follow.
        self._pools = NO_CELLS
        self._width: i64 = seats if is_followed and self.is_hidden() else i64(0)
        # Once a large stack is searched: for each kind its copies, and a place that none is above.
        self._index = NO_CELLS

    def stop_following(self) -> None:
        """Drop the pools and the facts."""
        self.is_followed, self.told, self._pools, self._width = False, None, NO_CELLS, 0

    def is_hidden(self) -> bool:
        """Return whether any seat may not look at these cards."""
        return ~self.viewers & ((i64(1) << self.seats) - 1) != 0

    def is_seen_by(self, seat: i64) -> bool:
        """Return whether `seat` may look at these cards."""
        return self.viewers >> seat & 1 == 1

    def copy(self) -> "Stack":
        """Return an independent copy."""
        clone = Stack(self.seats, self.viewers, self.kinds, self.is_followed)
        clone.size = self.size
        if self.size > 0:
            clone._cards = self._cards[: self.size]
            if self._width > 0:
                clone._pools = self._pools[: self.size * self._width]
            if len(self._index) > 0:
                clone._index = self._index[:]
        if self.told is not None:
            clone.told = {seat: facts.copy() for seat, facts in self.told.items()}
        return clone

    def card(self, place: i64) -> i64:
        """Return the card at `place`."""
        return self._cards[place]

    def set_card(self, place: i64, card: i64) -> None:
        """Put `card` at `place`, and leave the pools as they are."""
        self._cards[place] = card
        if len(self._index) > 0:
            self._index = NO_CELLS

    def reorder(self, order: vec[i64]) -> None:
        """Put the cards into `order`, which lists their places, and leave the pools as they are."""
        cards, before = self._cards, self.numbers()
        for place in range(self.size):
            cards[place] = before[order[place]]
        self._index = NO_CELLS

    def pool(self, place: i64, seat: i64) -> i64:
        """Return the pool that the card at `place` belongs to for `seat`."""
        if self._width > 0:
            return self._pools[place * self._width + seat]
        if not self.is_seen_by(seat):
            NEEDS.note()
        return KNOWN

    def set_pool(self, place: i64, seat: i64, pool: i64) -> None:
        """Make the card at `place` belong to `pool` for `seat`."""
        if self._width > 0:
            self._pools[place * self._width + seat] = pool

    def cards(self) -> list[int]:
        """Return the cards as a new list."""
        return [self.card(place) for place in range(self.size)]

    def numbers(self) -> vec[i64]:
        """Return the cards as a new `vec`."""
        return self._cards[: self.size]

    def count(self, card: i64) -> i64:
        """Return how many copies of `card` there are."""
        if self.size > MOST_TO_SCAN:
            return self._indexed()[card]
        cards = self._cards
        copies: i64 = 0
        for place in range(self.size):
            if cards[place] == card:
                copies += 1
        return copies

    def add_counts(self, copies: vec[i64]) -> None:
        """Add the number of copies of each kind of card to that in `copies`."""
        cards = self._cards
        for place in range(self.size):
            copies[cards[place]] += 1

    def distinct(self) -> vec[i64]:
        """Return one of each kind of card, in the order of the card sheet."""
        if self.size > MOST_TO_SCAN:
            found = self._indexed()[: self.kinds]
        else:
            found = vec[i64]([0] * self.kinds)
            self.add_counts(found)
        size: i64 = 0
        for card in range(self.kinds):
            if found[card] > 0:
                found[size] = card
                size += 1
        return found[:size]

    def highest_place_of(self, card: i64) -> i64:
        """Return the place of the copy of `card` that is nearest the top, or else -1."""
        if self.size <= MOST_TO_SCAN:
            return _place_of(card, self._cards, self.size - 1)
        index, at = self._indexed(), self.kinds + card
        if index[card] == 0:
            return -1
        index[at] = _place_of(card, self._cards, min(index[at], self.size - 1))
        return index[at]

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

    def add(self, card: i64, copies: i64) -> None:
        """Put so many new `copies` of `card` on top, in sight of everyone."""
        self._make_room(copies)
        cards, pools, first = self._cards, self._pools, self.size
        self.size += copies
        for place in range(first, self.size):
            cards[place] = card
        for cell in range(first * self._width, self.size * self._width):
            pools[cell] = KNOWN
        if len(self._index) > 0:
            self._add_to_index(first)
        if self.told is not None:
            for facts in self.told.values():
                facts.extend(Facts([only(card)] * copies, {}))

    def move(self, first: i64, count: i64, target: "Stack") -> None:
        """Move `count` cards, from place `first` upwards, to the top of `target`.

        Everyone sees which places they come from. Those who may look at `target` see the cards.
        """
        if self.told is not None or target.told is not None:
            self._move_facts(first, count, target)
        target._take(self, first, count, 1)
        self._close_up(first, count)

    def deal(self, count: i64, target: "Stack") -> None:
        """Move `count` cards from the top to another stack, `target`, one by one."""
        if self.told is not None or target.told is not None:
            for _card in range(count):
                self.move(self.size - 1, 1, target)
        else:
            target._take(self, self.size - 1, count, -1)
            self._close_up(self.size - count, count)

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

    def _take(self, source: "Stack", first: i64, count: i64, step: i64) -> None:
        """Put on top the like of `count` cards of `source`, going from `first` by `step`."""
        self._make_room(count)
        cards, theirs, top = self._cards, source._cards, self.size
        for nth in range(count):
            cards[top + nth] = theirs[first + nth * step]
        self.size = top + count
        if self._width > 0:
            self._take_pools(source, first, top, step)
        if len(self._index) > 0:
            self._add_to_index(top)

    def _take_pools(self, source: "Stack", first: i64, top: i64, step: i64) -> None:
        pools, theirs, width = self._pools, source._pools, self._width
        knowers = self.viewers | source.viewers
        for nth in range(self.size - top):
            to, start = (top + nth) * width, (first + nth * step) * width
            for seat in range(width):
                pools[to + seat] = i64(KNOWN) if knowers >> seat & 1 == 1 else theirs[start + seat]

    def _close_up(self, first: i64, count: i64) -> None:
        """Drop `count` cards, from place `first` upwards."""
        if len(self._index) > 0:
            index = self._index
            for place in range(first, first + count):
                index[self._cards[place]] -= 1
        self.size -= count
        above, width = self.size - first, self._width
        if count == 1 and above > MOST_TO_SCAN:
            self._cards = pop(self._cards, first)[0]
        elif above > 0:
            _shift_down(self._cards, first, above, count)
        if width > 0:
            _shift_down(self._pools, first * width, above * width, count * width)

    def _indexed(self) -> vec[i64]:
        if len(self._index) == 0:
            self._index = vec[i64]([0] * (2 * self.kinds))
            self._add_to_index(0)
        return self._index

    def _add_to_index(self, first: i64) -> None:
        index, cards = self._index, self._cards
        for place in range(first, self.size):
            index[cards[place]] += 1
            index[self.kinds + cards[place]] = place

    def _make_room(self, count: i64) -> None:
        if self.size + count > len(self._cards):
            self._grow(self.size + max(count, self.size + FEWEST_SPARE_PLACES))

    def _grow(self, places: i64) -> None:
        self._cards = _longer(self._cards, self.size, places)
        if self._width > 0:
            self._pools = _longer(self._pools, self.size * self._width, places * self._width)


def _place_of(card: i64, cards: vec[i64], place: i64) -> i64:
    while place >= 0 and cards[place] != card:
        place -= 1
    return place


def _shift_down(cells: vec[i64], first: i64, count: i64, by: i64) -> None:
    for cell in range(first, first + count):
        cells[cell] = cells[cell + by]


def _longer(cells: vec[i64], used: i64, length: i64) -> vec[i64]:
    longer = vec[i64]([0] * length)
    overwrite(longer, cells, used)
    return longer
