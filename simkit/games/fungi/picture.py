"""A position of Fungi as a picture: the forest, the decay pile and the hands."""

from collections.abc import Mapping
from math import ceil
from textwrap import wrap
from typing import Any

from simkit.engine.picture import INK, Picture
from simkit.games.fungi.text import summarise_player
from simkit.games.fungi.values import CardRow

CARD_WIDTH, CARD_HEIGHT, GAP = 62, 58, 4
CARDS_PER_LINE = 8
HEADING_HEIGHT = 24
FILLS = {
    "mushroom": "#f3e5c8",
    "seasoning": "#fbf0a0",
    "pan": "#d9d9d9",
    "basket": "#e3b98a",
    "moon": "#c5dcf2",
    "poison": "#f2a9a0",
}
NIGHT_FILL = "#2c3a5c"


def draw_position(seen: dict[str, Any], rows: Mapping[str, CardRow]) -> Picture:
    """Draw a position for the replay page.

    Args:
        seen: An observation, as `FungiState.observe` returns it.
        rows: The rows of the card sheet by name, which give each card its colour and points.

    Returns:
        A picture of the cards, with a line of text about each player.
    """
    summaries = [summarise_player(seat, player) for seat, player in enumerate(seen["players"])]
    picture = Picture(lines=summaries, least_width=440)
    areas = [
        (f"Forest, from position 1 ({seen['deck']} more in the deck)", seen["forest"]),
        ("Decay pile", seen["decay"]),
    ]
    for seat, player in enumerate(seen["players"], 1):
        areas.append((f"Hand of seat {seat}", player["hand"]))
    top = 0
    for heading, cards in areas:
        picture.text(0, top + HEADING_HEIGHT / 2, heading, 15, anchor="start")
        top += HEADING_HEIGHT
        for place, name in enumerate(cards):
            line, column = divmod(place, CARDS_PER_LINE)
            x = column * (CARD_WIDTH + GAP)
            y = top + line * (CARD_HEIGHT + GAP)
            _draw_card(picture, x, y, name, rows)
        line_count = max(1, ceil(len(cards) / CARDS_PER_LINE))
        top += line_count * (CARD_HEIGHT + GAP)
    return picture


def _draw_card(
    picture: Picture, x: float, y: float, name: str, rows: Mapping[str, CardRow]
) -> None:
    row = rows.get(name)  # a night card has no row of its own
    picture.box(x, y, CARD_WIDTH, CARD_HEIGHT, FILLS[row.kind] if row else NIGHT_FILL)
    lines = wrap(name, 11, max_lines=3, placeholder="…")
    if row and row.points:
        lines.append(f"{row.points} pt")
    for number, line in enumerate(lines):
        middle = y + CARD_HEIGHT / 2 + 13 * (number - (len(lines) - 1) / 2)
        picture.text(x + CARD_WIDTH / 2, middle, line, 10, INK if row else "white")
