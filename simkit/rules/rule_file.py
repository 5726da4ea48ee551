"""Reading what --rules is given: TOML, a workbook, a single sheet, or a folder from `init`."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from simkit.engine.game import Game
from simkit.engine.rule_set import CARDS, Row
from simkit.errors import BadInput, resolve_name
from simkit.files.dotted_keys import flatten
from simkit.files.mistakes import Mistakes, Place
from simkit.files.reading import read_toml
from simkit.names import normalize_name
from simkit.sheets.reading import Sheet, read_sheets
from simkit.sheets.tab_matching import is_sheet_file

RULES = "rules"
RULES_TOML = "rules.toml"
SHEETS = "sheets"


class RuleRow(Row):
    """A row of a workbook's tab of rule values."""

    rule: str
    value: str
    allowed: str = ""
    about: str = ""

    other_headings: ClassVar[Mapping[str, str]] = {"key": "rule", "description": "about"}
    german_tabs = ("Regeln",)
    german_headings: ClassVar[Mapping[str, str]] = {
        "Regel": "rule",
        "Schlüssel": "rule",
        "Wert": "value",
        "Erlaubt": "allowed",
        "Beschreibung": "about",
    }

    @property
    def key(self) -> str:
        """The name of the rule value that this row sets."""
        return self.rule


class Setting(NamedTuple):
    """A new value for one rule value or cell, not yet checked against the game.

    Attributes:
        place: Where the user wrote it.
        key: Its dotted key, as typed.
        value: Its value, as typed.
    """

    place: Place
    key: str
    value: Any


@dataclass
class RuleFile:
    """The content of a rule file.

    Attributes:
        sheets: The sheets that it holds or names, by the game's name for each.
        settings: The rule values and cells that it sets, in order.
    """

    sheets: dict[str, Sheet] = field(default_factory=dict)
    settings: list[Setting] = field(default_factory=list)

    @property
    def good_rows(self) -> dict[str, list[Row]]:
        """The rows without mistakes, by sheet. A sheet that has none is left out."""
        return {
            name: list(sheet.rows.values()) for name, sheet in self.sheets.items() if sheet.rows
        }


def workbook_name(game: type[Game]) -> str:
    """Return the file name of the workbook that `init` writes for `game`."""
    return f"{game.name}.xlsx"


def read_rule_file(game: type[Game], path: Path, mistakes: Mistakes) -> RuleFile:
    """Read a rule file, going on past its mistakes.

    Args:
        game: The game that the file is for.
        path: A TOML file, a workbook, a single sheet, or a folder that `init` wrote.
        mistakes: The list to which the file's mistakes are added.

    Returns:
        All that could be read. The settings are not yet checked against the game.
    """
    with mistakes.caught_at(Place(path)):
        if os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            path = _rule_file_in(game, path)
        if is_sheet_file(path):
            return _read_sheet_file(game, path, mistakes)
        return _read_toml(game, path, mistakes)
    return RuleFile()


def _rule_file_in(game: type[Game], folder: Path) -> Path:
    names = [RULES_TOML, workbook_name(game)]
    paths = [folder / name for name in names if os.path.lexists(folder / name)]
    if not paths:
        raise BadInput(f"this folder has no {RULES_TOML} and no GAME.xlsx. Name a file.")
    if len(paths) > 1:
        raise BadInput(f"this folder has both {' and '.join(names)}. Name one of them.")
    return paths[0]


def _read_sheet_file(game: type[Game], path: Path, mistakes: Mistakes) -> RuleFile:
    sheets = read_sheets(path, {**game.sheets, RULES: RuleRow}, mistakes)
    rows = sheets.pop(RULES).rows if RULES in sheets else {}
    settings = [
        Setting(place.at(place.row, row.key), row.key, RuleRow.model_validate(row).value)
        for place, row in rows.items()
    ]
    return RuleFile(sheets, settings)


def _read_toml(game: type[Game], path: Path, mistakes: Mistakes) -> RuleFile:
    rule_file = RuleFile()
    table = {}
    with mistakes.caught_at(Place(path)):
        table = read_toml(path)
    for key, value in flatten(table).items():
        place = Place(path, column=key)
        first, _, sheet = key.partition(".")
        if normalize_name(first) != SHEETS:
            rule_file.settings.append(Setting(place, key, value))
            continue
        with mistakes.caught_at(place):
            if not (sheet and isinstance(value, str)):
                raise BadInput(
                    f'[{SHEETS}] names a file for each sheet, as in {CARDS} = "cards.csv".'
                )
            sheet = resolve_name("sheet", sheet, game.sheets)
            rule_file.sheets |= read_sheets(
                path.parent / value, {sheet: game.sheets[sheet]}, mistakes
            )
    return rule_file
