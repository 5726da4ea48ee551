"""Action codes: each action packed into one integer.

Codes are stored with the games, so their layout is part of the database format.
"""

from typing import Final

from mypy_extensions import i64

from simkit.engine.move import Move
from simkit.games.pilzfest.effects import A_CARD, A_RIVAL, effect_at
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.places import column, row
from simkit.games.pilzfest.rules import Rules

# The six actions, the free plays, and then the later steps of choices in several parts.
MOVE: Final = 0
EXPLORE: Final = 1
SPORULATE: Final = 2
FRUIT: Final = 3
DECOMPOSE: Final = 4
DISCOVER: Final = 5
SWAP_MARKET: Final = 6
PUSH_MOTHER: Final = 7
TRADE_CARDS: Final = 8
END_TURN: Final = 9
PLACE_MOTHER: Final = 10
LAY_TILE: Final = 11
CHOOSE_BOARD: Final = 12
CHOOSE_TILE: Final = 13
PAY_SPORE: Final = 14
PUT_MOTHER: Final = 15
PUT_MUSHROOM: Final = 16
GIVE_UP_CARD: Final = 17
USE_EFFECT: Final = 18
DECLINE_EFFECT: Final = 19
TURN_UP: Final = 20
CHOOSE_OPTION: Final = 21
NAMES: Final = (
    "move",
    "explore",
    "sporulate",
    "fruit",
    "decompose",
    "discover",
    "swap_market",
    "push_mother",
    "trade_cards",
    "end_turn",
    "place_mother",
    "lay_tile",
    "choose_board",
    "choose_tile",
    "pay_spore",
    "put_mother",
    "put_mushroom",
    "give_up_card",
    "use_effect",
    "decline_effect",
    "turn_up",
    "choose_option",
)

# From the low bits up: kind, tile, card, and a detail whose meaning depends on the kind.
TILE_SHIFT: Final = 5
CARD_SHIFT: Final = 15
DETAIL_SHIFT: Final = 26


def encode(kind: i64, tile: i64 = NONE, card: i64 = NONE, detail: i64 = NONE) -> i64:
    """Pack an action into its code.

    Args:
        kind: The kind of action, such as MOVE.
        tile: The tile that it concerns, or NONE.
        card: The index of the card that it concerns, or NONE.
        detail: A number whose meaning depends on the kind (see `detail_of`), or NONE.

    Example:
        >>> action = encode(PAY_SPORE, tile=7, detail=1)
        >>> kind_of(action) == PAY_SPORE, tile_of(action), card_of(action) == NONE
        (True, 7, True)
    """
    return kind | (tile + 1) << TILE_SHIFT | (card + 1) << CARD_SHIFT | (detail + 1) << DETAIL_SHIFT


def kind_of(action: i64) -> i64:
    """Return the kind of `action`, such as MOVE."""
    return action & 31


def tile_of(action: i64) -> i64:
    """Return the tile that `action` concerns, or NONE."""
    return (action >> TILE_SHIFT & 1023) - 1


def card_of(action: i64) -> i64:
    """Return the index of the card that `action` concerns, or NONE."""
    return (action >> CARD_SHIFT & 2047) - 1


def detail_of(action: i64) -> i64:
    """Return the detail of `action`, or NONE.

    Depending on the kind of action, the detail is a route, a place, a board, a seat, a card of the
    automata, or the result of `effect_detail`.
    """
    return (action >> DETAIL_SHIFT) - 1


PART_BITS: Final = 11
PART: Final = (1 << PART_BITS) - 1


def effect_detail(step: i64, target: i64, amount: i64) -> i64:
    """Pack the detail of an action that goes on with an effect.

    Args:
        step: The position of the step's word. For an option, it is the place of the choice.
        target: The seat or the card that the step is used on, or NONE. For an option, it is the
            card whose program has the choice.
        amount: The step's amount, or 0 on a plain card. For an option, it is the option's number.
    """
    return step | (target + 1) << PART_BITS | amount << 2 * PART_BITS


def step_of(action: i64) -> i64:
    """Return the `step` that `effect_detail` packed for `action`."""
    return detail_of(action) & PART


def target_of(action: i64) -> i64:
    """Return what `action` uses a step on: its tile, or else the `target` of `effect_detail`."""
    return (
        tile_of(action) if tile_of(action) != NONE else (detail_of(action) >> PART_BITS & PART) - 1
    )


def amount_of(action: i64) -> i64:
    """Return the `amount` that `effect_detail` packed for `action`."""
    return detail_of(action) >> 2 * PART_BITS


# A route is the path of a mother's move. It has a digit for each edge crossed, the first
# lowest, and 0 where it ends.
ROUTE_BITS: Final = 2


def with_step(route: i64, step: i64, edge: i64) -> i64:
    """Return `route` with its step number `step`, counted from 0, set to cross `edge`."""
    return route | (edge + 1) << ROUTE_BITS * step


def edge_of(route: i64, step: i64) -> i64:
    """Return the edge that `route` crosses in step number `step`, or NONE after its last."""
    return (route >> ROUTE_BITS * step & 3) - 1


def describe(action: i64, rules: Rules) -> Move:
    """Return `action` in words, with card names from `rules` and numbers counted from 1."""
    kind = kind_of(action)
    detail = detail_of(action)
    details: dict[str, int | str] = {}
    if kind in (USE_EFFECT, DECLINE_EFFECT):
        details = _describe_step(action, rules)
    elif kind == CHOOSE_OPTION:
        options = rules.cards[target_of(action)].effect.program.options(step_of(action))
        details["option"] = options[amount_of(action)]
    if tile_of(action) != NONE:
        details["tile"] = tile_of(action) + 1
    if kind == MOVE:
        steps: i64 = 0
        while edge_of(detail, steps) != NONE:
            steps += 1
        details["edges"] = "-".join([str(edge_of(detail, step) + 1) for step in range(steps)])
    elif kind == LAY_TILE:
        details["row"] = row(detail)
        details["column"] = column(detail)
    elif kind == SPORULATE and detail == NONE:
        details["source"] = "mother"
    elif kind in (SPORULATE, DECOMPOSE, CHOOSE_BOARD):
        details["board"] = detail + 1
    elif kind in (PAY_SPORE, PUSH_MOTHER, PUT_MOTHER, PUT_MUSHROOM):
        details["owner"] = detail + 1
    elif kind == DISCOVER:
        details["source"] = "deck" if card_of(action) == NONE else "market"
    elif kind == TURN_UP:
        details["automata_card"] = detail + 1
    card = None if card_of(action) == NONE else rules.cards[card_of(action)].name
    return Move(NAMES[kind], card, details)


def _describe_step(action: i64, rules: Rules) -> dict[str, int | str]:
    details: dict[str, int | str] = {"effect": rules.wording.step_names[step_of(action)]}
    if amount_of(action) > 0:
        details["amount"] = amount_of(action)
    aims_at = effect_at(rules, step_of(action)).aims_at()
    if aims_at == A_RIVAL and kind_of(action) == USE_EFFECT:
        details["owner"] = target_of(action) + 1
    elif aims_at == A_CARD and kind_of(action) == USE_EFFECT:
        details["copies"] = rules.cards[target_of(action)].name
    return details
