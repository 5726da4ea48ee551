"""Hanabi, written with the kit, against its own hints and an independent implementation."""

import random
from collections import Counter

import hanabi
import pytest

import simkit
from simkit import UNLOGGED, Chance, Party, RuleSet
from simkit.engine.view import View
from simkit.web.clickable_moves import list_choices

GAMES = {
    players: hanabi.Hanabi(RuleSet(hanabi.Hanabi.values(), hanabi.Hanabi.rows), Party(players))
    for players in (2, 3, 4, 5)
}


def view_of(table):
    game = GAMES[table.seats]
    view = View(game, game.appraiser(), table, Chance(0))
    view.refresh()
    return view


def make(table, words):
    game = GAMES[table.seats]
    table.apply(next(each for each in table.legal_actions() if str(game.describe(each)) == words))


def choose(table, choices, care):
    """Choose at random, but with some `care` peek and play well, so that all scores come up."""
    actions, hand = table.legal_actions(), table.hand[table.seat]
    choices.shuffle(actions)
    moves = [(action, GAMES[table.seats].describe(action)) for action in actions]

    def harm(move):
        if "place" not in move.details:
            return 2
        card = hand[move.details["place"] - 1]
        if move.action == "play":
            return 0 if table.fits(card) else 5
        return 1 if card in table.fireworks else 3 + (card not in table.deck)

    return min(moves, key=lambda each: harm(each[1])) if choices.random() < care else moves[0]


@pytest.mark.long
def test_it_passes_check():
    result = simkit.check(hanabi.__file__)
    assert (list(result.mistakes), result.notes) == ([], [])


@pytest.mark.parametrize("games", [2, pytest.param(200, marks=pytest.mark.long)])
def test_no_sample_contradicts_a_hint(games):
    hints_tested = 0
    for seed in range(games):
        table, choices = GAMES[2 + seed % 4].deal(Chance(seed), UNLOGGED), random.Random(seed)
        heard = [[[] for _card in hand] for hand in table.hand]
        while not table.over:
            sample = view_of(table).sample(Chance(table.turn))
            assert sample.observe(table.seat) == table.observe(table.seat)
            for card, hints in zip(sample.hand[table.seat], heard[table.seat], strict=False):
                assert all(
                    (getattr(card, column) == cell) == is_so for column, cell, is_so in hints
                )
                hints_tested += len(hints)
            action, move = choose(table, choices, care=0.8)
            if "place" in move.details:
                del heard[table.seat][move.details["place"] - 1]
                heard[table.seat].append([])
            else:
                to, column = int(move.details["to"][-1]) - 1, move.action.removeprefix("hint_")
                cell = move.details[column]
                for card, hints in zip(table.hand[to], heard[to], strict=False):
                    hints.append((column, cell, getattr(card, column) == cell))
            table.apply(action)
    assert hints_tested > 50 * games


def hinted_table():
    """Seat 1 is to act, and has just heard which of its cards have the colour of its first."""
    table = GAMES[2].deal(Chance(3), UNLOGGED)
    colour = table.hand[1][0].colour
    make(table, f"hint_colour (to seat 2, colour {colour})")
    return table, colour


def test_both_seats_are_shown_the_hint_under_the_cards_and_a_click_plays_a_place():
    table, colour = hinted_table()
    labels = [
        f"#{place}: colour {'' if card.colour == colour else 'not '}{colour}"
        for place, card in enumerate(table.hand[1], start=1)
    ]
    for seat, cards in enumerate([[card.name for card in table.hand[1]], ["?"] * 5]):
        picture = GAMES[2].picture(table.observe(seat))
        assert (picture.areas[-1].cards, picture.areas[-1].labels) == (cards, labels)
    choices = list_choices(view_of(table), GAMES[2].narrator(1), table.observe(1), picture)
    targets = {choice["words"]: choice["targets"] for choice in choices}
    assert targets["Play (place 2)"] == [f"{len(picture.areas) - 1}/1"]


def test_a_card_is_shown_in_its_own_colour():
    colour = GAMES[2].narrator(0).face("red 1").colour
    red, green, blue = bytes.fromhex(colour[1:])
    assert red > max(green, blue) + 20


def test_a_feature_can_count_the_cards_that_a_hint_leaves_possible():
    table, colour = hinted_table()
    in_sight = [card.rank for card in table.hand[0] if card.colour == colour]
    view = view_of(table)
    [play] = [each for each in view.actions if str(view.describe(each)) == "play (place 1)"]
    expected = (3 - in_sight.count(1)) / (10 - len(in_sight))
    assert view.features(play)["chance_to_fit"] == pytest.approx(expected)


def test_a_learned_bot_has_inputs_for_the_hint():
    table, colour = hinted_table()
    encoder = GAMES[2].make_encoder()
    view_of(table).encode(encoder)
    told = {name for name in encoder.position.take_missed() if "place 0 in own hand / col" in name}
    assert told == {f"told of place 0 in own hand / colour: {colour}"}


def in_their_words(move, table):
    details = move.details
    if "place" in details:
        return f"({move.action.capitalize()} {details['place'] - 1})"
    later = (int(details["to"][-1]) - 1 - table.seat) % table.seats
    if "rank" in details:
        return f"(Reveal player +{later} rank {details['rank']})"
    return f"(Reveal player +{later} color {details['colour'][0].upper()})"


def deal_to(state, cards):
    while state.is_chance_node():
        card = next(cards)
        state.apply_action(5 * hanabi.COLOURS.index(card.colour) + card.rank - 1)


@pytest.mark.long
def test_it_agrees_with_open_spiel_on_every_legal_move_and_score():
    import pyspiel  # only `make test-long` installs it

    their_games = {players: pyspiel.load_game("hanabi", {"players": players}) for players in GAMES}
    scores = Counter()
    for seed in range(1000):
        game, choices = GAMES[2 + seed % 4], random.Random(seed)
        ours = game.deal(Chance(seed), UNLOGGED)
        theirs = their_games[ours.seats].new_initial_state()
        cards = iter([card for hand in ours.hand for card in hand] + ours.deck[::-1])
        while not ours.over:
            deal_to(theirs, cards)
            actions = {theirs.action_to_string(each): each for each in theirs.legal_actions()}
            legal = {in_their_words(game.describe(each), ours) for each in ours.legal_actions()}
            assert (ours.seat, legal) == (theirs.current_player(), set(actions)), seed
            action, move = choose(ours, choices, care=seed % 5 / 4)
            theirs.apply_action(actions[in_their_words(move, ours)])
            ours.apply(action)
            assert [ours.score(0)] * ours.seats == theirs.returns(), seed
        assert theirs.is_terminal(), seed
        scores[ours.score(0)] += 1
    assert scores[0] > 100
    assert scores[25] > 50
    assert len(scores) >= 8
