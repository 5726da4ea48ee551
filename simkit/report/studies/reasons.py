"""Why `balance` or `calibrate` changed each row, for the designer's workbook."""

from collections.abc import Sequence
from itertools import cycle

from simkit.engine.game import AUTOMATA, Party, Row
from simkit.plan.sheet_sources import changed_columns
from simkit.report.units import unit_of
from simkit.report.words import percent
from simkit.studies.balance import Balance
from simkit.studies.calibrate import Calibration


def balance_reasons(result: Balance) -> dict[str, str]:
    """Return sentences on what the check of `result` measured, by the name of each changed card."""
    cards = result.cards.filter(run_id=result.totals[0]["run_id"]).drop_nulls("excess_change")
    reasons = {}
    for name in dict.fromkeys(change.row for change in result.changes):
        sentences = ["The search found it out of line with its price."]
        for row in cards.filter(card=name).to_dicts():
            unit = unit_of(row)
            sentences.append(
                f"On fresh deals with {Party(row['players'], row['level'])}, its worth beyond its "
                f"price goes from {unit.signed(row['excess_before'])} to "
                f"{unit.signed(row['excess_after'])} {unit.name}, give or take "
                f"{unit.plain(row['excess_after_high'] - row['excess_after'])}."
            )
        reasons[name] = " ".join(sentences)
    return reasons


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
