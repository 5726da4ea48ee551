"""Information-set Monte Carlo tree search, guided by a script.

Each iteration samples a whole game that agrees with the view, walks down one tree of actions that
all samples share, and lets the script play the rest. At the root, the script's best actions are
compared by sequential halving.
"""

from math import inf, log, sqrt
from typing import Final, final

from mypy_extensions import i64

from simkit.bots.halving import HalvingBot, Node
from simkit.bots.scales import measure_scales
from simkit.bots.scripted import ScriptedBot
from simkit.engine.chance import Chance
from simkit.engine.final_scores import for_ranking
from simkit.engine.game import Game
from simkit.engine.log import UNLOGGED
from simkit.engine.match import Match
from simkit.engine.outcomes import as_share, is_played_for_score, mean_score
from simkit.engine.state import State
from simkit.engine.view import View

WIN_WEIGHT: Final = 0.3  # the rest of a reward is the margin, which says more in few samples
DECLARED_WIN_WEIGHT: Final = 0.8  # with a game's own `has_won`, the score is only a hint
REWARD_PER_DEVIATION: Final = 0.25  # of the score, where that is the goal
EXPLORATION: Final = 0.2  # the constant of the upper confidence bound (UCB)
VISITS_TO_WIDEN: Final = 32  # a node tries one more action after 1, 4, 9, ... times these visits
ITERATIONS_PER_CANDIDATE: Final = 20
ITERATIONS_PER_UNGUIDED_CANDIDATE: Final = 4  # with an empty guide, more actions must be tried
MOST_CANDIDATES: Final = 16
# A guide that stalls would take every playout to the game's cap, so they are cut off sooner.
STALLING_PLAYOUT_STEPS: Final = 200
# A gap is the usual difference between the values of the guide's two best actions. An action is
# tried only if it is so few gaps behind the best, and it starts with a penalty for each gap.
MOST_GAPS_BEHIND: Final = 3.0
PENALTY_PER_GAP: Final = 0.4


@final
class SearchBot(HalvingBot):
    """A bot that looks ahead by playing out sampled games.

    Args:
        game: The game to play.
        guide: The scripted bot that proposes actions and plays the games out.
        iterations: The number of games to play out for each decision.

    Attributes:
        iterations_done: The number of games that it has played out in all.
    """

    def __init__(self, game: Game, guide: ScriptedBot, iterations: i64) -> None:
        super().__init__(iterations, plays_blindly=guide.is_empty)
        self._game: Final = game
        self._guide: Final = guide
        self._appraiser: Final = game.appraiser()
        scales = measure_scales(game, guide)
        limit = min(game.max_steps, STALLING_PLAYOUT_STEPS) if scales.stalls else game.max_steps
        self._playout_steps: Final[i64] = limit
        self._usual_gap: Final = scales.gap
        self._usual_margin: Final = scales.margin
        self._usual_score: Final = scales.score
        self._cooperative: Final = scales.cooperative
        self._for_score: Final = is_played_for_score(game)
        self._win_weight: Final = DECLARED_WIN_WEIGHT if scales.declares_winners else WIN_WEIGHT
        self.iterations_done: i64 = 0

    def _candidates(self, view: View) -> list[Node]:
        """Return the guide's best actions, each with a penalty for how far it is behind."""
        guide = self._guide
        count = max(2, min(self._iterations // ITERATIONS_PER_CANDIDATE, MOST_CANDIDATES))
        if guide.is_empty:
            count = max(2, self._iterations // ITERATIONS_PER_UNGUIDED_CANDIDATE)
        ranked = guide.top_indices(view, count)
        candidates = []
        for index in ranked:
            shortfall = guide.action_values[ranked[0]] - guide.action_values[index]
            gaps_behind = shortfall / self._usual_gap
            if gaps_behind <= MOST_GAPS_BEHIND:
                node = Node(view.legal.at(index), view.seat)
                node.total_reward = -PENALTY_PER_GAP * gaps_behind
                candidates.append(node)
        return candidates

    def _iterate(self, node: Node, state: State, chance: Chance) -> None:
        """Play `state` out from the action of `node`, and add the result to the nodes visited."""
        view = View(self._game, self._appraiser, state, chance)
        self.iterations_done += 1
        path = [node]
        in_tree = node.visits > 0
        match = Match(view, UNLOGGED, self._playout_steps)
        match.apply(node.action)
        while match.next_step():
            action = view.legal.at(0)
            if view.legal.size > 1 and in_tree:
                node = self._select(node, view)
                path.append(node)
                in_tree = node.visits > 0
                action = node.action
            elif view.legal.size > 1:
                action = self._guide.best_action(view)
            match.apply(action)
        result = for_ranking(state)
        for visited in path:
            visited.visits += 1
            visited.total_reward += self._reward(result, visited.seat)

    def _select(self, parent: Node, view: View) -> Node:
        """Return the child of `parent` that has the highest upper confidence bound.

        Only the guide's best actions in this sample are considered, and more of them as the visits
        grow (progressive widening).
        """
        width: i64 = 1
        while parent.visits >= VISITS_TO_WIDEN * width * width:
            width += 1
        chosen = parent
        highest = -inf
        for index in self._guide.top_indices(view, width):
            child = parent.find_or_add_child(view.legal.at(index), view.seat)
            child.times_available += 1
            bound = 1e9
            if child.visits > 0:
                visits = float(child.visits)
                bonus = EXPLORATION * sqrt(log(float(child.times_available)) / visits)
                bound = child.total_reward / visits + bonus
            if bound > highest:
                chosen = child
                highest = bound
        return chosen

    def _reward(self, state: State, seat: i64) -> float:
        """Return how well `seat` did, from 0 to 1, by its share of the win and by its lead.

        Where the goal is the score, the reward is in proportion to that, and has no bounds.
        """
        lead = self._points_ahead(state, seat) / self._usual_margin
        if self._for_score:
            return 0.5 + REWARD_PER_DEVIATION * lead
        return self._win_weight * state.win_share(seat) + (1.0 - self._win_weight) * as_share(lead)

    def _points_ahead(self, state: State, seat: i64) -> float:
        """Return the lead of `seat` over its best rival or, if none matters, the usual score."""
        if self._cooperative:
            return mean_score(state) - self._usual_score
        if self._for_score:
            return float(state.score(seat)) - self._usual_score
        return float(state.lead(seat))
