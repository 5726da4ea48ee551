"""Reading a sheet of cards, tiles or automata cards, as people save them."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from simkit.engine.rule_set import GERMAN, MOST_ROWS, NamedRow, Row, copies_of
from simkit.errors import Assumed, notify
from simkit.files.mistakes import Mistakes, Place
from simkit.files.validation import validate_with_errors
from simkit.names import means_nothing, normalize_name, some_of
from simkit.sheets.body import check_lone_names, find_body
from simkit.sheets.header import (
    COUNT,
    NAME,
    Header,
    check_header,
    find_header,
    notify_doubtful_count,
    notify_extra_columns,
)
from simkit.sheets.name_column import with_names
from simkit.sheets.tab import Tab, TextRow, UnreadableCell
from simkit.sheets.tab_matching import Models, find_tabs


class Sheet(NamedTuple):
    """A sheet as it was read from a file.

    Attributes:
        rows: The rows that have no mistakes, by their place in the file.
        header: What each of its headings was taken to mean.
        further_copies: The numbers of the rows that repeat a card, by the number of its first row.
    """

    rows: dict[Place, Row]
    header: Header
    further_copies: dict[int, list[int]]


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
        sheet: read_tab(tab, models[sheet], Place(path, tab.name), mistakes)
        for sheet, tab in tabs.items()
    }


def listed_twice(key: str, other: object) -> str:
    """Return the message for a row whose `key` is also at the place that `other` names."""
    return f"'{key}' is listed twice, here and in {other}. Rename or remove one."


def read_tab(tab: Tab, model: type[Row], place: Place, mistakes: Mistakes) -> Sheet:
    """Read `tab`, which is at `place`, as rows of `model`, adding what is wrong to `mistakes`."""
    earlier_mistakes = len(mistakes)
    header = check_header(with_names(find_header(tab, model), place), place, mistakes)
    sheet = Sheet({}, header, {})
    if not header.is_plausible:
        return sheet
    body = find_body(tab, header, place)
    if len(body) > MOST_ROWS:
        mistakes.add(place, f"the sheet has more than the limit of {MOST_ROWS:,} rows.")
        return sheet
    if len(mistakes) == earlier_mistakes:
        notify_extra_columns(header, body, place)
    notify_doubtful_count(header, body, place)
    _read_body(sheet, check_lone_names(header, body, place, mistakes), place, mistakes)
    if sheet.further_copies:
        names = [f"'{sheet.rows[place.at(number)].key}'" for number in sheet.further_copies]
        notify(Assumed, f"{place}: reading identical rows as copies of {some_of(names)}.")
    if not sheet.rows and len(mistakes) == earlier_mistakes:
        mistakes.add(place, "there are no rows below the header.")
    return sheet


def _read_body(sheet: Sheet, body: list[TextRow], place: Place, mistakes: Mistakes) -> None:
    """Fill `sheet` from the rows of `body`. A row that repeats a card is a further copy of it."""
    header = sheet.header
    first_rows: dict[str, int] = {}
    first_alike: dict[tuple[str, ...], int] = {}
    for text_row in body:
        number, cells = text_row.number, header.cells_of(text_row)
        if not cells or all(cell in header.row.cells for cell in cells.values()):
            continue
        if header.names_by_row and COUNT not in header.columns.values():
            first = first_alike.setdefault(tuple(text_row.cells), number)
            cells[NAME] = f"Row {first}" if COUNT in header.model.model_fields else cells[NAME]
        row = read_row(text_row, cells, header, place, mistakes)
        key = row.key if row else _typed_key(header.model, cells)
        first = first_rows.setdefault(normalize_name(key), number) if key else number
        earlier = sheet.rows.get(place.at(first))
        if first == number:
            if row:
                sheet.rows[place.at(number)] = row
        elif row and earlier and (joined := _with_copy(earlier, row)):
            sheet.rows[place.at(first)] = joined
            sheet.further_copies.setdefault(first, []).append(number)
        else:
            column = next((name for name, cell in cells.items() if cell == key), None)
            text = listed_twice(str(key), f"row {first}")
            mistakes.add(place.at(number, column), text + _why_no_copy(earlier, row, header))


def read_row(
    text_row: TextRow, cells: dict[str, str], header: Header, place: Place, mistakes: Mistakes
) -> Row | None:
    """Read one row of a table.

    Args:
        text_row: The row as it was typed.
        cells: Its filled cells, by the name of the column.
        header: The table's header.
        place: The file and tab.
        mistakes: The list to which the row's mistakes are added.

    Returns:
        The row, or None if it has mistakes.
    """
    place = place.at(text_row.number)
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


def _with_copy(card: Row, repeat: Row) -> Row | None:
    """Return `card` with the copy that the row `repeat` stands for, or None if it is no copy.

    A row of several copies is none, as it is just as likely to have been pasted twice.
    """
    if not _can_have_copies(card) or _differences(card, repeat) or copies_of([repeat]) > 1:
        return None
    cells = card.model_dump() | {COUNT: copies_of([card, repeat])}
    return validate_with_errors(type(card), cells)[0]


def _why_no_copy(card: Row | None, repeat: Row | None, header: Header) -> str:
    """Return a sentence on why `repeat` is no copy of `card`, after a space, or else nothing."""
    if not (card and repeat and _can_have_copies(card)):
        return ""
    if columns := _differences(card, repeat):
        return f" They differ in {', '.join(map(header.heading_of, columns))}."
    return " If both count, add up their copies in one row."


def _can_have_copies(row: Row) -> bool:
    return isinstance(row, NamedRow) and COUNT in type(row).model_fields


def _differences(card: Row, repeat: Row) -> list[str]:
    own, other = (dict(row) | {NAME: row.key.casefold()} for row in (card, repeat))
    return [column for column in own if column != COUNT and own[column] != other[column]]
