"""Presenting the result of `check`, as lines of text and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from simkit.answers.result import Result, Section
from simkit.engine.rule_set import AUTOMATA, Row, Totals
from simkit.names import counted
from simkit.project.check.result import CheckResult


def result(path: Path, found: CheckResult) -> Result:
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
