"""What `check` has found out about a file, and how it says so."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from simkit.answers.result import Result, Section
from simkit.engine.game import Game
from simkit.engine.rule_set import AUTOMATA, Row, RuleSet, Totals
from simkit.files.mistakes import Mistakes
from simkit.names import counted
from simkit.rules.differences import describe_differences
from simkit.rules.shipped import count_stand_ins, shipped_rule_set

Kind = Literal[
    "workbook",
    "sheet",
    "rule file",
    "experiment",
    "script",
    "learned bot",
    "piece of advice",
    "game",
]


@dataclass
class CheckResult:
    """The mistakes in a file, and what the file was understood to hold.

    >>> _ = simkit.init("fungi", "checked", file_format="csv")
    >>> result = simkit.check("checked/cards.csv")
    >>> result.ok, result.kind, result.game.name
    (True, 'sheet', 'fungi')

    Attributes:
        kind: "workbook", "sheet", "rule file", "experiment", "script", "learned bot", "piece of
            advice" or "game". It is None if the file could not be read far enough to tell.
        game: The class of the game that the file is for, or None if the file does not show it.
        mistakes: A list of all that is wrong. Each mistake has a `message`, and a `place` with the
            `file`, `tab`, `row` and `column`. `str(mistake)` gives both in one line.
        notes: Remarks that are not mistakes, such as that a column was ignored.
        sheets: The rows without mistakes of each sheet that the file gives, by the sheet's name.
        stand_in_rows: How many of those rows are still simkit's stand-ins, by the sheet's name. A
            sheet that has none is left out.
        summary: Sentences about whatever else the file holds, such as its changes to the rule
            values. `check --json` has them under `says`.
        recognised_names: How many of the file's headings and keys the game knows. When no game is
            named, the one that knows the most is chosen.
    """

    kind: Kind | None = None
    game: type[Game] | None = None
    mistakes: Mistakes = field(default_factory=Mistakes)
    notes: list[str] = field(default_factory=list)
    sheets: dict[str, Sequence[Row]] = field(default_factory=dict, repr=False)
    stand_in_rows: dict[str, int] = field(default_factory=dict)
    summary: list[str] = field(default_factory=list)
    recognised_names: int = 0

    @property
    def ok(self) -> bool:
        """Whether the file has no mistakes."""
        return not self.mistakes


def record_contents(
    result: CheckResult,
    game: type[Game],
    rule_set: RuleSet,
    file_sheets: Mapping[str, Sequence[Row]],
) -> None:
    """Record a file's sheets in a result, and sum up its changes to the rest of the game.

    Args:
        result: The result to fill in.
        game: The game that the file is for.
        rule_set: The game's whole rule set, with the file's changes made.
        file_sheets: The rows that the file itself gives, by the sheet's name.
    """
    result.sheets = {name: rows for name, rows in file_sheets.items() if rows}
    counts = count_stand_ins(game, replace(rule_set, sheets={**rule_set.sheets, **file_sheets}))
    result.stand_in_rows = {
        name: count for name, (count, _) in counts.items() if name in file_sheets
    }
    other_sheets = {name: rows for name, rows in rule_set.sheets.items() if name not in file_sheets}
    changes = describe_differences(shipped_rule_set(game), replace(rule_set, sheets=other_sheets))
    if changes:
        result.summary.append(f"Changes to the shipped game: {'; '.join(changes)}.")


def write_up(path: Path, found: CheckResult) -> Result:
    """Return what `check` has `found` in the file at `path`."""
    return Result(_figures(path, found), [Section("", list(_lines(path, found)))])


def _lines(path: Path, result: CheckResult) -> Iterator[str]:
    verdict = counted(len(result.mistakes), "mistake") if result.mistakes else "no mistakes"
    if not result.game:
        what = "has"
    elif result.kind == "game":
        what = f"is the game {result.game.title}, with"
    else:
        article = "an" if result.kind == "experiment" else "a"
        what = f"is {article} {result.kind} for {result.game.title}, with"
    yield f"{path} {what} {verdict}{':' if result.mistakes else '.'}"
    for mistake in result.mistakes:
        yield "  " + str(mistake).removeprefix(f"{path}: ")
    for note in result.notes:
        yield "Note: " + note.removeprefix(f"{path}: ")
    for sheet, rows in result.sheets.items():
        yield ""
        yield f"The {sheet}, from the good rows:" if result.mistakes else f"The {sheet}:"
        for row in rows:
            yield f"  {row.key}: {row.in_words()}"
        yield from _totals_lines(_totals(rows))
        yield from _stand_in_lines(result, sheet)
    if result.summary:
        yield ""
        yield from result.summary
    if result.mistakes and result.sheets:  # the list has scrolled away
        yield ""
        yield f"Mend the {verdict} listed at the top."


def _figures(path: Path, result: CheckResult) -> dict[str, Any]:
    return {
        "file": path,
        "kind": result.kind,
        "game": result.game.name if result.game else None,
        "ok": not result.mistakes,
        "mistakes": [place._asdict() | {"message": message} for place, message in result.mistakes],
        "notes": result.notes,
        "sheets": {
            sheet: {
                "rows": [row.model_dump() | {"in_words": row.in_words()} for row in rows],
                "totals": _totals(rows),
                "stand_in_rows": result.stand_in_rows.get(sheet, 0),
            }
            for sheet, rows in result.sheets.items()
        },
        "says": result.summary,
    }


def _totals(rows: Sequence[Row]) -> Totals:
    return type(rows[0]).totals(rows)


def _totals_lines(totals: Totals) -> Iterator[str]:
    sums = [f"{what} {total:,}" for what, total in totals.items() if not isinstance(total, Mapping)]
    yield f"Totals: {', '.join(sums)}."
    for what, parts in totals.items():
        if isinstance(parts, Mapping):
            shares = ", ".join(f"{part} ({number:,g})" for part, number in parts.items())
            yield f"{what.capitalize()}: {shares or 'none'}."


def _stand_in_lines(result: CheckResult, sheet: str) -> Iterator[str]:
    if count := result.stand_in_rows.get(sheet):
        rows = counted(len(result.sheets[sheet]), "row")
        yield f"Stand-ins, made up for simkit and not the publisher's: {count:,} of {rows}."
    if sheet == AUTOMATA and result.game and result.game.stand_in_automata:
        yield f"Whatever its numbers, {result.game.stand_in_automata} is simkit's stand-in."
