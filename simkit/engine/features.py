"""Features: the named numbers through which a script sees a game."""

from typing import Final, NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.state import State


class Feature(NamedTuple):
    """The declaration of one feature.

    Attributes:
        name: The name by which scripts refer to it.
        about: A sentence that says what it means.
        of_action: True if it describes an action. False if it describes the situation, and so is
            the same for every action.
    """

    name: str
    about: str
    of_action: bool


@final
class Features:
    """The features of a game: named numbers that describe an action or a situation to a script.

    Declaring a feature returns its number, which the game's `Appraiser` uses to give it a value.

    Attributes:
        declared: The features in the order of their numbers. Each has the fields `name`, `about`
            and `of_action`.

    Example:
        >>> features = Features()
        >>> POINTS = features.of_action("points", "Points that it scores at once.")
        >>> CARDS_LEFT = features.of_situation("cards_left", "Cards in the deck.")
        >>> features.names()[CARDS_LEFT]
        'cards_left'
    """

    def __init__(self) -> None:
        self.declared: list[Feature] = []

    def of_action(self, name: str, about: str) -> i64:
        """Declare a feature that describes an action, such as the points that it scores.

        Args:
            name: The name by which scripts refer to the feature.
            about: A sentence that says what it means, for `simkit list features`.

        Returns:
            The feature's number, to pass to the methods of `Readings`.
        """
        self.declared.append(Feature(name, about, True))
        return len(self.declared) - 1

    def of_situation(self, name: str, about: str) -> i64:
        """Declare a feature that is the same for every action, such as the cards left to draw.

        Args:
            name: The name by which scripts refer to the feature.
            about: A sentence that says what it means, for `simkit list features`.

        Returns:
            The feature's number, to pass to the methods of `Readings`.
        """
        self.declared.append(Feature(name, about, False))
        return len(self.declared) - 1

    def names(self) -> list[str]:
        """Return the names of the features, in the order of their numbers."""
        return [feature.name for feature in self.declared]


@final
class Reading:
    """What a `Readings` holds for one feature.

    Attributes:
        wanted: Whether the bot will read the feature.
        weight: The feature's weight in the bot's script.
        value: The value that it was last given.
        set_in_round: The round of the `Readings` in which it was given. A value from an earlier
            round is stale.
    """

    def __init__(self, wanted: bool) -> None:
        self.wanted = wanted
        self.weight = 0.0
        self.value = 0.0
        self.set_in_round: i64 = -1


@final
class Readings:
    """Collects the values of the features of one action or one situation.

    An `Appraiser` is given one as `out`. In every method, `feature` is the number that `Features`
    returned when the feature was declared. Give each feature a value at most once. A feature that
    is given no value is 0.

    Args:
        wanted: For each feature, whether the bot will read it. Values of the others are dropped.

    Attributes:
        merit: The sum of each value times its weight, added up in the order in which the values
            were given.
    """

    def __init__(self, wanted: list[bool]) -> None:
        self._readings: Final = vec[Reading]([Reading(is_wanted) for is_wanted in wanted])
        # For each feature, the first one from it on that has ever been wanted.
        self._next_wanted: Final = vec[i64]([len(wanted)] * (len(wanted) + 1))
        for feature in range(len(wanted)):
            if wanted[feature]:
                self._note_wanted(feature)
        self._round: i64 = 0  # advancing it makes every value stale, without a loop
        self.merit = 0.0

    def set_weight(self, feature: i64, weight: float, wanted: bool) -> None:
        """For the engine: set the `weight` of `feature` in `merit`, and whether it is `wanted`."""
        reading = self._readings[feature]
        reading.weight = weight
        reading.wanted = wanted
        if wanted:
            self._note_wanted(feature)

    def _note_wanted(self, feature: i64) -> None:
        earlier = feature
        while earlier >= 0 and self._next_wanted[earlier] > feature:
            self._next_wanted[earlier] = feature
            earlier -= 1

    def reading(self, feature: i64) -> Reading:
        """For the engine: return what is held for `feature`."""
        return self._readings[feature]

    def wants(self, feature: i64) -> bool:
        """Return whether the bot will read `feature`. If not, there is no need to compute it."""
        return self._readings[feature].wanted

    def wants_any(self, first: i64, last: i64) -> bool:
        """Return whether the bot will read any feature from `first` to `last`, both included."""
        feature = self._next_wanted[first]
        while feature <= last:
            if self.wants(feature):
                return True
            feature = self._next_wanted[feature + 1]
        return False

    def put(self, feature: i64, value: float) -> None:
        """Set `feature` to `value`, which can be any number."""
        reading = self._readings[feature]
        if reading.wanted:
            reading.value = value + 0.0  # adding zero turns -0.0 into 0.0
            reading.set_in_round = self._round
            self.merit += reading.weight * value

    def count(self, feature: i64, number: i64) -> None:
        """Set `feature` to `number`, which is a whole number."""
        # Adding 0 is faster than testing for it, which the processor cannot predict.
        if self.wants(feature):
            self.put(feature, float(number))

    def share(self, feature: i64, number: i64, among: float) -> None:
        """Set `feature` to the whole `number` divided by `among`, or to 0 if `number` is 0."""
        if number != 0 and self.wants(feature):
            self.put(feature, float(number) / among)

    def flag(self, feature: i64, holds: bool = True) -> None:
        """Set `feature` to 1 if `holds` is true, and otherwise leave it at 0."""
        if holds:
            self.put(feature, 1.0)

    def get(self, feature: i64) -> float:
        """Return the value that `feature` was given, or 0 if it was given none or is not wanted."""
        reading = self._readings[feature]
        return reading.value if reading.set_in_round == self._round else 0.0

    def clear(self) -> None:
        """For the engine: forget all the values, to make ready for the next action or situation."""
        self._round += 1
        self.merit = 0.0


@mypyc_attr(allow_interpreted_subclasses=True)
class Appraiser:
    """Computes the values of a game's features. Subclass it so that scripts can play your game.

    At a decision, simkit first calls `look`, and then `appraise` with each legal action. Both may
    use only what the seat to act knows.
    """

    def look(self, state: State, out: Readings) -> None:
        """Begin a decision, and give the features of the situation their values.

        Args:
            state: The game in progress. Keep whatever `appraise` will need from it, but do not
                change it.
            out: Collects the values.
        """

    def appraise(self, action: i64, out: Readings) -> None:
        """Give the features of one action their values.

        Args:
            action: A legal action in the state that was last passed to `look`.
            out: Collects the values.
        """
