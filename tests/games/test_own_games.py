"""Games that simkit has never heard of."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import numpy as np
import pytest
from manual import saved_files

GOAL = 100
OPTIMAL = """
from pathlib import Path

import numpy as np

ROLLS = np.load(Path(__file__).with_name("policy.npy"))

class Optimal:
    def choose(self, view):
        seen = view.observe()
        own, rival = seen["scores"][view.seat], seen["scores"][1 - view.seat]
        return 0 if ROLLS[own, rival, seen["at_stake"]] else 1
"""


@pytest.fixture
def pig(cli):
    for name, text in saved_files("docs/without-the-kit.md").items():
        Path(name).write_text(text)
    return Path("pig.py")


def optimal_pig():
    """Value iteration over own score, the rival's and the turn's total. Returns where to roll."""
    own = np.arange(GOAL)
    wins = np.ones((GOAL + 6, GOAL, GOAL))  # by the turn's total first
    start, rolls = np.full((GOAL, GOAL), 0.5), np.zeros((GOAL, GOAL, GOAL), bool)
    while True:
        for total in reversed(range(GOAL)):
            roll = (1 - start.T + wins[total + 2 : total + 7].sum(axis=0)) / 6
            hold = 1 - start.T[np.minimum(own + total, GOAL - 1)]
            rolls[:, :, total] = roll >= hold
            wins[total] = np.where(own[:, None] + total >= GOAL, 1, np.maximum(roll, hold))
        if np.abs(wins[0] - start).max() < 1e-7:
            return start[0, 0], rolls
        start = (start + wins[0]) / 2


def test_the_first_player_of_optimal_pig_wins_as_neller_and_presser_found(cli, pig):
    first_wins, rolls = optimal_pig()
    assert first_wins == pytest.approx(0.5306, abs=0.00005)
    np.save("policy.npy", rolls)
    Path("optimal.py").write_text(OPTIMAL)
    cli("run", pig, "-b", "optimal.py", "--games", 6000, "--log", "games", "--jobs", 2)
    first = cli("show", "seats", "--json").json[0]
    assert 0.5 < first["low"] < 0.5306 < first["high"]


@pytest.mark.parametrize(
    ("old", "new", "explanation"),
    [
        ("self.dice = [chance.split(), chance.split()]", "pass", "sees the future"),
        ("self.goal, self.scores.copy()", "self.goal, self.scores", "copy() must copy"),
        (
            "self.dice[self.seat].below(6)",
            "__import__('random').randrange(6)",
            "never from `random`",
        ),
        ("if self.at_stake:", "if False:", "no action is legal"),
        ("return self.scores[seat]", "return self.points[seat]", "AttributeError"),
        ("def observe(", "def look(", "a state needs the method observe"),
        ("return self.scores[seat]", "return self.scores[seat] / 2", "must return an int"),
        ("return simkit.Move(", "return (", "describe() must return a simkit.Move"),
        ("super().__init__(2)", "pass", "Call super().__init__(seats)"),
        ("def appraiser(", "def appraise(", "needs the method appraiser"),
        ('title = "Pig"', 'title = "Pig"; players = 2', "player counts as a list"),
        ("def describe(", "def name_of(", "Pig needs the method describe"),
        ("default=100, ", "", "a default for the rule value 'goal'"),
        ("ROLL, HOLD = 0, 1", "ROLL, HOLD = = 1", "SyntaxError"),
    ],
)
def test_check_explains_each_failure(cli, pig, old, new, explanation):
    pig.write_text(pig.read_text().replace(old, new))
    outcome = cli("check", pig)
    assert outcome.status == 2
    assert explanation in outcome.out


def test_a_game_that_breaks_stops_the_run_and_keeps_the_games_before(cli, pig):
    fault = "self.over = self.scores[self.seat] >= self.goal // (self.scores[0] != 77)"
    pig.write_text(
        pig.read_text().replace("self.over = self.scores[self.seat] >= self.goal", fault)
    )
    outcome = cli("run", pig, "--jobs", 1)
    assert outcome.status == 1
    assert "the game raised ZeroDivisionError" in outcome.err
    assert f"of {pig.resolve()}, at step" in outcome.err
    assert cli("runs", "--json").json[0]["games_done"] > 0


def test_a_report_needs_no_code_and_code_in_a_database_is_never_run(cli, pig):
    cli("run", pig, "--games", 20, "--jobs", 1)
    with duckdb.connect("simkit.duckdb") as connection:
        connection.execute(
            "UPDATE stored_runs SET config = replace(config, 'import simkit', '1/0')"
        )
    assert cli("replay", 1, 1).status == cli("replay", 1, 1, "--out", "game.html").status == 0
    assert cli("rerun", "--jobs", 1).status == 0
    pig.unlink()
    assert cli("report", 1).status == 0
    assert "pig.py: cannot be read" in cli("replay", 1, 1).err


def test_a_beginners_game_works(cli, pig):
    """No copy(), numpy here and there, prints, and the name of one of Python's own modules."""
    text = pig.read_text().replace("def copy(", "def unused(")
    text = text.replace('"scores": self.scores.copy()', '"scores": np.array(self.scores)')
    text = text.replace('else "hold")', 'else "hold", None, {"code": np.int64(action)})')
    text = text.replace("values = self.rule_set.values", "values = self.rule_set.values; print(1)")
    Path("queue.py").write_text("import numpy as np\n" + text.replace("default=100", "default=20"))
    assert cli("check", "queue.py", "--json").json["ok"]
    flags = ["-b", "search:iterations=4,guide=twenty.toml", "--games", "4", "--jobs", "2", "--json"]
    command = [Path(sys.executable).with_name("simkit"), "run", "queue.py", *flags]
    assert json.loads(subprocess.run(command, capture_output=True).stdout)["games"] == 4


