"""Reading a sheet of cards, tiles or automata cards, as people save them."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from simkit.engine.game import GERMAN, MOST_ROWS, Row
from simkit.files.mistakes import Mistakes, Place, notify_ignored
from simkit.files.validation import validate_with_errors
from simkit.names import means_nothing, normalize_name
from simkit.sheets.header import (
    Header,
    check_header,
    find_header,
    notify_doubtful_count,
    notify_extra_columns,
)
from simkit.sheets.tab import Tab, TextRow, UnreadableCell
from simkit.sheets.tab_matching import Models, find_tabs

WORDS_FOR_TOTAL = ("total", "totals", "sum", "summe", "gesamt", "insgesamt")


class Sheet(NamedTuple):
    """A sheet as it was read from a file.

    Attributes:
        rows: The rows that have no mistakes, by their place in the file.
        known_headings: How many of the sheet's columns its header has.
    """

    rows: dict[Place, Row]
    known_headings: int


def read_sheets(path: Path, models: Models, mistakes: Mistakes) -> dict[str, Sheet]:
    """Read a game's sheets from a CSV file or workbook, going on past mistakes.

    Args:
        path: The file.
        models: The class of the rows of each sheet to look for, by the sheet's name.
        mistakes: The list to which the file's mistakes are added.

    Returns:
        The sheets that the file has, by name.
    """
    tabs = {}
    with mistakes.caught_at(Place(path)):
        tabs = find_tabs(path, models)
    return {
        sheet: _read_tab(tab, models[sheet], Place(path, tab.name), mistakes)
        for sheet, tab in tabs.items()
    }


def listed_twice(key: str, other: object) -> str:
    """Return the message for a row whose `key` is also at the place that `other` names."""
    return f"'{key}' is listed twice, here and in {other}. Rename or remove one."


def _read_tab(tab: Tab, model: type[Row], place: Place, mistakes: Mistakes) -> Sheet:
    earlier_mistakes = len(mistakes)
    header = check_header(find_header(tab, model), place, mistakes)
    sheet = Sheet({}, header.known_count)
    if not header.is_plausible:
        return sheet
    body = [text_row for text_row in tab.rows if text_row.number > header.row.number]
    totals = [text_row for text_row in body if _is_total_row(text_row, header)]
    notify_ignored(place, "total", [f"in row {text_row.number}" for text_row in totals])
    body = [text_row for text_row in body if text_row not in totals]
    if len(body) > MOST_ROWS:
        mistakes.add(place, f"the sheet has more than the limit of {MOST_ROWS:,} rows.")
        return sheet
    if len(mistakes) == earlier_mistakes:
        notify_extra_columns(header, body, place)
    notify_doubtful_count(header, body, place)
    first_rows: dict[str, int] = {}
    for text_row in body:
        cells = header.cells_of(text_row)
        if not cells or all(cell in header.row.cells for cell in cells.values()):
            continue
        row_place = place.at(text_row.number)
        row = _read_row(text_row, cells, header, row_place, mistakes)
        key = row.key if row else _typed_key(model, cells)
        first = text_row.number
        if key:
            first = first_rows.setdefault(normalize_name(key), text_row.number)
        if key and first != text_row.number:
            column = next((name for name, cell in cells.items() if cell == key), None)
            mistakes.add(place.at(text_row.number, column), listed_twice(key, f"row {first}"))
        elif row:
            sheet.rows[row_place] = row
    if not sheet.rows and len(mistakes) == earlier_mistakes:
        mistakes.add(place, "there are no rows below the header.")
    return sheet


def _is_total_row(text_row: TextRow, header: Header) -> bool:
    """Return whether a row is a sum. A card that is really called Total is a valid row."""
    first_cell = next(cell for cell in text_row.cells if cell)
    if normalize_name(first_cell) not in WORDS_FOR_TOTAL:
        return False
    row, _ = validate_with_errors(header.model, header.cells_of(text_row))
    return not row


def _read_row(
    text_row: TextRow, cells: dict[str, str], header: Header, place: Place, mistakes: Mistakes
) -> Row | None:
    if any(text_row.cells[len(header.row.cells) :]):
        mistakes.add(place, "it has more cells than the header. Quote text with a separator.")
        return None
    unreadable = {
        name: reason for name, reason in cells.items() if isinstance(reason, UnreadableCell)
    }
    context = GERMAN if header.is_german else None
    row, errors = validate_with_errors(header.model, cells, context)
    empty = _meant_as_empty(header.model, cells, {error.key for error in errors})
    if empty:
        filled = {column: cell for column, cell in cells.items() if column not in empty}
        row, errors = validate_with_errors(header.model, filled, context)
    messages = [(column, f"{column} {reason}") for column, reason in unreadable.items()]
    messages += [
        error for error in errors if error.key not in [*unreadable, *header.missing_required]
    ]
    for column, text in messages:
        heading = header.heading_of(column)
        mistakes.add(place.at(text_row.number, heading or None), text.replace(column, heading, 1))
    return None if unreadable else row


def _meant_as_empty(model: type[Row], cells: dict[str, str], refused: set[str]) -> list[str]:
    """List the optional columns in which a row has a dash, `none` or the like for no value.

    A game may give such a word a meaning of its own, so it counts only in a label or where it was
    refused. It never stands for a default other than zero or empty, such as one copy.
    """
    return [
        column
        for column, cell in cells.items()
        if (column in refused or column in model.label_columns)
        and means_nothing(cell)
        and not model.model_fields[column].is_required()
        and not model.model_fields[column].get_default(call_default_factory=True, validated_data={})
    ]


def _typed_key(model: type[Row], cells: dict[str, str]) -> str | None:
    """Return the key of a row with mistakes, or None if it lacks the cells for one."""
    with suppress(AttributeError):
        readable = {
            name: cell for name, cell in cells.items() if not isinstance(cell, UnreadableCell)
        }
        return model.model_construct(None, **readable).key
    return None
