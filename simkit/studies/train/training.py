"""Training a bot by self-play within a budget, and measuring what it has learned."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple

import polars as pl

from simkit.bots.net import Net
from simkit.bots.specs import BotSpec, LearnedSpec, RandomSpec, ScriptSpec
from simkit.errors import BadInput, SimkitError
from simkit.figures.line_ups import match_ups
from simkit.files.writing import write_new
from simkit.learning.checkpoint import Checkpoint, Done
from simkit.plan.model import LineUp, Plan
from simkit.runner.local_workers import Workers
from simkit.runner.settings import Progress, RunnerSettings, ignore_progress
from simkit.runner.stop_signals import defer_stop_signals
from simkit.runner.study import on_trial_deals, play_single_run
from simkit.studies.tune import plan_against_field

if TYPE_CHECKING:
    from simkit.learning.trainer import Trainer

TRAINED = "the new bot"
TEACHER = "the teacher"  # its name in the plan of the training games
MEASUREMENTS = 10
# These are shares of the budget.
CURVE_SHARE = 0.04
CHECK_SHARE = 0.06
FEWEST_MATCH_GAMES, MOST_CURVE_GAMES, MOST_CHECK_GAMES = 24, 2000, 4000  # against one rival
SCRIPTS_SHARE = 0.2  # of the training games, so that the net does not learn to beat only itself
HEAD_START = 0.5  # an earlier bot skips the first, boldest part of training, which would undo it
CHECKPOINT_SECONDS = 15.0

CurveListener = Callable[[dict[str, Any]], None]


class Budget(NamedTuple):
    """How long to train. It ends as soon as either limit is reached.

    Attributes:
        games: The most games to learn from, or None.
        minutes: The most time to take, measurements included, or None.
    """

    games: int | None
    minutes: float | None

    def spent(self, done: Done) -> float:
        """Return how much of the training is over, from 0 to 1, when so much is `done`."""
        seconds = 60 * self.minutes * (1 - CHECK_SHARE) if self.minutes else inf
        return min(max(done.games / (self.games or inf), done.seconds / seconds), 1.0)


@dataclass(frozen=True)
class Trained:
    """The bot that `train` made, and how well it plays.

    Attributes:
        plan: The game, rules and parties of the training. Its bots are the rivals.
        file: The file that holds the bot. Give it wherever a bot is asked for.
        bot: What the bot is called in `results`, in `curve` and in the run.
        games: The number of games that it learned from.
        minutes: The time that the training took, without the last measurement.
        curve: The learning curve. It has the columns of `results` for the first party, at each
            tenth of the training, with the `games_learned` by then. If `by_score` is true, it is
            the score that counts, and not the wins.
        results: How it does on fresh deals. There is a row for each party and `rival`, with its
            `win_share`, the `low` and `high` ends of the 95% interval, the `fair` share, the mean
            `score` with `score_low` and `score_high`, and `games`. Where a bot has no rival at its
            table, each rival plays the same deals by itself, and has a row of its own as `bot`.
        run_id: The id of the run that holds the games of `results`.
    """

    plan: Plan = field(repr=False)
    file: Path
    bot: str
    games: int
    minutes: float
    curve: pl.DataFrame = field(repr=False)
    results: pl.DataFrame
    run_id: int


class Training:
    """One training, which keeps a checkpoint and picks up from it.

    Args:
        plan: The game, rules and parties. Its bots are the rivals that the net is measured against.
        start: A learned bot to go on from, another bot to imitate at first, or None.
        budget: How long to train.
        out: The file that the finished bot will go to. The checkpoint lies beside it.
        only_rivals: Whether every game is against the rivals, to find their weak spots.

    Attributes:
        name: What the net is called among the bots of the plan.
        done: How far the training has got.

    Raises:
        BadInput: The libraries for the fitting are not installed.
    """

    def __init__(
        self,
        plan: Plan,
        start: BotSpec | None,
        budget: Budget,
        out: Path,
        only_rivals: bool = False,
    ) -> None:
        if not all(map(find_spec, ("jax", "optax", "scipy"))):
            raise BadInput(
                "training needs JAX and Optax, which are large and so are an extra. In simkit's "
                'folder, install them with: pip install ".[train]"'
            )
        self._plan = plan
        self._start = start
        self._head_start = HEAD_START if isinstance(start, LearnedSpec) else 0.0
        self._budget = budget
        self._only_rivals = only_rivals
        # A class that a script hands over has another path each time.
        paths: dict[str, Any] = {"game_file": {"path"}, "bots": {"__all__": {"path"}}}
        question = plan.model_dump_json(exclude=paths), start and start.model_dump(exclude={"path"})
        self._checkpoint = Checkpoint(out, question, budget, only_rivals)
        self.name = TRAINED if TRAINED not in plan.bots else "the newer bot"
        self.done = Done()

    def train(self, settings: RunnerSettings, on_measurement: CurveListener | None) -> Net:
        """Train to the end of the budget, and return the net.

        Args:
            settings: Where to play the games.
            on_measurement: It is called with each row of the learning curve as that is measured.
        """
        unfinished, self.done = self._checkpoint.read()
        began = time.monotonic() - self.done.seconds
        trainer = self._make_trainer(unfinished)
        try:
            while self.done.measurements < MEASUREMENTS:
                with settings.open_workers() as workers:
                    while self._budget.spent(self.done) < self._next_measurement:
                        self._train_round(trainer, workers, began)
                        planned = round(self.done.games / self._budget.spent(self.done))
                        settings.progress(Progress(self.done.games, planned))
                self._add_to_curve(trainer.net, settings, on_measurement)
        except (KeyboardInterrupt, SimkitError) as error:
            if self.done.games:
                self._checkpoint.write(trainer.net, self.done)
                self.note_checkpoint(error)
            raise
        self._checkpoint.write(trainer.net, self.done)
        return trainer.net

    def _train_round(self, trainer: "Trainer", workers: Workers, began: float) -> None:
        """Train for one round, and write the checkpoint if that is due."""
        progress = self._head_start + (1 - self._head_start) * self._budget.spent(self.done)
        seconds_before = self.done.seconds
        with defer_stop_signals():
            trainer.train_round(workers, progress, self._games_to_next_measurement)
            self.done = self.done.but(games=trainer.games_done, seconds=time.monotonic() - began)
        if self.done.seconds // CHECKPOINT_SECONDS > seconds_before // CHECKPOINT_SECONDS:
            self._checkpoint.write(trainer.net, self.done)

    def note_checkpoint(self, error: BaseException) -> None:
        """Have `error` say where the training is kept, and how to go on."""
        note = f"The training so far is kept in {self._checkpoint.path}."
        error.__notes__ = [note, "Give the same command again to pick up."]

    def remove_checkpoint(self) -> None:
        """Remove the checkpoint, once the net is safe elsewhere."""
        self._checkpoint.path.unlink(missing_ok=True)

    def match(self, net: Net, plan: Plan, games: int) -> Plan:
        """Return a plan in which `net` plays so many `games` against each rival at each party."""
        match = plan_against_field(plan, {self.name: LearnedSpec.of(net.to_bytes())}, games)
        outcomes = [plan.outcome(*party) for party in plan.parties]
        by_themselves = [
            LineUp.of_sides(outcome, [rival])
            for outcome in outcomes
            for rival in plan.bots
            if outcome.sides == 1
        ]
        line_ups = match.line_ups + by_themselves
        return match.but(line_ups=line_ups, games=games * len(line_ups), log="games")

    @property
    def _next_measurement(self) -> float:
        return (self.done.measurements + 1) / MEASUREMENTS

    @property
    def _games_to_next_measurement(self) -> int | None:
        if not self._budget.games:
            return None
        return max(round(self._budget.games * self._next_measurement) - self.done.games, 1)

    def _make_trainer(self, unfinished: Net | None) -> "Trainer":
        from simkit.learning.trainer import Partners, Trainer  # JAX is slow to import

        plan, start = self._plan, self._start
        earlier = start.net if isinstance(start, LearnedSpec) else None
        teachers = {TEACHER: start} if start and not earlier and start != RandomSpec() else {}
        scripts = [name for name, spec in plan.bots.items() if isinstance(spec, ScriptSpec)]
        partners = Partners(TEACHER if teachers else None, scripts, SCRIPTS_SHARE)
        if self._only_rivals:
            partners = replace(partners, rivals=list(plan.bots), rivals_share=1.0)
        games = on_trial_deals(plan, 0).but(bots=plan.bots | teachers)
        return Trainer(games, partners, unfinished or earlier, self.done.games)

    def _add_to_curve(
        self, net: Net, settings: RunnerSettings, on_measurement: CurveListener | None
    ) -> None:
        """Measure `net` at the first party, always on the same deals."""
        done, plan = self.done, self._plan
        spent = self._budget.spent(done)
        first_party = [each for each in plan.line_ups if each.party == plan.parties[0]]
        wanted = CURVE_SHARE * done.games / spent / MEASUREMENTS / len(plan.bots)
        games = min(max(round(wanted), FEWEST_MATCH_GAMES), MOST_CURVE_GAMES)
        match = self.match(net, on_trial_deals(plan, 1).but(line_ups=first_party), games)
        minutes = self._budget.minutes and self._budget.minutes * 2 * CURVE_SHARE / MEASUREMENTS
        with TemporaryDirectory(prefix="simkit-") as folder:
            quiet = replace(settings, db=Path(folder, "curve.duckdb"), progress=ignore_progress)
            measured = match_ups(play_single_run(match, quiet, minutes).results, self.name)
        by_score = plan.outcome(*plan.parties[0]).for_score
        rows = measured.with_columns(games_learned=done.games, by_score=by_score).to_dicts()
        measurements = max(done.measurements + 1, int(spent * MEASUREMENTS))
        self.done = done.but(measurements=measurements, curve=done.curve + rows)
        if on_measurement:
            for row in rows:
                on_measurement(row)


def run_train(
    plan: Plan,
    start: BotSpec | None,
    budget: Budget,
    out: Path,
    settings: RunnerSettings,
    on_measurement: CurveListener | None = None,
) -> Trained:
    """Train a bot, measure it on fresh deals, and write it to a new file.

    Args:
        plan: The game, rules and parties. Its bots are the rivals that the bot is measured against.
        start: A learned bot to go on from, another bot to imitate at first, or None.
        budget: How long to train.
        out: The new file.
        settings: Where and how to play the games.
        on_measurement: It is called with each row of the learning curve as that is measured.

    Returns:
        The bot's file, its learning curve and its results.
    """
    training = Training(plan, start, budget, out)
    net = training.train(settings, on_measurement)
    done = training.done
    games = min(max(round(CHECK_SHARE * done.games), FEWEST_MATCH_GAMES), MOST_CHECK_GAMES)
    minutes = budget.minutes and budget.minutes * CHECK_SHARE
    check = training.match(net, plan, games).but(is_inner=True)
    try:
        run = play_single_run(check, settings, minutes)
        # This comes last, as the same command is refused once the file is there.
        write_new(out, net.to_bytes())
    except (KeyboardInterrupt, SimkitError) as error:
        training.note_checkpoint(error)
        raise
    training.remove_checkpoint()
    curve = pl.DataFrame(done.curve, infer_schema_length=None)
    results = match_ups(run.results, training.name)
    return Trained(
        plan, out, training.name, done.games, done.seconds / 60, curve, results, run.run_id
    )
