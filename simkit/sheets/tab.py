"""A table as text, whether it was a CSV file or one tab of a workbook."""

import re
import unicodedata
from typing import NamedTuple

MOST_TITLE_ROWS = 50
LAST_ROW_READ = 10_000
NUMBER = re.compile(r"[-+]?\d+(\.\d+)?([eE][-+]?\d+)?")


class UnreadableCell(str):
    """A cell with no usable value. Its text says why, in words that follow the column's name."""


class DateCell(UnreadableCell):
    """A workbook's cell that holds a date, which only a column of dates can use.

    Attributes:
        date: The date, as in 2026-03-14, with any time of day after it.
    """

    date: str


class TextRow(NamedTuple):
    """One row of a table, before its cells are given any meaning.

    Attributes:
        number: The row's number as a spreadsheet shows it, counting from 1.
        cells: The text of each cell, from left to right.
    """

    number: int
    cells: list[str]

    def cell(self, index: int) -> str:
        """Return the cell at `index`, which is empty if the row stops short of it."""
        return self.cells[index] if index < len(self.cells) else ""


class Tab(NamedTuple):
    """The text of a CSV file, or of one tab of a workbook.

    Attributes:
        rows: The rows that are not empty, from top to bottom.
        name: The tab's name, or None for a CSV file.
        hidden: Whether the workbook hides the tab.
        separator: The character between the cells of a CSV file.
        past_limit: If the table is too large and only a part was read, a sentence that says so.
    """

    rows: list[TextRow]
    name: str | None = None
    hidden: bool = False
    separator: str = ","
    past_limit: str | None = None

    @property
    def header_candidates(self) -> list[TextRow]:
        """The rows that are near enough to the top to be the header."""
        return self.rows[: MOST_TITLE_ROWS + 1]


def clean_cell(cell: str) -> str:
    """Return `cell` trimmed, with single spaces, and with its accents in Unicode's NFC form."""
    return " ".join(unicodedata.normalize("NFC", cell).split())


def error_cell(error: str) -> UnreadableCell:
    """Return the cell of a formula that shows an `error`, such as #REF!."""
    return UnreadableCell(f"shows the error {error}. Mend its formula.")


def number_in(cell: str) -> float | None:
    """Return the number that `cell` looks like, or None if it is empty or holds anything else."""
    text = cell.replace("\N{MINUS SIGN}", "-").replace(",", ".")
    return float(text) if NUMBER.fullmatch(text) else None
