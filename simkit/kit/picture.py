"""A position of a game that is made with the kit, as text and as a picture for a page."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from simkit.engine.picture import Area, Fact, Picture
from simkit.kit.effect_table import bookkeeping_in
from simkit.kit.observation import ENDING, UNKNOWN
from simkit.kit.parts import ZonePart
from simkit.kit.table_class import TableClass
from simkit.names import counted

# A longer pile shows how many it has of each card, and not their order.
MOST_SHOWN_IN_ORDER = 8
CHOICES = "choices"  # the entry of an observation that is there while seats choose together
SECRET_CHOICE = "Chosen in secret"


class _Zone(NamedTuple):
    name: str
    seat: int | None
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
    for zone in _zones(seen, declared, None if whole else seen["seat"]):
        labels = [name if copies == 1 else f"{name} x{copies}" for name, copies in _stacks(zone)]
        if labels:
            lines.append(f"{title_of(zone.name, zone.seat)}: {', '.join(labels)}")
    return [*lines, *_other_lines(seen, declared)]


def draw_picture(seen: dict[str, Any], declared: TableClass) -> Picture:
    """Lay out the observation `seen` of a table whose class `declared` its zones and counters."""
    picture = Picture(areas=[_as_area(zone) for zone in _zones(seen, declared, None)])
    for name, value in _other_entries(seen, declared):
        part = declared.counters.get(name) or declared.dice.get(name)
        if name == CHOICES:
            picture.facts += [Fact(SECRET_CHOICE, move, seat) for seat, move in value.items()]
        elif part and part.per_seat:
            owned = [(seat, own) for seat, own in enumerate(value) if own != []]
            picture.facts += [Fact(title_of(name), _as_fact(own), seat) for seat, own in owned]
        elif _is_grid(value):
            picture.lines += [f"{title_of(name)}:", *_grid_lines(value)]
        elif name != ENDING:
            picture.facts.append(Fact(title_of(name), _as_fact(value)))
    return picture


def _as_area(zone: _Zone) -> Area:
    title, part = title_of(zone.name), zone.part
    cards = [card for card in zone.cards if card != UNKNOWN]
    face_down = len(zone.cards) - len(cards)
    if part.seen_by == "owner":
        return Area(title, cards, zone.seat, "hand", face_down)
    is_long = part.ordered and len(cards) > MOST_SHOWN_IN_ORDER
    is_pile = is_long or part.seen_by == "nobody"
    return Area(title, cards, zone.seat, "pile" if is_pile else "row", face_down)


def _as_fact(value: Any) -> int | str:
    return value if type(value) is int else _in_words(value)


def _zones(seen: dict[str, Any], declared: TableClass, only_seat: int | None) -> Iterator[_Zone]:
    """Yield the zones that belong to nobody, and then those of each seat in turn."""
    own_zones = []
    for name, part in declared.zones.items():
        if not part.per_seat:
            yield _Zone(name, None, part, seen[name])
            continue
        for seat, cards in enumerate(seen[name]):
            if only_seat in (None, seat):
                own_zones.append(_Zone(name, seat, part, cards))
    yield from sorted(own_zones, key=lambda zone: zone.seat or 0)


def _stacks(zone: _Zone) -> list[tuple[str, int]]:
    """Return what to show of a zone, as names with their numbers of copies."""
    if zone.part.seen_by == "nobody":
        return [(counted(len(zone.cards), "card"), 1)] if zone.cards else []
    if zone.part.ordered and len(zone.cards) <= MOST_SHOWN_IN_ORDER:
        return [(name, len(list(run))) for name, run in groupby(zone.cards)]
    return list(Counter(zone.cards).items())


def _other_entries(seen: dict[str, Any], declared: TableClass) -> Iterator[tuple[str, Any]]:
    hidden = [*declared.zones, "seat", "turn", "unseen", *bookkeeping_in(seen)]
    for name, value in seen.items():
        if name not in hidden and value not in ([], {}, None):
            yield name, value


def _is_grid(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)


def _other_lines(seen: dict[str, Any], declared: TableClass) -> list[str]:
    lines = []
    for name, value in _other_entries(seen, declared):
        part = declared.counters.get(name) or declared.dice.get(name)
        if name == CHOICES:
            lines += [f"Seat {seat + 1} chose in secret: {move}" for seat, move in value.items()]
        elif part and part.per_seat:
            parts = [
                f"seat {seat + 1} has {_in_words(own)}"
                for seat, own in enumerate(value)
                if own != []
            ]
            lines += [f"{title_of(name)}: {'; '.join(parts)}"] if parts else []
        elif _is_grid(value):
            lines += [f"{title_of(name)}:", *_grid_lines(value)]
        else:
            lines.append(f"{title_of(name)}: {_in_words(value)}")
    return lines


def _grid_lines(rows: list[list[Any]]) -> list[str]:
    cells = [["." if cell is None else str(cell) for cell in row] for row in rows]
    width = max((len(cell) for row in cells for cell in row), default=0)
    return ["  " + " ".join(cell.rjust(width) for cell in row) for row in cells]


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def title_of(name: str, seat: int | None = None) -> str:
    """Return the title of the attribute `name`, and of its `seat` if one is given."""
    words = name.replace("_", " ").strip().capitalize()
    return words if seat is None else f"{words} (seat {seat + 1})"
