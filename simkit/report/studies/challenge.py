"""What `challenge` found, in words."""

from collections.abc import Sequence
from typing import Any

from simkit.names import counted
from simkit.report import columns as c
from simkit.report.overview import stand_in_notice
from simkit.report.section import Row, Section, Table
from simkit.report.words import MOSTLY_UNDECIDED, in_a_hundred, listed
from simkit.studies.challenge import NEMESIS, Challenge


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
    return Section(f"Challenge: {found.bot}", findings, method, [table])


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
