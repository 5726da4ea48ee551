"""What `tune` found, in words."""

from simkit.engine.game import Party
from simkit.names import counted
from simkit.plan.model import Plan
from simkit.report.overview import caveats
from simkit.report.words import MOSTLY_UNDECIDED, join_names, percent, signed
from simkit.studies.tune import Gain, Tuned


def gain_lines(tuned: Tuned) -> list[str]:
    """Say for each party how much the `tuned` script gains on the old one, with any caveats."""
    plan = tuned.plan
    return [*(_describe_gain(gain, plan) for gain in tuned.gains), *caveats(plan, tuned.cut_short)]


def _describe_gain(gain: Gain, plan: Plan) -> str:
    if gain.low > 0:
        verdict = "The new script is better."
    elif gain.high < 0:
        verdict = "The new script is worse: keep the old one, or tune with more --games."
    elif gain.inconclusive:
        verdict = "That cannot tell which script is better."
    else:
        verdict = "That does not show an improvement. More --games or --check-games may."
    if gain.inconclusive:
        verdict += f" {MOSTLY_UNDECIDED.capitalize()}."
    has_rivals = plan.outcome(gain.players, gain.level).sides > 1
    against = f", against {join_names(list(plan.bots))}" if has_rivals else ""
    if gain.in_points:
        figures = (
            f"scores {gain.after:z.2f} where the old one scores {gain.before:z.2f}: "
            f"{gain.gain:+z.2f} points (95% interval {gain.low:+z.2f} to {gain.high:+z.2f}"
        )
    else:
        figures = (
            f"wins {percent(gain.after)} where the old one wins {percent(gain.before)}: "
            f"{signed(gain.gain, 100)} in 100 (95% interval {signed(gain.low, 100)} to "
            f"{signed(gain.high, 100)}"
        )
    return (
        f"With {Party(gain.players, gain.level)}{against}, on fresh deals, it {figures}; "
        f"{counted(gain.games, 'game')} of run {gain.run_id}). {verdict}"
    )
