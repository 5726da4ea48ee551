"""Writing a sheet that reads back the same."""

from collections.abc import Sequence
from pathlib import Path

from simkit.config.csv_format import csv_bytes
from simkit.config.files import check_absent, write_new
from simkit.engine.game import Row
from simkit.errors import BadInput

CSV, XLSX = ".csv", ".xlsx"


def check_new_sheet(path: Path) -> None:
    """Refuse a bad place for a sheet before any time is spent on finding its rows."""
    if path.suffix.lower() not in (CSV, XLSX):
        raise BadInput(f"a sheet's name ends in {CSV} or {XLSX}, unlike {path}.")
    check_absent(path)
    if not path.parent.is_dir():
        raise BadInput(f"cannot write {path}: there is no folder {path.parent}.")


def write_sheet(sheet: str, rows: Sequence[Row], path: Path, note: str = "") -> None:
    """One or more rows as CSV or a workbook, by the suffix. The note goes above the header."""
    check_new_sheet(path)
    if path.suffix.lower() == CSV:
        write_new(path, sheet_as_csv(rows, note))
    else:
        from simkit.config.xlsx_writing import Book

        book = Book()
        book.add_sheet(sheet, rows, note)
        write_new(path, book.finished())


def sheet_as_csv(rows: Sequence[Row], note: str) -> bytes:
    title = [[" ".join(note.split())]] if note else []
    cells = [list(row.model_dump(mode="json").values()) for row in rows]
    return csv_bytes([*title, list(type(rows[0]).model_fields), *cells])
