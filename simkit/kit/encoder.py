"""How a learned bot sees a game that is made with the kit."""

from typing import Any, Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.card_inputs import CardInputs
from simkit.engine.game import Game
from simkit.engine.general_encoder import MOST_CACHED_ACTIONS, GeneralEncoder
from simkit.engine.inputs import Input, seat_name
from simkit.engine.log import NOBODY
from simkit.engine.rule_set import CARDS
from simkit.engine.state import State
from simkit.kit.arguments import Argument, Arguments
from simkit.kit.components import Setup
from simkit.kit.effects.effect_row import EFFECT
from simkit.kit.facts import only
from simkit.kit.knowledge import Knowledge
from simkit.kit.observation import NO_PLACE, Told, told_of
from simkit.kit.stack import KNOWN
from simkit.kit.suits import Group, RelationInputs, Suits
from simkit.kit.table import Table
from simkit.kit.zones import Zone

MOST_PLACES: Final = 8  # of a zone whose cards are related one by one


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

    def add_fact(self, told: Told, encoder: GeneralEncoder, by_name: bool) -> None:
        """Add to `encoder` what a card could be by what is `told`, `by_name` or only by values."""
        if told.place not in self._told:
            where = "some cards" if told.place == NO_PLACE else f"place {told.place}"
            name = f"told of {where} in {self._name}"
            self._told[told.place] = encoder.zone(name, by_name, counted=False)
        for card in range(len(encoder.cards.names)):
            if only(card) & told.kinds != 0:
                self._told[told.place].add(card, told.fewest)


@final
class BlindZoneInputs:
    """The relations of the cards in the zone `name`, which all but its owner see."""

    def __init__(self, name: str, encoder: GeneralEncoder, suits: Suits) -> None:
        self._suits: Final = suits
        self._sure: Final = RelationInputs(f"{name}, surely to its owner", encoder.position, suits)
        self._places: Final = vec[RelationInputs](
            [RelationInputs(f"{name} {at}", encoder.position, suits) for at in range(MOST_PLACES)]
        )

    def put(self, zone: Zone, seat: i64, knowledge: Knowledge) -> None:
        """Put the cards that `seat` sees in `zone`, and what its owner has sure `knowledge` of."""
        stack, suits = zone.stack, self._suits
        for kinds in knowledge.told_to(zone.owner, stack, seat):
            self._sure.add(suits.shared_by(kinds))
        self._sure.put()
        for place in range(min(stack.size, MOST_PLACES) if zone.owner != seat else i64(0)):
            self._places[place].put(suits.relations[stack.card(place)])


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
        # The standard words are sentences, of which the cards' traits already say what matters.
        super().__init__(game, own_features, EFFECT if setup.declared.standard else "")
        seats = [seat_name(later) for later in range(setup.seats)]
        # For each zone's name, one for each seat from the seat to act, or else just one.
        self._zone_inputs: Final[dict[str, list[ZoneInputs]]] = {}
        for name, part in setup.declared.zones.items():
            names = [f"{seat} {name}" for seat in seats] if part.per_seat else [name]
            self._zone_inputs[name] = [ZoneInputs(each, part.counters, self) for each in names]
        self._owned: Final = [self.zone(f"all {seat} cards") for seat in seats]
        # Only these show that a deck can gain by losing a card.
        self._shares: Final = [
            CardInputs(f"shares of {owned.name}", self.position, self.cards)
            for owned in self._owned
        ]
        self._unseen: Final = self.zone("unseen cards")
        usual_rows = game.rows.get(CARDS, ())
        self._suits: Final = Suits(setup.sheet.rows, usual_rows, self._related_groups(setup))
        self._blind_zones: Final = {
            name: [BlindZoneInputs(f"{seat} {name}", self, self._suits) for seat in seats]
            for name, part in setup.declared.zones.items()
            if part.seen_by == "others" and self._suits.names
        }
        self._reader: Final = Arguments(game, setup, self, self._suits)
        self._arguments: Final[dict[int, vec[Argument]]] = {}  # by action
        self._table: Table | None = None

    def _related_groups(self, setup: Setup) -> list[Group]:
        """Return the open zones, the unseen cards, and the zones that the seat knows best."""
        shared, others = [], [Group(self._unseen, False)]
        for name, part in setup.declared.zones.items():
            inputs = self._zone_inputs[name]
            if part.seen_by == "everyone" and not part.per_seat:
                shared.append(Group(inputs[0].cards, True))
            elif part.seen_by != "nobody":
                later = int(part.seen_by == "others") % len(inputs)
                others.append(Group(inputs[later].cards, False))
        return shared + others

    def plain_data(self, state: State) -> dict[str, Any]:
        """Return what the seat to act knows of `state`, apart from the zones."""
        table = cast(Table, state)
        seen = table.observe_without_zones(state.seat)
        for name in table._components.opening.selections:  # their order means nothing
            seen[name] = dict.fromkeys(seen[name], 1)
        return seen

    def encode_position(self, state: State) -> None:
        """Put each zone, all the cards of each seat and the unseen cards into `position`."""
        super().encode_position(state)
        self._table = cast(Table, state)
        components = self._table._components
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
                    inputs.add_fact(told, self, by_name=not self._suits.names)
            if zone.ordered and stack.size > 0 and stack.pool(stack.size - 1, seat) == KNOWN:
                inputs.top.add(stack.card(stack.size - 1))
        for owner in range(seats):
            owned = [zone.stack for zone in components.zones if zone.owner == owner]
            if len(owned) > 1:
                later = (owner + seats - seat) % seats
                _add_cards(knowledge.known_cards(owned, seat), self._owned[later])
                self._shares[later].put_shares(self._owned[later])
        self._suits.look()
        self._reader.forget()
        for name, by_seat in self._blind_zones.items():
            for later in range(seats):
                blind: Zone = components.attributes[name][(seat + later) % seats]
                by_seat[later].put(blind, seat, knowledge)

    def encode_action(self, action: i64) -> None:
        """Put what `action` is, and what its arguments mean, into `self.action`."""
        super().encode_action(action)
        if action not in self._arguments:
            if len(self._arguments) == MOST_CACHED_ACTIONS:
                self._arguments.clear()
            self._arguments[action] = self._reader.of(action)
        assert self._table is not None
        for argument in self._arguments[action]:
            argument.put(self._table._components, self._table.seat)


def _add_cards(cards: vec[i64], out: CardInputs) -> None:
    for card in cards:
        out.add(card)
