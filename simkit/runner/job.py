"""What is sent to a worker process, and what it does with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from simkit.bots.specs import without_advice
from simkit.plan.model import Plan
from simkit.runner.code_versions import file_versions
from simkit.runner.worker import Worker
from simkit.store.chunk import Chunk
from simkit.users_code import in_memory
from simkit.users_code.opened_files import all_opened_files

NOT_REPEATABLE_WARNING = (
    "A game that was played twice with the same seed went two ways, so this run cannot be "
    "repeated. A Python bot or game probably reads the clock, makes a random generator of its "
    "own, or keeps something from one game to the next. Draw all luck from `view.chance` in a "
    "bot, and from the `chance` that deal() is given in a game."
)
# A cluster's worker may have several threads, and games and bots are not safe to share among them.
_PLAY_LOCK = Lock()


class Job(NamedTuple):
    """A plan in a form that can be sent to another process, which compiled objects cannot.

    Attributes:
        plan_json: The plan as JSON.
        pickles: The bots and the game that were given as Python objects, if any.
        has_users_code: Whether a user's Python bot or game takes part.
        has_search: Whether a bot that searches does, so that even one game may take long.
    """

    plan_json: str
    pickles: in_memory.Pickles
    has_users_code: bool
    has_search: bool

    @classmethod
    def from_plan(cls, plan: Plan) -> "Job":
        """Return the job of playing `plan`."""
        paths = [spec.path for spec in plan.python_bots.values()]
        if plan.game_file:
            paths.append(plan.game_file.path)
        has_search = any("search" in without_advice(spec).kind for spec in plan.bots.values())
        pickles = in_memory.pickles_of(paths)
        return cls(plan.model_dump_json(), pickles, plan.has_users_code, has_search)

    def make_worker(self) -> Worker:
        """Return a new worker for this job."""
        in_memory.receive(self.pickles)
        return Worker(Plan.model_validate_json(self.plan_json))


_cached_worker = lru_cache(maxsize=2)(Job.make_worker)


@contextmanager
def worker_for(job: Job) -> Iterator[Worker]:
    """Lend this process's worker for `job`, which no other thread may use meanwhile."""
    with _PLAY_LOCK:
        yield _cached_worker(job)


def play_chunk(job: Job, games: range) -> Chunk:
    """Play the `games` of `job`, which are counted from 0, and return them as a chunk.

    The chunk carries a warning if a user's code was found to play differently a second time.
    """
    with worker_for(job) as worker:
        chunk = worker.play(games.start, games.stop)
        if not job.has_users_code:
            return chunk
        if not chunk.fault and not worker.is_repeatable(chunk):
            chunk = replace(chunk, warnings=(*chunk.warnings, NOT_REPEATABLE_WARNING))
        return replace(chunk, versions=file_versions(all_opened_files()))
