"""Listing the legal actions of a player."""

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
    add_seasoning,
    encode,
    mushrooms_of,
)
from simkit.games.fungi.player import Player
from simkit.games.fungi.rules import BASKET, POISON, Card
from simkit.games.fungi.table import Table


def list_legal_actions(table: Table, player: Player, out: Ints) -> None:
    """List the legal actions of the player whose turn it is.

    A player who is over the hand limit, or owes an effect a discard, can only discard. A player can
    pass only when nothing else is legal.

    Args:
        table: The table of the game.
        player: The player to act.
        out: An empty list, to which the action codes are added.
    """
    rules = table.rules
    room = player.room()
    if room < 0 or table.discards_due > 0:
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
    smallest_set = min(rules.sell_minimum, rules.cook_minimum)
    for species in rules.species:
        if player.mushrooms(species) >= smallest_set:
            _list_cooks_and_sales(player, species, has_pan, out)
    if len(rules.wilds) > 0:
        _list_wild_cooks_and_sales(player, has_pan, out)
    if out.size == 0:
        out.add(PASS)


def _decay_fits(table: Table, player: Player) -> bool:
    """Return whether the decay pile has cards, and `player` has room to take them all."""
    hand_size = player.hand_size
    baskets = player.baskets
    poisoned = player.poison_turns_left > 0
    for copy in table.decay:
        card = table.card(copy)
        if card.needs_room:
            hand_size += 1
        elif card.kind == BASKET:
            baskets += 1
        elif card.kind == POISON and table.rules.decay_must_fit_poisoned_limit:
            poisoned = True
    limit = table.rules.limit(baskets, player.extra_room, poisoned)
    return len(table.decay) > 0 and hand_size <= limit


def _list_cooks_and_sales(player: Player, species: Card, has_pan: bool, out: Ints) -> None:
    """Add to `out` every way to sell `species`, and to cook it if the player has a pan."""
    rules = player.rules
    for night_cards in range(player.hand[species.counterpart] + 1):
        for day_cards in range(player.hand[species.index] + 1):
            mushrooms = day_cards + night_cards * rules.night_mushrooms
            if mushrooms >= rules.sell_minimum and (
                rules.sell_lone_night_card or day_cards > 0 or night_cards > 1
            ):
                out.add(encode(SELL, species.index, day_cards, night_cards))
            if has_pan and mushrooms >= rules.cook_minimum:
                cook = encode(COOK, species.index, day_cards, night_cards)
                _list_seasoned_cooks(player, cook, mushrooms, 0, out)


def _list_wild_cooks_and_sales(player: Player, has_pan: bool, out: Ints) -> None:
    """Add to `out` every sale, and every dish if the player has a pan, with a wild card in it."""
    rules = player.rules
    mixes = _mixes_of_wilds(player)
    for species in rules.species:
        for night_cards in range(player.hand[species.counterpart] + 1):
            fewest_days = i64(night_cards == 0)  # a real card must name the species
            for day_cards in range(fewest_days, player.hand[species.index] + 1):
                for mix in range(1, mixes.size):
                    sale = encode(SELL, species.index, day_cards, night_cards) + mixes.at(mix)
                    cook = encode(COOK, species.index, day_cards, night_cards) + mixes.at(mix)
                    mushrooms = mushrooms_of(sale, rules)
                    if mushrooms >= rules.sell_minimum:
                        out.add(sale)
                    if has_pan and mushrooms >= rules.cook_minimum:
                        _list_seasoned_cooks(player, cook, mushrooms, 0, out)


def _mixes_of_wilds(player: Player) -> Ints:
    """Return what each choice of the wild cards in hand adds to a code. The first has none."""
    mixes = Ints()
    mixes.add(0)
    for wild in player.rules.wilds:
        further_mixes = mixes.size * player.hand[wild.index]
        for earlier in range(further_mixes):
            mixes.add(add_seasoning(mixes.at(earlier), wild))
    return mixes


def _list_seasoned_cooks(
    player: Player, cook: i64, spare_mushrooms: i64, first: i64, out: Ints
) -> None:
    """List a `cook` action with every choice of seasonings that its mushrooms can carry.

    Args:
        player: The player who cooks.
        cook: The action's code, with the seasonings chosen so far.
        spare_mushrooms: The mushrooms that those seasonings have not used up.
        first: The place in `Rules.seasonings` of the first seasoning that is still to be chosen.
        out: The list to which the action codes are added.
    """
    if first == len(player.rules.seasonings):
        out.add(cook)
        return
    seasoning = player.rules.seasonings[first]
    for _copies in range(player.hand[seasoning.index] + 1):
        if spare_mushrooms < 0:
            return
        _list_seasoned_cooks(player, cook, spare_mushrooms, first + 1, out)
        cook = add_seasoning(cook, seasoning)
        spare_mushrooms -= seasoning.needs
