"""Turning the tree of an effect into the `Program` that is played."""

from collections.abc import Sequence

from simkit.kit.effects import program
from simkit.kit.effects.program import DONE, EQUAL, GREATER, LESS, Instruction, Program
from simkit.kit.effects.tree import Body, Choice, Do, If, Node
from simkit.kit.effects.wording import write
from simkit.kit.effects.words import Count, Step

OUTCOMES = {
    ">=": GREATER | EQUAL,
    "<=": LESS | EQUAL,
    ">": GREATER,
    "<": LESS,
    "=": EQUAL,
    "!=": LESS | GREATER,
}
DECLINE = "decline"


def assemble(bodies: Sequence[Body], steps: Sequence[Step], counts: Sequence[Count]) -> Program:
    """Return the program with one of `bodies` for each trigger, numbering `steps` and `counts`."""
    instructions: list[Instruction] = []

    def add(body: Body, then: int) -> int:
        for node in reversed(body):
            instructions.append(instruction_for(node, then))
            then = len(instructions) - 1
        return then

    def instruction_for(node: Node, then: int) -> Instruction:
        if isinstance(node, Choice):
            options = [add(option, then) for option in node.options]
            return Instruction(program.CHOICE, then, options, list(map(write, node.options)))
        if isinstance(node, Do):
            made = Instruction(program.STEP, then, [], [])
            made.step, made.amount, made.most = steps.index(node.step), node.amount, node.step.most
            if node.per:
                made.count, made.every = counts.index(node.per), node.every
            return made
        if isinstance(node, If):
            made = Instruction(program.CONDITION, then, [add(node.body, then)], [])
            made.amount, made.comparison = node.number, OUTCOMES[node.comparison]
        else:
            paying = add((Do(node.step, node.amount), *node.body), then)
            made = Instruction(program.PRICE, then, [paying, then], [write((node,)), DECLINE])
            made.amount = node.amount
        made.count = counts.index(node.count)
        return made

    starts = [add(body, DONE) for body in bodies]
    return Program(instructions, starts)
