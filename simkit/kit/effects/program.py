"""An effect in the form that is played: numbered instructions, each of which names the next.

How far an effect has got is therefore one number, its place, which a state can keep and copy.
"""

from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

DONE: Final = -1
"""The place of an effect that is over, or that has nothing to do."""
NO_COUNT: Final = -1

# The kinds of instruction.
STEP: Final = 0
CONDITION: Final = 1
PRICE: Final = 2
CHOICE: Final = 3
LOOP: Final = 4

# The kinds of loop. Only a table with the standard words plays them.
TIMES: Final = 0
UNTIL: Final = 1
EACH_RIVAL: Final = 2
EACH_PLAYER: Final = 3

# The options of a price.
PAY: Final = 0
DECLINE: Final = 1

# A comparison has a bit for each outcome that satisfies it.
LESS: Final = 1
EQUAL: Final = 2
GREATER: Final = 4


@mypyc_attr(allow_interpreted_subclasses=True)
class Actor:
    """The game's side of an effect: it counts and acts for the player whose card it is.

    A word is known by its position among the steps, or the counts, of the game's language.
    """

    def count(self, count: i64) -> i64:
        """Return the number that the word `count` stands for now."""
        raise NotImplementedError

    def do(self, step: i64, amount: i64) -> bool:
        """Carry out `step` with `amount`, or return True if it must wait for a decision."""
        raise NotImplementedError


@final
class Caller(Actor):
    """An actor that calls the functions which the words were declared with.

    A count's function is given the `subjects`. A step's function is given them and then the
    amount, and returns True if the step must wait for a decision.

    Args:
        language: The game's `Language`.
        *subjects: What the functions need, such as the table and a seat.
    """

    def __init__(self, language: Any, *subjects: Any) -> None:
        self._language: Final = language
        self._subjects: Final = subjects

    def count(self, count: i64) -> i64:
        """Return what the function of the word `count` gives."""
        return int(self._language.counts[count].counts(*self._subjects))

    def do(self, step: i64, amount: i64) -> bool:
        """Call the function of `step` with `amount`, and return whether the step must wait."""
        return self._language.steps[step].does(*self._subjects, amount) is True


@final
class Instruction:
    """One step, condition, price, choice or loop.

    Args:
        kind: STEP, CONDITION, PRICE, CHOICE or LOOP.
        next: The place to go on at: after a step, or else if the body is left out.
        options: The place where each option begins. A condition has its body, and a price has
            the step that pays it and then `next`. A loop has its body, which ends in DONE.
        labels: For a price or a choice, each option as a sheet writes it.

    Attributes:
        step: The word of a step, or the kind of a loop.
        amount: A step's amount or 0, a price, or the number that a condition compares with.
        count: The word that is counted, or NO_COUNT.
        every: How many of `count` earn a step's amount once.
        most: The largest amount that counting can give.
        comparison: The outcomes that satisfy a condition or let a price be paid.
        is_theirs: Whether a choice or a price is for another player than the card's.
    """

    def __init__(self, kind: i64, next: i64, options: list[int], labels: list[str]) -> None:
        self.kind: Final = kind
        self.next: Final = next
        self.options: Final = vec[i64](options)
        self.labels: Final = labels
        self.step: i64 = 0
        self.amount: i64 = 0
        self.count: i64 = NO_COUNT
        self.every: i64 = 1
        self.most: i64 = 0
        self.comparison: i64 = EQUAL | GREATER
        self.is_theirs = False

    def amount_for(self, actor: Actor) -> i64:
        """Return the amount of this step as `actor` counts it now."""
        if self.count == NO_COUNT:
            return self.amount
        return min(self.amount * (max(actor.count(self.count), 0) // self.every), self.most)

    def applies_to(self, actor: Actor) -> bool:
        """Return whether this holds, can be paid or has anything to do, as `actor` counts."""
        if self.count == NO_COUNT:
            return True
        if self.kind == STEP:
            return self.amount_for(actor) != 0
        number = actor.count(self.count)
        if number == self.amount:
            return self.comparison & EQUAL != 0
        return self.comparison & (LESS if number < self.amount else GREATER) != 0


@final
class Program:
    """All that one card does. An instruction leads only to earlier ones, so play always ends.

    Args:
        instructions: The instructions. A place is a position in this list.
        starts: For each trigger of the language, the place where its effect begins, or DONE.

    Attributes:
        only_lists_steps: Whether it has no condition, price, choice or counted amount.
    """

    def __init__(self, instructions: list[Instruction], starts: list[int]) -> None:
        self.instructions: Final = vec[Instruction](instructions)
        self.starts: Final = vec[i64](starts)
        self.only_lists_steps: Final = all(
            each.kind == STEP and each.count == NO_COUNT for each in instructions
        )

    def __deepcopy__(self, memo: dict[int, object]) -> "Program":
        return self

    def next_stop(self, actor: Actor, place: i64) -> i64:
        """Return the first step, choice or price from `place` on as `actor` counts, or DONE.

        A step whose counted amount is 0 is left out, as is a price that cannot be paid.
        """
        while place != DONE:
            instruction = self.instructions[place]
            if not instruction.applies_to(actor):
                place = instruction.next
            elif instruction.kind == CONDITION:
                place = instruction.options[0]
            else:
                break
        return place

    def play(self, actor: Actor, place: i64) -> i64:
        """Have `actor` do each step from `place`. Return the place that must wait, or DONE."""
        while (place := self.next_stop(actor, place)) != DONE:
            stop = self.instructions[place]
            if stop.kind != STEP or actor.do(stop.step, stop.amount_for(actor)):
                break
            place = stop.next
        return place

    def options(self, place: i64) -> list[str]:
        """Return the options of the choice or price at `place`. A step that waits has none."""
        return self.instructions[place].labels

    def chosen(self, place: i64, option: i64) -> i64:
        """Return the place to play from, once the player has taken that `option` at `place`."""
        return self.instructions[place].options[option]

    def after(self, place: i64) -> i64:
        """Return the place to play from, once the step that waited at `place` is finished."""
        return self.instructions[place].next

    def total(self, actor: Actor, place: i64, step: i64) -> i64:
        """Return how much of `step` the effect would give `actor` from `place`, doing nothing.

        This suits scoring. It leaves out whatever has a price or is an option of a choice.
        """
        total: i64 = 0
        while place != DONE:
            instruction = self.instructions[place]
            place = instruction.next
            if instruction.kind == STEP and instruction.step == step:
                total += instruction.amount_for(actor)
            elif instruction.kind == CONDITION and instruction.applies_to(actor):
                place = instruction.options[0]
        return total

    def steps_from(self, start: i64) -> vec[Instruction]:
        """Return every step that could follow `start`, whatever is counted and chosen."""
        reached = {int(start)}
        steps = vec[Instruction]()
        for place in range(int(start), DONE, -1):
            if place in reached:
                instruction = self.instructions[place]
                reached.update([instruction.next, *instruction.options])
                if instruction.kind == STEP:
                    steps = append(steps, instruction)
        return steps
