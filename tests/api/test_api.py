import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from manual import ROOT
from outcome_games import Flood, Traitor

import simkit
from simkit.cli.contents import entries
from simkit.plan.topics import TOPIC_NAMES


def test_each_analysis_has_the_rows_that_show_prints(cli):
    Path("tip.toml").write_text('advice = "Be random."\nextends = "novice"\n[weights]')
    short = {"set": {"boards": 1}, "jobs": 1}
    asked = {
        "cards traits pace seats": simkit.run("pilzfest", "novice", games=300, **short),
        "automata": simkit.run("pilzfest", automata="green", games=4, **short),
        "advice ratings head-to-head": simkit.run("fungi", ["novice", "tip.toml"], games=8, jobs=1),
        "skill": simkit.run("fungi", ["greedy", "random"], pairing="self", games=40, jobs=1),
        "style": simkit.run("fungi", ["greedy", "random"], games=4, jobs=1),
        "changes against": simkit.whatif("pilzfest", against="random", games=4, **short),
        "bans": simkit.ban("fungi", "morel", games=8, jobs=1),
        "roles matchups": simkit.run(Traitor, games=8, jobs=1),
        "difficulty": simkit.run(Flood, games=8, jobs=1),
    }
    runs = {topic: run for topics, run in asked.items() for topic in topics.split()}
    assert set(runs) == set(TOPIC_NAMES)
    for topic, run in runs.items():
        frame = getattr(run, topic.replace("-", "_"))()
        shown = cli("show", topic, run.run_id, "--json").json
        assert any(isinstance(cell, float) for row in shown for cell in row.values()), topic
        assert frame.to_dicts() == [
            {key: pytest.approx(cell) for key, cell in row.items()} for row in shown
        ]


def test_a_store(cli):
    first = simkit.run("fungi", games=3, name="first", db="my.duckdb", jobs=1)
    store = simkit.Store("my.duckdb")
    assert store.run("FIRST").results().equals(first.results())
    assert store.sql("SELECT count(*) AS seats FROM seats").equals(pl.DataFrame({"seats": [6]}))
    assert store.resume("first").games == 3
    assert first.replay(2).startswith("Fungi: game 2 of run 'first'")
    assert first.report("report").exists()
    assert pl.read_parquet(first.export("tables")[3]).height == 3
    store.delete(first.run_id)
    assert store.runs().is_empty()


def test_a_run_and_a_store_keep_their_file_when_the_folder_changes(cli, monkeypatch, tmp_path):
    run, store = simkit.run("fungi", games=3, jobs=1), simkit.Store()
    Path("other").mkdir()
    monkeypatch.chdir("other")
    simkit.run("fungi", games=1, jobs=1)
    assert (run.results().height, store.run().games) == (6, 3)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert simkit.run("fungi", games=1, jobs=1, db="~/simkit.duckdb").run_id == 2


def test_one_value_is_as_good_as_a_list_of_one(cli):
    Path("mine.toml").write_text('extends = "novice"')
    few = {"games": 8, "jobs": 1}
    assert (
        simkit.ban("fungi", "morel", bot=Path("mine.toml"), **few).bans()["card"].item() == "Morel"
    )
    ranking = simkit.sweep("fungi", {"sticks": "12", "decay_size": 3}, **few).ranking
    assert set(ranking["variant"]) == {"base", "sticks=12, decay_size=3"}
    assert [path.name for path in sorted(Path().iterdir())] == ["mine.toml", "simkit.duckdb"]


def test_bad_input_raises_and_writes_nothing(cli):
    with pytest.raises(simkit.BadInput, match="Did you mean 'players'"):
        simkit.run("fungi", player=2)
    assert not list(Path().iterdir())


def test_a_checkout_that_hides_the_installed_package_is_named_with_a_way_out(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    shutil.copytree(ROOT / "simkit", tmp_path / "simkit")

    def python(*flags):
        code = "import simkit; simkit.run('fungi', games=1, jobs=1)"
        command = [sys.executable, *flags, "-c", code]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert f"source in {tmp_path}, which hides the installed simkit" in python().stderr
    assert python("-P").returncode == 0


@pytest.mark.parametrize("threshold", [0, -5, 101, float("nan"), "2"])
def test_a_threshold_that_makes_no_sense_is_refused(tmp_path, threshold):
    run = simkit.run("fungi", "random", games=2, jobs=1, db=tmp_path / "runs.duckdb")
    for ask in (run.cards, run.card_changes, lambda threshold: run.report(tmp_path, threshold)):
        with pytest.raises(simkit.BadInput, match="threshold must be a number from"):
            ask(threshold)


@pytest.mark.parametrize(
    "keywords", [{"threshold": 0}, {"changes": 0}, {"check_games": 1}], ids=str
)
def test_a_study_has_the_limits_of_its_command(tmp_path, keywords):
    with pytest.raises(simkit.BadInput, match="must be a number from"):
        simkit.balance("pilzfest", db=tmp_path / "runs.duckdb", **keywords)


def test_every_command_has_its_function_or_method():
    offered = {*dir(simkit), *dir(simkit.Run), *dir(simkit.Store)}
    assert {command.name for command in entries()} - offered == set()


def test_a_star_import_leaves_pythons_list_alone():
    names = {}
    exec("from simkit import *", names)
    assert ("run" in names, "list" in names) == (True, False)


def test_a_plain_import_offers_the_kit(tmp_path):
    command = [sys.executable, "-c", "import simkit; print(simkit.kit.Table.__name__)"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "Table\n"


def test_frames_are_made_without_any_wording(cli, monkeypatch):
    run = simkit.run("fungi", games=40, jobs=1)
    monkeypatch.delattr("simkit.topics.cards.write_up")
    assert "Morel" in run.cards()["card"]


def test_check_and_list_give_what_their_commands_print(cli):
    Path("mine.toml").write_text("hand_limit = -1\nstiks = 3")
    printed = json.loads(cli("check", "mine.toml", "--game", "fungi", "--json").out)
    result = simkit.check("mine.toml", game="fungi")
    assert (result.ok, len(result.mistakes), len(printed["mistakes"])) == (False, 2, 2)
    assert simkit.list("bots", "fungi") == cli("list", "bots", "fungi", "--json").json


def test_rerun_plays_the_same_games_and_refuses_a_change_of_rules(cli):
    first = simkit.run("fungi", games=4, players=np.int64(2), jobs=1)
    assert simkit.rerun(jobs=1).results().equals(first.results())
    with pytest.raises(simkit.BadInput, match="unknown keyword 'set'"):
        simkit.rerun(set={"sticks": 3})


def test_a_run_is_played_again_and_reported_on_in_its_own_database(cli):
    simkit.run("pilzfest", games=1, jobs=1)
    run = simkit.run("fungi", games=2, db="other.duckdb", jobs=1)
    again = simkit.rerun(run, jobs=1)
    assert (again.name, simkit.resume(again).games) == ("fungi-2", 2)
    with pytest.raises(simkit.BadInput, match="must all be in"):
        simkit.Store().report([run])


def test_a_tilde_is_the_home_folder_in_every_path(cli, monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    simkit.init("fungi", "~/mine")
    assert simkit.check("~/mine").ok
    simkit.run("fungi", rules="~/mine", games=1, jobs=1, db=None).export("~/tables")
    assert sorted(path.name for path in Path("home").iterdir()) == ["mine", "tables"]
