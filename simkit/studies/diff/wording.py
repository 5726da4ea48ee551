"""The write-up of `diff`: what changed between two runs, and what is mended or broken."""

from pathlib import Path

from simkit.answers.chart_files import write_chart
from simkit.answers.result import Result, Section, Written
from simkit.errors import SimkitError
from simkit.studies.diff.caveats import caveats
from simkit.studies.diff.comparing import Diff
from simkit.studies.diff.edits_wording import describe_edits, edit_tables
from simkit.studies.diff.findings import status_findings, subjects
from simkit.studies.diff.tables import before_and_after_charts, subject_tables
from simkit.topics.changes import write_up_figures

METHOD = (
    "A card's excess is its distance from its price curve, and a seat's is its distance from a "
    "fair share. Either is off if that is surely beyond the threshold, and fair if it is surely "
    "within it. The cards that are named as off or as moved are corrected for their number. Every "
    "other interval stands alone: of twenty figures that stay as they were, expect one to seem to "
    "move."
)
NOTHING_SHARED = (
    "The runs have no games by the same bots at the same party, so what that did cannot be told. "
    "Play the newer version with the older run's bots, players and automata."
)


def diff_section(diff: Diff) -> Section:
    """Return the write-up of `diff`."""
    title = (
        f"What changed in {diff.after.plan.declared.title} from run '{diff.before.name}' to run "
        f"'{diff.after.name}'?"
    )
    opening, tables = describe_edits(diff), edit_tables(diff)
    if diff.figures.is_empty():
        findings = [*opening, NOTHING_SHARED, *caveats(diff)]
        return Section(title, findings, "The edits are read from the runs' stored plans.", tables)
    (figures,) = write_up_figures(diff.after.plan, diff.figures, ("Before", "After")).sections
    rows = subjects(diff)
    return Section(
        title,
        [*opening, *status_findings(diff, rows), "", *figures.findings, "", *caveats(diff)],
        METHOD,
        [*tables, *subject_tables(rows), *figures.tables],
        [*before_and_after_charts(rows, diff.threshold), *figures.charts],
    )


def result(found: Diff, out: Path | None) -> Result:
    """Return what `diff` has `found`. Its chart goes to `out`, if that is given."""
    section = diff_section(found)

    def write_files() -> Written:
        if out and not section.charts:
            raise SimkitError("these runs have too little in common for a chart. Leave it out.")
        if out:
            write_chart(section.charts[0], out)
        return Written()

    return Result(found.as_json(), [section], write_files=write_files)
