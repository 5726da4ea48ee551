"""How a learned bot sees Fungi."""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.card_inputs import CardInputs
from simkit.engine.encoder import Encoder
from simkit.engine.inputs import MOST_MARKED, Input, Memo
from simkit.engine.state import State
from simkit.games.fungi import actions
from simkit.games.fungi.actions import card_of, kind_of, position_of
from simkit.games.fungi.features import EFFECT_GAIN, FEATURES
from simkit.games.fungi.observation import unseen_copies
from simkit.games.fungi.player import Player
from simkit.games.fungi.rules import KINDS, MUSHROOM, NIGHT, Card, Rules
from simkit.games.fungi.state import FungiState
from simkit.games.fungi.table import Table

MOST_POSITIONS: Final = 10  # of the forest, beyond which cards are only counted
POSITIONS_NEXT: Final = 3  # the first of the forest, as an action leaves it
# What 1 of its preference is worth against `effect_gain`, if a net was not trained with effects.
# The shipped master won most with this, of values from 0.05 to 4.
POINTS_PER_PREFERENCE: Final = 0.25


@final
class PlayerInputs:
    """The inputs of the player who is called `name` in the position of `encoder`."""

    def __init__(self, name: str, encoder: Encoder) -> None:
        position = encoder.position
        self._hand: Final = encoder.zone(f"{name} hand", counted=False)
        self._sticks: Final = position.named(f"{name} sticks")
        self._room: Final = position.named(f"{name} room")
        self._baskets: Final = position.named(f"{name} baskets")
        self._pans: Final = position.named(f"{name} empty pans")
        self._poison: Final = position.named(f"{name} poison")
        self._hidden_days: Final = position.named(f"{name} hidden day cards")
        self._hidden_nights: Final = position.named(f"{name} hidden night cards")
        self._sets: Final = position.named(f"{name} set of")
        self._ready_points: Final = position.named(f"{name} points ready to cook")

    def put(self, player: Player, is_own: bool) -> None:
        """Put what is known of `player`, who is the seat to act if `is_own`."""
        rules = player.rules
        hidden_days: i64 = 0
        hidden_nights: i64 = 0
        for card in rules.cards:
            hidden = player.hidden[card.index]
            self._hand.add(card.index, player.hand[card.index] - (i64(0) if is_own else hidden))
            if card.kind == NIGHT:
                hidden_nights += hidden
            else:
                hidden_days += hidden
        ready_points: i64 = 0
        for species in rules.species:
            mushrooms = known_mushrooms(player, species, is_own)
            if mushrooms > 0:
                self._sets.mark(min(mushrooms, MOST_MARKED))
            if mushrooms >= rules.cook_minimum:
                ready_points += mushrooms * species.points
        self._ready_points.put(float(ready_points))
        self._sticks.count(player.sticks)
        self._room.count(player.room())
        self._baskets.count(player.baskets)
        self._pans.count(player.empty_pans)
        self._poison.count(player.poison_turns_left)
        self._hidden_days.put(float(hidden_days))
        self._hidden_nights.put(float(hidden_nights))


@final
class WantedInputs:
    """The inputs, among those of `encoder`, that say how each player could use one card.

    Args:
        name: What the card is called, such as "forest 3".
        encoder: The encoder of the game.
        of_action: Whether they are inputs of an action, and not of the position.
    """

    def __init__(self, name: str, encoder: Encoder, of_action: bool) -> None:
        inputs = encoder.action if of_action else encoder.position
        self._card: Final = CardInputs(name, inputs, encoder.cards, not of_action)
        self._own: Final = inputs.named(f"{name}, own mushrooms")
        self._rival: Final = inputs.named(f"{name}, rival's mushrooms")
        self._own_points: Final = inputs.named(f"{name}, own points")
        self._rival_points: Final = inputs.named(f"{name}, rival's points")

    def put(self, table: Table, seat: i64, card: Card) -> None:
        """Put `card`, and what `seat` and its rival on `table` are known to hold of its species."""
        self._card.put_one(card.index)
        if card.kind == MUSHROOM:
            own = known_mushrooms(table.player(seat), card, True)
            rival = known_mushrooms(table.player(1 - seat), card, False)
            self._own.put(float(own))
            self._rival.put(float(rival))
            self._own_points.put(float(own * card.points))
            self._rival_points.put(float(rival * card.points))


