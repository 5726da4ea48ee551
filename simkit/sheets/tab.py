"""A table as text, whether it was a CSV file or one tab of a workbook."""

import unicodedata
from typing import NamedTuple

MOST_TITLE_ROWS = 50


class UnreadableCell(str):
    """In place of a cell that has no usable value: why not."""


class TextRow(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]


class Tab(NamedTuple):
    lines: list[TextRow]  # without the empty ones
    name: str | None = None
    hidden: bool = False

    @property
    def top(self) -> list[TextRow]:
        """The lines that could be the header."""
        return self.lines[: MOST_TITLE_ROWS + 1]


def clean_cell(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).split())
