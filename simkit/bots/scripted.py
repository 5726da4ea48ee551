"""The bot that follows a script."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.bots.script import TIMES, Bounds, Script
from simkit.engine.chance import Best
from simkit.engine.features import Features, Readings
from simkit.engine.view import Bot, View

NONE_YET: Final = vec[i64]()


@final
class Condition:
    def __init__(self, feature: i64, of_action: bool, wanted: bool | Bounds) -> None:
        self.feature: Final = feature
        self.of_action: Final = of_action
        self._nonzero: Final = wanted is True
        least, most = wanted.ends() if isinstance(wanted, Bounds) else (0.0, 0.0)
        self._least: Final = least
        self._most: Final = most

    def holds(self, value: float) -> bool:
        return value != 0.0 if self._nonzero else self._least <= value <= self._most


def _conditions(preference: dict[str, bool | Bounds], features: Features) -> vec[Condition]:
    conditions = vec[Condition]()
    for name, wanted in preference.items():
        feature = features.names().index(name)
        condition = Condition(feature, features.declared[feature].of_action, wanted)
        conditions = append(conditions, condition)
    return conditions


@final
class ScaledWeight:
    """The weight of a feature of actions that a script multiplies by features of the situation."""

    def __init__(self, name: str, script: Script, names: list[str]) -> None:
        self.feature: Final[i64] = names.index(name)
        self.tested: Final = any(name in preference for preference in script.prefer)
        self._plain: Final = script.weights.get(name, 0.0)
        terms = [term for term in script.weights if term.startswith(name + TIMES)]
        self._by: Final = vec[i64]([names.index(term.split(TIMES)[1]) for term in terms])
        self._scales: Final = vec[float]([script.weights[term] for term in terms])

    def given(self, situation: Readings) -> float:
        weight = self._plain
        for index in range(len(self._by)):
            weight += self._scales[index] * situation.get(self._by[index])
        return weight


@final
class ScriptedBot(Bot):
    def __init__(self, script: Script, features: Features) -> None:
        names = features.names()
        used = script.features()
        self.is_blank: Final = not used
        self._mistakes: Final = script.mistakes
        self._situation: Final = Readings([name in used for name in names])
        self._action: Final = Readings([name in used for name in names])
        self._preferences: Final = vec[vec[Condition]](
            [_conditions(preference, features) for preference in script.prefer]
        )
        scaled = dict.fromkeys(term.split(TIMES)[0] for term in script.weights if TIMES in term)
        self._scaled: Final = vec[ScaledWeight](
            [ScaledWeight(name, script, names) for name in scaled]
        )
        for feature, name in enumerate(names):
            self._action.set_weight(feature, script.weights.get(name, 0.0), name in used)
        # For each legal action last rated: the first preference that it meets, and its sum.
        self.tiers = vec[i64]()
        self.merits = vec[float]()
        self.best_tier: i64 = 0

    def choose(self, view: View) -> int:
        if self._mistakes > 0.0 and view.chance.fraction() < self._mistakes:
            return view.legal.at(view.chance.below(view.legal.size))
        return self.best(view)

    def best(self, view: View) -> i64:
        self.rate(view)
        return view.legal.at(self._best_of(view, NONE_YET))

    def favourites(self, view: View, most: i64) -> vec[i64]:
        """Where the best few that the preferences leave are among the legal actions."""
        self.rate(view)
        found = vec[i64]()
        while len(found) < most and (index := self._best_of(view, found)) >= 0:
            found = append(found, index)
        return found

    def _best_of(self, view: View, but: vec[i64]) -> i64:
        best = Best(view.chance)
        for index in range(view.legal.size):
            if self.tiers[index] == self.best_tier and index not in but:
                best.consider(index, self.merits[index])
        return best.item

    def rate(self, view: View) -> None:
        """Fill `tiers`, `merits` and `best_tier`."""
        legal = view.legal
        while len(self.tiers) < legal.size:
            self.tiers = append(self.tiers, 0)
            self.merits = append(self.merits, 0.0)
        self._situation.clear()
        view.look(self._situation)
        self._scale_weights()
        self.best_tier = len(self._preferences)
        for index in range(legal.size):
            self._action.clear()
            view.appraise(legal.at(index), self._action)
            self.merits[index] = self._action.merit
            if len(self._preferences) > 0:  # otherwise every tier stays 0
                tier = self.tiers[index] = self._tier()
                self.best_tier = min(self.best_tier, tier)

    def _scale_weights(self) -> None:
        """The situation is the same for every action, so it is folded into the weights once."""
        for scaled in self._scaled:
            weight = scaled.given(self._situation)
            self._action.set_weight(scaled.feature, weight, weight != 0.0 or scaled.tested)

    def _tier(self) -> i64:
        tier: i64 = 0
        for conditions in self._preferences:
            if self._meets(conditions):
                break
            tier += 1
        return tier

    def _meets(self, conditions: vec[Condition]) -> bool:
        for condition in conditions:
            readings = self._action if condition.of_action else self._situation
            if not condition.holds(readings.get(condition.feature)):
                return False
        return True
