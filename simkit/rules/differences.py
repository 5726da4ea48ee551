"""Saying in words how one rule set differs from another."""

from simkit.engine.game import RuleSet
from simkit.files.dotted_keys import flatten
from simkit.names import counted


def describe_differences(old: RuleSet, new: RuleSet) -> list[str]:
    """List the edits that turn the rule set `old` into `new`.

    Returns:
        A phrase for each changed rule value or cell, such as "boards = 3", and for the number of
            rows that each sheet has gained or lost.
    """
    old_values = flatten(old.values.model_dump())
    phrases = [
        f"{key} = {str(value).lower()}"
        for key, value in flatten(new.values.model_dump()).items()
        if value != old_values[key]
    ]
    for sheet, rows in new.sheets.items():
        old_rows = {row.key: row.model_dump() for row in old.sheets[sheet]}
        new_rows = {row.key: row.model_dump() for row in rows}
        if added := new_rows.keys() - old_rows.keys():
            phrases.append(f"{counted(len(added), 'row')} added to {sheet}")
        if removed := old_rows.keys() - new_rows.keys():
            phrases.append(f"{counted(len(removed), 'row')} removed from {sheet}")
        phrases += [
            f"{key}: {column} = {value!r}"
            for key, cells in new_rows.items()
            for column, value in cells.items()
            if key in old_rows and value != old_rows[key][column]
        ]
    return phrases
