"""Finding how one rule set differs from another, and saying so in words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from simkit.engine.rule_set import RuleSet
from simkit.files.dotted_keys import flatten
from simkit.names import counted

RowsByKey = Mapping[str, Mapping[str, Any]]


class Edit(NamedTuple):
    """One difference between two versions of a game.

    Attributes:
        kind: `rule` for a rule value, `cell` for a cell of a sheet, or `added` or `removed` for a
            row. Between two runs it can also be `renamed`, `reordered`, `code`, `bot` or `simkit`.
        name: The name of the rule value, row, file or bot.
        sheet: The sheet of a row or cell.
        column: The column of a cell, or the setting of a bot.
        old: The value before, or None if there was none or it is too long to show.
        new: The value after, likewise.
    """

    kind: str
    name: str
    sheet: str | None = None
    column: str | None = None
    old: Any = None
    new: Any = None


def changed_values(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[tuple[str, Any, Any]]:
    """Return each key whose value differs, with its `old` and `new` value, or None for a lack.

    >>> changed_values({"a": 1, "b": 2}, {"a": 1, "b": 3, "c": 4})
    [('b', 2, 3), ('c', None, 4)]
    """
    keys = dict.fromkeys([*new, *old])
    return [(key, old.get(key), new.get(key)) for key in keys if old.get(key) != new.get(key)]


def rule_edits(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Edit]:
    """Return the edits that turn the nested rule values `old` into `new`."""
    changed = changed_values(flatten(old), flatten(new))
    return [Edit("rule", key, old=before, new=after) for key, before, after in changed]


def sheet_edits(sheet: str, old: RowsByKey, new: RowsByKey) -> list[Edit]:
    """Return the edits that turn the `old` rows of a `sheet` into the `new` ones."""
    edits = [Edit("added", key, sheet, new=new[key]) for key in new if key not in old]
    edits += [Edit("removed", key, sheet, old=old[key]) for key in old if key not in new]
    return edits + [
        Edit("cell", key, sheet, *cell)
        for key in new
        if key in old
        for cell in changed_values(old[key], new[key])
    ]


def describe_differences(old: RuleSet, new: RuleSet) -> list[str]:
    """List the edits that turn the rule set `old` into `new`.

    Returns:
        A phrase for each changed rule value or cell, such as "boards = 3", and for the number of
            rows that each sheet has gained or lost.
    """
    phrases = [
        f"{edit.name} = {str(edit.new).lower()}"
        for edit in rule_edits(old.values.model_dump(), new.values.model_dump())
    ]
    for sheet, rows in new.sheets.items():
        old_rows = {row.key: row.model_dump() for row in old.sheets[sheet]}
        edits = sheet_edits(sheet, old_rows, {row.key: row.model_dump() for row in rows})
        for kind, preposition in (("added", "to"), ("removed", "from")):
            if count := sum(edit.kind == kind for edit in edits):
                phrases.append(f"{counted(count, 'row')} {kind} {preposition} {sheet}")
        phrases += [
            f"{edit.name}: {edit.column} = {edit.new!r}" for edit in edits if edit.kind == "cell"
        ]
    return phrases
