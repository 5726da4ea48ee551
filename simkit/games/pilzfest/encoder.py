"""How a learned bot sees Pilzfest. The features say most of what an action does to the field."""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.card_inputs import CardInputs
from simkit.engine.encoder import Encoder
from simkit.engine.inputs import MOST_MARKED, Input, seat_name
from simkit.engine.state import State
from simkit.games.pilzfest import actions
from simkit.games.pilzfest.actions import card_of, detail_of, kind_of, step_of, tile_of
from simkit.games.pilzfest.cost import BLACK, COLOURS
from simkit.games.pilzfest.evaluation import MOST_SPORES_SHORT, actions_to_finish, in_rivals_reach
from simkit.games.pilzfest.features import EFFECT_GAIN, FEATURES
from simkit.games.pilzfest.field import owner_of
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.networks import new_networks
from simkit.games.pilzfest.places import EDGES
from simkit.games.pilzfest.rules import Card, Rules
from simkit.games.pilzfest.scoring import score
from simkit.games.pilzfest.seat_inputs import SeatInputs
from simkit.games.pilzfest.spore_counts import pack_count
from simkit.games.pilzfest.state import PilzfestState
from simkit.games.pilzfest.table import Table
from simkit.games.pilzfest.trials import is_tried_out


@final
class PilzfestEncoder(Encoder):
    """Encodes the decisions of games under `rules`."""

    _table: Table

    def __init__(self, rules: Rules) -> None:
        super().__init__({card.name: _values_of(card, rules) for card in rules.cards}, FEATURES)
        position, action = self.position, self.action
        self._seat: i64 = 0
        self._networks: Final = new_networks(rules)
        self._seats: Final = vec[SeatInputs](
            [SeatInputs(seat_name(later), self) for later in range(rules.seats)]
        )
        self._hand: Final = self.zone("own hand", counted=False)
        self._market: Final = self.zone("market", by_name=False, counted=False)
        self._seat_number: Final = position.named("seat")
        self._idle: Final = position.named("idle turns")
        self._actions_left: Final = position.named("actions left")
        self._kinds_taken: Final = position.named("kind of action taken")
        self._fruiting: Final = position.named("fruiting")
        self._decomposing: Final = position.named("decomposing")
        self._tiles_left: Final = position.named("tiles left")
        self._last_round: Final = position.named("last round")
        self._automata_pace: Final = position.named("automata's actions")
        self._automata_discount: Final = position.named("automata's discount")

        self._kinds: Final = vec[Input]([action.named(name) for name in actions.NAMES])
        self._card: Final = CardInputs("card", action, self.cards, by_name=False)
        self._spores_short: Final = action.named("spores short for the card")
        self._effect: Final = action.named("effect")
        self._colour: Final = action.named("tile's colour")
        self._own_spores: Final = action.named("own spores on the tile")
        self._rival_spores: Final = action.named("rivals' spores on the tile")
        self._neighbours: Final = action.named("tile's neighbours")
        self._own_neighbours: Final = action.named("neighbours in own networks")
        self._exposed: Final = action.named("tile in a rival's reach")
        self._own_mushroom: Final = action.named("own mushroom on the tile")
        self._target_lead: Final = action.named("lead of the rival affected")
        self._target_work: Final = action.named("actions to finish of the rival affected")
        self._target_is_automata: Final = action.named("affects the automata")

    def encode_position(self, state: State) -> None:
        """Put each seat, the hand, the market and the progress of the turn into `position`."""
        table = self._table = cast(PilzfestState, state).table
        seat = self._seat = state.seat
        rules, turn = table.rules, table.turn
        # The seat to act comes last, so that its networks are at hand for the actions.
        for later in range(rules.seats - 1, -1, -1):
            self._seats[later].put(table, (seat + later) % rules.seats, seat, self._networks)
        for copy in table.players[seat].hand:
            self._hand.add(rules.copies[copy].index)
        for copy in table.cards.market:
            self._market.add(rules.copies[copy].index)
        self._seat_number.mark(seat)
        self.idle_turns = table.players[seat].idle_turns
        self._idle.count(min(self.idle_turns, MOST_MARKED))
        self._actions_left.mark(turn.actions_left)
        for kind in range(i64(actions.DISCOVER + 1)):
            if turn.has_taken(kind):
                self._kinds_taken.mark(kind)
        self._fruiting.flag(turn.fruiting != NONE)
        self._decomposing.flag(turn.effect_copy != NONE)
        if is_tried_out(table, seat):
            self.fall_back_on(EFFECT_GAIN)
        self._tiles_left.put(float(len(table.tiles)))
        self._last_round.flag(table.finisher != NONE)
        pace: i64 = 0
        discount: i64 = 0
        for card in rules.automata_cards:
            pace += card.actions
            discount += card.discount
        if rules.automata != NONE:
            self._automata_pace.put(float(pace) / float(len(rules.automata_cards)))
            self._automata_discount.put(float(discount) / float(len(rules.automata_cards)))

    def encode_action(self, action: i64) -> None:
        """Put the kind of `action`, and its card, tile and rival, into `self.action`."""
        kind = kind_of(action)
        self._kinds[kind].flag()
        is_about_card = (
            actions.SPORULATE <= kind <= actions.DISCOVER or kind == actions.GIVE_UP_CARD
        )
        if is_about_card and card_of(action) != NONE:
            card = self._table.rules.cards[card_of(action)]
            self._card.put_one(card.index)
            if kind == actions.DISCOVER or kind == actions.GIVE_UP_CARD:
                owed = card.cost.owed(self._table.players[self._seat].discount)
                self._spores_short.mark(
                    min(self._networks.spores_short(card.cost, owed), MOST_SPORES_SHORT)
                )
        if kind == actions.USE_EFFECT:
            self._effect.mark(step_of(action))
        if tile_of(action) != NONE:
            self._encode_tile(tile_of(action))
        if kind == actions.PUSH_MOTHER or kind == actions.PAY_SPORE:
            self._encode_rival(detail_of(action))
        elif tile_of(action) != NONE:
            self._encode_rival(self._table.field.controller(tile_of(action)))

    def _encode_tile(self, tile: i64) -> None:
        table = self._table
        field = table.field
        seat = self._seat
        own = field.spores(tile, seat)
        self._colour.mark(field.layout.colours[tile])
        self._own_spores.put(float(own))
        self._rival_spores.put(float(field.all_spores(tile) - own))
        neighbours: i64 = 0
        own_neighbours: i64 = 0
        for edge in range(EDGES):
            neighbour = field.layout.neighbour(tile, edge)
            if neighbour != NONE:
                neighbours += 1
                if field.is_networked(neighbour, seat):
                    own_neighbours += 1
        self._neighbours.put(float(neighbours))
        self._own_neighbours.put(float(own_neighbours))
        self._exposed.flag(in_rivals_reach(table, field, seat, field.layout.places[tile]))
        self._own_mushroom.flag(owner_of(field.mushroom[tile]) == seat)

    def _encode_rival(self, rival: i64) -> None:
        table = self._table
        if rival != NONE and rival != self._seat:
            self._target_lead.put(float(score(table, rival) - score(table, self._seat)))
            self._target_work.put(float(actions_to_finish(table, rival)))
            self._target_is_automata.flag(rival == table.rules.automata)


def _values_of(card: Card, rules: Rules) -> dict[str, float]:
    values = {
        "card": 1.0,
        "points": float(card.worth),
        "spores": float(card.spores),
        "cost": float(card.cost.size),
    }
    for colour in range(i64(BLACK)):
        values[COLOURS[colour]] = float(card.cost.payable(pack_count(colour, card.cost.size)))
    for number in range(len(card.effect.steps)):
        step = card.effect.steps[number]
        if step != rules.wording.points_step:
            name = rules.wording.step_names[step]
            values[name] = values.get(name, 0.0) + float(max(card.effect.amounts[number], 1))
    return values
