"""The cells that a search changed, in words."""

from collections.abc import Sequence
from itertools import groupby

from simkit.rules.cells import Change


def changes_by_row(changes: Sequence[Change]) -> dict[str, str]:
    """Return `changes` in words such as "3 to 2 points", by the name of the row that they edit."""
    return {
        row: ", ".join(describe_change(each.column, each.old, each.new) for each in row_changes)
        for row, row_changes in groupby(changes, lambda change: change.row)
    }


def describe_change(column: str, old: int | str, new: int | str) -> str:
    """Say that a cell of `column` goes from `old` to `new`.

    >>> describe_change("points", 3, 2), describe_change("cost", "R G", "R G G")
    ('3 to 2 points', "cost 'R G' to 'R G G'")
    """
    return f"{old} to {new} {column}" if isinstance(old, int) else f"{column} '{old}' to '{new}'"
