"""Finding the flags that play edited copies of a user's files, by reading the copies back."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from simkit.engine.game import Game
from simkit.engine.rule_set import CARDS, Row, RuleSet
from simkit.errors import BadInput
from simkit.files.dotted_keys import flatten
from simkit.files.writing import explain_os_errors
from simkit.plan.sheet_sources import Source, changed_columns
from simkit.rules.edits import Edits, apply_edits, sheet_set_by
from simkit.rules.rule_file import workbook_name
from simkit.rules.shipped import shipped_rule_set
from simkit.sheets.edited_copy import Copy


class NewFile(NamedTuple):
    """A file that holds some of a study's edits.

    Attributes:
        source: Where its rows came from.
        path: The file.
        copy: What is in it.
    """

    source: Source
    path: Path
    copy: Copy


class ReadBack(NamedTuple):
    """How to play some new files.

    Attributes:
        edits: The edits that give exactly the edited game, or None if none do.
        must_be_saved: The files that simkit can read only after a spreadsheet has saved them.
        overruled: The keys of the rows that the files do not give without help from `--set`.
    """

    edits: Edits | None
    must_be_saved: list[Path]
    overruled: list[str]


def read_back(
    game: type[Game], edits: Edits, sheet: str, files: Sequence[NewFile], goal: RuleSet
) -> ReadBack:
    """Work out how to play an edited game from the files that have been written of it.

    Args:
        game: The game.
        edits: The edits that the user gave.
        sheet: The name of the sheet that was edited.
        files: The new files.
        goal: The edited game.
    """
    settings = flatten(edits.set)
    kept = {key: settings[key] for key in settings if sheet_set_by(key, goal) != sheet}

    def using(paths: Sequence[Path]) -> Edits:
        new_edits = edits.but(set=kept)
        for file, path in zip(files, paths, strict=True):
            new_edits = _with_copy(game, new_edits, sheet, file.source, path)
        return new_edits

    def read(paths: Sequence[Path]) -> RuleSet | None:
        try:
            return apply_edits(game, shipped_rule_set(game), using(paths))
        except BadInput:
            return None

    paths = [file.path for file in files]
    found = read(paths)
    must_be_saved = [
        file.path for file in files if _stale_cells([file]) or (file.copy.stale and not found)
    ]
    if must_be_saved:
        with explain_os_errors("check the new file"), TemporaryDirectory() as folder:
            trials = [Path(folder, f"{number}{path.suffix}") for number, path in enumerate(paths)]
            for trial, file in zip(trials, files, strict=True):
                trial.write_bytes(file.copy.with_old_results)
            found = read(trials)
    if found is None or not _only_cells_differ(found, goal, sheet):
        return ReadBack(None, must_be_saved, [])
    rows, wanted = found.sheets[sheet], goal.sheets[sheet]
    overruled = [wanted[i].key for file in files for i in file.source.rows if rows[i] != wanted[i]]
    cells = _settings_between(sheet, rows, wanted, _stale_cells(files))
    return ReadBack(using(paths).but(set=kept | cells), must_be_saved, overruled)


def _only_cells_differ(found: RuleSet, goal: RuleSet, sheet: str) -> bool:
    others = [name for name in goal.sheets if name != sheet]
    return (
        found.values == goal.values
        and len(found.sheets[sheet]) == len(goal.sheets[sheet])
        and all(list(found.sheets[name]) == list(goal.sheets[name]) for name in others)
    )


def _stale_cells(files: Sequence[NewFile]) -> dict[int, list[str]]:
    """Return the columns whose formulas may now give another value, by the row's index."""
    stale: dict[int, list[str]] = {}
    for source, _, copy in files:
        indices = {place.row: index for index, place in enumerate(source.places, source.rows.start)}
        for number, column in copy.stale_cells:
            if number in indices:
                stale.setdefault(indices[number], []).append(column)
    return stale


def _with_copy(game: type[Game], edits: Edits, sheet: str, source: Source, copy: Path) -> Edits:
    """Return edits that take the rows of one source from a copy.

    Args:
        game: The game.
        edits: The edits that `source` was found in.
        sheet: The name of the sheet that the rows belong to.
        source: The rows.
        copy: The file that now holds them.
    """
    flag, position = source.flag, source.position
    if flag in ("cards", "add_cards") or _is_whole_rule_file(game, edits, source, copy):
        paths = list(getattr(edits, flag))
        paths[position] = copy
        return edits.but(**{flag: paths})
    if sheet == CARDS:
        return edits.but(cards=[copy])
    # The copy goes where its original took effect. A new sheet already has every rule file's edits.
    after = position + 1 if flag == "rules" else 0 if source.path else len(edits.rules)
    return edits.but(rules=[*edits.rules[:after], copy, *edits.rules[after:]])


def _is_whole_rule_file(game: type[Game], edits: Edits, source: Source, copy: Path) -> bool:
    """Return whether `copy` has all that the rule file of `source` has, and so can replace it."""
    if source.flag != "rules" or not source.path:
        return False
    given = edits.rules[source.position]
    is_named = source.path in (given, given / workbook_name(game))
    return is_named and source.path.suffix.lower() == copy.suffix.lower()


def _settings_between(
    sheet: str, rows: Sequence[Row], wanted: Sequence[Row], also: Mapping[int, Sequence[str]]
) -> dict[str, object]:
    """Return the keys and values with which `--set` turns some rows into others.

    Args:
        sheet: The sheet's name.
        rows: Its rows.
        wanted: As many rows, as they are to be.
        also: Columns to set even where they do not differ, by the row's index.
    """
    settings = {}
    for index, (row, goal) in enumerate(zip(rows, wanted, strict=True)):
        values = goal.model_dump(mode="json")
        for column in dict.fromkeys([*changed_columns(row, goal), *also.get(index, ())]):
            settings[f"{sheet}.{row.key}.{column}"] = values[column]
            row = row.but(**{column: getattr(goal, column)})  # this may change its key
    return settings
