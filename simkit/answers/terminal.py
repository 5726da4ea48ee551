"""Printing a result. Whatever a user named is plain text, never markup or control codes."""

import json
import sys
from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from textwrap import fill
from typing import Any

import rich.table
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from simkit.answers.result import Column, Result, Row, Section, Table
from simkit.names import printable

# A pipe has no width, and a line broken to fit none would defeat grep.
UNLIMITED_WIDTH = 100_000
MOST_ROWS_SHOWN = 2000
COLUMN_GAP = 2
# The config of a run that holds a learned bot would fill thousands of lines.
LONGEST_CELL, SHORTENED_CELL = 100_000, 1000


def _console() -> Console:
    return Console(width=None if sys.stdout.isatty() else UNLIMITED_WIDTH)


def print_lines(*lines: str) -> None:
    """Print each of `lines` to standard output, as plain text."""
    for line in map(printable, lines):
        if sys.stdout.isatty():
            _console().print(Text(line))  # which breaks it between words
        else:
            print(line, flush=True)


def warn(message: str) -> None:
    """Print `message` to standard error, as plain text. It may have several lines."""
    print(*map(printable, message.split("\n")), sep="\n", file=sys.stderr)


def print_result(result: Result) -> None:
    """Print the sections of `result`, and then write its files and say so."""
    blocks = [block for section in result.sections for block in _blocks(section) if block]
    try:
        for number, block in enumerate(blocks):
            if number:
                print_lines("")
            if isinstance(block, Table):
                _print_table(block)
            else:
                print_lines(*block)
    finally:  # a reader such as `head` may have closed the pipe
        if result.write_files:
            print_lines(*result.write_files().lines)


def print_json(result: Result) -> None:
    """Write the files of `result`, and print its figures as one line of JSON even if that fails."""
    figures = result.figures
    try:
        if result.write_files and (more := result.write_files().figures):
            figures = {**figures, **more}
    finally:
        print(json.dumps(figures, default=_as_json, allow_nan=False))


def rows_result(rows: Sequence[Row]) -> Result:
    """Return a result that is just these `rows`, with their keys as headings."""
    if not rows:
        return Result(rows, [Section("", ["No rows."])])
    columns = [Column(key, partial(_cell_text, key), is_text=True) for key in rows[0]]
    return Result(rows, [Section("", [], tables=[Table(columns, rows, keeps_empty=True)])])


def _cell_text(key: str, row: Row) -> str:
    text = "" if row[key] is None else str(row[key])
    if len(text) <= LONGEST_CELL:
        return text
    return f"{text[:SHORTENED_CELL]}... ({len(text):,} characters, which --json prints)"


def _as_json(value: Any) -> object:
    # A frame is known by its method, as polars is slow to import.
    return value.to_dicts() if hasattr(value, "to_dicts") else str(value)


def _blocks(section: Section) -> list[Sequence[str] | Table]:
    """Return what is printed of `section`, with a blank line between each part and the next."""
    title = [section.title] if section.title else []
    how = f"{section.method} {section.sample}".strip()
    method = [how] if section.tables and how else []
    return [title, section.findings, *section.tables, method]


def _print_table(table: Table) -> None:
    """Print `table`, in several parts if it is too wide for the terminal."""
    if table.caption:
        print_lines(table.caption)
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
        _print_cells(headings, [[row[index] for index in part] for row in rows])


def _split_to_fit(columns: Sequence[Column], widths: list[int]) -> list[list[int]]:
    """Return the indexes of each part's columns. Text columns name the rows, so all have them."""
    text_columns = [index for index, column in enumerate(columns) if column.is_text]
    parts, most = [list(text_columns)], _console().width
    for index, column in enumerate(columns):
        if column.is_text:
            continue
        width = widths[index] + sum(widths[placed] for placed in parts[-1])
        if width > most and len(parts[-1]) > len(text_columns):
            parts.append(list(text_columns))
        parts[-1].append(index)
    return [sorted(part) for part in parts]


def _print_cells(headings: Sequence[tuple[str, bool]], rows: Sequence[Sequence[str]]) -> None:
    """Print `rows` under `headings`, each with whether it holds text, which is aligned left."""
    heading_lines = [[*map(printable, heading.split("\n"))][::-1] for heading, _ in headings]
    top = [*zip_longest(*heading_lines, fillvalue="")][::-1]
    widths = [max(map(cell_len, column)) for column in zip(*top, *rows, strict=True)]
    whole_width = sum(widths) + COLUMN_GAP * (len(widths) - 1)
    if whole_width > _console().width:
        _print_wrapped(headings, rows)
        return

    def line(cells: Sequence[str]) -> str:
        padded = []
        for cell, width, (_, is_text) in zip(cells, widths, headings, strict=True):
            spaces = " " * (width - cell_len(cell))
            padded.append(cell + spaces if is_text else spaces + cell)
        return (" " * COLUMN_GAP).join(padded)

    console = _console()
    console.out("\n".join(map(line, top)), style="bold", highlight=False)
    rule = "-" if console.options.ascii_only else "─"
    print(rule * whole_width, *map(line, rows), sep="\n", flush=True)


def _print_wrapped(headings: Sequence[tuple[str, bool]], rows: Sequence[Sequence[str]]) -> None:
    """Print cells that need several lines. rich can, but takes seconds over a large table."""
    columns = [
        rich.table.Column(
            Text("\n".join(map(printable, heading.split("\n")))),
            justify="left" if is_text else "right",
            overflow="fold",
        )
        for heading, is_text in headings
    ]
    table = rich.table.Table(
        *columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)
    )
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    _console().print(table)
