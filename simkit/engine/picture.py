"""A position as a replay or `play` shows it: cards, counters and SVG shapes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby, zip_longest
from typing import Literal, NamedTuple

INK = "#1b1b1b"
# White text on each of these has a contrast of at least 4.5 to 1.
SEAT_COLOURS = ("#00639c", "#b34700", "#1b1b1b", "#8e3b8e", "#00694e", "#7a5c00")


class Shape(NamedTuple):
    """One SVG element.

    Attributes:
        tag: The element's name, such as "circle".
        attributes: Its attributes, as pairs of a name and a value.
        text: The text inside it. The page never reads this as markup.
    """

    tag: str
    attributes: tuple[tuple[str, str], ...]
    text: str = ""


class Area(NamedTuple):
    """Some cards that lie together, such as a market or a hand. The page shows their faces.

    Attributes:
        title: What the place is called, such as "Market".
        cards: The name of each card that can be seen. An empty name is an empty space.
        seat: The seat that it belongs to, if any.
        kind: A "row" keeps its order. A "hand" stacks its copies and always stays in view. A
            "pile" stacks its copies and shows only its size until it is opened.
        face_down: The number of further cards that cannot be seen.
        labels: A few words to put under each card of a row, such as its price.
        detail: The key of `Move.details` that holds a place in this row, counted from 1. If there
            is none, a click on a card means the moves that name the card.
        card_actions: The kinds of action that a click on one of its cards can mean. By default, a
            seat's own cards mean the moves that use them, and others the moves that take them.
        actions: The kinds of action that a click anywhere in it means if they name no card, such
            as drawing from a deck.
        is_listed: Whether a replay in text names its cards. Otherwise it only counts them.
    """

    title: str
    cards: Sequence[str] = ()
    seat: int | None = None
    kind: Literal["row", "hand", "pile"] = "row"
    face_down: int = 0
    labels: Sequence[str] = ()
    detail: str = ""
    card_actions: Sequence[str] | None = None
    actions: Sequence[str] = ()
    is_listed: bool = True


def stacks_of(area: Area) -> list[tuple[str, int, str]]:
    """Return what is shown of `area`: names, each with its copies and its label."""
    if area.labels or area.detail:
        return [(name, 1, label) for name, label in zip_longest(area.cards, area.labels)]
    if area.kind == "row":
        return [(name, len(list(run)), "") for name, run in groupby(area.cards)]
    return [(name, copies, "") for name, copies in Counter(area.cards).items()]


class Fact(NamedTuple):
    """A number or a few words about the position, such as a seat's coins.

    Attributes:
        label: What it is, such as "Coins".
        value: Its value.
        seat: The seat that it belongs to, if any.
    """

    label: str
    value: int | str
    seat: int | None = None


class Tile(NamedTuple):
    """A part of a drawing that is marked when it changes, and can be clicked.

    Attributes:
        name: What it is called, such as "tile 3".
        outline: The `(x, y)` of each of its corners.
        details: What `Move.details` holds for a move that concerns it.
        shapes: The shapes that were drawn for it.
    """

    name: str
    outline: Sequence[tuple[float, float]]
    details: Mapping[str, int | str]
    shapes: Sequence[Shape]


@dataclass
class Picture:
    """A position as a page shows it, which `Game.picture` returns.

    Cards go in `areas` and counters in `facts`, and a page or a replay in text lays those out.
    A board is drawn, and in text the lines of `Game.draw` stand in for it.

    Coordinates are as in SVG: `x` grows to the right and `y` grows downwards, in any unit. The
    page scales the drawing to fit. A colour is any that SVG knows, such as "white" or "#0072B2".
    Later shapes are drawn over earlier ones.

    Attributes:
        key: A sentence that explains what the shapes mean.
        lines: Lines of text for whatever the shapes leave out.
        least_width: The smallest width in pixels at which the drawing is legible. On a narrower
            screen it scrolls.
        shapes: The shapes that have been drawn so far.
        corners: The points that must be in view. Polygons, boxes and text add their own.
        areas: An `Area` for each place where cards lie.
        facts: A `Fact` for each counter.
        tiles: The parts of the drawing that `tile` has named.
    """

    key: str = ""
    lines: list[str] = field(default_factory=list)
    least_width: int = 0
    shapes: list[Shape] = field(default_factory=list)
    corners: list[tuple[float, float]] = field(default_factory=list)
    areas: list[Area] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    tiles: list[Tile] = field(default_factory=list)

    @contextmanager
    def tile(
        self, name: str, outline: list[tuple[float, float]], **details: int | str
    ) -> Iterator[None]:
        """Make all that a `with` block draws into one tile, which the page marks when it changes.

        Draw its ground first, and then what stands on it. A tile with no shapes is an empty place,
        which is shown only while it can be clicked.

        Args:
            name: What the tile is called, such as "tile 3".
            outline: The `(x, y)` of each of its corners.
            **details: A click on the tile means the moves that have these in `Move.details`.
        """
        first = len(self.shapes)
        yield
        self.tiles.append(Tile(name, outline, details, self.shapes[first:]))

    def polygon(self, corners: list[tuple[float, float]], fill: str, edge: str = INK) -> None:
        """Draw a polygon.

        Args:
            corners: The `(x, y)` of each corner, in order.
            fill: The colour of the inside.
            edge: The colour of the outline.
        """
        self.corners += corners
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
        self._add("polygon", points=points, fill=fill, stroke=edge)

    def box(self, x: float, y: float, width: float, height: float, fill: str) -> None:
        """Draw a rectangle.

        Args:
            x: The position of its left side.
            y: The position of its top.
            width: Its width.
            height: Its height.
            fill: The colour of the inside.
        """
        self.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], fill)

    def circle(self, x: float, y: float, radius: float, fill: str, edge: str = "white") -> None:
        """Draw a circle. It adds nothing to `corners`, so place it within the other shapes.

        Args:
            x: The horizontal position of the centre.
            y: The vertical position of the centre.
            radius: The radius.
            fill: The colour of the inside.
            edge: The colour of the outline.
        """
        self._add("circle", cx=x, cy=y, r=radius, fill=fill, stroke=edge)

    def text(
        self, x: float, y: float, text: str, size: float, fill: str = INK, anchor: str = "middle"
    ) -> None:
        """Write one line of text.

        Args:
            x: The horizontal position of the anchor.
            y: The vertical position of the middle of the line.
            text: The words. They are shown as they are, and never read as markup.
            size: The font size, in the same unit as the coordinates.
            fill: The colour of the letters.
            anchor: The part of the text that lies at `x`: "start", "middle" or "end".
        """
        self.corners += [(x, y - size / 2), (x, y + size / 2)]
        placement = {"x": x, "y": y + size * 0.35, "font-size": size, "text-anchor": anchor}
        self._add("text", text, fill=fill, **placement)

    def _add(self, tag: str, text: str = "", /, **attributes: object) -> None:
        rounded = (
            (name, f"{value:.1f}" if isinstance(value, float) else str(value))
            for name, value in attributes.items()
        )
        self.shapes.append(Shape(tag, tuple(rounded), text))
