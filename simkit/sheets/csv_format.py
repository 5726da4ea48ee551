"""Reading and writing CSV as spreadsheets do."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from simkit.engine.game import MOST_ROWS
from simkit.errors import BadInput
from simkit.files.reading import read_text
from simkit.sheets.tab import MOST_TITLE_ROWS, Tab, TextRow, clean_cell

SEPARATORS = ",;\t|"
MOST_LINES = MOST_TITLE_ROWS + MOST_ROWS + 2  # enough to see that there are too many
FORMULA = re.compile(r"'*[=+@-]")
END = "\0"  # a last line that no text has: it is swallowed only by a quote that is left open


def read_csv(path: Path, fit: Callable[[Tab], int]) -> Tab:
    """Split by whichever separator gives the best fit."""
    text = read_text(path)
    try:
        tabs = [Tab(list(islice(_lines(text, each), MOST_LINES))) for each in SEPARATORS]
    except csv.Error as error:
        raise BadInput(f"this is not a CSV file: {error}.") from None
    tab = max(tabs, key=fit)
    if tab.lines and (last := tab.lines[-1]).cells[-1].endswith(END):
        raise BadInput(f'row {last.number}: a quotation mark (") is never closed. Remove it.')
    return tab


def csv_bytes(lines: Iterable[Sequence[object]]) -> bytes:
    """With a byte order mark, without which Excel spoils umlauts."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_disarmed, cells) for cells in lines)
    return text.getvalue().encode("utf-8-sig")


def _lines(text: str, separator: str) -> Iterator[TextRow]:
    source = io.StringIO(f"{text}\n{END}", newline="")
    for number, row in enumerate(csv.reader(source, delimiter=separator, skipinitialspace=True), 1):
        cells = [_restored(clean_cell(cell)) for cell in row]
        if any(cells) and row != [END]:
            yield TextRow(number, cells)


def _disarmed(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def _restored(cell: str) -> str:
    return cell.removeprefix("'") if FORMULA.match(cell) else cell
