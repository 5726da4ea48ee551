"""Reading what --rules is given: TOML, a workbook, a single sheet, or a folder from `init`."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from simkit.engine.game import CARDS, Game, Row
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
        return self.rule


class Setting(NamedTuple):
    place: Place
    key: str
    value: Any


@dataclass
class RuleFile:
    sheets: dict[str, Sheet] = field(default_factory=dict)
    settings: list[Setting] = field(default_factory=list)

    @property
    def good_rows(self) -> dict[str, list[Row]]:
        """Of each sheet that has any."""
        return {name: list(it.rows.values()) for name, it in self.sheets.items() if it.rows}


def workbook_name(game: type[Game]) -> str:
    return f"{game.name}.xlsx"


def read_rule_file(game: type[Game], path: Path, mistakes: Mistakes) -> RuleFile:
    """As much as can be read. The settings are not yet checked against the game."""
    with mistakes.caught_at(Place(path)):
        path = _in_folder(game, path) if os.path.isdir(path) else path  # noqa: PTH112 - never raises
        return (_read_tables if is_sheet_file(path) else _read_toml)(game, path, mistakes)
    return RuleFile()


def _in_folder(game: type[Game], folder: Path) -> Path:
    names = [RULES_TOML, workbook_name(game)]
    found = [folder / name for name in names if os.path.lexists(folder / name)]
    if not found:
        raise BadInput(f"this folder has no {RULES_TOML} and no GAME.xlsx. Name a file.")
    if len(found) > 1:
        raise BadInput(f"this folder has both {' and '.join(names)}. Name one of them.")
    return found[0]


def _read_tables(game: type[Game], path: Path, mistakes: Mistakes) -> RuleFile:
    sheets = read_sheets(path, {**game.sheets, RULES: RuleRow}, mistakes)
    rows = sheets.pop(RULES).rows if RULES in sheets else {}
    settings = [
        Setting(place.at(place.row, row.key), row.key, RuleRow.model_validate(row).value)
        for place, row in rows.items()
    ]
    return RuleFile(sheets, settings)


def _read_toml(game: type[Game], path: Path, mistakes: Mistakes) -> RuleFile:
    found = RuleFile()
    table = {}
    with mistakes.caught_at(Place(path)):
        table = read_toml(path)
    for key, value in flatten(table).items():
        place = Place(path, column=key)
        first, _, sheet = key.partition(".")
        if normalize_name(first) != SHEETS:
            found.settings.append(Setting(place, key, value))
            continue
        with mistakes.caught_at(place):
            if not (sheet and isinstance(value, str)):
                raise BadInput(
                    f'[{SHEETS}] names a file for each sheet, as in {CARDS} = "cards.csv".'
                )
            sheet = resolve_name("sheet", sheet, game.sheets)
            found.sheets |= read_sheets(path.parent / value, {sheet: game.sheets[sheet]}, mistakes)
    return found
