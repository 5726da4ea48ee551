"""Action codes. They are stored, so their layout is part of the format."""

from typing import Final

from mypy_extensions import i64

from simkit.engine.game import Move
from simkit.games.fungi.rules import Card, Rules

NAMES: Final = ("take", "take_decay", "lay_pan", "cook", "sell", "discard", "pass")
TAKE: Final = 0
TAKE_DECAY: Final = 1
LAY_PAN: Final = 2
COOK: Final = 3
SELL: Final = 4
DISCARD: Final = 5
PASS: Final = 6

# From the low bits up: kind, card, position or day cards, night cards, seasonings.
CARD_AT: Final = 3
NUMBER_AT: Final = 14
NIGHTS_AT: Final = 24
SEASONINGS_AT: Final = 34


def encode(kind: i64, card: i64, number: i64 = 0, nights: i64 = 0) -> i64:
    return kind | card << CARD_AT | number << NUMBER_AT | nights << NIGHTS_AT


def kind_of(action: i64) -> i64:
    return action & 7


def card_of(action: i64) -> i64:
    return action >> CARD_AT & 2047


def position_of(action: i64) -> i64:
    return action >> NUMBER_AT & 1023


def days_of(action: i64) -> i64:
    return action >> NUMBER_AT & 1023


def nights_of(action: i64) -> i64:
    return action >> NIGHTS_AT & 1023


def mushrooms_of(action: i64, rules: Rules) -> i64:
    return days_of(action) + nights_of(action) * rules.night_mushrooms


def season(action: i64, seasoning: Card) -> i64:
    """The same `cook` with one more of a seasoning."""
    return action + (seasoning.digit << SEASONINGS_AT)


def copies_of(action: i64, seasoning: Card) -> i64:
    return (action >> SEASONINGS_AT) // seasoning.digit % (seasoning.count + 1)


def points_of(cook: i64, rules: Rules) -> i64:
    points = rules.cards[card_of(cook)].points * mushrooms_of(cook, rules)
    for seasoning in rules.seasonings:
        points += seasoning.points * copies_of(cook, seasoning)
    return points


def describe(action: i64, rules: Rules) -> Move:
    kind = kind_of(action)
    if kind in (TAKE_DECAY, PASS):
        return Move(NAMES[kind], None, {})
    details: dict[str, int | str] = {}
    if kind == TAKE:
        details["position"] = position_of(action) + 1
        details["sticks"] = rules.price(position_of(action))
    elif kind in (COOK, SELL):
        details["day_cards"] = days_of(action)
        details["night_cards"] = nights_of(action)
        used = [card.name for card in rules.seasonings for _ in range(copies_of(action, card))]
        if used:
            details["seasonings"] = " + ".join(used)
    return Move(NAMES[kind], rules.cards[card_of(action)].name, details)
