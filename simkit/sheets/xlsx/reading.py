"""Reading the tabs of a workbook as text."""

import io
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree
from openpyxl import load_workbook
from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from simkit.errors import BadInput
from simkit.files.reading import read_bytes
from simkit.sheets.cell_edits import Cell
from simkit.sheets.tab import (
    LAST_ROW_READ,
    DateCell,
    Tab,
    TextRow,
    UnreadableCell,
    clean_cell,
    error_cell,
)
from simkit.sheets.xlsx.package import unescaped

MOST_UNPACKED_BYTES = 200_000_000
MOST_TABS = 100
LAST_COLUMN_READ = 200
MERGED_RANGE = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
# A Strict Open XML workbook has its own names for the namespaces, which openpyxl does not know.
STRICT, USUAL = b"http://purl.oclc.org/ooxml/", b"http://schemas.openxmlformats.org/"
NAMESPACES = {
    STRICT + b"spreadsheetml/main": USUAL + b"spreadsheetml/2006/main",
    STRICT + b"officeDocument/relationships": USUAL + b"officeDocument/2006/relationships",
}

Grid = dict[int, dict[int, str]]  # the cells that are not empty, by row and column


def read_xlsx(path: Path) -> list[Tab]:
    """Return every tab of the workbook at `path`, with each formula's saved result.

    Raises:
        BadInput: If the file is not a readable workbook, or is past a limit on its size.
    """
    data = io.BytesIO(read_bytes(path))
    try:
        # openpyxl warns of each feature that it would lose on saving.
        with warnings.catch_warnings(action="ignore"):
            return _read_tabs(data)
    except BadInput:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise BadInput(
            "this is not an .xlsx workbook, or it is damaged or has a password. "
            "Open it, and save it as .xlsx or CSV."
        ) from None


def _read_tabs(data: io.BytesIO) -> list[Tab]:
    archive = ZipFile(data)
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise BadInput(
            f"the workbook unpacks to more than the limit of {MOST_UNPACKED_BYTES:,} bytes. "
            "Copy its tables to a new one."
        )
    if any(STRICT in archive.read(name) for name in archive.namelist() if name.endswith(".rels")):
        data = _with_usual_namespaces(archive)
    value_sheets: list[Any] = load_workbook(data, read_only=True, data_only=True).worksheets
    if not value_sheets:
        raise BadInput("no tab of this workbook can be read. Open it, and save it as .xlsx or CSV.")
    if len(value_sheets) > MOST_TABS:
        raise BadInput(f"the workbook has more than the limit of {MOST_TABS} tabs.")
    tabs = []
    for sheet, formula_sheet in zip(
        value_sheets, load_workbook(data, read_only=True).worksheets, strict=True
    ):
        grid = _read_grid(sheet, formula_sheet)
        xml = archive.read(sheet._worksheet_path)
        # Only openpyxl's mode that loads every cell would tell which are merged.
        for cells in MERGED_RANGE.findall(xml):
            _unmerge(grid, CellRange(cells.decode()))
        name, hidden = unescaped(sheet.title), sheet.sheet_state != "visible"
        tabs.append(Tab(_text_rows(grid), name, hidden, past_limit=_past_limit(xml, name)))
    return tabs


def _past_limit(xml: bytes, name: str) -> str | None:
    """Name the first value that lies outside the corner of a tab that is read, if one does.

    Formatting alone can stretch a tab to a million rows, which openpyxl would take minutes over.
    """
    number = 0
    for _, row in etree.iterparse(io.BytesIO(xml), tag="{*}row", resolve_entities=False):
        number, column = int(float(row.get("r", number + 1))), 0
        for cell in row.iterfind("{*}c") if row.find("{*}c/*") is not None else ():
            column = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else column + 1
            is_outside = number > LAST_ROW_READ or column > LAST_COLUMN_READ
            if is_outside and (cell.findtext("{*}v") or cell.findtext("{*}is//{*}t")):
                return (
                    f"the tab '{name}' has a value in {Cell(number, column)}, past the limit of "
                    f"{LAST_ROW_READ:,} rows and {LAST_COLUMN_READ} columns. Move or delete it."
                )
        row.clear()
    return None


def _with_usual_namespaces(strict: ZipFile) -> io.BytesIO:
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED, compresslevel=1) as usual:
        for name in strict.namelist():
            part = strict.read(name)
            for old, new in NAMESPACES.items():
                part = part.replace(old, new)
            usual.writestr(name, part)
    return data


def _read_grid(value_sheet: Any, formula_sheet: Any) -> Grid:
    """Read a tab's filled cells from two views of it: with results, and with formulas."""
    grid: Grid = {}
    rows = zip(_iter_rows(value_sheet), _iter_rows(formula_sheet), strict=True)
    for number, (values, formulas) in enumerate(rows, 1):
        cells = {}
        for column, formula in enumerate(formulas, 1):
            if formula.value is None:
                continue
            if text := _cell_text(values[column - 1]):
                cells[column] = text
        if cells:
            grid[number] = cells
    return grid


def _iter_rows(sheet: Any) -> Iterator[Any]:
    rows: Iterator[Any] = sheet.iter_rows(1, LAST_ROW_READ, 1, LAST_COLUMN_READ)
    return rows


def _cell_text(cell: Any) -> str:
    """Return the text that is shown in a cell that has something typed in it."""
    if cell.value is None and cell.data_type == "str":
        return ""
    if cell.value is None:
        return UnreadableCell("is a formula with no saved result. Open the workbook and save it.")
    if cell.data_type == "e":
        return error_cell(cell.value)
    if cell.data_type == "d":
        text = DateCell("has been turned into a date. Format it as text and type it again.")
        text.date = str(cell.value).removesuffix(" 00:00:00")
        return text
    if isinstance(cell.value, float):
        return f"{cell.value:.15g}"  # as many digits as a spreadsheet keeps
    return clean_cell(unescaped(str(cell.value)))


def _unmerge(grid: Grid, merged: CellRange) -> None:
    """Copy a merged cell to every row that it spans, and a number to every column too."""
    first_row = grid.get(merged.min_row, {})
    text = first_row.get(merged.min_col)
    if not text:
        return
    if len(first_row) == 1 and merged.max_col > merged.min_col:
        del grid[merged.min_row]  # a title, or a heading between groups of rows
        return
    last_column = min(merged.max_col, LAST_COLUMN_READ) if text.isdecimal() else merged.min_col
    for row in range(merged.min_row, min(merged.max_row, LAST_ROW_READ) + 1):
        if row in grid:
            grid[row] |= dict.fromkeys(range(merged.min_col, last_column + 1), text)


def _text_rows(grid: Grid) -> list[TextRow]:
    last_column = max((max(cells) for cells in grid.values()), default=0)
    columns = range(1, last_column + 1)
    return [
        TextRow(row, [cells.get(column, "") for column in columns]) for row, cells in grid.items()
    ]
