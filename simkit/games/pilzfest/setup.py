"""Setting up, as far as chance does it. The players then place their mothers."""

from typing import Final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from simkit.engine.chance import Chance
from simkit.engine.dealer import Dealer
from simkit.engine.log import Log
from simkit.games.pilzfest.cards import shuffled_cards
from simkit.games.pilzfest.cost import BLACK
from simkit.games.pilzfest.field import empty_field
from simkit.games.pilzfest.places import CENTRE, STAR
from simkit.games.pilzfest.player import Player, new_player
from simkit.games.pilzfest.rules import Rules
from simkit.games.pilzfest.table import CARD_STREAM, TILE_STREAM, Scratch, Table, fork_streams
from simkit.games.pilzfest.turn import Turn

TOP: Final = -1
BOTTOM: Final = 0


def set_up(
    rules: Rules, scratch: Scratch, chance: Chance, log: Log, dealer: Dealer | None = None
) -> Table:
    """Return a table with the star laid and the cards dealt, but no mothers or market yet.

    Args:
        rules: The rules of the game.
        scratch: The working space that the table uses.
        chance: The stream from which every shuffle and roll of the game is forked.
        log: The log that records the game.
        dealer: Who stacks the hands, if anyone does.
    """
    table = Table(
        empty_field(rules.seats, rules.spores),
        shuffled_cards(rules, chance.fork(CARD_STREAM), log),
        vec[Player]([new_player(rules) for _ in range(rules.seats)]),
        fork_streams(chance, rules.seats),
        Turn(0),
        scratch,
    )
    table.tiles = _shuffle_tiles(rules, chance.fork(TILE_STREAM))
    for number in range(len(CENTRE) + rules.star_points):
        table.turn_up_tile()
        table.lay_tile(STAR[number])
    table.automata_deck = table.streams.automata.order(rules.automata_identities)
    for seat in range(rules.seats):
        table.gain_insects(seat, rules.starting_insects)
    for seat in range(rules.players):
        _deal(table, seat, rules.dealt_cards, TOP, dealer)
        # From the bottom, so that trying a bonus leaves the rest of the deal as it was.
        _deal(table, seat, rules.bonus_cards[seat], BOTTOM, dealer)
        table.gain_insects(seat, rules.bonus_insects[seat])
        table.players[seat].points = rules.bonus_points[seat]
    return table


def _shuffle_tiles(rules: Rules, chance: Chance) -> vec[i64]:
    """Shuffle until the centre will have a coloured tile for each mother."""
    while True:
        tiles = chance.order(rules.tile_identities)
        coloured: i64 = 0
        for tile in tiles[-len(CENTRE) :]:
            if rules.tile_colours[tile] != BLACK:
                coloured += 1
        if coloured >= rules.seats:
            return tiles


def _deal(table: Table, seat: i64, cards: i64, end: i64, dealer: Dealer | None) -> None:
    player = table.players[seat]
    for _ in range(cards):
        if dealer is not None:
            deck = table.cards.deck
            place = dealer.pick([table.rules.copies[each].index for each in deck])
            deck[end], deck[place] = deck[place], deck[end]
        table.cards.deck, copy = pop(table.cards.deck, end)
        player.hand = append(player.hand, copy)
        table.log.dealt(seat, table.rules.copies[copy].index)
