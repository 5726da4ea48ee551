"""Information-set Monte Carlo tree search, guided by a script.

Each iteration samples a whole game that agrees with the view, walks down one tree of actions
that all samples share, and lets the script play the rest. At the root the script's favourites
meet the same samples, and the worse half is dropped each round (sequential halving): that finds
the best action with fewer iterations than a bandit does, as luck cancels out.
"""

from math import log, sqrt
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from simkit.bots.scales import measure_scales
from simkit.bots.scripted import ScriptedBot
from simkit.engine.chance import Chance
from simkit.engine.game import Game
from simkit.engine.log import UNLOGGED
from simkit.engine.match import Match
from simkit.engine.state import State
from simkit.engine.view import Bot, View

WIN_WEIGHT: Final = 0.3  # the rest of a reward is the margin, which says more in few samples
EXPLORATION: Final = 0.2
VISITS_TO_WIDEN: Final = 32
ITERATIONS_A_CANDIDATE: Final = 20
ITERATIONS_A_BLIND_CANDIDATE: Final = 4  # with no script to go by, it must try more of them
MOST_CANDIDATES: Final = 16
# A guide that stalls would take every playout to the game's cap, so they are cut off sooner.
STALLING_PLAYOUT_STEPS: Final = 200
# In units of the guide's usual gap between its two best actions: how far behind its favourite an
# action is still tried, and the reward that it must make up for each such unit.
WINDOW: Final = 3.0
DOUBT: Final = 0.4


@final
@mypyc_attr(acyclic=True)
class Node:
    def __init__(self, action: i64, seat: i64) -> None:
        self.action: Final = action
        self.seat: Final = seat
        self.visits: i64 = 0
        self.available: i64 = 0
        self.reward = 0.0  # in all, for the seat that chose the action
        self.children = vec[Node]()

    def child(self, action: i64, seat: i64) -> "Node":
        for child in self.children:
            if child.action == action and child.seat == seat:
                return child
        child = Node(action, seat)
        self.children = append(self.children, child)
        return child


@final
class SearchBot(Bot):
    def __init__(self, game: Game, guide: ScriptedBot, iterations: i64) -> None:
        self._game: Final = game
        self._guide: Final = guide
        self._iterations: Final = iterations
        self._appraiser: Final = game.appraiser()
        scales = measure_scales(game, guide)
        limit = min(game.max_steps, STALLING_PLAYOUT_STEPS) if scales.stalls else game.max_steps
        self._playout_steps: Final[i64] = limit
        self._gap: Final = scales.gap
        self._margin: Final = scales.margin
        self.iterations_done: i64 = 0

    def choose(self, view: View) -> int:
        candidates = self._candidates(view)
        rounds = (len(candidates) - 1).bit_length()
        left = self._iterations
        while len(candidates) > 1:
            each = max(left // rounds // len(candidates), 1)
            for _ in range(each):
                luck = view.chance.split()
                sample = view.unchecked_sample(luck)
                for candidate in candidates:
                    self._iterate(candidate, sample.copy(), luck.copy())
            left -= each * len(candidates)
            rounds -= 1
            candidates.sort(key=lambda node: -node.reward)
            del candidates[(len(candidates) + 1) // 2 :]
        return candidates[0].action

    def _candidates(self, view: View) -> list[Node]:
        """The guide's favourites, each handicapped by how much less the guide likes it."""
        guide = self._guide
        most = max(2, min(self._iterations // ITERATIONS_A_CANDIDATE, MOST_CANDIDATES))
        if guide.is_blank:
            most = max(2, self._iterations // ITERATIONS_A_BLIND_CANDIDATE)
        ranked = guide.favourites(view, most)
        candidates = []
        for index in ranked:
            gap = (guide.merits[ranked[0]] - guide.merits[index]) / self._gap
            if gap <= WINDOW:
                node = Node(view.legal.at(index), view.seat)
                node.reward = -DOUBT * gap
                candidates.append(node)
        return candidates

    def _iterate(self, node: Node, state: State, chance: Chance) -> None:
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
                action = self._guide.best(view)
            match.apply(action)
        for visited in path:
            visited.visits += 1
            visited.reward += self._reward(state, visited.seat)

    def _select(self, parent: Node, view: View) -> Node:
        """UCB among the guide's favourites in this sample, more of them as the visits grow."""
        width: i64 = 1
        while parent.visits >= VISITS_TO_WIDEN * width * width:
            width += 1
        chosen = parent
        highest = -1.0
        for index in self._guide.favourites(view, width):
            child = parent.child(view.legal.at(index), view.seat)
            child.available += 1
            bound = 1e9
            if child.visits > 0:
                visits = float(child.visits)
                bonus = EXPLORATION * sqrt(log(float(child.available)) / visits)
                bound = child.reward / visits + bonus
            if bound > highest:
                chosen = child
                highest = bound
        return chosen

    def _reward(self, state: State, seat: i64) -> float:
        lead = float(state.lead(seat)) / self._margin
        margin = 0.5 + 0.5 * lead / sqrt(1.0 + lead * lead)
        return WIN_WEIGHT * state.win_share(seat) + (1.0 - WIN_WEIGHT) * margin
