"""Changing cells of a user's workbook, and leaving all else in it as it is."""

import re
from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import count
from textwrap import wrap

from simkit.sheets.cell_edits import Cell, TableEdits, Value
from simkit.sheets.csv_format import FORMULA
from simkit.sheets.tab_matching import CHANGES_TAB
from simkit.sheets.xlsx.formulas import Area, Formula, find_formulas, stale_formulas
from simkit.sheets.xlsx.package import Element, Package, add_child, cells_in, local_name
from simkit.sheets.xlsx.styles import Styles

# What XML cannot hold, and an underscore that would be taken for the start of an escape.
NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")
CONTENT = ("f", "v", "is")
NARROWEST_COLUMN, WIDEST_COLUMN = 9, 70  # in characters
LINE_HEIGHT, TALLEST_ROW = 15, 409  # in points


class WorkbookEditor:
    """A copy of a workbook, one of whose tabs is being edited.

    Args:
        data: The content of the workbook's file.
        tab: The name of the tab.

    Attributes:
        notes: Sentences on what could not be kept.
        replaced: The formula that each changed cell held, if it held one.
    """

    def __init__(self, data: bytes, tab: str) -> None:
        self.notes: list[str] = []
        self.replaced: dict[Cell, str] = {}
        self._package = Package(data)
        self._name = tab
        self._tab = self._package.edit(self._package.tabs[tab])
        self._cells = cells_in(self._tab)
        self._rows = {int(row.get("r")): row for row in self._tab.iterfind("{*}sheetData/{*}row")}
        self._styles = Styles(self._package)
        self._formulas = find_formulas(self._package)
        self._changed: list[Cell] = []

    def apply(self, edits: TableEdits) -> int:
        """Make `edits` and mark their cells. Return the number of the first row that is added."""
        columns = {column for values in edits.new_rows for column in values}
        looks = {column: self._style_at(Cell(edits.last_row, column)) for column in columns}
        first_new = 1 + max(edits.last_row, self._last_used_row())
        for cell, value in edits.cells.items():
            self._unmerge(cell)
            self._remove_formula(cell)
            self._write(cell, value, self._style_at(cell))
        for row, values in enumerate(edits.new_rows, first_new):
            for column, value in values.items():
                self._write(Cell(row, column), value, looks[column])
        if (size := self._tab.find("{*}dimension")) is not None:
            corner = Cell(max(self._rows), max(cell.column for cell in self._cells))
            size.set("ref", f"A1:{corner}")
        return first_new

    def add_changes_tab(self, lines: Sequence[Sequence[Value]], note: str) -> str:
        """Add a tab with a header and other `lines`, and a `note` below. Return the tab's name."""
        taken = {name.casefold() for name in self._package.tabs}
        names = (CHANGES_TAB if number == 1 else f"{CHANGES_TAB} {number}" for number in count(1))
        name = next(name for name in names if name not in taken)
        tab = self._package.add_tab(name, "<cols/><sheetData/>")
        for number, values in enumerate(zip(*lines, strict=True), 1):
            longest = max(len(str(value)) for value in values)
            width = min(max(longest + 3, NARROWEST_COLUMN), WIDEST_COLUMN)
            span = {"min": str(number), "max": str(number)}
            add_child(tab[0], "col", **span, width=str(width), customWidth="1")
        bold, plain = self._styles.wrapped_text(bold=True), self._styles.wrapped_text(bold=False)
        last_line = [*[None] * (len(lines[0]) - 1), note]
        for number, line in enumerate([*lines, [], last_line], 1):
            # LibreOffice does not fit a row to its wrapped text.
            depth = max((len(wrap(str(value), WIDEST_COLUMN)) for value in line), default=1)
            height = str(min(LINE_HEIGHT * depth, TALLEST_ROW))
            row = add_child(tab[1], "row", r=str(number), ht=height, customHeight="1")
            for column, value in enumerate(line, 1):
                style = bold if number == 1 else plain
                _fill(add_child(row, "c", r=str(Cell(number, column)), s=style), value)
        return name

    def drop_stale_results(self) -> list[Formula]:
        """Remove the saved results that the edits put out of date, and return their formulas.

        A spreadsheet works them out when it opens the file. LibreOffice would show an old one.
        """
        stale = stale_formulas(self._package, self._formulas, self._name, self._changed)
        for formula in stale:
            self._package.edit(self._package.tabs[formula.tab])
            cell = formula.element.getparent()
            cell[:] = [child for child in cell if local_name(child) not in ("v", "is")]
            cell.attrib.pop("t", None)
        if stale:
            book = self._package.edit(self._package.main)
            settings = book.find("{*}calcPr")
            if settings is None:
                before = [child for child in book if local_name(child) in BEFORE_CALCULATION]
                settings = add_child(book, "calcPr", book.index(before[-1]) + 1)
            settings.set("fullCalcOnLoad", "1")
        return stale

    def to_bytes(self) -> bytes:
        """Return the content of the workbook's file as it is now."""
        return self._package.to_bytes()

    def _last_used_row(self) -> int:
        filled = [cell.row for cell, element in self._cells.items() if len(element)]
        return max([*filled, *(Area.of(merge.get("ref")).bottom for merge in self._merges())])

    def _merges(self) -> list[Element]:
        return list(self._tab.iterfind("{*}mergeCells/{*}mergeCell"))

    def _unmerge(self, cell: Cell) -> None:
        """Split any merged cell at `cell`, so that the other cards that share it keep its value."""
        for merge in self._merges():
            area = Area.of(merge.get("ref"))
            if not area.holds(cell):
                continue
            first = self._element(Cell(area.top, area.left))
            # As the reader does, which spreads a number across columns but never a text.
            right = area.right if first.get("t", "n") == "n" else area.left
            used_rows = {other.row for other, element in self._cells.items() if len(element)}
            sharers = [
                Cell(row, column)
                for row in sorted(used_rows)
                for column in range(area.left, right + 1)
                if area.holds(Cell(row, column))
            ]
            if sharers == [cell] and self._element(cell) is first:
                return
            for sharer in sharers:
                if (other := self._element(sharer)) is not first:
                    other[:] = [deepcopy(part) for part in first if local_name(part) != "f"]
                    other.attrib.update({"t": first.get("t", "n"), "s": first.get("s", "0")})
                    self._changed.append(sharer)
            merges = merge.getparent()
            merges.remove(merge)
            merges.set("count", str(len(merges)))
            if not len(merges):
                self._tab.remove(merges)
            self.notes.append(f"The merged cell {merge.get('ref')} is split, as {cell} changes.")

    def _remove_formula(self, cell: Cell) -> None:
        own = [formula for formula in self._formulas if formula.tab == self._name]
        old = next((formula for formula in own if formula.results.holds(cell)), None)
        if old is None:
            return
        if old.element.get("t") == "shared":  # the others may take their text from this one
            group = old.element.get("si")
            _spell_out(formula for formula in own if formula.element.get("si") == group)
        elif ":" in (cells := old.element.get("ref", "")):
            self.notes.append(f"All of {cells} now holds plain values, as one formula filled it.")
        old.element.getparent().attrib.pop("cm", None)
        old.element.getparent().remove(old.element)
        self._formulas.remove(old)
        self.replaced[cell] = old.text
        # This list of the cells with formulas is optional, and Excel calls a wrong one damage.
        self._package.remove("calcChain")

    def _write(self, cell: Cell, value: Value, style: str) -> None:
        element = self._element(cell)
        _fill(element, value)
        like_a_formula = isinstance(value, str) and bool(FORMULA.match(value))
        element.set("s", self._styles.marked(style, like_a_formula))
        self._changed.append(cell)

    def _style_at(self, cell: Cell) -> str:
        """Return the style of `cell`. One that was never used has that of its row or column."""
        if cell in self._cells:
            return str(self._cells[cell].get("s", "0"))
        row = self._rows.get(cell.row)
        if row is not None and row.get("customFormat") in ("1", "true"):
            return str(row.get("s", "0"))
        for column in self._tab.iterfind("{*}cols/{*}col"):
            if int(column.get("min")) <= cell.column <= int(column.get("max")):
                return str(column.get("style", "0"))
        return "0"

    def _element(self, cell: Cell) -> Element:
        """Return the XML of `cell`, adding it in its proper place if it has none."""
        if cell.row not in self._rows:
            above = sum(number < cell.row for number in self._rows)
            rows = self._tab.find("{*}sheetData")
            self._rows[cell.row] = add_child(rows, "row", above, r=str(cell.row))
        if cell not in self._cells:
            row = self._rows[cell.row]
            row.attrib.pop("spans", None)
            before = sum(Cell(cell.row, column) in self._cells for column in range(cell.column))
            self._cells[cell] = add_child(row, "c", before, r=str(cell))
        return self._cells[cell]


def _spell_out(formulas: Iterable[Formula]) -> None:
    for formula in list(formulas):
        formula.element.attrib.clear()
        formula.element.text = formula.text.removeprefix("=")


def _fill(cell: Element, value: Value) -> None:
    """Put `value` into the XML of a cell. Text is stored as text, whatever it begins with."""
    cell[:] = [child for child in cell if local_name(child) not in CONTENT]
    for name in ("t", "vm"):
        cell.attrib.pop(name, None)
    if isinstance(value, bool):
        cell.set("t", "b")
        add_child(cell, "v", 0).text = str(int(value))
    elif isinstance(value, int | float):
        add_child(cell, "v", 0).text = str(value)
    elif value:
        cell.set("t", "inlineStr")
        text = NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
        add_child(add_child(cell, "is", 0), "t").text = text
