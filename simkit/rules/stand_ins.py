"""Telling which rows of a rule set are still simkit's stand-ins."""

from simkit.engine.game import Game, Row, RuleSet
from simkit.names import normalize_name
from simkit.rules.shipped import shipped_rule_set


def count_stand_ins(game: type[Game], rule_set: RuleSet) -> dict[str, tuple[int, int]]:
    """For each sheet that still has rows of ours: how many, and of how many."""
    found = {}
    for sheet in game.stand_in_sheets:
        ours = {normalize_name(row.key): row for row in shipped_rule_set(game).sheets[sheet]}
        rows = rule_set.sheets[sheet]
        if kept := sum(_is_stand_in(row, ours.get(normalize_name(row.key))) for row in rows):
            found[sheet] = (kept, len(rows))
    return found


def _is_stand_in(row: Row, ours: Row | None) -> bool:
    """Whether a row says nothing about play that our row of the same name does not.

    An empty cell says nothing. Users have files with rows that were shipped with an empty cell
    where there is now a filled one, and those rows are still ours.
    """
    if ours is None:
        return False
    cells = zip(_as_played(row), _as_played(ours), strict=True)
    return all(cell in ("", our_cell) for cell, our_cell in cells)


def _as_played(row: Row) -> tuple[object, ...]:
    cells = row.model_dump(exclude=set(row.label_columns)).values()
    return tuple(normalize_name(cell) if isinstance(cell, str) else cell for cell in cells)
