"""A position drawn as SVG shapes, for the replay page."""

from dataclasses import dataclass, field
from typing import NamedTuple

INK = "#1b1b1b"
SEAT_COLOURS = ("#0072B2", "#8E3B8E", "#1b1b1b", "#D55E00")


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


@dataclass
class Picture:
    """A drawing of a position, which `Game.picture` returns for the replay page.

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
    """

    key: str = ""
    lines: list[str] = field(default_factory=list)
    least_width: int = 0
    shapes: list[Shape] = field(default_factory=list)
    corners: list[tuple[float, float]] = field(default_factory=list)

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
