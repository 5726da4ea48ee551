"""Sizing an effect up from what its steps are worth, without playing it."""

from collections.abc import Mapping

from simkit.kit.effects.language import Language
from simkit.kit.effects.program import DONE, STEP, Actor, Program


class _Usual(Actor):
    def __init__(self, counts: list[int]) -> None:
        self._counts = counts

    def count(self, count: int) -> int:
        return self._counts[count]


def worth_from(
    language: Language, program: Program, place: int, worths: Mapping[str, float], actor: Actor
) -> float:
    """Return what `program` is worth from `place` on, with the best options. Nothing is done.

    Args:
        language: The words of the program.
        program: The effect.
        place: Where to begin.
        worths: What an amount of 1 is worth, by the name of the step. Others are worth 0.
        actor: Who counts.
    """
    if place == DONE:
        return 0.0
    instruction = program.instructions[place]
    worth, ways = 0.0, [instruction.next]
    if instruction.kind == STEP:
        amount: int = instruction.amount_for(actor) if instruction.amount else 1
        worth = worths.get(language.steps[instruction.step].name, 0.0) * amount
    elif instruction.applies_to(actor):
        ways = list(instruction.options)
    return worth + max(worth_from(language, program, way, worths, actor) for way in ways)


def usual_worth(
    language: Language, text: str, worths: Mapping[str, float], counts: Mapping[str, int]
) -> float:
    """Return what all of the effect `text` in `language` is worth in a usual position.

    `worths` has what an amount of 1 is worth, by the name of the step, and `counts` the usual
    number for each count. One that is left out is 0.
    """
    program = language.read(text).program
    actor = _Usual([counts.get(count.name, 0) for count in language.counts])
    return sum(worth_from(language, program, start, worths, actor) for start in program.starts)
