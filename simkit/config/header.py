"""Finding a sheet's header, and what each of its headings means."""

from dataclasses import dataclass
from functools import cache

from simkit.config.mistakes import Mistakes, Place, ignoring
from simkit.config.tab import Line, Tab
from simkit.engine.game import Row
from simkit.errors import nearest
from simkit.names import plain

FEWEST_KNOWN = 2  # a line with fewer known headings is not taken for a header
MISSPELT = 0.75


@dataclass(frozen=True)
class Header:
    model: type[Row]
    line: Line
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
    def is_german(self) -> bool:
        """One German heading is enough, unless it is of a mere label, as 'Art' may be English."""
        return any(
            plain(self.line.cells[at]) not in _english(self.model)
            for at, column in self.columns.items()
            if column not in self.model.label_columns
        )

    def cells_of(self, line: Line) -> dict[str, str]:
        """Those that are filled in, by column."""
        filled = {at: cell for at, cell in enumerate(line.cells) if cell}
        return {column: filled[at] for at, column in self.columns.items() if at in filled}

    def heading(self, column: str) -> str:
        """What the sheet calls a column."""
        typed = (self.line.cells[at] for at, name in self.columns.items() if name == column)
        return next((text for text in typed if plain(text) != plain(column)), column)


def find_header(tab: Tab, model: type[Row]) -> Header:
    """The first of the lines with the most known headings."""
    headers = [Header(model, line, _columns(line.cells, model)) for line in tab.top]
    return max(headers, key=lambda header: header.known, default=Header(model, Line(1, []), {}))


def checked_header(header: Header, place: Place, mistakes: Mistakes) -> Header:
    """The header as it was meant, so that the rows below a bad one can be checked too."""
    model, (number, headings) = header.model, header.line
    columns: dict[int, str] = {}
    for at, column in header.columns.items():
        if column in columns.values():
            mistakes.add(place.at(number, column), f"there are two columns for '{column}'.")
        else:
            columns[at] = column
    # An extra column is harmless, but a misspelt one would leave its values out unnoticed.
    spellings = {**model.other_headings, **model.german_headings}
    spellings |= {name: name for name in model.model_fields}
    for at, heading in enumerate(headings):
        absent = Header(model, header.line, columns).absent
        wanted = [text for text, column in spellings.items() if column in absent]
        if at not in header.columns and (meant := nearest(heading, wanted, MISSPELT)):
            text = f"unknown column '{heading}'. Did you mean '{meant}'?"
            mistakes.add(place.at(number, heading), text)
            columns[at] = spellings[meant]
    mended = Header(model, Line(number, headings), columns)
    if mended.lacking:
        text = f"the header lacks these columns: {', '.join(mended.lacking)}."
        mistakes.add(place.at(number), text)
    return mended


def name_extra_columns(header: Header, body: list[Line], place: Place) -> None:
    used = {at for _, cells in body for at, cell in enumerate(cells) if cell}
    extra = [
        f"'{heading}'" if heading else f"no. {at + 1}"
        for at, heading in enumerate(header.line.cells)
        if at not in header.columns and (heading or at in used)
    ]
    ignoring(place, "column", extra)


def _columns(headings: list[str], model: type[Row]) -> dict[int, str]:
    """In a sheet with both an English and a German heading for a column, the English counts."""
    typed = [plain(text) for text in headings]
    english = _english(model)
    taken = {english.get(text) for text in typed}
    known = {plain(text): name for text, name in model.german_headings.items() if name not in taken}
    known |= english
    return {at: known[text] for at, text in enumerate(typed) if text in known}


@cache
def _english(model: type[Row]) -> dict[str, str]:
    names = model.model_fields
    others = {plain(text): name for text, name in model.other_headings.items() if name in names}
    return others | {plain(name): name for name in names}
