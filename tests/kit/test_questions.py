"""Asking a seat something in the middle of a move."""

from typing import Literal

import pytest

import simkit
from simkit import NOBODY, UNLOGGED, Chance, Party, RuleSet, kit
from simkit.errors import GameMistake


class Good(kit.Card):
    cost: int = 0


class Table(kit.Table):
    deck = kit.deck()
    hand = kit.hand()
    discards = kit.pile()
    points = kit.counter(per_seat=True)

    def set_up(self):
        self.deck.fill()
        self.deck.shuffle()
        for hand in self.hand:
            self.deck.move_top(hand, 4)

    def legal_moves(self):
        return [self.raid, self.swap, self.bribe, self.rest]

    @kit.move
    def raid(self):
        for seat in range(self.seats):
            if seat != self.seat:
                self.ask(self.discard, self.hand[seat], seat=seat, count=2)
        self.later(self.rest)

    @kit.move
    def swap(self):
        self.ask(self.discard, self.hand[self.seat], count=None, then=self.draw)
        self.later(self.rest)

    @kit.move
    def bribe(self):
        rival = (self.seat + 1) % self.seats
        self.ask(self.answer, ["yes", "no"], seat=rival, given=[self.seat])
        self.later(self.rest)

    @kit.move
    def answer(self, word: Literal["yes", "no"], briber):
        if word == "yes":
            self.points[briber] += 1
            self.ask(self.discard, self.hand[self.seat], may=True, where=lambda card: card.cost > 1)

    @kit.move
    def discard(self, card):
        self.hand[self.seat].move(card, self.discards)

    def draw(self, count):
        self.deck.move_top(self.hand[self.seat], count, reshuffle=self.discards)

    @kit.move
    def rest(self):
        if self.turn < 9:
            self.end_turn()
        else:
            self.end_game()


class Raids(kit.Game):
    name = "raids"
    players = (3,)
    table = Table
    card_sheet = [Good(name=name, cost=cost, count=6) for cost, name in enumerate("ABCD")]


def dealt(game_class=Raids):
    game = game_class(RuleSet(game_class.values(), game_class.rows), Party(3))
    return game, game.deal(Chance(1), UNLOGGED)


def moves(game, table):
    return {str(game.describe(action)): action for action in table.legal_actions()}


def make(game, table, *beginnings):
    for beginning in beginnings:
        table.apply(
            next(a for words, a in moves(game, table).items() if words.startswith(beginning))
        )


def test_each_rival_answers_in_turn_and_then_the_move_goes_on():
    game, table = dealt()
    make(game, table, "raid")
    asked = []
    while table.turn == 1:
        assert set(moves(game, table)) == {f"discard {card}" for card in table.hand[table.seat]}
        asked.append(table.seat)
        make(game, table, "discard")
    assert asked == [1, 1, 2, 2]
    assert ([len(hand) for hand in table.hand], table.seat) == ([4, 2, 2], 1)


@pytest.mark.parametrize("picks", [0, 2, 4])
def test_any_number_can_be_picked_and_the_number_is_passed_on(picks):
    game, table = dealt()
    make(game, table, "swap", *["discard"] * picks, *["done"] * (picks < 4))
    assert (len(table.discards), len(table.hand[0]), len(table.deck)) == (picks, 4, 12 - picks)
    assert (table.seat, table.turn) == (1, 2)


def test_a_question_within_an_answer_comes_before_what_waited():
    game, table = dealt()
    make(game, table, "bribe", "answer (word yes")
    dear = {f"discard {card}" for card in table.hand[1] if card.cost > 1}
    assert dear
    assert set(moves(game, table)) == dear | {"done (with discard)"}
    assert (table.points, table.seat, table.turn) == ([1, 0, 0], 1, 1)


def test_a_copy_answers_for_itself():
    game, table = dealt()
    make(game, table, "raid", "discard")
    before = table.observe(NOBODY)
    copy = table.copy()
    make(game, copy, "discard", "discard", "discard")
    assert (copy.turn, table.observe(NOBODY)) == (2, before)
    make(game, table, "discard")
    assert (table.seat, table.turn) == (2, 1)


def test_the_game_passes_every_check_and_search_plays_it(cli):
    assert list(simkit.check(Raids).mistakes) == []
    assert simkit.run(Raids, ["search:iterations=8", "random"], games=6, jobs=1).games == 6


def asking(question):
    class Asking(Table):
        @kit.move
        def raid(self):
            question(self)

    class Asks(Raids):
        table = Asking

    game, table = dealt(Asks)
    make(game, table, "raid")


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (lambda self: self.ask(self.discard, self.hand[1]), "cannot see its cards"),
        (lambda self: self.ask(self.discard, self.hand), "Say whose"),
        (lambda self: self.ask(self.draw, [1, 2]), "draw is not a move"),
        (lambda self: self.ask(self.discard, self.hand[0], seat=3), "no seat 3"),
        (lambda self: self.later(lambda: None), "a method of the table"),
        (lambda self: self.later(self.draw, [1]), "not a list"),
        (lambda self: self.later(self.raid), "for ever"),
    ],
)
def test_a_mistake_is_named(question, message):
    with pytest.raises(GameMistake, match=message):
        asking(question)


def test_a_game_may_have_a_move_of_its_own_called_ask():
    class Fishing(Table):
        def legal_moves(self):
            return [self.ask]

        @kit.move
        def ask(self):
            self.later = self.turn
            self.rest()

    class GoFish(Raids):
        table = Fishing

    game, table = dealt(GoFish)
    make(game, table, "ask", "ask")
    assert table.later == 2
