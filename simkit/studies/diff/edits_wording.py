"""Saying what was edited between two runs."""

from collections.abc import Sequence
from typing import Any

from simkit.answers.result import Column, Table
from simkit.engine.rule_set import CARDS
from simkit.figures.words import join_names
from simkit.rules.differences import Edit
from simkit.studies.diff.comparing import Diff

MOST_NAMED = 6
LONGEST_VALUE = 60


def some_names(names: Sequence[str]) -> str:
    """Join `names`, but only count those that would make the list too long."""
    if len(names) > MOST_NAMED:
        names = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} more"]
    return join_names(names)


def describe_edits(diff: Diff) -> list[str]:
    """Say what changed in the game, and then warn of any bot that changed too."""
    phrases = _phrases(diff.edits)
    bots = list(dict.fromkeys(edit.name for edit in diff.edits if edit.kind == "bot"))
    if len(phrases) > MOST_NAMED:
        phrases[MOST_NAMED:] = ["and more, which the first table lists"]
    if phrases:
        lines = [f"Changed: {'; '.join(phrases)}."]
    elif any(each.reason == "code not stored" for each in diff.left_out):
        lines = ["Nothing changed in the rule values or the sheets."]
    else:
        by_chance = "" if bots or diff.paired else ", so any difference is chance"
        lines = [f"Nothing changed in the rules or the cards{by_chance}."]
    if bots:
        lines.append(
            f"The {'bot' if len(bots) == 1 else 'bots'} {some_names(bots)} changed between the "
            "runs, so a difference may come from the play and not from the game."
        )
    return lines


def edit_tables(diff: Diff) -> list[Table]:
    """Return a table of every edit, unless the sentences have said all that there is to say."""
    has_details = any(edit.kind in ("added", "removed", "bot") for edit in diff.edits)
    if len(_phrases(diff.edits)) <= MOST_NAMED and not has_details:
        return []
    columns = (
        Column("Edit", lambda row: row["kind"], is_text=True),
        Column("Of", lambda row: _subject(Edit(**row)), is_text=True),
        Column("Before", lambda row: _value(row["old"], "-"), is_text=True),
        Column("After", lambda row: _value(row["new"], "-"), is_text=True),
    )
    return [Table(columns, [edit._asdict() for edit in diff.edits], "The edits")]


def _phrases(edits: Sequence[Edit]) -> list[str]:
    """Return a phrase for each edit of the game, or for all that add or remove rows of a sheet."""
    phrases = []
    for edit in edits:
        if edit.kind in ("rule", "cell", "simkit"):
            phrases.append(f"{_subject(edit)} from {_value(edit.old)} to {_value(edit.new)}")
        elif edit.kind == "renamed":
            phrases.append(f"{edit.old} renamed {edit.new}")
        elif edit.kind == "reordered":
            phrases.append(f"the order of the rows of {edit.sheet}")
        elif edit.kind == "code":
            phrases.append(f"the code in {edit.name}")
    for kind, preposition in (("added", "to"), ("removed", "from")):
        for sheet in dict.fromkeys(edit.sheet for edit in edits if edit.kind == kind):
            names = [edit.name for edit in edits if (edit.kind, edit.sheet) == (kind, sheet)]
            phrases.append(f"{some_names(names)} {kind} {preposition} {sheet}")
    return phrases


def _subject(edit: Edit) -> str:
    name = edit.name if edit.sheet in (None, CARDS, edit.name) else f"{edit.sheet} {edit.name}"
    return f"{name}'s {edit.column}" if edit.column else name


def _value(value: Any, nothing: str = "nothing") -> str:
    if value is None or value == "":
        return nothing
    if isinstance(value, dict):
        value = ", ".join(f"{key} {cell}" for key, cell in value.items() if cell not in (None, ""))
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}..."
