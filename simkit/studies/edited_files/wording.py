"""What was written of a study's edits, and how to play it, in words."""

from collections.abc import Sequence

from simkit.answers.result import Written
from simkit.names import counted, join_names, shell_quote
from simkit.plan.reading_back import NewFile, ReadBack
from simkit.rules.edits import Edits
from simkit.sheets.cell_edits import value_text
from simkit.sheets.tab_matching import WORKBOOKS

FLAGS = {"rules": "--rules", "cards": "--cards", "add_cards": "--add-cards", "set": "--set"}
OUT_OF_DATE = "Your files have changed since the games began, so none of them was copied."


NOTHING_WRITTEN = Written(figures={"sheet": None, "files": [], "flags": [], "notes": []})


def describe_written(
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
