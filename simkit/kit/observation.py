"""What a seat knows of a table, as plain data."""

from collections import deque
from enum import Enum
from typing import Any, Final, NamedTuple

from mypy_extensions import i64

from simkit.engine.chance import Chance
from simkit.engine.log import NOBODY
from simkit.engine.state import State
from simkit.errors import GameMistake
from simkit.kit.card import TableRow
from simkit.kit.components import Components
from simkit.kit.copies import Copy
from simkit.kit.dice_set import Dice
from simkit.kit.questions import ANY_NUMBER, Question
from simkit.kit.stack import KNOWN
from simkit.kit.zones import Zone

UNKNOWN: Final = "?"
ENDING: Final = "why it ended"  # a key that no attribute of an author's can have
QUESTION: Final = "the question"  # likewise
SIDE: Final = "side of each seat"  # likewise
COUNTERS: Final = "counters of copies"  # likewise
FACTS: Final = "facts about cards"  # likewise
NO_PLACE: Final = -1


class Told(NamedTuple):
    """A fact: the card at `place` is of these `kinds`, or with `NO_PLACE`, `fewest` cards are."""

    place: int
    fewest: int
    kinds: int


def observe_parts(components: Components, seat: i64) -> dict[str, Any]:
    """Return what `seat` knows of each zone and set of dice in `components`, by name.

    A zone is a list of card names from the bottom to the top, with "?" for each card that the seat
    does not know. The key "unseen" lists the cards that those could be. If the seat has been told
    anything, the key "facts about cards" is laid out like the zones, with a list of facts for each.
    """
    seen = _observe_named(components, list(components.attributes), seat)
    if components.setup.codes.counter_zones:
        seen[COUNTERS] = _observe_counters(components)
    if facts := _observe_facts(components, seat):
        seen[FACTS] = facts
    if seat != NOBODY and components.zones:
        names = components.setup.sheet.names
        unseen = components.play.knowledge.unseen_cards(seat)
        seen["unseen"] = [names[card] for card in sorted(unseen)]
    return seen


def observe_dice(components: Components, seat: i64) -> dict[str, Any]:
    """Return what `seat` knows of each set of dice in `components`, by name."""
    return _observe_named(components, list(components.setup.declared.dice), seat)


def observe_opening(components: Components) -> dict[str, Any]:
    """Return the names of the seats' sides and of each selection's cards in `components`."""
    opening = components.opening
    seen = {name: [card.name for card in cards] for name, cards in opening.selections.items()}
    if opening.sides:
        seen[SIDE] = [side.name for side in opening.sides]
    return seen


def observe_question(components: Components, question: Question) -> dict[str, Any]:
    """Return what every seat knows of the `question` that is being asked in `components`."""
    options = {"options": question.options.copy()} if question.options else {}
    return {
        **options,
        "move": components.setup.declared.moves[question.move].name,
        "reason": question.reason,
        "picks cards": question.picks_cards(),
        "picked": question.given,
        "fewest": question.fewest,
        "most": None if question.most == ANY_NUMBER else question.most,
        "turn of seat": components.agenda.turn_seat,
    }


def told_of(components: Components, zone: Zone, seat: i64) -> list[Told]:
    """Return what `seat` has been told of the cards in `zone` that it does not know.

    For a zone that all but its owner see, it is what the owner has been told, unless `seat` has
    ever been left out of something that was told in private.
    """
    components.play.knowledge.require()
    stack, every_kind = zone.stack, components.setup.sheet.all_kinds
    if stack.told is None:
        return []
    if components.setup.declared.zones[zone.name].seen_by == "others":
        if not components.play.knowledge.has_heard(seat, zone.owner):
            return []
        seat = zone.owner
    if not stack.is_told_to(seat):
        return []
    facts, places = stack.facts_of(seat).copy(), stack.unknown_places(seat)
    if not zone.ordered:
        facts.blur(places)
    told = [Told(place, 1, facts.kinds[place]) for place in places]
    if told and not zone.ordered:
        told = [Told(NO_PLACE, facts.surely(told[0].kinds), told[0].kinds)]
    for kinds, fewest in sorted(facts.fewest.items()):
        if facts.surely(kinds) < fewest:
            told.append(Told(NO_PLACE, fewest, kinds))
    return [each for each in told if each.kinds & every_kind != every_kind]


