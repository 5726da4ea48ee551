"""Choosing the strongest bot that can settle the cards in the time that `judge` has."""

from simkit.cards.settling.playing import EDITS_SHARES, games_a_second
from simkit.cards.settling.targeting import Targeting
from simkit.plan.bot_lookup import bot_names, default_bot, find_bot
from simkit.plan.model import Plan
from simkit.plan.planner import with_bot
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import on_trial_deals, temporary_run
from simkit.store.reader import find_judged_run
from simkit.studies.judge import Question

STRONGEST_FIRST = ("master", "expert", "greedy")
TRIAL_GAMES = 100
# A card is settled after coming up about so often, with a threshold of so much.
TIMES_SEEN_TO_SETTLE, USUAL_THRESHOLD = 10_000, 0.02


def choose_bot(plan: Plan, question: Question, settings: RunnerSettings) -> Plan:
    """Choose the bot for `judge`, or the one with which it was interrupted.

    Args:
        plan: The plan with the game's default bot.
        question: What is to be judged.
        settings: Where the games will be played.

    Returns:
        The plan with that bot.
    """
    game = plan.game_class
    names = [name for name in STRONGEST_FIRST if name in bot_names(game)] or [default_bot(game)]
    plans = [with_bot(plan, *find_bot(game, name)) for name in names]
    for each in plans:
        if find_judged_run(settings.db, question.judging(each).question):
            return each
    if not question.budget.minutes or len(plans) == 1:
        return plans[0]
    trial = on_trial_deals(plans[-1], 0).but(games=TRIAL_GAMES, log="actions")
    with temporary_run(trial, settings, question.budget.minutes / 50) as run:
        targeting = Targeting(run, trial)
        measure = targeting.choose_measure(
            "taken" if question.measure == "both" else question.measure
        )
    times = round(TIMES_SEEN_TO_SETTLE * (USUAL_THRESHOLD / question.threshold) ** 2)
    needed = len(plan.parties) * targeting.games_for(measure, question.cards, times)
    seconds = 60 * question.budget.minutes * (1 - EDITS_SHARES[0])
    needed = min(needed, question.budget.games or needed)
    fast_enough = (
        each for each in plans[:-1] if games_a_second(each, settings) * seconds >= needed
    )
    return next(fast_enough, plans[-1])
