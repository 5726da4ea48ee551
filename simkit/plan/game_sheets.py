"""The sheets that a user's game reads for itself, and how they reach a worker without the file."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from simkit.engine.rule_set import CARDS, SIDES, Row
from simkit.errors import BadInput
from simkit.files.mistakes import Mistakes, Place
from simkit.kit.sides import Side
from simkit.plan.game_package import GamePackage, Rows, package_of
from simkit.sheets.reading import read_sheets

R = TypeVar("R", bound=Row)


class BadSheet(BadInput):
    """A sheet that a game reads has mistakes. The message says where, so it needs no traceback."""


class _SheetFile(NamedTuple):
    path: Path
    row_class: type[Row]
    sheet: str

    def read(self) -> list[Row]:
        return list(self.read_with_places().values())

    def read_with_places(self) -> dict[Place, Row]:
        mistakes = Mistakes()
        sheets = read_sheets(self.path, {self.sheet: self.row_class}, mistakes)
        if mistakes:
            raise BadSheet("\n".join(map(str, mistakes)))
        return sheets[self.sheet].rows


_files_read: dict[GamePackage, dict[str, _SheetFile]] = defaultdict(dict)
_files_named: dict[_SheetFile, None] = {}  # by any game, in the order of the calls


def read_sheet(path: str | Path, row_class: type[R], sheet: str = "") -> list[R]:
    """Read the rows of one of your game's sheets from a CSV file or a workbook.

    Call it in the body of your game's class, as in
    `rows = {"cards": simkit.read_sheet("cards.csv", Card)}`. The file is read just as `--cards`
    reads one. Its rows are stored with each run, and sent to every worker.

    Args:
        path: The file. A relative path starts from the folder of the Python file that calls this.
        row_class: The subclass of `Row` whose fields are the sheet's columns.
        sheet: The name of the tab to read, in a workbook that has several. Left out, it is
            "cards", or "sides" for a subclass of `kit.Side`.

    Returns:
        An instance of `row_class` for each row, from top to bottom.

    Raises:
        BadInput: The file cannot be read, or has mistakes. The message lists them all.
    """
    if not (isinstance(row_class, type) and issubclass(row_class, Row)):
        raise BadInput("read_sheet needs the class of the rows, a subclass of simkit.NamedRow")
    sheet = sheet or (SIDES if issubclass(row_class, Side) else CARDS)
    caller = sys._getframe(1).f_globals
    file = _SheetFile(Path(caller.get("__file__", "")).parent / path, row_class, sheet)
    _files_named[file] = None
    package = package_of(caller.get("__name__", ""))
    if package is None:
        return cast(list[R], file.read())
    module = caller["__name__"].partition(".")[2]
    call = f"{module}: {path}, {row_class.__qualname__}, {sheet}"
    if call not in package.sheets:
        if not package.is_loading:
            raise BadInput(
                "read_sheet was called after the game was loaded, too late for the sheet to be "
                "sent to the workers. Call it in the body of the game's class"
            )
        rows = file.read()
        package.sheets[call] = _as_data(rows)
        _files_read[package][call] = file
        return cast(list[R], rows)
    return [row_class.model_validate(row) for row in package.sheets[call]]


def sheets_are_current(package: GamePackage) -> bool:
    """Return whether every sheet of `package` came from its file, and still reads the same."""
    files = _files_read[package]
    return all(
        call in files and _as_data(files[call].read()) == rows
        for call, rows in package.sheets.items()
    )


def places_of(rows: Sequence[Row]) -> list[Place]:
    """Return where `read_sheet` found each of a game's own `rows`.

    The list is empty unless one file holds just those rows, as they are.
    """
    for file in reversed(_files_named):
        if rows and isinstance(rows[0], file.row_class):
            with suppress(BadSheet):
                found = file.read_with_places()
                if _as_data(list(found.values())) == _as_data(list(rows)):
                    return list(found)
    return []


def _as_data(rows: list[Row]) -> Rows:
    return [row.model_dump(mode="json") for row in rows]
