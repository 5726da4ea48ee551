"""The cells of a sheet that a search has changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from simkit.engine.rule_set import Row, RuleSet


@dataclass(frozen=True)
class Change:
    """An edit to one cell of a sheet.

    Attributes:
        row: The key of the cell's row, such as a card's name.
        column: The name of the cell's column.
        old: The value before the edit: a number, or text in the form that the row holds it.
        new: The value after it.
    """

    row: str
    column: str
    old: int | str
    new: int | str


def apply_changes(rows: Sequence[Row], changes: Sequence[Change]) -> list[Row]:
    """Return copies of `rows` with `changes` made to them."""
    return [
        row.but(**{change.column: change.new for change in changes if change.row == row.key})
        for row in rows
    ]


def with_changes(rule_set: RuleSet, sheet: str, changes: Sequence[Change]) -> RuleSet:
    """Return a copy of `rule_set` with `changes` made to the sheet whose name is `sheet`."""
    rows = apply_changes(rule_set.sheets[sheet], changes)
    return replace(rule_set, sheets={**rule_set.sheets, sheet: rows})
