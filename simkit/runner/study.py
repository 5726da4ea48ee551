"""A study: all the games that answer one question, played within one budget."""

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from glob import escape
from hashlib import blake2b
from itertools import count
from math import inf
from numbers import Real
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from simkit.engine.chance import deal_chance
from simkit.errors import BadInput, Fault, Ignored, SimkitError, check_range, notify
from simkit.names import normalize_name
from simkit.plan.experiment import MOST_GAMES
from simkit.plan.model import Plan
from simkit.runner.resume import can_reuse
from simkit.runner.run import Runner, open_runner
from simkit.runner.settings import Progress, RunnerSettings, ignore_progress
from simkit.store.db_path import TRIALS_MARK
from simkit.store.reader import StoredRun, find_runs_with_plan, open_run
from simkit.store.writer import FINISHED

FEWEST_STUDY_GAMES = 20
FEWEST_CHECK_GAMES = 8
MOST_MINUTES = 1_000_000

T = TypeVar("T")

# A search proposes one plan after another, is sent each one's games, and returns its answer.
Search = Generator[Plan, StoredRun, T]


@dataclass(frozen=True)
class Budget:
    """How much may be played. It ends as soon as either limit is reached.

    Attributes:
        games: The most games, or None.
        minutes: The most time, or None.

    Raises:
        BadInput: The time is out of range.
    """

    games: int | None = None
    minutes: float | None = None

    def __post_init__(self) -> None:
        minutes = self.minutes
        if minutes is not None and not (isinstance(minutes, Real) and 0 < minutes <= MOST_MINUTES):
            raise BadInput(
                f"minutes must be a number above 0 and up to {MOST_MINUTES:,}, not {minutes!r}."
            )

    @classmethod
    def asked(cls, games: int | None, minutes: float | None, usual_minutes: float) -> "Budget":
        """Return a budget of the `games` and `minutes` that a user gave, or of `usual_minutes`."""
        check_range("games", games, FEWEST_STUDY_GAMES, MOST_GAMES)
        return cls(games, usual_minutes if games is None and minutes is None else minutes)

    @property
    def seconds(self) -> float:
        """The most time, which is infinite if there is no limit."""
        return 60 * self.minutes if self.minutes else inf


