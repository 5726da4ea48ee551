"""Finding a game: shipped, installed with an entry point, or in a user's Python file or folder."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from importlib.metadata import entry_points
from operator import not_
from pathlib import Path
from types import ModuleType

from pydantic import Field

from simkit.engine.game import Game
from simkit.engine.rule_set import CARDS, Model
from simkit.errors import BadInput, errors_prefixed, resolve_name
from simkit.files.mistakes import Mistakes
from simkit.files.reading import read_text
from simkit.games import shipped_as, shipped_game, shipped_names
from simkit.kit.effects import WithWords
from simkit.names import normalize_name, printable, shell_quote
from simkit.plan.endless_moves import watch_moves
from simkit.plan.game_folder import GAME_PY, is_game_folder, read_modules
from simkit.plan.game_package import GamePackage, Rows, package_of
from simkit.plan.game_sheets import BadSheet, places_of, sheets_are_current
from simkit.rules.edits import add_wrong_cells
from simkit.rules.shipped import shipped_rule_set
from simkit.users_code import in_memory
from simkit.users_code.loading import describe_error
from simkit.users_code.opened_files import first_changed, noting_opened_files

ENTRY_POINTS = "simkit.games"
MOST_STEPS = 1_000_000
MOST_GAME_BYTES = (
    5_000_000  # of its modules and sheets together, which every chunk of games carries
)
GAME_FILE_PATTERN = re.compile(
    r"(?P<path>.+\.py)(?::(?P<class_name>\w+))?", re.IGNORECASE | re.DOTALL
)


class GameFile(Model):
    """A user's game, in a form that can be stored and sent to workers.

    Attributes:
        path: The full path of its Python file, or the handle of a class in memory.
        class_name: The name of its subclass of `Game`.
        source: The text of the file, which is empty for a class in memory.
        modules: For a game that is a folder, the text of each other module that it imports, by its
            path within the folder.
        sheets: The rows that each of its calls of `read_sheet` gave.
        has_words: Whether it adds words to the effects of a game.
    """

    path: str
    class_name: str
    source: str
    # Studies find their runs by the plan's text, and earlier releases wrote no such keys.
    modules: dict[str, str] = Field(default={}, exclude_if=not_)
    sheets: dict[str, Rows] = Field(default={}, exclude_if=not_)
    has_words: bool = Field(default=False, exclude_if=not_)

    def read_again(self) -> "GameFile":
        """Return the game as its file has it now, with the sheets that are stored here.

        Raises:
            BadInput: It cannot be loaded, or the user has not named it although it has changed or
                is a file of words.
        """
        if self.has_words and self.path not in _named_files:
            raise BadInput(
                "this run's cards use words from a Python file, which simkit runs only when you "
                f"name it. If you trust the file, add --words {shell_quote(printable(self.path))}"
            )
        if changed := self.changed_file():
            require_named(self.path, changed)
        return read_game_file(Path(self.path), self.class_name, self.sheets)

    def load_class(self) -> type[Game]:
        """Return the game's class, from running `source` or from memory."""
        if in_memory.class_name_in(self.path):
            return watch_moves(in_memory.fetch(self.path))
        package = _load_package(self.path, self.source, self.modules, self.sheets)
        return watch_moves(getattr(package.load(), self.class_name))

    def changed_file(self) -> str | None:
        """Return the path of a module whose file is not as it is stored here, if any. None is run.

        Raises:
            BadInput: A file cannot be read.
        """
        if in_memory.class_name_in(self.path):
            return None
        with errors_prefixed(self.path):
            source, modules = _read_code(Path(self.path))
        if source != self.source:
            return self.path
        for file in sorted({*modules, *self.modules}):
            if modules.get(file) != self.modules.get(file):
                return str(Path(self.path).parent / file)
        return None


# The versions of each game that this process has run, by the path and the text of its modules.
_packages: dict[tuple[object, ...], list[GamePackage]] = defaultdict(list)
_opened_in_loading: dict[GamePackage, dict[str, str]] = {}

