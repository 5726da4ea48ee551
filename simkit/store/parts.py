"""Rows that are worked on a part at a time, so that memory does not grow with a run."""

import os
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial, reduce
from io import BytesIO
from itertools import zip_longest
from tempfile import SpooledTemporaryFile
from threading import Lock
from typing import Any

import polars as pl

from simkit.errors import SimkitError

MOST_BYTES_IN_MEMORY = 1_000_000  # of the parts that are kept, once they are compressed

Reader = Callable[[], pl.DataFrame]


class Parts:
    """The rows of one frame, in parts that are read only as they are needed.

    A run's results are split between deals. Whatever needs no more than the games of one deal can
    therefore be done with `map`, and whatever needs the whole run must be made of sums.

    Args:
        readers: A function for each part, which returns it. There is at least one. Any part may
            be empty.
    """

    def __init__(self, readers: Iterable[Reader]) -> None:
        self._readers = list(readers)

    @classmethod
    def of(cls, rows: "Rows") -> "Parts":
        """Return `rows` as parts. A frame is a single part."""
        return rows if isinstance(rows, Parts) else cls([lambda: rows])

    @classmethod
    def keeping(cls, parts: Iterable[pl.DataFrame]) -> "Parts":
        """Write one or more `parts` to a temporary file, and return them to be read from there.

        Raises:
            SimkitError: The file cannot be written.
        """
        file, readers, with_rows = _PartFile(), [], 1
        for number, part in enumerate(parts, 1):
            readers.append(file.keep(part))
            with_rows = number if len(part) else with_rows
        return cls(readers[:with_rows])

    def __iter__(self) -> Iterator[pl.DataFrame]:
        return (read() for read in self._readers)

    @cached_property
    def schema(self) -> pl.Schema:
        """The columns' names and types."""
        return self._readers[0]().schema

    def is_empty(self) -> bool:
        """Return whether there are no rows."""
        return all(part.is_empty() for part in self)

    def first_part(self) -> pl.DataFrame:
        """Return the first part that has rows, of which there must be one."""
        return next(part for part in self if len(part))

    def whole(self, numbers: Iterable[int] | None = None) -> pl.DataFrame:
        """Return all the rows as one frame, or those of the parts with some `numbers`, from 0."""
        readers = self._readers
        if numbers is not None:
            readers = [readers[number] for number in numbers if number < len(readers)]
        return _read_together(readers) if readers else self.schema.to_frame()

    def map(self, change: Callable[[pl.DataFrame], pl.DataFrame]) -> "Parts":
        """Return each part after a `change`, which is made whenever it is read, unless `kept`."""
        return _at_once_if_single([partial(_changed, change, read) for read in self._readers])

    def beside(self, other: "Parts") -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
        """Yield each part with that of `other`, which must be split between the same deals."""
        return ((own(), theirs()) for own, theirs in self._paired(other))

    def map_with(
        self, other: "Parts", combine: Callable[[pl.DataFrame, pl.DataFrame], pl.DataFrame]
    ) -> "Parts":
        """Do as `map` does, but `combine` each part with the one of `other` that is `beside` it."""
        return _at_once_if_single([partial(_changed, combine, *two) for two in self._paired(other)])

    def _paired(self, other: "Parts") -> Iterator[tuple[Reader, Reader]]:
        # Either may lack its last parts, as `kept` leaves out those that are empty.
        for own, theirs in zip_longest(self._readers, other._readers):
            yield own or self.schema.to_frame, theirs or other.schema.to_frame

    def filter(self, *conditions: Any, **values: Any) -> "Parts":
        """Keep the rows that meet some `conditions` and have some `values`, as polars does."""
        return self.map(lambda part: part.filter(*conditions, **values))

    def with_columns(self, *columns: Any, **named: Any) -> "Parts":
        """Add some `columns`, and some that are `named`, as polars does."""
        return self.map(lambda part: part.with_columns(*columns, **named))

    def select(self, *columns: Any, **named: Any) -> "Parts":
        """Keep only some `columns`, and some that are `named`, as polars does."""
        return self.map(lambda part: part.select(*columns, **named))

    def kept(self) -> "Parts":
        """Work each part out once, and return them in the way of `keeping`."""
        return Parts.of(self.whole()) if len(self._readers) == 1 else Parts.keeping(self)

    def partition(self, by: Sequence[str]) -> dict[tuple[Any, ...], "Parts"]:
        """Return the rows of each group `by` some columns, in the order of their values.

        All the groups are split between the same deals.
        """
        if len(self._readers) == 1:
            frames = self.whole().partition_by(by, as_dict=True)
            return {key: Parts.of(frames[key]) for key in sorted(frames, key=_nulls_first)}
        file, count = _PartFile(), len(self._readers)
        groups: dict[tuple[Any, ...], list[Reader]] = {}
        most_in_part = most_in_group = 1
        for number, part in enumerate(self):
            most_in_part = max(most_in_part, len(part))
            for key, rows in part.partition_by(by, as_dict=True).items():
                most_in_group = max(most_in_group, len(rows))
                groups.setdefault(key, [part.schema.to_frame] * count)[number] = file.keep(rows)
        # Each part takes some time however small it is, so those of small groups are joined.
        step = most_in_part // most_in_group
        return {
            key: Parts(
                partial(_read_together, groups[key][first : first + step])
                for first in range(0, count, step)
            )
            for key in sorted(groups, key=_nulls_first)
        }

    def totals(self, by: Sequence[str], **sums: pl.Expr) -> pl.DataFrame:
        """Return a row for each group `by` some columns, with `sums` that add up over the parts.

        With no columns there is one group, even if there are no rows.
        """
        if not by:
            return self.map(lambda part: part.select(**sums)).whole().sum()
        return add_up((part.group_by(by).agg(**sums) for part in self), by)

    def tally(self, by: Sequence[str]) -> pl.DataFrame:
        """Return each set of values that occurs in the columns `by`, with its number of `times`."""
        return self.totals(by, times=pl.len().cast(pl.Int64))


