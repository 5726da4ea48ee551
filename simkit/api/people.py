"""Setting the games that people have played beside those of the bots."""

from dataclasses import dataclass

import polars as pl

from simkit.answers.result import Section
from simkit.api.arguments import File, as_path
from simkit.api.database import Run
from simkit.errors import BadInput
from simkit.names import counted
from simkit.plan.playtest_sheet import read_playtests
from simkit.store.db_path import DEFAULT_DB
from simkit.store.people import find_bots_run
from simkit.store.playtests import Reading, delete_playtests, store_playtests
from simkit.store.reader import StoredRun, open_run
from simkit.topics.people.wording import report_on_people

__all__ = ["Playtests", "forget_playtests", "playtests"]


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


def playtests(
    file: File, run: Run | str | int | None = None, *, db: File = DEFAULT_DB
) -> Playtests:
    """Read a sheet of real games, keep them for reports, and set them beside the bots of a run.

    Reading a sheet again replaces its games, and a game that is in two sheets counts once.

    Args:
        file: A CSV file or workbook with a row for each player of each game. Its columns are
            `game`, `player` and `score`, and perhaps `seat`, `place`, `turns`, `level`, `won`,
            `date` and `title`. It may instead have a row for each game, with the players side by
            side, or be an export of the app BG Stats.
        run: A run of bots under the rules that the people played by, or its name or id. Left out,
            it is the latest run of bots.
        db: The database, unless `run` is a `Run`, which knows its own.

    Returns:
        The comparison. It includes other sheets, and games from `play`, under the same rules.
    """
    bots = _bots_run(run, db)
    path = as_path(file)
    reading = store_playtests(bots.path, bots.run_id, path, read_playtests(path, bots.plan))
    report = report_on_people([bots])
    assert report
    lines = _describe_reading(reading, file, bots)
    return Playtests(
        bots.run_id, reading.games, reading.new, *report.figures, lines, report.section
    )


def forget_playtests(file: File, *, db: File = DEFAULT_DB) -> int:
    """Remove from the database the real games that were read from a sheet.

    Args:
        file: The sheet, which need not exist any more.
        db: The database.

    Returns:
        The number of games that it had.
    """
    return delete_playtests(as_path(db), as_path(file))


def _bots_run(run: Run | str | int | None, db: File) -> StoredRun:
    if isinstance(run, Run):
        found: StoredRun | None = open_run(run.stored.path, run.run_id)
    else:
        found = find_bots_run(as_path(db)) if run is None else open_run(as_path(db), run)
    if not found or found.plan.person:
        raise BadInput("real games are set beside a run of bots alone. `simkit run` makes one.")
    return found


def _describe_reading(reading: Reading, file: File, run: StoredRun) -> list[str]:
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
