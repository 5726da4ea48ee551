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
from simkit.runner.resume import can_reuse
from simkit.runner.run import open_runner
from simkit.runner.settings import Progress, RunnerSettings
from simkit.store.db_path import TRIALS_MARK
from simkit.store.reader import StoredRun, find_runs_with_plan, open_run
from simkit.store.writer import FINISHED

T = TypeVar("T")

# A search proposes one plan after another, is sent each one's games, and returns its answer.
Search = Generator[Plan, StoredRun, T]


class Study:
    """The runs that answer one question, which share one time budget and one progress bar.

    A plan decides its games, so a study that is started again proposes the same plans, finds their
    games stored, and so picks up where it stopped.

    Args:
        settings: Where and how to play the games.
        games: About how many games will be played in all.
        minutes: A time budget, if there is one.

    Attributes:
        cut_short: Whether the time budget has ended any run early.
        trial_files: The temporary databases that hold the games of searches.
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

    def play(self, plan: Plan, name: str | None = None, *, is_inner: bool = True) -> StoredRun:
        """Play `plan` as an ordinary run called `name`, and return the stored run.

        It gets its share of the time even if a search has overrun. A run that `is_inner` is one
        that only checks the study's answer, and so does not become the latest.
        """
        left = max(self._planned - self._done, plan.games)
        spare = (self._deadline - time.monotonic()) * plan.games / left
        seconds = max(spare, self._seconds * plan.games / self._planned)
        return self._play(plan.but(is_inner=is_inner), self.settings.db, seconds, name)

    def search(self, rounds: Search[T], games: int, *parameters: object) -> T:
        """Play each plan that a search proposes on new deals, and send it the games.

        The games go to a temporary database that lasts as long as the study.

        Args:
            rounds: The search.
            games: About how many games it will play.
            *parameters: Whatever else decides its course, besides its first plan. The database is
                named for both, so that only the same search picks it up.

        Returns:
            The search's answer.
        """
        end = self._done + games
        deadline = time.monotonic() + self._seconds * max(games, 1) / self._planned
        try:
            plan = next(rounds)
            question = repr((plan.model_dump_json(), self._minutes, parameters)).encode()
            trials = self.trial_settings(blake2b(question, digest_size=4).hexdigest()).db
            for number in count(1):
                share = plan.games / max(end - self._done, plan.games)
                seconds = (deadline - time.monotonic()) * share
                plan = rounds.send(self._play(on_trial_deals(plan, number), trials, seconds))
        except StopIteration as finished:
            self._planned += self._done - end
            answer: T = finished.value
        return answer

    def trial_settings(self, digest: str) -> RunnerSettings:
        """Return settings for a database, named for `digest`, that ends with the study."""
        trials = self.settings.db.with_suffix(f"{TRIALS_MARK}{digest}.duckdb")
        self.trial_files.add(trials)
        return replace(self.settings, db=trials)

    def count_games(self, games: int) -> None:
        """Count toward the budget so many `games` that were played in some other way."""
        self._done += games

    def _play(self, plan: Plan, db: Path, seconds: float, name: str | None = None) -> StoredRun:
        """Play `plan` into `db` for at most `seconds`, reusing any of its games that are stored."""
        plan = plan.but(minutes=self._minutes)
        left = max(self._planned - self._done, plan.games)

        def progress(run_progress: Progress) -> None:
            done = self._done + plan.games * run_progress.done // run_progress.planned
            self.settings.progress(Progress(done, self._done + left, run_progress.bytes_a_game))

        run = self._stored_run(plan, db, name)
        if not run or run.status != FINISHED:
            run_settings = replace(self.settings, db=db, progress=progress)
            with open_runner(plan, run_settings, name, run.run_id if run else None) as runner:
                runner.play(runner.planned, time.monotonic() + seconds)
                runner.finish_early()
            run = open_run(db, runner.run_id)
        self.cut_short |= run.games_done < plan.games
        self._done += plan.games
        return run

    def _stored_run(self, plan: Plan, db: Path, name: str | None) -> StoredRun | None:
        """Return the latest run of `plan` in `db`, if it would still have the same games."""
        for run in find_runs_with_plan(db, plan):
            if name is None or normalize_name(name) == normalize_name(run.name):
                return run if can_reuse(run, plan) else None
        return None


@contextmanager
def open_study(
    settings: RunnerSettings, games: int, minutes: float | None = None
) -> Iterator[Study]:
    """Open a `Study` with these arguments, and delete its temporary databases when it succeeds.

    If it is interrupted or fails, they are kept so that it can be picked up.

    Raises:
        BadInput: `minutes` is not a finite number above 0.
    """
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
    """Play `plan` as a study of one run called `name` within `minutes`, and return the run."""
    with open_study(settings, plan.games, minutes) as study:
        return study.play(plan, name, is_inner=plan.is_inner)


def on_trial_deals(plan: Plan, number: int) -> Plan:
    """Return `plan` on the deals of a search's round `number`, with only its outcomes logged.

    The seeds are from 2**62 up, which no user can give, so the answer is checked on other deals.
    """
    seed = 1 << 62 | deal_chance(plan.seed, number).word() >> 2
    return plan.but(seed=seed, log="games")
