"""Turning the tree of an effect into the `Program` that is played."""

from collections.abc import Callable, Sequence

from simkit.kit.effects import program
from simkit.kit.effects.program import DONE, EQUAL, GREATER, LESS, Instruction, Program
from simkit.kit.effects.tree import Body, Choice, Do, If, Loop, Node
from simkit.kit.effects.wording import write
from simkit.kit.effects.words import MOST_AMOUNT, Count, Step

OUTCOMES = {
    ">=": GREATER | EQUAL,
    "<=": LESS | EQUAL,
    ">": GREATER,
    "<": LESS,
    "=": EQUAL,
    "!=": LESS | GREATER,
}
DECLINE = "decline"


def assemble(
    bodies: Sequence[Body],
    steps: Sequence[Step],
    counts: Sequence[Count],
    label: Callable[[Body], str] = write,
) -> Program:
    """Return the program with one of `bodies` for each trigger, numbering `steps` and `counts`.

    Each option of a choice or a price has the words that `label` gives it.
    """
    instructions: list[Instruction] = []

    def add(body: Body, then: int) -> int:
        for node in reversed(body):
            instructions.append(instruction_for(node, then))
            then = len(instructions) - 1
        return then

    def instruction_for(node: Node, then: int) -> Instruction:
        if isinstance(node, Choice):
            options = [add(option, then) for option in node.options]
            made = Instruction(program.CHOICE, then, options, list(map(label, node.options)))
            made.is_theirs = node.is_theirs
            return made
        if isinstance(node, Loop):
            made = Instruction(program.LOOP, then, [add(node.body, DONE)], [])
            made.step, made.amount, made.most = node.kind, node.times, MOST_AMOUNT
            if node.count:
                made.count = counts.index(node.count)
            return made
        if isinstance(node, Do):
            made = Instruction(program.STEP, then, [], [])
            made.step, made.amount, made.most = steps.index(node.step), node.amount, node.step.most
            if node.per:
                made.count, made.every = counts.index(node.per), node.every
            return made
        if isinstance(node, If):
            body = add(node.body, then)
            made = Instruction(program.CONDITION, add(node.otherwise, then), [body], [])
            made.amount, made.comparison = node.number, OUTCOMES[node.comparison]
        else:
            paying = add((Do(node.step, node.amount), *node.body), then)
            made = Instruction(program.PRICE, then, [paying, then], [label((node,)), DECLINE])
            made.amount, made.is_theirs = node.amount, node.is_theirs
        made.count = counts.index(node.count)
        return made

    starts = [add(body, DONE) for body in bodies]
    return Program(instructions, starts)
