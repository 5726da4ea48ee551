"""What a seat knows of a table, as plain data."""

from typing import Any, Final

from mypy_extensions import i64

from simkit.engine.chance import Chance
from simkit.engine.log import NOBODY
from simkit.errors import GameMistake
from simkit.kit.card import Card
from simkit.kit.components import Components
from simkit.kit.dice_set import Dice
from simkit.kit.knowledge import KNOWN
from simkit.kit.zones import Zone

UNKNOWN: Final = "?"


def observe_parts(components: Components, seat: i64) -> dict[str, Any]:
    """Return what `seat` knows of each zone and set of dice in `components`, by name.

    A zone is a list of card names from the bottom to the top, with "?" for each card that the seat
    does not know. The key "unseen" lists the cards that those could be.
    """
    seen: dict[str, Any] = {}
    for name, part in components.attributes.items():
        if isinstance(part, tuple):
            seen[name] = [_observe_part(components, each, seat) for each in part]
        else:
            seen[name] = _observe_part(components, part, seat)
    if seat != NOBODY and components.zones:
        names = components.setup.sheet.names
        pools = components.play.knowledge.pool_contents(seat).values()
        seen["unseen"] = [names[card] for card in sorted([card for pool in pools for card in pool])]
    return seen


def _observe_part(components: Components, part: Any, seat: i64) -> list[Any]:
    if isinstance(part, Dice):
        is_known = seat == NOBODY or part.is_known_to(seat)
        return list(part.faces) if is_known else [UNKNOWN] * len(part.faces)
    zone: Zone = part
    names = components.setup.sheet.names
    cards = zone.stack.cards
    if not zone.ordered:
        knowledge = components.play.knowledge
        known = cards if seat == NOBODY else knowledge.known_cards([zone.stack], seat)
        return [names[card] for card in sorted(known)] + [UNKNOWN] * (len(cards) - len(known))
    return [
        names[card] if seat == NOBODY or zone.stack.pools[seat][place] == KNOWN else UNKNOWN
        for place, card in enumerate(cards)
    ]


def as_plain_data(value: Any) -> Any:
    """Return an attribute's `value` with each card or zone as its name, sharing nothing."""
    if value is None or isinstance(value, (int, float, str)):
        return value
    if isinstance(value, (Card, Zone)):
        return str(value)
    if isinstance(value, (list, tuple)):
        items = [as_plain_data(item) for item in value]
        return items if isinstance(value, list) else tuple(items)
    if isinstance(value, (set, frozenset)):
        return sorted([as_plain_data(item) for item in value], key=repr)
    if isinstance(value, dict):
        return {as_plain_data(key): as_plain_data(item) for key, item in value.items()}
    if isinstance(value, Chance):
        raise GameMistake("a table must not keep a Chance of its own. Draw from self.chance")
    if hasattr(value, "tolist"):  # a numpy array
        return value.tolist()
    if hasattr(value, "__dict__") and not hasattr(value, "_value_") and not callable(value):
        return as_plain_data(vars(value))
    return getattr(value, "__name__", None) or repr(value)
