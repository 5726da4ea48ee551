"""The games that workers hand to the writer. Workers import this, so it must not import DuckDB."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numpy.typing import NDArray

Columns = dict[str, NDArray[Any]]

# Roughly what a row of each table takes on disk, which is enough to size chunks and batches by.
STORED_BYTES_PER_ROW = {"games": 7.0, "seats": 4.5, "actions": 4.5, "events": 9.0}


class Seating(NamedTuple):
    """One line-up in one order of seats, playing one variant.

    Attributes:
        variant_no: The index of the variant in the plan.
        line_up: The number of the line-up.
        bots: The name of the bot in each seat.
        level: The level of the automata, or None if it does not play.
    """

    variant_no: int
    line_up: int
    bots: tuple[str, ...]
    level: str | None


@dataclass(frozen=True)
class Chunk:
    """The rows of some consecutive games of a run.

    Attributes:
        start: The number of games in the run before these.
        tables: The columns of each table, by the table's name without `stored_`.
        moves: The index of the variant and the code of each action that occurs. The column
            `move_no` of the actions holds a position in these.
        event_codes: The codes of the card events that occur. See `EventCodes`.
        seconds: The time that the games took to play.
        fault: The message, if a user's code failed in the game after these.
        warnings: Any warnings to show the user.
        roles: The names of the roles. The column `role` of the seats holds a position in these.
        versions: Entries for the plan's `versions`, on the files that users' code has read.
    """

    start: int
    tables: dict[str, Columns]
    moves: list[tuple[int, int]]
    event_codes: NDArray[Any]
    seconds: float
    fault: str | None = None
    warnings: tuple[str, ...] = ()
    roles: tuple[str | None, ...] = (None,)
    versions: dict[str, str] = field(default_factory=dict)

    @property
    def games(self) -> int:
        """The number of games."""
        return len(self.tables["games"]["game_no"])

    @property
    def stored_bytes(self) -> float:
        """A rough estimate of the disk space that the games take."""
        return sum(
            len(self.tables[name]["game_no"]) * row_bytes
            for name, row_bytes in STORED_BYTES_PER_ROW.items()
        )
