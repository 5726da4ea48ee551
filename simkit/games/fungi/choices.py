"""The legal actions."""

from mypy_extensions import i64

from simkit.engine.ints import Ints
from simkit.games.fungi.actions import (
    COOK,
    DISCARD,
    LAY_PAN,
    PASS,
    SELL,
    TAKE,
    TAKE_DECAY,
    encode,
    season,
)
from simkit.games.fungi.player import Player
from simkit.games.fungi.rules import BASKET, POISON, Card
from simkit.games.fungi.table import Table


def list_choices(table: Table, player: Player, out: Ints) -> None:
    rules = table.rules
    room = player.room()
    if room < 0:
        for index in range(len(player.hand)):
            if player.hand[index] > 0:
                out.add(encode(DISCARD, index))
        return
    for position in range(len(table.forest)):
        if rules.price(position) > player.sticks:
            break
        card = table.card(table.forest[position])
        if room > 0 or not card.needs_room:
            out.add(encode(TAKE, card.index, position))
    if _decay_fits(table, player):
        out.add(TAKE_DECAY)
    pan = player.pan_in_hand()
    if pan >= 0:
        out.add(encode(LAY_PAN, pan))
    has_pan = player.empty_pans > 0 or (rules.cook_with_pan_from_hand and pan >= 0)
    fewest = min(rules.sell_minimum, rules.cook_minimum)
    for species in rules.species:
        if player.mushrooms(species) >= fewest:
            _list_sets(player, species, has_pan, out)
    if out.size == 0:
        out.add(PASS)


def _decay_fits(table: Table, player: Player) -> bool:
    held = player.held
    baskets = player.baskets
    poisoned = player.poison > 0
    for copy in table.decay:
        kind = table.card(copy).kind
        if kind == BASKET:
            baskets += 1
        elif kind == POISON:
            poisoned = poisoned or table.rules.decay_must_fit_poisoned_limit
        else:
            held += 1
    return len(table.decay) > 0 and held <= table.rules.limit(baskets, poisoned)


def _list_sets(player: Player, species: Card, has_pan: bool, out: Ints) -> None:
    rules = player.rules
    for nights in range(player.hand[species.twin] + 1):
        for days in range(player.hand[species.index] + 1):
            mushrooms = days + nights * rules.night_mushrooms
            if mushrooms >= rules.sell_minimum and (
                rules.sell_lone_night_card or days > 0 or nights > 1
            ):
                out.add(encode(SELL, species.index, days, nights))
            if has_pan and mushrooms >= rules.cook_minimum:
                _list_seasoned(player, encode(COOK, species.index, days, nights), mushrooms, 0, out)


def _list_seasoned(player: Player, cook: i64, carries: i64, first: i64, out: Ints) -> None:
    """A `cook` with every choice of the seasonings from the first on that it can still carry."""
    if first == len(player.rules.seasonings):
        out.add(cook)
        return
    seasoning = player.rules.seasonings[first]
    for _copies in range(player.hand[seasoning.index] + 1):
        if carries < 0:
            return
        _list_seasoned(player, cook, carries, first + 1, out)
        cook = season(cook, seasoning)
        carries -= seasoning.needs
