"""The processes that play a run's chunks on this machine, and how they are stopped."""

import os
import pickle
import shutil
import signal
import sys
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory, mkdtemp
from threading import Thread
from warnings import catch_warnings, filterwarnings

import psutil
from joblib import Parallel, cpu_count, delayed

from simkit.errors import SimkitError
from simkit.store.chunk import Chunk
from simkit.tournament.stopping import STOP_SIGNALS, signals_blocked
from simkit.tournament.worker import play_chunk

GLANCE_SECONDS = 0.2
NICENESS = 5  # so that the one writer, which all workers wait for, gets a whole core

Wave = Generator[Chunk, None, None]


class Crew:
    """This process alone. Chunks come back in the order in which they were asked for."""

    size = 1

    def play(self, plan: str, games: Iterable[range]) -> Wave:
        return (play_chunk(plan, each.start, each.stop) for each in games)


class LocalCrew(Crew):
    """joblib's processes, which it keeps from one use to the next.

    Chunks come back through files, because a worker that died while sending a long message
    would leave joblib waiting for the rest of it for ever.
    """

    def __init__(self, parallel: Parallel) -> None:
        self._parallel = parallel
        self.size = parallel.n_jobs

    def play(self, plan: str, games: Iterable[range]) -> Wave:
        """Removing a wave's folder calls off the rest of it. joblib's own way has a race."""
        folder = mkdtemp(dir=_mailbox().name)
        with signals_blocked():
            files = self._parallel(delayed(_post)(plan, each, folder) for each in games)
        with closing(files):
            with suppress(GeneratorExit):
                for file in files:
                    chunk = pickle.loads(file.read_bytes())
                    file.unlink()
                    yield chunk
            shutil.rmtree(folder, ignore_errors=True)
            deque(files, maxlen=0)


@contextmanager
def local_crew(jobs: int | None) -> Iterator[Crew]:
    if (size := jobs or cpu_count()) == 1:
        yield Crew()
        return
    try:
        orders = (os.getpid(), _mailbox().name)
        with _safe_path(), in_order(size, initializer=_enlist, initargs=orders) as parallel:
            yield LocalCrew(parallel)
    except BrokenExecutor:
        raise SimkitError(
            "a worker process died: it may have run out of memory, or a bot may have ended it."
        ) from None
    except OSError as error:
        raise SimkitError(f"cannot use the temporary folder: {error.strerror}.") from None


@contextmanager
def in_order(jobs: int, **backend: object) -> Iterator[Parallel]:
    settings = {"return_as": "generator", "batch_size": 1, "pre_dispatch": "all"}
    with catch_warnings(), Parallel(jobs, **settings, **backend) as parallel:
        # Stopping early is no accident here, so joblib need not remark on it.
        filterwarnings("ignore", r"\d+ tasks", UserWarning)
        yield parallel


@contextmanager
def _safe_path() -> Iterator[None]:
    """Or a user's queue.py would be imported by each worker as it starts, in place of Python's."""
    was_set = "PYTHONSAFEPATH" in os.environ
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        yield
    finally:
        if not was_set:
            os.environ.pop("PYTHONSAFEPATH", None)


@cache
def _mailbox() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="simkit-", ignore_cleanup_errors=True)


def _post(plan: str, games: range, folder: str) -> Path | None:
    if not Path(folder).exists():
        return None
    chunk = play_chunk(plan, games.start, games.stop)
    with suppress(FileNotFoundError), NamedTemporaryFile(dir=folder, delete=False) as file:
        pickle.dump(chunk, file, pickle.HIGHEST_PROTOCOL)
        return Path(file.name)
    return None


def _enlist(parent: int, mailbox: str) -> None:
    """A worker leaves it to its parent to stop it, and does not outlive one that is killed."""
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)

    if sys.platform != "win32":
        os.nice(NICENESS)

    def follow() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(GLANCE_SECONDS)
        shutil.rmtree(mailbox, ignore_errors=True)
        os._exit(1)

    Thread(target=follow, daemon=True).start()
