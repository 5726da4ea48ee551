"""Positions of Fungi, set up by hand and played in words.

Cards are written as in "3 Morel, Butter, Porcini (night)", and actions as the game describes them.
"""

from collections import Counter
from dataclasses import dataclass, replace

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.chance import Chance, deal_chance
from simkit.engine.log import NOBODY, Log
from simkit.engine.party import Party
from simkit.engine.view import View
from simkit.games.fungi.game import Fungi
from simkit.games.fungi.player import new_player
from simkit.games.fungi.state import FungiState
from simkit.games.fungi.table import Table
from simkit.games.fungi.values import CardRow
from simkit.rules.edits import Edits, apply_edits
from simkit.rules.shipped import shipped_rule_set

ME, RIVAL = 0, 1
SINGLES = (
    *("Honey Fungus", "Tree Ear", "Lawyer's Wig", "Shiitake"),
    *("Hen of the Woods", "Birch Bolete", "Porcini", "Chanterelle"),
)


def cards(text):
    """The names in a list of cards, one for each copy, in the order written."""
    names = []
    for part in filter(None, map(str.strip, text.split(","))):
        number, _, name = part.partition(" ")
        names += [name] * int(number) if number.isdigit() else [part]
    return names


def bag(text):
    """A list of cards whose order does not matter."""
    return Counter(cards(text))


def singles(number):
    """A hand of up to eight cards with nothing to lay, cook or sell."""
    assert number <= len(SINGLES)
    return ", ".join(SINGLES[:number])


def fungi(rules=None, add_cards=()):
    """The shipped game, with edits keyed as for `--set`."""
    edits = Edits(set=rules or {}, add_cards=list(add_cards))
    return Fungi(apply_edits(Fungi, shipped_rule_set(Fungi), edits), Party(2))


def with_cards(*rows, rules=None):
    """The shipped game with more `rows`, each a dict of cells. A name that it has is replaced."""
    shipped = fungi(rules).rule_set
    sheet = {row.name: row for row in shipped.sheets["cards"]}
    sheet |= {row["name"]: CardRow(**{"kind": "special", "count": 4} | row) for row in rows}
    return Fungi(replace(shipped, sheets={"cards": list(sheet.values())}), Party(2))


@dataclass(frozen=True)
class Seat:
    hand: str = ""  # the cards that the other player saw this one take
    secret: str = ""  # the rest of the hand
    sticks: int = 0
    baskets: int = 0
    empty_pans: int = 1
    poisoned: bool = False  # by an agaric taken on this player's last turn
    score: int = 0
    cooked: int = 0


class Position:
    """A game under way, with its log."""

    def __init__(self, game, state, log):
        self.game = game
        self.state = state
        self.log = log

    def _codes(self):
        return [(self.game.describe(code), code) for code in self.state.legal_actions()]

    def actions(self, *kinds):
        """The legal actions, or those of some kinds, sorted and with any repeats kept."""
        return sorted(str(move) for move, _ in self._codes() if not kinds or move.action in kinds)

    def positions_on_offer(self):
        return sorted(m.details["position"] for m, _ in self._codes() if m.action == "take")

    def play(self, *actions):
        """Make decisions in turn. "take 3" is short for taking the card at position 3."""
        for words in actions:
            assert not self.state.over, f"the game ended before '{words}'"
            found = [code for move, code in self._codes() if words in _spellings(move)]
            assert len(found) == 1, f"'{words}' is not one of {self.actions()}"
            self.log.step += 1
            if self.log.full:
                self.state.log_offers(self.view().legal)
            self.state.apply(found[0])
        return self

    def view(self):
        view = View(self.game, self.game.appraiser(), self.state, Chance(0))
        view.refresh()
        return view

    def seen(self, key):
        """Something on the table, to one who sees both hands."""
        return self.state.observe(NOBODY)[key]

    def of(self, seat, key):
        return self.seen("players")[seat][key]

    def hand(self, seat=ME):
        return Counter(self.of(seat, "hand"))

    def display(self, seat=ME):
        return Counter(self.of(seat, "display"))

    def discards(self):
        return Counter(self.seen("discards"))

    def events(self):
        """The log's rows as (step, seat, event, card), with seats as in play."""
        names = [card.name for card in self.game.cards()]
        return [
            (step, seat - 1, self.game.events[event], names[card])
            for step, seat, card, event in self.log.card_events()
        ]

    def logged(self, event, seat=ME):
        """The cards that something has happened to."""
        return Counter(card for _, who, what, card in self.events() if (who, what) == (seat, event))


