"""Advice that is surely right, surely wrong or never bears, in games of known odds."""

import shutil
from pathlib import Path

import outcome_games
import pytest
from playing import plan, rows, set_up
from small_games import LADDER, bot, save

import simkit
from simkit.store.reader import open_run

TRY = 'claim = "Try."\n[[choice]]\nfollow.tries = true'
REST = 'claim = "Rest."\n[[choice]]\ndefy.tries = true'
NEVER = 'claim = "Try twice."\n[[choice]]\nfollow.tries = 2'
KEEN = "games.py:Keen"


@pytest.fixture(autouse=True)
def files(cli):
    shutil.copy(outcome_games.__file__, "games.py")
    for name, text in (("try", TRY), ("rest", REST), ("never", NEVER)):
        save(f"{name}.toml", text)
    save("keen.toml", "[weights]\ntries = 1")


def judge(game, advice, player="keen.toml", games=120, **options):
    """Return the rows of `show advice` by their claim, for an experiment that lists `advice`."""
    save("test.toml", f'game = "{game}"\nbots = "{player}"\nadvice = {advice}\nlog = "games"')
    run = simkit.run("test.toml", games=games, jobs=1, **options)
    return {row["advice"]: row for row in run.advice().to_dicts()}


def said(outcome):
    assert outcome.status == 0, outcome.err
    return " ".join(outcome.out.split())


def test_right_wrong_and_idle_advice(cli):
    # In Golf each player decides once, and one who tries beats one who rests.
    found = judge("games.py:Golf", ["try.toml", "rest.toml", "never.toml"], games=180)
    keys = ("verdict", "win_share", "changed", "rival_changed", "free_share", "rival_free_share")
    assert {claim: tuple(row[key] for key in keys) for claim, row in found.items()} == {
        "Try.": ("supported", 1, 0, 1, 0.5, 0),
        "Rest.": ("refuted", 0, 1, 0, 0, 0.5),
        "Try twice.": ("untested", 0.5, 0, 0, 0.5, 0.5),
    }
    text = said(cli("show", "advice"))
    assert "Untested: it changed only 0 decisions in 100 games." in text
    assert text.count("Left to itself, keen does better than the follower.") == 1
    assert cli("report", "--out", "report").status == 0
    assert "“Rest.” Refuted: " in Path("report/report.md").read_text("utf-8")


def test_changed_decisions_are_counted_as_often_as_they_happen():
    row = judge("games.py:Golf", ["try.toml"], "random", games=900)["Try."]
    assert row["changed_low"] < 0.5 < row["changed_high"] < 0.6
    assert 0.4 < row["rival_changed_low"] < 0.5 < row["rival_changed_high"]


@pytest.mark.parametrize(("game", "players"), [("Flood", 2), ("Pairs", 4), ("Dig", 1)])
def test_advice_is_judged_for_a_table_a_team_and_a_score(cli, game, players):
    [row] = judge(f"games.py:{game}", ["try.toml"], games=900, players=players).values()
    assert (row["verdict"], row["changed"], row["rival_changed"]) == ("supported", 0, 1)
    assert "Supported" in said(cli("show", "advice"))


def test_a_python_bot_is_held_to_advice_and_is_read_again(cli):
    bots = [f"{KEEN}:follows=rest.toml", f"{KEEN}:defies=rest.toml"]
    run = simkit.run("games.py:Golf", bots, games=40, jobs=1)
    assert run.advice().select("verdict", "changed", "free_share").rows() == [("refuted", 1, None)]
    Path("rest.toml").unlink()
    assert "it follows advice, which left 1 of 2" in said(cli("replay", 1, 1, "--explain"))
    save("games.py", Path("games.py").read_text(), "return TRY", "return REST")
    assert cli("rerun", "--jobs", 1).status == 0
    assert cli("show", "advice", "--json").json[0]["changed"] == 0


def test_a_python_bots_own_setting_may_be_called_follows(cli):
    init = "class Mine:\n    def __init__(self, follows):\n        assert follows == 'suit'\n"
    save("bot.py", Path(bot("return view.actions[0]")).read_text(), "class Mine:\n", init)
    assert cli("run", "games.py:Golf", "-b", "bot.py:follows=suit", "--games", 2).status == 0


def test_advice_that_never_bears_leaves_every_game_as_it_was():
    save("idle.toml", 'claim = "Score big."\n[[choice]]\nfollow.points = { above = 999 }')
    for player in ("novice:mistakes=0.3", "novice:defies=idle.toml,mistakes=0.3"):
        simkit.run("fungi", player, games=3, jobs=1)
    free, advised = (open_run(Path("simkit.duckdb"), number) for number in (1, 2))
    for view in ("actions", "card_events"):
        assert rows(free, view) == rows(advised, view)


