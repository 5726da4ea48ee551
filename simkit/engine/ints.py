"""A list of whole numbers that is filled again and again without allocating."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64, mypyc_attr

FIRST_CAPACITY: Final = 32


@final
@mypyc_attr(acyclic=True)
class Ints:
    def __init__(self) -> None:
        self.buffer = vec[i64]([0] * FIRST_CAPACITY)
        self.size: i64 = 0

    def add(self, item: i64) -> None:
        size = self.size
        if size == len(self.buffer):
            self._grow()
        self.buffer[size] = item
        self.size = size + 1

    def at(self, index: i64) -> i64:
        return self.buffer[index]

    def has(self, item: i64) -> bool:
        for index in range(self.size):
            if self.buffer[index] == item:
                return True
        return False

    def clear(self) -> None:
        self.size = 0

    def to_list(self) -> list[int]:
        return [self.buffer[index] for index in range(self.size)]

    def to_rows(self, width: int) -> list[list[int]]:
        cells = self.to_list()
        return [cells[start : start + width] for start in range(0, len(cells), width)]

    def _grow(self) -> None:
        self.buffer = extend(self.buffer, self.buffer[:])


def overwrite(target: vec[i64], source: vec[i64], size: i64) -> None:
    """Copy the first items, without the allocation that a slice makes."""
    for index in range(size):
        target[index] = source[index]
