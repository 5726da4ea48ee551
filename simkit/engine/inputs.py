"""Inputs: the named numbers through which a learned bot sees a position or an action.

A net knows its inputs by name. It ignores one that it was not trained with, so it can still play a
game that has gained a card or a feature since.
"""

from collections.abc import Mapping
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.ints import Ints

ONE: Final = 256  # a net computes in whole numbers, in which this stands for 1
LARGEST: Final = 8 * ONE - 1
VALUE_BITS: Final = 16
UNKNOWN: Final = -1
MOST_MARKED: Final = 12


def seat_name(later: i64) -> str:
    """Return what inputs call the seat that is so many places `later` than the seat to act."""
    return "own" if later == 0 else "next" if later == 1 else f"next {later}"


@final
class Input:
    """One named number. `Inputs.named` makes it, and it is 0 in any row that it is not put in.

    Attributes:
        name: The name by which a net knows it.
        column: Its place among the inputs of the net, or `UNKNOWN`.
        times_missed: How often it was put while the net did not know it.
        squares_missed: The sum of the squares of those values.
    """

    def __init__(self, name: str, inputs: "Inputs") -> None:
        self.name: Final = name
        self._inputs: Final = inputs
        self._entries: Final[Ints] = inputs.entries
        self._marks = vec[Input]()
        self.column: i64 = UNKNOWN
        self._factor = 0.0
        self._entry_of_one: i64 = 0
        self.times_missed: i64 = 0
        self.squares_missed = 0.0

    def use_column(self, column: i64, scale: float) -> None:
        """Take the `column` of a net, whose `scale` brings the input to the size of the others."""
        self.column = column
        self._factor = scale * float(ONE)
        self._entry_of_one = self._entry_of(1.0)

    def put(self, value: float) -> None:
        """Add `value` to this input in the current row."""
        if value == 0.0:
            return
        if self.column == UNKNOWN:
            self._miss(value)
        else:
            self._entries.add(self._entry_of(value))

    def flag(self, holds: bool = True) -> None:
        """Put 1 if `holds` is true."""
        if not holds:
            return
        if self.column == UNKNOWN:
            self._miss(1.0)
        else:
            self._entries.add(self._entry_of_one)

    def _entry_of(self, value: float) -> i64:
        scaled = value * self._factor
        whole: i64 = LARGEST
        if scaled < float(LARGEST):
            whole = i64(scaled) if scaled > -float(LARGEST) else i64(-LARGEST)
        return self.column << VALUE_BITS | whole & (1 << VALUE_BITS) - 1

    def _miss(self, value: float) -> None:
        self._inputs.misses += 1
        self.times_missed += 1
        self.squares_missed += value * value

    def count(self, number: i64) -> None:
        """Put the whole `number`. A small one also sets an input of its own, such as "sticks = 3".

        A net then need not treat the step from 2 to 3 like the step from 3 to 4.
        """
        if number == 1:
            self.flag()
        elif number != 0:
            self.put(float(number))
            if 1 < number <= MOST_MARKED:
                self.mark(number)

    def mark(self, choice: i64) -> None:
        """Put 1 into the input that stands for `choice`, a small number from 0 up."""
        if len(self._marks) <= choice:
            self._name_marks(choice)
        self._marks[choice].flag()

    def _name_marks(self, last: i64) -> None:
        for choice in range(len(self._marks), last + 1):
            self._marks = append(self._marks, self._inputs.named(f"{self.name} = {choice}"))


