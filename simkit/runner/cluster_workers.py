"""Playing a run's chunks on a dask cluster, through joblib's own backend."""

from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from logging import CRITICAL, getLogger
from threading import Event, Thread
from warnings import catch_warnings, filterwarnings

from distributed import Client, KilledWorker
from joblib import Parallel, delayed, parallel_config
from joblib._dask import DaskDistributedBackend

from simkit.errors import BadInput, SimkitError
from simkit.plan.planner import DISTRIBUTION
from simkit.runner.code_versions import simkit_build
from simkit.runner.job import Job
from simkit.runner.local_workers import T, Task, Work, Workers
from simkit.users_code.opened_files import note_all_opened_files

CONNECT_TIMEOUT_SECONDS = 10
POLL_SECONDS = 5


class _AlwaysRemoteBackend(DaskDistributedBackend):  # type: ignore[misc]
    """Keeps joblib from playing games in this process when the cluster has just one thread."""

    def effective_n_jobs(self, n_jobs: int) -> int:
        # All of a wave is sent at once, so the number only has to be more than one.
        return 2


class ClusterWorkers(Workers):
    """The workers of a dask cluster. If one dies, dask gives its chunks to another.

    Args:
        parallel: An open joblib `Parallel` that sends tasks to the cluster.
        size: The number of threads in the cluster.
    """

    def __init__(self, parallel: Parallel, size: int) -> None:
        super().__init__(size)
        self._parallel = parallel

    def map(self, work: Work[Task, T], job: Job, tasks: Iterable[Task]) -> Generator[T, None, None]:
        """Yield `work(job, task)` for each of `tasks`, in order, as the cluster finishes them."""
        our_version = simkit_build()
        calls = (delayed(_check_version_and_work)(our_version, work, job, task) for task in tasks)
        with closing(self._parallel(calls)) as results:
            yield from results


@contextmanager
def cluster_workers(scheduler: str) -> Iterator[Workers]:
    """Connect to a dask cluster for the length of a `with` block.

    Args:
        scheduler: The address of the cluster's scheduler.

    Yields:
        The cluster's workers.

    Raises:
        BadInput: The scheduler cannot be reached or has no workers, or a worker does not have this
            version of simkit.
        SimkitError: The scheduler went away, or the same games killed several workers.
    """
    with _connect(scheduler) as client:
        try:
            client.wait_for_workers(1, CONNECT_TIMEOUT_SECONDS)
        except TimeoutError:
            raise BadInput(f"the scheduler at {scheduler} has no workers.") from None
        _check_workers(client)
        try:
            with (
                parallel_config(_AlwaysRemoteBackend(client=client)),
                Parallel(-1, return_as="generator", batch_size=1, pre_dispatch="all") as parallel,
                catch_warnings(),
                _warn_if_workers_vanish(client),
            ):
                # Stopping early is no accident here, so joblib need not remark on it.
                filterwarnings("ignore", r"\d+ tasks", UserWarning)
                yield ClusterWorkers(parallel, sum(client.nthreads().values()))
        except KilledWorker:
            raise SimkitError("the same games ended one worker after another.") from None
        except (CancelledError, OSError):
            raise SimkitError(f"the scheduler at {scheduler} has gone.") from None


@contextmanager
def _warn_if_workers_vanish(client: Client) -> Iterator[None]:
    """Log a warning when the cluster loses its last worker, as dask would wait in silence."""
    done = Event()

    def watch() -> None:
        had_workers = True
        with suppress(CancelledError, OSError, RuntimeError):
            while not done.wait(POLL_SECONDS):
                has_workers = bool(client.nthreads())
                if had_workers and not has_workers:
                    getLogger(__name__).warning("Waiting for a worker. Ctrl-C twice stops the run.")
                had_workers = has_workers

    Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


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
            number = version(DISTRIBUTION)
            return f"simkit {import_module('simkit.runner.code_versions').simkit_build()}"
        except PackageNotFoundError:
            return "no simkit"
        except ImportError:  # a release that knows no digest
            return f"simkit {number}"

    for worker, installed in client.run(describe_simkit).items():
        _check_version(worker, installed, simkit_build())


def _check_version(worker: str, installed: str, our_version: str) -> None:
    if installed != f"simkit {our_version}":
        raise BadInput(
            f"the worker {worker} has {installed}, and this is simkit {our_version}. "
            "Install the same version on every worker."
        )


def _check_version_and_work(our_version: str, work: Work[Task, T], job: Job, task: Task) -> T:
    _check_version("that joined late", f"simkit {simkit_build()}", our_version)
    if job.has_users_code:
        note_all_opened_files()
    return work(job, task)
