"""A newcomer's mistakes. Each must be told with the author's file and line, and with the mend."""

import re
from concurrent.futures import Future
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

SOURCE = """\
import simkit
from simkit import kit

class Rules(simkit.Model):
    cards: int = 3

class Dish(kit.Card):
    taste: int = 0

class Meal(kit.Table):
    deck = kit.deck()
    hand = kit.hand()
    plate = kit.pile()
    die = kit.dice()
    points = kit.counter(per_seat=True)

    def set_up(self):
        self.deck.fill()
        self.deck.shuffle()
        for cards in self.hand:
            self.deck.move_top(cards, self.rules.cards)
        self.courses = 0

    def legal_moves(self):
        for card in self.hand[self.seat]:
            yield self.eat, card

    @kit.move
    def eat(self, card):
        self.hand[self.seat].move(card, self.plate)
        self.points[self.seat] += card.taste
        if len(self.plate) == 6:
            self.end_game()
        self.end_turn()

    # more

class Dinner(kit.Game):
    name = "dinner"
    values = Rules
    table = Meal
    card_sheet = [Dish(name="Soup", taste=1, count=4), Dish(name="Pie", taste=2, count=4)]
"""
PART, IN_SET_UP, MORE = "plate = kit.pile()", "self.courses = 0", "# more"
YIELD, MOVE = "yield self.eat, card", "self.hand[self.seat].move(card, self.plate)"
GAIN, END_TURN = "self.points[self.seat] += card.taste", "self.end_turn()"
LOOP = f"for card in self.hand[self.seat]:\n            {YIELD}"
EAT = "@kit.move\n    def eat(self, card):"
SOUP = 'Dish(name="Soup", taste=1, count=4)'
LEGAL, TABLE = "def legal_moves", "class Meal"
MANY_MOVES = "\n    ".join(f"@kit.move\n    def m{n}(self): pass" for n in range(64))

