"""Searching for strategies that a net can learn whole plans from.

One random purchase never finds a plan that needs five, but a search over whole lists does.
"""

from math import inf

from simkit.bots.script import Script
from simkit.bots.specs import BotSpec, LearnedSpec, ScriptSpec
from simkit.discovery.finding import Finder, scales_of
from simkit.plan.model import Plan
from simkit.plan.planner import against_field
from simkit.runner.study import Budget, Study
from simkit.runner.trials import open_trials

SEARCH_SHARE = 0.1  # of the time
SEARCHED_GAMES = 1.5  # for each that is learned from, as scripts play so much faster
FEWEST_SECONDS, FEWEST_GAMES = 10, 40_000
MOST_GAMES_LEARNED = 500_000  # a net that has had more is past what a short search can teach it
BASE = "the base"


def find_plans(plan: Plan, start: BotSpec | None, study: Study) -> dict[str, BotSpec]:
    """Return strategies for the one party of `plan`, by name, with the best first.

    There are none unless players gain cards and the budget of the `study` allows a search. They lie
    over the script to `start` from, or else over the first script of the plan.
    """
    games, minutes = study.budget.games, study.budget.minutes
    budget = Budget(games and round(SEARCHED_GAMES * games), minutes and SEARCH_SHARE * minutes)
    if budget.seconds < FEWEST_SECONDS or (budget.games or inf) < FEWEST_GAMES:
        return {}
    if isinstance(start, LearnedSpec) and start.net.header.games > MOST_GAMES_LEARNED:
        return {}
    scripts = [each.script for each in (start, *plan.bots.values()) if isinstance(each, ScriptSpec)]
    base = next(iter(scripts), Script())
    bots: dict[str, BotSpec] = {BASE: ScriptSpec(script=base)}
    searched = against_field(plan.but(bots=bots), bots, plan.games)
    search = Study(study.settings, budget)  # its games are not among those to learn from
    search.kept_files = study.kept_files
    with open_trials(searched, search, scales_of(plan, base), "train") as trials:
        finder = Finder(trials, {BASE: base}, 1.0)
        if not finder.has_cards_to_gain():
            return {}
        strategies = finder.everything(set_ups=()).strategies
    return {
        f"strategy {number}": ScriptSpec(script=strategy.script)
        for number, strategy in enumerate(strategies, 1)
    }
