"""People's games cannot be played again, so `delete` keeps them unless it is told otherwise."""

from pathlib import Path

import pytest
from playing import plan

import simkit
from simkit.plan.model import Person, PersonGame
from simkit.runner.run import run_plan
from simkit.runner.settings import RunnerSettings

RUN = ("run", "fungi", "--games", 5, "--jobs", 1)


def count(view):
    return simkit.Store().sql(f"SELECT count(*) FROM {view}").item()


@pytest.fixture
def with_playtests(cli, stored_by):
    stored_by((*RUN, "--set", "hand_limit=9"), (*RUN, "--name", "bots"))
    Path("real.csv").write_text("game,player,score\n1,Ann,30\n1,Bo,20\n2,Ann,10\n2,Bo,40\n")
    assert cli("playtests", "real.csv", "bots").status == 0
    Path("real.csv").unlink()


def test_real_games_outlive_the_bots_games_and_keep_their_rules(cli, with_playtests):
    said = " ".join(cli("delete", "bots").out.split())
    assert "2 real games" in said
    assert (count("playtests"), count("games"), count("actions WHERE run_id = 2")) == (4, 5, 0)
    assert (simkit.Run().run_id, cli("resume", 2).status) == (1, 2)
    assert cli(*RUN, "--name", "bots").status == 0
    for run, is_shown in ((1, False), ("bots", True)):
        assert cli("report", run, "--out", "out").status == 0
        assert ("Ann" in Path("out/report.md").read_text("utf-8")) == is_shown


def test_real_games_go_when_they_are_asked_for(cli, with_playtests):
    assert cli("delete", 2, "--people", "--json").json["real_games_kept"] == 0
    assert (count("playtests"), count("runs")) == (0, 1)


def test_a_persons_run_goes_only_when_it_is_asked_for(cli):
    person = Person(name="greedy", key="key", games=[PersonGame(deal=1, seating=0)])
    run_plan(plan("fungi", games=1).but(person=person), RunnerSettings(Path("simkit.duckdb"), 1))
    outcome = cli("delete", 1)
    assert (outcome.status, "--people" in outcome.err, count("games")) == (2, True, 1)
    simkit.Store().delete(1, people=True)
    assert count("runs") == 0
