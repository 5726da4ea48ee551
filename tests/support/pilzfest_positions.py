"""Pilzfest positions set up by hand, and played in words.

Seats, tiles, boards and edges count from 1, as they do in the log. A place is (row, column).
"""

from collections import Counter
from itertools import count
from typing import NamedTuple

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.chance import Chance, deal_chance
from simkit.engine.ints import Ints
from simkit.engine.log import NOBODY, Log
from simkit.engine.party import Party
from simkit.engine.rule_set import RuleSet
from simkit.engine.view import View
from simkit.games.pilzfest.cards import SEEN, Cards
from simkit.games.pilzfest.cost import COLOURS
from simkit.games.pilzfest.field import empty_field, piece_of
from simkit.games.pilzfest.game import Pilzfest
from simkit.games.pilzfest.places import place_at
from simkit.games.pilzfest.player import Player, new_player
from simkit.games.pilzfest.sheets import AutomataRow, CardRow, TileRow
from simkit.games.pilzfest.state import PilzfestState
from simkit.games.pilzfest.table import Scratch, Table, fork_streams
from simkit.games.pilzfest.turn import Turn
from simkit.rules.edits import Edits, apply_edits
from simkit.rules.shipped import shipped_rule_set

ACTIONS = {"move", "explore", "sporulate", "fruit", "decompose", "discover"}

# The wind's fan, numbered as the manual draws it. It blows over edge 1 of tile 1.
FAN = [(0, 1), (1, 1), (1, 0), (1, 2), (2, 0), (2, 2), (2, -1), (2, 1), (2, 3)]
# Six tiles round one corner, each adjacent to the next, and the last to the first.
RING = [(0, 1), (0, 2), (0, 3), (1, 3), (1, 2), (1, 1)]


def card(name, cost="R", points=2, spores=2, effect=""):
    return CardRow(name=name, cost=cost, points=points, spores=spores, effect=effect)


def dear_cards(*names):
    """Cards that nobody in a test can pay for."""
    return [card(name, "Y" * 20) for name in names]


def orders(explore=0, actions=1, discount=0, spores=2, steps=2, target="insect"):
    """One card of the automata."""
    return dict(locals())


MOREL = card("Morel")
MARKET = dear_cards("Market A", "Market B", "Market C")
DECK = dear_cards(*(f"Deck {letter}" for letter in "ABCDEFGH"))


class Mushroom(NamedTuple):
    seat: int
    tile: int
    card: CardRow = MOREL
    counter: int = 0
    board: int = 1


def points_up(place):
    return sum(place) % 2 == 1


def adjacent(place):
    row, column = place
    return [(row + (1 if points_up(place) else -1), column), (row, column - 1), (row, column + 1)]


def walk(start, within):
    """The fewest edges from a place to each of some places, staying within them."""
    edges = {start: 0}
    queue = [start]
    for place in queue:
        for onto in adjacent(place):
            if onto in within and onto not in edges:
                edges[onto] = edges[place] + 1
                queue.append(onto)
    return edges


