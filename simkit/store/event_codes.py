"""Numbering a run's card events, so that each is stored as one small number."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from simkit.engine.game import Game

BAN_LIFTED = "ban_lifted"


class EventCodes:
    """Numbers all that can happen in a run: a variant's card, an event and a seat.

    Events are most of a log, and one small number is far quicker to store than four.
    """

    def __init__(self, variants: Sequence[Game], seats: int) -> None:
        self._cards = [[card.name for card in game.cards()] for game in variants]
        self._most_cards = max(map(len, self._cards))
        self._events = (BAN_LIFTED, *variants[0].events)
        self._seats = seats + 1

    def encode(self, variants: NDArray[Any], events: NDArray[Any]) -> NDArray[Any]:
        """For the events of a Log, each with its game's variant."""
        cards = variants * self._most_cards + events["card"]
        kinds = cards * len(self._events) + events["event"] + 1
        numbers: NDArray[Any] = kinds * self._seats + events["seat"]
        return numbers

    def decode(self, number: int) -> dict[str, Any]:
        kind, seat = divmod(number, self._seats)
        slot, event = divmod(kind, len(self._events))
        variant, card = divmod(slot, self._most_cards)
        names = {"card": self._cards[variant][card], "event": self._events[event]}
        return {"happening": number, "seat": seat or None, **names}