Rows = pl.DataFrame | Parts


def add_up(frames: Iterable[pl.DataFrame], by: Sequence[str]) -> pl.DataFrame:
    """Add up the other columns of some `frames`, each of which has one row for each group `by`."""
    return reduce(lambda total, frame: pl.concat([total, frame]).group_by(by).sum(), frames)


def _changed(change: Callable[..., pl.DataFrame], *readers: Reader) -> pl.DataFrame:
    return change(*(read() for read in readers))


def _at_once_if_single(readers: Sequence[Reader]) -> Parts:
    return Parts.of(readers[0]()) if len(readers) == 1 else Parts(readers)


def _read_together(readers: Sequence[Reader]) -> pl.DataFrame:
    return pl.concat(read() for read in readers)


def _nulls_first(key: tuple[Any, ...]) -> list[tuple[bool, Any]]:
    return [(value is not None, value) for value in key]


class _PartFile:
    """A temporary file of frames, which goes when nothing can read them any more."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(MOST_BYTES_IN_MEMORY, prefix="simkit-")  # noqa: SIM115
        self._lock = Lock()
        weakref.finalize(self, self._file.close)

    def keep(self, part: pl.DataFrame) -> Reader:
        """Write `part`, and return the function that reads it back."""
        if part.is_empty():
            return part.schema.to_frame
        part.write_ipc(packed := BytesIO(), compression="lz4")
        try:
            with self._lock:
                start = self._file.seek(0, os.SEEK_END)
                size = self._file.write(packed.getbuffer())
                self._file.flush()
        except OSError as error:
            raise SimkitError(f"cannot use the temporary folder: {error.strerror}.") from None
        return partial(self._read, start, size)

    def _read(self, start: int, size: int) -> pl.DataFrame:
        with self._lock:
            self._file.seek(start)
            packed = self._file.read(size)
        return pl.read_ipc(packed)