class Play:
    """A game in progress."""

    def __init__(self, game, state, log):
        self.game = game
        self.state = state
        self.table = state.table
        self.log = log

    def copy(self):
        return Play(self.game, self.state.copy(), None)

    @property
    def seat(self):
        return self.state.seat + 1

    def legal(self):
        codes = Ints()
        self.state.list_actions(codes)
        return codes

    def moves(self, action=None):
        moves = [self.game.describe(code) for code in self.state.legal_actions()]
        return [move for move in moves if action in (None, move.action)]

    def kinds(self):
        return {move.action for move in self.moves()}

    def offered(self, action, detail):
        """One detail, or the card, of each legal move of a kind."""
        found = [{"card": move.card, **move.details}.get(detail) for move in self.moves(action)]
        return sorted(each for each in found if each is not None)

    def code(self, action, card=None, **details):
        """The one legal move that fits these words."""
        fitting = [
            code
            for code, move in zip(self.state.legal_actions(), self.moves(), strict=True)
            if move.action == action
            and card in (None, move.card)
            and details.items() <= move.details.items()
        ]
        assert len(fitting) == 1, f"{len(fitting)} fit among {list(map(str, self.moves()))}"
        return fitting[0]

    def do(self, action, card=None, **details):
        """Make the one legal move that fits these words."""
        self.state.apply(self.code(action, card, **details))
        return self

    def features(self, action, card=None, **details):
        """What a bot is told about the one legal move that fits these words."""
        view = View(self.game, self.game.appraiser(), self.state, Chance(0))
        view.refresh()
        return view.features(self.code(action, card, **details))

    def sporulate(self, edge=1, board=None):
        """Sporulate with a loaded die. In a row of tiles, edge 1 leads off the field."""
        key = next(key for key in count() if Chance(key).below(3) == edge - 1)
        self.table.streams.winds[self.state.seat] = Chance(key)
        return self.do("sporulate", **({"board": board} if board else {"source": "mother"}))

    def fruit(self, name, tile, paying, board=1):
        """Fruit in all its steps. `paying` has a (tile, owner) for each spore."""
        self.do("fruit", name).do("choose_board", board=board).do("choose_tile", tile=tile)
        for source, owner in paying:
            self.do("pay_spore", tile=source, owner=owner)
        return self

    def skip_turns(self, turns=1):
        """End players' turns as if their actions had been taken."""
        for _ in range(turns):
            self.table.turn.actions_left = 0
            self.do("end_turn")
        return self

    def place_mothers(self):
        while "place_mother" in self.kinds():
            self.state.apply(self.state.legal_actions()[0])
        return self

    def automata_turn(self):
        """Let the automata play its turn, and give its moves."""
        made = []
        while self.state.seat == self.state.seats - 1 and not self.state.over:
            (code,) = self.state.legal_actions()
            made.append(self.game.describe(code))
            self.state.apply(code)
        return made

    def seen(self, by=None):
        return self.state.observe(NOBODY if by is None else by - 1)

    def player(self, seat):
        return self.seen()["players"][seat - 1]

    def board(self, seat, board=1):
        return self.player(seat)["boards"][board - 1]

    def tiles(self):
        return dict(enumerate(self.seen()["tiles"], 1))

    def places(self):
        return [(tile["row"], tile["column"]) for tile in self.seen()["tiles"]]

    def spores(self):
        """For each tile with spores, the owner of each."""
        return {
            number: [seat for seat, spores in enumerate(tile["spores"], 1) for _ in range(spores)]
            for number, tile in self.tiles().items()
            if any(tile["spores"])
        }

    def mothers(self):
        """Their tiles, by seat."""
        tiles = {tile["mother"]: number for number, tile in self.tiles().items()}
        return [tiles.get(seat) for seat in range(self.state.seats)]

    def mushrooms(self):
        """For each tile with a mushroom, its owner."""
        return {n: t["mushroom"]["seat"] + 1 for n, t in self.tiles().items() if t["mushroom"]}

    def insect_tiles(self):
        return [number for number, tile in self.tiles().items() if tile["insect"]]

    def each(self, key):
        return [player[key] for player in self.seen()["players"]]

    def win_shares(self):
        return [self.state.win_share(seat) for seat in range(self.state.seats)]

    def events(self, event):
        """The seat (0 for nobody) and card of each event of a kind."""
        cards = self.game.cards()
        return [
            (seat, cards[number].name)
            for _, seat, number, kind in self.log.card_events()
            if self.game.events[kind] == event
        ]


def rule_set(rules=None):
    return apply_edits(Pilzfest, shipped_rule_set(Pilzfest), Edits(set=rules or {}))


def deal(players=2, level=None, seed=0, rules=None):
    """A game of the shipped components, before the mothers are placed."""
    game = Pilzfest(rule_set(rules), Party(players, level))
    log = Log(True)
    return Play(game, game.deal(deal_chance(seed, 0), log), log)


