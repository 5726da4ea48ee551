"""Finding a sheet's header, and what each of its headings means."""

from dataclasses import dataclass, replace
from functools import cache
from statistics import median

from simkit.engine.game import Row
from simkit.files.mistakes import Mistakes, Place, notify_ignored
from simkit.names import closest_name, normalize_name
from simkit.notices import Assumed, Ignored, notify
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

FEWEST_KNOWN = 2  # a line with fewer known headings is not taken for a header
MISSPELT = 0.75
COUNT = "count"


@dataclass(frozen=True)
class Header:
    model: type[Row]
    line: TextRow
    columns: dict[int, str]  # by position in the line

    @property
    def known(self) -> int:
        return len(set(self.columns.values()))

    @property
    def is_plausible(self) -> bool:
        return self.known >= min(FEWEST_KNOWN, len(self.model.model_fields))

    @property
    def absent(self) -> list[str]:
        return [name for name in self.model.model_fields if name not in self.columns.values()]

    @property
    def lacking(self) -> list[str]:
        return [name for name in self.absent if self.model.model_fields[name].is_required()]

    @property
    def is_whole(self) -> bool:
        """Whether it has every column that is needed, and so shows which sheet its tab is."""
        # A tab of only "Colour" and "Qty" is as likely to be a designer's summary of the cards.
        is_too_vague = self.known <= FEWEST_KNOWN and self.columns != _named_columns(
            self.line.cells, self.model
        )
        return not self.lacking and not is_too_vague

    @property
    def is_german(self) -> bool:
        """One German heading is enough, unless it is of a mere label, as 'Art' may be English."""
        german = {normalize_name(text) for text in self.model.german_headings}
        headings = {
            normalize_name(self.line.cells[at])
            for at, column in self.columns.items()
            if column not in self.model.label_columns
        }
        others = headings - _english(self.model).keys()
        return any(text in german or GERMAN_COUNT.fullmatch(text) for text in others)

    def cells_of(self, line: TextRow) -> dict[str, str]:
        """Those that are filled in, by column."""
        filled = {at: cell for at, cell in enumerate(line.cells) if cell}
        cells = {column: filled[at] for at, column in self.columns.items() if at in filled}
        if COUNT in cells:
            cells[COUNT] = without_times_sign(cells[COUNT])
        return cells

    def heading(self, column: str) -> str:
        """What the sheet calls a column."""
        typed = (self.line.cells[at] for at, name in self.columns.items() if name == column)
        return next(
            (text for text in typed if normalize_name(text) != normalize_name(column)), column
        )


def find_header(tab: Tab, model: type[Row]) -> Header:
    """The first of the lines with the most known headings."""
    headers = [Header(model, line, _columns(line.cells, model)) for line in tab.top]
    header = max(
        headers, key=lambda header: header.known, default=Header(model, TextRow(1, []), {})
    )
    if not _needs_count(model, header.columns):
        return header
    body = [line for line in tab.lines if line.number > header.line.number]
    counts = [
        at
        for at, numbers in _unused_numbers(header, body).items()
        if may_mean_count(header.line.cells[at]) and not could_be_card_numbers(numbers)
    ]
    if len(counts) != 1:
        return header
    return replace(header, columns=header.columns | {counts[0]: COUNT})


def checked_header(header: Header, place: Place, mistakes: Mistakes) -> Header:
    """The header as it was meant, so that the rows below a bad one can be checked too."""
    model, (number, headings) = header.model, header.line
    columns: dict[int, str] = {}
    for at, column in header.columns.items():
        if column in columns.values():
            first = next(headings[each] for each, name in columns.items() if name == column)
            text = f"there are two columns for '{column}': '{first}' and '{headings[at]}'."
            mistakes.add(place.at(number, column), f"{text} Rename or remove one.")
        else:
            columns[at] = column
    # An extra column is harmless, but a misspelt one would leave its values out unnoticed.
    spellings = {**model.other_headings, **model.german_headings}
    spellings |= {name: name for name in model.model_fields}
    for at, heading in enumerate(headings):
        absent = Header(model, header.line, columns).absent
        wanted = [text for text, column in spellings.items() if column in absent]
        if at not in header.columns and (meant := closest_name(heading, wanted, MISSPELT)):
            text = f"unknown column '{heading}'. Did you mean '{meant}'?"
            mistakes.add(place.at(number, heading), text)
            columns[at] = spellings[meant]
    mended = Header(model, TextRow(number, headings), columns)
    if mended.lacking:
        text = f"the header lacks these columns: {', '.join(mended.lacking)}."
        mistakes.add(place.at(number), text)
    return mended


def name_extra_columns(header: Header, body: list[TextRow], place: Place) -> None:
    used = {at for _, cells in body for at, cell in enumerate(cells) if cell}
    extra = [
        _column_name(header.line.cells, at)
        for at, heading in enumerate(header.line.cells)
        if at not in header.columns and (heading or at in used)
    ]
    notify_ignored(place, "column", extra)


def note_doubtful_count(header: Header, body: list[TextRow], place: Place) -> None:
    """Say so if the number of copies was taken from a column such as `#`, or may have been missed.

    Args:
        header: The sheet's header, with the meaning of each column that is used.
        body: The lines below it.
        place: The file and tab, for the notice.
    """
    headings = header.line.cells
    named = _columns(headings, header.model)
    for at, column in header.columns.items():
        if column == COUNT and at not in named and may_mean_count(headings[at]):
            notify(
                Assumed,
                f"{place}: reading the column '{headings[at]}' as the number of copies. "
                "Head it 'count' if that is right, or 'id' if it is not.",
            )
    if not _needs_count(header.model, header.columns):
        return
    suspects = [
        _column_name(headings, at)
        for at, numbers in _unused_numbers(header, body).items()
        if at not in named
        if may_mean_count(headings[at]) or median(numbers) <= LARGEST_SMALL_NUMBER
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


def _column_name(headings: list[str], at: int) -> str:
    return f"'{headings[at]}'" if headings[at] else f"no. {at + 1}"


def _needs_count(model: type[Row], columns: dict[int, str]) -> bool:
    return COUNT in model.model_fields and COUNT not in columns.values()


def _unused_numbers(header: Header, body: list[TextRow]) -> dict[int, list[int]]:
    """The columns of whole numbers that the header has no use for, by position."""
    unused: dict[int, list[str]] = {}
    for line in body:
        for at, cell in enumerate(line.cells[: len(header.line.cells)]):
            if at not in header.columns:
                unused.setdefault(at, []).append(cell)
    return {at: numbers for at, cells in unused.items() if (numbers := whole_numbers(cells))}


def _columns(headings: list[str], model: type[Row]) -> dict[int, str]:
    """A heading such as `Qty` counts only if the sheet has none that the game itself names."""
    columns = _named_columns(headings, model)
    if not _needs_count(model, columns):
        return columns
    return {at: COUNT for at, text in enumerate(headings) if means_count(text)} | columns


def _named_columns(headings: list[str], model: type[Row]) -> dict[int, str]:
    """In a sheet with both an English and a German heading for a column, the English counts."""
    typed = [normalize_name(text) for text in headings]
    english = _english(model)
    taken = {english.get(text) for text in typed}
    known = {
        normalize_name(text): name
        for text, name in model.german_headings.items()
        if name not in taken
    }
    known |= english
    return {at: known[text] for at, text in enumerate(typed) if text in known}


@cache
def _english(model: type[Row]) -> dict[str, str]:
    names = model.model_fields
    others = {
        normalize_name(text): name for text, name in model.other_headings.items() if name in names
    }
    return others | {normalize_name(name): name for name in names}
