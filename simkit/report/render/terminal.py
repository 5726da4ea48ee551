"""Printing. Whatever a user named is printed as plain text, never as markup or control codes."""

import sys
from collections.abc import Sequence
from textwrap import fill
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from simkit.names import printable

if TYPE_CHECKING:
    from simkit.report import section

# A pipe has no width, and a line broken to fit none would defeat grep.
UNLIMITED_WIDTH = 100_000
MOST_ROWS_SHOWN = 2000


def _console() -> Console:
    return Console(width=None if sys.stdout.isatty() else UNLIMITED_WIDTH)


def say(*lines: str) -> None:
    console = _console()
    for line in lines:
        console.print(Text(printable(line)))


def warn(message: str) -> None:
    print(*map(printable, message.split("\n")), sep="\n", file=sys.stderr)


def print_table(table: "section.Table") -> None:
    """Figures too wide for the terminal go on in further tables, each with the rows' names."""
    columns = table.columns
    rows = [[printable(cell) for cell in row] for row in table.rows]
    widths = [
        2 + max(len(text) for text in ["", *column.heading.split(), *(row[at] for row in rows)])
        for at, column in enumerate(columns)
    ]
    names = [at for at, column in enumerate(columns) if column.is_text]
    parts = [list(names)]
    for at in range(len(columns)):
        if at not in names:
            too_wide = sum(widths[each] for each in [*parts[-1], at]) > _console().width
            if too_wide and len(parts[-1]) > len(names):
                parts.append(list(names))
            parts[-1].append(at)
    for number, part in enumerate(map(sorted, parts)):
        if number:
            say("")
        headings = [
            (
                fill(
                    columns[at].heading, widths[at] - 2 if sys.stdout.isatty() else UNLIMITED_WIDTH
                ),
                at in names,
            )
            for at in part
        ]
        print_cells(headings, [[row[at] for at in part] for row in rows])


def print_cells(headings: Sequence[tuple[str, bool]], rows: Sequence[Sequence[str]]) -> None:
    columns = [
        Column(
            Text("\n".join(map(printable, heading.split("\n")))),
            justify="left" if is_text else "right",
            overflow="fold",
        )
        for heading, is_text in headings
    ]
    table = Table(
        *columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)
    )
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    _console().print(table)


def print_section(shown: "section.Section") -> None:
    say(shown.title, "", *shown.findings)
    for table in shown.tables:
        say("", *filter(None, [table.caption]))
        print_table(table)
    if shown.tables:
        say("", shown.method)
