"""A run that is really killed keeps whole games, and `resume` finishes it."""

import os
import random
import signal
import time
from contextlib import suppress
from pathlib import Path

import duckdb
import psutil
import pytest
from playing import plan
from processes import digests, ends_well, start, wait_until

from simkit.runner.run import open_runner, run_plan
from simkit.runner.settings import RunnerSettings
from simkit.store.reader import open_run

ENDLESS = 10**8
WHOLE = """SELECT (SELECT count(*) FROM main.games), (SELECT count(*) / 2 FROM main.seats),
    (SELECT count(DISTINCT game_no) FROM main.card_events),
    (SELECT count(*) FROM main.actions) - (SELECT coalesce(sum(decisions), 0) FROM main.games)"""


def session_of(child):
    found = []
    for process in psutil.process_iter():
        with suppress(OSError, psutil.Error):
            if os.getsid(process.pid) == child.pid and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found


def workers_of(child):
    return [each for each in session_of(child) if "LokyProcess" in " ".join(each.cmdline())]


def a_disk_with_room_for(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def plan_for_only(db, games):
    """The run starts endless, so that no machine is fast enough to finish it between two blows."""
    with duckdb.connect(db) as connection:
        connection.execute(
            """UPDATE stored_runs SET games_planned = $games,
                config = json_merge_patch(config, json_object('games', $games))""",
            {"games": games},
        )


# How to stop it, its exit status, and what it says.
BLOWS = [
    (lambda child: os.killpg(child.pid, signal.SIGINT), 130, "simkit resume 1"),
    (lambda child: os.killpg(child.pid, signal.SIGTERM), 130, "simkit resume 1"),
    (lambda child: child.terminate(), 130, "simkit resume 1"),
    (lambda child: child.kill(), -9, ""),
    (lambda child: workers_of(child)[0].kill(), 1, "a worker process died"),
]


@pytest.mark.many_games
@pytest.mark.skipif(os.name != "posix", reason="sends signals to a process group")
@pytest.mark.long
def test_every_kind_of_stop_leaves_whole_games_and_no_process(tmp_path):
    db = tmp_path / "simkit.duckdb"
    luck = random.Random(int(os.environ.get("KILL_SEED", 1)))

    def check(child, status, message):
        _, said = child.communicate()
        wait_until(lambda: not session_of(child))
        assert (child.returncode, message in said, "Traceback" in said) == (status, True, False), (
            said
        )
        run = open_run(db)
        assert run.status == "unfinished"
        assert run.query(WHOLE).row(0) == (*[run.games_done] * 3, 0)

    command = ("run", "fungi", "-b", "random", "--games", ENDLESS, "--jobs", 2)
    full = start(tmp_path, *command, prepare=a_disk_with_room_for(luck.randint(4, 10) * 10**6))
    check(full, 1, "cannot write to")
    for blow, status, message in luck.sample(BLOWS, len(BLOWS)):
        child = start(tmp_path, "resume", "--jobs", 2)
        wait_until(lambda child=child: workers_of(child))
        time.sleep(luck.uniform(0, 1))
        blow(child)
        check(child, status, message)
    games = open_run(db).games_done + 1000
    plan_for_only(db, games)
    ends_well(start(tmp_path, "resume", 1, "--jobs", 2))
    unbroken = tmp_path / "unbroken.duckdb"
    run_plan(plan("fungi", "random", games=games), RunnerSettings(unbroken, 1))
    assert open_run(db).status == "finished"
    assert digests(db) == digests(unbroken)


def stopped(*bots):
    with open_runner(
        plan("fungi", *bots, games=20), RunnerSettings(Path("simkit.duckdb"), 1)
    ) as run:
        run.play(10)


def test_resume_refuses_a_python_bot_that_has_changed_but_not_a_script(cli):
    source = "class Mine:\n    def choose(self, view):\n        return view.actions[0]\n"
    Path("mine.py").write_text(source)
    Path("script.toml").write_text('extends = "greedy"')
    stopped("mine.py", "script.toml")
    Path("mine.py").write_text(source.replace("[0]", "[-1]"))
    Path("script.toml").unlink()
    assert "bot 'Mine' has changed since run 1 began" in cli("resume").err
    Path("mine.py").write_text(source)
    assert cli("resume", "--jobs", 1, "--json").json["games"] == 20


def test_resume_refuses_games_that_no_longer_play_as_stored(cli):
    stopped("greedy")
    with duckdb.connect("simkit.duckdb") as connection:
        connection.execute("UPDATE stored_seats SET score = score + 1")
    outcome = cli("resume")
    assert (outcome.status, "no longer play as stored" in outcome.err) == (2, True)
