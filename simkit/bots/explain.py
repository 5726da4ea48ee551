"""Explaining why a bot chose an action, for a replay."""

from math import exp, prod

from simkit.bots.certain_wins import WinFinder
from simkit.bots.learned import Evaluator
from simkit.bots.script import TIMES, Script, condition_lines
from simkit.bots.scripted import ScriptedBot
from simkit.engine.outcomes import is_played_for_score
from simkit.engine.view import View

MOST_TERMS_SHOWN = 4
CERTAIN_WIN = "it leads to a win that is certain within this turn"


def explain(script: Script, view: View, action: int) -> list[str]:
    """Return the reasons why a script chose an action.

    Args:
        script: The script that made the decision.
        view: The decision, as the script saw it.
        action: The action that it chose.

    Returns:
        Lines of text. They name the preference that narrowed the choice, if one did, and say how
        the action compares with the next best, or else say that it leads to a certain win.
    """
    if script.takes_wins and WinFinder().winning_action(view, action) == action:
        return [CERTAIN_WIN]
    bot = ScriptedBot(script, view.game.features)
    bot.evaluate(view)
    actions = view.actions
    rank = bot.best_rank
    values = {
        candidate: bot.action_values[index]
        for index, candidate in enumerate(actions)
        if bot.preference_ranks[index] == rank
    }
    best = max(values, key=lambda candidate: values[candidate])
    if values.get(action) != values[best]:
        return [f"a mistake made on purpose; the script's choice was {view.describe(best)}"]
    lines = []
    if len(values) < len(actions):
        conditions = ", ".join(condition_lines(script.prefer[rank]))
        lines.append(
            f"preference {rank + 1} ({conditions}) left {len(values)} of {len(actions)} actions"
        )
    value = values.pop(action)
    if values:
        runner_up = max(values, key=lambda candidate: values[candidate])
        if values[runner_up] == value:
            lines.append(f"by chance: {view.describe(runner_up)} is as good, at {value:z.2f}")
        else:
            beaten = f"{value:z.2f} beats {values[runner_up]:z.2f} for {view.describe(runner_up)}"
            lines.append(f"{beaten}: {_deciding_terms(script, view, action, runner_up)}")
    return lines


def explain_learned(evaluator: Evaluator, view: View, action: int) -> list[str]:
    """Return how sure a learned bot was of an action, and what it expected of the game.

    Args:
        evaluator: Asks the bot's net.
        view: The decision, as the bot saw it.
        action: The action that it chose.
    """
    if WinFinder().winning_action(view, action) == action:
        return [CERTAIN_WIN]
    evaluator.evaluate(view)
    preferences = {each: evaluator.preference(index) for index, each in enumerate(view.actions)}
    highest = max(preferences.values())
    weights = {each: exp(preference - highest) for each, preference in preferences.items()}
    total = sum(weights.values())
    if preferences[action] < highest:
        best = max(preferences, key=lambda each: preferences[each])
        return [f"a mistake made on purpose; its choice was {view.describe(best)}"]
    own = weights.pop(action)
    runner_up = max(weights, key=lambda each: weights[each])
    line = (
        f"it gives this {own / total:.0%} of its preference, and {view.describe(runner_up)} "
        f"{weights[runner_up] / total:.0%}"
    )
    if not is_played_for_score(view.game):
        line += f"; it expects to win {100 * evaluator.win_chance():.0f} such games in 100"
    return [line]


def _deciding_terms(script: Script, view: View, action: int, runner_up: int) -> str:
    """List the terms that make the most difference between `action` and `runner_up`."""
    chosen, other = view.features(action), view.features(runner_up)
    leads = {
        term: weight * (term_value(term, chosen) - term_value(term, other))
        for term, weight in script.weights.items()
    }
    differing = [term for term in leads if leads[term]]
    largest = sorted(differing, key=lambda term: -abs(leads[term]))[:MOST_TERMS_SHOWN]
    rest = sum(leads[term] for term in leads if term not in largest)
    shown = {term: leads[term] for term in largest}
    if rest:
        shown["others"] = rest
    return ", ".join(f"{term} {lead:+.2f}" for term, lead in shown.items())


def term_value(term: str, features: dict[str, float]) -> float:
    """Return the value of a script's `term`, which is the product of the `features` it names.

    >>> term_value("points * turns_left", {"points": 3.0, "turns_left": 2.0})
    6.0
    """
    return prod(features[name] for name in term.split(TIMES))
