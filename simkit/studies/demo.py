"""The tournaments of `demo`, which show what simkit finds in the shipped games."""

from dataclasses import replace
from math import ceil

from simkit.cards.settle_and_edit import Question, choose_cards, settle_and_edit
from simkit.engine.simulator import COMPILED
from simkit.plan.experiment import demo_files, read_request
from simkit.plan.model import Plan
from simkit.plan.planner import make_plan
from simkit.plan.rounds import THRESHOLD
from simkit.runner.run import run_plan
from simkit.runner.schedule import Schedule
from simkit.runner.settings import Progress, RunnerSettings
from simkit.runner.study import Budget, open_study
from simkit.store.reader import open_run

ORDINARY_SHARE = 0.06  # of the games on the cards, which also show the seats and the pace
INTERPRETED_SLOWDOWN = 40


def demo_plans(games: int | None, seed: int | None) -> list[Plan]:
    """Return the plan of each tournament, with so many `games` and this `seed` if given."""
    requests = [read_request(str(path), {"games": games, "seed": seed}) for path in demo_files()]
    plans = [make_plan(request) for request in requests]
    if not COMPILED and games is None:
        return [plan.but(games=plan.games // INTERPRETED_SLOWDOWN) for plan in plans]
    return plans


def play_demo(plans: list[Plan], settings: RunnerSettings) -> list[int]:
    """Play `plans` with `settings`, counting their progress as one, and return the runs' ids."""
    planned = sum(Schedule(plan).games for plan in plans)
    run_ids: list[int] = []
    finished = 0

    def progress(now: Progress) -> None:
        settings.progress(now._replace(done=finished + now.done, planned=planned))

    for plan in plans:
        run_ids.append(_play(plan, replace(settings, progress=progress)))
        finished += open_run(settings.db, run_ids[-1]).games_done
    return run_ids


def _play(plan: Plan, settings: RunnerSettings) -> int:
    """Play `plan` and return the run's id. If it is about the cards, `judge` spends its games."""
    if "cards" not in plan.topics:
        return run_plan(plan, settings)
    question = Question(
        choose_cards(plan, ()),
        THRESHOLD / 100,
        Budget(plan.games),
        first_games=ceil(ORDINARY_SHARE * plan.games),
    )
    with open_study(settings, question.budget) as study:
        settling, _ = settle_and_edit(plan, question, study)
    return settling.run.run_id