def _spellings(move):
    short = [f"take {move.details['position']}"] if move.action == "take" else []
    return [str(move), *short]


def deal(number=0, rules=None, *, game=None, full_log=True):
    """The start of a game, shuffled and dealt by the game itself."""
    game = game or fungi(rules)
    log = Log(full_log)
    return Position(game, game.deal(deal_chance(1, number), log), log)


def position(
    me=None, rival=None, *, forest="", decay="", deck=None, night_deck=None, rules=None, game=None
):
    """A position with ME to act. Both decks are written from the top down.

    A deck that is not given holds all the spare cards in the order of the card sheet, so Honey
    Fungus first, and fills the forest up. The spare cards of one that is given are discarded.
    """
    game = game or fungi(rules)
    box = _Box(game)
    log = Log(True)
    table = Table(game.rules, box.player(me or Seat()), box.player(rival or Seat()), log)
    rotting, growing = box.take(decay), box.take(forest)
    nights = box.take_rest(night=True) if night_deck is None else box.take(night_deck)
    to_come = box.take_rest(night=False) if deck is None else box.take(deck)
    while deck is None and len(growing) < game.rules.forest_size:
        growing.append(to_come.pop(0))
    table.deck = vec[i64](rotting + growing + to_come)
    table.drawn = len(rotting) + len(growing)
    table.decay = vec[i64](list(range(len(rotting))))
    table.forest = vec[i64](list(range(len(rotting), table.drawn)))
    table.night_deck = vec[i64](nights[::-1])
    table.undrawn = box.tally(to_come + nights)
    table.discards = vec[i64](box.left)
    table.supply = game.rules.sticks - table.player(ME).sticks - table.player(RIVAL).sticks
    assert table.supply >= 0, "the game has not that many sticks"
    return Position(game, FungiState(table), log)


class _Box:
    """Hands out a game's cards by number, and no more copies than there are."""

    def __init__(self, game):
        self.rules = game.rules
        self.names = [card.name for card in game.cards()]
        self.left = list(game.rules.counts)

    def take(self, text):
        taken = [self.names.index(name) for name in cards(text)]
        for card in taken:
            self.left[card] -= 1
            assert self.left[card] >= 0, f"the game has too few of {self.names[card]}"
        return taken

    def take_rest(self, night):
        spare = zip(self.names, self.left, strict=True)
        return self.take(
            ", ".join(f"{left} {name}" for name, left in spare if name.endswith("(night)") == night)
        )

    def tally(self, some):
        return vec[i64]([some.count(card) for card in range(len(self.names))])

    def player(self, seat):
        player = new_player(self.rules)
        for card in self.take(seat.hand):
            player.add_to_hand(card, False)
        for card in self.take(seat.secret):
            player.add_to_hand(card, True)
        laid = f"{seat.empty_pans} Pan, {seat.baskets} Basket, {int(seat.poisoned)} Fly Agaric"
        for card in self.take(laid):
            player.display[card] += 1
        player.sticks = seat.sticks
        player.baskets = seat.baskets
        player.empty_pans = seat.empty_pans
        player.poison_turns_left = self.rules.poison_turns if seat.poisoned else 0
        player.score = seat.score
        player.mushrooms_cooked = seat.cooked
        return player
