"""The bot that follows a script."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.bots.script import TIMES, Bounds, Script
from simkit.engine.chance import Best
from simkit.engine.features import Features, Readings
from simkit.engine.view import Bot, View

NO_INDICES: Final = vec[i64]()


@final
class Condition:
    """One test that a preference makes of a feature.

    Args:
        feature: The number of the feature.
        of_action: Whether the feature describes an action, as opposed to the situation.
        wanted: True if the feature must not be zero, False if it must be, or else its bounds.
    """

    def __init__(self, feature: i64, of_action: bool, wanted: bool | Bounds) -> None:
        self.feature: Final = feature
        self.of_action: Final = of_action
        self._nonzero: Final = wanted is True
        least, most = wanted.interval() if isinstance(wanted, Bounds) else (0.0, 0.0)
        self._least: Final = least
        self._most: Final = most

    def holds(self, value: float) -> bool:
        """Return whether the condition is met when the feature has `value`."""
        return value != 0.0 if self._nonzero else self._least <= value <= self._most


def all_hold(conditions: vec[Condition], situation: Readings, action: Readings) -> bool:
    """Return whether all `conditions` hold, by the readings of the `situation` and the `action`."""
    for condition in conditions:
        readings = action if condition.of_action else situation
        if not condition.holds(readings.get(condition.feature)):
            return False
    return True


def make_conditions(preference: dict[str, bool | Bounds], features: Features) -> vec[Condition]:
    """Return the conditions of `preference`, in a game that has these `features`."""
    conditions = vec[Condition]()
    for name, wanted in preference.items():
        feature = features.names().index(name)
        condition = Condition(feature, features.declared[feature].of_action, wanted)
        conditions = append(conditions, condition)
    return conditions


@final
class ScaledWeight:
    """The weight of an action's feature that a script multiplies by features of the situation.

    Args:
        name: The name of the action's feature.
        script: The script, whose terms such as "points * turns_left" make up the weight.
        names: The names of all the game's features, in the order of their numbers.
    """

    def __init__(self, name: str, script: Script, names: list[str]) -> None:
        self.feature: Final[i64] = names.index(name)
        self.in_a_preference: Final = any(name in preference for preference in script.prefer)
        self._base_weight: Final = script.weights.get(name, 0.0)
        terms = [term for term in script.weights if term.startswith(name + TIMES)]
        self._situation_features: Final = vec[i64](
            [names.index(term.split(TIMES)[1]) for term in terms]
        )
        self._term_weights: Final = vec[float]([script.weights[term] for term in terms])

    def weight_in(self, situation: Readings) -> float:
        """Return the feature's weight when the situation's features are those in `situation`."""
        weight = self._base_weight
        for index in range(len(self._situation_features)):
            weight += self._term_weights[index] * situation.get(self._situation_features[index])
        return weight


@final
class ScriptedBot(Bot):
    """A bot that chooses by a script's preferences and weights.

    Args:
        script: The script to follow.
        features: The features of the game.

    Attributes:
        is_empty: Whether the script uses no feature, so that all actions are alike to it.
        action_values: The weighted total of each legal action that was last evaluated, by its index
            in `view.legal`. Entries past the last legal action mean nothing.
        preference_ranks: For each of those actions, the index of the first preference that it
            meets, or the number of preferences if it meets none.
        best_rank: The lowest of those ranks. The bot chooses among the actions that have it.
    """

    def __init__(self, script: Script, features: Features) -> None:
        names = features.names()
        used = script.features()
        self.is_empty: Final = not used
        self._mistake_rate: Final = script.mistakes
        self._situation_readings: Final = Readings([name in used for name in names])
        self._action_readings: Final = Readings([name in used for name in names])
        self._preferences: Final = vec[vec[Condition]](
            [make_conditions(preference, features) for preference in script.prefer]
        )
        scaled = dict.fromkeys(term.split(TIMES)[0] for term in script.weights if TIMES in term)
        self._scaled_weights: Final = vec[ScaledWeight](
            [ScaledWeight(name, script, names) for name in scaled]
        )
        for feature, name in enumerate(names):
            self._action_readings.set_weight(feature, script.weights.get(name, 0.0), name in used)
        self.preference_ranks = vec[i64]()
        self.action_values = vec[float]()
        self.best_rank: i64 = 0

    def choose(self, view: View) -> int:
        """Return the best action in `view`, or a random one as often as `mistakes` says."""
        if self._mistake_rate > 0.0 and view.chance.fraction() < self._mistake_rate:
            return view.legal.at(view.chance.below(view.legal.size))
        return self.best_action(view)

    def best_action(self, view: View) -> i64:
        """Return the script's best action in `view`, with ties broken at random."""
        self.evaluate(view)
        return view.legal.at(self._best_index(view, NO_INDICES))

    def top_indices(self, view: View, count: i64) -> vec[i64]:
        """Return the indices in `view.legal` of up to `count` actions, with the best first.

        Actions that the preferences rule out are never among them.
        """
        self.evaluate(view)
        indices = vec[i64]()
        while len(indices) < count:
            index = self._best_index(view, indices)
            if index < 0:
                break
            indices = append(indices, index)
        return indices

    def _best_index(self, view: View, excluded: vec[i64]) -> i64:
        """Return the index of the best action whose index is not `excluded`, or -1 for none."""
        best = Best(view.chance)
        for index in range(view.legal.size):
            if self.preference_ranks[index] == self.best_rank and index not in excluded:
                best.consider(index, self.action_values[index])
        return best.item

    def evaluate(self, view: View) -> None:
        """Set `action_values`, `preference_ranks` and `best_rank` for the actions in `view`."""
        legal = view.legal
        while len(self.preference_ranks) < legal.size:
            self.preference_ranks = append(self.preference_ranks, 0)
            self.action_values = append(self.action_values, 0.0)
        if self.is_empty and len(self._preferences) == 0:  # every value and rank stays 0
            return
        self._situation_readings.clear()
        view.look(self._situation_readings)
        self._scale_weights()
        self.best_rank = len(self._preferences)
        for index in range(legal.size):
            self._action_readings.clear()
            view.appraise(legal.at(index), self._action_readings)
            self.action_values[index] = self._action_readings.merit
            if len(self._preferences) > 0:  # otherwise every rank stays 0
                rank = self._preference_rank()
                self.preference_ranks[index] = rank
                self.best_rank = min(self.best_rank, rank)

    def _scale_weights(self) -> None:
        """Multiply the situation into the weights once, as it is the same for every action."""
        for scaled in self._scaled_weights:
            weight = scaled.weight_in(self._situation_readings)
            self._action_readings.set_weight(
                scaled.feature, weight, weight != 0.0 or scaled.in_a_preference
            )

    def _preference_rank(self) -> i64:
        rank: i64 = 0
        for conditions in self._preferences:
            if all_hold(conditions, self._situation_readings, self._action_readings):
                break
            rank += 1
        return rank
