"""The steps by which a mushroom fruits, sporulates and decomposes."""

from librt.vecs import append, remove
from mypy_extensions import i64

from simkit.engine.log import SCORED, TAKEN
from simkit.games.pilzfest.field import piece_of
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.places import EDGES
from simkit.games.pilzfest.resolving import set_off
from simkit.games.pilzfest.rules import ON_DECOMPOSE, ON_FRUIT, ON_SPORULATE
from simkit.games.pilzfest.spore_counts import pack_count, sum_counts
from simkit.games.pilzfest.table import DECOMPOSED, Table
from simkit.games.pilzfest.wind import list_wind_tiles


def take_from_market(table: Table, seat: i64, card: i64) -> i64:
    """Take a copy of the card with index `card` from the market for `seat`, and return it."""
    copy = table.cards.find_copy(table.cards.market, card)
    table.cards.market = remove(table.cards.market, copy)
    table.log.event(TAKEN, seat, card)
    return copy


def begin_fruiting(table: Table, seat: i64, card: i64) -> None:
    """Start to fruit `card`, from the hand of `seat` or, for the automata, from the market."""
    turn = table.turn
    if seat == table.rules.automata:
        turn.fruiting = take_from_market(table, seat, card)
    else:
        turn.fruiting = table.take_from_hand(seat, card)
    turn.spores_owed = table.spores_owed(seat, table.rules.cards[card])
    turn.board = turn.fruit_tile = NONE
    turn.paid = 0


def choose_tile(table: Table, seat: i64, tile: i64) -> None:
    """Choose `tile` for the fruiting mushroom, which fixes the network that `seat` pays from."""
    table.turn.fruit_tile = tile
    table.turn.network = table.networks(seat).network_tiles(table.field, tile)


def pay_spore(table: Table, seat: i64, tile: i64, owner: i64) -> None:
    """Pay a spore of `owner` from `tile`. With the last one, the mushroom of `seat` fruits."""
    turn = table.turn
    table.field.remove_spores(tile, owner, 1)
    turn.paid += pack_count(table.field.layout.colours[tile], 1)
    if sum_counts(turn.paid) == turn.spores_owed:
        card = table.rules.copies[turn.fruiting]
        player = table.players[seat]
        table.field.mushroom[turn.fruit_tile] = piece_of(seat, turn.board)
        player.standing[turn.board] = turn.fruiting
        player.points += card.points
        player.fruited += 1
        set_off(table, seat, turn.fruiting, turn.board, ON_FRUIT)
        turn.fruiting = NONE
        table.log.event(SCORED, seat, card.index)


def sporulate(table: Table, seat: i64, source: i64, board: i64) -> None:
    """Roll the wind, and spread spores of `seat` from the tile `source`.

    `board` is the board of the mushroom that sporulates, or NONE for the mother.
    """
    field = table.field
    if board != NONE:
        table.players[seat].counter[board] += 1
    edge = table.streams.winds[seat].below(EDGES)
    tiles = table.scratch.tiles
    list_wind_tiles(field.layout, source, edge, table.spores_to_spread(seat, board), tiles)
    tiles.size = min(tiles.size, field.supply[seat])
    for index in range(tiles.size):
        field.add_spore(tiles.at(index), seat)
    if board != NONE:
        set_off(table, seat, table.players[seat].standing[board], board, ON_SPORULATE)


def decompose(table: Table, seat: i64, tile: i64, board: i64) -> None:
    """Take the mushroom of `seat` off `tile`, and slide its card under its `board`.

    That sets off the card's effect, unless the game ends at once.
    """
    player = table.players[seat]
    copy = player.standing[board]
    table.field.mushroom[tile] = NONE
    player.standing[board] = NONE
    player.counter[board] = 0
    player.decomposed = append(player.decomposed, copy)
    if player.cards_under[board] == 0:
        player.boards_left -= 1
    player.cards_under[board] += 1
    table.log.event(DECOMPOSED, seat, table.rules.copies[copy].index)
    if player.boards_left == 0 and table.finisher == NONE:
        table.finisher = seat
        if not table.rules.finish_round:
            return
    set_off(table, seat, copy, board, ON_DECOMPOSE)