@pytest.mark.parametrize(("side", "closed"), [("follows", "take_decay"), ("defies", "take")])
def test_only_the_other_sides_actions_are_ruled_out_and_only_if_its_own_are_legal(side, closed):
    save("tip.toml", 'claim = "A."\n[[choice]]\nfollow.takes = true\ndefy.takes_decay = true')
    game = set_up("fungi")
    [spec] = plan("fungi", f"random:{side}=tip.toml").bots.values()
    advised, choices = spec.make(game), set()
    for deal in range(4):
        state = game.deal(simkit.Chance(deal), simkit.UNLOGGED)
        view = simkit.View(game, game.appraiser(), state, simkit.Chance(deal))
        while not state.over:
            view.refresh()
            legal = view.actions
            action = advised.choose(view)
            assert view.actions == legal
            bears = {"take", "take_decay"} <= {game.describe(each).action for each in legal}
            choices.add((bears, game.describe(action).action))
            state.apply(action)
    assert (True, closed) not in choices
    assert {(True, "sell"), (False, "take")} <= choices


def test_search_is_held_to_advice():
    assert judge("games.py:Golf", ["rest.toml"], "search", games=30)["Rest."]["win_share"] == 0


def test_a_script_with_advice_meets_its_base_and_is_called_the_weaker_test(cli):
    save("idle.toml", "[weights]\ntries = -1")
    save("tip.toml", 'advice = "Try hard."\nextends = "idle.toml"\n[weights]\ntries = 1')
    [row] = judge("games.py:Golf", ["tip.toml"], games=20).values()
    assert (row["rival"], row["verdict"], row["changed"]) == ("idle", "supported", None)
    assert "weaker kind of test" in said(cli("show", "advice"))


def test_a_game_folders_advice_is_listed_and_played(cli):
    simkit.init("guild", like="deck-builder")
    Path("guild/advice").mkdir()
    save("guild/advice/palaces.toml", 'claim = "Buy."\n[[choice]]\nfollow.is_palace = true')
    assert [row["advice"] for row in simkit.list("advice", "guild")] == ["palaces"]
    # Greedy buys Palaces, and a player with none has little to score.
    row = judge("guild", ["palaces"], "greedy", games=36)["Buy."]
    assert (row["verdict"], row["rival_changed"] > 1) == ("supported", True)


@pytest.mark.long
def test_checking_a_game_folder_checks_its_advice():
    simkit.init("guild", like="deck-builder")
    Path("guild/advice").mkdir()
    save("guild/advice/palaces.toml", 'claim = "Buy."\n[[choice]]\nfollow.is_palast = true')
    assert "is_palace" in str(simkit.check("guild").mistakes[0])


def test_a_game_with_no_cards_logs_its_changed_decisions():
    features = """FEATURES = simkit.Features()
WAITS = FEATURES.of_action("waits", "It waits.")
class Waits(simkit.Appraiser):
    def appraise(self, action, out):
        out.flag(WAITS, action == WAIT)
class Ladder(simkit.Game):
    features = FEATURES
    def appraiser(self):
        return Waits()
"""
    save("ladder.py", LADDER, "class Ladder(simkit.Game):\n", features)
    save("climb.toml", 'claim = "Climb."\n[[choice]]\ndefy.waits = true')
    bots = [f"random:{side}=climb.toml" for side in ("follows", "defies")]
    [row] = simkit.run("ladder.py", bots, games=20, jobs=1).advice().to_dicts()
    assert (row["verdict"], row["win_share"], row["changed"] > 1) == ("supported", 1, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('claim = "A."', "needs a choice"),
        ('claim = "A."\n[choice]\nfollow.cooks = true', "two brackets"),
        ("[[choice]]\nfollow.cooks = true", "claim is missing"),
        ('claim = "A."\n[[choice]]\nfollow.coks = true', "Did you mean 'cooks'"),
        ('claim = "A."\n[[choice]]\nfolow.cooks = true', "Did you mean 'follow'"),
        ('claim = "A."\n[[choice]]\nfollow = true', "`follow` needs a condition"),
        ('claim = "A."\n[[choice]]\nfollow.sticks = 2', "could never change a decision"),
        ('claim = "A."\n[[choice]]\nfollow.cooks = true\ndefy.cooks = true', "must differ"),
    ],
)
def test_check_and_run_name_the_mistake_in_advice(cli, text, message):
    save("tip.toml", text)
    result = simkit.check("tip.toml", game="fungi")
    assert (result.kind, message in str(result.mistakes[0])) == ("piece of advice", True)
    outcome = cli("run", "fungi", "-b", "greedy:follows=tip.toml")
    assert (outcome.status, message in outcome.err) == (2, True)


@pytest.mark.parametrize(
    ("game", "player", "message"),
    [
        ("fungi", "greedy:follows=no-agarc", "Did you mean 'no-agaric'"),
        ("fungi", "greedy:follows=no-agaric,defies=hand-limit", "only one piece of advice"),
        ("pilzfest", "greedy:defies=rush", "comes with no advice"),
    ],
)
def test_a_wrongly_advised_bot_is_refused(cli, game, player, message):
    outcome = cli("run", game, "-b", player)
    assert (outcome.status, message in outcome.err) == (2, True)
