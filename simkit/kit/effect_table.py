"""A table that plays the effects of its cards."""

from collections.abc import Mapping
from typing import Any, ClassVar

from simkit.errors import GameMistake
from simkit.kit.decorators import feature, move
from simkit.kit.effects.program import DONE, NO_COUNT, STEP, Actor, Caller, Program
from simkit.kit.effects.worth import worth_from
from simkit.kit.table import Table


class _Waiter(Actor):
    """Counts as `caller` does, but waits at every step."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller

    def count(self, count: int) -> int:
        return self._caller.count(count)

    def do(self, step: int, amount: int) -> bool:
        return True


class EffectTable(Table):
    """A `Table` that plays [effects](effects.md) for you, if its cards are an `EffectRow`.

    Call `set_off` in a move, and have `legal_moves` yield only the `effect_moves` for as long as
    there are any. The function of a word is given the table and the seat, and a step's function
    then the amount. It cannot ask the player anything.

    A cell that only lists steps is done within the move that sets it off. In any other, each step
    is a move `use_effect`, and each choice or price is a move `choose_option`.

    Attributes:
        WORTHS: What an amount of 1 is worth, by the name of the step, in any unit. The feature
            `option_gain` adds these up. A step that is left out is worth 0.
    """

    WORTHS: ClassVar[Mapping[str, float]] = {}
    effect_card = ""
    effect_place = DONE

    def set_off(self, card: Any, trigger: str) -> None:
        """Begin what `card` does at the `trigger` of that name, for the seat to act."""
        if self.effect_card:
            raise GameMistake(f"the effect of {self.effect_card} is still under way")
        program: Program = card.does.program
        start = program.starts[card.language.trigger(trigger)]
        if all(each.kind == STEP and each.count == NO_COUNT for each in program.instructions):
            program.play(Caller(card.language, self, self.seat), start)
        else:
            self._go_on(card, start)

    def effect_moves(self) -> list[Any]:
        """Return the legal moves of the effect that is under way, or none if there is none."""
        if not self.effect_card:
            return []
        card = self.card_named(self.effect_card)
        waiting = card.does.program.instructions[self.effect_place]
        if waiting.kind != STEP:
            return [(self.choose_option, card, option) for option in waiting.labels]
        amount = waiting.amount_for(Caller(card.language, self, self.seat))
        return [(self.use_effect, card, card.language.steps[waiting.step].name, amount)]

    def amount_of(self, step: str, card: Any, trigger: str, seat: int) -> int:
        """Return the most of `step` that `card` could give `seat` at `trigger`. Nothing is done."""
        start = card.does.program.starts[card.language.trigger(trigger)]
        return int(self._worth_from(card, start, {step: 1}, seat))

    @feature
    def option_gain(self, card: Any, option: str) -> float:
        """What the rest of the effect is worth with this option."""
        return self._worth_from(card, self._start_of(card, option), self.WORTHS, self.seat)

    @move
    def use_effect(self, card: Any, effect: str, amount: int) -> None:
        """For the engine: carry out the step of `card` called `effect`, with `amount`."""
        Caller(card.language, self, self.seat).do(card.language.step(effect), amount)
        self._go_on(card, card.does.program.after(self.effect_place))

    @move
    def choose_option(self, card: Any, option: str) -> None:
        """For the engine: take that `option` of the choice or the price of `card`."""
        self._go_on(card, self._start_of(card, option))

    def _start_of(self, card: Any, option: str) -> int:
        program: Program = card.does.program
        return program.chosen(self.effect_place, program.options(self.effect_place).index(option))

    def _go_on(self, card: Any, place: int) -> None:
        waiter = _Waiter(Caller(card.language, self, self.seat))
        self.effect_place = card.does.program.play(waiter, place)
        self.effect_card = "" if self.effect_place == DONE else card.name

    def _worth_from(self, card: Any, place: int, worths: Mapping[str, float], seat: int) -> float:
        caller = Caller(card.language, self, seat)
        return worth_from(card.language, card.does.program, place, worths, caller)
