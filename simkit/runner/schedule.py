"""Which deal and seating each game of a run has. It depends on the plan alone."""

from collections.abc import Iterator
from itertools import islice
from math import lcm

import numpy as np
from numpy.typing import NDArray

from simkit.errors import BadInput
from simkit.plan.model import Plan
from simkit.store.chunk import Seating

MOST_SEATINGS = 200_000


def seat_orders(bots: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Yield each different order in which `bots` can sit, without making the repeats."""
    if not bots:
        yield ()
    for first in dict.fromkeys(bots):
        place = bots.index(first)
        for rest in seat_orders(bots[:place] + bots[place + 1 :]):
            yield (first, *rest)


class Schedule:
    """Every line-up plays deals 1, 2, 3 and on, each in every distinct seating and variant.

    The line-ups take turns, in rounds of equally many games, so that a run is a fair sample
    wherever it stops. The last round is cut to the deals that each line-up still needs.
    """

    def __init__(self, plan: Plan) -> None:
        variants = len(plan.variants)
        orders = []
        room = MOST_SEATINGS // variants
        for line_up in plan.line_ups:
            orders.append(list(islice(seat_orders(line_up.bots), room + 1)))
            room -= len(orders[-1])
            if room < 0:
                raise BadInput(f"that makes over {MOST_SEATINGS:,} seatings. Split the experiment.")
        self.seatings = [
            Seating(variant, number + 1, bots, line_up.level)
            for number, line_up in enumerate(plan.line_ups)
            for bots in orders[number]
            for variant in range(variants)
        ]
        sizes = np.array([len(orders[each.line_up - 1]) for each in self.seatings])
        self._deals_a_round = lcm(*map(len, orders)) // sizes
        deals = -(-plan.games // (len(orders) * variants * sizes))
        self.games = int(deals.sum())

        seating = np.repeat(np.arange(len(sizes)), self._deals_a_round)
        offset = np.concatenate([np.arange(count) for count in self._deals_a_round])
        order = np.argsort(offset * sizes[seating], kind="stable")
        self._round = np.stack([seating[order], offset[order]])
        self.games_a_round = len(order)
        self._whole_rounds = int((deals // self._deals_a_round).min())
        left = deals - self._whole_rounds * self._deals_a_round
        self._last_round = self._round[:, self._round[1] < left[self._round[0]]]

    def first_game_with(self, bot: str) -> int | None:
        """Return how many games come before the first in which `bot` plays, if it ever does."""
        for index, seating in enumerate(self._round[0].tolist()):
            if bot in self.seatings[seating].bots:
                return index
        return None

    def slice(self, start: int, stop: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The seatings and deals of the games after the first `start`, up to number `stop`."""
        rounds, places = np.divmod(np.arange(start, stop), self._round.shape[1])
        last = rounds == self._whole_rounds
        games = self._round[:, places]
        games[:, last] = self._last_round[:, places[last]]
        seatings, offsets = games
        return seatings, rounds * self._deals_a_round[seatings] + offsets + 1
