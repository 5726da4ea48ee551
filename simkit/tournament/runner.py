"""Playing a plan's games on joblib's workers and storing them."""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from signal import SIG_IGN, SIGINT, signal
from threading import current_thread, main_thread
from warnings import catch_warnings, filterwarnings

from joblib import Parallel, cpu_count, delayed

from simkit.config.plan import Plan
from simkit.errors import BadInput, BotFault, SimkitError
from simkit.names import counted
from simkit.store.chunk import Chunk
from simkit.store.naming import db_flag
from simkit.store.writer import start_run
from simkit.tournament.schedule import Schedule
from simkit.tournament.worker import play_chunk

MOST_JOBS = 1024
CHUNK_SECONDS = 0.2
MOST_GAMES_A_CHUNK = 20_000
CHUNKS_A_JOB = 6
FASTEST_GROWTH = 30

Progress = Callable[[int, int], None]  # games played, of games planned


@dataclass(frozen=True)
class Venue:
    """Where games are played and stored. It has no bearing on how they go."""

    db: Path
    jobs: int | None = None  # None for all cores
    progress: Progress = lambda done, planned: None

    def __post_init__(self) -> None:
        if self.jobs is not None and not 1 <= self.jobs <= MOST_JOBS:
            raise BadInput(f"--jobs must be from 1 to {MOST_JOBS}, not {self.jobs}.")

    @contextmanager
    def workers(self) -> Iterator[Parallel]:
        """Results come back in order. loky keeps its processes from one use to the next."""
        jobs = self.jobs or cpu_count()
        try:
            with (
                catch_warnings(),
                Parallel(jobs, return_as="generator", batch_size=1) as parallel,
            ):
                # Stopping early is no accident here, so joblib need not remark on it.
                filterwarnings("ignore", r"\d+ tasks", UserWarning)
                yield parallel
        except BrokenExecutor:
            raise SimkitError(
                "a worker process died: it may have run out of memory, or a bot may have ended "
                "it. The games stored so far are kept."
            ) from None


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers that start now inherit this, and leave it to their parent to stop them."""
    if current_thread() is not main_thread():
        yield
        return
    handler = signal(SIGINT, SIG_IGN)
    try:
        yield
    finally:
        signal(SIGINT, handler)


class Tournament:
    """A new run, played as far as it is asked to be."""

    def __init__(self, plan: Plan, venue: Venue, name: str | None = None) -> None:
        schedule = Schedule(plan)
        self.planned = schedule.games
        self.done = 0
        self._plan = plan.model_dump_json()
        self._venue = venue
        self._size = 1
        self.writer = start_run(venue.db, name, plan, schedule.seatings, schedule.games)

    def play(self, games: int) -> None:
        """Play and store games until the run has so many."""
        unstored: list[Chunk] = []
        self._venue.progress(self.done, self.planned)
        try:
            with self._venue.workers() as parallel:
                # joblib would hold any number of results, so chunks go out in waves.
                while self.done < games:
                    wave = self._send_wave(parallel, games)
                    # The last wave is stored while the workers play this one.
                    last, unstored = unstored, []
                    self.writer.append(last)
                    try:
                        self._receive(wave, unstored)
                    finally:
                        wave.close()
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(f"Stopped. Run {self.writer.run_id} keeps the games played so far.")
            raise
        finally:
            self.writer.append(unstored)

    def _send_wave(self, parallel: Parallel, games: int) -> Generator[Chunk, None, None]:
        jobs = parallel.n_jobs
        size = min(self._size, -(-(games - self.done) // (2 * jobs)))
        starts = range(self.done, games, size)[: jobs * CHUNKS_A_JOB]
        with _deaf_to_ctrl_c():
            wave: Generator[Chunk, None, None] = parallel(
                delayed(play_chunk)(self._plan, start, min(start + size, games)) for start in starts
            )
        return wave

    def _receive(self, wave: Iterator[Chunk], chunks: list[Chunk]) -> None:
        for chunk in wave:
            chunks.append(chunk)
            self.done += chunk.games
            self._venue.progress(self.done, self.planned)
            if chunk.fault:
                run_id = self.writer.run_id
                raise BotFault(
                    f"{chunk.fault}\nRun {run_id} keeps the {counted(self.done, 'game')} before "
                    f"it. To reproduce it: simkit replay {run_id} {self.done + 1}"
                    + db_flag(self._venue.db)
                )
        # Chunks are sized by the clock. That changes no row, as games do not depend on chunks.
        rate = sum(chunk.games for chunk in chunks) / sum(chunk.seconds for chunk in chunks)
        most = min(self._size * FASTEST_GROWTH, MOST_GAMES_A_CHUNK)
        self._size = max(1, min(int(rate * CHUNK_SECONDS), most))


def run_plan(plan: Plan, venue: Venue, name: str | None = None) -> int:
    """Play and store a whole run, and return its id."""
    tournament = Tournament(plan, venue, name)
    tournament.play(tournament.planned)
    return tournament.writer.run_id
