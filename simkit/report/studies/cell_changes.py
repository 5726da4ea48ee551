"""The cells that a search changed, in words."""

from collections.abc import Sequence
from itertools import groupby

from simkit.studies.cells import Change


def changes_by_row(changes: Sequence[Change]) -> dict[str, str]:
    return {
        row: ", ".join(f"{each.old} to {each.new} {each.column}" for each in own)
        for row, own in groupby(changes, lambda change: change.row)
    }
