"""Carrying out a card's effect, from its trigger to its last step."""

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.games.pilzfest.counts import Counter
from simkit.games.pilzfest.effects import effect_at
from simkit.games.pilzfest.improvements import Improvement
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.legal_actions import list_effect_uses
from simkit.games.pilzfest.table import Table
from simkit.kit.effects.program import DONE


def set_off(table: Table, seat: i64, copy: i64, board: i64, trigger: i64) -> None:
    """Begin what `trigger` has the card `copy` on `board` do, unless `seat` is the automata."""
    effect = table.rules.copies[copy].effect
    if effect.program.starts[trigger] != DONE and seat != table.rules.automata:
        turn = table.turn
        turn.effect_copy = copy
        turn.trigger = trigger
        turn.board = board
        table.effects.begin(table.rules.copies[copy].index, trigger)


def use_step(table: Table, seat: i64, target: i64) -> None:
    """Use the current step once for `seat`, on `target` or NONE."""
    turn = table.turn
    turn.used_on = append(turn.used_on, target)
    effect_at(table.rules, table.effects.step()).use(table, seat, target, turn.amount)


def finish_step(table: Table) -> None:
    """Go on from the current step to whatever follows it."""
    table.effects.finish_step()
    table.turn.used_on = vec[i64]()


def continue_effect(table: Table, seat: i64) -> None:
    """Carry on with the effect of `seat` until it asks for an action, or is over."""
    turn = table.turn
    if turn.tile_turned_up != NONE or table.field.lifted_from != NONE or turn.cards_to_give_up > 0:
        return
    if len(turn.used_on) > 0:
        if _has_use(table, seat):
            return
        finish_step(table)
    effects = table.effects
    counter = Counter(table, seat)
    while effects.go_on(counter):
        if not effects.is_at_step() or _begin_step(table, seat, effects.amount(counter)):
            return
        effects.finish_step()
    turn.effect_copy = NONE


def _begin_step(table: Table, seat: i64, amount: i64) -> bool:
    """Fix the `amount` for all the uses of the step, and return whether `seat` has one to make.

    An improvement on a plain card is made at once instead.
    """
    table.turn.amount = amount
    effect = effect_at(table.rules, table.effects.step())
    if isinstance(effect, Improvement) and table.effect_card().effect.is_plain:
        if effect.can_use(table, seat, NONE):
            effect.use(table, seat, NONE, amount)
        return False
    return _has_use(table, seat)


def _has_use(table: Table, seat: i64) -> bool:
    uses = table.scratch.tiles
    uses.clear()
    list_effect_uses(table, seat, uses)
    return uses.size > 0
