"""Whether a player may win in this turn, and which actions are worth trying for that."""

from mypy_extensions import i64

from simkit.engine.ints import Ints
from simkit.games.pilzfest import actions
from simkit.games.pilzfest.actions import card_of, detail_of, kind_of, step_of, tile_of
from simkit.games.pilzfest.effects import (
    AddSpores,
    ClearTile,
    DrawCards,
    Explore,
    StealCard,
    Written,
    effect_at,
)
from simkit.games.pilzfest.evaluation import actions_to_finish
from simkit.games.pilzfest.field import board_of, owner_of
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.legal_actions import insects_on_route
from simkit.games.pilzfest.places import distance
from simkit.games.pilzfest.reach import UNBOUNDED, Reach, most_actions
from simkit.games.pilzfest.scoring import end_points, score
from simkit.games.pilzfest.table import Table


def spare_actions(table: Table, seat: i64, turn_number: i64) -> i64:
    """Return how many actions `seat` has beyond those that ending the game in this turn takes.

    The number is negative if it cannot end the game in this turn, which is number `turn_number`.
    """
    rules = table.rules
    turn = table.turn
    actions_left = most_actions(table, seat)
    if seat == rules.seats - 1:
        if table.finisher != NONE or turn_number == rules.max_rounds * rules.seats:
            return actions_left
    elif rules.finish_round:
        return -1
    if table.players[seat].boards_left > actions_left:
        return -1
    spare = actions_left - actions_to_finish(table, seat)
    if turn.fruiting != NONE and table.players[seat].boards_to_fruit() > 0:
        spare += 1  # that action has been taken, though the mushroom does not stand yet
    return spare


def may_win(table: Table, seat: i64, spare: i64) -> bool:
    """Return False if `seat`, with so many `spare` actions, cannot catch up with every rival."""
    rules = table.rules
    most = table.players[seat].points
    if rules.is_plain:
        has_effect = _may_use_effect(table, seat, spare)
        insects = rules.insects if has_effect else _most_insects(table, seat, spare)
        most += _most_points_fruited(table, seat, spare, has_effect)
    else:
        reach = Reach(table, seat, most_actions(table, seat), spare)
        insects = _most_insects(table, seat, spare)
        if reach.steps > 0 or reach.points >= UNBOUNDED:
            insects = _most_insects_with(reach, spare)
        most += reach.points + _most_points_fruited(table, seat, spare, reach.cards > 0)
    if insects < 0:
        return False
    most += insects // rules.insects_per_point
    if table.finisher in (NONE, seat):
        most += max(rules.end_token_points, 0)
    for rival in range(rules.seats):
        at_risk = end_points(table, rival) if rules.end_points_can_be_lost else i64(0)
        if rival != seat and score(table, rival) - at_risk > most:
            return False
    return True


def is_too_costly(table: Table, seat: i64, turn_number: i64, action: i64) -> bool:
    """Return True if `action` is not on a mushroom, and leaves `seat` too few actions to win."""
    kind = kind_of(action)
    by_mother = kind == actions.MOVE or (kind == actions.SPORULATE and detail_of(action) == NONE)
    if not table.rules.is_plain or not (by_mother or kind in (actions.EXPLORE, actions.DISCOVER)):
        return False
    may_gain = kind == actions.DISCOVER or (
        kind == actions.MOVE and insects_on_route(table.field, seat, detail_of(action)) > 0
    )
    table.turn.actions_left -= 1
    spare = spare_actions(table, seat, turn_number)
    is_hopeless = spare < 0 or not (may_gain or may_win(table, seat, spare))
    table.turn.actions_left += 1
    return is_hopeless


def _may_use_effect(table: Table, seat: i64, spare: i64) -> bool:
    """Return whether a plain card's effect could be carried out before the game ends."""
    rules = table.rules
    turn = table.turn
    player = table.players[seat]
    if turn.effect_copy != NONE:
        return True
    if turn.actions_left == 0:
        return False
    if rules.finish_round or spare >= turn.actions_left or player.boards_left > 1:
        return True
    for board in range(rules.boards):
        is_extra = player.cards_under[board] > 0 and player.standing[board] != NONE
        if is_extra and rules.sporulations - player.counter[board] < spare:
            return True
    return spare > rules.sporulations  # time for a mushroom that is yet to fruit


def _most_insects(table: Table, seat: i64, spare: i64) -> i64:
    """Return the most insects that `seat` could end with unaided, negative if it cannot end."""
    rules = table.rules
    player = table.players[seat]
    cards = len(player.hand) + spare - table.turn.cards_to_give_up
    trades = cards // rules.trade_cards_cost + min(table.turn.cards_to_give_up, 1)
    insects = player.insects + trades * rules.trade_cards_yield + spare * player.mother_moves
    if spare < table.turn.actions_left:  # it has to fill its boards
        for tile in table.field.mother_tile:
            if tile != NONE and _blocks_finish(table, seat, tile):
                insects -= rules.push_mother_cost
    return insects


