"""Telling which rows of a rule set are still simkit's stand-ins."""

from simkit.engine.game import Game
from simkit.engine.rule_set import PEERS, Row, RuleSet
from simkit.names import normalize_name
from simkit.rules.shipped import shipped_rule_set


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
