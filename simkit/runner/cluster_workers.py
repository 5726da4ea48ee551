"""Playing a run's chunks on a dask cluster, through joblib's own backend."""

from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from importlib.metadata import PackageNotFoundError, version
from logging import CRITICAL, getLogger
from threading import Event, Thread
from warnings import catch_warnings, filterwarnings

from distributed import Client, KilledWorker
from joblib import Parallel, delayed, parallel_config
from joblib._dask import DaskDistributedBackend

from simkit.errors import BadInput, SimkitError
from simkit.plan.planner import DISTRIBUTION
from simkit.runner.job import Job, play_chunk
from simkit.runner.local_workers import Chunks, Workers
from simkit.store.chunk import Chunk

PATIENCE_SECONDS = 10
POLL_SECONDS = 5


class _AlwaysRemote(DaskDistributedBackend):  # type: ignore[misc]
    """joblib would play the games in this process whenever the cluster has just one thread."""

    def effective_n_jobs(self, n_jobs: int) -> int:
        # All of a wave is sent at once, so the number only has to be more than one.
        return 2


class ClusterWorkers(Workers):
    """dask gives the chunks of a worker that dies to another."""

    def __init__(self, parallel: Parallel, size: int) -> None:
        super().__init__(size)
        self._parallel = parallel

    def play(self, job: Job, games: Iterable[range]) -> Chunks:
        ours = version(DISTRIBUTION)
        with closing(self._parallel(delayed(_play)(ours, job, each) for each in games)) as chunks:
            yield from chunks


@contextmanager
def cluster_workers(scheduler: str) -> Iterator[Workers]:
    with _connect(scheduler) as client:
        try:
            client.wait_for_workers(1, PATIENCE_SECONDS)
        except TimeoutError:
            raise BadInput(f"the scheduler at {scheduler} has no workers.") from None
        for worker, theirs in client.run(version, DISTRIBUTION, on_error="return").items():
            missing = isinstance(theirs, PackageNotFoundError)
            _check(worker, "no simkit" if missing else f"simkit {theirs}", version(DISTRIBUTION))
        try:
            with (
                parallel_config(_AlwaysRemote(client=client)),
                Parallel(-1, return_as="generator", batch_size=1, pre_dispatch="all") as parallel,
                catch_warnings(),
                _watching(client),
            ):
                # Stopping early is no accident here, so joblib need not remark on it.
                filterwarnings("ignore", r"\d+ tasks", UserWarning)
                yield ClusterWorkers(parallel, sum(client.nthreads().values()))
        except KilledWorker:
            raise SimkitError("the same games ended one worker after another.") from None
        except (CancelledError, OSError):
            raise SimkitError(f"the scheduler at {scheduler} has gone.") from None


@contextmanager
def _watching(client: Client) -> Iterator[None]:
    """dask waits in silence for a cluster that has lost its last worker."""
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
    # What goes wrong is said in one message here. dask gives its client a level of its own.
    for logger in ("distributed", "distributed.client"):
        getLogger(logger).setLevel(CRITICAL)
    try:
        return Client(scheduler, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot reach a dask scheduler at {scheduler}: {error}.") from None


def _check(worker: str, theirs: str, ours: str) -> None:
    if theirs != f"simkit {ours}":
        raise BadInput(
            f"the worker {worker} has {theirs}, and this is simkit {ours}. "
            "Install the same version on every worker."
        )


def _play(ours: str, job: Job, games: range) -> Chunk:
    _check("that joined late", f"simkit {version(DISTRIBUTION)}", ours)
    return play_chunk(job, games.start, games.stop)
