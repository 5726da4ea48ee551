"""A position as shapes, in SVG's terms. Text stays text: the page never reads it as markup."""

from dataclasses import dataclass, field
from typing import NamedTuple

INK = "#1b1b1b"
SEAT_COLOURS = ("#0072B2", "#8E3B8E", "#1b1b1b", "#D55E00")


class Shape(NamedTuple):
    tag: str
    attributes: tuple[tuple[str, str], ...]
    text: str = ""


@dataclass
class Picture:
    key: str = ""  # what the shapes mean
    lines: list[str] = field(default_factory=list)  # what the shapes leave out
    least_width: int = 0  # in pixels: on a narrower screen it scrolls, so as to stay legible
    shapes: list[Shape] = field(default_factory=list)
    corners: list[tuple[float, float]] = field(default_factory=list)  # all that must be in view

    def polygon(self, corners: list[tuple[float, float]], fill: str, edge: str = INK) -> None:
        self.corners += corners
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
        self._add("polygon", points=points, fill=fill, stroke=edge)

    def box(self, x: float, y: float, width: float, height: float, fill: str) -> None:
        self.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], fill)

    def circle(self, x: float, y: float, radius: float, fill: str, edge: str = "white") -> None:
        self._add("circle", cx=x, cy=y, r=radius, fill=fill, stroke=edge)

    def text(
        self, x: float, y: float, text: str, size: float, fill: str = INK, anchor: str = "middle"
    ) -> None:
        """Centred on y."""
        self.corners += [(x, y - size / 2), (x, y + size / 2)]
        at = {"x": x, "y": y + size * 0.35, "font-size": size, "text-anchor": anchor}
        self._add("text", text, fill=fill, **at)

    def _add(self, tag: str, text: str = "", /, **attributes: object) -> None:
        rounded = (
            (name, f"{value:.1f}" if isinstance(value, float) else str(value))
            for name, value in attributes.items()
        )
        self.shapes.append(Shape(tag, tuple(rounded), text))
