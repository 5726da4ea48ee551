"""The rule set that a game has before any edit."""

from functools import cache
from typing import Any

from simkit.engine.game import Game
from simkit.engine.rule_set import RuleSet
from simkit.errors import errors_prefixed
from simkit.files.dotted_keys import put_nested
from simkit.files.mistakes import Mistakes
from simkit.files.reading import shipped_folder
from simkit.files.validation import validate
from simkit.games import shipped_as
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
