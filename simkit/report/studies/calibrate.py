"""What `calibrate` found, in words."""

from dataclasses import asdict
from typing import Any

from simkit.names import counted
from simkit.report.studies.cell_changes import changes_by_row
from simkit.report.words import describe_undecided, percent
from simkit.studies.calibrate import Calibration


def calibration_figures(result: Calibration) -> dict[str, Any]:
    """Return the `result` of a calibration as `calibrate --json` prints it."""
    return {
        "target": result.target,
        "level": result.level,
        **result.after,
        "on_target": result.on_target,
        "cut_short": result.cut_short,
        "before": result.before["win_share"],
        "changes": [asdict(change) for change in result.changes],
    }


def calibration_lines(result: Calibration) -> list[str]:
    """Say which cards the `result` of a calibration changes, and how near its target it comes."""
    [bot] = result.plan.bots
    before, after, target = result.before, result.after, result.target
    edits = changes_by_row(result.changes)
    [party] = result.plan.parties
    cooperative = result.plan.outcome(*party).cooperative
    who = f"a table of {bot}" if cooperative and party.players > 1 else bot
    wins = (
        f"{who} wins {percent(after['win_share'])} (95% interval {100 * after['low']:.1f} to "
        f"{100 * after['high']:.1f}; run {after['run_id']}), for a target of {100 * target:g}%."
    )
    missed = not result.on_target
    if after["inconclusive"]:
        what = "automata" if result.level else "game"
        wins += f" But {describe_undecided(after)}, so that cannot tell how hard the {what} is."
    elif missed:
        wins += " That misses it. More --games or --check-games may come nearer, if any deck can."
    if not edits:
        return [f"{'No change was shown to help' if missed else 'Nothing to change'}: {wins}"]
    return [
        *(f"{card}: {text}" for card, text in edits.items()),
        "",
        f"With {counted(len(edits), 'card')} changed, on fresh deals, {wins} Before, it won "
        f"{percent(before['win_share'])}.",
    ]
