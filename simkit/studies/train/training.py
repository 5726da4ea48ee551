"""One training, which keeps to its budget and picks up from a checkpoint."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simkit.bots.net import NET_SUFFIX, UNFINISHED, Net
from simkit.bots.specs import BotSpec, LearnedSpec, RandomSpec, ScriptSpec
from simkit.errors import BadInput
from simkit.figures.line_ups import match_ups
from simkit.learning.checkpoint import Done, read_checkpoint, write_checkpoint
from simkit.learning.partners import Partners
from simkit.plan.model import LineUp, Plan
from simkit.plan.planner import against_field
from simkit.runner.local_workers import Workers
from simkit.runner.study import (
    Study,
    as_asked,
    digest,
    on_trial_deals,
    temporary_run,
)
from simkit.studies.train.checks import HEAD_START, NEMESIS_SHARE, Checks
from simkit.studies.train.plans import SEARCH_SHARE, find_plans
from simkit.users_code.processes import defer_stop_signals

if TYPE_CHECKING:
    from simkit.learning.trainer import Trainer

TRAINED = "the new bot"
SEARCHED = "the best strategy that a search found"
TEACHER = "the teacher"  # its name in the plan of the training games
MEASUREMENTS = 10
# These are shares of the budget.
CURVE_SHARE = 0.04
CHECK_SHARE = 0.04
FINISHING_SHARE = 0.03
MIXING_TESTED_AT = (0.15, 0.35)  # twice, as a short nemesis may miss what there is to find
FEWEST_MATCH_GAMES, MOST_CURVE_GAMES, MOST_CHECK_GAMES = 24, 2000, 4000  # against one rival
SCRIPTS_SHARE = 0.2  # of the training games, so that the net does not learn to beat only itself
CHECKPOINT_SECONDS = 15.0

CurveListener = Callable[[dict[str, Any]], None]


class Training:
    """One training, which keeps a checkpoint and picks up from it.

    Args:
        plan: The game, rules and parties. Its bots are the rivals that the net is measured against.
        start: A learned bot to go on from, another bot to imitate at first, or None.
        study: The study whose budget the training may use, with its last measurement.
        out: The file that the finished bot will go to. The checkpoint lies beside it.
        only_rivals: Whether every game is against the rivals, to find their weak spots.

    Attributes:
        plan: That plan. If its only rival is `random`, a searched strategy may take its place.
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
        self.plan = plan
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
        self._plans: dict[str, BotSpec] = {}
        self.done = Done()

    def train(self, on_measurement: CurveListener | None = None) -> Net:
        """Train to the end of the budget, giving `on_measurement` each row of the curve."""
        study = self._study
        unfinished, self.done = read_checkpoint(self._checkpoint)
        if not self._only_rivals:
            self._plans = find_plans(self.plan.at_first_party(), self._start, study)
        if self._plans and [*self.plan.bots.values()] == [RandomSpec()]:  # which tells nothing
            best = {SEARCHED: next(iter(self._plans.values()))}
            self.plan = against_field(self.plan.but(bots=best), best, self.plan.games)
        study.pick_up(self.done.games, self.done.seconds)
        trainer = self._make_trainer(unfinished)
        try:
            while self.done.measurements < MEASUREMENTS:
                with study.settings.open_workers() as workers:
                    while self._spent < self._next_measurement:
                        self._train_round(trainer, workers)
                if bisect(MIXING_TESTED_AT, self._spent) > self.done.mixing_tests:
                    self._try_mixing(trainer)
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

    def _try_mixing(self, trainer: "Trainer") -> None:
        net = trainer.net
        if not (net.header.mixes or self._only_rivals):
            games = round(self.done.games / self._spent)
            if Checks(self.plan, self._study, games).calls_for_mixing(net):
                trainer.start_mixing()
        self.done = self.done.but(mixing_tests=self.done.mixing_tests + 1)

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
        begins = SEARCH_SHARE if self._plans else 0.0
        ends = 1 - FINISHING_SHARE - CHECK_SHARE - NEMESIS_SHARE
        of_time = (done.seconds / budget.seconds - begins) / (ends - begins)
        return min(max(done.games / (budget.games or inf), of_time), 1.0)

    @property
    def _next_measurement(self) -> float:
        return (self.done.measurements + 1) / MEASUREMENTS

    @property
    def _games_to_next_measurement(self) -> int | None:
        games = self._study.budget.games
        return games and max(round(games * self._next_measurement) - self.done.games, 1)

    def _make_trainer(self, unfinished: Net | None) -> "Trainer":
        from simkit.learning.trainer import Trainer  # JAX is slow to import

        plan, start = self.plan, self._start
        earlier = start.net if isinstance(start, LearnedSpec) else None
        teachers = {TEACHER: start} if start and not earlier and start != RandomSpec() else {}
        scripts = [name for name, spec in plan.bots.items() if isinstance(spec, ScriptSpec)]
        plans = list(self._plans)
        # The plans lie over a script to start from, and so are that script improved.
        ranked = [*plans, *teachers] if isinstance(start, ScriptSpec) else [*teachers, *plans]
        teacher = None if earlier else next(iter(ranked), None)
        partners = Partners(teacher, plans or scripts, SCRIPTS_SHARE, plans)
        if self._only_rivals:
            partners = replace(partners, rivals=list(plan.bots), rivals_share=1.0)
            earlier = earlier and earlier.but(mixes=False)
        games = on_trial_deals(plan, 0).but(bots=plan.bots | teachers | self._plans)
        return Trainer(games, partners, unfinished or earlier, self.done.games)

    def _add_to_curve(self, net: Net, on_measurement: CurveListener | None) -> None:
        """Measure `net` at the first party, always on the same deals."""
        done, plan, study, spent = self.done, self.plan, self._study, self._spent
        wanted = CURVE_SHARE * done.games / spent / MEASUREMENTS / len(plan.bots)
        games = min(max(round(wanted), FEWEST_MATCH_GAMES), MOST_CURVE_GAMES)
        match = self.match(net, on_trial_deals(plan.at_first_party(), 1), games)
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
