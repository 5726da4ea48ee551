"""Carrying out the effects that have been set off, of which each step is an action of its own."""

from operator import index
from typing import Final

from mypy_extensions import i64

from simkit.engine.ints import Ints
from simkit.games.fungi import actions
from simkit.games.fungi.rules import AT_END
from simkit.games.fungi.seat import Seat
from simkit.games.fungi.table import Table
from simkit.kit.effects.program import DONE, Actor

# The steps, in the order of words.py. A designer's own come after WILD.
GAIN_STICKS: Final = 0
LOSE_STICKS: Final = 1
POINTS: Final = 2
DRAW_CARDS: Final = 3
DRAW_NIGHT_CARDS: Final = 4
DISCARD_CARDS: Final = 5
HAND_ROOM: Final = 6

# The counts, likewise.
STICKS: Final = 0
CARDS: Final = 1
BASKETS: Final = 2
EMPTY_PANS: Final = 3
DISHES: Final = 4
COOKED: Final = 5


class Counter(Actor):
    """Counts for `seat` on `table`."""

    def __init__(self, table: Table, seat: i64) -> None:
        self.table: Final = table
        self.seat: Final = seat

    def count(self, count: i64) -> i64:
        """Return the number that the word `count` stands for now. Both players know it."""
        player = self.table.player(self.seat)
        if count == STICKS:
            return player.sticks
        if count == CARDS:
            return player.hand_size
        if count == BASKETS:
            return player.baskets
        if count == EMPTY_PANS:
            return player.empty_pans
        if count == DISHES:
            return player.dishes()
        if count == COOKED:
            return player.mushrooms_cooked
        return index(self.table.rules.language.counts[count].counts(Seat(self.table, self.seat)))

    def end_points(self) -> i64:
        """Return what the effects `at end` in the seat's display score by these counts."""
        display = self.table.player(self.seat).display
        points: i64 = 0
        for card in self.table.rules.scored_at_end:
            if display[card.index] > 0:
                each = card.program.total(self, card.program.starts[AT_END], POINTS)
                points += display[card.index] * each
        return points


def score_of(table: Table, seat: i64) -> i64:
    """Return the score that `seat` would have if the game on `table` ended now."""
    score = table.player(seat).score
    if len(table.rules.scored_at_end) > 0:
        score += Counter(table, seat).end_points()
    return score


def set_off_cards(table: Table, seat: i64, action: i64, trigger: i64) -> None:
    """Set off `trigger` for the cards of a dish or a sale: day cards, wild cards, seasonings."""
    effects = table.effects
    effects.queue(seat, actions.card_of(action), trigger, actions.day_cards_of(action))
    for card in table.rules.wilds:
        effects.queue(seat, card.index, trigger, actions.seasoning_copies_of(action, card))
    for card in table.rules.seasonings:
        effects.queue(seat, card.index, trigger, actions.seasoning_copies_of(action, card))


def continue_effects(table: Table, seat: i64) -> bool:
    """Go on with the effects of `seat`, in order, and return whether one needs an action."""
    while not continue_effect(table, seat):
        if not table.effects.begin_next(seat):
            return False
    return True


def continue_effect(table: Table, seat: i64) -> bool:
    """Go on with the one effect of `seat` that is under way, and return whether it needs more."""
    if table.discards_due > 0:
        return True
    return table.effects.place != DONE and table.effects.go_on(Counter(table, seat))


def list_effect_actions(table: Table, seat: i64, out: Ints) -> None:
    """Add to `out` the step that the effect of `seat` has come to, or else its options."""
    effects = table.effects
    if effects.is_at_step():
        amount = effects.amount(Counter(table, seat))
        out.add(actions.encode(actions.EFFECT, effects.card, effects.step(), amount))
    else:
        for option in range(i64(len(effects.options()))):
            out.add(actions.encode_option(effects.card, effects.place, option))


def apply_effect_action(table: Table, seat: i64, action: i64) -> None:
    """Carry out for `seat` the step or the option in `action`."""
    if actions.is_option(action):
        table.effects.choose(actions.amount_of(action))
    else:
        _do_step(table, seat, actions.step_of(action), actions.amount_of(action))
        table.effects.finish_step()


def _do_step(table: Table, seat: i64, step: i64, amount: i64) -> None:
    player = table.player(seat)
    if step == GAIN_STICKS:
        table.give_sticks(seat, amount)
    elif step == LOSE_STICKS:
        table.take_sticks(seat, amount)
    elif step == POINTS:
        player.score += amount
    elif step == DRAW_CARDS:
        for _card in range(min(amount, table.deck_left())):
            table.draw_unseen(seat, False)
    elif step == DRAW_NIGHT_CARDS:
        for _card in range(amount):
            table.draw_night_card(seat)
    elif step == DISCARD_CARDS:
        table.discards_due = min(amount, player.hand_size)
    elif step == HAND_ROOM:
        player.extra_room += amount
    else:
        table.rules.language.steps[step].does(Seat(table, seat), amount)
