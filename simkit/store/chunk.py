"""What workers hand to the writer. They import this, so it must not import DuckDB."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

from simkit.engine.game import Move

Columns = dict[str, NDArray[Any]]


class Seated(NamedTuple):
    """One way of sitting a line-up down to a variant."""

    variant_no: int
    line_up: int
    bots: tuple[str, ...]
    level: str | None


@dataclass(frozen=True)
class Chunk:
    """Some whole games that follow one another."""

    tables: dict[str, Columns]
    moves: dict[tuple[int, int], Move]  # by variant and action code
    seconds: float
    fault: str | None = None  # of a user's bot, in the game after these

    @property
    def games(self) -> int:
        return len(self.tables["games"]["game_no"])
