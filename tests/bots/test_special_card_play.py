"""How the bots of Fungi use special cards. Every card with an effect here is made up."""

from random import Random

import any_effects
import pytest
from bot_checks import BruteForce, steps_of
from fungi_positions import ME, Seat, position, singles, with_cards

from simkit.bots.certain_wins import WinFinder
from simkit.engine.chance import Chance
from simkit.engine.features import Readings
from simkit.engine.match import NO_ACTION
from simkit.games.fungi.game import Fungi
from simkit.plan.bot_lookup import find_bot

each_bot = pytest.mark.parametrize("bot", ["greedy", "expert", "master"])


def charm(effect, name="Charm"):
    return {"name": name, "effect": effect}


def turn_of(bot, game):
    """Have `bot` play the rest of the turn, and return its moves in words."""
    player, moves = find_bot(Fungi, bot)[1].make(game.game), []
    while game.state.seat == ME and not game.state.over:
        moves.append(str(game.game.describe(player.choose(game.view()))))
        game.play(moves[-1])
    return moves


def features(game, words):
    view, names = game.view(), Fungi.features.names()
    readings = Readings([True] * len(names))
    view.look(readings)
    readings.clear()
    [code] = [each for each in game.state.legal_actions() if str(game.game.describe(each)) == words]
    view.appraise(code, readings)
    return {name: readings.get(number) for number, name in enumerate(names)}


@each_bot
@pytest.mark.parametrize(
    ("effect", "score"),
    [
        ("points 1 or points 3 or gain_sticks 1", 3),
        ("pay sticks 2: points 6", 6),
        ("points 1 + (pay sticks 2: if baskets > 3: points 6)", 1),
        ("points 2 or (gain_sticks 1 + if sticks >= 3: points 5)", 5),
    ],
)
def test_a_bot_takes_the_option_that_is_worth_most(bot, effect, score):
    game = position(Seat(sticks=2), forest="Charm", game=with_cards(charm(effect))).play("take 1")
    turn_of(bot, game)
    assert (game.of(ME, "score"), game.of(ME, "sticks") == 0) == (score, score == 6)


@each_bot
@pytest.mark.parametrize(
    "effect",
    ["points 6", "gain_sticks 6", "hand_room 3", "draw_cards 4", "at end: points 2 per dishes"],
)
def test_a_bot_prefers_a_good_special_card_to_a_blank_one(bot, effect):
    cards = with_cards(charm(effect), charm("", "Blank"))
    for forest in ("Charm, Blank", "Blank, Charm"):
        assert turn_of(bot, position(forest=forest, game=cards))[0].startswith("take Charm")


@each_bot
def test_a_bot_leaves_a_harmful_card(bot):
    cards = with_cards(charm("lose_sticks 9 + discard_cards 3"))
    game = position(Seat(singles(5), sticks=4), forest="Charm", game=cards)
    assert "Charm" not in turn_of(bot, game)[0]


@each_bot
def test_a_bot_prefers_the_mushroom_that_will_score_more_when_it_is_cooked(bot):
    plain = {"name": "Cep", "kind": "mushroom", "points": 2, "sticks": 1}
    cards = with_cards(plain, plain | {"name": "Truffle", "effect": "on cook: points 4"})
    game = position(Seat("Cep, Truffle"), forest="Cep, Truffle", game=cards)
    assert turn_of(bot, game)[0].startswith("take Truffle")


@each_bot
def test_a_bot_takes_a_wild_card_for_its_morels_and_cooks_it(bot):
    cards = with_cards(charm("wild"))
    game = position(Seat("2 Morel"), forest="Pan, Charm, 5 Honey Fungus", deck="", game=cards)
    assert turn_of(bot, game) == ["take Charm (position 2, sticks 0)"]
    while not game.state.over:
        turn_of(bot, game.play("take 1"))
    assert game.state.score(ME) == 18


def test_a_wild_card_counts_in_the_features_of_the_set_that_it_completes():
    game = position(Seat("2 Shiitake, Tree Ear"), forest="Charm", game=with_cards(charm("wild")))
    found = features(game, "take Charm (position 1, sticks 0)")
    assert (found["ready_points_gain"], found["cards_gained"]) == (6, 1)


def test_trying_an_effect_out_does_not_peek():
    game = position(
        rival=Seat(secret="Morel"), forest="Charm", game=with_cards(charm("draw_cards 2"))
    )
    gains = set()
    for seed in range(8):
        game.state.redeal(ME, Chance(seed))
        gains.add(features(game, "take Charm (position 1, sticks 0)")["effect_gain"])
    [gain] = gains
    assert gain > 0


def test_search_takes_the_card_that_wins():
    game = position(
        rival=Seat(score=5), forest="Morel, Charm", deck="", game=with_cards(charm("points 6"))
    )
    turn_of("search", game)
    assert game.state.win_share(ME) == 1


def test_a_win_that_needs_a_lucky_draw_is_not_certain():
    def wins(deck):
        cards = with_cards(charm("draw_cards 1"), charm("points 9", "Prize"))
        setting = {"forest": "Charm, Pan", "deck": deck, "game": cards}
        game = position(Seat("Pan"), Seat(secret="Morel", score=5), **setting)
        return WinFinder().winning_action(game.view()) != NO_ACTION

    assert wins("Prize")
    assert not wins("Porcini")


@pytest.mark.many_games
@each_bot
def test_a_bot_plays_random_decks_to_their_end_and_expert_misses_no_certain_win(bot):
    wins_found = 0
    for seed in range(12):
        game = with_cards(*any_effects.fungi_cards(Random(seed)))
        bots = [find_bot(Fungi, bot)[1].make(game) for _ in range(2)]
        certain = None
        for state, _ in steps_of(game, bots, seed, 1):
            is_late = state.table.cards_left() <= 2 and bot == "expert" and certain is None
            if is_late and BruteForce(game, state).is_certain(state):
                certain = state.seat
        assert state.over
        assert certain is None or state.win_share(certain) == 1, seed
        wins_found += certain is not None
    assert wins_found or bot != "expert"
