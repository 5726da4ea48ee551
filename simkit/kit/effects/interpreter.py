"""Playing the effects of one game: which one is under way, how far it has got, and which wait."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from simkit.kit.effects.program import DONE, STEP, Actor, Instruction, Program


@final
@mypyc_attr(acyclic=True)
class Waiting:
    """What `card` does for `seat` at `trigger`, which has been set off and has not begun."""

    def __init__(self, seat: i64, card: i64, trigger: i64) -> None:
        self.seat: Final = seat
        self.card: Final = card
        self.trigger: Final = trigger


@final
@mypyc_attr(acyclic=True)
class Interpreter:
    """Leads a game through its cards' effects, from one step, choice or price to the next.

    The game calls `go_on`. If that stops at `options`, the game has the player `choose` one.
    Otherwise it carries out the `step`, in as many actions as it needs, and calls `finish_step`.

    Args:
        programs: The effect of each card. A card is known by its position here.

    Attributes:
        card: The card whose program is being played, if one is.
        place: How far that program has got, or DONE.
        waiting: The effects that have not begun, in the order in which they were set off.
    """

    def __init__(self, programs: vec[Program]) -> None:
        self._programs: Final = programs
        self.card: i64 = 0
        self.place: i64 = DONE
        self.waiting = vec[Waiting]()
        self._interrupted = vec[i64]()  # a card and then a place, for each effect to go back to

    def copy_from(self, other: "Interpreter") -> None:
        """Make this new interpreter an independent copy of `other`."""
        self.card = other.card
        self.place = other.place
        if len(other.waiting) > 0:
            self.waiting = other.waiting[:]
        if other.is_interrupted():
            self._interrupted = other._interrupted[:]

    def begin(self, card: i64, trigger: i64) -> None:
        """Begin what `card` does at `trigger`, in place of any effect that is under way."""
        self.card = card
        self.place = self._programs[card].starts[trigger]

    def queue(self, seat: i64, card: i64, trigger: i64, times: i64) -> None:
        """Have what `card` does for `seat` at `trigger`, if anything, wait so many `times`."""
        if self._programs[card].starts[trigger] != DONE:
            for _time in range(times):
                self.waiting = append(self.waiting, Waiting(seat, card, trigger))

    def begin_next(self, seat: i64) -> bool:
        """Begin the first effect that waits for `seat`, and return whether there was one."""
        for index in range(len(self.waiting)):
            if self.waiting[index].seat == seat:
                self.waiting, first = pop(self.waiting, index)
                self.begin(first.card, first.trigger)
                return True
        return False

    def interrupt(self, card: i64, trigger: i64) -> None:
        """Finish the step, but play what `card` does at `trigger` before whatever follows it."""
        self.finish_step()
        self._interrupted = append(append(self._interrupted, self.card), self.place)
        self.begin(card, trigger)

    def is_interrupted(self) -> bool:
        """Return whether the program that is being played has interrupted another."""
        return len(self._interrupted) > 0

    def go_on(self, actor: Actor) -> bool:
        """Go on to a step, choice or price as `actor` counts, or return False at the end."""
        self.place = self._program().next_stop(actor, self.place)
        if self.place == DONE and self.is_interrupted():
            self._interrupted, self.place = pop(self._interrupted)
            self._interrupted, self.card = pop(self._interrupted)
            return self.go_on(actor)
        return self.place != DONE

    def is_at_step(self) -> bool:
        """Return whether the effect has stopped at a step, and not at a choice or a price."""
        return self._instruction().kind == STEP

    def step(self) -> i64:
        """Return the word of the step, as its position in the language."""
        return self._instruction().step

    def amount(self, actor: Actor) -> i64:
        """Return the amount of the step, as `actor` counts it now."""
        return self._instruction().amount_for(actor)

    def finish_step(self) -> None:
        """Leave the step, which has been carried out or declined."""
        self.place = self._program().after(self.place)

    def options(self) -> list[str]:
        """Return the options of the choice or the price, as a sheet writes them."""
        return self._program().options(self.place)

    def choose(self, option: i64) -> None:
        """Take the `option` at that position among the `options`."""
        self.place = self._program().chosen(self.place, option)

    def _program(self) -> Program:
        return self._programs[self.card]

    def _instruction(self) -> Instruction:
        return self._program().instructions[self.place]
