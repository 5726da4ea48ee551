"""Explaining why a bot chose an action, for a replay or a hint."""

from dataclasses import dataclass, replace
from math import prod

from simkit.bots.advised import AdviceFilter
from simkit.bots.certain_wins import WinFinder
from simkit.bots.learned import Evaluator
from simkit.bots.script import TIMES, Script, alternatives_of, in_words
from simkit.bots.specs import (
    AdvisedSpec,
    BotSpec,
    LearnedSpec,
    ScriptSpec,
    evaluator_of,
    mixes,
    scripted_bot,
)
from simkit.engine.outcomes import is_played_for_score
from simkit.engine.view import View

MOST_TERMS_SHOWN = 4
LEARNED = "what it has learned"  # the term of the learned bot that a script extends
CERTAIN_WIN = "it leads to a win that is certain within this turn"


@dataclass(frozen=True)
class Narrowing:
    """A rule that left a bot only some of its actions.

    Attributes:
        left: The number of actions that it left.
        out_of: The number that there were before.
        rule: The rule as a bot's author knows it, such as "preference 2 (wins)".
        as_sentence: The start of a sentence that says so to a player, or "" for a preference.
        features: The features in the conditions of a preference.
    """

    left: int
    out_of: int
    rule: str
    as_sentence: str = ""
    features: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reasoning:
    """What lay behind a bot's choice. All is empty for a bot that cannot say, such as `search`.

    Attributes:
        narrowings: The rules that narrowed the choice, in order.
        is_certain_win: Whether the action leads to a win that is certain within the turn.
        own_choice: If the action was a mistake made on purpose, the one that the bot liked best.
        runner_up: The next best action, if there was one.
        values: What the action and the runner-up were worth to a script, or the share of a
            learned bot's preference that each had.
        leads: For a script, how much each term put the action ahead of the runner-up.
        win_chance: The share of the win that a learned bot expected, if it plays to win.
    """

    narrowings: tuple[Narrowing, ...] = ()
    is_certain_win: bool = False
    own_choice: int | None = None
    runner_up: int | None = None
    values: tuple[float, float] = (0.0, 0.0)
    leads: dict[str, float] | None = None
    win_chance: float | None = None


def reasoning_of(spec: BotSpec, view: View, action: int) -> Reasoning:
    """Work out why the bot `spec` chose `action` in `view`. Advice narrows the view's actions."""
    legal = view.legal.size
    if legal > 1 and isinstance(spec, AdvisedSpec):
        AdviceFilter(spec.advice, spec.side, view.game.features).narrow(view)
        rule = (f"it {spec.side} advice, which", f"It {spec.side} a piece of advice")
        advice = [Narrowing(view.legal.size, legal, *rule)] if view.legal.size < legal else []
        inner = reasoning_of(spec.bot, view, action)
        return replace(inner, narrowings=(*advice, *inner.narrowings))
    if legal > 1 and isinstance(spec, ScriptSpec) and not mixes(spec):
        return _script_reasoning(spec.script, view, action)
    if legal > 1 and isinstance(spec, LearnedSpec):
        return _learned_reasoning(evaluator_of(view.game, spec.net), view, action)
    return Reasoning()


def _script_reasoning(script: Script, view: View, action: int) -> Reasoning:
    if script.takes_wins and WinFinder().winning_action(view, action) == action:
        return Reasoning(is_certain_win=True)
    bot = scripted_bot(script, view.game)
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
        return Reasoning(own_choice=best, leads={})
    narrowings: tuple[Narrowing, ...] = ()
    if len(values) < len(actions):
        narrowings = (_narrowing(script, rank, len(values), len(actions)),)
    value = values.pop(action)
    if not values:
        return Reasoning(narrowings)
    runner_up = max(values, key=lambda candidate: values[candidate])
    chosen, other = view.features(action), view.features(runner_up)
    leads = {
        term: weight * (term_value(term, chosen) - term_value(term, other))
        for term, weight in script.weights.items()
    }
    if script.learned:
        leads[LEARNED] = value - values[runner_up] - sum(leads.values())
    return Reasoning(
        narrowings, runner_up=runner_up, values=(value, values[runner_up]), leads=leads
    )


def _narrowing(script: Script, rank: int, left: int, out_of: int) -> Narrowing:
    """Return the rule of `script` that gives an action this `rank`, as `ScriptedBot` counts."""
    if rank < len(script.prefer):
        alternatives = alternatives_of(script.prefer[rank])
        features = tuple(name for conditions in alternatives for name in conditions)
        rule = f"preference {rank + 1} ({in_words(alternatives)})"
        return Narrowing(left, out_of, rule, features=features)
    entries = [f'"{entry}" in its list for {move}' for move, entry in script.entries()]
    rules = ["the usual choice", *entries] if script.lists else []
    place = rank - len(script.prefer)
    rule = rules[place] if place < len(rules) else "what comes after its lists"
    return Narrowing(left, out_of, rule, f"It goes by {rule}")


def _learned_reasoning(evaluator: Evaluator, view: View, action: int) -> Reasoning:
    if WinFinder().winning_action(view, action) == action:
        return Reasoning(is_certain_win=True)
    evaluator.evaluate(view)
    preferences = {each: evaluator.preference(index) for index, each in enumerate(view.actions)}
    if preferences[action] < max(preferences.values()) and not evaluator.mixes:
        return Reasoning(own_choice=max(preferences, key=lambda each: preferences[each]))
    weights: dict[int, int] = dict(zip(view.actions, evaluator.odds(), strict=True))
    total = sum(weights.values())
    own = weights.pop(action)
    runner_up = max(weights, key=lambda each: preferences[each])
    return Reasoning(
        runner_up=runner_up,
        values=(own / total, weights[runner_up] / total),
        win_chance=None if is_played_for_score(view.game) else evaluator.win_chance(),
    )


def reason_lines(reasoning: Reasoning, view: View) -> list[str]:
    """Return the `reasoning` behind a choice in `view` for a bot's author, with all its numbers."""
    lines = [
        f"{each.rule} left {each.left} of {each.out_of} actions" for each in reasoning.narrowings
    ]
    if reasoning.is_certain_win:
        lines.append(CERTAIN_WIN)
    elif reasoning.own_choice is not None:
        whose = "its" if reasoning.leads is None else "the script's"
        choice = view.describe(reasoning.own_choice)
        lines.append(f"a mistake made on purpose; {whose} choice was {choice}")
    elif reasoning.runner_up is not None:
        lines.append(_comparison(reasoning, str(view.describe(reasoning.runner_up))))
    return lines


def _comparison(reasoning: Reasoning, runner_up: str) -> str:
    value, other = reasoning.values
    if reasoning.leads is None:
        line = f"it gives this {value:.0%} of its preference, and {runner_up} {other:.0%}"
        if reasoning.win_chance is not None:
            line += f"; it expects to win {100 * reasoning.win_chance:.0f} such games in 100"
        return line
    if value != other and not any(reasoning.leads.values()):
        return f"it is the usual choice, ahead of {runner_up}"
    if value == other:
        return f"by chance: {runner_up} is as good, at {value:z.2f}"
    return f"{value:z.2f} beats {other:z.2f} for {runner_up}: {_deciding_terms(reasoning.leads)}"


def _deciding_terms(leads: dict[str, float]) -> str:
    """List the terms that make the most difference."""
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
