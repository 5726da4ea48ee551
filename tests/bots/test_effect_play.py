"""How the bots of Pilzfest use effects that they have no feature for."""

from random import Random

import pytest
import random_effects
from bot_checks import BruteForce, after
from pilzfest_positions import MOREL, Mushroom, card, position

from simkit.bots.certain_wins import WinFinder
from simkit.engine.chance import Chance
from simkit.engine.match import NO_ACTION
from simkit.engine.view import View
from simkit.games.pilzfest.game import Pilzfest
from simkit.plan.bot_lookup import find_bot


def view_of(game):
    view = View(game.game, game.game.appraiser(), game.state, Chance(0))
    view.refresh()
    return view


def spent(effect, name="Cep", tile=2, board=1):
    return Mushroom(1, tile, card(name, points=5, effect=effect), counter=2, board=board)


def played_out(bot, effect, **setting):
    """The game after `bot` has decomposed a card and made every decision of its effect."""
    game = position(mushrooms=[spent(effect)], **setting).do("decompose")
    player = find_bot(Pilzfest, bot)[1].make(game.game)
    while game.seen()["decomposing"]:
        view = view_of(game)
        game.state.apply(player.choose(view) if view.legal.size > 1 else view.legal.at(0))
    return game


@pytest.mark.parametrize("bot", ["greedy", "expert", "master"])
@pytest.mark.parametrize(
    ("effect", "score"),
    [
        ("points 1 or points 3 or gain_insects 2", 9),
        ("pay insects 2: points 4", 9),
        ("pay insects 2: if tiles > 50: points 4", 6),
        ("points 2 or (gain_insects 1 + if insects >= 3: points 5)", 11),
        ("lose_insects 2 or (points 1 or (pay insects 1: points 7))", 12),
        ("gain_insects 2 + if insects < 3: points 9", 15),
    ],
)
def test_a_bot_takes_the_option_that_scores_most(bot, effect, score):
    assert played_out(bot, effect, insects={1: 2}).player(1)["score"] == score


@pytest.mark.parametrize("bot", ["greedy", "expert", "master"])
def test_a_bot_takes_what_is_free(bot):
    game = played_out(bot, "steal_card 1 + extra_action + gain_insects 1", hands={2: [MOREL]})
    player = game.player(1)
    assert (player["hand"], player["insects"], game.seen()["actions_left"]) == (["Morel"], 1, 2)


def test_trying_an_option_out_does_not_peek():
    cards = [card(f"Card {points}", points=points) for points in range(8)]
    effect = spent("draw_cards 1 or steal_card 1")
    game = position(mushrooms=[effect], deck=cards[1:], hands={2: cards[:1]}).do("decompose")
    gains = set()
    for redeal in range(6):
        game.state.redeal(0, Chance(redeal))
        options = game.offered("choose_option", "option")
        gains.add(tuple(game.features("choose_option", option=o)["effect_gain"] for o in options))
    [(drawing, stealing)] = gains
    assert min(drawing, stealing) > 0


def test_a_cards_likely_points_count_when_it_is_fruited():
    game = position(
        hands={1: [card("Cep", points=2, effect="on fruit: points 4")]}, spores={1: [1]}
    )
    assert game.features("fruit")["points"] == 6


def winning_move(game):
    action = WinFinder().winning_action(view_of(game))
    return None if action == NO_ACTION else game.game.describe(action)


def test_a_certain_win_can_need_an_extra_action():
    last = Mushroom(1, 3, card("Last"), counter=1, board=2)
    setting = {"rules": {"boards": 2}, "mushrooms": [spent("extra_action"), last]}
    assert winning_move(position(**setting)) is None  # decomposing twice takes repeat_action
    setting["mushrooms"][0] = spent("extra_action + repeat_action")
    assert winning_move(position(**setting)) is not None


def test_a_win_that_needs_a_lucky_theft_is_not_certain():
    def move(hand):
        rival = Mushroom(2, 5, card("Big", points=15))
        game = position(
            mushrooms=[
                spent("steal_card 1 + extra_action + repeat_action"),
                spent("", "B", 3, 2),
                rival,
            ],
            hands={2: hand},
            spores={1: [1]},
            rules={"boards": 2},
            deck=[],
        )
        return winning_move(game)

    good, poor = card("Good", points=9), card("Poor", points=0)
    assert move([good, good]).action == "decompose"
    assert move([good, poor]) is None


@pytest.mark.many_games
def test_certain_wins_with_random_effects_agree_with_brute_force():
    verdicts = []
    for seed in range(60):
        game = endgame(Random(seed))
        search = BruteForce(game.game, game.state)
        search.may_end = lambda state: True
        search.position = lambda state: (repr(state.observe(0)), set())
        action = WinFinder().winning_action(view_of(game))
        verdicts.append(action != NO_ACTION)
        assert verdicts[-1] == search.is_certain(game.state), seed
        assert not verdicts[-1] or search.can_win(after(game.state, action), {})
    assert 10 < sum(verdicts) < 50


def endgame(rng):
    """Seat 1 can end the game in this turn, and is a few points behind without its effects."""
    held = card("Held", points=rng.randint(0, 2), effect=random_effects.effect(rng))
    last = card("Last", points=1, effect=random_effects.effect(rng))
    return position(
        "red red red red",
        mushrooms=[Mushroom(1, 2, last, rng.randint(1, 2)), Mushroom(2, 3, card("Big", points=4))],
        hands={1: [held], 2: [MOREL]},
        spores={1: [1]},
        insects={1: 1},
        rules={"boards": 2, "swap_market_cost": 99, "push_mother_cost": 99},
        under={1: [2]},
        market=[],
        deck=[],
        pile="",
    )
