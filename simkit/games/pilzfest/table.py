"""Everything on the table, and the small moves that actions and effects are made of."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.engine.ints import Ints
from simkit.engine.log import DRAWN, EVENTS, Log
from simkit.games.pilzfest.cards import Cards
from simkit.games.pilzfest.cost import COLOURS
from simkit.games.pilzfest.field import Field, board_of, owner_of
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.networks import Networks, new_networks
from simkit.games.pilzfest.player import Player
from simkit.games.pilzfest.rules import AutomataCard, Card, Rules
from simkit.games.pilzfest.turn import Turn

PILZFEST_EVENTS: Final = (*EVENTS, "decomposed")
DECOMPOSED: Final = 7

CARD_STREAM: Final = 0
TILE_STREAM: Final = 1
AUTOMATA_STREAM: Final = 2
TIE_STREAM: Final = 3
FIRST_WIND_STREAM: Final = 4


@final
@mypyc_attr(acyclic=True)
class Streams:
    """The chance that is still to be drawn, but for the cards'."""

    def __init__(self, automata: Chance, ties: Chance, winds: vec[Chance]) -> None:
        self.automata: Final = automata
        self.ties: Final = ties
        self.winds: Final = winds

    def copy(self) -> "Streams":
        winds = vec[Chance]([wind.copy() for wind in self.winds])
        return Streams(self.automata.copy(), self.ties.copy(), winds)


def fork_streams(chance: Chance, seats: i64) -> Streams:
    winds = vec[Chance]([chance.fork(FIRST_WIND_STREAM + seat) for seat in range(seats)])
    return Streams(chance.fork(AUTOMATA_STREAM), chance.fork(TIE_STREAM), winds)


@final
class Scratch:
    """Working space that holds nothing between calls, so copies of a game can share it."""

    def __init__(self, rules: Rules) -> None:
        self.networks: Final = new_networks(rules)
        self.tiles: Final = Ints()


@final
@mypyc_attr(acyclic=True)
class Table:
    def __init__(
        self,
        field: Field,
        cards: Cards,
        players: vec[Player],
        streams: Streams,
        turn: Turn,
        scratch: Scratch,
    ) -> None:
        self.rules: Final = cards.rules
        self.log: Final[Log] = cards.log
        self.field: Final = field
        self.cards: Final = cards
        self.players: Final = players
        self.streams = streams
        self.turn = turn
        self.scratch: Final = scratch
        self.tiles = vec[i64]()  # face down, the top last
        self.automata_deck = vec[i64]()
        self.automata_blocked_turns: i64 = 0
        self.insects = self.rules.insects
        self.finisher: i64 = NONE

    def copy(self) -> "Table":
        players = vec[Player]([player.copy() for player in self.players])
        clone = Table(
            self.field.copy(),
            self.cards.copy(),
            players,
            self.streams.copy(),
            self.turn.copy(),
            self.scratch,
        )
        clone.tiles = self.tiles[:]
        clone.automata_deck = self.automata_deck[:]
        clone.automata_blocked_turns = self.automata_blocked_turns
        clone.insects = self.insects
        clone.finisher = self.finisher
        return clone

    def score(self, seat: i64) -> i64:
        player = self.players[seat]
        token = self.rules.end_token_points if seat == self.finisher else i64(0)
        return player.points + player.insects // self.rules.insects_per_point + token

    def networks(self, seat: i64) -> Networks:
        self.scratch.networks.compute(self.field, seat)
        return self.scratch.networks

    def automata_card(self) -> AutomataCard:
        """The automata's card for this turn."""
        return self.rules.automata_cards[self.turn.automata_card]

    def mushroom_card(self, tile: i64) -> Card:
        piece = self.field.mushroom[tile]
        return self.rules.copies[self.players[owner_of(piece)].standing[board_of(piece)]]

    def spores_to_spread(self, seat: i64, board: i64) -> i64:
        """The spores that a board's mushroom spreads, or with NONE the mother."""
        player = self.players[seat]
        if board != NONE:
            return self.rules.copies[player.standing[board]].spores + player.extra_spores[board]
        return self.automata_card().spores if seat == self.rules.automata else player.mother_spreads

    def spores_owed(self, seat: i64, card: Card) -> i64:
        """The symbols of a card that the seat to act must pay."""
        if seat == self.rules.automata:
            return max(card.cost.size - self.automata_card().discount, 1)
        return card.cost.size

    def gain_insects(self, seat: i64, insects: i64) -> None:
        gained = min(insects, self.insects)
        self.insects -= gained
        self.players[seat].insects += gained

    def pay_insects(self, seat: i64, insects: i64) -> None:
        self.players[seat].insects -= insects
        self.insects += insects

    def move_mother_onto(self, seat: i64, tile: i64) -> None:
        """A mother steps onto a tile of her own accord."""
        self.field.put_mother(seat, tile)
        if self.field.insect[tile]:
            self.field.insect[tile] = False
            self.players[seat].insects += 1

    def draw_blind(self, seat: i64) -> None:
        copy = self.cards.draw()
        player = self.players[seat]
        player.hand = append(player.hand, copy)
        self.log.event(DRAWN, seat, self.rules.copies[copy].index)

    def turn_up_tile(self) -> None:
        self.tiles, tile = pop(self.tiles)
        self.turn.tile_turned_up = tile

    def lay_tile(self, place: i64) -> None:
        tile = self.turn.tile_turned_up
        self.turn.tile_turned_up = NONE
        insect = self.rules.tile_insects[tile] and self.insects > 0
        if insect:
            self.insects -= 1
        self.field.lay(place, self.rules.tile_colours[tile], insect)
        if self.log.narrating:
            colour = COLOURS[self.rules.tile_colours[tile]]
            with_insect = ", with an insect" if insect else ""
            self.log.notes.append(f"tile {self.field.size()} is {colour}{with_insect}")
