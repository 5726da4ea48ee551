"""One database, and several programs."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Timer, get_ident

import duckdb
import pytest
from playing import plan
from processes import digests, start, wait_until

import simkit
from simkit.errors import SimkitError
from simkit.runner.run import open_runner
from simkit.runner.settings import RunnerSettings
from simkit.store import connections
from simkit.store.reader import open_run

DB = Path("simkit.duckdb")
# It leaves the cores to the other tests, and its run writes as often as any.
DROWSY = """import time
class Drowsy:
    def choose(self, view):
        time.sleep(0.001)
        return view.actions[0]
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, process groups or links")


@posix
@pytest.mark.many_games
def test_reading_and_a_second_run_work_while_a_run_is_writing(cli):
    Path("drowsy.py").write_text(DROWSY)
    endless = start(".", "run", "fungi", "-b", "drowsy.py", "--games", 10**8, "--jobs", 1)
    try:
        wait_until(lambda: open_run(DB).games_done)
        seen = open_run(DB).games_done
        assert len(cli("show", "seats", "--json").json) == 2
        assert cli("report").status == 0
        assert cli("sql", "SELECT count(*) AS n FROM games", "--json").json[0]["n"] >= seen
        for db in (DB, "alone.duckdb"):
            assert cli("run", "fungi", "--games", 500, "--jobs", 1, "--db", db).status == 0
        assert digests(DB, 2) == digests(Path("alone.duckdb"))
        wait_until(lambda: open_run(DB, 1).games_done > seen)
    finally:
        endless.terminate()
        said = endless.communicate()[1]
    assert endless.returncode == 130
    assert "Error" not in said


def test_a_file_that_another_program_holds_gets_a_message_that_names_it(cli, monkeypatch):
    monkeypatch.setattr(connections, "LOCK_WAIT_SECONDS", 0.1)
    cli("run", "fungi", "--games", 1, "--jobs", 1)
    hold = f"import duckdb; held = duckdb.connect('{DB}'); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold], **pipes) as other:
        other.stdout.readline()
        outcome = cli("runs")
        other.communicate(b"\n")
    assert outcome.status == 1
    assert f"(PID {other.pid})" in outcome.err


def test_threads_take_turns_whatever_they_call_the_file(cli):
    def play_and_count(db):
        return simkit.run("fungi", games=3, jobs=1, db=db).results().height

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(play_and_count, [DB, DB.absolute()] * 2)) == [6] * 4
    assert cli("sql", "SELECT count(*) AS n FROM games", "--json").json == [{"n": 12}]


def test_a_connection_of_the_same_program_is_named_as_the_cause(cli):
    cli("run", "fungi", "--games", 1, "--jobs", 1)
    with duckdb.connect(DB):
        for command in (["runs"], ["sql", "FROM runs"], ["delete", 1]):
            assert "Close that DuckDB connection" in cli(*command).err


@posix
def test_ctrl_c_stops_a_users_endless_query(cli):
    cli("run", "fungi", "--games", 200, "--jobs", 1)
    endless = "SELECT sum(hash(a.step, b.step, c.step)) FROM actions a, actions b, actions c"
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        Timer(0.5, signal.pthread_kill, [get_ident(), signal.SIGINT]).start()
        assert cli("sql", endless).status == 130
    finally:
        signal.signal(signal.SIGINT, before)
    assert cli("delete", 1).status == 0


@posix
@pytest.mark.parametrize("target", ["link.duckdb", "unmounted/drive.duckdb"])
def test_a_link_that_leads_nowhere_is_refused_and_kept(cli, target):
    Path("link.duckdb").symlink_to(target)
    outcome = cli("run", "fungi", "--jobs", 1, "--db", "link.duckdb")
    assert (outcome.status, "cannot open link.duckdb" in outcome.err) == (2, True)
    assert Path("link.duckdb").is_symlink()


def test_a_users_query_changes_nothing_for_the_next(cli):
    cli("run", "fungi", "--games", 2, "--jobs", 1)
    assert cli("sql", "SET default_order = 'DESC'; SET enable_external_access = false").status == 0
    assert cli("run", "fungi", "--games", 2, "--jobs", 1).status == 0
    assert [row["run_id"] for row in cli("runs", "--json").json] == [1, 2]


def test_delete_removes_a_run_whole_and_no_other(cli):
    for number, game in enumerate(("pilzfest", "fungi")):
        cli("run", game, "--games", 5, "--jobs", 1)
        Path(f"{game}.csv").write_text(f"game,player,score\n{number},Ann,30\n{number},Bo,20\n")
        assert cli("playtests", f"{game}.csv").status == 0
    kept = digests(DB, 2)
    assert cli("delete", "pilzfest-1", "--people", "--json").json["games"] == 5
    assert digests(DB, 2) == kept
    with duckdb.connect(DB) as connection:
        tables = connection.sql(
            "SELECT table_name FROM duckdb_columns() WHERE column_name = 'run_id'"
        )
        for (table,) in tables.fetchall():
            assert connection.sql(f"SELECT DISTINCT run_id FROM {table}").fetchall() == [(2,)]
    cli("delete", 2)
    assert cli("run", "fungi", "--games", 1, "--jobs", 1, "--json").json["run_id"] == 3


def test_two_commands_on_one_run_never_store_a_game_twice(cli):
    with open_runner(plan("fungi", games=10), RunnerSettings(DB, 1)) as first:
        first.play(4)
        cli("resume", "--jobs", 1)
        with pytest.raises(SimkitError, match="resumed by another command"):
            first.play(10)
    assert cli("sql", "SELECT count(*) AS n FROM games", "--json").json == [{"n": 10}]
