"""What workers hand to the writer. They import this, so it must not import DuckDB."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

Columns = dict[str, NDArray[Any]]

# Roughly what a row of each table takes on disk, which is enough to size chunks and batches by.
STORED_BYTES_PER_ROW = {"games": 7.0, "seats": 4.5, "actions": 6.5, "events": 2.5}


class Seating(NamedTuple):
    """One way of sitting a line-up down to a variant."""

    variant_no: int
    line_up: int
    bots: tuple[str, ...]
    level: str | None


@dataclass(frozen=True)
class Chunk:
    """Some whole games that follow one another."""

    start: int  # the number of games before these
    tables: dict[str, Columns]
    action_codes: dict[int, NDArray[Any]]  # by variant, the action codes that occur
    event_codes: NDArray[Any]  # those that occur
    seconds: float
    fault: str | None = None  # of a user's code, in the game after these
    warnings: tuple[str, ...] = ()

    @property
    def games(self) -> int:
        return len(self.tables["games"]["game_no"])

    @property
    def stored_bytes(self) -> float:
        return sum(
            len(self.tables[name]["game_no"]) * each for name, each in STORED_BYTES_PER_ROW.items()
        )
