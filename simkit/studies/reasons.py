"""Why `balance` or `calibrate` changed each row, for the designer's workbook."""

from collections.abc import Sequence
from itertools import cycle

from simkit.cards.wording.edits import describe_offered
from simkit.cards.wording.verdicts import worst_rows
from simkit.engine.rule_set import AUTOMATA, Row
from simkit.figures.words import percent
from simkit.plan.sheet_sources import changed_columns
from simkit.studies.balance.search import Balance
from simkit.studies.calibrate.search import Calibration


def balance_reasons(result: Balance) -> dict[str, str]:
    """Return sentences on what the trials of `result` measured, for each changed card."""
    offered = result.found.offered
    return {
        row["card"]: f"It is {row['verdict']}. {describe_offered(offered[row['card']], row)}"
        for row in worst_rows(result.judged)
        if row["card"] in offered
    }


def calibration_reasons(result: Calibration, new_rows: Sequence[Row]) -> dict[str, str]:
    """Return sentences on each row that `result` changes, or else on its `new_rows`, by key."""
    [bot], [party], after = result.plan.bots, result.plan.parties, result.after
    wins = (
        f"With all the changes, {bot} wins {percent(after['win_share'])} (95% interval "
        f"{100 * after['low']:.1f} to {100 * after['high']:.1f}), for a target of "
        f"{100 * result.target:g}%. Before, it won {percent(result.before['win_share'])}."
    )
    if not new_rows:
        return {change.row: wins for change in result.changes}
    start = [row for row in result.plan.base.sheets[AUTOMATA] if dict(row)["level"] == party.level]
    reasons = {}
    for old, new in zip(cycle(start), new_rows):
        edits = [
            f"{getattr(old, column)} to {getattr(new, column)} {column}"
            for column in changed_columns(old, new)
            if column != "level"
        ]
        reasons[new.key] = f"The same as {old.key}."
        if edits:
            reasons[new.key] = f"Changed from {old.key}: {', '.join(edits)}."
            if dict(new)["level"] == result.level:
                reasons[new.key] += f" {wins}"
    return reasons
