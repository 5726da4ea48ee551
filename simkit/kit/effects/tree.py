"""An effect as it has been understood: steps, conditions, prices and choices within each other."""

from collections.abc import Iterator
from dataclasses import dataclass

from simkit.kit.effects.words import Count, Step


@dataclass(frozen=True)
class Do:
    """A `step` with its `amount`, or 0. With `per`, that amount is for `every` so many of it."""

    step: Step
    amount: int
    per: Count | None = None
    every: int = 1


@dataclass(frozen=True)
class If:
    """A `body` that happens only if `count` stands to `number` as `comparison` says."""

    count: Count
    comparison: str
    number: int
    body: "Body"


@dataclass(frozen=True)
class Pay:
    """A `body` that the player may buy for `amount` of `count`, which `step` takes away."""

    count: Count
    step: Step
    amount: int
    body: "Body"


@dataclass(frozen=True)
class Choice:
    """Several `options`, of which the player chooses one."""

    options: tuple["Body", ...]


Node = Do | If | Pay | Choice
Body = tuple[Node, ...]  # they happen in order


def bodies_in(node: Node) -> tuple[Body, ...]:
    """Return the bodies that are directly within `node`."""
    if isinstance(node, Do):
        return ()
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
