"""What the studies found, in words."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from simkit.config.plan import Plan
from simkit.engine.game import Party
from simkit.names import counted
from simkit.report import columns as c
from simkit.report.overview import caveats, stand_in_notice
from simkit.report.section import Row, Section, Table
from simkit.report.words import MOSTLY_UNDECIDED, in_a_hundred, listed, percent, signed, undecided
from simkit.studies.challenge import NEMESIS, Challenge
from simkit.studies.compare import Comparison
from simkit.studies.tune import Gain, Tuned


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


def gain_lines(tuned: Tuned) -> list[str]:
    plan = tuned.plan
    return [*(_gain(gain, plan) for gain in tuned.gains), *caveats(plan, tuned.cut_short)]


def _gain(gain: Gain, plan: Plan) -> str:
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
    against = f", against {listed(list(plan.bots))}" if gain.players > 1 else ""
    return (
        f"With {Party(gain.players, gain.level)}{against}, on fresh deals, it wins "
        f"{percent(gain.after)} where the old one wins {percent(gain.before)}: "
        f"{signed(gain.gain, 100)} in 100 (95% interval {signed(gain.low, 100)} to "
        f"{signed(gain.high, 100)}; {counted(gain.games, 'game')} of run {gain.run_id}). {verdict}"
    )


def challenge_figures(found: Challenge) -> dict[str, Any]:
    match_ups = found.match_ups.to_dicts()
    return {
        "bot": found.bot,
        "worst_match_up": match_ups[0],
        "match_ups": match_ups,
        "mean_decision_seconds": found.mean_seconds,
        "longest_decision_seconds": found.longest_seconds,
        "worst_losses": found.worst_losses.to_dicts(),
    }


def challenge_section(found: Challenge, db_flag: str) -> Section:
    rows = found.match_ups.to_dicts()
    losses = found.worst_losses.to_dicts()
    findings = [
        *_worst_match_up(rows),
        f"It thinks for {1000 * found.mean_seconds:.3g} ms a decision, and at most "
        f"{1000 * found.longest_seconds:.3g} ms.",
        "Its worst losses:" if losses else "It lost no game.",
        *(
            f"  by {counted(-loss['margin'], 'point')} to {loss['rival']}: "
            f"simkit replay {loss['run_id']} {loss['game_no']}{db_flag}"
            for loss in losses
        ),
        *stand_in_notice(found.plan),
    ]
    table = Table(
        [c.text("Against", "rival"), *c.WINS, *c.ENDINGS, c.number("Run", "run_id")], rows
    )
    method = (
        f"{NEMESIS} is {found.nemesis.about} These games are on deals that it never saw."
        if found.nemesis
        else "The game names no features, so no script could be tuned to beat it."
    )
    return Section(f"Challenge: {found.bot}", found.match_ups, findings, method, [table])


def _worst_match_up(rows: Sequence[Row]) -> list[str]:
    said = []
    if judged := [row for row in rows if not row["inconclusive"] or row["high"] < row["fair"]]:
        worst, *others = judged
        text = (
            f"Its worst match-up is {worst['rival']}: it wins {in_a_hundred(worst)}; "
            f"fair is {100 * worst['fair']:.0f}."
        )
        if others and worst["high"] > others[0]["low"]:
            text += f" That is not surely worse than against {others[0]['rival']}."
        said.append(text)
    if rivals := [row["rival"] for row in rows if row["inconclusive"]]:
        said.append(f"Against {listed(rivals)}, {MOSTLY_UNDECIDED}, which can hide a weakness.")
    return said
