"""Where games are played and stored. None of these settings changes how the games go."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from joblib import cpu_count

from simkit.errors import BadInput
from simkit.runner.local_workers import Workers

MOST_JOBS = 1024


class Progress(NamedTuple):
    """How far a run has got.

    Attributes:
        done: The number of games that have been played.
        planned: The number of games in all.
        bytes_a_game: Roughly what a game takes on disk, or 0 before any has been played.
    """

    done: int
    planned: int
    bytes_a_game: float = 0.0


def ignore_progress(now: Progress) -> None:
    """Do nothing with `now`. This is the default for `RunnerSettings.progress`."""


@dataclass(frozen=True)
class RunnerSettings:
    """Where a run is played and stored.

    Attributes:
        db: The path of the database.
        jobs: The number of workers on this machine, or None for one on each core. Those are
            then started only if there is enough to play.
        scheduler: The address of a dask scheduler, to play on its cluster instead.
        progress: A function that is called with the `Progress` after each chunk of games.

    Raises:
        BadInput: `jobs` is out of range, or a scheduler is given and dask is not installed.
    """

    db: Path
    jobs: int | None = None
    scheduler: str | None = None
    progress: Callable[[Progress], None] = ignore_progress

    def __post_init__(self) -> None:
        if self.jobs is not None and not 1 <= self.jobs <= MOST_JOBS:
            raise BadInput(f"--jobs must be from 1 to {MOST_JOBS}, not {self.jobs}.")
        if self.scheduler and not find_spec("distributed"):
            raise BadInput('a cluster needs dask. Install simkit with: pip install ".[dask]"')

    def open_workers(self) -> AbstractContextManager[Workers]:
        """Return a context manager that gives the workers of this machine or of the cluster."""
        if not self.scheduler:
            return nullcontext(Workers(self.jobs or cpu_count(), only_if_worth_it=not self.jobs))
        from simkit.runner.cluster_workers import cluster_workers

        return cluster_workers(self.scheduler)
