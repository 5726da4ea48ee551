"""Why a script chose as it did."""

from math import prod

from simkit.bots.script import TIMES, Script, condition_lines
from simkit.bots.scripted import ScriptedBot
from simkit.engine.view import View

MOST_TERMS = 4


def explain(script: Script, view: View, action: int) -> list[str]:
    bot = ScriptedBot(script, view.game.features)
    bot.rate(view)
    actions = view.actions
    best = bot.best_tier
    merits = {each: bot.merits[at] for at, each in enumerate(actions) if bot.tiers[at] == best}
    favourite = max(merits, key=merits.__getitem__)
    if merits.get(action) != merits[favourite]:
        return [f"a mistake made on purpose; the script's choice was {view.describe(favourite)}"]
    lines = []
    if len(merits) < len(actions):
        fired = ", ".join(condition_lines(script.prefer[best]))
        lines.append(
            f"preference {best + 1} ({fired}) left {len(merits)} of {len(actions)} actions"
        )
    merit = merits.pop(action)
    if merits:
        runner_up = max(merits, key=merits.__getitem__)
        if merits[runner_up] == merit:
            lines.append(f"by chance: {view.describe(runner_up)} is as good, at {merit:z.2f}")
        else:
            beaten = f"{merit:z.2f} beats {merits[runner_up]:z.2f} for {view.describe(runner_up)}"
            lines.append(f"{beaten}: {_deciding_terms(script, view, action, runner_up)}")
    return lines


def _deciding_terms(script: Script, view: View, action: int, runner_up: int) -> str:
    chosen, other = view.features(action), view.features(runner_up)
    leads = {
        term: weight * (term_value(term, chosen) - term_value(term, other))
        for term, weight in script.weights.items()
    }
    largest = sorted(filter(leads.get, leads), key=lambda term: -abs(leads[term]))[:MOST_TERMS]
    rest = sum(leads[term] for term in leads if term not in largest)
    shown = {term: leads[term] for term in largest} | ({"others": rest} if rest else {})
    return ", ".join(f"{term} {lead:+.2f}" for term, lead in shown.items())


def term_value(term: str, features: dict[str, float]) -> float:
    return prod(features[name] for name in term.split(TIMES))
