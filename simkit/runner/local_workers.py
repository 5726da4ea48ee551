"""Handing out a run's chunks on this machine."""

import pickle
import shutil
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, mkdtemp
from typing import TypeVar

from simkit.errors import SimkitError
from simkit.plan.model import Plan
from simkit.runner.job import Job, play_chunk
from simkit.runner.worker import Worker
from simkit.store.chunk import Chunk
from simkit.users_code.processes import temporary_folder, worker_pool

SECONDS_TO_START = 1.0  # roughly the play that it takes to make up for starting workers

T = TypeVar("T")
Task = TypeVar("Task")
Work = Callable[[Job, Task], T]
Chunks = Generator[Chunk, None, None]


class Workers:
    """The workers of this machine.

    Args:
        size: How many chunks are played at once.
        only_if_worth_it: Whether this process plays by itself until starting them will pay.
    """

    # How much longer this process may play by itself, in all its runs together.
    _seconds_alone = SECONDS_TO_START

    def __init__(self, size: int, only_if_worth_it: bool = False) -> None:
        self.size = size
        self._only_if_worth_it = only_if_worth_it

    def play(self, job: Job, games: Iterable[range], seconds_to_come: float) -> Chunks:
        """Play `job`, and yield a chunk for each range of `games`, in order.

        `seconds_to_come` is the time that one worker would need for these games and the rest of
        their run, as far as is known. Closing the generator skips the chunks not yet started.
        """
        waiting = deque(games)
        if self._only_if_worth_it and not (job.has_users_code or job.has_search):
            if seconds_to_come > Workers._seconds_alone:
                Workers._seconds_alone = 0
            while waiting and Workers._seconds_alone > 0:
                chunk = play_chunk(job, waiting.popleft())
                Workers._seconds_alone -= chunk.seconds
                yield chunk
        if waiting:
            yield from self.map(play_chunk, job, waiting)

    def map(self, work: Work[Task, T], job: Job, tasks: Iterable[Task]) -> Generator[T, None, None]:
        """Yield `work(job, task)` for each of `tasks`, in order, as the workers finish them.

        Closing the generator skips the tasks that have not been started.
        """
        if self.size == 1 and not job.has_users_code:
            for task in tasks:
                yield work(job, task)
            return
        try:
            yield from self._map_in_processes(work, job, tasks)
        except OSError as error:
            raise SimkitError(f"cannot use the temporary folder: {error.strerror}.") from None

    def _map_in_processes(
        self, work: Work[Task, T], job: Job, tasks: Iterable[Task]
    ) -> Generator[T, None, None]:
        # Results come back through files, because a worker that died while sending a long message
        # would leave the pool waiting for the rest of it for ever.
        with worker_pool(self.size, job.has_users_code) as pool:
            folder = mkdtemp(dir=temporary_folder().name)
            try:
                futures = [pool.submit(_work_to_file, work, job, task, folder) for task in tasks]
                for future in futures:
                    file = future.result()
                    assert file, "a task is skipped only once its folder has gone"
                    result = pickle.loads(file.read_bytes())
                    file.unlink()
                    yield result
            finally:
                shutil.rmtree(folder, ignore_errors=True)


def call_with_worker(plan: Plan, work: Callable[[Worker], T]) -> T:
    """Return `work(worker)` for a worker of `plan`, in a worker process if users' code plays."""
    if not plan.has_users_code:
        return work(Worker(plan))
    job = Job.from_plan(plan)
    with worker_pool(1, for_users_code=True) as pool:
        return pool.submit(lambda: work(job.make_worker())).result()


def _work_to_file(work: Work[Task, T], job: Job, task: Task, folder: str) -> Path | None:
    """Do `task`, pickle the result into `folder`, and return the file's path.

    If the folder is gone, return None. Removing it is how the remaining tasks are called off,
    because cancelling them has a race condition.
    """
    if not Path(folder).exists():
        return None
    result = work(job, task)
    with suppress(FileNotFoundError), NamedTemporaryFile(dir=folder, delete=False) as file:
        pickle.dump(result, file, pickle.HIGHEST_PROTOCOL)
        return Path(file.name)
    return None
