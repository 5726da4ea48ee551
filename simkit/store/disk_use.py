"""Estimating the disk space that a run's games take, from the numbers that they log."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from simkit.store.chunk import Chunk

# DuckDB packs a column in groups of this many values, each in as few bits as its group needs.
GROUP_ROWS = 2048
# A column with any wider values than this is stored whole.
MOST_PACKED_BITS = 56
WHOLE_BITS = 64
# A stretch of equal values can instead be stored once, with its length.
LENGTH_BITS = 16
# A column is written 122,880 rows at a time, into blocks of 256 KiB.
BLOCK_BITS_PER_ROW = 262_144 * 8 / 122_880
SAMPLE_ROWS = 200_000
MOVES_TO_COME = 2  # a whole run has about so many times as many different moves as the sample


class DiskUse:
    """The disk space that a game takes, on average over the games seen so far."""

    def __init__(self) -> None:
        self._games = 0
        self._rows: Counter[str] = Counter()
        self._sample: list[Chunk] = []
        self._rows_measured = 0
        self._bits_per_row: dict[str, float] = {}

    def add(self, chunk: Chunk) -> None:
        """Take more games into account.

        Args:
            chunk: The run's next games.
        """
        self._games += chunk.games
        self._rows.update({name: len(table["game_no"]) for name, table in chunk.tables.items()})
        if self._rows_measured >= SAMPLE_ROWS:
            return
        self._sample.append(chunk)
        # Measuring only when the sample has doubled keeps this cheap for small chunks.
        if self._rows.total() >= 2 * self._rows_measured:
            self._rows_measured = self._rows.total()
            self._bits_per_row = {name: self._measure_bits_per_row(name) for name in chunk.tables}

    @property
    def bytes_per_game(self) -> float:
        """The estimate, which is 0 before any game has been seen."""
        bits = sum(self._rows[name] * row_bits for name, row_bits in self._bits_per_row.items())
        return bits / 8 / max(self._games, 1)

    def _measure_bits_per_row(self, name: str) -> float:
        tables = [chunk.tables[name] for chunk in self._sample]
        bits = 0.0
        for column in tables[0]:
            values = np.concatenate([table[column].astype(np.int64) for table in tables])
            blocks = self._bits_per_cell(column, values) / BLOCK_BITS_PER_ROW
            # A block that is over half full is seldom shared, so the rest of it is lost.
            bits += max(blocks, round(blocks)) * BLOCK_BITS_PER_ROW
        return bits

    def _bits_per_cell(self, column: str, values: NDArray[np.int64]) -> float:
        """Allow for the columns that are not stored as they are in a chunk."""
        if column == "events":
            return WHOLE_BITS
        if column == "step":  # it is stored as a number that changes once a game
            return _bits_per_value(np.arange(len(values)) - values)
        if column == "move_no":
            moves = {move for chunk in self._sample for move in chunk.moves}
            return (MOVES_TO_COME * len(moves)).bit_length()
        return _bits_per_value(values)


def _bits_per_value(column: NDArray[np.int64]) -> float:
    """Return the bits that a value takes in the best of DuckDB's three ways to store a column.

    DuckDB can pack the values, pack their differences, or store each stretch of equal values once.
    """
    if len(column) < 2:
        return 0.0
    groups = np.array_split(column, max(len(column) // GROUP_ROWS, 1))
    widths = [min(_bit_width(group), _bit_width(np.diff(group))) for group in groups]
    packed = sum(widths) / len(widths) if max(widths) <= MOST_PACKED_BITS else WHOLE_BITS
    stretches = int(np.count_nonzero(np.diff(column))) + 1
    value_bits = 32 if _bit_width(column) <= 32 else WHOLE_BITS
    return min(packed, (value_bits + LENGTH_BITS) * stretches / len(column))


def _bit_width(values: NDArray[np.int64]) -> int:
    return (int(values.max()) - int(values.min())).bit_length()
