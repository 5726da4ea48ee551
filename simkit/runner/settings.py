"""Where games are played and stored. That has no bearing on how they go."""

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
    done: int
    planned: int
    bytes_a_game: float = 0.0  # on disk, or 0 before any has been played


def ignore_progress(now: Progress) -> None:
    """Do nothing. This stands in when nobody asks to hear of the progress."""


@dataclass(frozen=True)
class RunnerSettings:
    db: Path
    jobs: int | None = None  # None for all cores
    scheduler: str | None = None  # of a dask cluster, to play there instead
    progress: Callable[[Progress], None] = ignore_progress

    def __post_init__(self) -> None:
        if self.jobs is not None and not 1 <= self.jobs <= MOST_JOBS:
            raise BadInput(f"--jobs must be from 1 to {MOST_JOBS}, not {self.jobs}.")
        if self.scheduler and not find_spec("distributed"):
            raise BadInput('a cluster needs dask. Install simkit with: pip install ".[dask]"')

    def open_workers(self) -> AbstractContextManager[Workers]:
        if not self.scheduler:
            return nullcontext(Workers(self.jobs or cpu_count()))
        from simkit.runner.cluster_workers import cluster_workers

        return cluster_workers(self.scheduler)
