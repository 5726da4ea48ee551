"""A game of Fungi: what each action does, and how a turn and the game end."""

from typing import Any, Final, final

from librt.vecs import pop
from mypy_extensions import i64

from simkit.engine.chance import Chance
from simkit.engine.ints import Ints
from simkit.engine.log import HELD, SCORED, TAKEN
from simkit.engine.state import State
from simkit.games.fungi import observation
from simkit.games.fungi.actions import (
    COOK,
    DISCARD,
    EFFECT,
    LAY_PAN,
    PASS,
    SELL,
    TAKE,
    TAKE_DECAY,
    card_of,
    day_cards_of,
    kind_of,
    mushrooms_of,
    night_cards_of,
    points_of,
    position_of,
    seasoning_copies_of,
)
from simkit.games.fungi.legal_actions import list_legal_actions
from simkit.games.fungi.player import Player
from simkit.games.fungi.resolving import (
    apply_effect_action,
    continue_effects,
    list_effect_actions,
    score_of,
    set_off_cards,
)
from simkit.games.fungi.rules import ON_COOK, ON_SELL, PAN, SEASONING, SEATS
from simkit.games.fungi.table import LAID, SOLD, Table, count_components


@final
class FungiState(State):
    """A game of Fungi in progress.

    Args:
        table: The game's cards and sticks, which the state changes as actions are applied.
    """

    def __init__(self, table: Table) -> None:
        super().__init__(SEATS)
        self.table: Final = table

    def list_actions(self, out: Ints) -> None:
        """Add the code of each legal action of the seat to act to `out`."""
        table = self.table
        if table.awaits_effect_action():
            list_effect_actions(table, self.seat, out)
        else:
            list_legal_actions(table, table.player(self.seat), out)

    def begin_turn(self) -> None:
        """Begin the turn of the seat to act, with the effects of any cards that it was dealt."""
        self.table.has_acted = False
        continue_effects(self.table, self.seat)

    def apply(self, action: i64) -> None:
        """Carry out the legal `action`, then end the turn unless effects or discards are left."""
        table = self.table
        self.act(action)
        if table.rules.has_effects and self._turn_goes_on(kind_of(action)):
            return
        player = table.player(self.seat)
        if table.cards_left() == 0:
            self._end_game()
        elif player.room() >= 0:
            self._end_turn(player)

    def _turn_goes_on(self, kind: i64) -> bool:
        """Return whether an action of that `kind` leaves an effect, or the turn's own action."""
        table = self.table
        if kind != EFFECT and kind != DISCARD:
            table.has_acted = True
        return continue_effects(table, self.seat) or not table.has_acted

    def act(self, action: i64) -> None:
        """Carry out the legal `action` alone. The effects that it sets off are left waiting."""
        table = self.table
        player = table.player(self.seat)
        kind = kind_of(action)
        if kind == TAKE:
            self._take(player, position_of(action))
        elif kind == TAKE_DECAY:
            # The limit is checked only afterwards, so the order of gaining makes no difference.
            for copy in table.decay:
                self._gain(copy)
            table.clear_decay()
        elif kind == LAY_PAN:
            self._lay_pan(player, card_of(action))
        elif kind == COOK:
            self._cook(player, action)
        elif kind == SELL:
            self._sell(player, action)
        elif kind == DISCARD:
            table.give_up(self.seat, card_of(action))
        elif kind == EFFECT:
            apply_effect_action(table, self.seat, action)

    def _take(self, player: Player, position: i64) -> None:
        table = self.table
        price = table.rules.price(position)
        player.sticks -= price
        table.supply += price
        table.forest, copy = pop(table.forest, position)
        self._gain(copy)

    def _gain(self, copy: i64) -> None:
        card = self.table.card(copy)
        self.table.log.event(TAKEN, self.seat, card.index)
        self.table.gain(self.seat, card, False)

    def _move_to_display(self, player: Player, event: i64, card: i64, copies: i64) -> None:
        player.remove_from_hand(card, copies)
        player.display[card] += copies
        self.table.log.event(event, self.seat, card, copies)

    def _lay_pan(self, player: Player, pan: i64) -> None:
        self._move_to_display(player, LAID, pan, 1)
        player.empty_pans += 1

    def _cook(self, player: Player, action: i64) -> None:
        rules = self.table.rules
        if player.empty_pans == 0:
            self._lay_pan(player, player.pan_in_hand())
        player.empty_pans -= 1
        species = rules.cards[card_of(action)]
        self._move_to_display(player, SCORED, species.index, day_cards_of(action))
        self._move_to_display(player, SCORED, species.counterpart, night_cards_of(action))
        for seasoning in rules.seasonings:
            self._move_to_display(
                player, SCORED, seasoning.index, seasoning_copies_of(action, seasoning)
            )
        for wild in rules.wilds:
            self._move_to_display(player, SCORED, wild.index, seasoning_copies_of(action, wild))
        player.score += points_of(action, rules)
        player.mushrooms_cooked += mushrooms_of(action, rules)
        if rules.has_effects:
            set_off_cards(self.table, self.seat, action, ON_COOK)

    def _sell(self, player: Player, action: i64) -> None:
        table = self.table
        species = table.rules.cards[card_of(action)]
        self._discard_sold(player, species.index, day_cards_of(action))
        self._discard_sold(player, species.counterpart, night_cards_of(action))
        for wild in table.rules.wilds:
            self._discard_sold(player, wild.index, seasoning_copies_of(action, wild))
        table.give_sticks(self.seat, species.sticks * mushrooms_of(action, table.rules))
        if table.rules.has_effects:
            set_off_cards(table, self.seat, action, ON_SELL)

    def _discard_sold(self, player: Player, card: i64, copies: i64) -> None:
        player.remove_from_hand(card, copies)
        self.table.discards[card] += copies
        self.table.log.event(SOLD, self.seat, card, copies)

    def _end_turn(self, player: Player) -> None:
        table = self.table
        if player.poison_turns_left > 0:
            table.wear_off_poison(self.seat)
        if len(table.forest) > 0:
            table.decay_first_card()
        table.refill_forest()
        if len(table.forest) == 0:
            self._end_game()
        else:
            self.seat = 1 - self.seat
            self.turn += 1
            if table.rules.has_effects:
                self.begin_turn()

    def _end_game(self) -> None:
        self.over = True
        log = self.table.log
        if log.full:
            for seat in range(self.seats):
                hand = self.table.player(seat).hand
                for card in range(len(hand)):
                    log.event(HELD, seat, card, hand[card])

    def log_offers(self, actions: Ints) -> None:
        """Log the forest and decay cards that the legal `actions` could take."""
        table = self.table
        for index in range(actions.size):
            action = actions.at(index)
            if kind_of(action) == TAKE:
                table.log.offer(self.seat, card_of(action), table.forest[position_of(action)])
            elif action == TAKE_DECAY:
                for copy in table.decay:
                    table.log.offer(self.seat, table.deck[copy], copy)

    def uses(self, action: i64, card: i64) -> bool:
        """Return whether a ban on `card` forbids the legal `action`.

        A night card counts as its species. Taking the decay pile uses only the cards that take
        effect at once, which are baskets, moons, fly agarics and most special cards.
        """
        table = self.table
        banned = table.rules.cards[card]
        kind = kind_of(action)
        if kind == TAKE_DECAY:
            for copy in table.decay:
                if table.deck[copy] == card:
                    return not banned.can_be_hidden
            return False
        if kind in (COOK, SELL) and (banned.kind == SEASONING or banned.is_wild):
            return seasoning_copies_of(action, banned) > 0
        if kind == COOK and banned.kind == PAN:
            player = table.player(self.seat)
            return player.empty_pans == 0 and player.pan_in_hand() == card
        return kind not in (DISCARD, PASS, EFFECT) and card_of(action) == card

    def takes_card(self, action: i64, card: i64) -> bool:
        """Return whether `action`, which uses `card`, takes it from the forest."""
        return kind_of(action) == TAKE

    def may_win_this_turn(self) -> bool:
        """Return whether the cards could run out: the player takes one, and another decays."""
        if self.table.rules.has_effects:  # they can score after a discard, and empty the deck
            return len(self.table.forest) <= 2
        if (
            self.table.player(self.seat).room() < 0
        ):  # only discards are left, and they score nothing
            return self.table.cards_left() <= 1 and self.win_share(self.seat) == 1.0
        return self.table.cards_left() <= 2

    def luck_bears_on_win(self, action: i64) -> bool:
        """Return whether an effect could draw a card that scores. None is cooked in that turn."""
        return self.table.rules.has_draws and self.table.deck_left() > 0

    def copy(self) -> "FungiState":
        """Return an independent copy of the game that logs nothing."""
        clone = FungiState(self.table.copy())
        clone.keep_pace(self)
        return clone

    def score(self, seat: i64) -> i64:
        """Return the points of all that `seat` has cooked, and of its effects."""
        return score_of(self.table, seat)

    def tiebreak(self, seat: i64) -> i64:
        """Return the number of mushrooms that `seat` has cooked."""
        return self.table.player(seat).mushrooms_cooked

    def observe(self, seat: i64) -> dict[str, Any]:
        """Return all that `seat` knows as plain data, with the turn and the seat to act."""
        return {"turn": self.turn, "seat": self.seat, **observation.observe(self.table, seat)}

    def redeal(self, seat: i64, chance: Chance) -> None:
        """Use `chance` to deal again the decks and the hand cards that `seat` has not seen."""
        observation.redeal(self.table, seat, chance)

    def census(self) -> dict[str, int]:
        """Return the number of sticks and of each card, wherever they are."""
        return count_components(self.table)
