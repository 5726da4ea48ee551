"""The worker processes of this machine, which come from joblib's process pool, loky.

Users' bots run in them even with one job. There they cannot disturb the caller's random numbers or
output, or end the caller, and their sets of strings have the same order every time.
"""

import atexit
import os
import shutil
import signal
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from itertools import count
from multiprocessing import current_process
from tempfile import TemporaryDirectory
from threading import Event, current_thread, main_thread
from typing import TYPE_CHECKING

import psutil

from simkit.errors import SimkitError
from simkit.users_code.opened_files import note_all_opened_files

if TYPE_CHECKING:
    from joblib.externals.loky import ProcessPoolExecutor

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
POLL_SECONDS = 0.2
IDLE_SECONDS = 300
NICENESS = 5  # so that the one writer, which all workers wait for, gets a whole core
ENVIRONMENT = {
    # dask gives its workers this seed, so a cluster orders sets as this machine does.
    "PYTHONHASHSEED": "6640",
    # Otherwise a user's queue.py would be imported in place of Python's as a worker starts.
    "PYTHONSAFEPATH": "1",
}
THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


_code_versions = count()
_code_version = next(_code_versions)


def reload_users_code() -> None:
    """Give users' code new workers from now on, as its modules or environment may have changed."""
    global _code_version
    _code_version = next(_code_versions)


@contextmanager
def worker_pool(size: int, for_users_code: bool) -> Iterator[Executor]:
    """Lend a pool of worker processes. It is kept for the next use, as starting one is slow.

    It is one thread of this process instead if the environment sets SIMKIT_IN_PROCESS, or if this
    is a daemon process, which may not start others.

    Args:
        size: The number of processes.
        for_users_code: Whether a user's bot or game will run in it.

    Yields:
        The pool.

    Raises:
        SimkitError: A worker died.
    """
    if os.environ.get("SIMKIT_IN_PROCESS") or current_process().daemon:
        with ThreadPoolExecutor(1) as thread:
            yield thread
        return
    key = (size, _code_version if for_users_code else None)
    try:
        pool = _start_processes(_cached_pool(*key))
    except BrokenExecutor:  # a worker died since the last use
        _cached_pool.cache_clear()
        pool = _start_processes(_cached_pool(*key))
    try:
        yield pool
    except BrokenExecutor:
        raise SimkitError(
            "a worker process died: it may have run out of memory, or a bot may have ended it."
        ) from None
    except (KeyboardInterrupt, GeneratorExit) as stop:
        # After a fault, the other games in hand may each run into the same time limit.
        if for_users_code or isinstance(stop, KeyboardInterrupt):
            _cached_pool.cache_clear()
            _kill(pool)
        raise


def _kill(pool: "ProcessPoolExecutor") -> None:
    """After killing the workers, loky's thread may look for a task that it has just dropped."""
    usual = threading.excepthook
    threading.excepthook = lambda error: error.exc_type is KeyError or usual(error)
    try:
        pool.shutdown(kill_workers=True)
    finally:
        threading.excepthook = usual


@cache
def temporary_folder() -> TemporaryDirectory[str]:
    """Return a folder that lasts as long as this process. If that is killed, workers remove it."""
    return TemporaryDirectory(prefix="simkit-", ignore_cleanup_errors=True)


@lru_cache(maxsize=2)
def _cached_pool(size: int, code_version: int | None) -> "ProcessPoolExecutor":
    # joblib is slow to import, and prints a warning on a full disk.
    from joblib.externals.loky import ProcessPoolExecutor

    try:
        folder = temporary_folder().name
    except OSError as error:
        raise SimkitError(f"cannot use the temporary folder: {error.strerror}.") from None
    # loky replaces a worker that has grown by 300 MB, as in a long training. No task is lost.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
    threads = {name: os.environ.get(name, "1") for name in THREAD_LIMITS}
    return ProcessPoolExecutor(
        size,
        timeout=IDLE_SECONDS,
        initializer=_set_up_worker,
        initargs=(os.getpid(), folder, size == 1, code_version is not None),
        env=ENVIRONMENT | threads,
    )


@atexit.register
def _drop_pools() -> None:
    """A pool that outlived the modules which it needs would print a traceback as Python exits."""
    # loky does not wait for this thread, and warns if Python stops it as it frees a semaphore.
    for thread in threading.enumerate():
        if thread.name == "QueueFeederThread":
            thread.join(POLL_SECONDS)
    _cached_pool.cache_clear()


def _start_processes(pool: "ProcessPoolExecutor") -> "ProcessPoolExecutor":
    with _stop_signals_blocked():
        pool.submit(int)  # any task starts the processes
    return pool


@contextmanager
def _stop_signals_blocked() -> Iterator[None]:
    """Block the stop signals. New processes inherit that, so Ctrl-C cannot hit them at start-up."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # or the first worker starts it, which lifts the block
    previous_mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous_mask)


def _set_up_worker(parent: int, folder: str, is_alone: bool, for_users_code: bool) -> None:
    # It is the parent that stops a run, at a moment when that is safe.
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, signal.SIG_IGN)
    # Whatever a bot prints goes to standard error, even from a program that it starts.
    os.dup2(2, 1)
    if is_alone:  # input() and breakpoint() work in a bot
        with suppress(OSError):
            sys.stdin = os.fdopen(0, closefd=False)
    if sys.platform != "win32":
        os.nice(NICENESS)
    if for_users_code:
        note_all_opened_files()
    threading.Thread(target=_exit_with_parent, args=(parent, folder), daemon=True).start()


def _exit_with_parent(parent: int, folder: str) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(POLL_SECONDS)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


@contextmanager
def defer_stop_signals() -> Iterator[Event]:
    """Catch Ctrl-C and SIGTERM for the length of a `with` block.

    Yields:
        An event that the first signal sets. The block should then end as soon as it safely can.

    Raises:
        KeyboardInterrupt: At the end of the block after one signal, or at once after a second.
    """
    stop_requested = Event()

    def handle(*_: object) -> None:
        if stop_requested.is_set():
            raise KeyboardInterrupt
        stop_requested.set()

    # Only the main thread may set handlers.
    signals = STOP_SIGNALS if current_thread() is main_thread() else ()
    previous_handlers = {number: signal.signal(number, handle) for number in signals}
    try:
        yield stop_requested
    finally:
        for number, handler in previous_handlers.items():
            signal.signal(number, handler)
        if stop_requested.is_set():
            raise KeyboardInterrupt
