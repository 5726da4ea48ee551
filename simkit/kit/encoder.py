"""How a learned bot sees a game that is made with the kit."""

from typing import Any, Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.card_inputs import CardInputs
from simkit.engine.data_inputs import seat_name
from simkit.engine.game import Game
from simkit.engine.general_encoder import GeneralEncoder
from simkit.engine.inputs import Input
from simkit.engine.log import NOBODY
from simkit.engine.state import State
from simkit.kit.components import Setup
from simkit.kit.facts import only
from simkit.kit.observation import NO_PLACE, Told, told_of
from simkit.kit.stack import KNOWN
from simkit.kit.table import Table


@final
class ZoneInputs:
    """The inputs of the zone `name` and its `counters` in the position of `encoder`."""

    def __init__(self, name: str, counters: tuple[str, ...], encoder: GeneralEncoder) -> None:
        self.size: Final[Input] = encoder.position.named(f"cards in {name}")
        self.cards: Final[CardInputs] = encoder.zone(name)
        self.counters: Final = {
            each: encoder.position.named(f"{each} in {name}") for each in counters
        }
        self.top: Final[CardInputs] = encoder.zone(f"top of {name}", counted=False)
        self._name: Final = name
        self._told: Final[dict[int, CardInputs]] = {}  # by place, made when first needed

    def add_fact(self, told: Told, encoder: GeneralEncoder) -> None:
        """Add the kinds that a card of the zone could be of, by what the seat has been `told`."""
        if told.place not in self._told:
            where = "some cards" if told.place == NO_PLACE else f"place {told.place}"
            self._told[told.place] = encoder.zone(f"told of {where} in {self._name}", counted=False)
        for card in range(len(encoder.cards.names)):
            if only(card) & told.kinds != 0:
                self._told[told.place].add(card, told.fewest)


@final
class TableEncoder(GeneralEncoder):
    """Encodes the zones of a table straight from what the seat knows, and the rest as plain data.

    Args:
        game: The game, with its rule set and party.
        setup: The game's declarations.
        own_features: The numbers of the features that the author wrote. The derived ones say
            nothing that the other inputs lack, and some are slow.
    """

    def __init__(self, game: Game, setup: Setup, own_features: list[int]) -> None:
        super().__init__(game, own_features)
        seats = [seat_name(later) for later in range(setup.seats)]
        # For each zone's name, one for each seat from the seat to act, or else just one.
        self._zone_inputs: Final[dict[str, list[ZoneInputs]]] = {}
        for name, part in setup.declared.zones.items():
            names = [f"{seat} {name}" for seat in seats] if part.per_seat else [name]
            self._zone_inputs[name] = [ZoneInputs(each, part.counters, self) for each in names]
        self._owned: Final = [self.zone(f"all {seat} cards") for seat in seats]
        self._unseen: Final = self.zone("unseen cards")

    def plain_data(self, state: State) -> dict[str, Any]:
        """Return what the seat to act knows of `state`, apart from the zones."""
        return cast(Table, state).observe_without_zones(state.seat)

    def encode_position(self, state: State) -> None:
        """Put each zone, all the cards of each seat and the unseen cards into `position`."""
        super().encode_position(state)
        components = cast(Table, state)._components
        seat, seats = state.seat, state.seats
        knowledge = components.play.knowledge
        _add_cards(knowledge.unseen_cards(seat), self._unseen)
        for zone in components.zones:
            later: i64 = 0 if zone.owner == NOBODY else (zone.owner + seats - seat) % seats
            inputs = self._zone_inputs[zone.name][later]
            stack = zone.stack
            inputs.size.count(stack.size)
            for name, counter in inputs.counters.items():
                counter.count(sum([copy.counters[name] for copy in zone.copies]))
            _add_cards(knowledge.known_cards([stack], seat), inputs.cards)
            if stack.told is not None:
                for told in told_of(components, zone, seat):
                    inputs.add_fact(told, self)
            if zone.ordered and stack.size > 0 and stack.pool(stack.size - 1, seat) == KNOWN:
                inputs.top.add(stack.card(stack.size - 1))
        for owner in range(seats):
            owned = [zone.stack for zone in components.zones if zone.owner == owner]
            if len(owned) > 1:
                later = (owner + seats - seat) % seats
                _add_cards(knowledge.known_cards(owned, seat), self._owned[later])


def _add_cards(cards: vec[i64], out: CardInputs) -> None:
    for card in cards:
        out.add(card)
