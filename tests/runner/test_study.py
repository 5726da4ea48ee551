"""Picking up, and the time budget."""

from math import inf, nan

import pytest
from playing import plan

import simkit
from simkit.rules.edits import Edits
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import Budget, open_study, play_single_run
from simkit.store.reader import list_runs
from simkit.studies.balance import choose_scope, run_balance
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
    assert not list(tmp_path.glob("*trials*"))  # each attempt found those of the one before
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
    with pytest.warns(UserWarning, match="begun with other settings, so this starts anew"):
        simkit.calibrate("pilzfest", 70, **few)
    assert list(tmp_path.glob("*trials*")) == kept != []


def stop_after(games):
    def progress(now):
        if now.done >= games:
            raise KeyboardInterrupt

    return progress


def test_a_search_that_another_simkit_began_says_that_it_starts_again(tmp_path, monkeypatch):
    few = {"games": 100, "check_games": 8, "db": tmp_path / "my.duckdb", "jobs": 1}
    with monkeypatch.context() as older:
        older.setattr("simkit.runner.code_versions.simkit_build", lambda: "an older one")
        with pytest.raises(KeyboardInterrupt):
            simkit.tune("fungi", "greedy", progress=stop_after(1), **few)
    with pytest.warns(UserWarning, match="code has changed .* search, so this starts again"):
        simkit.tune("fungi", "greedy", **few)
    assert not list(tmp_path.glob("*trials*"))


def test_a_comparison_picks_up_but_a_finished_one_is_played_again(tmp_path):
    def compare(**more):
        return simkit.compare(
            "fungi", "greedy", "random", db=tmp_path / "my.duckdb", jobs=1, **more
        )

    with pytest.raises(KeyboardInterrupt, match="same command again"):
        compare(progress=stop_after(1))
    with pytest.warns(UserWarning, match="Reusing the 1 game of run 1"):
        picked_up = compare()
    assert vars(compare()) == vars(picked_up) | {"run_id": 2}


def test_the_runs_and_parts_of_a_study_share_one_count(tmp_path):
    seen = []
    settings = RunnerSettings(tmp_path / "my.duckdb", 1, progress=seen.append)
    ten = plan("fungi", "random", games=10, log="games")
    with open_study(settings, Budget(50)) as study:
        study.play(ten)
        with study.part(Budget(20), "abc") as part:
            part.play_on(ten, None)
            assert part.games_left() == 10
        assert (study.games_done, study.games_left()) == (20, 20)
        study.check(ten.but(games=20))
    assert [now.done for now in seen] == sorted(now.done for now in seen)
    # The part left 10 of its games unplayed.
    assert (seen[0][:2], seen[-1][:2]) == ((0, 50), (40, 40))
    assert not list(tmp_path.glob("*trials*"))


@pytest.mark.parametrize("minutes", [0, -1, nan, inf, "3"])
def test_a_time_that_makes_no_sense_is_refused(minutes):
    with pytest.raises(simkit.BadInput, match="minutes must be a number above 0"):
        Budget.asked(None, minutes, 3)
