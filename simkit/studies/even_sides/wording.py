"""What `balance --aim sides` found, in words and a table."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from simkit.answers.result import UNKNOWN, Column, Result, Row, Section, Table, Written
from simkit.engine.party import Party
from simkit.engine.rule_set import SIDES
from simkit.figures import columns
from simkit.figures.overview import caveats
from simkit.figures.words import MOSTLY_UNDECIDED, percent
from simkit.names import counted, join_names
from simkit.plan.model import BASE
from simkit.rules.cells import Change
from simkit.rules.edits import Edits
from simkit.studies.balance import BALANCED
from simkit.studies.edited_files import NOTHING_WRITTEN, write_edited_sheets
from simkit.studies.even_sides import EvenSides
from simkit.topics.matchups.field import Field

WHO_PLAYED = ("players", "level", "bot")
MISSED = ("uneven", "unsure")
WIDER_SEARCH = (
    "More --games may find better edits, and so may more freedom: --any-value, a higher --changes, "
    "or fewer cells held by --lock and --column."
)


def result(found: EvenSides, given: Edits, out: Path | None) -> Result:
    """Return what `balance` has `found` with the `given` edits. Its own edits go to `out`."""
    advice = _advice(found)

    def write_sheets() -> Written:
        if not found.changes:
            return NOTHING_WRITTEN
        return write_edited_sheets(
            found.plan, given, found.changes, advice, "balance", out, default_stem="balanced"
        )

    figures = {
        "changes": [
            {"sheet": sheet, **asdict(change)}
            for sheet, changes in found.changes.items()
            for change in changes
        ],
        "verdict": found.verdict,
        "sides": found.sides,
        "matchups": found.matchups,
        "cut_short": found.cut_short,
    }
    lines = [_headline(found), *advice.values(), *_what_is_left(found)]
    sections = [Section("", [*lines, *caveats(found.plan, found.cut_short)]), _checks(found)]
    return Result(figures, sections, write_files=write_sheets)


def _headline(found: EvenSides) -> str:
    cells = sum(map(len, found.changes.values()))
    within = f"within {100 * found.tolerance:g} wins in 100 of even"
    if found.verdict == "inconclusive":
        start = f"Change {counted(cells, 'cell')}" if cells else "No change is proposed"
        return f"{start}. The sides cannot be judged, as for some {MOSTLY_UNDECIDED}."
    if found.verdict in MISSED:
        missed = f"not every side {'is' if found.verdict == 'uneven' else 'seems to be'} {within}"
        if cells:
            return f"Change {counted(cells, 'cell')}. That helps, but {missed}."
        why = "the best edits did no better on fresh deals" if found.tried else "none was found"
        return f"No change is proposed, as {why}, though {missed}."
    is_within = f"{'is' if found.verdict == 'even' else 'seems to be'} {within}"
    if cells:
        return f"Change {counted(cells, 'cell')}. Then, on fresh deals, every side {is_within}."
    start = "Nothing to change" if found.verdict == "even" else "No change is proposed"
    return f"{start}: every side {is_within}."


def _advice(found: EvenSides) -> dict[str, str]:
    """Return a sentence on the changes to each row, by its key."""
    advice = {}
    for sheet, changes in found.changes.items():
        for key in dict.fromkeys(change.row for change in changes):
            edits = [_describe_change(change) for change in changes if change.row == key]
            owners = found.owners[key] if sheet != SIDES else ()
            name = f"{key} (in the deck of {join_names(owners)})" if owners else key
            advice[key] = f"{name}: change {join_names(edits)}."
    return advice


def _describe_change(change: Change) -> str:
    if isinstance(change.old, str):
        return f'{change.column} from "{change.old}" to "{change.new}"'
    return f"{change.column} from {change.old} to {change.new}"


def _what_is_left(found: EvenSides) -> list[str]:
    """Say what keeps the sides from being even, against the field or against each other."""
    rows, lines = found.outcome, []
    if found.verdict in MISSED:
        side = _furthest(rows.to_dicts())
        lines.append(f"With {_who_played(side)}, {_describe_side(side)}. {WIDER_SEARCH}")
    if found.verdict in ("likely", "unsure"):
        lines.append("The check is too small to be sure: more --check-games would tell.")
    for sides in rows.partition_by(WHO_PLAYED):
        pairs = found.matchups.join(sides, ["variant", *WHO_PLAYED], "semi", nulls_equal=True)
        field = Field(sides.to_dicts(), pairs.to_dicts(), [], for_score=False)
        if len(sides) > 2 and field.lopsided:
            circles = field.pairwise.circles
            worst = field.describe_win(field.lopsided[0])
            if circles and not field.lopsided_outside(circles[:1]):
                worst = f"in a circle, {field.pairwise.describe_circle(circles[0])}"
            lines.append(
                f"With {_who_played(field.setting)}, not every match-up is even: {worst}. "
                f"See `simkit show matchups {sides['run_id'][0]}`."
            )
    return lines


def _checks(found: EvenSides) -> Section:
    """Say how the sides did on fresh deals, without the edits and with them."""
    lines, rows = [], []
    for table in found.sides.partition_by(WHO_PLAYED):
        before, after = (table.filter(variant=name).to_dicts() for name in (BASE, BALANCED))
        first = table.row(0, named=True)
        who = _who_played(first) + ("" if first["met"] else ", which the search never met")
        states = {"as the game is": before, "with the edits": after}
        clauses = [
            f"{state}, {_describe_side(_furthest(sides))}"
            for state, sides in states.items()
            if sides
        ]
        lines.append(f"With {who} (run {first['run_id']}): {'; '.join(clauses)}.")
        edited = {row["side"]: row for row in after}
        rows += [{**row, "after": edited.get(row["side"])} for row in before]
    table_columns = (
        columns.text("Side", "side"),
        Column("Who played", _who_played, is_text=True),
        Column("As it is", _share),
        Column("With the edits", lambda row: _share(row["after"]) if row["after"] else UNKNOWN),
        columns.number("Even", "fair", ".1f", 100),
    )
    caption = "Each side's wins in 100, with the 95% interval"
    return Section(
        "How even are the sides on fresh deals?", lines, "", [Table(table_columns, rows, caption)]
    )


def _furthest(sides: Sequence[Row]) -> Row:
    """Return the side furthest from even. Of two that are equally far, it is the one ahead."""
    return max(sides, key=lambda it: (round(abs(it["win_share"] - it["fair"]), 9), it["low"]))


def _describe_side(side: Row) -> str:
    if side["inconclusive"]:
        return MOSTLY_UNDECIDED
    return f"{side['side']} is furthest from even and wins {percent(side['win_share'])}"


def _share(row: Row) -> str:
    return f"{100 * row['win_share']:.1f} ({100 * row['low']:.1f} to {100 * row['high']:.1f})"


def _who_played(row: Row) -> str:
    return f"{Party(row['players'], row['level'])} and {row['bot']}"
