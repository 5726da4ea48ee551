"""What is to be written into a copy of a user's file, whatever its format."""

from collections.abc import Mapping
from typing import NamedTuple

Value = str | int | float | bool | None


class Cell(NamedTuple):
    """The position of a cell in a table.

    >>> str(Cell(7, 3)), str(Cell(1, 27))
    ('C7', 'AA1')

    Attributes:
        row: The number of its row, counting from 1.
        column: The number of its column, counting from 1.
    """

    row: int
    column: int

    def __str__(self) -> str:
        from openpyxl.utils import get_column_letter  # slow to import

        return f"{get_column_letter(self.column)}{self.row}"


class TableEdits(NamedTuple):
    """The edits to one table.

    Attributes:
        cells: The new value of each cell that changes.
        new_rows: The rows to add below the table, each with its values by the column's number.
        last_row: The number of the table's last row of data, whose look the new rows take.
    """

    cells: Mapping[Cell, Value]
    new_rows: list[dict[int, Value]]
    last_row: int


def value_text(value: object) -> str:
    """Return `value` as a person would type it into a cell, or after `--set`."""
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