def test_a_score_too_large_to_store_is_a_fault(cli, pig):
    pig.write_text(pig.read_text().replace("return self.scores[seat]", "return 3 * 10**9"))
    assert "beyond two billion" in cli("run", pig, "--jobs", 1).err


def test_ban_refuses_a_game_that_does_not_say_what_uses_a_card(cli):
    cli("init", "--new-game", "farm")
    Path("farm.py").write_text(Path("farm.py").read_text().replace("def uses(", "def unused("))
    assert "needs the method uses" in cli("ban", "farm.py").err


def test_search_needs_no_script(cli, pig):
    found = cli("compare", pig, "search:iterations=16", "random", "--set", "goal=30", "--json")
    assert found.json["verdict"] == "a"


def test_a_game_from_an_entry_point(cli, pig, monkeypatch, tmp_path):
    info = tmp_path / "site" / "farm-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: farm\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[simkit.games]\npig = farm_pig:Pig\n")
    shutil.move(pig, info.parent / "farm_pig.py")
    monkeypatch.syspath_prepend(info.parent)
    assert "pig" in [row["game"] for row in cli("list", "games", "--json").json]
    assert (
        cli("run", "Pig", "-b", "twenty.toml", "--games", 9, "--jobs", 1, "--json").json["games"]
        == 9
    )


@pytest.mark.long
def test_the_new_game_gets_every_study(cli):
    def found_by(command, *flags):
        return cli(*command.split(), *flags, "--jobs", 1, "--json").json

    assert cli("init", "--new-game", "My Orchard").status == 0
    Path("buy.toml").write_text("[weights]\npoints = 1\ncoins_gained = 0.1")
    game, wild = "my_orchard.py", "--set cards.inn.points=20 -b buy.toml"
    assert cli("check", game, "--json").json["ok"]
    assert cli("init", game).status == 0
    assert found_by(f"run {game} --rules my_orchard.xlsx --players 4 --games 8")["games"] == 8
    assert found_by(f"whatif {game} --set income=0 --games 40")["changes"][-5]["after"] == 0
    assert found_by(f"ban {game} inn {wild} --games 400")["bans"][0]["verdict"] == "missed"
    [change] = found_by(f"balance {game} {wild} --changes 1 --games 4000 --check-games 400")[
        "changes"
    ]
    assert (change["row"], change["new"] < 10) == ("Inn", True)
    assert (
        found_by(f"tune {game} buy.toml --games 64 --check-games 8")["script"] == "buy-tuned.toml"
    )
    found = found_by(f"challenge {game} buy.toml --games 40 --tune-games 64")
    assert {row["rival"] for row in found["match_ups"]} == {"random", "search", "nemesis"}
