"""Writing a sheet that reads back the same."""

from collections.abc import Sequence
from pathlib import Path

from simkit.engine.rule_set import Row, columns_of, lines_of
from simkit.files.writing import check_output_path, write_new
from simkit.sheets.csv_format import csv_bytes

CSV, XLSX = ".csv", ".xlsx"


def write_sheet(sheet: str, rows: Sequence[Row], path: Path, note: str = "") -> None:
    """Write a sheet to a new file.

    Args:
        sheet: The sheet's name, which a workbook gives to its tab.
        rows: One or more rows.
        path: The new file. Its suffix, `.csv` or `.xlsx`, decides the format.
        note: Text to put above the header, if any.

    Raises:
        BadInput: If the path is taken, has another suffix, or cannot be written to.
    """
    check_output_path(path, CSV, XLSX)
    if path.suffix.lower() == CSV:
        write_new(path, sheet_as_csv(rows, note))
    else:
        from simkit.sheets.xlsx.writing import WorkbookWriter

        book = WorkbookWriter()
        book.add_sheet(sheet, rows, note)
        write_new(path, book.to_bytes())


def sheet_as_csv(rows: Sequence[Row], note: str) -> bytes:
    """Return a CSV file of one or more `rows`, with any `note` on a line above the header."""
    title = [[" ".join(note.split())]] if note else []
    return csv_bytes([*title, columns_of(rows), *lines_of(rows)])
