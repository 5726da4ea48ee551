import re
from pathlib import Path

import pytest
from playing import play, rows

FAULTY = """import time
class Mine:
    def choose(self, view):
        if view.observe()["forest"][:2] == ["Morel", "Pan"]:
            {fault}
        print("thinking")
        return view.actions[0]
"""


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("1 / 0", "raised ZeroDivisionError: division by zero at line 5"),
        ("raise SystemExit", "raised SystemExit"),
        ("return -5", "chose -5, which is not one of view.actions"),
        ("return", "chose None"),
        ("return __import__('sys').path.pop()", "chose '"),
        ("time.sleep(10**6)", "did not answer within 1 s"),
    ],
)
def test_a_fault_stops_the_run_keeps_the_games_and_can_be_reproduced(cli, fault, message, jobs):
    Path("bot.py").write_text(FAULTY.format(fault=fault))
    outcome = cli(
        "run", "fungi", "-b", "bot.py:Mine", "-b", "random", "--jobs", jobs, "--time-limit", 1
    )
    assert (outcome.status, outcome.out) == (1, "")
    assert f"bot 'Mine' {message}" in outcome.err
    failed = int(re.search(r"fungi game (\d+)", outcome.err)[1])
    [run] = cli("runs", "--json").json
    assert (run["status"], run["games_done"]) == ("unfinished", failed - 1)
    kept = "SELECT count(DISTINCT game_no) AS n, max(game_no) AS last FROM actions"
    assert cli("sql", kept, "--json").json == [{"n": failed - 1, "last": failed - 1}]
    again = cli(*re.search(r"To reproduce it: simkit (.*)", outcome.err)[1].split())
    assert again.status == 1
    assert f"bot 'Mine' {message}" in again.err
    assert "Turn 1" in again.out


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        ("class Mine(:", "Mine", "SyntaxError"),
        ("import no_such_thing", "Mine", "ModuleNotFoundError"),
        ("class Mine: pass", "Mine", "no class with a method choose"),
        (FAULTY.format(fault="pass"), "Mien", "Did you mean 'Mine'"),
        (FAULTY.format(fault="pass"), "Mine:depth=2", "TypeError"),
    ],
)
def test_a_broken_file_is_refused_before_any_game(cli, source, name, message):
    Path("bot.py").write_text(source)
    outcome = cli("run", "fungi", "-b", f"bot.py:{name}")
    assert outcome.status == 2
    assert message in outcome.err
    assert not Path("simkit.duckdb").exists()


def test_a_bot_with_memory_settings_and_global_chance_plays_alike_on_any_workers(tmp_path):
    (tmp_path / "neighbour_of_bot.py").write_text("STEP = 3")
    (tmp_path / "bot.py").write_text(
        """import random
from dataclasses import dataclass
from neighbour_of_bot import STEP
from simkit.engine.view import Bot

@dataclass
class Mine(Bot):
    count: int

    def choose(self, view):
        self.count += STEP + random.randrange(5)
        return view.actions[self.count % len(view.actions)]
"""
    )
    bot = f"{tmp_path / 'bot.py'}:Mine:count=2"
    one, two = (play(tmp_path, "fungi", bot, games=60, jobs=jobs) for jobs in (1, 2))
    assert rows(one, "actions") == rows(two, "actions")


def test_two_versions_of_a_bot_each_get_their_own_neighbours(cli):
    for folder, feature in (("old", "sells"), ("new", "points")):
        Path(folder).mkdir()
        Path(folder, "taste.py").write_text(f"FEATURE = '{feature}'")
        Path(folder, "bot.py").write_text(
            """class Mine:
    def choose(self, view):
        from taste import FEATURE
        return max(view.actions, key=lambda action: view.features(action)[FEATURE])
"""
        )
    assert cli("compare", "fungi", "old/bot.py", "new/bot.py", "--json").json["verdict"] == "b"
