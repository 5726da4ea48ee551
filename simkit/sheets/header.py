"""Finding a sheet's header, and what each of its headings means."""

from dataclasses import dataclass, replace
from functools import cache
from statistics import median

from simkit.engine.rule_set import PEERS, Row
from simkit.errors import Assumed, Ignored, notify
from simkit.files.mistakes import Mistakes, Place, notify_ignored
from simkit.names import closest_name, normalize_name
from simkit.sheets.count_column import (
    GERMAN_COUNT,
    LARGEST_SMALL_NUMBER,
    could_be_card_numbers,
    may_mean_count,
    means_count,
    whole_numbers,
    without_times_sign,
)
from simkit.sheets.tab import Tab, TextRow

FEWEST_KNOWN_HEADINGS = 2  # a row with fewer known headings is not taken for a header
MISSPELLING_CLOSENESS = 0.75  # how like a known heading an unknown one must be
COUNT, NAME = "count", "name"


@dataclass(frozen=True)
class Header:
    """A row of headings, read as the header of one kind of sheet.

    Attributes:
        model: The class of the sheet's rows, whose fields are its columns.
        row: The headings as they were typed.
        columns: The model's name for the column of each known heading, by index in the row.
        names_by_row: Whether each row is named by its number, as no column has names.
    """

    model: type[Row]
    row: TextRow
    columns: dict[int, str]
    names_by_row: bool = False

    @property
    def known_count(self) -> int:
        """The number of the model's columns that the header has."""
        return len(set(self.columns.values()))

    @property
    def is_plausible(self) -> bool:
        """Whether enough headings are known for the row to be a header at all."""
        return self.known_count >= min(FEWEST_KNOWN_HEADINGS, len(self.model.model_fields))

    @property
    def absent_columns(self) -> list[str]:
        """The model's columns that the header does not have, optional ones included."""
        return [name for name in self.model.model_fields if name not in self.columns.values()]

    @property
    def missing_required(self) -> list[str]:
        """The columns that the model requires and the header does not have."""
        needed = [
            name for name in self.absent_columns if self.model.model_fields[name].is_required()
        ]
        return [name for name in needed if not (name == NAME and self.names_by_row)]

    @property
    def is_complete(self) -> bool:
        """Whether it has every column that is needed, and so shows which sheet its tab is."""
        # A tab of only "Colour" and "Qty" is as likely to be a designer's summary of the cards.
        named = _named_columns(self.row.cells, self.model)
        is_too_vague = self.known_count <= FEWEST_KNOWN_HEADINGS and self.columns != named
        return not self.missing_required and not is_too_vague

    @property
    def is_german(self) -> bool:
        """Whether the sheet is in German.

        One German heading is enough, unless its column is a mere label, as 'Art' may be English.
        """
        german = _german_headings(self.model)
        headings = {
            normalize_name(self.row.cells[index])
            for index, column in self.columns.items()
            if column not in self.model.label_columns
        }
        others = headings - _english_headings(self.model).keys()
        return any(text in german or GERMAN_COUNT.fullmatch(text) for text in others)

    def cells_of(self, row: TextRow) -> dict[str, str]:
        """Return the filled cells of a `row` below the header, by the model's column names."""
        filled = {index: cell for index, cell in enumerate(row.cells) if cell}
        cells = {column: filled[index] for index, column in self.columns.items() if index in filled}
        if COUNT in cells:
            cells[COUNT] = without_times_sign(cells[COUNT])
        if cells and self.names_by_row:
            cells[NAME] = f"Row {row.number}"
        return cells

    def heading_of(self, column: str) -> str:
        """Return the sheet's heading for `column`, or `column` if that is the same word."""
        headings = (self.row.cells[index] for index, name in self.columns.items() if name == column)
        return next(
            (text for text in headings if normalize_name(text) != normalize_name(column)), column
        )


def find_header(tab: Tab, model: type[Row]) -> Header:
    """Find the row of a table that is most like the header of a sheet.

    Args:
        tab: The table.
        model: The class of the sheet's rows.

    Returns:
        The first of the rows with the most known headings, even if it has none. A column such as
            `#` is taken as the count if it is the only one that looks like numbers of copies.
    """
    header = _likeliest_header(tab.header_candidates, model)
    if not header.is_plausible:  # so that a header which is too far down can be refused as such
        header = _likeliest_header(tab.rows, model)
    if not _needs_count(model, header.columns):
        return header
    body = [row for row in tab.rows if row.number > header.row.number]
    counts = [
        index
        for index, numbers in _unused_number_columns(header, body).items()
        if may_mean_count(header.row.cells[index]) and not could_be_card_numbers(numbers)
    ]
    if len(counts) != 1:
        return header
    return replace(header, columns=header.columns | {counts[0]: COUNT})


def _likeliest_header(rows: list[TextRow], model: type[Row]) -> Header:
    headers = (Header(model, row, _match_columns(row.cells, model)) for row in rows)
    return max(
        headers, key=lambda header: header.known_count, default=Header(model, TextRow(1, []), {})
    )


def headings_like(header: Header, column: str) -> list[str]:
    """List the unknown headings of `header` that look like a misspelling of `column`."""
    unknown = [text for index, text in enumerate(header.row.cells) if index not in header.columns]
    return [text for text in unknown if closest_name(text, [column], MISSPELLING_CLOSENESS)]


