"""Picking up, and the time budget."""

from math import inf

import pytest
from playing import plan

import simkit
from simkit.rules.edits import Edits
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import play_single_run
from simkit.store.reader import list_runs
from simkit.studies.balance.search import choose_scope, run_balance
from simkit.studies.whatif import whatif_plan

pytestmark = pytest.mark.many_games


@pytest.mark.long
def test_a_study_picks_up_in_its_search_and_in_its_check(tmp_path):
    wild = plan("fungi", set={"cards.porcini.points": 30}, games=9000, log="games")

    def study(name, progress):
        settings = RunnerSettings(tmp_path / f"{name}.duckdb", 1, progress=progress)
        return run_balance(wild, choose_scope(wild, [], [], 1), 0.02, "random", 1000, settings)

    def broken_at(stop_at, seen):
        def progress(now):
            seen.append(now.done)
            if now.done >= stop_at:
                raise KeyboardInterrupt

        return study("broken", progress)

    second, third, whole = [], [], []
    unbroken = study("whole", lambda now: whole.append(now.done))
    in_search, in_check = whole[-1] - 2500, whole[-1] - 1200
    for stop_at, seen in ((in_search, []), (in_check, second)):
        with pytest.raises(KeyboardInterrupt, match="same command again"):
            broken_at(stop_at, seen)
    picked_up = broken_at(inf, third)
    assert second[-1] >= in_check
    assert len(third) < len(whole)
    assert picked_up.changes == unbroken.changes
    assert [(change.row, change.new < change.old) for change in unbroken.changes] == [
        ("Porcini", True)
    ]
    assert picked_up.cards.equals(unbroken.cards)
    assert list_runs(tmp_path / "broken.duckdb")["status"].to_list() == ["finished"] * 2


def test_a_time_budget_leaves_a_finished_run_of_whole_deals(tmp_path):
    endless = plan("pilzfest", "novice", players=[2, 3], games=10**9, log="games")
    both = whatif_plan(endless, Edits(set={"boards": 3}))
    run = play_single_run(both, RunnerSettings(tmp_path / "short.duckdb", 1), minutes=0.002)
    assert (run.status, run.games_planned) == ("finished", run.games_done)
    assert run.query("SELECT count(*) AS n FROM games GROUP BY deal")["n"].unique().item() == 4


def test_a_search_that_finishes_leaves_the_trials_of_another_question_alone(tmp_path):
    def interrupt(now):
        if now.done:
            raise KeyboardInterrupt

    few = {"games": 100, "check_games": 8, "db": tmp_path / "my.duckdb", "jobs": 1}
    with pytest.raises(KeyboardInterrupt):
        simkit.calibrate("pilzfest", 30, progress=interrupt, **few)
    kept = list(tmp_path.glob("*trials*"))
    simkit.calibrate("pilzfest", 70, **few)
    assert list(tmp_path.glob("*trials*")) == kept != []
