"""A copy of a user's file in which some rows of one sheet are edited."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from simkit.engine.rule_set import GERMAN, Row, cells_of, columns_of, lines_of
from simkit.files.mistakes import Mistakes, Place
from simkit.files.reading import read_bytes
from simkit.names import counted
from simkit.sheets.cell_edits import Cell, TableEdits, Value, value_text
from simkit.sheets.csv_editing import edit_csv
from simkit.sheets.csv_format import csv_bytes
from simkit.sheets.header import COUNT, Header
from simkit.sheets.reading import read_tab
from simkit.sheets.tab import Tab, TextRow, UnreadableCell
from simkit.sheets.tab_matching import WORKBOOKS, read_tabs
from simkit.sheets.writing import CSV

PLAIN_NUMBER = re.compile(r"0|-?[1-9]\d{0,14}")
CHANGES_HEADER = ("Cell", "Row", "Column", "Was", "Now", "Reason")
MOST_CELLS_NAMED = 8


class RowEdit(NamedTuple):
    """A row that changes, or that is added.

    Attributes:
        row: The row as it is to be.
        number: Its number in the file, or None if it is added.
        reasons: Why each cell changes, by column. An added row has one reason, under "".
    """

    row: Row
    number: int | None
    reasons: Mapping[str, str]


class Table(NamedTuple):
    """One sheet in the content of a file.

    Attributes:
        content: The whole file.
        suffix: The suffix of the file's name, in lower case.
        tab: The sheet's text.
        last_row: The number of its last row of data.
    """

    content: bytes
    suffix: str
    tab: Tab
    last_row: int


@dataclass
class Copy:
    """An edited copy of a file.

    Attributes:
        content: The whole file.
        with_old_results: The same, but with the results that formulas had before the edits.
        changes_tab: The name of the tab that lists the changes, if the copy is a workbook.
        notes: Sentences on what could not be kept.
        stale: The number of formulas that have lost their saved results.
        stale_cells: The row's number and the column of each cell of the sheet that is among them.
    """

    content: bytes
    with_old_results: bytes
    changes_tab: str | None = None
    notes: list[str] = field(default_factory=list)
    stale: int = 0
    stale_cells: list[tuple[int, str]] = field(default_factory=list)


def read_table(path: Path, last: Place, model: type[Row]) -> Table:
    """Read the sheet of `model`'s rows in the file at `path`, whose last row is at `last`."""
    tab = next(tab for tab in read_tabs(path, {"": model}) if tab.name == last.tab)
    return Table(read_bytes(path), path.suffix.lower(), tab, last.row or 0)


def new_table(sheet: str, rows: Sequence[Row], note: str, suffix: str) -> Table:
    """Return a new file with `suffix` that has the `rows` of a `sheet` under the title `note`."""
    lines = [[note], columns_of(rows), *lines_of(rows)]
    tab = Tab([TextRow(n, list(map(value_text, line))) for n, line in enumerate(lines, 1)])
    if suffix not in WORKBOOKS:
        return _text_table(lines, tab, suffix, len(lines))
    from simkit.sheets.xlsx.writing import WorkbookWriter  # openpyxl is slow to import

    book = WorkbookWriter(suffix)
    name = book.add_sheet(sheet, rows, note)
    return Table(book.to_bytes(), suffix, tab._replace(name=name), len(lines))


def converted(table: Table, sheet: str, note: str, suffix: str) -> Table:
    """Return a new file with `suffix` that has the values of a `sheet`, each in its place.

    A merged title is not among the values, so `note` is the title if the first row is free.
    """
    lines: list[list[Value]] = [[] for _ in range(table.tab.rows[-1].number)]
    for number, cells in table.tab.rows:
        lines[number - 1] = [_typed(cell) for cell in cells]
    lines[0] = lines[0] or [note]
    if suffix not in WORKBOOKS:
        return _text_table(lines, table.tab, suffix, table.last_row)
    from simkit.sheets.xlsx.writing import WorkbookWriter

    book = WorkbookWriter(suffix)
    name = book.add_cells(sheet, lines)
    return Table(book.to_bytes(), suffix, table.tab._replace(name=name), table.last_row)


