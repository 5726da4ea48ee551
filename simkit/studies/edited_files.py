"""Handing a study's edits back as copies of the designer's own files."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from simkit.answers.result import Written
from simkit.engine.rule_set import AUTOMATA, CARDS, Row
from simkit.errors import BadInput, Notice
from simkit.figures.overview import sheet_note
from simkit.files.writing import free_path, write_all_new
from simkit.names import counted, join_names, shell_quote
from simkit.plan.model import Plan
from simkit.plan.reading_back import NewFile, ReadBack, read_back
from simkit.plan.sheet_sources import Source, changed_columns, find_sources
from simkit.rules.cells import Change, apply_changes
from simkit.rules.edits import Edits, apply_edits
from simkit.rules.shipped import shipped_rule_set
from simkit.sheets.cell_edits import value_text
from simkit.sheets.edited_copy import Copy, RowEdit, converted, edited_copy, new_table, read_table
from simkit.sheets.tab_matching import WORKBOOKS
from simkit.sheets.writing import CSV

FLAGS = {"rules": "--rules", "cards": "--cards", "add_cards": "--add-cards", "set": "--set"}
OUT_OF_DATE = "Your files have changed since the games began, so none of them was copied."


NOTHING_WRITTEN = Written(figures={"sheet": None, "files": [], "flags": [], "notes": []})
SET_BY_USER = "You gave this with --set, and the games were played with it."


def write_edited(
    plan: Plan,
    given: Edits,
    sheet: str,
    changes: Sequence[Change],
    new_rows: Sequence[Row] = (),
    reasons: Mapping[str, str] = {},
    *,
    command: str,
    out: Path | None = None,
    default_stem: str = "edited",
) -> Written:
    """Write a copy of each of the user's files that some edits fall in.

    Rows that are in no such file, as the shipped ones are, go into a new sheet.

    Args:
        plan: The plan whose base is edited.
        given: The edits that the user gave, from which the plan was made.
        sheet: The name of the sheet that is edited.
        changes: The edits to its rows. There must be one, or else a new row.
        new_rows: Rows to add to it.
        reasons: Sentences on why each row is changed or added, by the row's key.
        command: The command that proposes the edits, such as "balance".
        out: The first file to write. Any others go beside it, and are named after it.
        default_stem: The file's name if there is no `out`, without the suffix of its source.

    Returns:
        The files, the flags that play them, and what to tell the user.
    """
    writer = _Writer(plan, given, reasons, command, out, default_stem)
    writer.write(sheet, changes, new_rows)
    return writer.written([dict(row)["level"] for row in new_rows] if sheet == AUTOMATA else [])


def write_edited_sheets(
    plan: Plan,
    given: Edits,
    changes: Mapping[str, Sequence[Change]],
    reasons: Mapping[str, str],
    command: str,
    out: Path | None,
    default_stem: str,
) -> Written:
    """Do as `write_edited` does, for the `changes` to each of several sheets, by its name."""
    writer = _Writer(plan, given, reasons, command, out, default_stem)
    for sheet, of_sheet in changes.items():
        writer.write(sheet, of_sheet)
    return writer.written()


class _Writer:
    """Writes the copies one sheet at a time, each on top of those before it."""

    def __init__(
        self,
        plan: Plan,
        given: Edits,
        reasons: Mapping[str, str],
        command: str,
        out: Path | None,
        default_stem: str,
    ) -> None:
        self._plan, self._given, self._reasons, self._command = plan, given, reasons, command
        self._out, self._default_stem = out, default_stem
        self._rules = plan.base
        self._files: list[NewFile] = []
        self._trial = ReadBack(given, [], [])
        self._is_current = True

    def write(self, sheet: str, changes: Sequence[Change], new_rows: Sequence[Row] = ()) -> None:
        plan, played, earlier = self._plan, self._rules.sheets[sheet], self._trial
        edits = earlier.edits or self._given
        edited = [*apply_changes(played, changes), *new_rows]
        wanted = [type(row).model_validate(dict(row)) for row in edited]
        # The user has had the notes on these files once already.
        with warnings.catch_warnings(action="ignore", category=Notice):
            sources, unset, is_current = _trace(plan, edits, sheet)
            if not is_current and sheet == CARDS:
                edits = edits.but(add_cards=[])
            outputs = self._copies(sheet, sources, unset, wanted)
            begun = {file.path for file in self._files}
            for path in begun & {output.path for output in outputs}:
                path.unlink()
            write_all_new({output.path: output.copy.content for output in outputs})
            self._rules = replace(self._rules, sheets={**self._rules.sheets, sheet: wanted})
            trial = read_back(plan.game_class, edits, sheet, outputs, self._rules)
        self._files += [output for output in outputs if output.path not in begun]
        self._is_current &= is_current
        self._trial = ReadBack(
            trial.edits,
            earlier.must_be_saved + trial.must_be_saved,
            earlier.overruled + trial.overruled,
        )

    def written(self, levels: Sequence[str] = ()) -> Written:
        return _describe_written(self._files, self._given, self._trial, levels, self._is_current)

    def _copies(
        self, sheet: str, sources: Sequence[Source], unset: Sequence[Row], wanted: Sequence[Row]
    ) -> list[NewFile]:
        played, reasons = self._rules.sheets[sheet], self._reasons
        outputs: list[NewFile] = []
        for source in sources:
            added = wanted[len(unset) :] if source is sources[-1] else []
            if added or any(wanted[index] != played[index] for index in source.rows):
                earlier = [*self._files, *outputs]
                target = _choose_path(source, sheet, self._out, self._default_stem, earlier)
                row_edits = _row_edits(source, unset, played, wanted, reasons)
                row_edits += [RowEdit(row, None, {"": reasons.get(row.key, "")}) for row in added]
                rows = [unset[index] for index in source.rows]
                note = sheet_note(self._plan, sheet, rows, self._command)
                copy = _copy(source, sheet, rows, row_edits, note, target.suffix.lower())
                outputs.append(NewFile(source, target, copy))
        return outputs


def _trace(plan: Plan, edits: Edits, sheet: str) -> tuple[list[Source], Sequence[Row], bool]:
    """Return a sheet's sources, its rows before `--set`, and whether its files are as they were."""
    game, rows = plan.game_class, plan.base.sheets[sheet]
    try:
        unset = apply_edits(game, shipped_rule_set(game), edits.but(set={}))
        if list(apply_edits(game, unset, Edits(set=edits.set)).sheets[sheet]) == list(rows):
            return find_sources(game, edits, sheet), unset.sheets[sheet], True
    except BadInput:
        pass
    return [Source("game", 0, range(len(rows)), [])], rows, False


