"""A position of Pilzfest as a picture of the triangular field."""

from math import sqrt
from typing import Any

from simkit.engine.picture import INK, SEAT_COLOURS, Picture
from simkit.games.pilzfest.text import LETTERS, draw_market_and_players

SIDE = 120
HEIGHT = SIDE * sqrt(3) / 2
FILLS = {
    "red": "#f0a39a",
    "green": "#a5d6b0",
    "brown": "#c2a285",
    "yellow": "#faee9e",
    "black": "#9a9a9a",
}
LEGEND = (
    "A disc is a mother, a cap a mushroom and a dot an insect. Pieces bear their seat's number. "
    "1:3 is three spores of seat 1. A tile shows its number and colour; * is black."
)


def draw_picture(observation: dict[str, Any]) -> Picture:
    """Return a picture of the field in `observation`, with text for the market and the seats."""
    canvas = Picture(LEGEND, draw_market_and_players(observation, True))
    for number, tile in enumerate(observation["tiles"], 1):
        x, top = tile["column"] * SIDE / 2, tile["row"] * HEIGHT
        tip, base = (top, top + HEIGHT) if tile["points_up"] else (top + HEIGHT, top)
        canvas.polygon(
            [(x, tip), (x - SIDE / 2, base), (x + SIDE / 2, base)], FILLS[tile["colour"]]
        )
        low, middle, high = (base + (tip - base) * part for part in (0.09, 0.33, 0.6))
        canvas.text(x, high, f"{number} {LETTERS[tile['colour']]}", 12)
        _draw_pieces(canvas, tile, x, middle)
        heaps = [(seat, spores) for seat, spores in enumerate(tile["spores"]) if spores]
        for place, (seat, spores) in enumerate(heaps):
            across = x + 26 * (place - (len(heaps) - 1) / 2)
            canvas.text(across, low, f"{seat + 1}:{spores}", 12, SEAT_COLOURS[seat])
    return canvas


def _draw_pieces(canvas: Picture, tile: dict[str, Any], middle: float, y: float) -> None:
    standing = [key for key in ("mother", "mushroom") if tile[key] is not None]
    if tile["insect"]:
        standing.append("insect")
    for place, kind in enumerate(standing):
        x = middle + 25 * (place - (len(standing) - 1) / 2)
        if kind == "insect":
            canvas.circle(x, y, 4, INK)
            continue
        seat = tile["mother"] if kind == "mother" else tile["mushroom"]["seat"]
        if kind == "mother":
            canvas.circle(x, y, 11, SEAT_COLOURS[seat])
        else:
            half = [(5, -12), (11, -7), (13, 1), (5, 2), (5, 12)]
            outline = half + [(-dx, dy) for dx, dy in reversed(half)]
            canvas.polygon([(x + dx, y + dy) for dx, dy in outline], SEAT_COLOURS[seat], "white")
        label_y = y - 2 if kind == "mushroom" else y
        canvas.text(x, label_y, str(seat + 1), 13, "white")
