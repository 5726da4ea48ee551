"""Playing a plan's games on joblib's workers and storing them."""

from collections.abc import Callable
from pathlib import Path

from joblib import Parallel, cpu_count, delayed

from simkit.config.plan import Plan
from simkit.errors import BadInput
from simkit.store.chunk import Chunk
from simkit.store.writer import Writer, start_run
from simkit.tournament.schedule import Schedule
from simkit.tournament.worker import play_chunk

MOST_JOBS = 1024
CHUNK_SECONDS = 0.2
MOST_GAMES_A_CHUNK = 20_000
CHUNKS_A_JOB = 6
FASTEST_GROWTH = 30

Progress = Callable[[int, int], None]  # games played, of games planned


def count_jobs(jobs: int | None) -> int:
    if jobs is not None and not 1 <= jobs <= MOST_JOBS:
        raise BadInput(f"--jobs must be from 1 to {MOST_JOBS}, not {jobs}.")
    return jobs or int(cpu_count())


def run_plan(
    plan: Plan,
    path: Path,
    name: str | None = None,
    jobs: int | None = None,
    progress: Progress = lambda done, planned: None,
) -> int:
    """Play and store a new run, and return its id."""
    workers = count_jobs(jobs)
    schedule = Schedule(plan)
    writer = start_run(path, name, plan, schedule.seatings, schedule.games)
    _play(plan, schedule.games, writer, workers, progress)
    return writer.run_id


def _play(plan: Plan, games: int, writer: Writer, jobs: int, progress: Progress) -> None:
    """joblib would hold any number of results, so chunks go out in waves to bound memory."""
    as_json = plan.model_dump_json()
    done = 0
    size = 1
    unstored: list[Chunk] = []
    progress(done, games)
    with Parallel(jobs, return_as="generator", batch_size=1, pre_dispatch="all") as parallel:
        while done < games:
            size = min(size, -(-(games - done) // jobs))
            starts = range(done, games, size)[: jobs * CHUNKS_A_JOB]
            wave = parallel(
                delayed(play_chunk)(as_json, at, min(at + size, games)) for at in starts
            )
            # The last wave is stored while the workers play this one.
            writer.append(unstored)
            unstored = []
            for chunk in wave:
                unstored.append(chunk)
                done += chunk.games
                progress(done, games)
            size = _next_size(size, unstored)
    writer.append(unstored)


def _next_size(size: int, chunks: list[Chunk]) -> int:
    """Chunks are sized by the clock. That changes no row, as games do not depend on chunks."""
    rate = sum(chunk.games for chunk in chunks) / sum(chunk.seconds for chunk in chunks)
    return max(1, min(int(rate * CHUNK_SECONDS), size * FASTEST_GROWTH, MOST_GAMES_A_CHUNK))
