"""A position of a game that is made with the kit, as a picture."""

from collections.abc import Iterator
from typing import Any

from simkit.engine.picture import Area, Fact, Picture
from simkit.kit.effect_table import bookkeeping_in
from simkit.kit.observation import COUNTERS, ENDING, FACTS, QUESTION, SIDE, UNKNOWN
from simkit.kit.parts import ZonePart
from simkit.kit.standard.phrases import SHOWN
from simkit.kit.table_class import TableClass

# A longer pile shows how many it has of each card, and not their order.
MOST_SHOWN_IN_ORDER = 8
MOST_PLACES_SHOWN = 16  # of a seat's hidden cards, in a game whose moves name places
AS_KNOWN = ", as far as is known"  # ends the label of the facts about a zone
CHOICES = "choices"  # the entry of an observation that is there while seats choose together
SECRET_CHOICE = "Chosen in secret"


def draw_picture(seen: dict[str, Any], declared: TableClass) -> Picture:
    """Lay out the observation `seen` of a table whose class `declared` its zones and counters."""
    picture = Picture()
    _add_zones(picture, seen, declared)
    for name, value in _other_entries(seen, declared):
        part = declared.counters.get(name) or declared.dice.get(name)
        if name == CHOICES:
            picture.facts += [Fact(SECRET_CHOICE, move, seat) for seat, move in value.items()]
        elif name == SIDE:
            picture.facts += [Fact("Side", side, seat) for seat, side in enumerate(value)]
        elif name == declared.knock_outs:
            picture.facts += [
                Fact("Knocked out", "yes", seat) for seat, out in enumerate(value) if out
            ]
        elif part and part.per_seat:
            owned = [(seat, own) for seat, own in enumerate(value) if own != []]
            picture.facts += [Fact(title_of(name), _as_fact(own), seat) for seat, own in owned]
        elif _is_grid(value):
            picture.lines += [f"{title_of(name)}:", *_grid_lines(value)]
        elif name != ENDING:
            picture.facts.append(Fact(title_of(name), _as_fact(value)))
    return picture


def _add_zones(picture: Picture, seen: dict[str, Any], declared: TableClass) -> None:
    """Add the zones that belong to nobody, then those of each seat, and what was told of them."""
    names_places = any(move.places for move in declared.moves)
    for name, part in declared.zones.items():
        for seat, cards in enumerate(seen[name]) if part.per_seat else [(None, seen[name])]:
            title, facts = title_of(name), _entry_for(seen.get(FACTS, {}), name, seat)
            is_row = part.ordered and part.seen_by != "everyone" and part.per_seat
            is_row = is_row and names_places and len(cards) <= MOST_PLACES_SHOWN
            if declared.standard and name == SHOWN:
                picture.areas += [Area(title, cards, seat)] if cards else []
            elif is_row or part.seen_by == "others":
                picture.areas.append(Area(title, cards, seat, labels=_places(len(cards), facts)))
                facts = [fact for fact in facts if "place" not in fact]
            else:
                labels = _counters(_entry_for(seen.get(COUNTERS, {}), name, seat))
                picture.areas.append(_as_area(title, part, seat, cards)._replace(labels=labels))
            if facts:
                words = "; ".join(_fact_in_words(fact, len(cards)) for fact in facts)
                picture.facts.append(Fact(f"{title}{AS_KNOWN}", words, seat))
    picture.areas.sort(key=lambda area: -1 if area.seat is None else area.seat)


def _entry_for(by_zone: dict[str, Any], zone: str, seat: int | None) -> list[dict[str, Any]]:
    if zone not in by_zone:
        return []
    return list(by_zone[zone] if seat is None else by_zone[zone][seat])


def _counters(copies: list[dict[str, Any]]) -> list[str]:
    return [
        ", ".join(f"{name.replace('_', ' ')} {number}" for name, number in each.items() if number)
        for each in copies
    ]


def _places(size: int, facts: list[dict[str, Any]]) -> list[str]:
    """Return the number of each place, with what has been told of its card."""
    told = {fact["place"]: f": {fact['words']}" for fact in facts if "place" in fact}
    return [f"#{place + 1}{told.get(place, '')}" for place in range(size)]


def _fact_in_words(fact: dict[str, Any], size: int) -> str:
    if "place" in fact:
        which = "top card" if fact["place"] == size - 1 else f"place {fact['place'] + 1}"
    else:
        which = "every card" if fact["at least"] == size else f"at least {fact['at least']}"
    return f"{fact['words']} ({which})"


def _as_area(title: str, part: ZonePart, seat: int | None, cards: list[str]) -> Area:
    known = [card for card in cards if card != UNKNOWN]
    face_down = len(cards) - len(known)
    if part.seen_by == "owner":
        return Area(title, known, seat, "hand", face_down)
    if part.seen_by == "nobody":
        return Area(title, known, seat, "pile", face_down, is_listed=False)
    is_long = part.ordered and not part.counters and len(known) > MOST_SHOWN_IN_ORDER
    return Area(title, known, seat, "pile" if is_long else "row", face_down)


def _as_fact(value: Any) -> int | str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return value if type(value) is int else str(value)


def _other_entries(seen: dict[str, Any], declared: TableClass) -> Iterator[tuple[str, Any]]:
    hidden = [*declared.zones, "seat", "turn", "unseen", COUNTERS, FACTS, QUESTION]
    hidden += bookkeeping_in(seen)
    for name, value in seen.items():
        if name not in hidden and value not in ([], {}, None):
            yield name, value


def _is_grid(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)


def _grid_lines(rows: list[list[Any]]) -> list[str]:
    cells = [["." if cell is None else str(cell) for cell in row] for row in rows]
    width = max((len(cell) for row in cells for cell in row), default=0)
    return ["  " + " ".join(cell.rjust(width) for cell in row) for row in cells]


def title_of(name: str) -> str:
    """Return the title of the attribute `name`."""
    return name.replace("_", " ").strip().capitalize()
