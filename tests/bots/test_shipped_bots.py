"""What every shipped bot must do."""

import pytest
from playing import plan

from simkit.engine.chance import Chance, deal_chance
from simkit.engine.log import NOBODY, Log
from simkit.engine.view import View
from simkit.files.reading import shipped_folder
from simkit.plan.bot_lookup import bot_names
from simkit.plan.game_lookup import find_game, game_names

LADDER = {"random", "novice", "greedy", "expert", "master", "search"}
SHIPPED = [
    pytest.param(game, bot, marks=[pytest.mark.many_games] * bot.startswith("search"))
    for game in game_names()
    for bot in [*bot_names(find_game(game)), "search:guide=master,iterations=4,rounds=1"]
]


def choice(bot, game, state, seed):
    view = View(game, game.appraiser(), state, Chance(seed))
    view.refresh()
    return bot.choose(view)


@pytest.mark.parametrize(("name", "bot_name"), SHIPPED)
def test_a_bot_chooses_legally_from_its_view_alone_and_changes_nothing(name, bot_name):
    bot_name = "search:iterations=4" if bot_name == "search" else bot_name
    short = {"players": [1, 2, 4], "automata": ["none", "green"], "set": {"boards": 2}}
    made = plan(name, bot_name, **(short if name == "pilzfest" else {}))
    for deal, line_up in enumerate(made.line_ups):
        game = made.set_up(0, line_up.party)
        bot, twin_bot = (made.bots[bot_name].make(game) for _ in range(2))
        state = game.deal(deal_chance(7, deal), Log(False))
        step = 0
        while not state.over:
            step += 1
            legal = state.legal_actions()
            action = legal[0]
            if len(legal) > 1:
                before = state.observe(NOBODY)
                action = choice(bot, game, state, step)
                assert action in legal
                assert state.observe(NOBODY) == before
                twin = state.copy()
                twin.redeal(state.seat, Chance(step))
                assert choice(twin_bot, game, twin, step) == action
            state.apply(action)


@pytest.mark.parametrize("game", game_names())
def test_every_game_has_the_ladder(game):
    assert set(bot_names(find_game(game))) >= LADDER


@pytest.mark.parametrize("example", ["early_baskets.toml", "playouts.py:Playouts:tries=2"])
@pytest.mark.many_games
def test_the_examples_beat_random_on_two_workers(cli, example):
    bot = shipped_folder("strategies") / "examples" / example
    assert cli("compare", "fungi", bot, "random", "--jobs", 2, "--json").json["verdict"] == "a"
