"""Writing a sheet that reads back the same."""

from collections.abc import Sequence
from pathlib import Path

from simkit.engine.game import Row
from simkit.files.output_paths import check_output_path
from simkit.files.writing import write_new
from simkit.sheets.csv_format import csv_bytes

CSV, XLSX = ".csv", ".xlsx"


def write_sheet(sheet: str, rows: Sequence[Row], path: Path, note: str = "") -> None:
    """One or more rows as CSV or a workbook, by the suffix. The note goes above the header."""
    check_output_path(path, CSV, XLSX)
    if path.suffix.lower() == CSV:
        write_new(path, sheet_as_csv(rows, note))
    else:
        from simkit.sheets.xlsx_writing import WorkbookWriter

        book = WorkbookWriter()
        book.add_sheet(sheet, rows, note)
        write_new(path, book.to_bytes())


def sheet_as_csv(rows: Sequence[Row], note: str) -> bytes:
    title = [[" ".join(note.split())]] if note else []
    cells = [list(row.model_dump(mode="json").values()) for row in rows]
    return csv_bytes([*title, list(type(rows[0]).model_fields), *cells])
