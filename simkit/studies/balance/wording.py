"""What `balance` found, in words."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from simkit.answers.result import Result, Row, Section, Written
from simkit.cards.wording.edits import describe_oddity, describe_sheet, describe_unedited
from simkit.cards.wording.verdicts import describe_no_verdict, worst_rows
from simkit.engine.party import Party
from simkit.engine.rule_set import CARDS
from simkit.figures.overview import caveats
from simkit.figures.units import unit_of
from simkit.figures.words import MOSTLY_UNDECIDED, describe_undecided, join_names
from simkit.names import counted
from simkit.rules.edits import Edits
from simkit.stats.significance import OUT_OF_LINE
from simkit.studies.balance.search import Balance
from simkit.studies.cell_changes import changes_by_row
from simkit.studies.edited_files.wording import NOTHING_WRITTEN
from simkit.studies.edited_files.writing import write_edited
from simkit.studies.reasons import balance_reasons


def balance_figures(result: Balance) -> dict[str, Any]:
    """Return the `result` of balancing as `balance --json` prints it."""
    return {
        "changes": [asdict(change) for change in result.changes],
        "cards": result.cards.to_dicts(),
        "totals": [total | {"improved": _improved(total)} for total in result.totals],
        "left_out_of_line": _left_out_of_line(result),
        "tried": [edit.model_dump() for edit in result.found.tried],
        "cut_short": result.cut_short,
        "endings": result.endings,
        "inconclusive": any(ending["inconclusive"] for ending in result.endings),
    }


def balance_lines(result: Balance, threshold: float) -> list[str]:
    """Say which changes `balance` proposes and what they do, or why it proposes none.

    Args:
        result: What the search found.
        threshold: The share of wins beyond its price that made a card strong or weak.
    """
    measured = [verdicts for verdicts in result.verdicts.values() if verdicts != {None}]
    left = _left_out_of_line(result)
    inconclusive = [
        f"With {Party(ending['players'], ending['level'])}, {describe_undecided(ending)} "
        "in the first round, so the search cannot tell which cards are fair."
        for ending in result.endings
        if ending["inconclusive"]
    ]
    if result.changes:
        lines = _change_lines(result)
    elif inconclusive and not left:
        lines = ["No change is proposed."]
    elif not measured:
        lines = ["Nothing to change, as no card could be judged."]
    elif result.judged["excess"].is_null().all():
        lines = ["No change is proposed, as the games are too few to measure the cards."]
    elif left:
        lines = ["No change is proposed, as none was confirmed."]
    else:
        off = f"more than {100 * threshold:g} wins in 100 off its price curve"
        if any(outcome.for_score for outcome in result.plan.outcomes):
            off = f"over {200 * threshold:g}% of the scores' deviation off its price curve"
        lines = [f"Nothing to change: no card is surely {off}."]
    for row in worst_rows(result.judged):
        if row["card"] in left:
            unit = unit_of(row)
            start = f"{row['card']} is {row['verdict']} ({unit.signed(row['excess'])} {unit.name})."
            lines.append(f"{start} {describe_unedited(row['card'], result.found, unit)}")
    lines += describe_no_verdict(result.judged.to_dicts())
    unsure = sum("unsure" in verdicts and not verdicts & OUT_OF_LINE for verdicts in measured)
    if unsure and not inconclusive:
        lines.append(
            f"{unsure:,} of {counted(len(measured), 'card')} may be out of line, but not surely: "
            "more --games would tell."
        )
    return [*lines, *inconclusive]


def _left_out_of_line(result: Balance) -> list[str]:
    changed = {change.row for change in result.changes}
    return [
        card
        for card, verdicts in result.verdicts.items()
        if verdicts & OUT_OF_LINE and card not in changed
    ]


def _improved(total: Row) -> bool:
    return not total["inconclusive"] and total["low"] is not None and bool(total["low"] > 0)


def _change_lines(result: Balance) -> list[str]:
    """Return a line for each changed card, and then one for each check of the changes."""
    first_run = result.totals[0]["run_id"]
    cards = result.cards.filter(run_id=first_run)
    several_parties = cards.n_unique(["players", "level"]) > 1
    lines = []
    for card, edits in changes_by_row(result.changes).items():
        rows = cards.filter(card=card).drop_nulls("excess_change").to_dicts()
        excesses = [_describe_excess(row, several_parties) for row in rows]
        measured = f"; excess {join_names(excesses)} on fresh deals" if excesses else ""
        if any(row["verdict_after"] == row["verdict_before"] in OUT_OF_LINE for row in rows):
            measured += ", which is still out of line"
        lines.append(f"{card}: {edits}{measured}.{describe_oddity(result.found.offered[card])}")
    lines += describe_sheet(result.found)
    lines.append("")
    for total in result.totals:
        lines.append(_describe_total(total, is_unseen=total["run_id"] != first_run))
    return lines


def _describe_excess(row: Row, names_party: bool) -> str:
    unit = unit_of(row)
    before, after, low, high = (
        unit.signed(row[f"excess_{key}"]) for key in ("before", "after", "after_low", "after_high")
    )
    text = f"{before} to {after} (95% interval {low} to {high})"
    if names_party:
        text += f" with {Party(row['players'], row['level'])}"
    return text


def _describe_total(total: Row, is_unseen: bool) -> str:
    start = f"With {Party(total['players'], total['level'])} and {total['bots']}"
    if is_unseen:
        start += ", which the search never met"
    start += f" (run {total['run_id']})"
    if total["inconclusive"]:
        return f"{start}, {MOSTLY_UNDECIDED}, so they cannot show an improvement."
    if total["low"] is None:
        return f"{start}, too few games were played to show an improvement."
    unit = unit_of(total)
    return (
        f"{start}, the changed cards' excess goes from {unit.plain(total['before'])} to "
        f"{unit.plain(total['after'])} {unit.name} in all. "
        + ("They are surely nearer to fair." if _improved(total) else "That shows no sure gain.")
    )


def result(found: Balance, threshold: float, given: Edits, out: Path | None) -> Result:
    """Return what `balance` has `found` at `threshold` with the `given` edits, to go to `out`."""

    def write_sheet() -> Written:
        if not found.changes:
            return NOTHING_WRITTEN
        return write_edited(
            found.plan,
            given,
            CARDS,
            found.changes,
            reasons=balance_reasons(found),
            command="balance",
            out=out,
            default_stem="balanced",
        )

    lines = [*balance_lines(found, threshold), *caveats(found.plan, found.cut_short)]
    return Result(balance_figures(found), [Section("", lines)], write_files=write_sheet)