# The full paths of the files that the user has named in this process, as opposed to a database.
_named_files: set[str] = set()


def allow_code(path: Path) -> None:
    """Let stored runs use the Python file or the game's folder at `path`, which the user named."""
    _named_files.add(str((path / GAME_PY if is_game_folder(path) else path).resolve()))


def require_named(path: str, changed: str) -> None:
    """Refuse to run a file that only a database names, and that is not the source which it holds.

    Args:
        path: The file of a stored run's game or bot.
        changed: The file that differs, which may be one that it imports.

    Raises:
        BadInput: The user has not named `path`.
    """
    if path not in _named_files:
        raise BadInput(
            f"{printable(changed)} is not as it was when the run was played, so simkit runs it "
            f"only when you name it. If you trust it, add --code {shell_quote(printable(path))}"
        )


def _read_code(path: Path) -> tuple[str, dict[str, str]]:
    """Return the text of a game's file, and that of the modules of its folder."""
    source, whole_path = read_text(path), path.resolve()
    return source, read_modules(whole_path.parent, source) if whole_path.name == GAME_PY else {}


def _load_package(
    path: str, source: str, modules: dict[str, str], sheets: dict[str, Rows] | None
) -> GamePackage:
    """Run a game's code once for each version. With None for `sheets`, their files are read."""
    versions = _packages[path, source, *modules.items()]
    for package in reversed(versions):
        if _is_current(package) if sheets is None else package.sheets == sheets:
            return package
    package = GamePackage(path, source, modules, sheets or {})
    with noting_opened_files() as opened:
        package.load()
    _opened_in_loading[package] = opened.digests
    versions.append(package)
    return package


def _is_current(package: GamePackage) -> bool:
    return not first_changed(_opened_in_loading[package]) and sheets_are_current(package)


def game_names() -> list[str]:
    """Return the names of the shipped and installed games, in alphabetical order."""
    return sorted({*shipped_names(), *entry_points(group=ENTRY_POINTS).names})


def find_game(text: str, folder: Path = Path()) -> type[Game]:
    """Return the class of the game that a user has named.

    >>> find_game("fungi").title
    'Fungi'

    Args:
        text: A game's name, `file.py`, `file.py:Class`, a folder that holds `game.py`, or the
            handle of a class in memory. A game's name wins over a folder of that name.
        folder: The folder that a relative path starts from.

    Raises:
        BadInput: There is no such game, or it cannot be loaded.
    """
    file = find_game_file(text, folder)
    return file.load_class() if file else find_installed_game(text)


def find_game_file(text: str, folder: Path = Path()) -> GameFile | None:
    """Read the user's game that `text` names, or return None if `text` is only a name.

    The arguments are those of `find_game`.
    """
    if in_memory.class_name_in(text):
        return read_game_file(Path(text), None)
    parts = GAME_FILE_PATTERN.fullmatch(text)
    if parts:
        allow_code(folder / parts["path"])
        return read_game_file(folder / parts["path"], parts["class_name"])
    if not text or not os.path.isdir(folder / text):  # noqa: PTH112 - never raises
        return None
    is_name = normalize_name(text) in map(normalize_name, game_names())
    if is_game_folder(folder / text) and not (is_name and Path(text).name == text):
        allow_code(folder / text / GAME_PY)
        return read_game_file(folder / text / GAME_PY, None)
    if not is_name:
        raise BadInput(f"unknown game '{text}'. A folder is a game only if it holds a {GAME_PY}.")
    return None


