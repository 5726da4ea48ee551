"""Reading a sheet of cards, tiles or automata cards, as people save them."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from simkit.config.checking import checked
from simkit.config.files import blaming, read_text
from simkit.engine.game import MOST_ROWS, M, Model
from simkit.errors import BadInput, nearest
from simkit.names import plain

SEPARATORS = ",;\t|"
OTHER_HEADINGS = {"copies": "count", "color": "colour"}
MOST_TITLE_ROWS = 50

Line = tuple[int, list[str]]


def read_sheet(path: Path, model: type[M]) -> list[M]:
    with blaming(path):
        text = read_text(path)
        try:
            return _read_rows(_split(text, model), model)
        except csv.Error as error:
            raise BadInput(f"this is not a CSV file: {error}.") from None


def _split(text: str, model: type[Model]) -> list[Line]:
    """The rows from the header on, split by whichever separator gives the best header."""
    _, separator, start = max(
        (
            (len(set(_columns(cells, model).values())), separator, -start)
            for separator in SEPARATORS
            for start, (_, cells) in enumerate(islice(_rows(text, separator), MOST_TITLE_ROWS))
        ),
        default=(0, ",", 0),
    )
    rows = list(islice(_rows(text, separator), -start, -start + MOST_ROWS + 2))
    if len(rows) > MOST_ROWS + 1:
        raise BadInput(f"the sheet has more than the limit of {MOST_ROWS:,} rows.")
    if not rows:
        raise BadInput("the file is empty.")
    return rows


def _rows(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    for number, cells in enumerate(reader, 1):
        tidy = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in cells]
        if any(tidy):
            yield number, tidy


def _columns(headings: list[str], model: type[Model]) -> dict[int, str]:
    known = {plain(name): name for name in model.model_fields}
    known |= {other: name for other, name in OTHER_HEADINGS.items() if name in model.model_fields}
    return {
        place: known[plain(text)] for place, text in enumerate(headings) if plain(text) in known
    }


def _read_rows(rows: list[Line], model: type[M]) -> list[M]:
    (header_number, headings), *body = rows
    columns = _columns(headings, model)
    with blaming(f"row {header_number}"):
        _check_header(headings, columns, model)
    found = []
    mistakes = []
    for number, cells in body:
        given = {columns[at]: cell for at, cell in enumerate(cells) if at in columns and cell}
        if not given or cells == headings:
            continue
        try:
            with blaming(f"row {number}"):
                if any(cells[len(headings) :]):
                    raise BadInput(
                        "it has more cells than the header. Quote text with a separator."
                    )
                found.append(checked(model, given))
        except BadInput as error:
            mistakes.append(str(error))
    if mistakes:
        raise BadInput("\n".join(mistakes))
    if not found:
        raise BadInput("there are no rows below the header.")
    return found


def _check_header(headings: list[str], columns: dict[int, str], model: type[Model]) -> None:
    names = list(columns.values())
    absent = [name for name in model.model_fields if name not in names]
    for name in names:
        if names.count(name) > 1:
            raise BadInput(f"there are two columns for '{name}'.")
    # An extra column is harmless, but a misspelt one would leave its values out unnoticed.
    for place, heading in enumerate(headings):
        if place not in columns and (meant := nearest(heading, absent, closeness=0.75)):
            raise BadInput(f"unknown column '{heading}'. Did you mean '{meant}'?")
    if missing := [name for name in absent if model.model_fields[name].is_required()]:
        raise BadInput(f"the header lacks these columns: {', '.join(missing)}.")
