"""What the studies found, in words."""

from dataclasses import asdict

from simkit.names import counted
from simkit.plan.model import Plan
from simkit.report.overview import stand_in_notice
from simkit.report.words import percent, undecided
from simkit.studies.compare import Comparison


def comparison_lines(found: Comparison, plan: Plan) -> list[str]:
    a, b = found.a, found.b
    if found.inconclusive and found.verdict == "undecided":
        cause = undecided(asdict(found))
        return [
            f"These games cannot tell whether {a} or {b} is better: {cause}.",
            *stand_in_notice(plan),
        ]
    share, low, high = found.win_share, found.low, found.high
    if found.verdict == "b":
        a, b, share, low, high = b, a, 1 - share, 1 - high, 1 - low
    verdict = {
        "equal": f"{a} and {b} are equal to within {100 * found.margin:g} in 100",
        "undecided": f"It is still open whether {a} or {b} is better",
    }.get(found.verdict, f"{a} is better than {b}")
    party = plan.line_ups[0].party
    direct = party.players == 2 and not party.level
    lines = [
        f"{verdict}: {a} {'wins' if direct else 'has a share of'} {percent(share)} "
        f"(95% sure: {100 * low:.1f} to {100 * high:.1f}) after {counted(found.games, 'game')}"
        + (f", about {abs(found.elo):.0f} Elo." if direct and found.verdict in "ab" else ".")
    ]
    if not direct:
        lines.append(f"With {party}, the share is a half plus half of what {a} wins more than {b}.")
    if found.verdict in "ab" and high - low > 0.1:
        lines.append(
            "It stopped as soon as it knew, which flatters the winner: trust the interval."
        )
    if found.verdict == "undecided":
        lines.append("Allow more --games, or a wider --margin.")
    if found.inconclusive:
        lines.append(f"The size of the gap cannot be told, as {undecided(asdict(found))}.")
    elif found.capped:
        lines.append(f"{counted(found.capped, 'game')} hit the cap on rounds.")
    return [*lines, *stand_in_notice(plan)]
