"""A list and a set of whole numbers, which can be emptied and refilled without allocating."""

from collections.abc import Iterator
from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64, mypyc_attr, u64

from simkit.engine.chance import GOLDEN_GAMMA, WORD_MASK

FIRST_CAPACITY: Final = 32
EMPTY_SLOT: Final = -1
MOST_TO_INSERT: Final = 100  # for more items than these, an insertion sort is too slow


@final
@mypyc_attr(acyclic=True)
class Ints:
    """A list of whole numbers that is quick to empty and fill again.

    `State.list_actions` is given one to add the legal actions to. It supports `len`, indexing and
    `for` loops, as a list does.

    Attributes:
        size: The number of items.
        buffer: The storage. Only its first `size` entries are items.

    Example:
        >>> actions = Ints()
        >>> actions.add(4)
        >>> actions.add(9)
        >>> len(actions), actions.has(9), actions.to_list()
        (2, True, [4, 9])
    """

    def __init__(self) -> None:
        self.buffer = vec[i64]([0] * FIRST_CAPACITY)
        self.size: i64 = 0

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[int]:
        return iter(self.to_list())

    def __getitem__(self, index: int) -> int:
        return self.to_list()[index]

    def __repr__(self) -> str:
        return f"Ints({self.to_list()})"

    def add(self, item: i64) -> None:
        """Add `item` at the end."""
        size = self.size
        if size == len(self.buffer):
            self._grow()
        self.buffer[size] = item
        self.size = size + 1

    def add_from(self, other: "Ints", start: i64, end: i64) -> None:
        """For the engine: add the items of `other` from index `start` to just before `end`."""
        size = self.size
        while size + end - start > len(self.buffer):
            self._grow()
        items, others = self.buffer, other.buffer
        for index in range(start, end):
            items[size] = others[index]
            size += 1
        self.size = size

    def at(self, index: i64) -> i64:
        """Return the item at `index`, which must be from 0 to `size - 1`.

        This is faster than indexing with brackets, as it does not check `index` against `size`.
        """
        return self.buffer[index]

    def has(self, item: i64) -> bool:
        """Return whether `item` is in the list."""
        for index in range(self.size):
            if self.buffer[index] == item:
                return True
        return False

    def clear(self) -> None:
        """Remove every item."""
        self.size = 0

    def sort_and_drop_repeats(self, first: i64) -> None:
        """For the engine: sort the items from index `first` on, and keep one of each."""
        items, end = self.buffer, self.size
        if end - first > MOST_TO_INSERT:
            for offset, ordered in enumerate(sorted(items[first:end])):
                items[first + offset] = ordered
        kept = first
        for index in range(first, end):
            item = items[index]
            place = kept
            while place > first and items[place - 1] > item:
                place -= 1
            if place == first or items[place - 1] != item:
                for later in range(kept, place, -1):
                    items[later] = items[later - 1]
                items[place] = item
                kept += 1
        self.size = kept

    def to_list(self) -> list[int]:
        """Return the items as a new Python list."""
        return [self.buffer[index] for index in range(self.size)]

    def to_rows(self, width: int) -> list[list[int]]:
        """Return the items cut into rows, each a list of `width` numbers."""
        cells = self.to_list()
        return [cells[start : start + width] for start in range(0, len(cells), width)]

    def _grow(self) -> None:
        self.buffer = extend(self.buffer, self.buffer[:])


@final
@mypyc_attr(acyclic=True)
class IntSet:
    """A set of whole numbers from 0 up. It is a hash table, several times faster than `set`."""

    def __init__(self) -> None:
        self._slots = vec[i64]([EMPTY_SLOT] * FIRST_CAPACITY)
        self._numbers = vec[i64]([0] * FIRST_CAPACITY)
        self._size: i64 = 0

    def has(self, item: i64) -> bool:
        """Return whether `item` is in the set."""
        return self._slots[self._slot_for(item)] == item

    def number_of(self, item: i64) -> i64:
        """Return how many items were added before `item`, or -1 if it is not in the set."""
        slot = self._slot_for(item)
        return self._numbers[slot] if self._slots[slot] == item else i64(-1)

    def add(self, item: i64) -> bool:
        """Add `item`, and return whether it is new."""
        slots, slot = self._slots, self._slot_for(item)
        if slots[slot] == item:
            return False
        slots[slot] = item
        self._numbers[slot] = self._size
        self._size += 1
        if 2 * self._size >= len(slots):
            self._grow()
        return True

    def clear(self) -> None:
        """Remove every item."""
        if self._size > 0:
            for slot in range(len(self._slots)):
                self._slots[slot] = EMPTY_SLOT
            self._size = 0

    def _slot_for(self, item: i64) -> i64:
        """Return the slot that holds `item`, or else the empty one where it would go."""
        slots = self._slots
        last: i64 = len(slots) - 1
        slot = i64(((u64(item) * GOLDEN_GAMMA) & WORD_MASK) >> 40) & last
        while slots[slot] != EMPTY_SLOT and slots[slot] != item:
            slot = (slot + 1) & last
        return slot

    def _grow(self) -> None:
        items, numbers = self._slots, self._numbers
        self._slots = vec[i64]([EMPTY_SLOT] * (2 * len(items)))
        self._numbers = vec[i64]([0] * (2 * len(items)))
        for old in range(len(items)):
            if items[old] != EMPTY_SLOT:
                slot = self._slot_for(items[old])
                self._slots[slot], self._numbers[slot] = items[old], numbers[old]


def overwrite(target: vec[i64], source: vec[i64], size: i64) -> None:
    """Copy the first `size` items of `source` into `target`, without allocating as a slice does."""
    for index in range(size):
        target[index] = source[index]
