"""Carrying out a card's effect, from its trigger to its last step."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.games.pilzfest.counts import Counter
from simkit.games.pilzfest.effects import effect_at
from simkit.games.pilzfest.improvements import Improvement
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.legal_actions import list_effect_uses
from simkit.games.pilzfest.table import Table
from simkit.kit.effects.program import DONE


@final
class Resolver(Counter):
    """Takes up each step of the effect that is under way."""

    def do(self, step: i64, amount: i64) -> bool:
        """Return whether `step` with `amount` can be used, which is then an action of the seat.

        An improvement on a plain card is made at once instead.
        """
        table = self.table
        table.turn.step = step
        table.turn.amount = amount
        effect = effect_at(table.rules, step)
        if isinstance(effect, Improvement) and table.effect_card().effect.is_plain:
            if effect.can_use(table, self.seat, NONE):
                effect.use(table, self.seat, NONE, amount)
            return False
        return _has_use(table, self.seat)


def set_off(table: Table, seat: i64, copy: i64, board: i64, trigger: i64) -> None:
    """Begin what `trigger` has the card `copy` on `board` do, unless `seat` is the automata."""
    effect = table.rules.copies[copy].effect
    place = effect.program.starts[trigger]
    if place != DONE and seat != table.rules.automata:
        turn = table.turn
        turn.effect_copy = copy
        turn.trigger = trigger
        turn.board = board
        turn.place = place
        if table.log.narrating and not effect.is_plain:
            table.log.notes.append(f"its effect is {effect.texts[trigger]}")


def use_step(table: Table, seat: i64, target: i64) -> None:
    """Use the current step once for `seat`, on `target` or NONE."""
    turn = table.turn
    turn.used_on = append(turn.used_on, target)
    effect_at(table.rules, turn.step).use(table, seat, target, turn.amount)


def finish_step(table: Table) -> None:
    """Go on from the current step to whatever follows it."""
    table.turn.place = table.program_card().effect.program.after(table.turn.place)
    table.turn.used_on = vec[i64]()


def choose_option(table: Table, option: i64) -> None:
    """Take that `option` of the current choice or price."""
    table.turn.place = table.program_card().effect.program.chosen(table.turn.place, option)


def continue_effect(table: Table, seat: i64) -> None:
    """Carry on with the effect of `seat` until it asks for an action, or is over."""
    turn = table.turn
    if turn.tile_turned_up != NONE or table.field.lifted_from != NONE or turn.cards_to_give_up > 0:
        return
    if len(turn.used_on) > 0:
        if _has_use(table, seat):
            return
        finish_step(table)
    resolver = Resolver(table, seat)
    turn.place = table.program_card().effect.program.play(resolver, turn.place)
    if turn.place == DONE and turn.copied != NONE:
        turn.copied = NONE
        turn.place = table.effect_card().effect.program.play(resolver, turn.place_after_copy)
    if turn.place == DONE:
        turn.effect_copy = NONE


def _has_use(table: Table, seat: i64) -> bool:
    uses = table.scratch.tiles
    uses.clear()
    list_effect_uses(table, seat, uses)
    return uses.size > 0
