"""Playing a plan's games and storing them."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from math import inf
from threading import Event

from simkit.errors import Fault, Notice, SimkitError, notify
from simkit.names import counted
from simkit.plan.model import Plan
from simkit.plan.planner import current_versions
from simkit.runner.batches import BatchBuffer
from simkit.runner.chunk_sizes import ChunkSizer
from simkit.runner.code_versions import code_versions
from simkit.runner.job import Job
from simkit.runner.local_workers import Workers
from simkit.runner.schedule import Schedule
from simkit.runner.settings import Progress, RunnerSettings
from simkit.store.chunk import Chunk
from simkit.store.damage import Damaged
from simkit.store.database import check_writable
from simkit.store.db_path import db_flag
from simkit.store.disk_use import DiskUse
from simkit.store.writer import RunChangedElsewhere, Writer, start_run
from simkit.users_code.processes import defer_stop_signals


class Runner:
    """Plays and stores the games of one run, as far as it is asked to. `open_runner` makes one.

    Args:
        plan: The games to play.
        settings: Where to store them, and whom to tell of the progress.
        workers: The workers that play them.
        run_id: The id of the run, which must already be in the database.

    Attributes:
        run_id: The id of the run.
        planned: The number of games in the whole run.
        done: The number of games that have been played.
    """

    def __init__(self, plan: Plan, settings: RunnerSettings, workers: Workers, run_id: int) -> None:
        self.run_id = run_id
        self._schedule = Schedule(plan)
        self._job = Job.from_plan(plan)
        self._settings = settings
        self._workers = workers
        self._writer = Writer(settings.db, run_id, plan)
        self.planned = self._schedule.games
        self.done = self._writer.load_progress()
        self._disk_use = DiskUse()
        self._batch = BatchBuffer(self._writer)
        self._sizer = ChunkSizer(workers.size)

    def play(self, games: int, deadline: float = inf) -> None:
        """Play and store games until the run has `games` of them, or time runs out.

        Args:
            games: How many games the run should have, counting those that it already has.
            deadline: When to stop, by `time.monotonic()`. The round of the schedule is finished
                first, so that every line-up has played whole deals.

        Raises:
            Fault: A user's bot or game failed. The games before that are stored.
            KeyboardInterrupt: The user stopped the run. The games so far are stored.
        """
        self._settings.progress(Progress(self.done, self.planned))
        with defer_stop_signals() as stop:
            try:
                while not stop.is_set():
                    goal = self._goal(games, deadline)
                    if self.done >= goal:
                        break
                    self._play_wave(goal, stop)
            finally:
                self._batch.flush()

    def finish_early(self) -> None:
        """Mark the run as finished with the games that it has, even if more were planned."""
        if self.done < self.planned:
            self._writer.finish_early()

    def _goal(self, games: int, deadline: float) -> int:
        """Return `games`, or as many as the run can be expected to have by `deadline`."""
        if deadline == inf or not self._sizer.seconds_per_game:
            return games
        seconds_left = max(deadline - time.monotonic(), 0)
        games_in_time = int(seconds_left * self._workers.size / self._sizer.seconds_per_game)
        return min(games, self._schedule.round_up(self.done + games_in_time))

    def _play_wave(self, goal: int, stop: Event) -> None:
        ranges = self._sizer.next_wave(self.done, goal)
        seconds_per_game = []
        seconds_to_come = (goal - self.done) * self._sizer.seconds_per_game
        with closing(self._workers.play(self._job, ranges, seconds_to_come)) as chunks:
            for chunk in chunks:
                self._receive(chunk)
                seconds_per_game.append(chunk.seconds / chunk.games)
                if stop.is_set():
                    return
        self._sizer.record_wave(seconds_per_game, chunk.stored_bytes / chunk.games)

    def _receive(self, chunk: Chunk) -> None:
        self._batch.add(chunk)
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
        if self._batch.is_due():
            self._batch.flush()

    def _how_to_replay(self, game_no: int) -> str:
        db = self._settings.db
        if self._job.pickles:  # its classes exist only in this Python session
            return f"simkit.Run({str(db)!r}, {self.run_id}).replay({game_no})"
        return f"simkit replay {self.run_id} {game_no}{db_flag(db)}"


@contextmanager
def open_runner(
    plan: Plan, settings: RunnerSettings, name: str | None = None, run_id: int | None = None
) -> Iterator[Runner]:
    """Start or continue a run, with its workers open for the length of a `with` block.

    If the run is interrupted and can be resumed, the error gets a note that says how.

    Args:
        plan: The games to play.
        settings: Where to play and store them.
        name: The name of a new run, if the user gave one.
        run_id: The id of a run of this plan to continue, or None to start a new run.

    Yields:
        The runner. It plays nothing until its `play` is called.
    """
    if run_id is not None:
        check_writable(settings.db)
    try:
        with settings.open_workers() as workers:
            if run_id is None:
                schedule = Schedule(plan)
                stored = plan.but(versions=current_versions() | code_versions(plan))
                run_id = start_run(settings.db, name, stored, schedule.seatings, schedule.games)
            yield Runner(plan, settings, workers, run_id)
    except (KeyboardInterrupt, SimkitError) as error:
        if run_id is not None and not isinstance(error, Fault | RunChangedElsewhere | Damaged):
            finish = f"simkit resume {run_id}{db_flag(settings.db)}"
            error.add_note(f"Run {run_id} keeps its games so far. To finish it: {finish}")
        raise


def run_plan(
    plan: Plan, settings: RunnerSettings, name: str | None = None, run_id: int | None = None
) -> int:
    """Play and store a whole run.

    Args:
        plan: The games to play.
        settings: Where to play and store them.
        name: The name of a new run, if the user gave one.
        run_id: The id of a run of this plan to continue, or None to start a new run.

    Returns:
        The id of the run.
    """
    with open_runner(plan, settings, name, run_id) as runner:
        runner.play(runner.planned)
    return runner.run_id
