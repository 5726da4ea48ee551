"""Files to start from: a game's shipped rule set, or the code of a new game."""

import re
import sys
from contextlib import ExitStack
from pathlib import Path

import tomlkit

from simkit.engine.game import Game
from simkit.engine.rule_set import AUTOMATA
from simkit.errors import BadInput, resolve_name
from simkit.files.dotted_keys import dotted_fields, flatten
from simkit.files.reading import read_text, shipped_folder
from simkit.files.validation import describe_allowed
from simkit.files.writing import check_absent, make_folder, write_all_new, write_new
from simkit.names import shell_quote
from simkit.plan.game_lookup import GAME_FILE_PATTERN, find_game, game_names
from simkit.rules.rule_file import RULES, RULES_TOML, SHEETS, RuleRow, workbook_name
from simkit.rules.shipped import shipped_rule_set
from simkit.sheets.tab_matching import HELP_TAB
from simkit.sheets.writing import CSV, sheet_as_csv

KINDS_OF_GAME = ("deck-builder", "draft", "tricks", "co-op", "duel")
FILES_OF_GAME = ("game.py", "cards.csv", "sides.csv", "bots/greedy.toml")
WORD = re.compile(r"[^\W_]+")


def write_starter(game_text: str, folder: Path, file_format: str) -> list[Path]:
    """Write a game's shipped rule values and sheets as files for a designer to edit.

    Args:
        game_text: The game as the user named it, which the files repeat in suggested commands.
        folder: Where to write. It is made if it is missing.
        file_format: "xlsx" for one workbook, or "csv" for CSV files and a TOML rule file.

    Returns:
        The files that were written, beginning with the one to give to `--rules`.

    Raises:
        BadInput: One of the files is there already. None is written then.
    """
    game = find_game(game_text)
    is_workbook = resolve_name("format", file_format, ("xlsx", "csv")) == "xlsx"
    files = _workbook_files(game, game_text) if is_workbook else _text_files(game)
    for name in files:
        check_absent(folder / name)
    make_folder(folder)
    write_all_new({folder / name: data for name, data in files.items()})
    return [folder / name for name in files]


def write_new_game(title: str, folder: Path) -> Path:
    """Write a small working game called `title` in `folder`, and return its Python file.

    Raises:
        BadInput: The title cannot be a module's name, or is taken, or the file is there already.
    """
    name = _new_name(title)
    if name in (*sys.stdlib_module_names, "simkit"):
        raise BadInput(f"{name}.py would hide Python's module of that name. Choose another.")
    source = _renamed(shipped_folder("configs") / "new_game.py", title)
    path = folder / f"{name}.py"
    make_folder(folder)
    write_new(path, source)
    return path


def write_game_like(kind: str, title: str, folder: Path) -> list[Path]:
    """Write a whole game of one of the `KINDS_OF_GAME`, with its sheets and a script.

    Args:
        kind: The kind of game, as the user wrote it.
        title: What the game is called. Its own folder is named after this.
        folder: Where to make that folder.

    Returns:
        The files that were written, beginning with `game.py`.

    Raises:
        BadInput: The kind is unknown, the title cannot be a name, or the folder is there already.
    """
    kind = resolve_name("kind of game", kind, KINDS_OF_GAME)
    template = shipped_folder("configs") / "starters" / kind.replace("-", "_")
    home = folder / _new_name(title)
    check_absent(home)
    names = [name for name in FILES_OF_GAME if (template / name).exists()]
    files = {home / name: _renamed(template / name, title) for name in names}
    make_folder(folder)
    with ExitStack() as undo:
        for new_folder in (home, home / "bots"):
            make_folder(new_folder)
            undo.callback(new_folder.rmdir)
        write_all_new(files)
        undo.pop_all()
    return list(files)


def _new_name(title: str) -> str:
    if not re.fullmatch(r"[^\W\d_][\w -]{0,49}", title):
        raise BadInput(f"a new game's name is a letter, then letters, digits or spaces: '{title}'.")
    name = "_".join(WORD.findall(title)).lower()
    if name in game_names():
        raise BadInput(f"there is a game '{name}' already. Choose another name.")
    return name


