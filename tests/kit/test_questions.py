"""Asking a seat something in the middle of a move."""

import pytest
from raids import Raids, Table

import simkit
from simkit import NOBODY, UNLOGGED, Chance, Party, RuleSet, kit
from simkit.errors import GameMistake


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
