"""Features: the named numbers through which a script sees a game."""

from typing import Final, NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.state import State


class Feature(NamedTuple):
    name: str
    about: str
    of_action: bool  # otherwise of the situation, and so the same for every action


@final
class Features:
    """A game's features. Declaring one gives the number by which its code refers to it."""

    def __init__(self) -> None:
        self.declared: list[Feature] = []

    def of_action(self, name: str, about: str) -> i64:
        self.declared.append(Feature(name, about, True))
        return len(self.declared) - 1

    def of_situation(self, name: str, about: str) -> i64:
        self.declared.append(Feature(name, about, False))
        return len(self.declared) - 1

    def names(self) -> list[str]:
        return [feature.name for feature in self.declared]


@final
class Reading:
    """One feature's place among the readings."""

    def __init__(self, wanted: bool) -> None:
        self.wanted = wanted
        self.weight = 0.0
        self.value = 0.0
        self.given_in: i64 = -1  # the value is stale unless this is the current round


@final
class Readings:
    """The wanted features of one action or situation. One that is not given is zero."""

    def __init__(self, wanted: list[bool]) -> None:
        self._readings: Final = vec[Reading]([Reading(each) for each in wanted])
        self._round: i64 = 0
        self.merit = 0.0  # the weighted sum, added up in the order of giving

    def set_weight(self, feature: i64, weight: float, wanted: bool) -> None:
        reading = self._readings[feature]
        reading.weight = weight
        reading.wanted = wanted

    def wants(self, feature: i64) -> bool:
        """Whether anyone will read a feature: one that is dear to compute can be skipped."""
        return self._readings[feature].wanted

    def wants_any(self, first: i64, last: i64) -> bool:
        """The same, for the features declared from one to another."""
        for feature in range(first, last + 1):
            if self.wants(feature):
                return True
        return False

    def put(self, feature: i64, value: float) -> None:
        """Give a feature its value, at most once."""
        reading = self._readings[feature]
        if reading.wanted:
            reading.value = value + 0.0  # never -0.0
            reading.given_in = self._round
            self.merit += reading.weight * value

    def count(self, feature: i64, number: i64) -> None:
        if self.wants(feature) and number != 0:
            self.put(feature, float(number))

    def share(self, feature: i64, number: i64, among: float) -> None:
        if number != 0 and self.wants(feature):
            self.put(feature, float(number) / among)

    def flag(self, feature: i64, holds: bool = True) -> None:
        if holds:
            self.put(feature, 1.0)

    def get(self, feature: i64) -> float:
        reading = self._readings[feature]
        return reading.value if reading.given_in == self._round else 0.0

    def clear(self) -> None:
        self._round += 1
        self.merit = 0.0


@mypyc_attr(allow_interpreted_subclasses=True)
class Appraiser:
    """Computes a game's features, from nothing but what the seat to act knows."""

    def look(self, state: State, out: Readings) -> None:
        """Take in a decision, and give the features of its situation."""

    def appraise(self, action: i64, out: Readings) -> None:
        """Give the features of a legal action of the decision last looked at."""
