"""What workers hand to the writer. They import this, so it must not import DuckDB."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

from simkit.engine.game import Game

Columns = dict[str, NDArray[Any]]

BAN_LIFTED = "ban_lifted"
# Roughly what a row of each table takes on disk, which is enough to size chunks and batches by.
STORED_BYTES = {"games": 7.0, "seats": 4.5, "actions": 6.5, "events": 2.5}


class Seated(NamedTuple):
    """One way of sitting a line-up down to a variant."""

    variant_no: int
    line_up: int
    bots: tuple[str, ...]
    level: str | None


class Happenings:
    """Numbers all that can happen in a run: a variant's card, an event and a seat.

    Events are most of a log, and one small number is far quicker to store than four.
    """

    def __init__(self, variants: Sequence[Game], seats: int) -> None:
        self._cards = [[card.name for card in game.cards()] for game in variants]
        self._most_cards = max(map(len, self._cards))
        self._events = (BAN_LIFTED, *variants[0].events)
        self._seats = seats + 1

    def numbers(self, variants: NDArray[Any], events: NDArray[Any]) -> NDArray[Any]:
        """For the events of a Log, each with its game's variant."""
        cards = variants * self._most_cards + events["card"]
        kinds = cards * len(self._events) + events["event"] + 1
        numbers: NDArray[Any] = kinds * self._seats + events["seat"]
        return numbers

    def meaning(self, number: int) -> dict[str, Any]:
        kind, seat = divmod(number, self._seats)
        slot, event = divmod(kind, len(self._events))
        variant, card = divmod(slot, self._most_cards)
        names = {"card": self._cards[variant][card], "event": self._events[event]}
        return {"happening": number, "seat": seat or None, **names}


@dataclass(frozen=True)
class Chunk:
    """Some whole games that follow one another."""

    start: int  # the number of games before these
    tables: dict[str, Columns]
    moves: dict[int, NDArray[Any]]  # by variant, the action codes that occur
    happenings: NDArray[Any]  # those that occur
    seconds: float
    fault: str | None = None  # of a user's code, in the game after these
    warnings: tuple[str, ...] = ()

    @property
    def games(self) -> int:
        return len(self.tables["games"]["game_no"])

    @property
    def stored_bytes(self) -> float:
        return sum(len(self.tables[name]["game_no"]) * each for name, each in STORED_BYTES.items())
