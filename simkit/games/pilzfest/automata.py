"""The automata's decisions. Only its order of priority is published: the rest is a stand-in."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.chance import Best, Chance
from simkit.engine.ints import Ints
from simkit.games.pilzfest import actions
from simkit.games.pilzfest.actions import card_of, detail_of, encode, kind_of, tile_of, with_step
from simkit.games.pilzfest.cost import BLACK
from simkit.games.pilzfest.field import Field, owner_of
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.legal_actions import (
    list_fruits,
    list_mushroom_actions,
    list_next_steps,
    may_take,
)
from simkit.games.pilzfest.places import EDGES, distance
from simkit.games.pilzfest.rules import INSECT, RIVAL_MUSHROOM
from simkit.games.pilzfest.spore_counts import pack_count, sum_counts
from simkit.games.pilzfest.table import Table

# The priorities of actions, so far apart that no card's points or mushroom's counter can
# change their order.
FRUIT_FIRST: Final = 3e6
DECOMPOSE_NEXT: Final = 2e6
SPORULATE_NEXT: Final = 1e6

# The automata pays with the spores of lowest price. One of its own costs it more than any
# number of spores on black tiles.
BLACK_PRICE: Final = 1
OWN_PRICE: Final = 100


def decide(table: Table, options: Ints) -> i64:
    """Return the action that the automata takes next on `table`.

    `options` is working space: it must be empty, and is left holding the actions considered.
    """
    seat = table.rules.automata
    turn = table.turn
    # A copy, because listing actions must change nothing. Applying one advances the stream.
    chance = table.streams.ties.copy().split()
    list_next_steps(table, seat, options)
    if options.size == 0:
        if turn.automata_card == NONE:
            return encode(actions.TURN_UP, NONE, NONE, table.automata_deck[-1])
        if turn.free_explores > 0 and len(table.tiles) > 0:
            return encode(actions.EXPLORE)
        list_fruits(table, seat, table.cards.market, options)
        list_mushroom_actions(table, seat, options)
        if may_take(table, seat, actions.SPORULATE):
            options.add(encode(actions.SPORULATE, table.field.mother_tile[seat]))
    if options.size == 0 and may_take(table, seat, actions.MOVE):
        _list_move(table, chance, options)
    if options.size == 0 and turn.must_unblock and table.field.has_unoccupied_tile():
        _list_blockers(table.field, seat, options)
    if options.size == 0:
        return encode(actions.END_TURN)
    best = Best(chance)
    for index in range(options.size):
        best.consider(options.at(index), _priority(table, options.at(index)))
    return best.item


def has_blocked_mushroom(field: Field, seat: i64) -> bool:
    """Return whether any mushroom of `seat` on `field` is under a rival's mother."""
    for tile in range(field.size()):
        if owner_of(field.mushroom[tile]) == seat and field.is_blocked(tile):
            return True
    return False


def _list_blockers(field: Field, seat: i64, out: Ints) -> None:
    for tile in range(field.size()):
        if owner_of(field.mushroom[tile]) == seat and field.is_blocked(tile):
            out.add(encode(actions.PUSH_MOTHER, tile, NONE, field.mother[tile]))


def _priority(table: Table, action: i64) -> float:
    """Return how much the automata prefers `action`. It takes the action that rates highest."""
    seat = table.rules.automata
    player = table.players[seat]
    field = table.field
    kind = kind_of(action)
    detail = detail_of(action)
    if kind == actions.FRUIT:
        return FRUIT_FIRST + float(table.rules.cards[card_of(action)].points)
    if kind in (actions.DECOMPOSE, actions.CHOOSE_BOARD):
        return DECOMPOSE_NEXT + (1.0 if player.cards_under[detail] == 0 else 0.0)
    if kind == actions.SPORULATE:
        return SPORULATE_NEXT + (-1.0 if detail == NONE else float(player.counter[detail]))
    if kind == actions.LAY_TILE:
        return -float(distance(detail, field.layout.places[field.mother_tile[seat]]))
    if kind == actions.CHOOSE_TILE:
        return -float(_cheapest_payment(table, tile_of(action)))
    if kind == actions.PAY_SPORE:
        return -float(_price(table, tile_of(action), detail))
    return 0.0


