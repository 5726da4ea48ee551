"""What `balance` found, in words."""

from dataclasses import asdict
from pathlib import Path

from simkit.answers.result import Column, Result, Row, Section, Table, Written
from simkit.cards.wording.edits import ask_for_more_games, card_advice, describe_sheet
from simkit.cards.wording.section import describe_unjudged, sum_up
from simkit.engine.party import Party
from simkit.engine.rule_set import CARDS
from simkit.figures import columns
from simkit.figures.overview import caveats
from simkit.figures.units import unit_of
from simkit.figures.words import MOSTLY_UNDECIDED
from simkit.names import counted
from simkit.rules.edits import Edits
from simkit.stats.significance import OUT_OF_LINE
from simkit.studies.balance.search import Balance
from simkit.studies.edited_files.wording import NOTHING_WRITTEN
from simkit.studies.edited_files.writing import write_edited


def _left_out_of_line(result: Balance) -> list[str]:
    changed = {change.row for change in result.changes}
    return [
        card
        for card, verdicts in result.verdicts.items()
        if verdicts & OUT_OF_LINE and card not in changed
    ]


def _improved(total: Row) -> bool:
    return not total["inconclusive"] and total["low"] is not None and bool(total["low"] > 0)


def _describe_total(total: Row, is_unseen: bool) -> str:
    start = f"With {_who_played(total)}"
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


def result(found: Balance, given: Edits, out: Path | None) -> Result:
    """Return what `balance` has `found` with the `given` edits. Its own edits go to `out`."""
    cards, advice = found.judged, card_advice(found.judged, found.found)

    def write_sheet() -> Written:
        if not found.changes:
            return NOTHING_WRITTEN
        return write_edited(
            found.plan,
            given,
            CARDS,
            found.changes,
            reasons=advice,
            command="balance",
            out=out,
            default_stem="balanced",
        )

    figures = {
        "changes": [asdict(change) for change in found.changes],
        "cards": found.cards,
        "totals": [total | {"improved": _improved(total)} for total in found.totals],
        "left_out_of_line": _left_out_of_line(found),
        "tried": [edit.model_dump() for edit in found.found.tried],
        "cut_short": found.cut_short,
        "endings": found.endings,
        "inconclusive": any(ending["inconclusive"] for ending in found.endings),
    }
    lines = [
        _headline(found),
        *sum_up(cards, found.plan),
        *advice.values(),
        *describe_sheet(cards, found.found),
        *describe_unjudged(cards),
        *ask_for_more_games(cards, found.found, "balance"),
        *caveats(found.plan, found.cut_short),
    ]
    checks = [_describe_checks(found)] if found.changes else []
    return Result(figures, [Section("", lines), *checks], write_files=write_sheet)


def _headline(found: Balance) -> str:
    if found.changes:
        return f"Change {counted(len(found.changes), 'cell')}."
    if _left_out_of_line(found):
        return "No change is proposed, as none was confirmed."
    if found.judged["excess"].count() and not found.judged["inconclusive"].any():
        return "Nothing to change: no card is surely out of line."
    return "No change is proposed."


def _describe_checks(found: Balance) -> Section:
    """Say what the changes did in each check, and give the figures of each changed card."""
    first_run, unit = found.totals[0]["run_id"], unit_of(found.totals[0])
    lines = [_describe_total(total, total["run_id"] != first_run) for total in found.totals]
    table_columns = (
        columns.text("Card", "card"),
        Column("Who played", _who_played, is_text=True),
        columns.number("Before", "excess_before", unit.spec, unit.scale),
        columns.number("After", "excess_after", unit.spec, unit.scale),
        columns.interval("excess_after_low", "excess_after_high", unit.spec, unit.scale),
        columns.text("Verdict after", "verdict_after"),
    )
    rows = found.cards.drop_nulls("excess_change").to_dicts()
    tables = [Table(table_columns, rows, f"The changed cards' excess, in {unit.name}")]
    return Section("Do the changes hold on other deals?", lines, tables=tables if rows else [])


def _who_played(row: Row) -> str:
    return f"{Party(row['players'], row['level'])} and {row['bots']}"
