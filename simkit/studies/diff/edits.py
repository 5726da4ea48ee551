"""What was changed between two runs, read from the data of their plans alone."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from simkit.answers.result import Column, Table
from simkit.bots.specs import BotSpec
from simkit.engine.rule_set import CARDS
from simkit.files.dotted_keys import flatten
from simkit.names import normalize_name, some_of
from simkit.plan.game_lookup import GameFile
from simkit.plan.model import Plan
from simkit.rules.differences import Edit, RowsByKey, changed_values, rule_edits, sheet_edits
from simkit.users_code.in_memory import class_name_in

Rows = Sequence[dict[str, Any]]

NAME = "name"
MOST_NAMED = 6
LONGEST_VALUE = 60
# Fields of a bot's spec that have no bearing on its play, and those that are too long to show.
LABELS = {"about", "advice", "claim", "extends", "path", "time_limit"}
CONTENTS = {"source", "file"}


def edits_between(old: Plan, new: Plan) -> list[Edit]:
    """List what differs between the base variants, code and shared bots of two plans."""
    before, after = old.variants[0], new.variants[0]
    edits = rule_edits(before.values, after.values)
    for sheet in dict.fromkeys([*after.sheets, *before.sheets]):
        edits += _row_edits(sheet, before.sheets.get(sheet, []), after.sheets.get(sheet, []))
    edits += _code_edits(old.game_file, new.game_file)
    for bot in [bot for bot in new.bots if bot in old.bots]:
        for key, was, now in changed_values(_settings(old.bots[bot]), _settings(new.bots[bot])):
            shown = () if key.split(".")[-1] in CONTENTS else (was, now)
            edits.append(Edit("bot", bot, None, key.removeprefix("script."), *shown))
    was, now = old.versions.get("simkit"), new.versions.get("simkit")
    return edits if was == now else [*edits, Edit("simkit", "simkit", old=was, new=now)]


def unstored_code(old: Plan, new: Plan) -> list[str]:
    """Name the game and bots that may have changed unseen, as a script handed over their code."""

    def paths(plan: Plan) -> dict[str, str]:
        game = {plan.game: plan.game_file.path} if plan.game_file else {}
        bots = plan.python_bots.items()
        return game | {bot: spec.path for bot, spec in bots if bot in old.bots and bot in new.bots}

    return [
        name
        for name, was, now in changed_values(paths(old), paths(new))
        if class_name_in(was or "") or class_name_in(now or "")
    ]


def _code_edits(old: GameFile | None, new: GameFile | None) -> list[Edit]:
    """Name each module of a user's game whose text differs. Moving the game is no edit."""
    files = [file for file in (new, old) if file]
    if not files or any(class_name_in(file.path) for file in files):
        return []
    main = Path(files[0].path).name
    before, after = (
        {main: (file.class_name, file.source), **file.modules} if file else {}
        for file in (old, new)
    )
    return [Edit("code", module) for module, _, _ in changed_values(before, after)]


def _settings(bot: BotSpec) -> dict[str, Any]:
    fields = flatten(bot.model_dump(mode="json"))
    # A weight, or a setting of a Python bot, can have any name.
    return {
        key: value
        for key, value in fields.items()
        if key.split(".")[-1] not in LABELS or {"weights", "settings"} & {*key.split(".")}
    }


def _row_edits(sheet: str, old_rows: Rows, new_rows: Rows) -> list[Edit]:
    columns = _key_columns(old_rows, new_rows)
    old, new = (_by_key(rows, columns) for rows in (old_rows, new_rows))
    renamed = _renamed(old, new) if columns == [NAME] else {}
    edits = [Edit("renamed", now, sheet, old=was, new=now) for was, now in renamed.items()]
    old = {renamed.get(key, key): cells for key, cells in old.items()}
    edits += sheet_edits(sheet, old, new)
    if [key for key in old if key in new] != [key for key in new if key in old]:
        edits.append(Edit("reordered", sheet, sheet))
    return edits


def _key_columns(*versions: Rows) -> list[str]:
    """Return the name, or else the fewest leading columns that tell the rows of a sheet apart.

    Only the game's code knows a row's true key.
    """
    firsts = [rows[0] for rows in versions if rows]
    shared = [column for row in firsts[:1] for column in row if column in firsts[-1]]
    candidates = [[NAME]] if NAME in shared else []
    candidates += [shared[:count] for count in range(1, len(shared) + 1)]
    for columns in candidates:
        if all(len(_by_key(rows, columns)) == len(rows) for rows in versions):
            return columns
    return []


def _by_key(rows: Rows, columns: list[str]) -> RowsByKey:
    """Return the other cells of each row by those in `columns`, or by its number if none."""
    return {
        " ".join(str(row[column]) for column in columns) or f"row {number}": {
            column: cell for column, cell in row.items() if column not in columns
        }
        for number, row in enumerate(rows, 1)
    }


def _renamed(old: RowsByKey, new: RowsByKey) -> dict[str, str]:
    """Match a row that went with one that came, if they alone have the same spelling or cells."""
    alike = [
        (was, now)
        for was in old
        if was not in new
        for now in new
        if now not in old and (normalize_name(was) == normalize_name(now) or old[was] == new[now])
    ]
    names = Counter(name for pair in alike for name in pair)
    return {
        was: now
        for was, now in alike
        if names[was] == names[now] == 1 or normalize_name(was) == normalize_name(now)
    }


def describe_edits(edits: Sequence[Edit], paired: bool, knows_code: bool) -> list[str]:
    """Say what changed in the game, and then warn of any bot that changed too.

    Args:
        edits: What was changed.
        paired: Whether the runs were played on the same deals.
        knows_code: Whether a change to any code would be among the edits.
    """
    phrases = _phrases(edits)
    bots = list(dict.fromkeys(edit.name for edit in edits if edit.kind == "bot"))
    if len(phrases) > MOST_NAMED:
        phrases[MOST_NAMED:] = ["and more, which the first table lists"]
    if phrases:
        lines = [f"Changed: {'; '.join(phrases)}."]
    elif not knows_code:
        lines = ["Nothing changed in the rule values or the sheets."]
    else:
        by_chance = "" if bots or paired else ", so any difference is chance"
        lines = [f"Nothing changed in the rules or the cards{by_chance}."]
    if bots:
        lines.append(
            f"The {'bot' if len(bots) == 1 else 'bots'} {some_of(bots)} changed between the runs, "
            "so a difference may come from the play and not from the game."
        )
    return lines


def edit_tables(edits: Sequence[Edit]) -> list[Table]:
    """Return a table of the `edits`, unless `describe_edits` says all that there is to say."""
    has_details = any(edit.kind in ("added", "removed", "bot") for edit in edits)
    if len(_phrases(edits)) <= MOST_NAMED and not has_details:
        return []
    columns = (
        Column("Edit", lambda row: row["kind"], is_text=True),
        Column("Of", lambda row: _subject(Edit(**row)), is_text=True),
        Column("Before", lambda row: _value(row["old"], "-"), is_text=True),
        Column("After", lambda row: _value(row["new"], "-"), is_text=True),
    )
    return [Table(columns, [edit._asdict() for edit in edits], "The edits")]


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
            phrases.append(f"{some_of(names)} {kind} {preposition} {sheet}")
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