class Study:
    """Plays the runs of one question, counts their games against a budget, and shows the progress.

    A plan decides its games, so a study that is started again proposes the same plans, finds their
    games stored, and so picks up where it stopped. `open_study` makes one.

    Attributes:
        settings: Where and how the games are played.
        budget: How much may be played.
        games_done: The games so far. A run that the time cut short counts in full.
        speed: The games that are played in a second. It is infinite until some have been timed.
        cut_short: Whether the time has ended anything early.
        kept_files: Each `kept_file` that it has named.
        what_is_kept: What the user is told if the study is stopped.
    """

    def __init__(self, settings: RunnerSettings, budget: Budget) -> None:
        self.settings = settings
        self.budget = budget
        self.games_done = 0
        self.speed = inf
        self.cut_short = False
        self.kept_files: set[Path] = set()
        self.what_is_kept = "The games so far are kept."
        self._planned = inf if budget.games is None else budget.games
        self._began = time.monotonic()

    @property
    def seconds_spent(self) -> float:
        """The time since the study began."""
        return time.monotonic() - self._began

    @property
    def seconds_left(self) -> float:
        """The time until the budget ends."""
        return max(self.budget.seconds - self.seconds_spent, 0)

    def games_in_time(self, spare_seconds: float = 0) -> float:
        """Return how many games can be played until `spare_seconds` are left."""
        if self.speed == inf or not self.budget.minutes:
            return inf
        return max(self.seconds_left - spare_seconds, 0) * self.speed

    def games_left(self) -> float:
        """Return how many more games the budget allows."""
        return min(self._planned - self.games_done, self.games_in_time())

    def play(self, plan: Plan, name: str | None = None) -> StoredRun:
        """Play `plan` as a run called `name`, in its share of the time even if that has run out."""
        share_of_rest = self.seconds_left * plan.games / max(self.games_left(), plan.games)
        seconds = max(share_of_rest, self.budget.seconds * plan.games / self._planned)
        return self._play(plan, self.settings.db, seconds, name)

    def check(self, plan: Plan) -> StoredRun:
        """Play `plan` as a run that only checks the answer, and so does not become the latest."""
        return self.play(plan.but(is_inner=True))

    def play_until(
        self,
        plan: Plan,
        stops: Sequence[int],
        is_enough: Callable[[StoredRun], bool],
        name: str | None = None,
    ) -> StoredRun:
        """Play `plan` as a run called `name`, to the first of its `stops` at which it `is_enough`.

        A finished run is never used again, as it may have stopped for another reason.
        """
        stored = _stored_run(plan, self.settings.db, name, may_be_finished=False)
        with self._open_runner(plan, self.settings.db, stored, name) as runner:
            for games in [games for games in stops if games >= runner.done]:
                runner.play(games)
                if is_enough(open_run(self.settings.db, runner.run_id)):
                    break
        self.games_done += runner.done
        return open_run(self.settings.db, runner.run_id)

    def play_on(self, plan: Plan, run: StoredRun | None) -> StoredRun:
        """Play and time the games of `plan` that `run` lacks, or all of them as a new run."""
        before, began = run.games_done if run else 0, time.monotonic()
        with self._open_runner(plan, self.settings.db, run, counted=before) as runner:
            runner.play(runner.planned)
        self.games_done += runner.done - before
        # The first games of a run are no guide, as the workers have to start.
        if 0 < before < runner.done:
            self.speed = (runner.done - before) / (time.monotonic() - began)
        return open_run(self.settings.db, runner.run_id)

    def search(self, rounds: Search[T], games: int | None, *question: object) -> T:
        """Play each plan that a search proposes on new deals, and send it the games.

        Args:
            rounds: The search.
            games: About how many games it will play. Each round is held to its share of their
                time. If it is None, the search keeps within `games_left` by itself.
            *question: Whatever else decides its course, besides its first plan. Its games go to a
                temporary database that is named for both, so that only the same search finds them.

        Returns:
            The search's answer.
        """
        end = self.games_done + (games or 0)
        deadline = time.monotonic() + self.budget.seconds * (games or 1) / self._planned
        try:
            plan = next(rounds)
            db = self.trials_file(digest(as_asked(plan), self.budget.minutes, question))
            for number in count(1):
                share = plan.games / max(end - self.games_done, plan.games)
                seconds = (deadline - time.monotonic()) * share if games else inf
                plan = rounds.send(self._play(on_trial_deals(plan, number), db, seconds))
        except StopIteration as finished:
            answer: T = finished.value
        if games:
            self._planned += self.games_done - end
        return answer

    @contextmanager
    def part(self, budget: Budget, trials: str | None = None) -> Iterator["Study"]:
        """Open a study within this one, whose games count toward it.

        Args:
            budget: What the part may play.
            trials: A digest of the part's question, if its games are to go to a temporary database.
        """
        later = max(self._planned - self.games_done - (budget.games or 0), 0)
        db = self.trials_file(trials) if trials else self.settings.db
        part = Study(replace(self.settings, db=db, progress=self._show_progress), budget)
        part.kept_files = self.kept_files
        yield part
        self.games_done += part.games_done
        self._planned = self.games_done + later
        self.cut_short |= part.cut_short

    def kept_file(self, start: Path, question: str, suffix: str) -> Path:
        """Return the file that keeps the work on a `question` until the study has succeeded.

        Its name is `start`, the question's `digest`, and `suffix`. If there is only such a file
        for another question, the user is told that it is not picked up.
        """
        file = start.with_name(start.name + question + suffix)
        others = set(start.parent.glob(f"{escape(start.name)}*{suffix}")) - self.kept_files
        for other in [] if file.exists() else sorted(others):
            notify(Ignored, f"{other} was begun with other settings, so this starts anew.")
        self.kept_files.add(file)
        return file

    def pick_up(self, games: int, seconds: float = 0) -> None:
        """Count so many `games` and `seconds` from before an interruption."""
        self.games_done += games
        self._began -= seconds

    def count(self, games: int) -> None:
        """Count and time so many `games` that were played without being stored."""
        self.games_done += games
        self.speed = self.games_done / self.seconds_spent
        self._show_progress(Progress(0, 0))

    def _play(self, plan: Plan, db: Path, seconds: float, name: str | None = None) -> StoredRun:
        """Play `plan` into `db` for at most `seconds`, reusing any of its games that are stored."""
        plan = plan.but(minutes=self.budget.minutes)
        run = _stored_run(plan, db, name)
        if not run or run.status != FINISHED:
            with self._open_runner(plan, db, run, name) as runner:
                runner.play(runner.planned, time.monotonic() + seconds)
            run = open_run(db, runner.run_id)
        self.cut_short |= run.games_done < plan.games
        self.games_done += max(plan.games, run.games_done)
        return run

    @contextmanager
    def _open_runner(
        self, plan: Plan, db: Path, run: StoredRun | None, name: str | None = None, counted: int = 0
    ) -> Iterator[Runner]:
        """Go on with `run`, of which so many games are `counted`, or start one, and finish it."""

        def progress(now: Progress) -> None:
            done, planned = now.done - counted, now.planned - counted
            self._show_progress(now._replace(done=done, planned=planned))

        settings = replace(self.settings, db=db, progress=progress)
        with open_runner(plan, settings, name, run.run_id if run else None) as runner:
            yield runner
            runner.finish_early()

    def _show_progress(self, now: Progress) -> None:
        """Show the progress of the whole study, given that of games that are yet to count."""
        left = self.games_left()
        planned = self.games_done + max(now.planned, int(left) if left < inf else 0)
        self.settings.progress(now._replace(done=self.games_done + now.done, planned=planned))

    def trials_file(self, question: str, suffix: str = ".duckdb") -> Path:
        """Return the `kept_file` with `suffix` beside the database, for a search on `question`."""
        db = self.settings.db
        stem = db.stem.partition(TRIALS_MARK)[0]
        return self.kept_file(db.with_name(stem + TRIALS_MARK), question, suffix)


