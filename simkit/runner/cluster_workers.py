"""Playing a run's chunks on a dask cluster."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from logging import CRITICAL, getLogger
from typing import Any

from distributed import Client, Future, KilledWorker

from simkit.errors import BadInput, SimkitError
from simkit.runner.code_versions import simkit_build
from simkit.runner.job import Job
from simkit.runner.local_workers import T, Task, Work, Workers
from simkit.users_code.opened_files import note_all_opened_files

CONNECT_TIMEOUT_SECONDS = 10
POLL_SECONDS = 5


class ClusterWorkers(Workers):
    """The workers of a dask cluster. If one dies, dask gives its chunks to another.

    Args:
        client: The connection to the cluster's scheduler.
    """

    def __init__(self, client: Client) -> None:
        super().__init__(sum(client.nthreads().values()))
        self._client = client

    def map(self, work: Work[Task, T], job: Job, tasks: Iterable[Task]) -> Generator[T, None, None]:
        """Yield `work(job, task)` for each of `tasks`, in order, as the cluster finishes them."""
        # Bound in a function, they are not taken apart by dask, which looks into its arguments.
        calls = (partial(_work_if_same_build, simkit_build(), work, job, task) for task in tasks)
        # dask calls a task off, or frees its result, once nothing refers to its future.
        futures = deque(self._client.submit(call, pure=False) for call in calls)
        while futures:
            yield self._result(futures.popleft())

    def _result(self, future: Future) -> Any:
        """Wait for `future`, and warn if the last worker goes, as dask would wait in silence."""
        had_workers = True
        while True:
            try:
                return future.result(POLL_SECONDS)
            except TimeoutError:
                if future.status == "error":  # the task's own
                    raise
                has_workers = bool(self._client.nthreads())
                if had_workers and not has_workers:
                    getLogger(__name__).warning("Waiting for a worker. Ctrl-C twice stops the run.")
                had_workers = has_workers


@contextmanager
def cluster_workers(scheduler: str) -> Iterator[Workers]:
    """Connect to a dask cluster for the length of a `with` block.

    Args:
        scheduler: The address of the cluster's scheduler.

    Yields:
        The cluster's workers.

    Raises:
        BadInput: The scheduler cannot be reached or has no workers, or a worker does not have this
            build of simkit.
        SimkitError: The scheduler went away, or the same games killed several workers.
    """
    with _connect(scheduler) as client:
        try:
            client.wait_for_workers(1, CONNECT_TIMEOUT_SECONDS)
        except TimeoutError:
            raise BadInput(f"the scheduler at {scheduler} has no workers.") from None
        _check_workers(client)
        try:
            yield ClusterWorkers(client)
        except KilledWorker:
            raise SimkitError("the same games ended one worker after another.") from None
        except (CancelledError, OSError):
            raise SimkitError(f"the scheduler at {scheduler} has gone.") from None


def _connect(scheduler: str) -> Client:
    # Failures are reported once, below, so dask's logs are silenced. Its client has its own level.
    for logger in ("distributed", "distributed.client"):
        getLogger(logger).setLevel(CRITICAL)
    try:
        return Client(scheduler, timeout=CONNECT_TIMEOUT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot reach a dask scheduler at {scheduler}: {error}.") from None


def _check_workers(client: Client) -> None:
    # A function within another is sent as code, so that a worker without simkit can run it.
    def describe_simkit() -> str:
        try:
            return f"simkit {import_module('simkit.runner.code_versions').simkit_build()}"
        except ImportError:
            return "no simkit, or an older one"

    for worker, installed in client.run(describe_simkit).items():
        _check_build(worker, installed, simkit_build())


def _check_build(worker: str, installed: str, our_build: str) -> None:
    if installed != f"simkit {our_build}":
        raise BadInput(
            f"the worker {worker} has {installed}, and this is simkit {our_build}. "
            "Install the same version on every worker."
        )


def _work_if_same_build(our_build: str, work: Work[Task, T], job: Job, task: Task) -> T:
    _check_build("that joined late", f"simkit {simkit_build()}", our_build)
    if job.has_users_code:
        note_all_opened_files()
    return work(job, task)
