"""An effect as it has been understood: steps, conditions, prices and choices within each other."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from simkit.kit.effects.tokens import Token
from simkit.kit.effects.words import Count, Step


@dataclass(frozen=True)
class Do:
    """A `step` with its `amount`, or 0. With `per`, that amount is for `every` so many of it.

    In a cell that is stored as it was written, `typed` is where the amount stands.
    """

    step: Step
    amount: int
    per: Count | None = None
    every: int = 1
    typed: Token | None = field(default=None, compare=False)


@dataclass(frozen=True)
class If:
    """A `body` that happens if `count` stands to `number` as `comparison` says, and `otherwise`."""

    count: Count
    comparison: str
    number: int
    body: "Body"
    otherwise: "Body" = ()


@dataclass(frozen=True)
class Pay:
    """A `body` that the player may buy for `amount` of `count`, which `step` takes away.

    If it `is_theirs`, another player may buy it.
    """

    count: Count
    step: Step
    amount: int
    body: "Body"
    is_theirs: bool = False


@dataclass(frozen=True)
class Choice:
    """Several `options`, of which the player chooses one, or another player if it `is_theirs`."""

    options: tuple["Body", ...]
    is_theirs: bool = False


@dataclass(frozen=True)
class Loop:
    """A `body` that happens again and again, as the `kind` of loop in `program.py` says.

    That is for each rival or player, until `count` holds, or so many `times` for each of `count`.
    """

    kind: int
    body: "Body"
    times: int = 1
    count: Count | None = None


Node = Do | If | Pay | Choice | Loop
Body = tuple[Node, ...]  # they happen in order


def bodies_in(node: Node) -> tuple[Body, ...]:
    """Return the bodies that are directly within `node`."""
    if isinstance(node, Do):
        return ()
    if isinstance(node, If) and node.otherwise:
        return node.body, node.otherwise
    return node.options if isinstance(node, Choice) else (node.body,)


def walk(body: Body) -> Iterator[Node]:
    """Yield every node of `body`, however deep, in the order in which they are written."""
    for node in body:
        yield node
        for inner in bodies_in(node):
            yield from walk(inner)


def depth_of(body: Body) -> int:
    """Return how deep the conditions, prices and choices of `body` lie within each other."""
    return max((1 + depth_of(inner) for node in body for inner in bodies_in(node)), default=0)
