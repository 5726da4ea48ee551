"""Finding what the effects of an action are worth, by trying them out."""

from typing import Final, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64, u64

from simkit.engine.chance import Chance
from simkit.engine.state import State
from simkit.games.fungi.actions import EFFECT, kind_of
from simkit.games.fungi.observation import redeal
from simkit.games.fungi.resolving import (
    BASKETS,
    COOKED,
    DISHES,
    POINTS,
    Counter,
    continue_effect,
    continue_effects,
)
from simkit.games.fungi.rules import AT_END, MUSHROOM, ON_COOK, ON_SELL, Card, Rules
from simkit.games.fungi.state import FungiState
from simkit.games.fungi.table import Table
from simkit.kit.effects.program import DONE
from simkit.kit.effects.trials import Trials

GUESSES: Final = 3  # at the cards that an effect may draw
DEPTH: Final = 100  # more than any effect has choices, so each option is tried to the end

# Rough values in points. Sticks and places in the hand near theirs as a player gets more of them.
CARD_VALUE: Final = 1.5
WILD_VALUE: Final = 1.5  # for being free to join another set than the best one so far
ALL_STICKS_VALUE: Final = 7.0
STICKS_FOR_HALF: Final = 4.0
ALL_ROOM_VALUE: Final = 20.0
ROOM_FOR_HALF: Final = 6.0
TURNS_TO_USE: Final = 4.0  # with fewer turns left, everything but points loses value
# How much of its effect a card in the hand is worth: in a set that is ready, or if no mushroom.
READY_SHARE: Final = 0.9
OTHER_SHARE: Final = 0.5

# What a player gets in a whole game of the printed cards.
USUAL_BASKETS: Final = 2.0
USUAL_DISHES: Final = 4.0
USUAL_COOKED: Final = 15.0


@final
class Forecast(Counter):
    """Counts for `seat` as `table` should be at the end, with the share `game_left` to play."""

    def __init__(self, table: Table, seat: i64, game_left: float) -> None:
        super().__init__(table, seat)
        self._game_left: Final = game_left

    def count(self, count: i64) -> i64:
        """Return the number that the word `count` is likely to stand for at the end."""
        usual = 0.0
        if count == BASKETS:
            usual = USUAL_BASKETS
        elif count == DISHES:
            usual = USUAL_DISHES
        elif count == COOKED:
            usual = USUAL_COOKED
        return super().count(count) + i64(usual * self._game_left + 0.5)