def read_game_file(
    path: Path, class_name: str | None, sheets: dict[str, Rows] | None = None
) -> GameFile:
    """Load a user's game, and check that it declares all that a game must.

    Args:
        path: Its Python file, or the handle of a class in memory.
        class_name: The game's class. It may be None if the file has only one game.
        sheets: The sheets of a stored run, to be used in place of their files.

    Returns:
        The game's path, class name, code and sheets.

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
        source, modules = _read_code(path)
        whole_path = path.resolve()
        _check_size(source, modules, {})
        try:
            package = _load_package(str(whole_path), source, modules, sheets)
        except BadSheet:
            raise
        except (Exception, SystemExit) as error:
            raise BadInput(f"loading it {describe_error(error)}.") from None
        _check_size(source, modules, package.sheets)
        classes = _game_classes(package.load())
        if not classes:
            raise BadInput(
                "it has no subclass of simkit.Game. `simkit init --new-game` writes one."
            )
        if not class_name and len(classes) > 1:
            raise BadInput(f"name one of its games, as in {path}:{next(iter(classes))}.")
        class_name = resolve_name("game class", class_name or next(iter(classes)), classes)
        game = classes[class_name]
        _check_declarations(game)
    return GameFile(
        path=str(whole_path),
        class_name=class_name,
        source=source,
        modules=modules,
        sheets=package.sheets,
        has_words=issubclass(game, WithWords) and bool(game.words),
    )


def _check_size(source: str, modules: dict[str, str], sheets: dict[str, Rows]) -> None:
    texts = [source, *modules.values(), *map(json.dumps, sheets.values())]
    if sum(len(text.encode()) for text in texts) > MOST_GAME_BYTES:
        raise BadInput(
            f"its modules and sheets are larger than the limit of {MOST_GAME_BYTES:,} bytes in all."
        )


def _game_classes(module: ModuleType) -> dict[str, type[Game]]:
    """Return the games that `module` defines, or else those that it imports from its folder."""
    games = {
        name: member
        for name, member in vars(module).items()
        if isinstance(member, type) and issubclass(member, Game)
        if package_of(member.__module__) is package_of(module.__name__)
    }
    own = {name: game for name, game in games.items() if game.__module__ == module.__name__}
    return own or games


def find_installed_game(text: str) -> type[Game]:
    """Return the shipped or installed game called `text`, which is never taken for a path.

    Raises:
        BadInput: There is no such game, or it cannot be loaded.
    """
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
    return watch_moves(game)


def _check_declarations(game: type[Game]) -> None:
    """Raise `BadInput`, with a line for each thing that the game's class lacks."""
    missing = [f'{key} = "..."' for key in ("name", "title") if not getattr(game, key, None)]
    missing += [f"the method {name}" for name in sorted(game.__abstractmethods__)]
    if not isinstance(game.players, Sequence):
        missing.append("its player counts as a list, such as `players = [3]`")
    if not (isinstance(game.max_steps, int) and 1 <= game.max_steps <= MOST_STEPS):
        missing.append(f"its `max_steps` to be a whole number from 1 to {MOST_STEPS:,}")
    if not (isinstance(game.max_move_seconds, int | float) and game.max_move_seconds > 0):
        missing.append("its `max_move_seconds` to be a number above 0")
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
            if not isinstance(lever.only, Mapping) or not lever.only.keys() <= columns.keys():
                missing.append(
                    f"the `only` of its lever '{lever.column}' to name columns of the sheet, as in "
                    '`only={"kind": "creature"}`'
                )
    columns = game.sheets[CARDS].model_fields if CARDS in game.sheets else {}
    numbers = {name for name, field in columns.items() if field.annotation in (int, float)}
    if isinstance(game.price_columns, str) or not set(game.price_columns) <= numbers:
        missing.append("its `price_columns` to be a list of the cards' columns of numbers")
    if not shipped_as(game):
        missing += [f"`rows` for '{sheet}'" for sheet in game.sheets if not game.rows.get(sheet)]
        for key, field in game.values.model_fields.items():
            if field.is_required():
                missing.append(f"a default for the rule value '{key}'")
    if missing:
        raise BadInput("\n".join(f"{game.__name__} needs {need}." for need in missing))
    if game.rows and any(game.mistakes_in(rule_set := shipped_rule_set(game))):
        places = {
            (sheet, row.key): place
            for sheet, rows in game.rows.items()
            for row, place in zip(rows, places_of(rows), strict=False)
        }
        mistakes = Mistakes()
        add_wrong_cells(game, rule_set, places, mistakes)
        mistakes.raise_if_any()
