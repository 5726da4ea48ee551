"""How each game of a round is stacked or forced. It depends on the plan and the deal alone."""

from bisect import bisect_right
from functools import cache, lru_cache
from itertools import accumulate
from math import ceil

from simkit.engine.chance import judging_chance
from simkit.engine.dealer import Dealer
from simkit.engine.forcing import ForcedChoice
from simkit.engine.game import Game
from simkit.engine.log import UNLOGGED
from simkit.plan.model import Plan
from simkit.plan.rounds import FREE_TRY, PAIR_TRIES, SINGLE_TRIES

# In a large deck a given card seldom comes up, so an order names one card for each so many.
CARDS_PER_NAME = 16

Order = tuple[int, int, list[int], bool]  # the arguments of a `ForcedChoice`


class Interventions:
    """Works out the dealer and the forced choices of the games of `plan`."""

    def __init__(self, plan: Plan) -> None:
        self._seed = plan.seed
        self._rounds = plan.rounds
        self._ends = list(accumulate(each.games for each in plan.rounds))
        self._weights = cache(self._weights_of)
        self._orders = lru_cache(maxsize=1)(self._draw_orders)

    def dealer(self, game_no: int, deal: int, game: Game) -> Dealer | None:
        """Return who stacks the hands of `game` in game `game_no`, on `deal`, if anyone does."""
        index = bisect_right(self._ends, game_no - 1)
        if not self._rounds or self._rounds[index].measure != "dealt":
            return None
        dealer = Dealer(self._weights(index, game), judging_chance(self._seed, deal))
        if self._try_of(game_no, index) == 0:
            return dealer
        game.numbered_deal(self._seed, deal, UNLOGGED, dealer)
        return dealer.reversed()

    def forced(self, game_no: int, deal: int, game: Game) -> list[ForcedChoice] | None:
        """Return the choices of `game` that are forced in game `game_no`, on `deal`, if any are."""
        index = bisect_right(self._ends, game_no - 1)
        if not self._rounds or self._rounds[index].measure != "taken":
            return None
        try_no = self._try_of(game_no, index)
        if try_no == FREE_TRY:
            return None
        orders = self._orders(index, deal, game)
        return [ForcedChoice(*orders[each]) for each in PAIR_TRIES.get(try_no, [try_no])]

    def _try_of(self, game_no: int, index: int) -> int:
        return (game_no - 1 - self._ends[index]) % self._rounds[index].tries

    def _draw_orders(self, index: int, deal: int, game: Game) -> dict[int, Order]:
        """Draw the order of each single try of a deal.

        The cards are drawn before play, so that their weights cannot sway when they are taken. They
        are spread evenly over the weights, so that the same few deals serve for all of them.
        """
        this_round, chance = self._rounds[index], judging_chance(self._seed, deal)
        seat = chance.below(game.party.players)
        ends = list(accumulate(self._weights(index, game)))
        draws = len(SINGLE_TRIES) * ceil(len(this_round.weights) / CARDS_PER_NAME)
        offset = chance.below(ends[-1])
        points = [(offset + draw * ends[-1]) // draws for draw in range(draws)]
        cards = chance.shuffled([bisect_right(ends, point) for point in points])
        return {
            try_no: (
                seat,
                1 + chance.below(this_round.latest_step),
                cards[place :: len(SINGLE_TRIES)],
                this_round.by_use,
            )
            for place, try_no in enumerate(SINGLE_TRIES)
        }

    def _weights_of(self, index: int, game: Game) -> list[int]:
        return [self._rounds[index].weights.get(card.name, 1) for card in game.cards()]
