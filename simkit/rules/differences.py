"""Saying in words how one rule set differs from another."""

from simkit.engine.game import RuleSet
from simkit.files.dotted_keys import flatten
from simkit.names import counted


def describe_differences(old: RuleSet, new: RuleSet) -> list[str]:
    """What has been edited, in words."""
    before = flatten(old.values.model_dump())
    found = [
        f"{key} = {str(value).lower()}"
        for key, value in flatten(new.values.model_dump()).items()
        if value != before[key]
    ]
    for sheet, rows in new.sheets.items():
        was = {row.key: row.model_dump() for row in old.sheets[sheet]}
        now = {row.key: row.model_dump() for row in rows}
        for what, keys in (("added to", now.keys() - was), ("removed from", was.keys() - now)):
            if keys:
                found.append(f"{counted(len(keys), 'row')} {what} {sheet}")
        found += [
            f"{key}: {column} = {value!r}"
            for key, cells in now.items()
            for column, value in cells.items()
            if key in was and value != was[key][column]
        ]
    return found
