"""Reading a sheet of cards, tiles or automata cards, as people save them."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from simkit.engine.game import GERMAN, MOST_ROWS, Row
from simkit.files.mistakes import Mistakes, Place, notify_ignored
from simkit.files.validation import validate_with_errors
from simkit.names import means_nothing, normalize_name
from simkit.sheets.header import (
    Header,
    checked_header,
    find_header,
    name_extra_columns,
    note_doubtful_count,
)
from simkit.sheets.tab import Tab, TextRow, UnreadableCell
from simkit.sheets.tab_matching import Models, find_tabs

TOTALS = ("total", "totals", "sum", "summe", "gesamt", "insgesamt")

R = TypeVar("R", bound=Row)


class Sheet(NamedTuple):
    rows: dict[Place, Row]  # the good ones
    known_headings: int


def read_sheets(path: Path, models: Models, mistakes: Mistakes) -> dict[str, Sheet]:
    """Whichever of these sheets a CSV file or workbook has."""
    tabs = {}
    with mistakes.caught_at(Place(path)):
        tabs = find_tabs(path, models)
    return {
        sheet: _read_tab(tab, models[sheet], Place(path, tab.name), mistakes)
        for sheet, tab in tabs.items()
    }


def listed_twice(key: str, other: object) -> str:
    return f"'{key}' is listed twice, here and in {other}. Rename or remove one."


def _read_tab(tab: Tab, model: type[Row], place: Place, mistakes: Mistakes) -> Sheet:
    before = len(mistakes)
    header = checked_header(find_header(tab, model), place, mistakes)
    sheet = Sheet({}, header.known)
    if not header.is_plausible:
        return sheet
    body = [line for line in tab.lines if line.number > header.line.number]
    if body and _is_totals(body[-1], header):
        notify_ignored(place, "total", [f"in row {body.pop().number}"])
    if len(body) > MOST_ROWS:
        mistakes.add(place, f"the sheet has more than the limit of {MOST_ROWS:,} rows.")
        return sheet
    if len(mistakes) == before:
        name_extra_columns(header, body, place)
    note_doubtful_count(header, body, place)
    first_rows: dict[str, int] = {}
    for line in body:
        given = header.cells_of(line)
        if not given or all(cell in header.line.cells for cell in given.values()):
            continue
        here = place.at(line.number)
        row = _read_row(line, given, header, here, mistakes)
        key = row.key if row else _typed_key(model, given)
        if (
            key
            and (first := first_rows.setdefault(normalize_name(key), line.number)) != line.number
        ):
            column = next((name for name, cell in given.items() if cell == key), None)
            mistakes.add(place.at(line.number, column), listed_twice(key, f"row {first}"))
        elif row:
            sheet.rows[here] = row
    if not sheet.rows and len(mistakes) == before:
        mistakes.add(place, "there are no rows below the header.")
    return sheet


def _is_totals(line: TextRow, header: Header) -> bool:
    """A card that is really called Total has all that a card needs."""
    first = next(filter(None, line.cells))
    return (
        normalize_name(first) in TOTALS
        and not validate_with_errors(header.model, header.cells_of(line))[0]
    )


def _read_row(
    line: TextRow, given: dict[str, str], header: Header, place: Place, mistakes: Mistakes
) -> Row | None:
    if any(line.cells[len(header.line.cells) :]):
        mistakes.add(place, "it has more cells than the header. Quote text with a separator.")
        return None
    unreadable = {name: why for name, why in given.items() if isinstance(why, UnreadableCell)}
    context = GERMAN if header.is_german else None
    row, complaints = validate_with_errors(header.model, given, context)
    if empty := _meant_as_empty(header.model, given, {each.key for each in complaints}):
        filled = {column: cell for column, cell in given.items() if column not in empty}
        row, complaints = validate_with_errors(header.model, filled, context)
    texts = [(column, f"{column} {why}") for column, why in unreadable.items()]
    texts += [each for each in complaints if each.key not in [*unreadable, *header.lacking]]
    for column, text in texts:
        heading = header.heading(column)
        mistakes.add(place.at(line.number, heading or None), text.replace(column, heading, 1))
    return None if unreadable else row


def _meant_as_empty(model: type[Row], given: dict[str, str], refused: set[str]) -> list[str]:
    """The optional columns in which this row has a dash, `none` or the like for no value.

    A game may give such a word a meaning of its own, so it counts only in a label or where it was
    refused. It never stands for a default that is something, as one copy is.
    """
    return [
        column
        for column, cell in given.items()
        if (column in refused or column in model.label_columns)
        and means_nothing(cell)
        and not model.model_fields[column].is_required()
        and not model.model_fields[column].get_default(call_default_factory=True, validated_data={})
    ]


def _typed_key(model: type[Row], given: dict[str, str]) -> str | None:
    """The key of a row with mistakes, if it has the cells for one."""
    with suppress(AttributeError):
        readable = {name: it for name, it in given.items() if not isinstance(it, UnreadableCell)}
        return model.model_construct(None, **readable).key
    return None