def _choose_path(
    source: Source, sheet: str, out: Path | None, stem: str, earlier: list[NewFile]
) -> Path:
    for file in earlier:
        # A workbook that has the edits to one sheet gets those to the next as well.
        if source.path and source.path.resolve() == file.path.resolve():
            return file.path
    suffix = source.path.suffix.lower() if source.path else CSV
    if not earlier:
        return out or free_path(stem + suffix)
    first, name = earlier[0].path, source.path.stem if source.path else sheet
    if any(output.path.stem == f"{first.stem}-{name}" for output in earlier):
        name += f"-part{len(earlier) + 1}"
    return free_path(first.with_name(f"{first.stem}-{name}{suffix}"))


def _row_edits(
    source: Source,
    unset: Sequence[Row],
    played: Sequence[Row],
    wanted: Sequence[Row],
    reasons: Mapping[str, str],
) -> list[RowEdit]:
    """List the cells of `source` that the study or `--set` has changed, each with its reason."""
    first_row = 3  # of a new sheet, below its title and header
    edits = []
    for offset, index in enumerate(source.rows):
        by_user = dict.fromkeys(changed_columns(unset[index], played[index]), SET_BY_USER)
        by_study = changed_columns(played[index], wanted[index])
        why = by_user | dict.fromkeys(by_study, reasons.get(played[index].key, ""))
        why = {column: why[column] for column in changed_columns(unset[index], wanted[index])}
        if why:
            number = source.places[offset].row if source.places else first_row + offset
            edits.append(RowEdit(wanted[index], number, why))
    return edits


