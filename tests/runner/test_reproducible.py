import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pilzfest_positions import next_wind
from playing import VIEWS, play, rows

import simkit
from simkit.engine.simulator import COMPILED
from simkit.runner.replay import Replay
from simkit.store.reader import open_run

RUNS = [
    "fungi -b expert -b novice -b random --games 24",
    "fungi -b search:iterations=2 -b greedy --games 2 --set cards.honey_fungus.count=0",
    "pilzfest -b expert -b novice --players 2 --automata none --automata yellow --games 4",
    "fungi -b master -b search:guide=master,iterations=2,rounds=1 --games 2",
    "pilzfest -b master --players 2 --automata easy --games 1 --set boards=2",
]
ONE_AFTER_ANOTHER = """
import sys
from simkit.cli.main import main

for command in sys.argv[1:]:
    try:
        main(command.split())
    except SystemExit as stop:
        assert not stop.code
"""


def log_of(folder, jobs=1, **environment):
    """Every row of some runs that were played in a new process, and what it had to say."""
    folder.mkdir()
    command = [
        sys.executable,
        "-c",
        ONE_AFTER_ANOTHER,
        *(f"run {run} --jobs {jobs}" for run in RUNS),
    ]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    runs = [open_run(folder / "simkit.duckdb", number + 1) for number in range(len(RUNS))]
    return [rows(run, view) for run in runs for view in VIEWS], done.stderr


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    log, _ = log_of(tmp_path_factory.mktemp("reference") / "run", PYTHONHASHSEED="1")
    assert all(log)
    return log


def test_two_workers_with_another_hash_seed_give_the_same_rows(tmp_path, reference):
    assert log_of(tmp_path / "run", jobs=2, PYTHONHASHSEED="2")[0] == reference


@pytest.mark.skipif(not COMPILED, reason="simkit was installed without a C compiler")
def test_the_interpreter_gives_the_same_rows_and_says_once_that_it_is_slow(tmp_path, reference):
    source = tmp_path / "source" / "simkit"
    compiled = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(Path(simkit.__file__).parent, source, ignore=compiled)
    log, said = log_of(tmp_path / "run", jobs=2, PYTHONPATH=str(source.parent))
    assert log == reference
    assert said.count("without being compiled") == 1


def test_a_longer_run_begins_with_the_same_games(tmp_path):
    short, long = (play(tmp_path, "fungi", "greedy", games=games) for games in (5, 300))
    assert rows(long, "actions")[: len(rows(short, "actions"))] == rows(short, "actions")


def test_another_seed_gives_other_deals(tmp_path):
    one, other = (play(tmp_path, "fungi", "random", games=5, seed=seed) for seed in (1, 2))
    assert not one.dealt.whole().equals(other.dealt.whole())


@pytest.mark.parametrize("game", ["fungi", "pilzfest"])
def test_changing_a_bot_leaves_the_deal_as_it_was(tmp_path, game):
    one, other = (play(tmp_path, game, bot, games=20) for bot in ("random", "greedy"))
    assert rows(one, "actions") != rows(other, "actions")
    order = ("game_no", "seat", "card")
    assert one.dealt.whole().sort(order).equals(other.dealt.whole().sort(order))


def test_changing_a_bot_leaves_the_tiles_and_each_seats_wind_as_they_were(cli):
    def luck(run):
        replay, rolls, winds = Replay(simkit.Run("simkit.duckdb", run).stored, 1), [], ([], [])
        for step in replay.steps(lambda view, action: rolls.append(next_wind(replay.state))):
            if step.move.action == "sporulate":
                winds[step.seat].append(rolls[-1])
        laid = replay.state.observe(0)["tiles"][12:]  # the first twelve are laid in the set-up
        return [tile["colour"] for tile in laid], *winds

    for bot in ("random", "explorer"):
        cli("run", "pilzfest", "-b", bot, "--games", 1, "--jobs", 1)
    for one, other in zip(luck(1), luck(2), strict=True):
        shared = min(len(one), len(other))
        assert shared >= 5
        assert one[:shared] == other[:shared]