def check_header(header: Header, place: Place, mistakes: Mistakes) -> Header:
    """Record a header's repeated, misspelt and missing columns.

    Args:
        header: The header as it was found.
        place: Its file and tab.
        mistakes: The list to which its mistakes are added.

    Returns:
        The header as it was probably meant, so that the rows below a bad one can be checked too.
    """
    model = header.model
    number, headings = header.row
    columns = check_repeats(header, place, mistakes)
    # An extra column is harmless, but a misspelt one would leave its values out unnoticed.
    spellings = {**model.other_headings, **model.german_headings}
    spellings |= {name: name for name in model.model_fields if name != PEERS}
    for index, heading in enumerate(headings):
        if index in header.columns:
            continue
        absent = Header(model, header.row, columns).absent_columns
        wanted = [text for text, column in spellings.items() if column in absent]
        if suggestion := closest_name(heading, wanted, MISSPELLING_CLOSENESS):
            text = f"unknown column '{heading}'. Did you mean '{suggestion}'?"
            mistakes.add(place.at(number, heading), text)
            columns[index] = spellings[suggestion]
    corrected = replace(header, columns=columns)
    if corrected.missing_required:
        text = f"the header lacks these columns: {', '.join(corrected.missing_required)}."
        mistakes.add(place.at(number), text)
    return corrected


def check_repeats(header: Header, place: Place, mistakes: Mistakes) -> dict[int, str]:
    """Add each column that `header` has twice to the `mistakes` at `place`, and return the rest."""
    number, headings = header.row
    columns: dict[int, str] = {}
    for index, column in header.columns.items():
        if column in columns.values():
            first = next(headings[earlier] for earlier, name in columns.items() if name == column)
            text = f"there are two columns for '{column}': '{first}' and '{headings[index]}'."
            mistakes.add(place.at(number, column), f"{text} Rename or remove one.")
        else:
            columns[index] = column
    return columns


def notify_extra_columns(header: Header, body: list[TextRow], place: Place) -> None:
    """Tell the user which columns of a sheet are ignored.

    Args:
        header: The sheet's header.
        body: The rows below it. A column with no heading is named only if one of them fills it.
        place: The file and tab, for the notice.
    """
    used = {index for _, cells in body for index, cell in enumerate(cells) if cell}
    extra = [
        _column_name(header.row.cells, index)
        for index, heading in enumerate(header.row.cells)
        if index not in header.columns and (heading or index in used)
    ]
    notify_ignored(place, "column", extra)


def notify_doubtful_count(header: Header, body: list[TextRow], place: Place) -> None:
    """Say so if the number of copies was taken from a column such as `#`, or may have been missed.

    Args:
        header: The sheet's header, with the meaning of each column that is used.
        body: The rows below it.
        place: The file and tab, for the notice.
    """
    headings = header.row.cells
    named = _match_columns(headings, header.model)
    for index, column in header.columns.items():
        if column == COUNT and index not in named and may_mean_count(headings[index]):
            notify(
                Assumed,
                f"{place}: reading the column '{headings[index]}' as the number of copies. "
                "Head it 'count' if that is right, or 'id' if it is not.",
            )
    if not _needs_count(header.model, header.columns):
        return
    suspects = [
        _column_name(headings, index)
        for index, numbers in _unused_number_columns(header, body).items()
        if index not in named
        if may_mean_count(headings[index]) or median(numbers) <= LARGEST_SMALL_NUMBER
    ]
    if suspects:
        count = header.model.model_fields[COUNT]
        copies = "1 copy" if count.default == 1 else f"{count.default} copies"
        outcome = "" if count.is_required() else f", so each row is played as {copies}"
        notify(
            Ignored,
            f"{place}: no column is headed 'count'{outcome}. If the column "
            f"{' or '.join(suspects)} holds the number of copies, head it 'count'.",
        )


def _column_name(headings: list[str], index: int) -> str:
    return f"'{headings[index]}'" if headings[index] else f"no. {index + 1}"


def _needs_count(model: type[Row], columns: dict[int, str]) -> bool:
    return COUNT in model.model_fields and COUNT not in columns.values()


def _unused_number_columns(header: Header, body: list[TextRow]) -> dict[int, list[int]]:
    """Return the numbers of each unused column that holds whole numbers, by its index."""
    unused: dict[int, list[str]] = {}
    for row in body:
        for index, cell in enumerate(row.cells[: len(header.row.cells)]):
            if index not in header.columns:
                unused.setdefault(index, []).append(cell)
    columns = {index: whole_numbers(cells) for index, cells in unused.items()}
    return {index: numbers for index, numbers in columns.items() if numbers}


def _match_columns(headings: list[str], model: type[Row]) -> dict[int, str]:
    """Match headings to columns, taking one such as `Qty` only if no other is the count."""
    columns = _named_columns(headings, model)
    if not _needs_count(model, columns):
        return columns
    return {index: COUNT for index, text in enumerate(headings) if means_count(text)} | columns


def _named_columns(headings: list[str], model: type[Row]) -> dict[int, str]:
    """Match the headings that the model names. English wins if a column is in both languages."""
    normalized = [normalize_name(text) for text in headings]
    english = _english_headings(model)
    taken = {english.get(text) for text in normalized}
    known = {text: name for text, name in _german_headings(model).items() if name not in taken}
    known |= english
    return {index: known[text] for index, text in enumerate(normalized) if text in known}


@cache
def _english_headings(model: type[Row]) -> dict[str, str]:
    names = model.model_fields
    others = {
        normalize_name(text): name for text, name in model.other_headings.items() if name in names
    }
    return others | {normalize_name(name): name for name in names}


@cache
def _german_headings(model: type[Row]) -> dict[str, str]:
    return {normalize_name(text): name for text, name in model.german_headings.items()}
