"""The cells of a sheet that a search has changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from simkit.engine.game import Row, RuleSet


@dataclass(frozen=True)
class Change:
    row: str
    column: str
    old: int
    new: int


def changed(rows: Sequence[Row], changes: Sequence[Change]) -> list[Row]:
    return [
        row.but(**{each.column: each.new for each in changes if each.row == row.key})
        for row in rows
    ]


def with_changes(rule_set: RuleSet, sheet: str, changes: Sequence[Change]) -> RuleSet:
    rows = changed(rule_set.sheets[sheet], changes)
    return replace(rule_set, sheets={**rule_set.sheets, sheet: rows})
