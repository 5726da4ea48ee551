"""A real dask scheduler and workers, on loopback."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client
from processes import digests, ends_well, start, wait_until

import simkit
from simkit.bots.net import Net

DASK = Path(sys.executable).with_name("dask")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
# The first worker that gets as far as its 40th game holds that chunk until it is killed.
BOT = """
import os, time
from contextlib import suppress

made = 0

class Mine:
    def __init__(self):
        global made
        made += 1
        if made == 40 and "SIGN" in os.environ:
            with suppress(FileExistsError):
                with open(os.environ["SIGN"], "x") as sign:
                    print(os.getpid(), file=sign)
                time.sleep(100)

    def choose(self, view):
        return view.actions[view.chance.below(len(view.actions))]
"""
SIGNING_BOT = """
class Mine:
    def choose(self, view):
        open("played", "w").close()
        return view.actions[0]
"""
# dask loads this into a worker, which is then killed as it begins its sixth task.
DOOM = """
import os, signal
from distributed import WorkerPlugin

class Doom(WorkerPlugin):
    tasks = 0

    def transition(self, key, start, finish, **details):
        self.tasks += finish == "executing"
        if self.tasks == 6:
            os.kill(os.getpid(), signal.SIGKILL)

async def dask_setup(worker):
    await worker.plugin_add(Doom())
