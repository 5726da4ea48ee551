"""A table as text, whether it was a CSV file or one tab of a workbook."""

import unicodedata
from typing import NamedTuple

MOST_TITLE_ROWS = 50


class UnreadableCell(str):
    """A cell with no usable value. Its text says why, in words that follow the column's name."""


class TextRow(NamedTuple):
    """One row of a table, before its cells are given any meaning.

    Attributes:
        number: The row's number as a spreadsheet shows it, counting from 1.
        cells: The text of each cell, from left to right.
    """

    number: int
    cells: list[str]


class Tab(NamedTuple):
    """The text of a CSV file, or of one tab of a workbook.

    Attributes:
        rows: The rows that are not empty, from top to bottom.
        name: The tab's name, or None for a CSV file.
        hidden: Whether the workbook hides the tab.
        separator: The character between the cells of a CSV file.
    """

    rows: list[TextRow]
    name: str | None = None
    hidden: bool = False
    separator: str = ","

    @property
    def header_candidates(self) -> list[TextRow]:
        """The rows that are near enough to the top to be the header."""
        return self.rows[: MOST_TITLE_ROWS + 1]


def clean_cell(cell: str) -> str:
    """Return `cell` trimmed, with single spaces, and with its accents in Unicode's NFC form."""
    return " ".join(unicodedata.normalize("NFC", cell).split())
