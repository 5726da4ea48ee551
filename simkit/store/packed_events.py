"""Packing several card events into each stored number.

Events are most of a log, and DuckDB takes about as long to store a large number as a small one. So
the workers do the packing, which leaves little for the one writer. The view `card_events` in
`schema.sql` unpacks them again.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.store.chunk import Columns

NUMBER_BITS = 64
MOST_EVENTS_PER_NUMBER = 4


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
