"""Finding the formulas of a workbook whose saved results an edit puts out of date."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils import column_index_from_string, get_column_letter, range_boundaries

from simkit.sheets.cell_edits import Cell
from simkit.sheets.xlsx.package import Element, Package, cells_in, unescaped

RANGE = re.compile(r"\$?[A-Z]{1,3}\$?\d+(:\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]+:\$?[A-Z]+|\$?\d+:\$?\d+")
RELATIVE_PART = re.compile(r"(?<![$A-Z])[A-Z]|(?<![$\d])\d")
COMPUTED_REFERENCE = re.compile(r"(?:^|\W)(?:INDIRECT|OFFSET)\($|:", re.IGNORECASE)
# These read as many cells from their third argument on as the argument of this index has.
SIZING_ARGUMENT = {"SUMIF(": 0, "AVERAGEIF(": 0, "LOOKUP(": 1}
DEEPEST_NAME = 10  # names that are defined by other names
LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
COLUMN, ROW = r"\$?[A-Za-z]{1,3}", r"\$?[1-9]\d*"
# Text, quoted tabs and the columns of tables are matched only to be passed over.
REFERENCE = re.compile(
    rf""" "[^"]*" | '[^']*' | \[(?:'.|[^\]'])*\]
    | (?<![\w.$\\?]) (?P<cells>{COLUMN}{ROW} | {COLUMN}:{COLUMN} | {ROW}:{ROW}) (?![\w.$\\?(!\[])
    """,
    re.VERBOSE,
)
COORDINATE = re.compile(r"(\$?)([A-Za-z]+|\d+)")


class Area(NamedTuple):
    """A rectangle of cells, by the numbers of its outer columns and rows."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, text: str) -> "Area":
        """Return the area that `text` names, such as `B2`, `B2:C9` or `B:B`."""
        left, top, right, bottom = range_boundaries(text)
        return cls(left or 1, top or 1, right or LAST_COLUMN, bottom or LAST_ROW)

    def holds(self, cell: Cell) -> bool:
        """Return whether `cell` is in the area."""
        return self.left <= cell.column <= self.right and self.top <= cell.row <= self.bottom

    def at_least(self, other: "Area") -> "Area":
        """Return the area, grown down and to the right until it is no smaller than `other`."""
        return self._replace(
            right=max(self.right, self.left + other.right - other.left),
            bottom=max(self.bottom, self.top + other.bottom - other.top),
        )


class Formula(NamedTuple):
    """A formula in a workbook.

    Attributes:
        tab: The name of its tab.
        cell: Its cell.
        text: The formula as a spreadsheet shows it, beginning with `=`.
        results: The cells that it fills, which are several for an array formula.
        element: The XML of the formula.
    """

    tab: str
    cell: Cell
    text: str
    results: Area
    element: Element


class _Untraceable(Exception):
    """A formula's text does not show which cells it reads."""


@dataclass
class _Call:
    """An open bracket of a formula: the `function` before it, and what each argument reads."""

    function: str
    arguments: list[list[tuple[str, Area]]] = field(default_factory=lambda: [[]])

    @property
    def is_at_sized_argument(self) -> bool:
        return self.function in SIZING_ARGUMENT and len(self.arguments) == 3

    def reads(self) -> list[tuple[str, Area]]:
        found = [each for argument in self.arguments for each in argument]
        if self.is_at_sized_argument:
            sizes = self.arguments[SIZING_ARGUMENT[self.function]]
            if not sizes:  # a list of values, such as {1,2,3}
                raise _Untraceable
            found += [
                (tab, own.at_least(size)) for tab, own in self.arguments[2] for _, size in sizes
            ]
        return found


def find_formulas(package: Package) -> list[Formula]:
    """List every formula of `package`, spelling out those that share another cell's text."""
    formulas = []
    for tab, part in package.tabs.items():
        if package.read(part).find(".//{*}f") is None:
            continue
        own = {
            cell: formula
            for cell, element in cells_in(package.read(part)).items()
            if (formula := element.find("{*}f")) is not None
        }
        with_text = {formula.get("si"): cell for cell, formula in own.items() if formula.text}
        for cell, formula in own.items():
            text, results = f"={formula.text or ''}", str(cell)
            if formula.get("t") != "shared":
                results = formula.get("ref", results)
            elif not formula.text and (first := with_text.get(formula.get("si"))):
                down, right = cell.row - first.row, cell.column - first.column
                text = moved_formula(f"={own[first].text}", down, right)
            formulas.append(Formula(tab, cell, text, Area.of(results), formula))
    return formulas


def stale_formulas(
    package: Package, formulas: list[Formula], tab: str, changed: Iterable[Cell]
) -> list[Formula]:
    """Find the formulas that read a changed cell, directly or through other formulas.

    Args:
        package: The workbook.
        formulas: Its formulas.
        tab: The name of the tab that was edited.
        changed: The cells that were changed in it.

    Returns:
        Those formulas, and any whose text does not show what it reads, such as one with INDIRECT.
    """
    references = _References(package)
    stale: set[int] = set()
    reads: dict[str, list[tuple[int, ...]]] = defaultdict(list)
    for index, formula in enumerate(formulas):
        try:
            for name, area in references.read_by(formula, formula.text):
                reads[name.casefold()].append((index, *area))
        except _Untraceable:
            stale.add(index)
    columns = {name: np.array(rows).T for name, rows in reads.items()}
    unfollowed = [(tab, Area.of(str(cell))) for cell in changed]
    unfollowed += [(formulas[index].tab, formulas[index].results) for index in stale]
    while unfollowed:
        name, area = unfollowed.pop()
        if name.casefold() not in columns:
            continue
        reader, left, top, right, bottom = columns[name.casefold()]
        across = (left <= area.right) & (area.left <= right)
        down = (top <= area.bottom) & (area.top <= bottom)
        for index in set(reader[across & down].tolist()) - stale:
            stale.add(index)
            unfollowed.append((formulas[index].tab, formulas[index].results))
    return [formulas[index] for index in sorted(stale)]


class _References:
    """Works out which cells a formula reads, through the workbook's names and tables."""

    def __init__(self, package: Package) -> None:
        self._names: dict[str, list[str]] = defaultdict(list)
        for name in package.read(package.main).iterfind("{*}definedNames/{*}definedName"):
            self._names[name.get("name").casefold()].append(f"={name.text or ''}")
        self._tables = {
            package.read(table).get("displayName", "").casefold(): (tab, package.read(table))
            for tab, part in package.tabs.items()
            for table in package.related(part, "/table").values()
        }

    def read_by(self, formula: Formula, text: str, depth: int = 0) -> list[tuple[str, Area]]:
        """List the tab and area of each reference in `text`, which `formula` has or uses."""
        try:
            tokens = Tokenizer(text).items
        except (TokenizerError, IndexError):
            raise _Untraceable from None
        if not tokens or depth > DEEPEST_NAME:
            raise _Untraceable
        calls = [_Call("")]
        for token in tokens:
            if token.subtype == Token.OPEN:
                is_own_function = token.value[:-1].casefold() in self._names
                is_computed = COMPUTED_REFERENCE.search(token.value)
                if is_own_function or is_computed or calls[-1].is_at_sized_argument:
                    raise _Untraceable
                calls.append(_Call(token.value.upper()))
            elif token.subtype == Token.CLOSE:
                closed = calls.pop()
                calls[-1].arguments[-1] += closed.reads()
            elif token.subtype == Token.ARG:
                calls[-1].arguments.append([])
            elif token.subtype == Token.RANGE and not token.value.startswith("_xlpm."):
                calls[-1].arguments[-1] += self._areas(formula, token.value, depth)
        return calls[0].reads()

    def _areas(self, formula: Formula, word: str, depth: int) -> Iterator[tuple[str, Area]]:
        if word.partition("[")[0].casefold() in self._tables:
            yield self._in_table(formula, word)
            return
        prefix, _, cells = word.rpartition("!")
        tab = unescaped(prefix.removeprefix("'").removesuffix("'").replace("''", "'"))
        tab = tab or formula.tab
        if cells.casefold() in self._names:
            for text in self._names[cells.casefold()]:
                yield from self.read_by(formula, text, depth + 1)
            return
        # A relative reference in a name moves with the cell that uses the name.
        moves = depth > 0 and RELATIVE_PART.search(cells.upper())
        if ":" in tab or moves or not RANGE.fullmatch(cells.upper()):
            raise _Untraceable
        try:
            yield tab, Area.of(cells.upper())
        except ValueError:
            raise _Untraceable from None

    def _in_table(self, formula: Formula, word: str) -> tuple[str, Area]:
        """Return the cells that a reference such as `Deck[[#This Row],[points]]` names."""
        tab, table = self._tables[word.partition("[")[0].casefold()]
        area = Area.of(table.get("ref"))
        headings = [
            unescaped(column.get("name")).casefold()
            for column in table.iterfind("{*}tableColumns/{*}tableColumn")
        ]
        parts = re.findall(r"\[([^\[\]]+)\]", word.casefold())
        named = [part for part in parts if not part.startswith("#")]
        if named and set(named) <= set(headings):
            numbers = [area.left + headings.index(heading) for heading in named]
            area = area._replace(left=min(numbers), right=max(numbers))
        if "#this row" in parts:
            area = area._replace(top=formula.cell.row, bottom=formula.cell.row)
        return tab, area


# A workbook stores a formula once for a whole block of cells. openpyxl's translator of those drops
# the tab from `calc!Bonus`, and misses the `E2` of `E2:INDEX(...)`.
def moved_formula(text: str, down: int, right: int) -> str:
    """Return the formula `text` as it is when copied so many cells `down` and to the `right`.

    >>> moved_formula('=SUM(E2:INDEX($E:$E,B$1))&"E2"', 1, 1)
    '=SUM(F3:INDEX($E:$E,C$1))&"E2"'
    """

    def move_coordinate(match: re.Match[str]) -> str:
        if match[1]:
            return match[0]
        # A reference that is moved off one edge of the tab comes back at the other.
        if match[2].isdecimal():
            return str((int(match[2]) + down - 1) % LAST_ROW + 1)
        return get_column_letter((column_index_from_string(match[2]) + right - 1) % LAST_COLUMN + 1)

    def move_reference(match: re.Match[str]) -> str:
        if not match["cells"] or not _is_on_a_tab(match["cells"]):
            return match[0]
        return COORDINATE.sub(move_coordinate, match["cells"])

    return REFERENCE.sub(move_reference, text)


def _is_on_a_tab(cells: str) -> bool:
    """Return whether `cells` exist. `ZZZ1` lies past the last column, and so is a name."""
    return all(
        int(part) <= LAST_ROW if part.isdecimal() else column_index_from_string(part) <= LAST_COLUMN
        for _, part in COORDINATE.findall(cells)
    )
