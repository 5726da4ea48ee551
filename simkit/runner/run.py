"""Playing a plan's games and storing them."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from math import ceil, inf
from threading import Event

from simkit.errors import Fault, SimkitError
from simkit.names import counted
from simkit.notices import Notice, notify
from simkit.plan.model import Plan
from simkit.runner.job import Job
from simkit.runner.local_workers import Workers
from simkit.runner.schedule import Schedule
from simkit.runner.settings import Progress, RunnerSettings
from simkit.runner.stop_signals import stop_requests
from simkit.store.chunk import Chunk
from simkit.store.damage import Damaged
from simkit.store.database import check_writable
from simkit.store.db_path import db_flag
from simkit.store.disk_use import DiskUse
from simkit.store.writer import RunChangedElsewhere, Writer, start_run

CHUNK_SECONDS = 0.1
CHUNK_BYTES = 1_000_000  # on disk: in a worker's memory it is ten times that
FASTEST_GROWTH = 30
# Results wait until they are fetched, so only so many chunks are handed out at once.
CHUNKS_A_WORKER = 40
MOST_CHUNKS_AT_ONCE = 400
# Games are stored when they come to so much on disk, or have waited so long. Large batches are
# quicker to store, but take memory that a short run should not need.
FIRST_BATCH_BYTES = 7_000_000
LATER_BATCH_BYTES = 16_000_000
BATCH_GROWTH = 1.05
BATCH_SECONDS = 2.0


class Runner:
    """A run, played as far as it is asked to be."""

    def __init__(self, plan: Plan, settings: RunnerSettings, workers: Workers, run_id: int) -> None:
        self.run_id = run_id
        self._schedule = Schedule(plan)
        self._job = Job.of(plan)
        self._settings = settings
        self._workers = workers
        self._writer = Writer(settings.db, run_id, plan)
        self.planned = self._schedule.games
        self.done = self._writer.load_progress()
        self._unstored: list[Chunk] = []
        self._disk_use = DiskUse()
        self._stored_at = time.monotonic()
        self._batch_bytes = float(FIRST_BATCH_BYTES)
        # Chunks are sized by the clock. That changes no row, as games do not depend on chunks.
        self._size = 1
        self._steady = False
        self._seconds_a_game = 0.0

    def play(self, games: int, deadline: float = inf) -> None:
        """Until the run has so many games, or whole deals of every line-up at the deadline."""
        self._settings.progress(Progress(self.done, self.planned))
        with stop_requests() as stop:
            try:
                while not stop.is_set() and self.done < (goal := self._goal(games, deadline)):
                    self._play_chunks(goal, stop)
            finally:
                self._store()

    def finish_early(self) -> None:
        if self.done < self.planned:
            self._writer.finish_early()

    def _goal(self, games: int, deadline: float) -> int:
        if deadline == inf or not self._seconds_a_game:
            return games
        room = max(deadline - time.monotonic(), 0) * self._workers.size / self._seconds_a_game
        return min(games, self._whole_rounds(self.done + int(room)))

    def _whole_rounds(self, games: int) -> int:
        return ceil(games / self._schedule.games_a_round) * self._schedule.games_a_round

    def _play_chunks(self, goal: int, stop: Event) -> None:
        worker_count = self._workers.size
        size = min(self._size, ceil((goal - self.done) / (2 * worker_count)))
        most = min(worker_count * CHUNKS_A_WORKER, MOST_CHUNKS_AT_ONCE) if self._steady else 0
        starts = range(self.done, goal, size)[: max(most, 2 * worker_count)]
        ranges = [range(start, min(start + size, goal)) for start in starts]
        seconds = []
        with closing(self._workers.play(self._job, ranges)) as chunks:
            for chunk in chunks:
                self._receive(chunk)
                seconds.append(chunk.seconds / chunk.games)
                if stop.is_set():
                    return
        # The median, as a worker's first chunk includes setting up.
        self._seconds_a_game = sorted(seconds)[(len(seconds) - 1) // 2]
        room = CHUNK_BYTES * chunk.games / chunk.stored_bytes
        fitting = ceil(min(CHUNK_SECONDS / self._seconds_a_game, room))
        self._steady = fitting <= 2 * self._size
        self._size = min(fitting, self._size * FASTEST_GROWTH)

    def _receive(self, chunk: Chunk) -> None:
        self._unstored.append(chunk)
        self.done += chunk.games
        for warning in chunk.warnings:
            notify(Notice, warning)
        if chunk.fault:
            raise Fault(
                f"{chunk.fault}\nRun {self.run_id} keeps the {counted(self.done, 'game')} before "
                f"it. To reproduce it: {self._how_to_replay(self.done + 1)}"
            )
        self._disk_use.add(chunk)
        self._settings.progress(Progress(self.done, self.planned, self._disk_use.bytes_per_game))
        if (
            sum(each.stored_bytes for each in self._unstored) > self._batch_bytes
            or time.monotonic() > self._stored_at + BATCH_SECONDS
        ):
            self._store()

    def _how_to_replay(self, game_no: int) -> str:
        db = self._settings.db
        if self._job.pickles:  # its classes exist only in this Python session
            return f"simkit.Run({str(db)!r}, {self.run_id}).replay({game_no})"
        return f"simkit replay {self.run_id} {game_no}{db_flag(db)}"

    def _store(self) -> None:
        batch, self._unstored = self._unstored, []
        self._writer.append(batch)
        self._batch_bytes = min(self._batch_bytes * BATCH_GROWTH, LATER_BATCH_BYTES)
        self._stored_at = time.monotonic()


@contextmanager
def open_runner(
    plan: Plan, settings: RunnerSettings, name: str | None = None, run_id: int | None = None
) -> Iterator[Runner]:
    """A new run, or the rest of one that was started from this plan."""
    if run_id is not None:
        check_writable(settings.db)
    try:
        with settings.open_workers() as workers:
            if run_id is None:
                schedule = Schedule(plan)
                run_id = start_run(settings.db, name, plan, schedule.seatings, schedule.games)
            yield Runner(plan, settings, workers, run_id)
    except (KeyboardInterrupt, SimkitError) as error:
        if run_id is not None and not isinstance(error, Fault | RunChangedElsewhere | Damaged):
            finish = f"simkit resume {run_id}{db_flag(settings.db)}"
            error.add_note(f"Run {run_id} keeps its games so far. To finish it: {finish}")
        raise


def run_plan(
    plan: Plan, settings: RunnerSettings, name: str | None = None, run_id: int | None = None
) -> int:
    """Play and store a whole run, and return its id."""
    with open_runner(plan, settings, name, run_id) as run:
        run.play(run.planned)
    return run.run_id
