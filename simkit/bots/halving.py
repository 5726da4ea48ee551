"""Choosing among a few actions by sequential halving.

All the candidates are tried on the same sampled games, and the worse half is dropped each round.
That finds the best action in fewer tries than a bandit does, because luck cancels out.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.engine.following import NEEDS
from simkit.engine.state import State
from simkit.engine.view import Bot, View


@final
@mypyc_attr(acyclic=True)
class Node:
    """An action in the search tree, with the results of the iterations that took it.

    Attributes:
        action: The action that leads to this node.
        seat: The seat that takes the action.
        visits: The number of iterations that took the action.
        times_available: The number of iterations in which it could have been selected.
        total_reward: The sum of the rewards for `seat`.
        children: The actions that have been considered at the next decision.
    """

    def __init__(self, action: i64, seat: i64) -> None:
        self.action: Final = action
        self.seat: Final = seat
        self.visits: i64 = 0
        self.times_available: i64 = 0
        self.total_reward = 0.0
        self.children = vec[Node]()

    def find_or_add_child(self, action: i64, seat: i64) -> "Node":
        """Return the child in which `seat` takes `action`, adding it if it is new."""
        for child in self.children:
            if child.action == action and child.seat == seat:
                return child
        child = Node(action, seat)
        self.children = append(self.children, child)
        return child


class HalvingBot(Bot):
    """A bot that proposes some actions, and tries them out until one is left.

    Args:
        iterations: The number of tries for each decision.
        plays_blindly: Whether no bot asks what a seat knows in the tries, which are then faster.
    """

    def __init__(self, iterations: i64, plays_blindly: bool = False) -> None:
        self._plays_blindly: Final = plays_blindly
        self._iterations: Final = iterations

    def choose(self, view: View) -> int:
        """Return the action in `view` that is left after sequential halving of the candidates."""
        return self._last_left(view, self._plays_blindly)

    def _last_left(self, view: View, is_blind: bool) -> i64:
        candidates, needs = self._candidates(view), NEEDS.count
        rounds = (len(candidates) - 1).bit_length()
        iterations_left = self._iterations
        while len(candidates) > 1:
            samples = max(iterations_left // rounds // len(candidates), 1)
            for _sample in range(samples):
                chance = view.chance.split()
                sample = view.unchecked_sample(chance)
                if is_blind:
                    sample._stop_following()
                for candidate in candidates:
                    self._iterate(candidate, sample.copy(), chance.copy())
                if is_blind and NEEDS.count != needs:  # the rules rest on what a seat knows
                    return self._last_left(view, False)
            iterations_left -= samples * len(candidates)
            rounds -= 1
            candidates.sort(key=lambda node: -node.total_reward)
            del candidates[(len(candidates) + 1) // 2 :]
        return candidates[0].action

    def _candidates(self, view: View) -> list[Node]:
        """Return the actions in `view` that are worth trying, the likeliest first."""
        raise NotImplementedError

    def _iterate(self, node: Node, state: State, chance: Chance) -> None:
        """Try the action of `node` in `state`, and add to the node what came of it."""
        raise NotImplementedError