@final
class Inputs:
    """The inputs of positions, or those of actions, and the rows of values that they are given.

    Attributes:
        entries: The values that are not 0, each packed with its column into one number.
        ends: For each finished row, the number of entries up to its end.
        misses: How often an input that the net does not know has been put.
        memos: Those that keep entries of these inputs.

    Example:
        >>> inputs = Inputs()
        >>> inputs.use_columns({"coins": 0.5})
        >>> inputs.named("coins").put(3.0)
        >>> inputs.named("debts").put(2.0)
        >>> [(entry >> VALUE_BITS, entry % 2**VALUE_BITS / ONE) for entry in inputs.entries]
        [(0, 1.5)]
        >>> inputs.take_missed()
        {'debts': (1, 4.0)}
    """

    def __init__(self) -> None:
        self.entries: Final = Ints()
        self.ends: Final = Ints()
        self.misses: i64 = 0
        self.memos: Final[list[Memo]] = []
        self._by_name: Final[dict[str, Input]] = {}
        self._scales: dict[str, float] = {}
        self._columns: dict[str, tuple[int, float]] = {}

    def named(self, name: str) -> Input:
        """Return the input called `name`. Keep it, as looking it up is slower than putting it."""
        found = self._by_name.get(name)
        if found is None:
            found = self._by_name[name] = Input(name, self)
            self._give_column(found)
        return found

    def use_columns(self, scales: Mapping[str, float]) -> None:
        """Give the inputs the columns of a net, which has these names and `scales` in order."""
        if scales == self._scales and list(scales) == list(self._scales):
            return
        self._scales = dict(scales)
        self._columns = {name: (column, scales[name]) for column, name in enumerate(scales)}
        for each in self._by_name.values():
            self._give_column(each)
        for memo in self.memos:
            memo.forget()

    def has_column(self, name: str) -> bool:
        """Return whether the net knows the input called `name`."""
        return name in self._columns

    def _give_column(self, each: Input) -> None:
        column, scale = self._columns.get(each.name, (UNKNOWN, 1.0))
        each.use_column(column, scale)

    def end_row(self) -> None:
        """Finish the current row."""
        self.ends.add(self.entries.size)

    def clear(self) -> None:
        """Forget all rows."""
        self.entries.clear()
        self.ends.clear()

    def take_missed(self) -> dict[str, tuple[int, float]]:
        """Return the tallies of the inputs that the net does not know, by name, and reset them."""
        missed: dict[str, tuple[int, float]] = {}
        for each in self._by_name.values():
            if each.times_missed > 0:
                missed[each.name] = (each.times_missed, each.squares_missed)
                each.times_missed, each.squares_missed = 0, 0.0
        return missed


@final
class Memo:
    """Keeps what was put into `inputs` for each of so many `keys`, as copying it is far quicker.

    Example:
        >>> inputs = Inputs()
        >>> inputs.use_columns({"coins": 1.0})
        >>> memo = Memo(inputs, keys=1)
        >>> for coins in (2.0, 3.0):
        ...     if not memo.put_again(0):
        ...         inputs.named("coins").put(coins)
        ...         memo.keep(0)
        >>> [entry / ONE for entry in inputs.entries]
        [2.0, 2.0]
    """

    def __init__(self, inputs: Inputs, keys: int) -> None:
        self._inputs: Final = inputs
        self._entries: Final[Ints] = inputs.entries
        self._kept: Final = Ints()
        self._starts: Final = vec[i64]([UNKNOWN] * keys)
        self._ends: Final = vec[i64]([0] * keys)
        self._size_before: i64 = 0
        self._misses_before: i64 = 0
        inputs.memos.append(self)

    def put_again(self, key: i64) -> bool:
        """Put what is kept for `key`. If nothing is, return False: then put it and call `keep`."""
        start = self._starts[key]
        if start == UNKNOWN:
            self._size_before, self._misses_before = self._entries.size, self._inputs.misses
            return False
        self._entries.add_from(self._kept, start, self._ends[key])
        return True

    def keep(self, key: i64) -> None:
        """Keep for `key` all that was put since `put_again`, unless a miss must be tallied."""
        if self._inputs.misses == self._misses_before:
            self._starts[key] = self._kept.size
            self._kept.add_from(self._entries, self._size_before, self._entries.size)
            self._ends[key] = self._kept.size

    def forget(self) -> None:
        """Drop all that is kept."""
        self._kept.clear()
        starts = self._starts
        for key in range(len(starts)):
            starts[key] = UNKNOWN
