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
    from simkit.answers import result as section

# A pipe has no width, and a line broken to fit none would defeat grep.
UNLIMITED_WIDTH = 100_000
MOST_ROWS_SHOWN = 2000
COLUMN_GAP = 2


def _console() -> Console:
    return Console(width=None if sys.stdout.isatty() else UNLIMITED_WIDTH)


def print_lines(*lines: str) -> None:
    """Print each of `lines` to standard output, as plain text."""
    console = _console()
    for line in lines:
        console.print(Text(printable(line)))


def warn(message: str) -> None:
    """Print `message` to standard error, as plain text. It may have several lines."""
    print(*map(printable, message.split("\n")), sep="\n", file=sys.stderr)


def print_table(table: "section.Table") -> None:
    """Print `table`, in several parts if it is too wide for the terminal."""
    columns = table.columns
    rows = [[printable(cell) for cell in row] for row in table.rows]
    widths = []
    for index, column in enumerate(columns):
        texts = column.heading.split() + [row[index] for row in rows]
        widths.append(COLUMN_GAP + max(map(len, texts), default=0))
    for number, part in enumerate(_split_to_fit(columns, widths)):
        if number:
            print_lines("")
        headings = []
        for index in part:
            width = widths[index] - COLUMN_GAP if sys.stdout.isatty() else UNLIMITED_WIDTH
            headings.append((fill(columns[index].heading, width), columns[index].is_text))
        print_cells(headings, [[row[index] for index in part] for row in rows])


def _split_to_fit(columns: "Sequence[section.Column]", widths: list[int]) -> list[list[int]]:
    """Return the indexes of each part's columns. Text columns name the rows, so all have them."""
    text_columns = [index for index, column in enumerate(columns) if column.is_text]
    parts = [list(text_columns)]
    for index, column in enumerate(columns):
        if column.is_text:
            continue
        width = widths[index] + sum(widths[placed] for placed in parts[-1])
        if width > _console().width and len(parts[-1]) > len(text_columns):
            parts.append(list(text_columns))
        parts[-1].append(index)
    return [sorted(part) for part in parts]


def print_cells(headings: Sequence[tuple[str, bool]], rows: Sequence[Sequence[str]]) -> None:
    """Print a table of ready-made text.

    Args:
        headings: For each column, its heading and whether it holds text, which is aligned left.
        rows: The text of every cell, row by row.
    """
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


def print_section(write_up: "section.Section") -> None:
    """Print the title and findings of `write_up`, then any tables and their method."""
    print_lines(write_up.title, "", *write_up.findings)
    for table in write_up.tables:
        print_lines("")
        if table.caption:
            print_lines(table.caption)
        print_table(table)
    if write_up.tables:
        print_lines("", write_up.method)
