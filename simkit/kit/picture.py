"""A position of a game that is made with the kit, as text and as a picture for the replay."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from textwrap import wrap
from typing import Any, NamedTuple

from simkit.engine.picture import Picture
from simkit.kit.parts import ZonePart
from simkit.kit.table_class import TableClass
from simkit.names import counted

CARD_WIDTH, CARD_HEIGHT, GAP = 66, 46, 4
CARDS_PER_LINE = 8
HEADING_HEIGHT = 22
LETTERS_PER_LINE, LINES_PER_CARD = 11, 2
# A longer pile shows how many it has of each card, and not their order.
MOST_SHOWN_IN_ORDER = 8
FILLS = {"everyone": "#f3e5c8", "owner": "#dcebf7", "nobody": "#c9c9c9"}
KEY = "Beige cards are face up, blue ones are seen only by their owner, and grey ones by nobody."


class _Area(NamedTuple):
    heading: str
    part: ZonePart
    cards: list[str]


def draw_text(seen: dict[str, Any], declared: TableClass, whole: bool) -> list[str]:
    """Return a position as lines of text.

    Args:
        seen: An observation of a table.
        declared: What the table's class declares.
        whole: True for every zone, and False to leave out those of the seats that are not to act.

    Returns:
        A line for each zone that has cards, and then one for everything else.
    """
    lines = []
    for area in _areas(seen, declared, None if whole else seen["seat"]):
        labels = [name if copies == 1 else f"{name} x{copies}" for name, copies in _stacks(area)]
        if labels:
            lines.append(f"{area.heading}: {', '.join(labels)}")
    return [*lines, *_other_lines(seen, declared)]


def draw_picture(seen: dict[str, Any], declared: TableClass) -> Picture:
    """Draw the zones in the observation `seen` of a table whose class `declared` them."""
    picture = Picture(lines=_other_lines(seen, declared))
    if declared.zones:
        picture.key, picture.least_width = KEY, 440
    top = 0.0
    for area in _areas(seen, declared, None):
        if not area.cards:
            continue
        picture.text(0, top + HEADING_HEIGHT / 2, area.heading, 14, anchor="start")
        top += HEADING_HEIGHT
        for place, (name, copies) in enumerate(_stacks(area)):
            line, column = divmod(place, CARDS_PER_LINE)
            x, y = column * (CARD_WIDTH + GAP), top + line * (CARD_HEIGHT + GAP)
            _draw_card(picture, x, y, name, copies, FILLS[area.part.seen_by])
        top = y + CARD_HEIGHT + GAP
    # The page keeps its width, whatever lies on the table.
    picture.corners.append((CARDS_PER_LINE * (CARD_WIDTH + GAP), 0))
    return picture


def _draw_card(picture: Picture, x: float, y: float, name: str, copies: int, fill: str) -> None:
    picture.box(x, y, CARD_WIDTH, CARD_HEIGHT, fill)
    lines = wrap(name, LETTERS_PER_LINE, max_lines=LINES_PER_CARD, placeholder="…")
    if copies > 1:
        lines.append(f"x{copies}")
    for number, line in enumerate(lines):
        offset = (number - (len(lines) - 1) / 2) * 13
        picture.text(x + CARD_WIDTH / 2, y + CARD_HEIGHT / 2 + offset, line, 11)


def _areas(seen: dict[str, Any], declared: TableClass, only_seat: int | None) -> Iterator[_Area]:
    """Yield the zones that belong to nobody, and then those of each seat in turn."""
    own_zones: list[tuple[int, _Area]] = []
    for name, part in declared.zones.items():
        if not part.per_seat:
            yield _Area(_heading(name), part, seen[name])
            continue
        for seat, cards in enumerate(seen[name]):
            if only_seat in (None, seat):
                own_zones.append((seat, _Area(_heading(name, seat), part, cards)))
    for _, area in sorted(own_zones, key=lambda pair: pair[0]):
        yield area


def _stacks(area: _Area) -> list[tuple[str, int]]:
    """Return what to show of a zone, as names with their numbers of copies."""
    if area.part.seen_by == "nobody":
        return [(counted(len(area.cards), "card"), 1)] if area.cards else []
    if area.part.ordered and len(area.cards) <= MOST_SHOWN_IN_ORDER:
        return [(name, len(list(run))) for name, run in groupby(area.cards)]
    return list(Counter(area.cards).items())


def _other_lines(seen: dict[str, Any], declared: TableClass) -> list[str]:
    lines = []
    for name, value in seen.items():
        if name in declared.zones or name in ("seat", "turn", "unseen") or value in ([], {}, None):
            continue
        part = declared.counters.get(name) or declared.dice.get(name)
        if name == "choices":
            lines += [f"Seat {seat + 1} chose in secret: {move}" for seat, move in value.items()]
        elif part and part.per_seat:
            parts = [
                f"seat {seat + 1} has {_in_words(own)}"
                for seat, own in enumerate(value)
                if own != []
            ]
            lines += [f"{_heading(name)}: {'; '.join(parts)}"] if parts else []
        elif isinstance(value, list) and all(isinstance(row, list) for row in value):
            lines += [f"{_heading(name)}:", *_grid_lines(value)]
        else:
            lines.append(f"{_heading(name)}: {_in_words(value)}")
    return lines


def _grid_lines(rows: list[list[Any]]) -> list[str]:
    cells = [["." if cell is None else str(cell) for cell in row] for row in rows]
    width = max((len(cell) for row in cells for cell in row), default=0)
    return ["  " + " ".join(cell.rjust(width) for cell in row) for row in cells]


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _heading(name: str, seat: int | None = None) -> str:
    words = name.replace("_", " ").strip().capitalize()
    return words if seat is None else f"{words} (seat {seat + 1})"
