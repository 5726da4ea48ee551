"""How likely any bot is to take each action of a decision."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from simkit.bots.certain_wins import WinFinder
from simkit.bots.specs import (
    BotSpec,
    LearnedSpec,
    PythonSpec,
    RandomSpec,
    ScriptSpec,
    evaluator_of,
    is_search,
    mixes,
    scripted_bot,
    without_advice,
)
from simkit.bots.time_limit import run_with_time_limits
from simkit.engine.chance import Chance
from simkit.engine.match import NO_ACTION
from simkit.engine.view import View

TRIES, TRIES_OF_A_SEARCH = 1000, 20

T = TypeVar("T")


def guarded(spec: BotSpec, ask: Callable[[], T]) -> T:
    """Return `ask()`, which calls the bot `spec`, within its time limit if it is a user's."""
    return run_with_time_limits(ask) if isinstance(without_advice(spec), PythonSpec) else ask()


def probabilities_of(spec: BotSpec, view: View) -> dict[int, float]:
    """Return the probability with which the bot `spec` takes each legal action in `view`.

    They are exact for scripts and learned bots. Any other bot is asked many times over.
    """
    # A view of its own, so that the stream of whoever asks is left as it was.
    own = View(view.game, view.game.appraiser(), view._state, Chance(0))
    own.legal.add_from(view.legal, 0, view.legal.size)
    own.banned_card, own.bans, actions = view.banned_card, view.bans, view.actions
    odds: list[int] = [1] * len(actions)
    mistakes, takes_wins = 0.0, False
    if len(actions) == 1 or isinstance(spec, RandomSpec):
        pass
    elif isinstance(spec, LearnedSpec):
        odds, mistakes, takes_wins = _of_net(spec, own), spec.mistakes, True
    elif isinstance(spec, ScriptSpec) and not mixes(spec):
        odds, mistakes = _of_script(spec, own), spec.script.mistakes
        takes_wins = spec.script.takes_wins
    else:
        odds = guarded(spec, partial(_by_asking, spec, own))
    found = dict.fromkeys(actions, 0.0)
    for action, each in zip(actions, odds, strict=True):
        probability = (1 - mistakes) * each / sum(odds) + mistakes / len(actions)
        winning = NO_ACTION
        if takes_wins and probability:
            winning = WinFinder().winning_action(own, action)
        found[action if winning == NO_ACTION else winning] += probability
    return found


def _of_net(spec: LearnedSpec, view: View) -> list[int]:
    evaluator = evaluator_of(view.game, spec.net)
    evaluator.evaluate(view)
    if evaluator.mixes:
        return list(evaluator.odds_in_play())
    preferences = [evaluator.preference(index) for index in range(view.legal.size)]
    return _best_of(preferences)


def _of_script(spec: ScriptSpec, view: View) -> list[int]:
    bot = scripted_bot(spec.script, view.game)
    bot.evaluate(view)
    merits = [(-bot.preference_ranks[at], bot.action_values[at]) for at in range(view.legal.size)]
    return _best_of(merits)


def _best_of(merits: list[Any]) -> list[int]:
    highest = max(merits)
    return [int(each == highest) for each in merits]


def _by_asking(spec: BotSpec, view: View) -> list[int]:
    bot, actions, choices = spec.make(view.game), view.actions, Counter[int]()
    for _ in range(TRIES_OF_A_SEARCH if is_search(spec) else TRIES):
        bot.start_game()
        choices[bot.choose(view)] += 1
    return [choices[action] for action in actions]