def _most_insects_with(reach: Reach, spare: i64) -> i64:
    """Return the same for a seat with effects in `reach`, which might also save it a push."""
    table = reach.table
    rules = table.rules
    player = table.players[reach.seat]
    trades = (len(player.hand) + spare + reach.cards) // rules.trade_cards_cost
    trades += min(table.turn.cards_to_give_up, 1)
    moved = spare * max(player.mother_moves, reach.mother_moves)
    return player.insects + reach.insects + trades * rules.trade_cards_yield + moved


def _blocks_finish(table: Table, seat: i64, tile: i64) -> bool:
    piece = table.field.mushroom[tile]
    return (
        owner_of(piece) == seat
        and table.field.is_blocked(tile)
        and table.players[seat].cards_under[board_of(piece)] == 0
    )


def _most_points_fruited(table: Table, seat: i64, spare: i64, may_draw: bool) -> i64:
    """Return the most points that `seat` could still fruit for, with any card being paid for."""
    rules = table.rules
    turn = table.turn
    fruits = _fruits_left(table, seat, spare)
    best: i64 = 0
    if fruits > 0 and (most_actions(table, seat) > 2 or spare > 1 or may_draw):
        for card in rules.cards:  # it may yet take any card
            best = max(best, card.points)
    elif fruits > 0:
        for copy in table.players[seat].hand:
            best = max(best, rules.copies[copy].points)
    pending = i64(0) if turn.fruiting == NONE else rules.copies[turn.fruiting].points
    return pending + fruits * best


def keep_tries(table: Table, seat: i64, spare: i64, legal: Ints) -> None:
    """Drop from the `legal` actions of `seat` those that do no more for a win than another."""
    out_of_the_way: i64 = NONE
    if kind_of(legal.at(0)) in (actions.PUT_MOTHER, actions.PUT_MUSHROOM):
        for index in range(legal.size):
            if not _is_in_the_way(table, seat, spare, tile_of(legal.at(index))):
                out_of_the_way = tile_of(legal.at(index))
    fruits = _fruits_left(table, seat, spare)
    kept: i64 = 0
    for index in range(legal.size):
        action = legal.at(index)
        kind = kind_of(action)
        tile = tile_of(action)
        if kind == actions.SWAP_MARKET:
            keep = False
        elif kind == actions.PUSH_MOTHER:
            keep = _is_in_the_way(table, seat, spare, tile)
        elif kind in (actions.PUT_MOTHER, actions.PUT_MUSHROOM):
            keep = out_of_the_way in (NONE, tile)
        elif kind == actions.GIVE_UP_CARD:
            keep = index <= fruits  # one of so many is not among the cards to be fruited
        elif kind in (actions.PAY_SPORE, actions.CHOOSE_TILE) or _changes_only_spores(
            table, action
        ):
            keep = index == 0 or fruits > 0 or table.rules.reads_field
        elif kind == actions.LAY_TILE:
            keep = index == 0 or spare > 0
        else:
            keep = True
        if keep:
            legal.buffer[kept] = action
            kept += 1
    legal.size = kept


def _changes_only_spores(table: Table, action: i64) -> bool:
    return kind_of(action) == actions.USE_EFFECT and isinstance(
        effect_at(table.rules, step_of(action)), (AddSpores, ClearTile)
    )


def _fruits_left(table: Table, seat: i64, spare: i64) -> i64:
    """Return how many more mushrooms `seat` could begin to fruit, and still end the game."""
    return min(spare + table.players[seat].boards_to_fruit(), most_actions(table, seat))


def _is_in_the_way(table: Table, seat: i64, spare: i64, tile: i64) -> bool:
    """Return whether a rival's piece on `tile` could hinder `seat` in the rest of the turn."""
    field = table.field
    if owner_of(field.mushroom[tile]) == seat:
        return True
    if field.spores(tile, seat) > 0 and _fruits_left(table, seat, spare) > 0:
        return True
    mother_place = field.layout.places[field.mother_tile[seat]]
    reach = spare * table.players[seat].mother_moves
    return distance(field.layout.places[tile], mother_place) <= reach


def luck_matters(table: Table, seat: i64, spare: i64, action: i64) -> bool:
    """Return whether a wind, a tile or a card that `action` brings could decide a win of `seat`."""
    kind = kind_of(action)
    actions_left = most_actions(table, seat)
    # Spores and cards matter only for fruiting, and filling the last board takes an action too.
    free_actions = actions_left - 1 if spare < actions_left else actions_left
    if kind == actions.SPORULATE or (kind == actions.DISCOVER and card_of(action) == NONE):
        return free_actions > 1 or table.rules.reads_field
    if kind == actions.USE_EFFECT:
        effect = effect_at(table.rules, step_of(action))
        if isinstance(effect, (DrawCards, StealCard)):
            return free_actions > 0
        return isinstance(effect, (Explore, Written))
    return kind in (actions.EXPLORE, actions.SWAP_MARKET)
