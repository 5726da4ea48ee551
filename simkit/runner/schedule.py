"""Which deal and seating each game of a run has. It depends on the plan alone."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import lcm

import numpy as np
from numpy.typing import NDArray

from simkit.errors import BadInput
from simkit.kit.sides import Rota
from simkit.plan.model import LineUp, Plan
from simkit.plan.rounds import locate
from simkit.store.chunk import Seating

MOST_SEATINGS = 200_000
MOST_ADDED = 0.5  # to a run, as a share of it, so that the match-ups of sides come out even


# Seats are rotated by playing each deal once in each of these orders.
def seat_orders(bots: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Yield each different order in which `bots` can sit, without making the repeats.

    >>> list(seat_orders(("a", "a", "b")))
    [('a', 'a', 'b'), ('a', 'b', 'a'), ('b', 'a', 'a')]
    """
    if not bots:
        yield ()
    for first in dict.fromkeys(bots):
        place = bots.index(first)
        for rest in seat_orders(bots[:place] + bots[place + 1 :]):
            yield (first, *rest)


def _seatings_of(line_up: LineUp) -> Iterator[tuple[str, ...]]:
    """Yield the bot in each seat, for each way to seat `line_up` that keeps partners together."""
    teams = line_up.teams or range(len(line_up.bots))
    bot_of_team = dict(zip(teams, line_up.bots, strict=True))
    for order in seat_orders(tuple(bot_of_team.values())):
        yield tuple(order[team] for team in teams)


def _even_counts(rotas: Sequence[Rota]) -> list[int]:
    """Return the numbers of deals in which the sides of all `rotas` come out even, best first."""
    return [lcm(*(rota.cycle for rota in rotas)), lcm(*(rota.block for rota in rotas)), 1]


def _rounded_up(number: int, units: Sequence[int]) -> int:
    """Round `number` up to a multiple of the first of `units` that does not add too much."""
    multiples = (-(-number // unit) * unit for unit in units)
    return next(each for each in multiples if each <= number * (1 + MOST_ADDED))


class Schedule:
    """The order in which a run's games are played.

    Every line-up plays deals 1, 2, 3 and on, each in every distinct seating and variant. The
    line-ups take turns, in rounds of equally many games, so that a run is a fair sample wherever it
    stops. The last round is cut to the deals that each line-up still needs. A plan's own
    `rounds` can have each of these games played several times running. A person must
    never meet a deal twice, so a plan that has one lists the deal and seating of each game.

    Args:
        plan: The plan of the run.

    Attributes:
        seatings: Every combination of a line-up, an order of its seats and a variant.
        games: The number of games in the run, which is the plan's rounded up to whole deals, and
            in a game with sides to deals in which those come out even.
        games_per_round: The number of games in a whole round.

    Raises:
        BadInput: The plan has more than `MOST_SEATINGS` seatings.
    """

    def __init__(self, plan: Plan) -> None:
        variants = len(plan.variants)
        orders = []
        orders_allowed = MOST_SEATINGS // variants
        for line_up in plan.line_ups:
            orders.append(list(islice(_seatings_of(line_up), orders_allowed + 1)))
            orders_allowed -= len(orders[-1])
            if orders_allowed < 0:
                raise BadInput(f"that makes over {MOST_SEATINGS:,} seatings. Split the experiment.")
        self.seatings = [
            Seating(variant, number + 1, bots, line_up.level)
            for number, line_up in enumerate(plan.line_ups)
            for bots in orders[number]
            for variant in range(variants)
        ]
        # These arrays have an entry for each seating. The first counts its line-up's seat orders.
        order_counts = np.array([len(orders[seating.line_up - 1]) for seating in self.seatings])
        self._deals_per_round = lcm(*map(len, orders)) // order_counts
        self._plan_rounds, self._person = plan.rounds, plan.person
        scheduled = sum(each.games // each.tries for each in plan.rounds) or plan.games
        deals = -(-scheduled // (len(orders) * variants * order_counts))  # rounded up
        rotas = {party.players: plan.rotas(party.players) for party in plan.parties}
        self._even_rounds = _even_counts([rota for each in rotas.values() for rota in each])
        if plan.declared.has_sides and not plan.rounds:
            units = {players: _even_counts(each) for players, each in rotas.items()}
            for index, each in enumerate(self.seatings):
                deals[index] = _rounded_up(int(deals[index]), units[len(each.bots)])
        self.games = plan.games if plan.rounds or plan.person else int(deals.sum())

        # A round has a column for each game: its seating, and which of that seating's deals it is.
        seating = np.repeat(np.arange(len(order_counts)), self._deals_per_round)
        offset = np.concatenate([np.arange(count) for count in self._deals_per_round])
        order = np.argsort(offset * order_counts[seating], kind="stable")
        self._round = np.stack([seating[order], offset[order]])
        self.games_per_round = len(order)
        self._whole_rounds = int((deals // self._deals_per_round).min())
        deals_left = deals - self._whole_rounds * self._deals_per_round
        self._last_round = self._round[:, self._round[1] < deals_left[self._round[0]]]

    def round_up(self, games: int) -> int:
        """Round `games` up to whole rounds, in which any sides come out even."""
        rounds = -(-games // self.games_per_round)
        return _rounded_up(rounds, self._even_rounds) * self.games_per_round

    def round_down(self, games: int) -> int:
        """Round `games` down in the same way, but to no less than one round."""
        rounds = max(games // self.games_per_round, 1)
        unit = next(unit for unit in self._even_rounds if unit <= rounds)
        return rounds // unit * unit * self.games_per_round

    def first_game_with(self, bot: str) -> int | None:
        """Return how many games come before the first in which `bot` plays, if it ever does."""
        for index, seating in enumerate(self._round[0].tolist()):
            if bot in self.seatings[seating].bots:
                return index
        return None

    def slice(self, start: int, stop: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Return the index in `seatings`, and the deal, of games `start + 1` to `stop`."""
        if self._person:
            played = [(game.seating, game.deal) for game in self._person.games[start:stop]]
            seatings, deals = np.array(played, np.int64).reshape(-1, 2).T
            return seatings, deals
        scheduled = np.arange(start, stop)
        if self._plan_rounds:
            _, scheduled, _ = locate(self._plan_rounds, scheduled)
        rounds, places = np.divmod(scheduled, self._round.shape[1])
        in_last_round = rounds == self._whole_rounds
        games = self._round[:, places]
        games[:, in_last_round] = self._last_round[:, places[in_last_round]]
        seatings, offsets = games
        return seatings, rounds * self._deals_per_round[seatings] + offsets + 1
