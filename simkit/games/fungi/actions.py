"""Action codes: how each action of Fungi is packed into one whole number, and read back.

The codes are stored in databases, so their layout is part of the storage format.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.move import Move
from simkit.games.fungi.rules import Card, Rules

NAMES: Final = ("take", "take_decay", "lay_pan", "cook", "sell", "discard", "pass", "use_effect")
TAKE: Final = 0
TAKE_DECAY: Final = 1
LAY_PAN: Final = 2
COOK: Final = 3
SELL: Final = 4
DISCARD: Final = 5
PASS: Final = 6
EFFECT: Final = 7  # a step of an effect, or an option of one
CHOOSE_OPTION: Final = "choose_option"

# The fields of a code, from the lowest bits up, are the kind, the card, a number (the forest
# position or the day cards), the night cards and the seasonings, among which are the wild cards.
# A step of an effect has its word and its amount in place of the day and night cards. An option has
# the place of the choice and its own number there, and a 1 in place of the seasonings.
CARD_SHIFT: Final = 3
NUMBER_SHIFT: Final = 14
NIGHT_CARDS_SHIFT: Final = 24
SEASONINGS_SHIFT: Final = 34


def encode(kind: i64, card: i64, number: i64 = 0, night_cards: i64 = 0) -> i64:
    """Pack an action into its code.

    Args:
        kind: The kind of action, such as `TAKE` or `COOK`.
        card: The index of the card that is taken, laid or discarded, or of the species that is
            cooked or sold.
        number: The forest position of a `take`, counted from 0, or the number of day cards that are
            cooked or sold.
        night_cards: The number of night cards that are cooked or sold.

    Returns:
        The action's code, without any seasonings.

    Example:
        >>> sale = encode(SELL, 6, 2, 1)
        >>> NAMES[kind_of(sale)], card_of(sale), day_cards_of(sale), night_cards_of(sale)
        ('sell', 6, 2, 1)
    """
    return kind | card << CARD_SHIFT | number << NUMBER_SHIFT | night_cards << NIGHT_CARDS_SHIFT


def kind_of(action: i64) -> i64:
    """Return the kind of `action`, such as `TAKE` or `COOK`."""
    return action & 7


def card_of(action: i64) -> i64:
    """Return the index of the card or species that `action` names."""
    return action >> CARD_SHIFT & 2047


def position_of(action: i64) -> i64:
    """Return the forest position, counted from 0, of a `take` action."""
    return action >> NUMBER_SHIFT & 1023


def day_cards_of(action: i64) -> i64:
    """Return the number of day cards that a `cook` or `sell` action uses."""
    return action >> NUMBER_SHIFT & 1023


def night_cards_of(action: i64) -> i64:
    """Return the number of night cards that a `cook` or `sell` action uses."""
    return action >> NIGHT_CARDS_SHIFT & 1023


def encode_option(card: i64, place: i64, option: i64) -> i64:
    """Return the code of taking that `option` at `place` in the effect of `card`."""
    return encode(EFFECT, card, place, option) | i64(1) << SEASONINGS_SHIFT


def is_option(action: i64) -> bool:
    """Return whether `action`, whose kind is `EFFECT`, is an option and not a step."""
    return action >> SEASONINGS_SHIFT != 0


def step_of(action: i64) -> i64:
    """Return the word of the step in `action`, or the place of the choice if it is an option."""
    return action >> NUMBER_SHIFT & 1023


def amount_of(action: i64) -> i64:
    """Return the amount of the step in `action`, or which option it is."""
    return action >> NIGHT_CARDS_SHIFT & 1023


def mushrooms_of(action: i64, rules: Rules) -> i64:
    """Return how many mushrooms the cards of a `cook` or `sell` action count as under `rules`."""
    mushrooms = day_cards_of(action) + night_cards_of(action) * rules.night_mushrooms
    for wild in rules.wilds:
        mushrooms += seasoning_copies_of(action, wild)
    return mushrooms


def add_seasoning(action: i64, seasoning: Card) -> i64:
    """Return the code of `action` with one more copy of `seasoning`, or of a wild card."""
    return action + (seasoning.place_value << SEASONINGS_SHIFT)


def seasoning_copies_of(action: i64, seasoning: Card) -> i64:
    """Return the number of copies of `seasoning`, or of a wild card, that `action` uses."""
    return (action >> SEASONINGS_SHIFT) // seasoning.place_value % (seasoning.count + 1)


def points_of(cook: i64, rules: Rules) -> i64:
    """Return the points that the action `cook` scores under `rules`, with its seasonings."""
    points = rules.cards[card_of(cook)].points * mushrooms_of(cook, rules)
    for seasoning in rules.seasonings:
        points += seasoning.points * seasoning_copies_of(cook, seasoning)
    return points


def describe(action: i64, rules: Rules) -> Move:
    """Return `action` as a `Move`, with the card names and prices of `rules`."""
    kind = kind_of(action)
    if kind in (TAKE_DECAY, PASS):
        return Move(NAMES[kind], None, {})
    details: dict[str, int | str] = {}
    if kind == TAKE:
        details["position"] = position_of(action) + 1
        details["sticks"] = rules.price(position_of(action))
    elif kind in (COOK, SELL):
        details["day_cards"] = day_cards_of(action)
        details["night_cards"] = night_cards_of(action)
        if wilds := _names_in(action, rules.wilds):
            details["wild_cards"] = wilds
        if seasonings := _names_in(action, rules.seasonings):
            details["seasonings"] = seasonings
    elif kind == EFFECT:
        return _describe_effect(action, rules)
    return Move(NAMES[kind], rules.cards[card_of(action)].name, details)


def _names_in(action: i64, cards: vec[Card]) -> str:
    names: list[str] = []
    for card in cards:
        for _copy in range(seasoning_copies_of(action, card)):
            names.append(card.name)
    return " + ".join(names)


def _describe_effect(action: i64, rules: Rules) -> Move:
    card = rules.cards[card_of(action)]
    if is_option(action):
        option = card.program.options(step_of(action))[amount_of(action)]
        return Move(CHOOSE_OPTION, card.name, {"option": option})
    details: dict[str, int | str] = {"effect": rules.language.steps[step_of(action)].name}
    if amount_of(action) > 0:
        details["amount"] = amount_of(action)
    return Move(NAMES[EFFECT], card.name, details)
