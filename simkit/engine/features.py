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
        self.declared: Final[list[Feature]] = []

    def of_action(self, name: str, about: str) -> i64:
        self.declared.append(Feature(name, about, True))
        return len(self.declared) - 1

    def of_situation(self, name: str, about: str) -> i64:
        self.declared.append(Feature(name, about, False))
        return len(self.declared) - 1

    def names(self) -> list[str]:
        return [feature.name for feature in self.declared]


@final
class Readings:
    """The features of one action or situation that are not zero."""

    def __init__(self, wanted: list[bool]) -> None:
        self._wanted: Final = vec[bool](wanted)
        self.features: Final = vec[i64]([0] * len(wanted))
        self.values: Final = vec[float]([0.0] * len(wanted))
        self.size: i64 = 0

    def wants(self, feature: i64) -> bool:
        """Whether anyone will read a feature: one that is dear to compute can be skipped."""
        return self._wanted[feature]

    def wants_any(self, first: i64, last: i64) -> bool:
        """The same, for the features declared from one to another."""
        for feature in range(first, last + 1):
            if self._wanted[feature]:
                return True
        return False

    def put(self, feature: i64, value: float) -> None:
        """Give a feature its value, at most once."""
        if value != 0.0:
            self.features[self.size] = feature
            self.values[self.size] = value
            self.size += 1

    def count(self, feature: i64, number: i64) -> None:
        if number != 0:
            self.put(feature, float(number))

    def flag(self, feature: i64, holds: bool = True) -> None:
        if holds:
            self.put(feature, 1.0)

    def get(self, feature: i64) -> float:
        for index in range(self.size):
            if self.features[index] == feature:
                return self.values[index]
        return 0.0

    def weigh(self, weights: vec[float]) -> float:
        total = 0.0
        for index in range(self.size):
            total += weights[self.features[index]] * self.values[index]
        return total

    def clear(self) -> None:
        self.size = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class Appraiser:
    """Computes a game's features, from nothing but what the seat to act knows."""

    def look(self, state: State, out: Readings) -> None:
        """Take in a decision, and give the features of its situation."""

    def appraise(self, action: i64, out: Readings) -> None:
        """Give the features of a legal action of the decision last looked at."""