def edited_copy(table: Table, model: type[Row], edits: Sequence[RowEdit], note: str) -> Copy:
    """Copy a file, with edits to one of its sheets.

    Args:
        table: The file and the sheet.
        model: The class of the sheet's rows.
        edits: The rows that change, and then those that are added.
        note: What a workbook's tab of changes says below its list.
    """
    _, header, further_copies = read_tab(table.tab, model, Place(), Mistakes())
    edits = [each for edit in edits for each in _for_every_copy(edit, further_copies)]
    columns = _column_numbers(table.tab, header, edits)
    added_columns = [column for column in columns if column not in header.columns.values()]
    cells: dict[Cell, Value] = {
        Cell(header.row.number, columns[column]): column for column in added_columns
    }
    new_rows = []
    for row, number, reasons in edits:
        values = cells_of(row, GERMAN if header.is_german else None)
        if number:
            cells |= {Cell(number, columns[column]): values[column] for column in reasons}
        else:
            new_rows.append({columns[column]: values[column] for column in columns})
    table_edits = TableEdits(cells, new_rows, table.last_row)
    if table.suffix in WORKBOOKS:
        copy = _edited_workbook(table, header, columns, edits, table_edits, note)
        firsts = {number: first for first in further_copies for number in further_copies[first]}
        copy.stale_cells = [(firsts.get(row, row), column) for row, column in copy.stale_cells]
    else:
        content, notes = edit_csv(table.content, table.tab.separator, table_edits)
        copy = Copy(content, content, notes=notes)
    copy.notes += [f"It has a new column, '{column}'." for column in added_columns]
    return copy


def _for_every_copy(edit: RowEdit, further_copies: Mapping[int, list[int]]) -> list[RowEdit]:
    """Repeat `edit` for each row of its card. A new number of copies goes into the first alone."""
    row = edit.row.but(count=0) if COUNT in edit.reasons else edit.row
    numbers = further_copies.get(edit.number or 0, [])
    return [edit, *(RowEdit(row, number, edit.reasons) for number in numbers)]


def _text_table(lines: Sequence[Sequence[object]], tab: Tab, suffix: str, last_row: int) -> Table:
    separator = "," if suffix == CSV else "\t"
    return Table(csv_bytes(lines, separator), suffix, tab._replace(separator=separator), last_row)


def _typed(cell: str) -> Value:
    if isinstance(cell, UnreadableCell):
        return ""
    return int(cell) if PLAIN_NUMBER.fullmatch(cell) else cell


def _column_numbers(tab: Tab, header: Header, edits: Sequence[RowEdit]) -> dict[str, int]:
    """Number the sheet's columns. One that the edits need and the file lacks goes on the right."""
    numbers = {column: index + 1 for index, column in header.columns.items()}
    needed = {
        column
        for row, number, reasons in edits
        for column in (reasons if number else row.model_dump(exclude_defaults=True))
    }
    width = max(len(row.cells) for row in tab.rows if row.number >= header.row.number)
    absent = [column for column in header.absent_columns if column in needed]
    return numbers | {column: number for number, column in enumerate(absent, width + 1)}


def _edited_workbook(
    table: Table,
    header: Header,
    columns: dict[str, int],
    edits: Sequence[RowEdit],
    table_edits: TableEdits,
    note: str,
) -> Copy:
    from simkit.sheets.xlsx.editing import WorkbookEditor

    name = str(table.tab.name)
    book = WorkbookEditor(table.content, name)
    new_number = book.apply(table_edits)
    old = {
        Cell(row.number, column): _typed(text)
        for row in table.tab.rows
        for column, text in enumerate(row.cells, 1)
    }
    lines: list[Sequence[Value]] = [CHANGES_HEADER]
    for row, number, reasons in edits:
        if not number:
            first = Cell(new_number, min(columns.values()))
            lines.append([f"{name}!{first}", row.key, "", "", "a new row", reasons[""]])
            new_number += 1
            continue
        for column, reason in reasons.items():
            cell = Cell(number, columns[column])
            heading = old.get(Cell(header.row.number, cell.column)) or column
            was = old.get(cell, "")
            if cell in book.replaced:
                was = f"{was}, from the formula {book.replaced[cell]}"
            lines.append([f"{name}!{cell}", row.key, heading, was, table_edits.cells[cell], reason])
    changes_tab = book.add_changes_tab(lines, note)
    with_old_results = book.to_bytes()
    stale = book.drop_stale_results()
    own = [formula.results for formula in stale if formula.tab == name]
    stale_cells = [
        (number, column)
        for column, index in columns.items()
        for area in own
        if area.left <= index <= area.right
        for number in range(area.top, area.bottom + 1)
    ]
    notes = book.notes
    if book.replaced:
        named = [str(cell) for cell in book.replaced][:MOST_CELLS_NAMED]
        more = " and others" if len(book.replaced) > len(named) else ""
        notes.append(
            f"A plain value takes the place of {counted(len(book.replaced), 'formula')}, in "
            f"{', '.join(named)}{more}. The tab '{changes_tab}' shows what was there."
        )
    return Copy(book.to_bytes(), with_old_results, changes_tab, notes, len(stale), stale_cells)
