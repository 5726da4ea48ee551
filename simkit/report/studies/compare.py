"""What `compare` found, in words."""

from dataclasses import asdict

from simkit.names import counted
from simkit.plan.model import Plan
from simkit.report.overview import stand_in_notice
from simkit.report.units import decimals_for
from simkit.report.words import describe_undecided, percent
from simkit.studies.compare import Comparison


def comparison_lines(result: Comparison, plan: Plan) -> list[str]:
    """Say which bot is better by the `result` of a comparison that played `plan`."""
    a, b = result.a, result.b
    if result.repeated and result.verdict == "undecided":
        return [f"These games cannot tell whether {a} or {b} is better."]
    if result.inconclusive and result.verdict == "undecided":
        cause = describe_undecided(asdict(result))
        return [
            f"These games cannot tell whether {a} or {b} is better: {cause}.",
            *stand_in_notice(plan),
        ]
    party = plan.line_ups[0].party
    outcome = plan.outcome(*party)
    if outcome.for_score:
        return [*_score_lines(result), *stand_in_notice(plan)]
    share, low, high = result.win_share, result.low, result.high
    if result.verdict == "b":
        a, b, share, low, high = b, a, 1 - share, 1 - high, 1 - low
    verdict = {
        "equal": f"{a} and {b} are equal to within {100 * result.margin:g} in 100",
        "undecided": f"It is still open whether {a} or {b} is better",
    }.get(result.verdict, f"{a} is better than {b}")
    is_duel = outcome.sides == 2 and not party.level
    has_winner = result.verdict in ("a", "b")
    subject = f"the team of {a}" if is_duel and outcome.teams else a
    headline = (
        f"{verdict}: {subject} {'wins' if is_duel else 'has a share of'} {percent(share)} "
        f"(95% sure: {100 * low:.1f} to {100 * high:.1f}) after {counted(result.games, 'game')}"
    )
    if is_duel and has_winner:
        headline += f", about {abs(result.elo):.0f} Elo"
    lines = [f"{headline}."]
    if outcome.cooperative:
        lines.append(
            f"The bots played the same deals apart, and the share is a half plus half of what {a} "
            f"wins more than {b}. `simkit show difficulty` says how often each wins."
        )
    elif not is_duel:
        lines.append(f"With {party}, the share is a half plus half of what {a} wins more than {b}.")
    if has_winner and high - low > 0.1:
        lines.append(
            "It stopped as soon as it knew, which flatters the winner: trust the interval."
        )
    if result.verdict == "undecided":
        lines.append("Allow more --games, or a wider --margin.")
    if result.inconclusive:
        lines.append(
            f"The size of the gap cannot be told, as {describe_undecided(asdict(result))}."
        )
    elif result.capped:
        lines.append(f"{counted(result.capped, 'game')} hit the cap on rounds.")
    return [*lines, *stand_in_notice(plan)]


def _score_lines(result: Comparison) -> list[str]:
    """Say which bot is better in a game that is played for score."""
    a, b = (result.b, result.a) if result.verdict == "b" else (result.a, result.b)
    sign = -1 if result.verdict == "b" else 1
    figures = asdict(result)
    low, lead, high = sorted(sign * figures[f"score_lead{end}"] for end in ("_low", "", "_high"))
    spec = f"+z.{decimals_for([figures], 'score_lead')}f"
    verdict = {
        "equal": f"{a} and {b} are as good as equal",
        "undecided": f"It is still open whether {a} or {b} is better",
    }.get(result.verdict, f"{a} is better than {b}")
    lines = [
        f"{verdict}: the mean score of {a} is {lead:{spec}} points against that of {b} "
        f"(95% sure: {low:{spec}} to {high:{spec}}) after {counted(result.games, 'game')}.",
        "The game is played for score, so who wins more often does not count.",
    ]
    if result.verdict in ("a", "b"):
        lines.append(
            "It stopped as soon as it knew, which flatters the winner: trust the interval."
        )
    elif result.verdict == "undecided":
        lines.append("Allow more --games, or a wider --margin.")
    if result.capped:
        lines.append(f"{counted(result.capped, 'game')} hit the cap on rounds.")
    return lines
