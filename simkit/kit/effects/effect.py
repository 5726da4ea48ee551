"""What one cell of a sheet says that a card does."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from simkit.engine.game import DRAWBACK, EFFECT_PART
from simkit.kit.effects.program import Program
from simkit.kit.effects.tree import Body, Choice, Do, If, Loop, Node, Pay, bodies_in, walk
from simkit.kit.effects.wording import as_sentence, say, write
from simkit.kit.effects.words import Trigger

MOST_CHARACTERS = 1000
NO_EFFECT = "no effect"  # the trait of a card that has none
FORMS = {If: "a condition", Pay: "a price", Choice: "a choice", Loop: "a repeat"}


@dataclass(frozen=True)
class Effect:
    """All that a card does, as `Language.read` has understood it.

    Attributes:
        usual: The trigger of a part that names none.
        parts: What happens, for each trigger that has anything.
        always: The steps that are lasting properties of the card.
        unmodelled: The text from the word `unmodelled` on, which is not played.
        program: The parts in the form that is played.
    """

    usual: Trigger
    parts: Mapping[Trigger, Body]
    always: Body
    unmodelled: str
    program: Program = field(compare=False, repr=False)

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self

    @property
    def text(self) -> str:
        """The effect in the one spelling that is stored."""
        parts = [write(self.always)] + [
            write(body) if trigger is self.usual else f"{trigger.name}: {write(body)}"
            for trigger, body in self.parts.items()
        ]
        played = "; ".join(filter(None, parts))
        return " + ".join(filter(None, [played, self.unmodelled]))

    @property
    def sentences(self) -> str:
        """The effect in plain sentences, one for each trigger, or "" if there is none."""
        parts = [say((node,)) for node in self.always]
        parts += [f"{trigger.says}, {say(body)}" for trigger, body in self.parts.items()]
        if self.unmodelled:
            parts.append("it has an effect that is not played")
        return " ".join(map(as_sentence, parts))

    @property
    def nodes(self) -> list[Node]:
        """Every step, condition, price and choice, in the order of `text`."""
        return [node for body in (self.always, *self.parts.values()) for node in walk(body)]

    @property
    def steps(self) -> list[Do]:
        """Every step, in the order of `text`. Paying a price is not among them."""
        return [node for node in self.nodes if isinstance(node, Do)]

    @property
    def traits(self) -> dict[str, dict[str, float]]:
        """The effect's steps, triggers and forms, as `CardFacts.traits` takes them."""
        names = [each.step.name for each in self.steps if not each.step.harms]
        drawbacks = [each.step.name for each in self.steps if each.step.harms]
        forms = [trigger.name for trigger in self.parts if trigger is not self.usual]
        forms += [FORMS[type(node)] for node in self.nodes if not isinstance(node, Do)]
        forms += ["a counted amount" for each in self.steps if each.per]
        kinds = {"effect": names or [NO_EFFECT], DRAWBACK: drawbacks, EFFECT_PART: forms}
        return {kind: dict.fromkeys(each, 1.0) for kind, each in kinds.items() if each}

    @property
    def main_step(self) -> Do | None:
        """The first step that has an amount and does no harm. Balancing changes its amount."""
        return next((each for each in self.steps if each.amount and not each.step.harms), None)

    def text_with_amount(self, amount: int) -> str:
        """Return `text` with `amount` for the main step, or as near to it as the step allows."""
        main = self.main_step
        if main is None:
            return self.text
        changed = replace(main, amount=max(1, min(amount, main.step.most)))
        parts = {trigger: _with(body, main, changed) for trigger, body in self.parts.items()}
        return replace(self, parts=parts, always=_with(self.always, main, changed)).text

    def covers(self, other: "Effect") -> bool:
        """Return whether this effect surely does all the good that `other` does, and no harm."""
        return _covers(self.always, other.always) and all(
            _covers(self.parts.get(trigger, ()), other.parts.get(trigger, ()))
            for trigger in {*self.parts, *other.parts}
        )


def _with(body: Body, old: Do, new: Do) -> Body:
    return tuple(_node_with(node, old, new) for node in body)


def _node_with(node: Node, old: Do, new: Do) -> Node:
    if isinstance(node, Do):
        return new if node is old else node
    if isinstance(node, Choice):
        return Choice(tuple(_with(option, old, new) for option in node.options))
    return replace(node, body=_with(node.body, old, new))


def _covers(body: Body, other: Body) -> bool:
    left = list(body)
    for wanted in other:
        match = next((node for node in left if _node_covers(node, wanted)), None)
        if match is not None:
            left.remove(match)
        elif not (isinstance(wanted, Do) and wanted.step.harms):
            return False
    return not any(isinstance(node, Do) and node.step.harms for node in walk(tuple(left)))


def _node_covers(node: Node, other: Node) -> bool:
    if isinstance(node, Choice) and not node.is_theirs:
        wanted = bodies_in(other) if isinstance(other, Choice) else ((other,),)
        return all(any(_covers(own, each) for own in node.options) for each in wanted)
    if isinstance(node, Do) and isinstance(other, Do):
        is_no_worse = node.amount == other.amount or (node.amount > other.amount) != node.step.harms
        return is_no_worse and replace(node, amount=other.amount) == other
    if isinstance(node, If | Pay) and isinstance(other, If | Pay):
        return replace(node, body=other.body) == other and _covers(node.body, other.body)
    return node == other
