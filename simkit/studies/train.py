"""Training a bot by self-play within a budget, and measuring what it has learned."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from simkit.answers.chart_files import write_chart
from simkit.answers.charts import LineChart
from simkit.answers.result import Result, Row, Section, Written
from simkit.bots.net import NET_SUFFIX, UNFINISHED, Net
from simkit.bots.specs import BotSpec, LearnedSpec, RandomSpec, ScriptSpec
from simkit.engine.party import Party
from simkit.errors import BadInput
from simkit.figures.line_ups import match_ups
from simkit.figures.overview import caveats_about
from simkit.figures.units import describe_points
from simkit.figures.words import describe_win_share
from simkit.files.writing import free_path, write_new
from simkit.learning.checkpoint import Done, read_checkpoint, write_checkpoint
from simkit.names import counted, join_names, shell_quote
from simkit.plan.model import LineUp, Plan
from simkit.plan.planner import against_field
from simkit.runner.local_workers import Workers
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import (
    Budget,
    Study,
    as_asked,
    digest,
    on_trial_deals,
    open_study,
    temporary_run,
)
from simkit.store.reader import open_run
from simkit.users_code.processes import defer_stop_signals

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
        study: The study whose budget the training may use, with its last measurement.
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
        study: Study,
        out: Path,
        only_rivals: bool = False,
    ) -> None:
        if not all(map(find_spec, ("jax", "optax"))):
            raise BadInput(
                "training needs JAX and Optax, which are large and so are an extra. In simkit's "
                'folder, install them with: pip install ".[train]"'
            )
        self._plan = plan
        self._start = start
        self._head_start = HEAD_START if isinstance(start, LearnedSpec) else 0.0
        self._study = study
        self._only_rivals = only_rivals
        asked = as_asked(plan), start and start.model_dump(exclude={"path"})
        question = digest(asked, study.budget, only_rivals)
        self._checkpoint = study.kept_file(
            out.with_name(out.stem + UNFINISHED), question, NET_SUFFIX
        )
        self.name = TRAINED if TRAINED not in plan.bots else "the newer bot"
        self.done = Done()

    def train(self, on_measurement: CurveListener | None = None) -> Net:
        """Train to the end of the budget, giving `on_measurement` each row of the curve."""
        study = self._study
        unfinished, self.done = read_checkpoint(self._checkpoint)
        study.pick_up(self.done.games, self.done.seconds)
        trainer = self._make_trainer(unfinished)
        try:
            while self.done.measurements < MEASUREMENTS:
                with study.settings.open_workers() as workers:
                    while self._spent < self._next_measurement:
                        self._train_round(trainer, workers)
                self._add_to_curve(trainer.net, on_measurement)
        finally:
            if self.done.games:
                write_checkpoint(self._checkpoint, trainer.net, self.done)
                study.what_is_kept = f"The training so far is kept in {self._checkpoint}."
        return trainer.net

    def _train_round(self, trainer: "Trainer", workers: Workers) -> None:
        """Train for one round, and write the checkpoint if that is due."""
        study, before = self._study, self.done
        progress = self._head_start + (1 - self._head_start) * self._spent
        with defer_stop_signals():
            trainer.train_round(workers, progress, self._games_to_next_measurement)
            self.done = before.but(games=trainer.games_done, seconds=study.seconds_spent)
        if self.done.seconds // CHECKPOINT_SECONDS > before.seconds // CHECKPOINT_SECONDS:
            write_checkpoint(self._checkpoint, trainer.net, self.done)
        study.count(self.done.games - before.games)

    def match(self, net: Net, plan: Plan, games: int) -> Plan:
        """Return a plan in which `net` plays so many `games` against each rival at each party."""
        match = against_field(plan, {self.name: LearnedSpec.of(net.to_bytes())}, games)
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
    def _spent(self) -> float:
        """How much of the training was over after its last round, from 0 to 1."""
        done, budget = self.done, self._study.budget
        seconds = budget.seconds * (1 - CHECK_SHARE)
        return min(max(done.games / (budget.games or inf), done.seconds / seconds), 1.0)

    @property
    def _next_measurement(self) -> float:
        return (self.done.measurements + 1) / MEASUREMENTS

    @property
    def _games_to_next_measurement(self) -> int | None:
        games = self._study.budget.games
        return games and max(round(games * self._next_measurement) - self.done.games, 1)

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

    def _add_to_curve(self, net: Net, on_measurement: CurveListener | None) -> None:
        """Measure `net` at the first party, always on the same deals."""
        done, plan, study, spent = self.done, self._plan, self._study, self._spent
        first_party = [each for each in plan.line_ups if each.party == plan.parties[0]]
        wanted = CURVE_SHARE * done.games / spent / MEASUREMENTS / len(plan.bots)
        games = min(max(round(wanted), FEWEST_MATCH_GAMES), MOST_CURVE_GAMES)
        match = self.match(net, on_trial_deals(plan, 1).but(line_ups=first_party), games)
        minutes = study.budget.minutes and study.budget.minutes * 2 * CURVE_SHARE / MEASUREMENTS
        with temporary_run(match, study.settings, minutes) as run:
            measured = match_ups(run.results, self.name)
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
    """
    with open_study(settings, budget) as study:
        training = Training(plan, start, study, out)
        net = training.train(on_measurement)
        done = training.done
        games = min(max(round(CHECK_SHARE * done.games), FEWEST_MATCH_GAMES), MOST_CHECK_GAMES)
        match = training.match(net, plan, games)
        minutes = budget.minutes and budget.minutes * CHECK_SHARE
        with study.part(Budget(match.games, minutes)) as part:
            run = part.check(match)
        # This comes last, as the same command is refused once the file is there.
        write_new(out, net.to_bytes())
    curve = pl.DataFrame(done.curve, infer_schema_length=None)
    results = match_ups(run.results, training.name)
    return Trained(
        plan, out, training.name, done.games, done.seconds / 60, curve, results, run.run_id
    )


