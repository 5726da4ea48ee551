"""The bots' strength, on small seeded samples. docs/bots.md has the full measurement."""

import pytest
from playing import play

from simkit.figures.intervals import shares

pytestmark = pytest.mark.many_games


def share_of(tmp_path, game, bot, rival, games, **flags):
    run = play(
        tmp_path, game, bot, rival, games=games, seed=77, log="games", pairing=["field"], **flags
    )
    return shares(run.results, ["bot"]).filter(bot=bot).row(0, named=True)


@pytest.mark.parametrize("game", ["fungi", "pilzfest"])
@pytest.mark.parametrize(
    ("bot", "rival", "bar"),
    [
        ("novice", "random", 0.9),
        ("greedy", "random", 0.97),
        ("greedy", "novice", 0.65),
        ("expert", "greedy", 0.6),
        ("master", "expert", 0.58),
    ],
)
def test_each_rung_beats_the_one_below(tmp_path, game, bot, rival, bar):
    assert share_of(tmp_path, game, bot, rival, 500)["low"] > bar


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize(("bot", "rival"), [("expert", "greedy"), ("master", "expert")])
def test_a_bot_wins_more_than_its_share_among_weaker_ones(tmp_path, bot, rival, players):
    found = share_of(tmp_path, "pilzfest", bot, rival, 150, players=[players])
    assert found["low"] > 1 / players


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "rules", "iterations"),
    [("fungi", {}, 24), ("pilzfest", {"boards": 2, "max_rounds": 20}, 16)],
)
def test_search_improves_on_its_guide(tmp_path, game, rules, iterations):
    search = f"search:iterations={iterations},guide=greedy"
    assert share_of(tmp_path, game, search, "greedy", 100, set=rules)["low"] > 0.5


@pytest.mark.long
def test_under_one_greedy_game_in_a_hundred_is_capped(tmp_path):
    parties = {"players": [1, 2, 3, 4], "automata": ["none", "green", "yellow"]}
    run = play(tmp_path, "pilzfest", "greedy", games=3600, log="games", jobs=2, **parties)
    capped = run.query("SELECT avg((ended = 'capped')::INT) FROM games GROUP BY level")
    assert len(capped) == 3
    assert capped.to_series().max() < 0.01


@pytest.mark.parametrize("bot", ["greedy", "master"])
def test_a_bot_adapts_when_a_card_is_edited(tmp_path, bot):
    def cooked(**rules):
        run = play(tmp_path, "fungi", bot, games=200, set=rules)
        return len(run.query("FROM actions WHERE action = 'cook' AND card = 'Shiitake'"))

    assert cooked(**{"cards.shiitake.points": 12}) > 1.3 * cooked()
