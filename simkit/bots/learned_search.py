"""Search that is guided by a trained net.

The net's favourite actions are compared by sequential halving. A sample is not played to its end:
after a few turns the net says what the position is worth, which is quicker and has far less luck
in it.
"""

from typing import Final, final

from mypy_extensions import i64

from simkit.bots.halving import HalvingBot, Node
from simkit.bots.learned import Evaluator
from simkit.bots.net import Net
from simkit.engine.chance import Chance
from simkit.engine.game import Game
from simkit.engine.log import UNLOGGED
from simkit.engine.match import Match
from simkit.engine.outcomes import is_played_for_score
from simkit.engine.state import State
from simkit.engine.view import View

MOST_CANDIDATES: Final = 8
ITERATIONS_PER_CANDIDATE: Final = 8
MOST_STEPS: Final = 1000  # of one iteration, in case the seat never gets another choice
# An action is tried only if its preference is so little behind the best. It starts with a penalty
# for each point that it is behind, so that a few lucky samples cannot overrule the net.
MOST_BEHIND: Final = 8.0
PENALTY: Final = 0.15
POINTS_WORTH: Final = 0.15  # the share of a win that the usual margin counts for, beside the win


@final
class LearnedSearchBot(HalvingBot):
    """A bot that looks a few turns ahead in sampled games, and has a net judge where they lead.

    Args:
        game: The game to play.
        net: The net that proposes actions, plays them on and judges the positions.
        iterations: The number of samples to play on for each decision.
        rounds: How many of its own turns the bot looks ahead.
    """

    def __init__(self, game: Game, net: Net, iterations: i64, rounds: i64) -> None:
        super().__init__(iterations)
        self._game: Final = game
        self._evaluator: Final = Evaluator(game, net)
        self._rounds: Final = rounds
        self._appraiser: Final = game.appraiser()
        self._win_worth: Final = 0.0 if is_played_for_score(game) else 1.0

    def _candidates(self, view: View) -> list[Node]:
        """Return the net's best actions, each with a penalty for how far it is behind."""
        evaluator = self._evaluator
        evaluator.evaluate(view)
        highest = evaluator.preference(evaluator.best_index(view))
        candidates = []
        for index in range(view.legal.size):
            behind = highest - evaluator.preference(index)
            if behind <= MOST_BEHIND:
                node = Node(view.legal.at(index), view.seat)
                node.total_reward = -PENALTY * behind
                candidates.append(node)
        candidates.sort(key=lambda node: -node.total_reward)
        count = max(2, min(self._iterations // ITERATIONS_PER_CANDIDATE, MOST_CANDIDATES))
        return candidates[:count]

    def _iterate(self, node: Node, state: State, chance: Chance) -> None:
        """Add to `node` the worth of where its action leads in `state`."""
        node.total_reward += self._play_on(node.action, state, chance)

    def _play_on(self, action: i64, state: State, chance: Chance) -> float:
        """Take `action` in `state`, let the net play on, and return the worth of where it leads."""
        evaluator = self._evaluator
        seat = state.seat
        last_turn = state.turn + self._rounds * state.seats
        view = View(self._game, self._appraiser, state, chance)
        match = Match(view, UNLOGGED, MOST_STEPS)
        match.apply(action)
        while match.next_step():
            index: i64 = 0
            if view.legal.size > 1:
                evaluator.evaluate(view)
                if state.seat == seat and state.turn >= last_turn:
                    points = evaluator.points(state, seat) + evaluator.points_to_come()
                    return self._worth(evaluator.win_chance(), points)
                index = evaluator.chosen_index(view)
            match.apply(view.legal.at(index))
        return self._worth(state.win_share(seat), evaluator.points(state, seat))

    def _worth(self, win: float, points: float) -> float:
        return self._win_worth * win + POINTS_WORTH * points / self._evaluator.margin