def measurement_line(row: Row) -> str:
    """Say how a bot does in one `row` of its learning curve."""
    return f"After {counted(row['games_learned'], 'game')}: {_describe(row, row['by_score'])}."


def result(trained: Trained, db: Path) -> Result:
    """Return how the `trained` bot does, by its games in `db`, with its learning curve."""

    def write_curve() -> Written:
        path = free_path(trained.file.with_name(f"{trained.file.stem}-curve.png"))
        write_chart(_learning_curve(trained), path)
        return Written([f"Wrote its learning curve to {path}."], {"chart": path})

    lines = [
        f"Wrote {trained.file}.",
        f"It learned from {counted(trained.games, 'game')} in {trained.minutes:.1f} minutes.",
        f"On fresh deals, which are run {trained.run_id}:",
    ]
    for row in trained.results.to_dicts():
        party = Party(row["players"], row["level"])
        for_score = trained.plan.outcome(*party).for_score
        even = f"; even is {100 * row['fair']:.0f}" if row["rival"] and not for_score else ""
        lines.append(f"  With {party}: {_describe(row, for_score)}{even}.")
    file = shell_quote(trained.file)
    if ahead := join_names(_rivals_ahead(trained)):
        lines.append(f"It is still weaker than {ahead}. Train it further with `--from {file}`.")
    else:
        lines.append(f"Play it with `-b {file}`, or train it further with `--from {file}`.")
    lines += caveats_about(open_run(db, trained.run_id))
    keys = ("file", "games", "minutes", "run_id", "results", "curve")
    figures = {key: getattr(trained, key) for key in keys}
    return Result(figures, [Section("", lines)], write_files=write_curve)


def _learning_curve(trained: Trained) -> LineChart:
    plan = trained.plan
    for_score = plan.outcome(*plan.parties[0]).for_score
    curves: dict[str, list[tuple[float, float, float, float]]] = {}
    for row in trained.curve.to_dicts():
        name = f"against {row['rival']}" if row["rival"] else row["bot"]
        if for_score:
            score = row["score"]
            figures = (score, row["score_low"] or score, row["score_high"] or score)
        else:
            figures = (100 * row["win_share"], 100 * row["low"], 100 * row["high"])
        curves.setdefault(name, []).append((100 * row["games_learned"] / trained.games, *figures))
    first = trained.curve.row(0, named=True)
    return LineChart(
        f"How the bot did as it learned {plan.declared.title} with {plan.parties[0]}",
        f"Share of its {trained.games:,} training games, in percent",
        "Points a game" if for_score else "Wins in 100",
        curves,
        even=100 * first["fair"] if first["rival"] and not for_score else None,
    )


def _rivals_ahead(trained: Trained) -> list[str]:
    """Return the rivals that surely do better than the `trained` bot at some party."""
    rows = trained.results.to_dicts()
    own = {(row["players"], row["level"]): row for row in rows if row["bot"] == trained.bot}
    ahead = []
    for row in rows:
        party = row["players"], row["level"]
        for_score = trained.plan.outcome(*party).for_score
        low, high = ("score_low", "score_high") if for_score else ("low", "high")
        if row["rival"] and not for_score and row["high"] < row["fair"]:
            ahead.append(row["rival"])
        elif row["bot"] != trained.bot and _is_above(row[low], own[party][high]):
            ahead.append(row["bot"])
    return list(dict.fromkeys(ahead))


def _is_above(low: float | None, high: float | None) -> bool:
    return low is not None and high is not None and low > high


def _describe(row: Row, for_score: bool) -> str:
    result = f"scores {describe_points(row)}" if for_score else f"wins {describe_win_share(row)}"
    against = f"against {row['rival']}, " if row["rival"] else ""
    return f"{against}{row['bot']} {result}"
