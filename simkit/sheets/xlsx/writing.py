"""Writing a workbook that is pleasant to edit."""

import io
from collections.abc import Sequence
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter
from openpyxl.xml.constants import XLSM
from pydantic.fields import FieldInfo

from simkit.engine.rule_set import MOST_ROWS, Row, columns_of, lines_of
from simkit.files.validation import describe_allowed, field_bounds

CHOICES_TAB = "choices"
NARROWEST_COLUMN, WIDEST_COLUMN = 9, 95  # in characters
LINE_HEIGHT = 15
LONGEST_TAB_NAME = 31


class WorkbookWriter:
    """A workbook that is built in memory, one tab at a time.

    Args:
        suffix: The suffix of the file that it is for. Excel refuses content of the other kind.
    """

    def __init__(self, suffix: str = ".xlsx") -> None:
        self._book = _MacroWorkbook() if suffix == ".xlsm" else Workbook()
        self._book.remove(self._book.worksheets[0])
        self._choice_ranges: dict[tuple[object, ...], str] = {}

    def add_table(
        self, name: str, note: str, headings: Sequence[str], lines: Sequence[Sequence[object]]
    ) -> tuple[Worksheet, int]:
        """Add a tab with a table whose header stays in view.

        Args:
            name: The tab's name, which is cut to the length that Excel allows.
            note: Text to put above the header, or "" for none.
            headings: The heading of each column.
            lines: The values of each row.

        Returns:
            The new tab, and the number of the first row below its header.
        """
        tab: Worksheet = self._book.create_sheet(name[:LONGEST_TAB_NAME])
        header_row = 2 if note else 1
        widths = []
        for column, (heading, *cells) in enumerate(zip(headings, *lines, strict=True), 1):
            is_text = all(isinstance(cell, str) for cell in cells)
            for row, value in enumerate([heading, *cells], header_row):
                cell = _write_cell(tab, row, column, value)
                cell.alignment = Alignment(horizontal="left" if is_text else "center")
            tab.cell(header_row, column).font = Font(name="Calibri", size=11, bold=True)
            tab.cell(header_row, column).fill = PatternFill("solid", fgColor="DDE8D5")
            longest = max(len(str(value)) for value in [heading, *cells])
            widths.append(min(max(longest + 3, NARROWEST_COLUMN), WIDEST_COLUMN))
            tab.column_dimensions[get_column_letter(column)].width = widths[-1]
        if note:
            _write_cell(tab, 1, 1, note).alignment = Alignment(wrap_text=True, vertical="top")
            tab.merge_cells(f"A1:{get_column_letter(len(headings))}1")
            tab.row_dimensions[1].height = LINE_HEIGHT * (len(note) // sum(widths) + 2)
        tab.freeze_panes = f"A{header_row + 1}"
        tab.page_setup.fitToHeight = 0
        tab.page_setup.fitToPage = True
        return tab, header_row + 1

    def add_sheet(self, name: str, rows: Sequence[Row], note: str) -> str:
        """Add a tab for one of a game's sheets, with drop-downs and warnings for its columns.

        Args:
            name: The tab's name.
            rows: One or more rows.
            note: Text to put above the header, or "" for none.

        Returns:
            The name that the tab was given.
        """
        model, columns = type(rows[0]), columns_of(rows)
        tab, first_row = self.add_table(name, note, columns, lines_of(rows))
        for number, column in enumerate(columns, 1):
            letter, field = get_column_letter(number), model.model_fields[column]
            cells = f"{letter}{first_row}:{letter}{first_row + MOST_ROWS - 1}"
            self.add_validation(tab, cells, field, model.drop_downs().get(column, ()))
        return tab.title

    def add_cells(self, name: str, lines: Sequence[Sequence[object]]) -> str:
        """Add a plain tab with `lines` of values, and return `name` as far as it fits."""
        tab: Worksheet = self._book.create_sheet(name[:LONGEST_TAB_NAME])
        for row, line in enumerate(lines, 1):
            for column, value in enumerate(line, 1):
                _write_cell(tab, row, column, value)
                size = tab.column_dimensions[get_column_letter(column)]
                if sum(map(bool, line)) > 1:  # a title runs on into the empty cells beside it
                    size.width = max(size.width, min(len(str(value)) + 3, WIDEST_COLUMN))
        return tab.title

    def add_validation(
        self, tab: Worksheet, cells: str, field: FieldInfo, choices: Sequence[object] = ()
    ) -> None:
        """Give cells a drop-down, or else a warning of a whole number that is out of range.

        Neither forbids any value. Cells with no choices and no range are left as they are.

        Args:
            tab: The tab that the cells are in.
            cells: Their range, such as "B2:B9".
            field: The definition of the value that they hold.
            choices: What the drop-down offers. A boolean field needs none to be given.
        """
        if not choices and field.annotation is bool:
            choices = [True, False]
        if choices:
            rule = DataValidation(
                "list", self._choice_range(tuple(choices)), showErrorMessage=False
            )
        elif field.annotation is int and (bounds := field_bounds(field)):
            rule = DataValidation("whole", str(bounds[0]), str(bounds[1]), showErrorMessage=True)
            rule.errorStyle = "warning"
            rule.error = f"Type a whole number from {describe_allowed(field)}."
        else:
            return
        rule.allowBlank = True
        rule.add(cells)
        tab.add_data_validation(rule)

    def _choice_range(self, choices: tuple[object, ...]) -> str:
        """Reserve cells of a hidden tab for `choices`, and return their range.

        A list that is written into the drop-down's own rule holds only 255 characters.
        """
        letter = get_column_letter(len(self._choice_ranges) + 1)
        cells = f"{CHOICES_TAB}!${letter}$1:${letter}${len(choices)}"
        return self._choice_ranges.setdefault(choices, cells)

    def to_bytes(self) -> bytes:
        """Finish the workbook and return the content of its file. Call this only once."""
        if self._choice_ranges:
            tab = self._book.create_sheet(CHOICES_TAB)
            tab.sheet_state = "hidden"
            for column, choices in enumerate(self._choice_ranges, 1):
                for row, choice in enumerate(choices, 1):
                    _write_cell(tab, row, column, choice)
        data = io.BytesIO()
        _MemoryWriter(self._book, ZipFile(data, "w", ZIP_DEFLATED)).save()
        return data.getvalue()


class _MacroWorkbook(Workbook):
    mime_type = XLSM


class _MemoryWriter(ExcelWriter):
    """A writer that needs no temporary files. openpyxl's own fails on a full disk."""

    _archive: ZipFile

    def write_worksheet(self, ws: Any) -> None:
        """Write the tab `ws` straight into the archive."""
        tab = WorksheetWriter(ws, io.BytesIO())
        tab.write()
        self._archive.writestr(ws.path.removeprefix("/"), tab.read())
        self.manifest.append(ws)


def _write_cell(tab: Worksheet, row: int, column: int, value: Any) -> Any:
    cell: Any = tab.cell(row, column)
    if not isinstance(value, str):
        cell.value = value
    elif value:
        cell.value = ILLEGAL_CHARACTERS_RE.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
        if cell.data_type != "s":  # taken for a formula or an error
            cell.data_type, cell.quotePrefix = "s", True
    return cell
