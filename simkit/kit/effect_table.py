"""A table that plays the effects of its cards."""

from collections.abc import Mapping
from typing import Any, ClassVar

from simkit.errors import GameMistake
from simkit.kit.decorators import feature, move
from simkit.kit.effects.program import DONE, Caller
from simkit.kit.effects.worth import worth_from
from simkit.kit.table import Table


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
    # What the seats see of the interpreter. Learned bots have inputs of these names.
    effect_card = ""
    effect_place = DONE

    def set_off(self, card: Any, trigger: str) -> None:
        """Begin what `card` does at the `trigger` of that name, for the seat to act."""
        if self.effect_card:
            raise GameMistake(f"the effect of {self.effect_card} is still under way")
        program, moment = card.does.program, card.language.trigger(trigger)
        if program.only_lists_steps:
            program.play(Caller(card.language, self, self.seat), program.starts[moment])
        else:
            self._components.effects.begin(self._components.setup.sheet.number_of(card), moment)
            self._go_on(card)

    def effect_moves(self) -> list[Any]:
        """Return the legal moves of the effect that is under way, or none if there is none."""
        if not self.effect_card:
            return []
        card, effects = self.card_named(self.effect_card), self._components.effects
        if not effects.is_at_step():
            return [(self.choose_option, card, option) for option in effects.options()]
        amount = effects.amount(Caller(card.language, self, self.seat))
        return [(self.use_effect, card, card.language.steps[effects.step()].name, amount)]

    def amount_of(self, step: str, card: Any, trigger: str, seat: int) -> int:
        """Return the most of `step` that `card` could give `seat` at `trigger`. Nothing is done."""
        start = card.does.program.starts[card.language.trigger(trigger)]
        return int(self._worth_from(card, start, {step: 1}, seat))

    @feature
    def option_gain(self, card: Any, option: str) -> float:
        """What the rest of the effect is worth with this option."""
        effects = self._components.effects
        start = card.does.program.chosen(effects.place, effects.options().index(option))
        return self._worth_from(card, start, self.WORTHS, self.seat)

    @move
    def use_effect(self, card: Any, effect: str, amount: int) -> None:
        """For the engine: carry out the step of `card` called `effect`, with `amount`."""
        Caller(card.language, self, self.seat).do(card.language.step(effect), amount)
        self._components.effects.finish_step()
        self._go_on(card)

    @move
    def choose_option(self, card: Any, option: str) -> None:
        """For the engine: take that `option` of the choice or the price of `card`."""
        effects = self._components.effects
        effects.choose(effects.options().index(option))
        self._go_on(card)

    def _go_on(self, card: Any) -> None:
        effects = self._components.effects
        is_under_way = effects.go_on(Caller(card.language, self, self.seat))
        self.effect_place = effects.place
        self.effect_card = card.name if is_under_way else ""

    def _worth_from(self, card: Any, place: int, worths: Mapping[str, float], seat: int) -> float:
        caller = Caller(card.language, self, seat)
        return worth_from(card.language, card.does.program, place, worths, caller)


def bookkeeping_in(seen: Mapping[str, Any]) -> list[str]:
    """Return the entries that an `EffectTable` has in `seen`, and that tell a person nothing."""
    if "effect_place" not in seen or "effect_card" not in seen:
        return []
    return ["effect_place"] if seen["effect_card"] else ["effect_place", "effect_card"]
