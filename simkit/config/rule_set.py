"""A game's shipped rule set, and a designer's edits to it."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import Field

from simkit.config.checking import checked, fields, flattened
from simkit.config.files import blaming, read_toml, shipped
from simkit.config.sheet import read_sheet
from simkit.engine.game import CARDS, MOST_COPIES, MOST_ROWS, Game, Model, Row, RuleSet
from simkit.errors import BadInput, choose
from simkit.names import counted, plain

SHEETS = "sheets"


class Edits(Model):
    """Applied in this order."""

    rules: Path | None = None
    cards: list[Path] = Field(default=[], max_length=100)
    add_cards: list[Path] = Field(default=[], max_length=100)
    set: dict[str, Any] = {}

    def beside(self, folder: Path) -> "Edits":
        """Only the edits, with their paths taken from the folder of the file that names them."""
        return Edits(
            rules=self.rules and folder / self.rules,
            cards=[folder / path for path in self.cards],
            add_cards=[folder / path for path in self.add_cards],
            set=self.set,
        )


@cache
def shipped_rule_set(game: type[Game]) -> RuleSet:
    path = shipped("configs") / game.name / "rules.toml"
    with blaming(path):
        table = read_toml(path)
        names = table.pop(SHEETS)
        values = checked(game.values, table)
    return RuleSet(values, _read_sheets(game, names, path))


def edited(game: type[Game], rule_set: RuleSet, edits: Edits) -> RuleSet:
    values = rule_set.values
    sheets = dict(rule_set.sheets)
    added = () if edits.cards else rule_set.added
    if edits.rules:
        with blaming(edits.rules):
            table = {key.lower(): value for key, value in read_toml(edits.rules).items()}
            names = table.pop(SHEETS, {})
        sheets |= _read_sheets(game, names, edits.rules)
        with blaming(edits.rules):
            for key, value in flattened(table).items():
                values = _set(game, values, sheets, key, value)
    if edits.cards or edits.add_cards:
        model = game.sheets[choose("sheet", CARDS, sheets)]
        base = _joined([], edits.cards, model) or sheets[CARDS]
        sheets[CARDS] = _joined(base, edits.add_cards, model)
        added += tuple(row.key for row in sheets[CARDS][len(base) :])
    for key, value in flattened(edits.set).items():
        values = _set(game, values, sheets, key, value)
    _check_size(sheets.get(CARDS, []))
    return RuleSet(values, sheets, added)


def stand_ins(game: type[Game], rule_set: RuleSet) -> dict[str, tuple[int, int]]:
    """For each sheet that still has rows of ours: how many, and of how many."""
    found = {}
    for sheet in game.stand_in_sheets:
        ours = set(shipped_rule_set(game).sheets[sheet])
        rows = rule_set.sheets[sheet]
        if kept := sum(row in ours for row in rows):
            found[sheet] = (kept, len(rows))
    return found


def differences(old: RuleSet, new: RuleSet) -> list[str]:
    """What has been edited, in words."""
    before = flattened(old.values.model_dump())
    found = [
        f"{key} = {str(value).lower()}"
        for key, value in flattened(new.values.model_dump()).items()
        if value != before[key]
    ]
    for sheet, rows in new.sheets.items():
        was = {row.key: row.model_dump() for row in old.sheets[sheet]}
        now = {row.key: row.model_dump() for row in rows}
        for what, keys in (("added to", now.keys() - was), ("removed from", was.keys() - now)):
            if keys:
                found.append(f"{counted(len(keys), 'row')} {what} {sheet}")
        found += [
            f"{key}: {column} = {value!r}"
            for key, cells in now.items()
            for column, value in cells.items()
            if key in was and value != was[key][column]
        ]
    return found


def _read_sheets(game: type[Game], names: Any, beside: Path) -> dict[str, Sequence[Row]]:
    with blaming(beside):
        if not isinstance(names, dict) or not all(isinstance(n, str) for n in names.values()):
            raise BadInput(f'[{SHEETS}] names a file for each sheet, as in {CARDS} = "cards.csv".')
        paths = {choose("sheet", key, game.sheets): beside.parent / n for key, n in names.items()}
    return {sheet: _joined([], [path], game.sheets[sheet]) for sheet, path in paths.items()}


def _joined(kept: Sequence[Row], paths: list[Path], model: type[Row]) -> list[Row]:
    rows = list(kept)
    for path in paths:
        rows += read_sheet(path, model)
        counts = Counter(plain(row.key) for row in rows)
        for row in rows:
            if counts[plain(row.key)] > 1:
                raise BadInput(f"{path}: '{row.key}' is listed twice. Rename or remove one.")
    return rows


def _set(
    game: type[Game], values: Model, sheets: dict[str, Sequence[Row]], key: str, value: Any
) -> Model:
    """Change a rule value, or a cell of one of the sheets in place. Returns the values."""
    first, _, rest = key.partition(".")
    if plain(first) in sheets and rest:
        sheets[plain(first)] = _with_cell(plain(first), sheets[plain(first)], rest, value)
        return values
    key = choose("rule value", key, dict(fields(game.values)))
    table = inner = values.model_dump()
    *path, last = key.split(".")
    for part in path:
        inner = inner[part]
    inner[last] = value
    return checked(game.values, table)


def _with_cell(sheet: str, rows: Sequence[Row], key: str, value: Any) -> list[Row]:
    name, _, column = key.rpartition(".")
    if not name:
        raise BadInput(f"'{sheet}.{key}' names no cell. Write {sheet}.NAME.COLUMN.")
    by_key = {row.key: row for row in rows}
    old = by_key[choose("card" if sheet == CARDS else f"row of {sheet}", name, by_key)]
    column = choose("column", column, type(old).model_fields)
    with blaming(old.key):
        new = checked(type(old), old.model_dump() | {column: value})
        if plain(new.key) != plain(old.key) and plain(new.key) in map(plain, by_key):
            raise BadInput(f"there is already a '{new.key}'.")
    return [new if row is old else row for row in rows]


def _check_size(cards: Sequence[Row]) -> None:
    if len(cards) > MOST_ROWS:
        raise BadInput(f"there are {len(cards):,} different cards; the limit is {MOST_ROWS:,}.")
    copies = sum(getattr(card, "count", 1) for card in cards)
    if copies > MOST_COPIES:
        raise BadInput(f"there are {copies:,} cards in all; the limit is {MOST_COPIES:,}.")