def position(
    tiles="red red red red red red",
    *,
    places=None,
    mothers=None,
    spores=None,
    mushrooms=(),
    hands=None,
    under=None,
    insects=None,
    market=MARKET,
    deck=DECK,
    discards=(),
    pile="green green green",
    automata=(),
    to_act=1,
    rules=None,
    seed=0,
):
    """A game at the start of a turn.

    tiles: colours, with * for an insect. They lie in a row, unless `places` says where.
    mothers: a tile for each seat; by default two seats, on the first tile and the last.
    spores: for each tile, the owner of each spore on it.
    hands, insects: by seat. The cards in hands are secret, as if dealt.
    under: by seat, the boards that have a card under them. Those cards score nothing.
    deck, pile: the face-down cards and tiles, from the top.
    automata: its `orders`, from the top. It has the last seat.
    """
    tiles, pile = tiles.split(), pile.split()
    places = places or [(0, column + 1) for column in range(len(tiles))]
    mothers = mothers or [1, len(tiles)]
    hands = hands or {}
    held = [row for hand in hands.values() for row in hand]
    in_play = [*held, *(each.card for each in mushrooms), *market, *deck, *discards]
    game = _game(in_play, len(tiles) // 8 + len(pile) + 2, len(mothers), automata, rules)
    laid_out = game.rules
    log = Log(True)
    chance = Chance(seed)
    table = Table(
        empty_field(laid_out.seats, laid_out.spores),
        Cards(laid_out, chance.fork(0), vec[i64]([SEEN] * len(laid_out.copies)), log),
        vec[Player]([new_player(laid_out) for _ in mothers]),
        fork_streams(chance, laid_out.seats),
        Turn(laid_out.actions_per_turn),
        Scratch(laid_out),
    )
    _lay_field(table, tiles, places, mothers, spores or {})
    _stack_tiles(table, pile)
    _lay_cards(table, hands, mushrooms, market, deck, discards)
    table.automata_deck = vec[i64](reversed(range(len(automata))))
    for seat, boards in (under or {}).items():
        for board in boards:
            table.players[seat - 1].cards_under[board - 1] = 1
            table.players[seat - 1].boards_left -= 1
    for seat, number in (insects or {}).items():
        table.gain_insects(seat - 1, number)
    state = PilzfestState(table)
    state.seat = to_act - 1
    state.turn = to_act
    return Play(game, state, log)


def _game(cards, tiles_of_a_kind, seats, automata, rules):
    # The spare cards stay in the box: they are there so that the deck is big enough to deal.
    copies = Counter([*cards, *dear_cards("Spare") * 20])
    sheets = {
        "cards": [row.model_copy(update={"count": number}) for row, number in copies.items()],
        "tiles": [
            TileRow(colour=colour, count=2 * tiles_of_a_kind, insects=tiles_of_a_kind)
            for colour in COLOURS
        ],
        "automata": [AutomataRow(level="own", card=n, **row) for n, row in enumerate(automata, 1)],
    }
    party = Party(seats - 1, "own") if automata else Party(seats)
    return Pilzfest(RuleSet(rule_set(rules).values, sheets), party)


def _lay_field(table, tiles, places, mothers, spores):
    for word, (row, column) in zip(tiles, places, strict=True):
        rest = (1 if points_up((row, column)) else 2) - row
        place = place_at(row, (rest - column) // 2, (rest + column) // 2)
        table.field.lay(place, COLOURS.index(word.rstrip("*")), word.endswith("*"))
        table.insects -= word.endswith("*")
    for seat, tile in enumerate(mothers):
        table.field.put_mother(seat, tile - 1)
    for tile, owners in spores.items():
        for owner in owners:
            table.field.add_spore(tile - 1, owner - 1)


def _stack_tiles(table, pile):
    words = [
        COLOURS[colour] + "*" * insect
        for colour, insect in zip(table.rules.tile_colours, table.rules.tile_insects, strict=True)
    ]
    table.tiles = vec[i64](reversed(_take(words, pile)))


def _lay_cards(table, hands, mushrooms, market, deck, discards):
    box = [copy.name for copy in table.rules.copies]

    def take(rows, secret=False):
        copies = _take(box, [row.name for row in rows])
        for copy in copies:
            table.cards.unseen_since[copy] = 1 if secret else SEEN
        return vec[i64](copies)

    table.cards.shuffles = 1
    table.cards.deck = take(deck[::-1], secret=True)
    table.cards.market = take(market)
    table.cards.discards = take(discards)
    for seat, hand in hands.items():
        table.players[seat - 1].hand = take(hand, secret=True)
    for each in mushrooms:
        player = table.players[each.seat - 1]
        player.standing[each.board - 1] = take([each.card])[0]
        player.counter[each.board - 1] = each.counter
        player.points += each.card.points
        player.fruited += 1
        table.field.mushroom[each.tile - 1] = piece_of(each.seat - 1, each.board - 1)


def _take(box, names):
    """Take named components out of a box, and give their numbers."""
    numbers = []
    for name in names:
        numbers.append(box.index(name))
        box[numbers[-1]] = None
    return numbers


def next_wind(state):
    """Returns the edge, from 0, over which the wind will blow when the seat to act next rolls."""
    return state.table.streams.winds[state.seat].copy().below(3)
