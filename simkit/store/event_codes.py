"""Numbering a run's card events, and packing several of them into each stored number.

Events are most of a log, and DuckDB takes about as long to store a large number as a small one. So
the workers do the packing, which leaves little for the one writer. The view `card_events` in
`schema.sql` unpacks them again.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.engine import log
from simkit.engine.game import Game
from simkit.store.chunk import Columns

BAN_APPLIED = "ban_applied"
BAN_LIFTED = "ban_lifted"
CHANGED_BY_ADVICE = "changed_by_advice"
FORCED = "forced"
IN_SET_UP = "in_set_up"
# The engine's events that are numbered after all the others, by their numbers in a log.
LATER_EVENTS = {log.FORCED: FORCED, log.BAN_APPLIED: BAN_APPLIED, log.IN_SET_UP: IN_SET_UP}
NUMBER_BITS = 64
MOST_EVENTS_PER_NUMBER = 4


class EventCodes:
    """A code for each combination of a variant, a card, an event and a seat in a run.

    Events are most of a log, and one small number is far quicker to store than four. The tables
    call this code a `happening`.

    Args:
        variants: A game for each of the run's variants.
        seats: The greatest number of seats in any of the run's games.
    """

    def __init__(self, variants: Sequence[Game], seats: int) -> None:
        self._cards = [[card.name for card in game.cards()] for game in variants]
        self._most_cards = max(map(len, self._cards))
        self._events = (BAN_LIFTED, *variants[0].events)
        self._seats = seats + 1
        # These kinds come last, as stored runs rely on the others' numbers. Advice has no card.
        self._slots = len(variants) * self._most_cards
        self._advice_kind = self._slots * len(self._events)
        self._first_later_kind = self._advice_kind + 1

    def encode(self, variants: NDArray[Any], events: NDArray[Any]) -> NDArray[Any]:
        """Return the code of each event.

        Args:
            variants: For each event, the index of its game's variant.
            events: The events as a `Log` records them, with the fields `card`, `event` and `seat`.
        """
        cards = variants * self._most_cards + events["card"]
        kinds = cards * len(self._events) + events["event"] + 1
        kinds[events["event"] == log.CHANGED_BY_ADVICE] = self._advice_kind
        for place, event in enumerate(LATER_EVENTS):
            is_event = events["event"] == event
            kinds[is_event] = self._first_later_kind + place * self._slots + cards[is_event]
        codes: NDArray[Any] = kinds * self._seats + events["seat"]
        return codes

    def decode(self, code: int) -> dict[str, Any]:
        """Return the row of `stored_happenings` that gives the seat, card and event of `code`."""
        kind, seat = divmod(code, self._seats)
        if kind == self._advice_kind:
            return {"happening": code, "seat": seat, "card": None, "event": CHANGED_BY_ADVICE}
        if kind >= self._first_later_kind:
            place, slot = divmod(kind - self._first_later_kind, self._slots)
            event = list(LATER_EVENTS.values())[place]
        else:
            slot, number = divmod(kind, len(self._events))
            event = self._events[number]
        variant, card = divmod(slot, self._most_cards)
        names = {"card": self._cards[variant][card], "event": event}
        return {"happening": code, "seat": seat or None, **names}


def pack_events(
    games: NDArray[Any], counts: NDArray[Any], steps: NDArray[Any], happenings: NDArray[Any]
) -> Columns:
    """Return the rows of `stored_events` for some games.

    An event is its step followed by its happening, each in as many bits as the largest needs. A
    number holds events of one game only, from its low bits up. Any room that is left over reads as
    happening 0, which never occurs.

    Args:
        games: The number of each game.
        counts: How many events each game has.
        steps: The step of each event.
        happenings: The code of each event, from `EventCodes`.

    Example:
        >>> rows = pack_events(np.array([7]), np.array([2]), np.array([1, 2]), np.array([5, 15]))
        >>> rows["happening_bits"].tolist(), rows["event_bits"].tolist(), hex(rows["events"][0])
        ([4], [16], '0x2f0015')
    """
    happening_bits = int(happenings.max(initial=0)).bit_length()
    bits_needed = int(steps.max(initial=0)).bit_length() + happening_bits
    per_number = min(NUMBER_BITS // max(bits_needed, 1), MOST_EVENTS_PER_NUMBER)
    event_bits = NUMBER_BITS // per_number

    numbers_per_game = (counts + per_number - 1) // per_number
    spare = numbers_per_game * per_number - counts
    events = steps.astype(np.uint64) << happening_bits | happenings.astype(np.uint64)
    slots = np.insert(events, np.repeat(np.cumsum(counts), spare), 0).reshape(-1, per_number)
    numbers = np.zeros(len(slots), np.uint64)
    for slot in range(per_number):
        numbers |= slots[:, slot] << slot * event_bits
    return {
        "game_no": np.repeat(games, numbers_per_game),
        "happening_bits": np.full(len(numbers), happening_bits, np.uint8),
        "event_bits": np.full(len(numbers), event_bits, np.uint8),
        "events": numbers,
    }