def _copy(
    source: Source, sheet: str, rows: list[Row], edits: list[RowEdit], note: str, suffix: str
) -> Copy:
    model = type(rows[0])
    if not source.path:
        return edited_copy(new_table(sheet, rows, note, suffix), model, edits, note)
    table = read_table(source.path, source.places[-1], model)
    if table.suffix != suffix:
        table = converted(table, sheet, note, suffix)
    return edited_copy(table, model, edits, note)


def _describe_written(
    files: Sequence[NewFile],
    old: Edits,
    trial: ReadBack,
    levels: Sequence[str],
    is_current: bool,
) -> Written:
    """Say what was written, and how to try it.

    Args:
        files: The new files.
        old: The edits that the user gave.
        trial: What reading the new files back showed.
        levels: The level of each row that was added to the automata.
        is_current: Whether the user's files were still as the study had read them.
    """
    notes = [] if is_current else [OUT_OF_DATE]
    lines = list(notes)
    for file in files:
        file_notes = [
            f"{file.path}: {note}" for note in _notes(file, file.path in trial.must_be_saved)
        ]
        notes += file_notes
        lines += [_wrote(file), *file_notes]
    if trial.overruled:
        notes.append(
            f"The new file needs --set to give {join_names(trial.overruled)} as played, because "
            "your rules also set cells there. Change that rule too if you keep the file."
        )
        lines.append(notes[-1])
    automata = [word for level in dict.fromkeys(levels) for word in ("--automata", level)]
    flags = [*_flags(trial.edits), *automata] if trial.edits else []
    lines.append(_how_to_try(old, flags, bool(automata)))
    paths = [file.path for file in files]
    figures = {"sheet": paths[0], "files": paths, "flags": flags, "notes": notes}
    if len(paths) > 1:
        notes = [*notes, f"The edits are in several files: {', '.join(map(str, paths))}."]
    return Written(lines, figures, notes)


def _wrote(file: NewFile) -> str:
    if file.source.path is None:
        line = f"Wrote {file.path}, a new sheet with the changes."
    elif file.source.path.suffix.lower() != file.path.suffix.lower():
        line = f"Wrote {file.path}, the table of {file.source.path} with the changes."
    else:
        line = f"Wrote {file.path}, a copy of {file.source.path} with the changes."
    if tab := file.copy.changes_tab:
        line += f" They are framed in orange, and the tab '{tab}' gives the reasons."
    return line


def _notes(file: NewFile, must_be_saved: bool) -> list[str]:
    notes = list(file.copy.notes)
    suffix = file.source.path.suffix.lower() if file.source.path else None
    if suffix in WORKBOOKS and suffix != file.path.suffix.lower():
        notes.append(
            "It has only the numbers and text of that one tab, with no formulas, dates or "
            f"formatting. A name that ends in {suffix} would keep the whole workbook."
        )
    formulas = f"the changes may affect {counted(file.copy.stale, 'formula')}"
    if must_be_saved:
        notes.append(
            f"Open it in a spreadsheet and save it before simkit reads it, as {formulas}. "
            "The games were played with the old results, which --set can bring back."
        )
    elif file.copy.stale:
        notes.append(f"simkit can read it as it is. A spreadsheet will update it, as {formulas}.")
    return notes


def _flags(edits: Edits) -> list[str]:
    values = dict(edits) | {"set": [f"{key}={value_text(cell)}" for key, cell in edits.set.items()]}
    return [
        word for key, flag in FLAGS.items() for value in values[key] for word in (flag, str(value))
    ]


def _how_to_try(old: Edits, flags: Sequence[str], names_levels: bool) -> str:
    if not flags:
        return "No flags give just the edited game. To try it, put it in the place of the original."
    given = [flag for key, flag in FLAGS.items() if getattr(old, key)]
    if names_levels:
        given.append("--automata")
    words = " ".join(map(shell_quote, flags))
    if not given:
        return f"To try it, add to your other flags: {words}"
    return f"To try it, use these in place of any {join_names(given, 'or')}: {words}"
