"""What `check` found, in words and as data."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from simkit.engine.game import AUTOMATA, Row, Totals
from simkit.names import counted
from simkit.project.check.result import CheckResult


def check_result_as_lines(path: Path, found: CheckResult) -> Iterator[str]:
    verdict = counted(len(found.mistakes), "mistake") if found.mistakes else "no mistakes"
    article = "an" if found.kind == "experiment" else "a"
    what = f"is {article} {found.kind} for {found.game.title}, with" if found.game else "has"
    if found.kind == "game" and found.game:
        what = f"is the game {found.game.title}, with"
    yield f"{path} {what} {verdict}{':' if found.mistakes else '.'}"
    yield from ("  " + str(mistake).removeprefix(f"{path}: ") for mistake in found.mistakes)
    yield from (f"Note: {note.removeprefix(f'{path}: ')}" for note in found.notes)
    for sheet, rows in found.sheets.items():
        yield from ("", f"The {sheet}{', from the good rows' * bool(found.mistakes)}:")
        yield from (f"  {row.key}: {row.in_words()}" for row in rows)
        yield from _totals_lines(_totals(rows))
        yield from _stand_in_lines(found, sheet)
    if found.summary:
        yield from ("", *found.summary)
    if found.mistakes and found.sheets:  # the list has scrolled away
        yield from ("", f"Mend the {verdict} listed at the top.")


def check_result_as_json(path: Path, found: CheckResult) -> dict[str, Any]:
    return {
        "file": path,
        "kind": found.kind,
        "game": found.game and found.game.name,
        "ok": not found.mistakes,
        "mistakes": [place._asdict() | {"message": text} for place, text in found.mistakes],
        "notes": found.notes,
        "sheets": {
            sheet: {
                "rows": [row.model_dump() | {"in_words": row.in_words()} for row in rows],
                "totals": _totals(rows),
                "stand_in_rows": found.stand_in_rows.get(sheet, 0),
            }
            for sheet, rows in found.sheets.items()
        },
        "says": found.summary,
    }


def _totals(rows: Sequence[Row]) -> Totals:
    return type(rows[0]).totals(rows)


def _totals_lines(totals: Totals) -> Iterator[str]:
    sums = [f"{what} {it:,}" for what, it in totals.items() if not isinstance(it, Mapping)]
    yield f"Totals: {', '.join(sums)}."
    for what, parts in totals.items():
        if isinstance(parts, Mapping):
            shares = ", ".join(f"{part} ({number:,g})" for part, number in parts.items())
            yield f"{what.capitalize()}: {shares or 'none'}."


def _stand_in_lines(found: CheckResult, sheet: str) -> Iterator[str]:
    if ours := found.stand_in_rows.get(sheet):
        rows = counted(len(found.sheets[sheet]), "row")
        yield f"Stand-ins, made up for simkit and not the publisher's: {ours:,} of {rows}."
    if sheet == AUTOMATA and found.game and found.game.stand_in_automata:
        yield f"Whatever its numbers, {found.game.stand_in_automata} is simkit's stand-in."
