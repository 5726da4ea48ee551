"""The base class of an encoder, which turns a decision into the inputs of a net."""

from collections.abc import Mapping
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.card_inputs import CardInputs, CardValues
from simkit.engine.features import Appraiser, Features, Reading, Readings
from simkit.engine.inputs import UNKNOWN, Input, Inputs, seat_name
from simkit.engine.ints import Ints
from simkit.engine.state import State

NO_FEATURE: Final = -1


@final
class FeatureInputs:
    """The inputs, among `inputs`, of the `features` with these `numbers` in `readings`."""

    def __init__(
        self, inputs: Inputs, features: Features, numbers: list[int], readings: Readings
    ) -> None:
        self.numbers: Final = numbers
        self.inputs: Final = vec[Input](
            [inputs.named(f"feature {features.declared[number].name}") for number in numbers]
        )
        self._readings: Final = vec[Reading]([readings.reading(number) for number in numbers])

    def put(self, in_round: i64) -> None:
        """Put the values that the features were given in that round of the readings."""
        readings, inputs = self._readings, self.inputs
        for index in range(len(readings)):
            if readings[index].set_in_round == in_round and readings[index].value != 0.0:
                inputs[index].put(readings[index].value)


class Encoder:
    """Writes one row of inputs for a position, and one for each legal action.

    A subclass defines `encode_position` and `encode_action`, which may use only what the seat to
    act knows. This class adds the game's features.

    Args:
        cards: For the name of each card, its values by their names.
        features: The game's features.
        used: The numbers of the features that are inputs. By default, all are.

    Attributes:
        position: The inputs of the position.
        action: The inputs of the actions.
        cards: The values of the cards.
        bannable: The names of `Game.cards`, once a ban has come up.
        idle_turns: How many turns running the seat to act has made no progress, if the game can
            tell. Training then teaches a bot not to stall, even in a game that it has lost.
        fallback_values: If `fall_back_on` applies to this decision, the value of each action.
            Otherwise it is empty.
        net_weight: How much the net's preference counts beside those values.
    """

    def __init__(
        self,
        cards: Mapping[str, Mapping[str, float]],
        features: Features,
        used: list[int] | None = None,
    ) -> None:
        self.position: Final = Inputs()
        self.action: Final = Inputs()
        self.cards: Final = CardValues(cards)
        self.bannable: list[str] = []
        self.idle_turns: i64 = 0
        self.fallback_values = vec[float]()
        self.net_weight = 0.0
        self._fallback: i64 = NO_FEATURE
        self._zones = vec[CardInputs]()
        self._counted_zones = vec[CardInputs]()
        self._copies_inputs = vec[Input]()
        self._bans: Final[dict[int, CardInputs]] = {}  # by how much later the seat comes

        declared = features.declared
        numbers = list(range(len(declared))) if used is None else used
        of_action = [number for number in numbers if declared[number].of_action]
        of_situation = [number for number in numbers if not declared[number].of_action]
        self._has_features: Final = len(numbers) > 0
        self._readings: Final = Readings([number in numbers for number in range(len(declared))])
        self._action_features: Final = FeatureInputs(
            self.action, features, of_action, self._readings
        )
        self._situation_features: Final = FeatureInputs(
            self.position, features, of_situation, self._readings
        )

    def encode_position(self, state: State) -> None:
        """Put what the seat to act knows of `state` into `position`, and add to the zones."""
        raise NotImplementedError

    def encode_action(self, action: i64) -> None:
        """Put into `self.action` what the legal `action` of the last position is."""
        raise NotImplementedError

    def zone(self, name: str, by_name: bool = True, counted: bool = True) -> CardInputs:
        """Declare a group of cards in the position, which `encode_position` then adds cards to.

        Args:
            name: What the group is called, such as "own hand".
            by_name: Whether its cards are seen by their names, as well as by their values.
            counted: Whether `put_copies` tells how many copies of an action's card it holds.
        """
        zone = CardInputs(name, self.position, self.cards, by_name)
        self._zones = _with_zone(self._zones, zone)
        if counted:
            self._counted_zones = _with_zone(self._counted_zones, zone)
            names = [f"copies in {each.name}" for each in self._counted_zones]
            self._copies_inputs = vec[Input]([self.action.named(each) for each in names])
        return zone

    def put_copies(self, card: i64) -> None:
        """Put into the row of an action how many copies of its `card` each zone holds."""
        for index in range(len(self._counted_zones)):
            self._copies_inputs[index].count(self._counted_zones[index].copies[card])

    def fall_back_on(self, feature: i64, net_weight: float = 0.0) -> None:
        """Have the action's `feature` make this decision, if the net was not trained with it.

        Call this from `encode_position`, at a kind of decision that only edited cards bring about.
        The net's own preference is added to the feature, times `net_weight`.
        """
        features = self._action_features
        for index in range(len(features.inputs)):
            if features.inputs[index].column == UNKNOWN and features.numbers[index] == feature:
                self._fallback = feature
                self.net_weight = net_weight

    def add_ban(self, later: int, card: i64) -> None:
        """Note a ban on the `card` at that place of `bannable`, for the seat so much `later`."""
        if later not in self._bans:
            self._bans[later] = self.zone(f"{seat_name(later)} ban")
        if self.bannable[card] in self.cards.numbers:
            self._bans[later].add(self.cards.numbers[self.bannable[card]])

    def clear(self) -> None:
        """Forget the last decision."""
        self.position.clear()
        self.action.clear()
        if self._fallback != NO_FEATURE:
            self._fallback = NO_FEATURE
            self.fallback_values = vec[float]()
        for zone in self._zones:
            zone.clear()

    def encode(self, state: State, legal: Ints, appraiser: Appraiser) -> None:
        """Write the rows of `state` and its `legal` actions. `View.encode` calls this.

        The `appraiser` computes the features.
        """
        self.encode_position(state)
        for zone in self._zones:
            zone.put()
        if self._has_features:
            self._readings.clear()
            appraiser.look(state, self._readings)
            self._situation_features.put(self._readings._round)
        self.position.end_row()
        for index in range(legal.size):
            action = legal.at(index)
            self.encode_action(action)
            if self._has_features:
                self._readings.clear()
                appraiser.appraise(action, self._readings)
                self._action_features.put(self._readings._round)
                if self._fallback != NO_FEATURE:
                    value = self._readings.get(self._fallback)
                    self.fallback_values = append(self.fallback_values, value)
            self.action.end_row()


def _with_zone(zones: vec[CardInputs], zone: CardInputs) -> vec[CardInputs]:
    """They are kept by name, as the order in which a worker meets them must not affect a fit."""
    return vec[CardInputs](sorted([*list(zones), zone], key=lambda each: each.name))
