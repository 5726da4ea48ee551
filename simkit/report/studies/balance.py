"""What `balance` and `calibrate` found, in words."""

from dataclasses import asdict
from typing import Any

from simkit.analysis.price_curve import OUT_OF_LINE
from simkit.engine.game import Party
from simkit.names import counted
from simkit.report.section import Row
from simkit.report.studies.cell_changes import changes_by_row
from simkit.report.words import MOSTLY_UNDECIDED, listed, signed, undecided
from simkit.studies.balance import Balance

MOST_NAMED = 8


def balance_figures(found: Balance) -> dict[str, Any]:
    return {
        "changes": [*map(asdict, found.changes)],
        "cards": found.cards.to_dicts(),
        "totals": [each | {"improved": _improved(each)} for each in found.totals],
        "left_out_of_line": _left(found),
        "cut_short": found.cut_short,
        "endings": found.endings,
        "inconclusive": any(each["inconclusive"] for each in found.endings),
    }


def balance_lines(found: Balance, threshold: float) -> list[str]:
    measured = [each for each in found.verdicts.values() if each != {None}]
    left = _left(found)
    inconclusive = [
        f"With {Party(each['players'], each['level'])}, {undecided(each)} in the first round, so "
        "the search cannot tell which cards are fair."
        for each in found.endings
        if each["inconclusive"]
    ]
    if found.changes:
        lines = _changes(found)
    elif inconclusive and not left:
        lines = ["No change is proposed."]
    elif not measured:
        lines = ["Nothing to change, as no card could be judged: that takes more games or peers."]
    elif left:
        lines = ["Nothing to change: no edit that is allowed would help."]
    else:
        off = f"more than {100 * threshold:g} wins in 100 off its price curve"
        lines = [f"Nothing to change: no card is surely {off}."]
    if left:
        names = left[:MOST_NAMED] + ["others"] * (len(left) > MOST_NAMED)
        lines.append(f"Out of line, but beyond the changes allowed: {listed(names)}.")
    unsure = sum("unsure" in each and not each & OUT_OF_LINE for each in measured)
    if unsure and not inconclusive:
        lines.append(
            f"{unsure:,} of {counted(len(measured), 'card')} may be out of line, but not surely: "
            "more --games would tell."
        )
    return [*lines, *inconclusive]


def _left(found: Balance) -> list[str]:
    changed = {change.row for change in found.changes}
    return [
        card for card, each in found.verdicts.items() if each & OUT_OF_LINE and card not in changed
    ]


def _improved(total: Row) -> bool:
    return not total["inconclusive"] and total["low"] is not None and bool(total["low"] > 0)


def _changes(found: Balance) -> list[str]:
    first = found.totals[0]
    own = found.cards.filter(run_id=first["run_id"])
    several = own.n_unique(["players", "level"]) > 1
    lines = []
    for card, edits in changes_by_row(found.changes).items():
        excesses = [
            f"{signed(row['excess_before'], 100)} to {signed(row['excess_after'], 100)} "
            f"(±{100 * (row['excess_after_high'] - row['excess_after']):.1f})"
            + f" with {Party(row['players'], row['level'])}"
            * several
            for row in own.filter(card=card).drop_nulls("excess_change").to_dicts()
        ]
        measured = f"; excess {listed(excesses)} on fresh deals" if excesses else ""
        lines.append(f"{card}: {edits}{measured}")
    return [*lines, "", *(_total(each, each["run_id"] != first["run_id"]) for each in found.totals)]


def _total(total: Row, is_unseen: bool) -> str:
    start = f"With {Party(total['players'], total['level'])} and {total['bots']}"
    start += ", which the search never met" * is_unseen + f" (run {total['run_id']})"
    if total["inconclusive"]:
        return f"{start}, {MOSTLY_UNDECIDED}, so they cannot show an improvement."
    if total["low"] is None:
        return f"{start}, too few games were played to show an improvement."
    return (
        f"{start}, the changed cards' excess goes from {100 * total['before']:.1f} to "
        f"{100 * total['after']:.1f} wins in 100 in all: {signed(-total['removed'], 100)}, give or "
        f"take {100 * (total['high'] - total['removed']):.1f}. "
        + ("That is surely better." if _improved(total) else "That does not show an improvement.")
    )
