"""What `challenge` found, in words."""

from collections.abc import Sequence
from typing import Any

from simkit.names import counted
from simkit.report import columns
from simkit.report.overview import stand_in_notice
from simkit.report.section import Column, Row, Section, Table
from simkit.report.units import describe_points
from simkit.report.words import MOSTLY_UNDECIDED, describe_win_share, join_names
from simkit.studies.challenge import NEMESIS, TRAINED_NEMESIS, Challenge


def challenge_figures(result: Challenge) -> dict[str, Any]:
    """Return the `result` of a challenge as `challenge --json` prints it."""
    match_ups = result.match_ups.to_dicts()
    return {
        "bot": result.bot,
        "worst_match_up": match_ups[0],
        "match_ups": match_ups,
        "mean_decision_seconds": result.mean_seconds,
        "longest_decision_seconds": result.longest_seconds,
        "worst_losses": result.worst_losses.to_dicts(),
    }


def challenge_section(result: Challenge, db_flag: str) -> Section:
    """Write up a challenge: the bot's worst match-up, its speed and its worst losses.

    Args:
        result: What the challenge found.
        db_flag: The `--db` flag, if any, for the commands that replay the losses.
    """
    rows = result.match_ups.to_dicts()
    losses = result.worst_losses.to_dicts()
    outcome = result.plan.outcome(*result.plan.parties[0])
    wins: Sequence[Column] = columns.WINS
    if outcome.for_score:
        wins = [columns.points("Points ahead", rows, "score_lead")]
    findings = [
        *(_lowest_lead(rows[0]) if outcome.for_score else _worst_match_up(rows)),
        *_exploitability(rows, outcome.for_score),
        f"It thinks for {1000 * result.mean_seconds:.3g} ms a decision, and at most "
        f"{1000 * result.longest_seconds:.3g} ms.",
        "Its worst losses:" if losses else "It lost no game.",
        *(
            f"  {_describe_loss(loss)} to {loss['rival']}: "
            f"simkit replay {loss['run_id']} {loss['game_no']}{db_flag}"
            for loss in losses
        ),
        *stand_in_notice(result.plan),
    ]
    table = Table(
        [
            columns.text("Against", "rival"),
            *wins,
            *columns.ENDINGS,
            columns.number("Run", "run_id"),
        ],
        rows,
    )
    method = (
        f"{NEMESIS} is {result.nemesis.about} These games are on deals that it never saw."
        if result.nemesis
        else "The game names no features, so no script could be tuned to beat it."
    )
    if result.trained_nemesis:
        method += f" The {TRAINED_NEMESIS} is a learned bot that played only against {result.bot}."
    return Section(f"Challenge: {result.bot}", findings, method, [table])


def _exploitability(rows: Sequence[Row], for_score: bool) -> list[str]:
    """Say what the trained nemesis, if there is one, shows about how far the bot can be beaten."""
    row = next((row for row in rows if row["rival"].endswith(TRAINED_NEMESIS)), None)
    if row is None:
        return []
    if for_score:
        result = f"its lead is {describe_points(row, 'score_lead')}"
        is_exploited = row["score_lead_high"] is not None and row["score_lead_high"] < 0
    else:
        result = f"it wins {describe_win_share(row)}, where fair is {100 * row['fair']:.0f}"
        is_exploited = row["high"] < row["fair"]
    verdict = (
        "It can be exploited by at least that much, and longer training may find more."
        if is_exploited
        else "The training found no sure way to exploit it, though longer training may."
    )
    return [f"Against a bot that was trained to beat it, {result}. {verdict}"]


def _describe_loss(loss: Row) -> str:
    if loss["margin"] > 0:  # the game's own `has_won` went against the score
        return f"with {counted(loss['score'], 'point')}"
    return f"by {counted(round(-loss['margin']), 'point')}"


def _lowest_lead(worst: Row) -> list[str]:
    lead = describe_points(worst, "score_lead")
    return [f"Its worst match-up is {worst['rival']}: its lead is {lead}; even is 0."]


def _worst_match_up(rows: Sequence[Row]) -> list[str]:
    sentences = []
    if judged := [row for row in rows if not row["inconclusive"] or row["high"] < row["fair"]]:
        worst, *others = judged
        text = (
            f"Its worst match-up is {worst['rival']}: it wins {describe_win_share(worst)}; "
            f"fair is {100 * worst['fair']:.0f}."
        )
        if others and worst["high"] > others[0]["low"]:
            text += f" That is not surely worse than against {others[0]['rival']}."
        sentences.append(text)
    if rivals := [row["rival"] for row in rows if row["inconclusive"]]:
        sentences.append(
            f"Against {join_names(rivals)}, {MOSTLY_UNDECIDED}, which can hide a weakness."
        )
    return sentences