@final
class FungiTrials(Trials):
    """Plays effects out in games that agree with what the seat to act knows, under `rules`."""

    def __init__(self, rules: Rules) -> None:
        self._rules: Final = rules
        self._guesses = vec[FungiState]()
        self._held_values: dict[int, float] = {}
        self._seat: i64 = 0
        self._game_left = 0.0
        self._usable = 0.0
        self._value_to_come: float | None = None  # before any action, and alike in every guess

    def look(self, state: FungiState, game_left: float, turns_left: i64) -> None:
        """Prepare for the decision in `state`, with the share `game_left` and `turns_left`."""
        self._seat = state.seat
        self._usable = min(float(turns_left) / TURNS_TO_USE, 1.0)
        self._game_left = game_left * self._usable
        self._held_values.clear()
        self._value_to_come = None
        self._guesses = vec[FungiState]()
        chance = Chance(u64(state.turn))
        for _guess in range(i64(GUESSES) if self._rules.has_draws else i64(1)):
            guess = state.copy()
            redeal(guess.table, state.seat, chance)
            self._guesses = append(self._guesses, guess)

    def gain(self, action: i64) -> float:
        """Return the points that effects add to the worth of `action`.

        They are those that it sets off, those of the cards that it gains or gives up, and the
        change in what the display should score at the end.
        """
        if self._value_to_come is None:
            before = self._guesses[0].table
            self._value_to_come = self._end_value(before) + self._held_value(before)
        total = 0.0
        for guess in self._guesses:
            after = guess.copy()
            after.act(action)
            total -= self._value(guess.table if kind_of(action) == EFFECT else after.table)
            total -= self._value_to_come
            has_effects = continue_effects(after.table, self._seat)
            table = self._play_out(after).table if has_effects else after.table
            total += self._value(table) + self._end_value(table) + self._held_value(table)
            if not has_effects and guess.table.effects.place == DONE:  # every guess gives the same
                return total
        return total / float(len(self._guesses))

    def played_out(self, action: i64) -> FungiState:
        """Return a game in which `action` and its effects are done, but the turn has not ended."""
        after = self._guesses[0].copy()
        after.act(action)
        return self._play_out(after)

    def worth(self, state: State) -> float:
        """Return how the seat stands against its rival in `state`, in points."""
        table = cast(FungiState, state).table
        return self._value(table) + self._end_value(table)

    def act(self, state: State, action: i64) -> None:
        """Carry out the step or the option `action` in `state`."""
        cast(FungiState, state).act(action)

    def goes_on(self, state: State) -> bool:
        """Make any discards that are due in `state`, and return whether the effect has more."""
        table = cast(FungiState, state).table
        while table.discards_due > 0:
            table.give_up(self._seat, self._plainest_card(table))
        return continue_effect(table, self._seat)

    def _play_out(self, state: FungiState) -> FungiState:
        """Return the game after all the effects in `state`, with the best options."""
        while continue_effects(state.table, self._seat):
            state = cast(FungiState, self.play_on(state, DEPTH))
        return state

    def _plainest_card(self, table: Table) -> i64:
        """Return a card of the hand to discard, and one without an effect if there is one."""
        hand = table.player(self._seat).hand
        found: i64 = -1
        for card in self._rules.cards:
            if hand[card.index] > 0 and (found < 0 or self._rules.cards[found].has_effect):
                found = card.index
        return found

    def _value(self, table: Table) -> float:
        return self._value_to(table, self._seat) - self._value_to(table, 1 - self._seat)

    def _value_to(self, table: Table, seat: i64) -> float:
        """Size up the points, sticks, cards and hand limit of `seat`."""
        rules = self._rules
        player = table.player(seat)
        cards = player.hand_size + min(player.room(), 0)
        for species in rules.species:
            cards += player.hand[species.counterpart] * (rules.night_mushrooms - 1)
        sticks = float(player.sticks)
        room = float(player.baskets * rules.basket_room + player.extra_room)
        means = CARD_VALUE * float(cards) + ALL_STICKS_VALUE * sticks / (sticks + STICKS_FOR_HALF)
        room_value = ALL_ROOM_VALUE * room / (room + ROOM_FOR_HALF)
        return float(player.score) + self._usable * means + self._game_left * room_value

    def _end_value(self, table: Table) -> float:
        return float(Forecast(table, self._seat, self._game_left).end_points())

    def _held_value(self, table: Table) -> float:
        """Size up the effects that the cards in the hand will have if they are cooked or sold."""
        rules = self._rules
        player = table.player(self._seat)
        total = 0.0
        for card in rules.cards:
            if card.has_effect and player.hand[card.index] > 0:
                share = OTHER_SHARE
                if card.kind == MUSHROOM:
                    fullness = float(player.mushrooms(card)) / float(rules.cook_minimum)
                    share = READY_SHARE * min(fullness, 1.0)
                each = share * self._value_of_use(card) + (WILD_VALUE if card.is_wild else 0.0)
                total += float(player.hand[card.index]) * each
        return self._usable * total

    def _value_of_use(self, card: Card) -> float:
        """Return what the effects of one copy of `card` give on cooking it, or on a better sale."""
        if card.index not in self._held_values:
            forecast = Forecast(self._guesses[0].table, self._seat, self._game_left)
            at_end = card.program.total(forecast, card.program.starts[AT_END], POINTS)
            cooked = self._value_of_trigger(card, ON_COOK) + float(at_end)
            sold = self._value_of_trigger(card, ON_SELL)
            self._held_values[card.index] = max(cooked, sold) if sold > 0.0 else cooked
        return self._held_values[card.index]

    def _value_of_trigger(self, card: Card, trigger: i64) -> float:
        if card.program.starts[trigger] == DONE:
            return 0.0
        before = self._guesses[0]
        state = before.copy()
        state.table.effects.begin(card.index, trigger)
        state.table.discards_due = 0
        after = cast(FungiState, self.play_on(state, DEPTH))
        return self._value(after.table) - self._value(before.table)
