"""Reading and writing CSV as spreadsheets do."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from simkit.errors import BadInput
from simkit.files.reading import read_text
from simkit.sheets.tab import LAST_ROW_READ, Tab, TextRow, clean_cell, error_cell

SEPARATORS = ",;\t|"
FORMULA = re.compile(r"'*[=+@-]")
# What a spreadsheet saves in place of the result of a broken formula, in English and German.
ERRORS = {"#REF!", "#N/A", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#BEZUG!", "#NV", "#WERT!"}
# This is added as a last line. No text holds it, so it ends up in a cell only if a quote is open.
END_MARKER = "\0"


def read_csv(path: Path, score: Callable[[Tab], int]) -> Tab:
    """Read a text file as a table, trying each separator.

    Args:
        path: The file.
        score: A function that says how well a table fits what the caller expects.

    Returns:
        The table with the highest score.

    Raises:
        BadInput: If the file cannot be read as CSV, or has a quotation mark that is never closed.
    """
    text = read_text(path)
    try:
        tabs = [
            Tab(list(islice(_parse_rows(text, separator), LAST_ROW_READ + 1)), separator=separator)
            for separator in SEPARATORS
        ]
    except csv.Error as error:
        raise BadInput(f"this is not a CSV file: {error}.") from None
    tab = max(tabs, key=score)
    if tab.rows and tab.rows[-1].cells[-1].endswith(END_MARKER):
        number = tab.rows[-1].number
        raise BadInput(f'row {number}: a quotation mark (") is never closed. Remove it.')
    if len(tab.rows) > LAST_ROW_READ:
        return tab._replace(past_limit=f"it has more than the limit of {LAST_ROW_READ:,} rows.")
    return tab


def csv_bytes(rows: Iterable[Sequence[object]], separator: str = ",") -> bytes:
    """Return `rows` as a UTF-8 CSV file, in which no text can run as a formula.

    The file begins with a byte order mark, without which Excel spoils umlauts.
    """
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(escape_formula, cells) for cells in rows)
    return text.getvalue().encode("utf-8-sig")


def _parse_rows(text: str, separator: str) -> Iterator[TextRow]:
    source = io.StringIO(f"{text}\n{END_MARKER}", newline="")
    for number, row in enumerate(csv.reader(source, delimiter=separator, skipinitialspace=True), 1):
        cells = [_unescape_formula(clean_cell(cell)) for cell in row]
        cells = [error_cell(cell) if cell in ERRORS else cell for cell in cells]
        if any(cells) and row != [END_MARKER]:
            yield TextRow(number, cells)


def escape_formula(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def _unescape_formula(cell: str) -> str:
    return cell.removeprefix("'") if FORMULA.match(cell) else cell