def _stored_run(
    plan: Plan, db: Path, name: str | None, may_be_finished: bool = True
) -> StoredRun | None:
    """Return the latest run of `plan` in `db`, if it would still have the same games."""
    for run in find_runs_with_plan(db, plan):
        if name is None or normalize_name(name) == normalize_name(run.name):
            is_wanted = may_be_finished or run.status != FINISHED
            return run if is_wanted and can_reuse(run, plan) else None
    return None


@contextmanager
def open_study(settings: RunnerSettings, budget: Budget) -> Iterator[Study]:
    """Open a `Study` with `settings` and `budget`.

    Each `kept_file` is deleted when it succeeds. If it is stopped, the error says how to pick up.
    """
    study = Study(settings, budget)
    try:
        yield study
    except (BadInput, Fault):
        raise
    except (KeyboardInterrupt, SimkitError) as error:
        error.__notes__ = [study.what_is_kept, "Give the same command again to pick up."]
        raise
    for file in study.kept_files:
        file.unlink(missing_ok=True)


def play_single_run(
    plan: Plan, settings: RunnerSettings, minutes: float | None, name: str | None = None
) -> StoredRun:
    """Play `plan` as a study of one run called `name` within `minutes`, and return the run."""
    with open_study(settings, Budget(plan.games, minutes)) as study:
        return study.play(plan, name)


@contextmanager
def temporary_run(
    plan: Plan, settings: RunnerSettings, minutes: float | None
) -> Iterator[StoredRun]:
    """Play `plan` within `minutes`, unseen and uncounted, and keep it for a `with` block."""
    with TemporaryDirectory(prefix="simkit-") as folder:
        quiet = replace(settings, db=Path(folder, "trial.duckdb"), progress=ignore_progress)
        yield play_single_run(plan, quiet, minutes)


def on_trial_deals(plan: Plan, number: int) -> Plan:
    """Return `plan` on the deals of a search's round `number`, with only its outcomes logged.

    The seeds are from 2**62 up, which no user can give, so the answer is checked on other deals.
    """
    seed = 1 << 62 | deal_chance(plan.seed, number).word() >> 2
    return plan.but(seed=seed, log="games")


def as_asked(plan: Plan) -> str:
    """Return `plan` as text for a `digest`, without what can differ when it is asked again.

    A class that a script hands over has no fixed path. And every simkit gives its version as the
    first one did, so that it finds what an older one began, and can say that this starts again.
    """
    paths: dict[str, Any] = {"game_file": {"path"}, "bots": {"__all__": {"path"}}}
    return plan.but(versions=plan.versions | {"simkit": "0.1.0"}).model_dump_json(exclude=paths)


def digest(*question: object, size: int = 4) -> str:
    """Return a name of `size` bytes for all that decides a study, by which it is picked up."""
    return blake2b(repr(question).encode(), digest_size=size).hexdigest()
