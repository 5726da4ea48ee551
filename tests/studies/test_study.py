"""Picking up, and the time budget."""

import pytest
from playing import plan

import simkit
from simkit.store.reader import list_runs
from simkit.studies.balance import balance, scope
from simkit.studies.study import play_alone
from simkit.studies.whatif import whatif_plan
from simkit.tournament.venue import Venue

pytestmark = pytest.mark.many_games


@pytest.mark.parametrize("stop_at", [1500, 3300])
def test_a_study_picks_up_in_its_search_or_its_check(tmp_path, stop_at):
    wild = plan("fungi", set={"cards.porcini.points": 30}, games=3000, log="games")

    def study(name, progress):
        venue = Venue(tmp_path / f"{name}.duckdb", 1, progress=progress)
        return balance(wild, scope(wild, [], [], 1), 0.02, "random", 1000, venue)

    def interrupt(now):
        if now.done >= stop_at:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt, match="same command again"):
        study("broken", interrupt)
    seen = []
    picked_up, unbroken = study("broken", seen.append), study("whole", lambda now: None)
    assert seen[0].done >= stop_at
    assert picked_up.changes == unbroken.changes != []
    assert picked_up.cards.equals(unbroken.cards)
    assert list_runs(tmp_path / "broken.duckdb")["status"].to_list() == ["finished"] * 2


def test_a_time_budget_leaves_a_finished_run_of_whole_deals(tmp_path):
    endless = plan("pilzfest", "novice", players=[2, 3], games=10**9, log="games")
    both = whatif_plan(endless, {"set": {"boards": 3}})
    run = play_alone(both, Venue(tmp_path / "short.duckdb", 1), minutes=0.002)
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
