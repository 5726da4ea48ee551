"""Hearts, written with the kit, against an independent implementation."""

import random
from collections import Counter

import hearts
import pytest

import simkit
from simkit import UNLOGGED, Chance, Party, RuleSet

GAME = hearts.Hearts(RuleSet(hearts.Hearts.values(), hearts.Hearts.rows), Party(4))
DIRECTIONS = ("No Pass", "Left", "Across", "Right")


def test_it_passes_check():
    result = simkit.check(hearts.__file__)
    assert (list(result.mistakes), result.notes) == ([], [])


@pytest.mark.parametrize("games", [2, pytest.param(300, marks=pytest.mark.long)])
def test_no_sample_gives_a_seat_a_suit_that_it_failed_to_follow(games):
    lacks_found = 0
    for seed in range(games):
        table, chance = GAME.deal(Chance(seed), UNLOGGED), Chance(100 + seed)
        lacking = set()
        while not table.over:
            sample = table.copy()
            sample.redeal(table.seat, chance)
            assert [(seat, suit) for seat, suit in lacking if suit in suits(sample, seat)] == []
            action = chance.shuffled(table.legal_actions())[0]
            if table.trick and GAME.describe(action).card[1] != table.trick[0].suit:
                lacking.add((table.seat, table.trick[0].suit))
            table.apply(action)
        lacks_found += len(lacking)
    assert lacks_found > 5 * games


def suits(table, seat):
    return {card.suit for card in table.hand[seat]}


def play_at_random(table, choices):
    """Return the seat, the legal cards and the chosen card of each pass, and of each play."""
    steps = {"pass_on": [], "play": []}
    while not table.over:
        actions = table.legal_actions()
        action = choices.choice(actions)
        move = GAME.describe(action)
        legal = {GAME.describe(each).card for each in actions}
        steps[move.action].append((table.seat, legal, move.card))
        table.apply(action)
    return steps["pass_on"], steps["play"]


def actions_by_name(state):
    return {state.action_to_string(action): action for action in state.legal_actions()}


@pytest.mark.long
def test_it_agrees_with_open_spiel_on_every_legal_move_and_score():
    import pyspiel  # only `make test-long` installs it

    their_game = pyspiel.load_game("hearts")
    directions, moons = Counter(), 0
    for seed in range(1000):
        ours, theirs = GAME.deal(Chance(seed), UNLOGGED), their_game.new_initial_state()
        theirs.apply_action(actions_by_name(theirs)[DIRECTIONS[ours.direction]])
        deck = actions_by_name(theirs)
        for cards in zip(*ours.hand, strict=True):
            for card in cards:
                theirs.apply_action(deck[card.name])
        passes, plays = play_at_random(ours, random.Random(seed))
        # In OpenSpiel, a seat passes all three cards before the next seat passes any.
        for seat, legal, card in sorted(passes, key=lambda step: step[0]) + plays:
            actions = actions_by_name(theirs)
            assert (seat, legal) == (theirs.current_player(), set(actions)), seed
            theirs.apply_action(actions[card])
        assert theirs.is_terminal()
        # OpenSpiel's return is 26 less the penalty points.
        assert [26 + ours.score(seat) for seat in range(4)] == theirs.returns(), seed
        directions[ours.direction] += 1
        moons += sorted(theirs.returns()) == [0, 0, 0, 26]
    assert min(directions[direction] for direction in range(4)) > 200
    assert moons > 0
