"""Everything on the table, and the small moves that actions and effects are made of."""

from typing import Final, final

from librt.vecs import append, pop, remove, vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.engine.ints import Ints
from simkit.engine.log import DRAWN, EVENTS, Log
from simkit.games.pilzfest.cards import SEEN, Cards
from simkit.games.pilzfest.field import Field, board_of, owner_of
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.networks import Networks, new_networks
from simkit.games.pilzfest.player import Player
from simkit.games.pilzfest.rules import AutomataCard, Card, Rules
from simkit.games.pilzfest.turn import Turn
from simkit.kit.effects.interpreter import Interpreter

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
    """The streams of chance that a game draws from after set-up. `Cards` holds the deck's.

    Args:
        automata: Shuffles the automata's cards.
        ties: Breaks the ties in the automata's decisions.
        winds: For each seat, rolls its wind die.
    """

    def __init__(self, automata: Chance, ties: Chance, winds: vec[Chance]) -> None:
        self.automata: Final = automata
        self.ties: Final = ties
        self.winds: Final = winds

    def copy(self) -> "Streams":
        """Return independent streams that will draw the same numbers as these."""
        winds = vec[Chance]([wind.copy() for wind in self.winds])
        return Streams(self.automata.copy(), self.ties.copy(), winds)


def fork_streams(chance: Chance, seats: i64) -> Streams:
    """Return the streams for a game of that many `seats`, forked from `chance`."""
    winds = vec[Chance]([chance.fork(FIRST_WIND_STREAM + seat) for seat in range(seats)])
    return Streams(chance.fork(AUTOMATA_STREAM), chance.fork(TIE_STREAM), winds)


@final
class Scratch:
    """Working space for games under `rules`.

    It holds nothing between calls, so the copies of a game can share it.
    """

    def __init__(self, rules: Rules) -> None:
        self.networks: Final = new_networks(rules)
        self.tiles: Final = Ints()


@final
@mypyc_attr(acyclic=True)
class Table:
    """All the components of a game in progress.

    Attributes:
        rules: The rules of the game.
        log: The log that records the game.
        field: The laid tiles, and what is on them.
        cards: The deck, the market and the discards.
        players: The player in each seat, the automata included.
        streams: The streams of chance.
        turn: The progress of the current turn.
        effects: How far the effect that is under way has got.
        scratch: Working space.
        tiles: The face-down tiles, with the top one last.
        automata_deck: The automata's face-down cards, with the top one last.
        automata_blocked_turns: How many turns running the automata has begun with a blocked
            mushroom.
        insects: The number of insects in the supply.
        finisher: The seat that first filled all its boards and has the end token, or NONE.
    """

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
        self.effects: Final = Interpreter(self.rules.programs)
        self.scratch: Final = scratch
        self.tiles = vec[i64]()  # face down, the top last
        self.automata_deck = vec[i64]()
        self.automata_blocked_turns: i64 = 0
        self.insects = self.rules.insects
        self.finisher: i64 = NONE

    def copy(self) -> "Table":
        """Return a copy that plays on independently and logs nothing."""
        players = vec[Player]([player.copy() for player in self.players])
        clone = Table(
            self.field.copy(),
            self.cards.copy(),
            players,
            self.streams.copy(),
            self.turn.copy(),
            self.scratch,
        )
        clone.effects.copy_from(self.effects)
        clone.tiles = self.tiles[:]
        clone.automata_deck = self.automata_deck[:]
        clone.automata_blocked_turns = self.automata_blocked_turns
        clone.insects = self.insects
        clone.finisher = self.finisher
        return clone

    def networks(self, seat: i64) -> Networks:
        """Compute and return the networks of `seat`. The next call overwrites the result."""
        self.scratch.networks.compute(self.field, seat)
        return self.scratch.networks

    def automata_card(self) -> AutomataCard:
        """Return the card that the automata has turned up for this turn."""
        return self.rules.automata_cards[self.turn.automata_card]

    def mushroom_card(self, tile: i64) -> Card:
        """Return the card of the mushroom that stands on `tile`."""
        piece = self.field.mushroom[tile]
        return self.rules.copies[self.players[owner_of(piece)].standing[board_of(piece)]]

    def effect_card(self) -> Card:
        """Return the card whose effect is under way, even while it copies that of another."""
        return self.rules.copies[self.turn.effect_copy]

    def spores_to_spread(self, seat: i64, board: i64) -> i64:
        """Return how many spores `seat` spreads from a `board`, or with NONE from the mother."""
        player = self.players[seat]
        if board != NONE:
            return self.rules.copies[player.standing[board]].spores + player.extra_spores[board]
        return self.automata_card().spores if seat == self.rules.automata else player.mother_spreads

    def spores_owed(self, seat: i64, card: Card) -> i64:
        """Return how many symbols of `card` must be paid by `seat`, which is the seat to act."""
        if seat == self.rules.automata:
            return card.cost.owed(self.automata_card().discount)
        return card.cost.owed(self.players[seat].discount)

    def gain_insects(self, seat: i64, insects: i64) -> None:
        """Give `seat` that many `insects` from the supply, or as many as it has."""
        gained = min(insects, self.insects)
        self.insects -= gained
        self.players[seat].insects += gained

    def pay_insects(self, seat: i64, insects: i64) -> None:
        """Return that many `insects` from `seat` to the supply."""
        self.players[seat].insects -= insects
        self.insects += insects

    def move_mother_onto(self, seat: i64, tile: i64) -> None:
        """Move or place the mother of `seat` on `tile`, and take any insect there."""
        self.field.put_mother(seat, tile)
        if self.field.insect[tile]:
            self.field.insect[tile] = False
            self.players[seat].insects += 1

    def draw_blind(self, seat: i64) -> None:
        """Draw the top card of the deck into the hand of `seat`, unseen by the rivals."""
        copy = self.cards.draw()
        player = self.players[seat]
        player.hand = append(player.hand, copy)
        self.log.event(DRAWN, seat, self.rules.copies[copy].index)

    def draw_cards(self, seat: i64, cards: i64) -> None:
        """Draw that many `cards` for `seat`, or as many as there are."""
        for _card in range(cards):
            if self.cards.can_draw():
                self.draw_blind(seat)

    def take_from_hand(self, seat: i64, card: i64) -> i64:
        """Take a copy of `card` out of the hand of `seat`, show it to all, and return it."""
        player = self.players[seat]
        copy = self.cards.find_copy(player.hand, card)
        player.hand = remove(player.hand, copy)
        self.cards.unseen_since[copy] = SEEN
        return copy

    def turn_up_tile(self) -> None:
        """Turn up the top face-down tile, which `lay_tile` then lays."""
        self.tiles, tile = pop(self.tiles)
        self.turn.tile_turned_up = tile

    def lay_tile(self, place: i64) -> None:
        """Lay the turned-up tile on `place`, with an insect from the supply if it shows one."""
        tile = self.turn.tile_turned_up
        self.turn.tile_turned_up = NONE
        insect = self.rules.tile_insects[tile] and self.insects > 0
        if insect:
            self.insects -= 1
        self.field.lay(place, self.rules.tile_colours[tile], insect)
