"""A position of Fungi as a picture: the forest, the decay pile and the hands."""

from collections.abc import Mapping
from textwrap import wrap
from typing import Any

from simkit.engine.picture import INK, Picture
from simkit.games.fungi.drawing import standing
from simkit.games.fungi.values import CardRow

WIDTH, HEIGHT, GAP = 62, 58, 4
ACROSS = 8
HEADING = 24
FILLS = {
    "mushroom": "#f3e5c8",
    "seasoning": "#fbf0a0",
    "pan": "#d9d9d9",
    "basket": "#e3b98a",
    "moon": "#c5dcf2",
    "poison": "#f2a9a0",
}
NIGHT_FILL = "#2c3a5c"


def picture(seen: dict[str, Any], rows: Mapping[str, CardRow]) -> Picture:
    drawn = Picture(lines=[standing(*each) for each in enumerate(seen["players"])], least_width=440)
    lines = [
        (f"Forest, from position 1 ({seen['deck']} more in the deck)", seen["forest"]),
        ("Decay pile", seen["decay"]),
        *((f"Hand of seat {seat}", each["hand"]) for seat, each in enumerate(seen["players"], 1)),
    ]
    top = 0
    for heading, cards in lines:
        drawn.text(0, top + HEADING / 2, heading, 15, anchor="start")
        for place, name in enumerate(cards):
            line, column = divmod(place, ACROSS)
            _card(drawn, column * (WIDTH + GAP), top + HEADING + line * (HEIGHT + GAP), name, rows)
        top += HEADING + (HEIGHT + GAP) * max(1, -(-len(cards) // ACROSS))
    return drawn


def _card(drawn: Picture, x: float, y: float, name: str, rows: Mapping[str, CardRow]) -> None:
    row = rows.get(name)
    drawn.box(x, y, WIDTH, HEIGHT, FILLS[row.kind] if row else NIGHT_FILL)
    lines = wrap(name, 11, max_lines=3, placeholder="…")
    if row and row.points:
        lines.append(f"{row.points} pt")
    for number, line in enumerate(lines):
        middle = y + HEIGHT / 2 + 13 * (number - (len(lines) - 1) / 2)
        drawn.text(x + WIDTH / 2, middle, line, 10, INK if row else "white")
