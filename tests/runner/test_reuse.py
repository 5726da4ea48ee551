"""Stored games are used again only while all that played them is as it was.

Each change here alters the first deal alone, so playing the last few games again cannot show it.
"""

import py_compile
import shutil
import sys
from pathlib import Path

import duckdb
import pytest

import simkit
from simkit.api.options import plan_for
from simkit.runner.resume import can_reuse
from simkit.runner.run import open_runner
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import play_single_run
from simkit.store.writer import extend_run
from simkit.users_code.opened_files import noting_opened_files

GAME = """from pathlib import Path
import simkit
from simkit.engine.chance import deal_chance

FIRST_DEAL = deal_chance(1, 1).word()
{on_loading}

class Table(simkit.State):
    def list_actions(self, out):
        out.add(0)
        out.add(1)

    def apply(self, action):
        self.points += action * 100
        self.over = True

    def observe(self, seat):
        return dict(is_first=self.is_first)

    def score(self, seat):
        return self.points


class Bonus(simkit.Game):
    name, title, players = "bonus", "Bonus", [1]

    def deal(self, chance, log):
        table = Table(1)
        table.is_first = chance.word() == FIRST_DEAL
        table.points = {bonus} if table.is_first else 0
        return table

    def describe(self, action):
        return simkit.Move(str(action))
"""
BOT = """import helper

class Mine:
    def choose(self, view):
        return helper.ACTION if view.observe()["is_first"] else 0
"""
READ = "int(Path('bonus.txt').read_text())"
SETTINGS = RunnerSettings(Path("simkit.duckdb"), 1)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bonus.py").write_text(GAME.format(on_loading="", bonus=READ))
    Path("bonus.txt").write_text("3")
    Path("mine.py").write_text(BOT)
    Path("helper.py").write_text("ACTION = 0")


def plan(bot="mine.py"):
    return plan_for("bonus.py", bot, 20, {})


def study(bot="mine.py"):
    """Returns the run's id and all the points that were scored."""
    run = play_single_run(plan(bot), SETTINGS, None)
    return run.run_id, run.query("SELECT sum(score) FROM seats").item()


def test_a_run_is_reused_until_a_helper_or_a_data_file_changes():
    assert study() == (1, 3)
    Path("notes.txt").write_text("nothing reads this")
    with pytest.warns(UserWarning, match="Reusing the 20 games of run 1"):
        assert study() == (1, 3)
    Path("helper.py").write_text("ACTION = 1  # changed")
    with pytest.warns(UserWarning, match="helper.py has changed since run 1"):
        assert study() == (2, 103)
    Path("bonus.txt").write_text("5")
    with pytest.warns(UserWarning, match="bonus.txt has changed since run 2"):
        assert study() == (3, 105)


@pytest.mark.filterwarnings("ignore:.*has changed")
def test_a_file_that_a_game_reads_as_it_loads_is_read_again_in_the_same_session():
    Path("bonus.py").write_text(GAME.format(on_loading=f"BONUS = {READ}", bonus="BONUS"))
    assert study() == (1, 3)
    Path("bonus.txt").write_text("5")
    assert study() == (2, 5)
    assert plan().game_class.deal.__globals__["BONUS"] == 5


@pytest.mark.filterwarnings("ignore:.*has changed")
def test_a_file_that_polars_reads_is_followed_too():
    bonus = "polars.read_csv('bonus.txt', has_header=False).item()"
    Path("bonus.py").write_text(GAME.format(on_loading="import polars", bonus=bonus))
    assert study() == (1, 3)
    Path("bonus.txt").write_text("5")
    assert study() == (2, 5)


@pytest.mark.parametrize("prefix", [None, "bytecode"])
def test_a_helpers_bytecode_stands_for_its_source_wherever_it_is(monkeypatch, tmp_path, prefix):
    monkeypatch.setattr(sys, "pycache_prefix", prefix and str(tmp_path / prefix))
    bytecode = Path(py_compile.compile(tmp_path / "helper.py"))
    with noting_opened_files() as opened:
        bytecode.read_bytes()
    assert list(opened.digests) == [str(tmp_path / "helper.py")]


def test_resume_names_a_changed_helper(cli):
    with open_runner(plan(), SETTINGS) as runner:
        runner.play(12)
    shutil.copy("helper.py", "kept.txt")
    Path("helper.py").write_text("ACTION = 1  # changed")
    outcome = cli("resume", "--jobs", 1)
    assert (outcome.status, "helper.py has changed since run 1" in outcome.err) == (2, True)
    shutil.copy("kept.txt", "helper.py")
    assert cli("resume", "--jobs", 1, "--json").json["games"] == 20


def test_a_run_that_judge_has_extended_remembers_its_files():
    asked = plan()
    run = play_single_run(asked, SETTINGS, None)
    extend_run(run.path, run.run_id, asked, asked)
    with pytest.warns(UserWarning, match="Reusing"):
        assert can_reuse(simkit.Run().stored, asked)
    Path("bonus.txt").write_text("5")
    with pytest.warns(UserWarning, match="has changed"):
        assert not can_reuse(simkit.Run().stored, plan())


def test_a_class_in_memory_counts_as_changed_if_what_it_holds_has():
    class Fixed:
        action = 0

        def choose(self, view):
            return self.action if view.observe()["is_first"] else 0

    run = play_single_run(plan(Fixed), SETTINGS, None)
    with pytest.warns(UserWarning, match="Reusing"):
        assert can_reuse(run, plan(Fixed))
    Fixed.action = 1
    with pytest.warns(UserWarning, match="Fixed has changed"):
        assert not can_reuse(run, plan(Fixed))


def test_games_that_another_simkit_played_are_not_reused():
    fungi = plan_for("fungi", "random", 2, {})
    play_single_run(fungi, SETTINGS, None)
    with duckdb.connect("simkit.duckdb") as connection:
        patch = '{"versions": {"simkit\'\'s code": "other"}}'
        connection.execute(f"UPDATE stored_runs SET config = json_merge_patch(config, '{patch}')")
    with pytest.warns(UserWarning, match="simkit's code has changed"):
        assert play_single_run(fungi, SETTINGS, None).run_id == 2
