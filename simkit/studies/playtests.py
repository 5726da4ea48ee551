"""The command `playtests`: keeping a sheet of real games, and setting them beside the bots."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from simkit.answers.result import Result, Section
from simkit.names import counted
from simkit.plan.playtests.reading import read_playtests
from simkit.store.db_path import db_flag
from simkit.store.playtests import Reading, store_playtests
from simkit.store.reader import StoredRun
from simkit.topics.people import report_on_people

JSON_KEYS = ("run_id", "games", "new", "people", "bots", "seats", "persons")


@dataclass(frozen=True, eq=False, repr=False)
class Playtests:
    """A sheet that has been read, and how all who played under its rules compare with the bots.

    Attributes:
        run_id: The run whose bots they are set beside.
        games: The number of games in the sheet.
        new: How many of those the database did not have yet.
        people: A row for each table, with what people scored and won there.
        bots: A row for each table and bot, with the `gap` by which people score above it.
        seats: A row for each seat, with its wins among people and among bots.
        persons: A row for each table and person.
        lines: What was read, in sentences.
        section: The comparison in words and tables, as the command prints it.
    """

    run_id: int
    games: int
    new: int
    people: pl.DataFrame
    bots: pl.DataFrame
    seats: pl.DataFrame
    persons: pl.DataFrame
    lines: list[str]
    section: Section

    def __repr__(self) -> str:
        return "\n".join([*self.lines, *self.section.findings])


def run_playtests(file: Path, bots: StoredRun) -> Playtests:
    """Store the real games in `file` under the rules of the run of `bots`, and compare the two."""
    reading = store_playtests(bots.path, bots.run_id, file, read_playtests(file, bots.plan))
    report = report_on_people([bots])
    assert report
    words = {"lines": _describe_reading(reading, file, bots), "section": report.section}
    return Playtests(bots.run_id, reading.games, reading.new, **report.figures | words)


def result(found: Playtests, db: Path) -> Result:
    """Return what `playtests` has `found`, with the games that it stored in `db`."""
    for_charts = f"For charts: simkit report {found.run_id}{db_flag(db)}"
    sections = [Section("", found.lines), found.section, Section("", [for_charts])]
    return Result({key: getattr(found, key) for key in JSON_KEYS}, sections)


def _describe_reading(reading: Reading, file: Path, run: StoredRun) -> list[str]:
    lines = [
        f"Read {counted(reading.games, 'game')} from {file}, {reading.new:,} of them new, as games "
        f"of {run.plan.declared.title} under the rules of run {run.run_id}, '{run.name}'."
    ]
    if reading.dropped:
        dropped = counted(reading.dropped, "game")
        lines.append(f"Dropped {dropped} that this file had before, and has changed or lost since.")
    if reading.earlier_run:
        lines.append(
            f"The file was last read for run {reading.earlier_run}. If people played by the rules "
            "of that run, read it again and name that run."
        )
    return lines
