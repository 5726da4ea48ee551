"""What the studies share: one budget, one progress bar, picking up, and the search loop."""

import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import blake2b
from itertools import count
from math import inf
from pathlib import Path
from typing import TypeVar

from simkit.engine.chance import deal_chance
from simkit.errors import BadInput, Fault, SimkitError
from simkit.names import normalize_name
from simkit.plan.model import Plan
from simkit.runner.resume import plays_as_stored
from simkit.runner.run import open_runner
from simkit.runner.settings import Progress, RunnerSettings
from simkit.store.reader import StoredRun, find_runs_with_plan, open_run
from simkit.store.writer import FINISHED

T = TypeVar("T")

# A search proposes one plan after another, is sent each one's games, and returns its answer.
Search = Generator[Plan, StoredRun, T]


class Study:
    """Some runs that answer one question, planned to have about so many games in all.

    A plan decides its games, so a study that is started again proposes the same plans, finds
    their games stored, and so picks up where it stopped.
    """

    def __init__(self, settings: RunnerSettings, games: int, minutes: float | None) -> None:
        self.settings = settings
        self.cut_short = False
        self.trial_files: set[Path] = set()
        self._planned = games
        self._done = 0
        self._minutes = minutes
        self._seconds = 60 * minutes if minutes else inf
        self._deadline = time.monotonic() + self._seconds

    def play(self, plan: Plan, name: str | None = None) -> StoredRun:
        """As an ordinary run. It gets its share of the time even if a search has overrun."""
        left = max(self._planned - self._done, plan.games)
        spare = (self._deadline - time.monotonic()) * plan.games / left
        seconds = max(spare, self._seconds * plan.games / self._planned)
        return self._play(plan, self.settings.db, seconds, name)

    def search(self, rounds: Search[T], games: int, *asked: object) -> T:
        """Each round has new deals. Its games go to a database that lasts as long as the study.

        That is named for the first plan and for whatever else was `asked`.
        """
        end = self._done + games
        deadline = time.monotonic() + self._seconds * games / self._planned
        try:
            plan = next(rounds)
            question = repr((plan.model_dump_json(), self._minutes, asked)).encode()
            digest = blake2b(question, digest_size=4).hexdigest()
            trials = self.settings.db.with_suffix(f".trials-{digest}.duckdb")
            self.trial_files.add(trials)
            for number in count(1):
                share = plan.games / max(end - self._done, plan.games)
                seconds = (deadline - time.monotonic()) * share
                plan = rounds.send(self._play(on_trial_deals(plan, number), trials, seconds))
        except StopIteration as finished:
            self._planned += self._done - end
            answer: T = finished.value
        return answer

    def _play(self, plan: Plan, db: Path, seconds: float, name: str | None = None) -> StoredRun:
        plan = plan.but(minutes=self._minutes)
        left = max(self._planned - self._done, plan.games)

        def progress(own: Progress) -> None:
            done = self._done + plan.games * own.done // own.planned
            self.settings.progress(Progress(done, self._done + left, own.bytes_a_game))

        run = self._earlier(plan, db, name)
        if not run or run.status != FINISHED:
            here = replace(self.settings, db=db, progress=progress)
            with open_runner(plan, here, name, run.run_id if run else None) as games:
                games.play(games.planned, time.monotonic() + seconds)
                games.finish_early()
            run = open_run(db, games.run_id)
        self.cut_short |= run.games_done < plan.games
        self._done += plan.games
        return run

    def _earlier(self, plan: Plan, db: Path, name: str | None) -> StoredRun | None:
        for run in find_runs_with_plan(db, plan):
            if (
                name is None or normalize_name(name) == normalize_name(run.name)
            ) and plays_as_stored(run, plan):
                return run
        return None


@contextmanager
def open_study(
    settings: RunnerSettings, games: int, minutes: float | None = None
) -> Iterator[Study]:
    if minutes is not None and not 0 < minutes < inf:
        raise BadInput(f"--minutes must be a number above 0, not {minutes:g}.")
    study = Study(settings, games, minutes)
    try:
        yield study
    except (BadInput, Fault):
        raise
    except (KeyboardInterrupt, SimkitError) as error:
        error.__notes__ = ["The games so far are kept. Give the same command again to pick up."]
        raise
    for file in study.trial_files:
        file.unlink(missing_ok=True)


def play_single_run(
    plan: Plan, settings: RunnerSettings, minutes: float | None, name: str | None = None
) -> StoredRun:
    """A study of one run."""
    with open_study(settings, plan.games, minutes) as study:
        return study.play(plan, name)


def on_trial_deals(plan: Plan, number: int) -> Plan:
    """Seeds from 2**62 up, which no user can give."""
    seed = 1 << 62 | deal_chance(plan.seed, number).word() >> 2
    return plan.but(seed=seed, log="games")
