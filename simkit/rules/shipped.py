"""The rule set that a game has before any edit."""

from functools import cache
from typing import Any

from simkit.engine.game import Game
from simkit.engine.rule_set import PEERS, Row, RuleSet
from simkit.errors import errors_prefixed
from simkit.files.dotted_keys import put_nested
from simkit.files.mistakes import Mistakes
from simkit.files.reading import shipped_folder
from simkit.files.validation import validate
from simkit.games import shipped_as
from simkit.names import normalize_name
from simkit.rules.rule_file import RULES_TOML, read_rule_file


@cache
def shipped_rule_set(game: type[Game]) -> RuleSet:
    """Return the rule set that `game` has before any edit.

    A game that comes with simkit has it in `configs`. A user's game declares it in its class. Every
    caller gets the same object, and so must not change it.
    """
    name = shipped_as(game)
    if not name:
        return RuleSet(game.values(), {sheet: list(rows) for sheet, rows in game.rows.items()})
    path = shipped_folder("configs") / name / RULES_TOML
    mistakes = Mistakes()
    file = read_rule_file(game, path, mistakes)
    mistakes.raise_if_any()
    table: dict[str, Any] = {}
    for _, key, value in file.settings:
        put_nested(table, key, value)
    with errors_prefixed(path):
        values = validate(game.values, table)
    return RuleSet(values, file.good_rows)


def count_stand_ins(game: type[Game], rule_set: RuleSet) -> dict[str, tuple[int, int]]:
    """Count the rows that simkit made up in place of a published game's own.

    Args:
        game: The game's class.
        rule_set: Its rule set, with the user's edits.

    Returns:
        For each sheet that still has stand-ins, their number and the number of all its rows.
    """
    counts = {}
    for sheet in game.stand_in_sheets:
        shipped_rows = {
            normalize_name(row.key): row for row in shipped_rule_set(game).sheets[sheet]
        }
        rows = rule_set.sheets[sheet]
        if kept := sum(
            _is_stand_in(row, shipped_rows.get(normalize_name(row.key))) for row in rows
        ):
            counts[sheet] = (kept, len(rows))
    return counts


def _is_stand_in(row: Row, shipped_row: Row | None) -> bool:
    """Return whether `row` adds nothing about play to the shipped row of the same name.

    An empty cell adds nothing. Users have files with rows that were shipped with an empty cell
    where there is now a filled one, and those rows are still stand-ins.
    """
    if shipped_row is None:
        return False
    cells = zip(_cells_that_affect_play(row), _cells_that_affect_play(shipped_row), strict=True)
    return all(cell in ("", shipped_cell) for cell, shipped_cell in cells)


def _cells_that_affect_play(row: Row) -> tuple[object, ...]:
    cells = row.model_dump(exclude={PEERS, *row.label_columns}).values()
    return tuple(normalize_name(cell) if isinstance(cell, str) else cell for cell in cells)
