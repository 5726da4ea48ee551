"""Writing a workbook that is pleasant to edit. openpyxl is slow to import, so import this late."""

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
from pydantic.fields import FieldInfo

from simkit.engine.game import MOST_ROWS, Row
from simkit.files.validation import describe_allowed, field_bounds

CHOICES_TAB = "choices"
NARROWEST, WIDEST = 9, 95  # of a column, in characters
LINE_HEIGHT = 15
LONGEST_TAB_NAME = 31


class WorkbookWriter:
    def __init__(self) -> None:
        self._book = Workbook()
        self._book.remove(self._book.worksheets[0])
        self._lists: dict[tuple[object, ...], str] = {}

    def add_table(
        self, name: str, note: str, headings: Sequence[str], lines: Sequence[Sequence[object]]
    ) -> tuple[Worksheet, int]:
        """The new tab, and the number of the first row below its header."""
        tab: Worksheet = self._book.create_sheet(name[:LONGEST_TAB_NAME])
        top = 2 if note else 1
        widths = []
        for column, (heading, *cells) in enumerate(zip(headings, *lines, strict=True), 1):
            is_text = all(isinstance(cell, str) for cell in cells)
            for row, value in enumerate([heading, *cells], top):
                cell = _put(tab, row, column, value)
                cell.alignment = Alignment(horizontal="left" if is_text else "center")
            tab.cell(top, column).font = Font(name="Calibri", size=11, bold=True)
            tab.cell(top, column).fill = PatternFill("solid", fgColor="DDE8D5")
            longest = max(len(str(value)) for value in [heading, *cells])
            widths.append(min(max(longest + 3, NARROWEST), WIDEST))
            tab.column_dimensions[get_column_letter(column)].width = widths[-1]
        if note:
            _put(tab, 1, 1, note).alignment = Alignment(wrap_text=True, vertical="top")
            tab.merge_cells(f"A1:{get_column_letter(len(headings))}1")
            tab.row_dimensions[1].height = LINE_HEIGHT * (len(note) // sum(widths) + 2)
        tab.freeze_panes = f"A{top + 1}"
        tab.page_setup.fitToHeight = 0
        tab.page_setup.fitToPage = True
        return tab, top + 1

    def add_sheet(self, name: str, rows: Sequence[Row], note: str) -> None:
        model = type(rows[0])
        lines = [list(row.model_dump(mode="json").values()) for row in rows]
        tab, first = self.add_table(name, note, list(model.model_fields), lines)
        for number, (column, field) in enumerate(model.model_fields.items(), 1):
            letter = get_column_letter(number)
            cells = f"{letter}{first}:{letter}{first + MOST_ROWS - 1}"
            self.add_validation(tab, cells, field, model.drop_downs().get(column, ()))

    def add_validation(
        self, tab: Worksheet, cells: str, field: FieldInfo, choices: Sequence[object] = ()
    ) -> None:
        """A drop-down, which forbids nothing, or a warning of a number that is out of range."""
        choices = choices or ([True, False] if field.annotation is bool else [])
        if choices:
            rule = DataValidation("list", self._list(tuple(choices)), showErrorMessage=False)
        elif field.annotation is int and (ends := field_bounds(field)):
            rule = DataValidation("whole", str(ends[0]), str(ends[1]), showErrorMessage=True)
            rule.errorStyle, rule.error = (
                "warning",
                f"Type a whole number from {describe_allowed(field)}.",
            )
        else:
            return
        rule.allowBlank = True
        rule.add(cells)
        tab.add_data_validation(rule)

    def _list(self, choices: tuple[object, ...]) -> str:
        """Where the choices will be: a list written into its rule holds only 255 characters."""
        letter = get_column_letter(len(self._lists) + 1)
        cells = f"{CHOICES_TAB}!${letter}$1:${letter}${len(choices)}"
        return self._lists.setdefault(choices, cells)

    def to_bytes(self) -> bytes:
        if self._lists:
            tab = self._book.create_sheet(CHOICES_TAB)
            tab.sheet_state = "hidden"
            for column, choices in enumerate(self._lists, 1):
                for row, choice in enumerate(choices, 1):
                    _put(tab, row, column, choice)
        data = io.BytesIO()
        _MemoryWriter(self._book, ZipFile(data, "w", ZIP_DEFLATED)).save()
        return data.getvalue()


class _MemoryWriter(ExcelWriter):
    """openpyxl's own writer puts each tab in a temporary file, which fails on a full disk."""

    _archive: ZipFile

    def write_worksheet(self, ws: Any) -> None:
        tab = WorksheetWriter(ws, io.BytesIO())
        tab.write()
        self._archive.writestr(ws.path.removeprefix("/"), tab.read())
        self.manifest.append(ws)


def _put(tab: Worksheet, row: int, column: int, value: Any) -> Any:
    cell: Any = tab.cell(row, column)
    if not isinstance(value, str):
        cell.value = value
    elif value:
        cell.value = ILLEGAL_CHARACTERS_RE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        if cell.data_type != "s":  # taken for a formula or an error
            cell.data_type, cell.quotePrefix = "s", True
    return cell