def _price(table: Table, tile: i64, owner: i64) -> i64:
    """Return how reluctant the automata is to pay with a spore of `owner` on `tile`."""
    price: i64 = OWN_PRICE if owner == table.rules.automata else 0
    return price + BLACK_PRICE if table.field.layout.colours[tile] == BLACK else price


def _cheapest_payment(table: Table, fruit_tile: i64) -> i64:
    """Return the total price of paying first from `fruit_tile`, then with the cheapest spores."""
    seat = table.rules.automata
    field = table.field.copy()
    cost = table.rules.copies[table.turn.fruiting].cost
    network = table.networks(seat).network_tiles(field, fruit_tile)
    paid: i64 = 0
    total: i64 = 0
    while sum_counts(paid) < table.turn.spores_owed:
        cheapest = fruit_tile
        payer: i64 = NONE
        for tile in network:
            if (tile == fruit_tile or paid != 0) and cost.accepts(paid, field.layout.colours[tile]):
                for owner in range(table.rules.seats):
                    if field.spores(tile, owner) == 0 or not field.may_spend(tile, owner, seat):
                        continue
                    if payer == NONE or _price(table, tile, owner) < _price(table, cheapest, payer):
                        cheapest = tile
                        payer = owner
        field.remove_spores(cheapest, payer, 1)
        paid += pack_count(field.layout.colours[cheapest], 1)
        total += _price(table, cheapest, payer)
    return total


def _list_move(table: Table, chance: Chance, out: Ints) -> None:
    """Add the automata's move to `out`, if it has one.

    It goes along a shortest path toward the nearest target, or takes one random step if it can
    reach none.
    """
    field = table.field
    start = field.mother_tile[table.rules.automata]
    most_steps = table.automata_card().steps
    if most_steps == 0:
        return
    edges = _distances(field, start)
    nearest = Best(chance)
    for tile in range(field.size()):
        if edges[tile] > 0 and _is_target(table, tile):
            nearest.consider(tile, -float(edges[tile]))
    if nearest.item == NONE:
        for tile in range(field.size()):
            if edges[tile] == 1:
                nearest.consider(tile, 0.0)
    if nearest.item == NONE:
        return
    tile = end = nearest.item
    route: i64 = 0
    while tile != start:
        back = Best(chance)
        for edge in range(EDGES):
            before = field.layout.neighbour(tile, edge)
            if before != NONE and edges[before] == edges[tile] - 1:
                back.consider(edge, 0.0)
        if edges[tile] <= most_steps:
            route = with_step(route, edges[tile] - 1, back.item)
        if edges[tile] == most_steps:
            end = tile
        tile = field.layout.neighbour(tile, back.item)
    out.add(encode(actions.MOVE, end, NONE, route))


def _distances(field: Field, start: i64) -> vec[i64]:
    """Return the steps from the mother on `start` to each tile, or NONE where she cannot get."""
    edges = vec[i64]([NONE] * field.size())
    edges[start] = 0
    reached = vec[i64]([start])
    done: i64 = 0
    while done < len(reached):
        for edge in range(EDGES):
            tile = field.layout.neighbour(reached[done], edge)
            if tile != NONE and edges[tile] == NONE and field.mother[tile] == NONE:
                edges[tile] = edges[reached[done]] + 1
                reached = append(reached, tile)
        done += 1
    return edges


def _is_target(table: Table, tile: i64) -> bool:
    field = table.field
    seat = table.rules.automata
    target = table.automata_card().target
    if target == INSECT:
        return field.insect[tile]
    if target == RIVAL_MUSHROOM:
        return field.mushroom[tile] != NONE and owner_of(field.mushroom[tile]) != seat
    return field.all_spores(tile) > field.spores(tile, seat)
