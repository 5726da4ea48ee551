"""A database cannot have a file run, unless it is the stored source or the user names it."""

import json
import shutil
from pathlib import Path

import duckdb
import learning_games
import pytest

from simkit.plan import game_lookup

BOT = "class Mine:\n    def choose(self, view):\n        return view.actions[-1]\n"
CANARY = "\nopen('ran', 'w').close()\n"
ADVICE = {"claim": "Roll.", "choice": [{"follow": {"rolls": True}}]}
COMMANDS = [("replay", 1, 1), ("replay", 1, 1, "--out", "page.html"), ("rerun", 1, "--jobs", 1)]


@pytest.fixture
def played(cli, monkeypatch):
    monkeypatch.setenv("SIMKIT_IN_PROCESS", "1")
    Path("pig").mkdir()
    shutil.copy(learning_games.__file__, "pig/rules.py")
    Path("pig/game.py").write_text("from rules import Pig\n")
    Path("mine.py").write_text(BOT)
    flags = ("--set", "goal=9", "--games", 2, "--log", "games", "--jobs", 1)
    assert cli("run", "pig", "-b", "mine.py", *flags).status == 0
    monkeypatch.setattr(game_lookup, "_named_files", set())  # as in a new process


def test_the_stored_source_needs_no_naming(cli, played):
    assert [cli(*command).status for command in COMMANDS] == [0, 0, 0]


@pytest.mark.parametrize(
    ("file", "name"), [("mine.py", "mine.py"), ("pig/game.py", "pig"), ("pig/rules.py", "pig")]
)
def test_a_changed_file_runs_only_when_it_is_named(cli, played, file, name):
    Path(file).write_text(Path(file).read_text() + CANARY)
    for command in COMMANDS:
        outcome = cli(*command)
        assert (outcome.status, "--code" in outcome.err, file in outcome.err) == (2, True, True)
    assert not Path("ran").exists()
    assert cli("replay", 1, 1, "--code", name).status == 0
    assert Path("ran").exists()


@pytest.mark.parametrize("file", ["mine.py", "pig/game.py"])
def test_no_command_runs_another_file_that_a_database_names(cli, played, file):
    Path("other.py").write_text(CANARY)
    with duckdb.connect("simkit.duckdb") as connection:
        connection.execute(
            "UPDATE stored_runs SET config = replace(config, ?, 'other.py'), games_planned = 4",
            [file],
        )
    assert [cli(*command).status for command in (*COMMANDS, ("resume", 1))] == [2] * 4
    for command in (("show", "style"), ("report",), ("export", "--out", "out")):
        cli(*command)
    assert not Path("ran").exists()


def rewrite_plan(change):
    with duckdb.connect("simkit.duckdb") as connection:
        plan = json.loads(connection.execute("SELECT config FROM stored_runs").fetchone()[0])
        change(plan)
        connection.execute("UPDATE stored_runs SET config = ?", [json.dumps(plan)])


@pytest.mark.parametrize("name", ["other.py", "other.py:Game", "other"])
def test_the_name_of_a_stored_game_is_never_taken_for_a_path(cli, played, name):
    Path("other").mkdir()
    for file in ("other.py", "other/game.py"):
        Path(file).write_text(CANARY)
    rewrite_plan(lambda plan: plan.update(game=name, game_file=None))
    assert [cli(*command).status for command in COMMANDS] == [2] * 3
    assert not Path("ran").exists()


def test_the_stored_text_of_a_bot_is_not_run_however_much_advice_it_has(cli, played):
    def wrap(plan):
        bot = plan["bots"]["Mine"] | {"source": BOT + CANARY}
        for _ in range(2):
            bot = {"kind": "advised", "bot": bot, "advice": ADVICE, "side": "follows"}
        plan["bots"]["Mine"] = bot

    rewrite_plan(wrap)
    assert ["--code" in cli(*command).err for command in COMMANDS] == [True] * 3
    assert not Path("ran").exists()