"""
RUN = ("run", "fungi", "-b", "mine.py", "-b", "greedy", "--games", 400, "--time-limit", 200)


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.processes = []
        self._start("scheduler", "--port", "0")
        file = folder / "scheduler.json"
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.flags = ("--scheduler", json.loads(file.read_text())["address"])

    def add_worker(self, *flags, **environment):
        return self._start("worker", "--nthreads", "1", "--no-nanny", *flags, **environment)

    def add_doomed_worker(self):
        (self.folder / "doom.py").write_text(DOOM)
        worker = self.add_worker("--preload", "doom.py")
        self.add_worker()
        with Client(self.flags[-1], set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        return worker

    def _start(self, *command, **environment):
        process = subprocess.Popen(
            [DASK, *command, *LOOPBACK, "--scheduler-file", "scheduler.json"],
            cwd=self.folder,
            env=os.environ | environment,
            stderr=subprocess.DEVNULL,
        )
        self.processes.append(process)
        return process


@pytest.fixture
def cluster(tmp_path_factory):
    made = Cluster(tmp_path_factory.mktemp("cluster"))
    yield made
    for process in made.processes:
        process.kill()
        process.wait()


@pytest.mark.skipif(os.name != "posix", reason="starts a process group")
def test_a_cluster_that_loses_a_worker_gives_a_local_runs_rows(cli, cluster):
    Path("mine.py").write_text(BOT)
    sign = cluster.folder / "sign"
    workers = [cluster.add_worker(SIGN=str(sign)) for _ in range(2)]
    child = start(".", *RUN, *cluster.flags)
    wait_until(lambda: sign.exists() and sign.read_text())
    [stuck] = [worker for worker in workers if worker.pid == int(sign.read_text())]
    stuck.kill()
    ends_well(child)
    cli(*RUN, "--jobs", 1)
    assert digests(Path("simkit.duckdb"), 1) == digests(Path("simkit.duckdb"), 2)


PLANTED = ("-b", "greedy", "--set", "cards.porcini.points=14")


@pytest.mark.long
@pytest.mark.parametrize(
    "command",
    [
        ("judge", "fungi", "Porcini", *PLANTED, "--measure", "dealt", "--games", 12_000),
        ("balance", "fungi", *PLANTED, "--changes", 1, "--games", 12_000, "--check-games", 4000),
    ],
    ids=lambda command: command[0],
)
def test_a_study_on_a_cluster_that_loses_a_worker_gives_the_local_answer(cli, cluster, command):
    doomed = cluster.add_doomed_worker()
    answers = []
    for flags in (cluster.flags, ("--jobs", 1)):
        printed = cli(*command, *flags, "--out", "edited.csv", "--json").json
        sheet, db = Path("edited.csv"), Path("simkit.duckdb")
        answers.append((printed, sheet.read_text(), digests(db)))
        sheet.unlink()
        db.unlink()
    assert doomed.poll() == -signal.SIGKILL
    assert answers[0] == answers[1]


@pytest.mark.long
def test_a_discovery_on_a_cluster_that_loses_a_worker_gives_the_local_answer(cli, cluster):
    doomed = cluster.add_doomed_worker()
    answers = []
    for flags in (cluster.flags, ("--jobs", 1)):
        found = cli("discover", "fungi", "--games", 3000, *flags, "--json").json
        answers.append((found["matchups"], [row["summary"] for row in found["strategies"]]))
    assert doomed.poll() == -signal.SIGKILL
    assert answers[0] == answers[1]


@pytest.mark.long
def test_training_on_a_cluster_that_loses_a_worker_gives_the_local_bot(cli, cluster):
    doomed = cluster.add_doomed_worker()
    for name, flags in (("there", cluster.flags), ("here", ("--jobs", 1))):
        assert cli("train", "fungi", "--games", 60, "--out", f"{name}.npz", *flags).status == 0
    assert doomed.poll() == -signal.SIGKILL
    there, here = (Net.from_bytes(Path(f"{name}.npz").read_bytes()) for name in ("there", "here"))
    assert (there.header, there.packed) == (here.header, here.packed)


@pytest.mark.parametrize(
    ("file", "line", "named"),
    [
        ("__init__.py", '__version__ = "0.0.1"', "has simkit 0.0.1+"),
        ("names.py", "# other code under the same number", f"has simkit {simkit.__version__}+"),
        ("__init__.py", "raise ImportError", "has no simkit"),
    ],
)
def test_a_worker_with_another_build_is_refused(cli, cluster, file, line, named):
    other = cluster.folder / "other" / "simkit"
    shutil.copytree(Path(simkit.__file__).parent, other, copy_function=os.symlink)
    text = (other / file).read_text("utf-8")
    (other / file).unlink()
    (other / file).write_text(f"{text}{line}\n", "utf-8")
    cluster.add_worker(PYTHONPATH=str(other.parent))
    outcome = cli("run", "fungi", "--games", 2, *cluster.flags)
    assert (outcome.status, named in outcome.err) == (2, True)
    assert not Path("simkit.duckdb").exists()


@pytest.mark.long
def test_a_run_says_that_it_has_no_worker_and_then_that_its_scheduler_has_gone(cli, cluster):
    Path("mine.py").write_text(BOT)
    sign = cluster.folder / "sign"
    worker = cluster.add_worker(SIGN=str(sign))
    child = start(".", *RUN, *cluster.flags)
    wait_until(lambda: sign.exists() and sign.read_text())
    worker.kill()
    assert any("Waiting for a worker" in line for line in child.stderr)
    cluster.processes[0].terminate()
    said = child.stderr.read()
    assert (child.wait(), "has gone" in said, "simkit resume 1" in said) == (1, True, True)


def test_a_cluster_with_one_thread_plays_the_games(cli, cluster):
    Path("mine.py").write_text(SIGNING_BOT)
    cluster.add_worker()
    assert cli("run", "fungi", "-b", "mine.py", "--games", 2, *cluster.flags).status == 0
    # The worker was started in the cluster's folder.
    assert (cluster.folder / "played").exists()


@pytest.mark.long
@pytest.mark.many_games
def test_a_clusters_worker_compiles_a_users_rules_for_itself(cli, cluster, tmp_path):
    game = Path(__file__).parents[1] / "support" / "hearts.py"
    cluster.add_worker(XDG_CACHE_HOME=str(tmp_path / "there"))
    run = ("run", game, "-b", "random", "--log", "games")
    child = start(".", *run, "--games", 100_000_000, *cluster.flags)
    wait_until(lambda: list(tmp_path.glob("there/simkit/*/tested")))
    child.send_signal(signal.SIGINT)
    child.communicate()
    assert not list(tmp_path.glob("there/simkit/*/failure.txt"))
    assert simkit.Run("simkit.duckdb", 1).results().height > 0
