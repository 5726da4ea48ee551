"""Finding a game: shipped, installed with an entry point, or in a user's Python file."""

import re
from collections.abc import Sequence
from importlib.metadata import entry_points
from pathlib import Path
from typing import cast

from simkit import in_memory
from simkit.engine.game import Game, Model
from simkit.errors import BadInput, errors_prefixed, resolve_name
from simkit.files.reading import read_text
from simkit.games import shipped_as, shipped_game, shipped_names
from simkit.users_code import describe_error, load_module

ENTRY_POINTS = "simkit.games"
MOST_STEPS = 1_000_000
GAME_FILE_PATTERN = re.compile(
    r"(?P<path>.+\.py)(?::(?P<class_name>\w+))?", re.IGNORECASE | re.DOTALL
)


class GameFile(Model):
    """A user's game, in a form that can be stored and sent to workers.

    Attributes:
        path: The full path of its Python file, or the handle of a class in memory.
        class_name: The name of its subclass of `Game`.
        source: The text of the file, which is empty for a class in memory.
    """

    path: str
    class_name: str
    source: str

    def load_class(self) -> type[Game]:
        """Return the game's class, from running `source` or from memory."""
        if in_memory.class_name_in(self.path):
            return cast(type[Game], in_memory.fetch(self.path))
        return cast(type[Game], getattr(load_module(self.path, self.source), self.class_name))


def game_names() -> list[str]:
    """Return the names of the shipped and installed games, in alphabetical order."""
    return sorted({*shipped_names(), *entry_points(group=ENTRY_POINTS).names})


def find_game(text: str, folder: Path = Path()) -> type[Game]:
    """Return the class of the game that a user has named.

    >>> find_game("fungi").title
    'Fungi'

    Args:
        text: A game's name, `file.py`, `file.py:Class`, or the handle of a class in memory.
        folder: The folder that a relative path starts from.

    Raises:
        BadInput: There is no such game, or it cannot be loaded.
    """
    file = find_game_file(text, folder)
    return file.load_class() if file else _find_installed_game(text)


def find_game_file(text: str, folder: Path = Path()) -> GameFile | None:
    """Read the user's game that `text` names, or return None if `text` is only a name.

    The arguments are those of `find_game`.
    """
    if in_memory.class_name_in(text):
        return read_game_file(Path(text), None)
    parts = GAME_FILE_PATTERN.fullmatch(text)
    return read_game_file(folder / parts["path"], parts["class_name"]) if parts else None


def read_game_file(path: Path, class_name: str | None) -> GameFile:
    """Load a user's game, and check that it declares all that a game must.

    Args:
        path: Its Python file, or the handle of a class in memory.
        class_name: The game's class. It may be None if the file has only one game.

    Returns:
        The game's path, class name and source.

    Raises:
        BadInput: The file cannot be loaded, has no such game, or the game is incomplete.
    """
    if name := in_memory.class_name_in(str(path)):
        game = in_memory.fetch(str(path))
        if not (isinstance(game, type) and issubclass(game, Game)):
            raise BadInput(f"{name} is no game: give a subclass of simkit.Game, not an instance.")
        _check_declarations(game)
        return GameFile(path=str(path), class_name=name, source="")
    with errors_prefixed(path):
        source = read_text(path)
        try:
            module = load_module(str(path.resolve()), source)
        except (Exception, SystemExit) as error:
            raise BadInput(f"loading it {describe_error(error)}.") from None
        classes = {
            name: member
            for name, member in vars(module).items()
            if isinstance(member, type) and issubclass(member, Game)
            if member.__module__ == module.__name__
        }
        if not classes:
            raise BadInput(
                "it has no subclass of simkit.Game. `simkit init --new-game` writes one."
            )
        if not class_name and len(classes) > 1:
            raise BadInput(f"name one of its games, as in {path}:{next(iter(classes))}.")
        class_name = resolve_name("game class", class_name or next(iter(classes)), classes)
        _check_declarations(classes[class_name])
    return GameFile(path=str(path.resolve()), class_name=class_name, source=source)


def _find_installed_game(text: str) -> type[Game]:
    name = text if text in shipped_names() else resolve_name("game", text, game_names())
    if name in shipped_names():
        return shipped_game(name)
    entry_point = entry_points(group=ENTRY_POINTS)[name]
    with errors_prefixed(f"the entry point {name} = {entry_point.value}"):
        try:
            game = entry_point.load()
        except Exception as error:
            raise BadInput(f"loading it {describe_error(error)}.") from None
        if not (isinstance(game, type) and issubclass(game, Game)):
            raise BadInput("it is no subclass of simkit.Game.")
        _check_declarations(game)
        if game.name != name:
            raise BadInput(f"it must have the game's own name, '{game.name}'.")
    return game


def _check_declarations(game: type[Game]) -> None:
    """Raise `BadInput`, with a line for each thing that the game's class lacks."""
    missing = [f'{key} = "..."' for key in ("name", "title") if not getattr(game, key, None)]
    missing += [f"the method {name}" for name in sorted(game.__abstractmethods__)]
    if not isinstance(game.players, Sequence):
        missing.append("its player counts as a list, such as `players = [3]`")
    if not (isinstance(game.max_steps, int) and 1 <= game.max_steps <= MOST_STEPS):
        missing.append(f"its `max_steps` to be a whole number from 1 to {MOST_STEPS:,}")
    if game.features.declared and game.appraiser is Game.appraiser:
        missing.append("the method appraiser, to give its features their values")
    for sheet, rows in game.rows.items():
        if not all(isinstance(row, game.sheets.get(sheet, ())) for row in rows):
            missing.append(f"each of the `rows` for '{sheet}' to be of its class in `sheets`")
    for sheet, levers in game.levers.items():
        columns = game.sheets[sheet].model_fields if sheet in game.sheets else {}
        for lever in levers:
            if lever.column not in columns:
                missing.append(f"a column for its lever '{lever.column}'")
    if not shipped_as(game):
        missing += [f"`rows` for '{sheet}'" for sheet in game.sheets if not game.rows.get(sheet)]
        for key, field in game.values.model_fields.items():
            if field.is_required():
                missing.append(f"a default for the rule value '{key}'")
    if missing:
        raise BadInput("\n".join(f"{game.__name__} needs {need}." for need in missing))