@final
class FungiEncoder(Encoder):
    """Encodes the decisions of games under `rules`."""

    _table: Table

    def __init__(self, rules: Rules) -> None:
        super().__init__({card.name: _values_of(card) for card in rules.cards}, FEATURES)
        position, action = self.position, self.action
        self._seat: i64 = 0
        self._own: Final = PlayerInputs("own", self)
        self._rival: Final = PlayerInputs("rival's", self)
        self._forest: Final = self.zone("forest")
        self._decay: Final = self.zone("decay")
        self._unseen: Final = self.zone("unseen")
        self._positions: Final = vec[WantedInputs](
            [WantedInputs(f"forest {place + 1}", self, False) for place in range(MOST_POSITIONS)]
        )
        self._cards_left: Final = position.named("cards left")
        self._decay_size: Final = position.named("cards in decay")

        self._kinds: Final = vec[Input]([action.named(name) for name in actions.NAMES])
        self._card: Final = CardInputs("card", action, self.cards)
        self._position: Final = action.named("position")
        self._own_mushrooms: Final = action.named("own mushrooms")
        self._rival_mushrooms: Final = action.named("rival's mushrooms")
        self._night_unseen: Final = action.named("night card unseen")
        self._mushrooms_used: Final = action.named("mushrooms used")
        self._cards_left_after: Final = action.named("cards left after it")
        self._next: Final = vec[WantedInputs](
            [
                WantedInputs(f"then forest {place + 1}", self, True)
                for place in range(POSITIONS_NEXT)
            ]
        )
        # Within one decision, many actions have the same card or leave the same forest.
        self._card_memo: Final = Memo(action, len(rules.cards))
        self._next_memo: Final = Memo(action, POSITIONS_NEXT + 1)

    def encode_position(self, state: State) -> None:
        """Put both players, the forest, the decay and the unseen cards into `position`."""
        table = self._table = cast(FungiState, state).table
        seat = self._seat = state.seat
        self._card_memo.forget()
        self._next_memo.forget()
        self._own.put(table.player(seat), True)
        self._rival.put(table.player(1 - seat), False)
        for place in range(len(table.forest)):
            card = table.card(table.forest[place])
            self._forest.add(card.index)
            if place < MOST_POSITIONS:
                self._positions[place].put(table, seat, card)
        for copy in table.decay:
            self._decay.add(table.deck[copy])
        for card in table.rules.cards:
            self._unseen.add(card.index, unseen_copies(table, seat, card.index))
        self._cards_left.count(table.cards_left())
        self._decay_size.count(len(table.decay))
        if table.rules.has_effects:
            net_weight = 0.0 if table.awaits_effect_action() else POINTS_PER_PREFERENCE
            self.fall_back_on(EFFECT_GAIN, net_weight)

    def encode_action(self, action: i64) -> None:
        """Put the kind of `action`, its card, and the forest that it leaves into `self.action`."""
        table = self._table
        kind = kind_of(action)
        self._kinds[kind].flag()
        has_card = kind != actions.TAKE_DECAY and kind != actions.PASS
        if has_card and not self._card_memo.put_again(card_of(action)):
            self._encode_card(table.rules.cards[card_of(action)])
            self._card_memo.keep(card_of(action))
        if kind == actions.COOK or kind == actions.SELL:
            self._mushrooms_used.count(actions.mushrooms_of(action, table.rules))
        taken: i64 = POSITIONS_NEXT
        cards_left = table.cards_left()
        if kind == actions.TAKE:
            taken = position_of(action)
            cards_left -= 1
            self._position.mark(min(taken, MOST_POSITIONS))
        if cards_left <= MOST_MARKED:
            self._cards_left_after.mark(cards_left)
        taken = min(taken, POSITIONS_NEXT)
        if not self._next_memo.put_again(taken):
            self._encode_next(taken)
            self._next_memo.keep(taken)

    def _encode_next(self, taken: i64) -> None:
        """Put the first cards of the forest, without the one at the position `taken`."""
        table = self._table
        for place in range(i64(POSITIONS_NEXT)):
            before = place + 1 if place >= taken else place
            if before < len(table.forest):
                self._next[place].put(table, self._seat, table.card(table.forest[before]))

    def _encode_card(self, card: Card) -> None:
        table = self._table
        seat = self._seat
        self._card.put_one(card.index)
        self.put_copies(card.index)
        if card.kind == MUSHROOM:
            self._own_mushrooms.count(known_mushrooms(table.player(seat), card, True))
            self._rival_mushrooms.count(known_mushrooms(table.player(1 - seat), card, False))
            self._night_unseen.flag(unseen_copies(table, seat, card.counterpart) > 0)


def known_mushrooms(player: Player, species: Card, is_own: bool) -> i64:
    """Return the mushrooms of `species` that `player` holds: all if `is_own`, else those seen."""
    mushrooms = player.mushrooms(species)
    if is_own:
        return mushrooms
    hidden_nights = player.hidden[species.counterpart] * player.rules.night_mushrooms
    return mushrooms - player.hidden[species.index] - hidden_nights


def _values_of(card: Card) -> dict[str, float]:
    return {
        KINDS[card.kind]: 1.0,
        "points": float(card.points),
        "sticks": float(card.sticks),
        "needs": float(card.needs),
        "wild": float(card.is_wild),
    }