# What is replaced, by what, words of the mend, and the line to be named if it is not the new one.
MISTAKES = [
    # Declarations
    (PART, "plate = kit.pile", "write plate = kit.pile()"),
    (PART, "plate = kit.pile(),", "Remove the comma"),
    (PART, "plate = kit.Pile()", "did you mean 'pile'?"),
    (PART, "plate = kit.pile(per_seat=2)", "True or False"),
    (PART, "plate = kit.zone(seen_by='all')", '"everyone", "owner", "others" or "nobody"'),
    (PART, "plate = kit.zone(seen_by='owner')", "Add per_seat=True"),
    (PART, "plate = kit.counter(0.5)", "whole number"),
    (PART, "plate = kit.dice(6, 1)", "sides from 2"),
    (PART, "plate = []", "Make it in set_up"),
    (PART, "cards = kit.pile()", "Choose another name"),
    (MORE, "def rank(self, card): pass", "Choose another name"),
    (MORE, "def __init__(self): pass", "into set_up(self)"),
    (MORE, "def score(self): return 0", "def score(self, seat)"),
    (MORE, "def score(self, seat): return self.points[seat] / 2", "a whole number"),
    (MORE, "def score(self, seat): self.points[seat]", "a whole number"),
    (MORE, "@kit.feature\n    def big(self, cards): pass", "such as 'card'"),
    (MORE, "@kit.feature\n    def mistakes(self): pass", "Choose another name"),
    (MORE, "@kit.feature\n    def tasty(self): pass", "must return a number"),
    (MORE, "@kit.move\n    def wait(self): yield", "Only legal_moves does"),
    (MORE, "@kit.move\n    def mix(self, *cards): pass", "Split a larger choice"),
    (MORE, MANY_MOVES, "from 1 to 64", TABLE),
    ("def set_up(", "def setup(", "set_up(self)", TABLE),
    ("points = kit", "coins = kit", "score(self, seat)", TABLE),
    (EAT, "def eat(self, card):", "@kit.move above", TABLE),
    (EAT, "@kit.move()\n    def eat(self, card):", "no brackets"),
    ("def eat(self, card)", "def eat(card)", "`self` as its first"),
    ("table = Meal", "", "`table = ...`", "class Dinner"),
    ("values = Rules", "values = Rules()", "without brackets"),
    ("values = Rules", "players = 3", "players = [3]"),
    ("values = Rules", "bin = kit.pile()", "into the kit.Table"),
    ("card_sheet =", "cards =", "as `card_sheet`", "cards = [Dish"),
    ("card_sheet =", "cardsheet =", "`card_sheet = ...`", "self.deck.fill()"),
    ("card_sheet = [", "card_sheet = 'cards.csv' # ", "simkit.read_sheet"),
    (SOUP, "'Soup'", "subclass of kit.Card", "card_sheet"),
    (SOUP, "Dish(name='Pie')", "with a `count`"),
    (SOUP, "Dish('Soup', 1)", 'Dish(name="Gold")'),
    (SOUP, "Dish(name='Soup', tast=1)", "columns are name, count, taste"),
    # Setting up
    (IN_SET_UP, "self.rules = {}", "choose another"),
    (IN_SET_UP, "self.cards = []", "choose another"),
    (IN_SET_UP, "self.score = [0, 0]", "Choose another name", "def set_up"),
    (IN_SET_UP, "self.bin = kit.pile()", "in the body of the class"),
    (IN_SET_UP, "self.plate = []", "such as move_all", "def set_up"),
    (IN_SET_UP, "self.hand[0] = []", "such as move_all"),
    (IN_SET_UP, "self.luck = self.chance.split()", "self.chance each time", "def set_up"),
    (IN_SET_UP, "self.order = (seat for seat in [0])", "plain data", "def set_up"),
    (IN_SET_UP, "self.deck.fill('Soup')", "fill([card])"),
    (IN_SET_UP, "self.deck.add('Sopu')", "Did you mean 'Soup'"),
    (IN_SET_UP, "self.deck.move_top(self.hand)", "self.hand[seat]"),
    (IN_SET_UP, "self.choose_together(then=print)", "a method of the table"),
    (IN_SET_UP, "self.choose_together(seats=[0, 2])", "different seats"),
    (IN_SET_UP, "self.choose_together(); self.choose_together()", "once"),
    ("self.rules.cards", "self.rules.card", "did you mean 'cards'?"),
    # Legal moves
    (YIELD, "yield self.eat(card)", "without calling it"),
    (YIELD, "yield 'eat', card", "yield self.play, card"),
    (YIELD, "yield self.eat", "yield self.eat, card"),
    (YIELD, "yield self.end_turn", "a method of your own"),
    (YIELD, "yield self.eat, card.name", "give a card itself"),
    (YIELD, "yield self.eat, (1, 2)", "an argument of its own"),
    (YIELD, "yield self.eat, 2**60", "numbers up to"),
    (YIELD, "return self.eat", "must yield", LEGAL),
    (YIELD, "self.eat, card", "must yield", LEGAL),
    (LOOP, "return [self.eat(c) for c in self.hand[self.seat]]", "without calling it", LEGAL),
    ("card in self.hand[self.seat]", "card in self.hand", "self.hand[self.seat]", YIELD),
    # Moves
    (MOVE, "hand[self.seat].move(card, self.plate)", "did you mean self.hand?"),
    (MOVE, "self.hand[seat].move(card, self.plate)", "did you mean self.seat?"),
    (MOVE, "self.hands[self.seat].move(card, self.plate)", "did you mean 'hand'?"),
    (MOVE, "self.hand.move(card, self.plate)", "self.hand[self.seat]"),
    (MOVE, "self.hand[self.seat].move(self.plate, card)", "only to a zone"),
    (MOVE, "self.hand[self.seat].move(0, self.plate)", "a card's name"),
    (MOVE, "self.plate.move(card, self.deck)", "card in zone"),
    (MOVE, "self.plate.append(card)", "move_top"),
    (GAIN, "courses += 1", "did you mean self.courses?"),
    (GAIN, "self.xyz += 1", "a value in set_up"),
    (GAIN, "self.points[self.seat] += card.tast", "did you mean 'taste'?"),
    (GAIN, "self.points += card.taste", "[self.seat]"),
    (GAIN, "self.points = card.taste", "self.points[self.seat]", "@kit.move"),
    (GAIN, "self.points[self.seat] += card.taste / 2", "a whole number", "@kit.move"),
    (GAIN, "card.taste += 1", "an attribute of the table"),
    (GAIN, "self.deck[9]", "none at place 9"),
    (GAIN, "self.deck['Soup']", "card in zone"),
    (GAIN, "self.deck.reveal(to=2)", "from 0 to 1"),
    (GAIN, "self.die.reroll(0)", "roll() first"),
    (GAIN, "self.pass_around(self.deck)", "as in self.hand"),
    (END_TURN, "self.end_turn(2)", "from 0 to 1"),
    (END_TURN, "self.seat += 1", "self.end_turn()", "@kit.move"),
    (END_TURN, "pass", "self.end_turn()", LEGAL),
    (END_TURN, "self.end_turn; self.deck.move_top(self.hand[0]); self.over = True",
     "self.end_turn()", "def eat"),
    ("self.end_game()", "pass", "self.end_game()", LEGAL),
    ("self.end_game()", "self.plate.move_bottom(self.hand[0], 3); self.pass_around(self.hand); "
     "self.plate.move_all(self.hand[0])", "self.end_game()", "def eat"),
]  # fmt: skip
# `run` has no need to copy a table or compute a feature unless a bot does.
BOTS = {"plain data": "search", "must return a number": "tasty.toml"}


@pytest.fixture
def without_workers(monkeypatch):
    """`check` starts a process to compare its games with, which takes a second each time."""
    done = Future()
    done.set_result([])
    pool = SimpleNamespace(submit=lambda function: done)
    monkeypatch.setattr(
        "simkit.project.check.games.worker_pool", lambda *_, **__: nullcontext(pool)
    )


def test_the_game_has_no_mistake_of_its_own(cli, tmp_path):
    (tmp_path / "dinner.py").write_text(SOURCE)
    assert cli("check", "dinner.py").status == 0


@pytest.mark.usefixtures("without_workers")
@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake[1][:50])
def test_a_mistake_is_told_with_its_line_and_its_mend(cli, tmp_path, mistake):
    old, new, mend, *elsewhere = mistake
    assert SOURCE.count(old) == 1
    source = SOURCE.replace(old, new)
    (tmp_path / "dinner.py").write_text(source)
    (tmp_path / "tasty.toml").write_text("[[prefer]]\ntasty = true\neat = true\n")
    place = source.index(elsewhere[0]) if elsewhere else SOURCE.index(old)
    line = source.count("\n", 0, place) + 1
    bot = BOTS.get(mend, "random")
    for command in (["check"], ["run", "--bot", bot, "--games", 2, "--jobs", 1]):
        outcome = cli(*command, "dinner.py")
        said = " ".join((outcome.out + outcome.err).split())
        assert outcome.status != 0, said
        assert re.search(rf"at line {line} of \S*dinner\.py", said), said
        assert mend in said
        assert "Traceback" not in said