def _observe_facts(components: Components, seat: i64) -> dict[str, Any]:
    seen: dict[str, Any] = {}
    for zone in components.zones:
        facts = [_observe_fact(components, each) for each in told_of(components, zone, seat)]
        if facts and zone.owner == NOBODY:
            seen[zone.name] = facts
        elif facts:
            by_seat = seen.setdefault(zone.name, [[] for _seat in range(components.setup.seats)])
            by_seat[zone.owner] = facts
    return seen


def _observe_fact(components: Components, told: Told) -> dict[str, Any]:
    sheet = components.setup.sheet
    about = {"at least": told.fewest} if told.place == NO_PLACE else {"place": told.place}
    cards = [card.name for card in sheet.rows_in(told.kinds)]
    return {**about, "cards": cards, "words": sheet.in_words(told.kinds)}


def _observe_counters(components: Components) -> dict[str, Any]:
    """Return, laid out like the zones that have counters, those of each copy."""
    seen: dict[str, Any] = {}
    for at in components.setup.codes.counter_zones:
        zone = components.zones[at]
        counters = [copy.counters.copy() for copy in zone.copies]
        seen[zone.name] = counters if zone.owner == NOBODY else [*seen.get(zone.name, []), counters]
    return seen


def _observe_named(components: Components, names: list[str], seat: i64) -> dict[str, Any]:
    seen: dict[str, Any] = {}
    for name in names:
        part = components.attributes[name]
        if isinstance(part, tuple):
            seen[name] = [_observe_part(components, each, seat) for each in part]
        else:
            seen[name] = _observe_part(components, part, seat)
    return seen


def _observe_part(components: Components, part: Any, seat: i64) -> list[Any]:
    if isinstance(part, Dice):
        is_known = seat == NOBODY or part.is_known_to(seat)
        return list(part.faces) if is_known else [UNKNOWN] * len(part.faces)
    zone: Zone = part
    names = components.setup.sheet.names
    cards = zone.stack.cards()
    if not zone.ordered:
        knowledge = components.play.knowledge
        known = cards if seat == NOBODY else list(knowledge.known_cards([zone.stack], seat))
        return [names[card] for card in sorted(known)] + [UNKNOWN] * (len(cards) - len(known))
    return [
        names[card] if seat == NOBODY or zone.stack.pool(place, seat) == KNOWN else UNKNOWN
        for place, card in enumerate(cards)
    ]


def as_plain_data(value: Any) -> Any:
    """Return an attribute's `value` with each card or zone as its name, sharing nothing."""
    return _as_plain_data(value, set())


def _as_plain_data(value: Any, objects_met: set[int]) -> Any:
    if value is None or isinstance(value, (int, float, str)):
        return value
    if isinstance(value, (TableRow, Copy, Zone)):
        return str(value)
    if isinstance(value, (list, tuple, deque)):
        items = [_as_plain_data(item, objects_met) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, (set, frozenset)):
        return sorted([_as_plain_data(item, set(objects_met)) for item in value], key=repr)
    if isinstance(value, dict):
        return {_as_key(key): _as_plain_data(item, objects_met) for key, item in value.items()}
    if isinstance(value, Chance):
        raise GameMistake("a table must not keep a Chance of its own. Draw from self.chance")
    if hasattr(value, "tolist"):  # a numpy array
        return _as_plain_data(value.tolist(), objects_met)
    # The table and its dice hold secrets, and objects may refer to each other in a circle.
    if isinstance(value, (State, Dice)) or id(value) in objects_met:
        return type(value).__name__
    if isinstance(value, Enum) or callable(value):
        return getattr(value, "__name__", None) or repr(value)
    names = list(getattr(value, "__dict__", None) or getattr(value, "__slots__", []))
    if not names and not hasattr(value, "__dict__"):
        return repr(value)
    if not _is_frozen(value):
        objects_met.add(id(value))
    return {name: _as_plain_data(getattr(value, name, None), objects_met) for name in names}


def _is_frozen(value: Any) -> bool:
    """Equal values must look alike, whether or not they are one object."""
    return bool(getattr(getattr(value, "__dataclass_params__", None), "frozen", False))


def _as_key(key: Any) -> Any:
    plain = as_plain_data(key)
    if isinstance(plain, tuple):
        return tuple([_as_key(item) for item in plain])
    return repr(plain) if isinstance(plain, (list, dict)) else plain