def _renamed(template: Path, title: str) -> bytes:
    words = WORD.findall(title)
    replacements = {
        "New Game": " ".join(word[0].upper() + word[1:] for word in words),
        "NewGame": "".join(word.capitalize() for word in words) + "Game",
        "new_game": _new_name(title),
    }
    text = read_text(template)
    return re.sub("|".join(replacements), lambda match: replacements[match[0]], text).encode()


def _workbook_files(game: type[Game], game_text: str) -> dict[str, bytes]:
    from simkit.sheets.xlsx.writing import WorkbookWriter  # openpyxl is slow to import

    rule_set = shipped_rule_set(game)
    book = WorkbookWriter()
    for sheet, rows in rule_set.sheets.items():
        book.add_sheet(sheet, rows, _sheet_note(game, sheet))
    values = flatten(rule_set.values.model_dump())
    described = dict(dotted_fields(game.values))
    lines = [
        [key, values[key], describe_allowed(field), field.description or ""]
        for key, field in described.items()
    ]
    tab, first_row = book.add_table(RULES, _rules_note(game), list(RuleRow.model_fields), lines)
    for row, field in enumerate(described.values(), first_row):
        book.add_validation(tab, f"B{row}", field)
    book.add_table(
        HELP_TAB,
        _help_note(game, game_text),
        ["topic", "name", "allowed", "about"],
        _help_rows(game),
    )
    return {workbook_name(game): book.to_bytes()}


def _help_rows(game: type[Game]) -> list[list[str]]:
    columns = [
        [sheet, column, describe_allowed(field), field.description or ""]
        for sheet, model in game.sheets.items()
        for column, field in model.model_fields.items()
    ]
    return columns + [["effect", name, "", about] for name, about in game.effects.items()]


def _text_files(game: type[Game]) -> dict[str, bytes]:
    rule_set = shipped_rule_set(game)
    values = flatten(rule_set.values.model_dump(mode="json"))
    rules = tomlkit.document().add(tomlkit.comment(_rules_note(game)))
    for key, field in dotted_fields(game.values):
        description_words = (field.description or key).split()
        about = " ".join([*description_words, f"Allowed: {describe_allowed(field) or 'any'}."])
        rules.add(tomlkit.nl()).add(tomlkit.comment(about))
        if values[key] is None:  # TOML cannot say None
            rules.add(tomlkit.comment(f"{key} has no value unless you give it one."))
        else:
            rules.add(tomlkit.key(key.split(".")), values[key])
    rules.add(SHEETS, tomlkit.item({sheet: sheet + CSV for sheet in rule_set.sheets}))
    files = {RULES_TOML: rules.as_string().encode()}
    for sheet, rows in rule_set.sheets.items():
        files[sheet + CSV] = sheet_as_csv(rows, _sheet_note(game, sheet))
    return files


def _sheet_note(game: type[Game], sheet: str) -> str:
    if sheet not in game.stand_in_sheets:
        return ""
    note = (
        f"Stand-in, made up for simkit and not the publisher's: {game.stand_in_sheets[sheet]}. "
        f"If you own {game.title}, type in the real ones."
    )
    if sheet == AUTOMATA:
        note += _automata_note(game)
    return note


def _rules_note(game: type[Game]) -> str:
    note = f"The rule values of {game.title}. One that is left out stays as shipped."
    return note + _automata_note(game)


def _automata_note(game: type[Game]) -> str:
    if not game.stand_in_automata:
        return ""
    return f" Whatever its numbers, {game.stand_in_automata} is simkit's stand-in."


def next_commands(game_text: str, rules: Path) -> tuple[str, str]:
    """Return the commands that check and play the file `rules` for the game `game_text`.

    `check` cannot guess a game that is in a Python file, so its command names such a game.

    >>> next_commands("fungi", Path("fungi.xlsx"))
    ('simkit check fungi.xlsx', 'simkit run fungi --rules fungi.xlsx')
    """
    game, file = shell_quote(game_text), shell_quote(rules)
    hint = f" --game {game}" if GAME_FILE_PATTERN.fullmatch(game_text) else ""
    return f"simkit check {file}{hint}", f"simkit run {game} --rules {file}"


def _help_note(game: type[Game], game_text: str) -> str:
    check, run = next_commands(game_text, Path(workbook_name(game)))
    return (
        f"Edit the other tabs, and save. `{check}` lists any mistakes, and `{run}` plays it. "
        "A tab that you delete stays as shipped."
    )
