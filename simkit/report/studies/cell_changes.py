"""The cells that a search changed, in words."""

from collections.abc import Sequence
from itertools import groupby

from simkit.studies.cells import Change


def changes_by_row(changes: Sequence[Change]) -> dict[str, str]:
    """Return `changes` in words such as "3 to 2 points", by the name of the row that they edit."""
    return {
        row: ", ".join(f"{change.old} to {change.new} {change.column}" for change in row_changes)
        for row, row_changes in groupby(changes, lambda change: change.row)
    }
