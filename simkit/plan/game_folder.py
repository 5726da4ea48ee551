"""Finding the modules of a game that is a folder."""

import ast
import os
from collections.abc import Iterator
from pathlib import Path

from simkit.errors import BadInput, errors_prefixed
from simkit.files.reading import read_text

GAME_PY = "game.py"
PACKAGE_PY = "__init__.py"
MOST_MODULES = 200


def is_game_folder(path: Path) -> bool:
    """Return whether `path` is a folder that holds a `game.py`."""
    return _is_file(path / GAME_PY)


def read_modules(folder: Path, source: str) -> dict[str, str]:
    """Read the modules of a folder that its game imports, directly or through each other.

    The folder's other files are left alone, so that editing them does not change the game.

    Args:
        folder: The game's folder.
        source: The text of its `game.py`.

    Returns:
        The text of each module other than `game.py`, by its path within the folder.

    Raises:
        BadInput: A module cannot be read, or there are more than `MOST_MODULES`.
    """
    modules: dict[str, str] = {}
    unsearched = [(GAME_PY, source)]
    while unsearched:
        for name in _imported_names(*unsearched.pop()):
            for file in _files_for(name, folder):
                if file != GAME_PY and file not in modules:
                    with errors_prefixed(file):
                        modules[file] = read_text(folder / file)
                    unsearched.append((file, modules[file]))
                if len(modules) > MOST_MODULES:
                    raise BadInput(f"it imports more than the limit of {MOST_MODULES} modules.")
    return dict(sorted(modules.items()))


def _imported_names(file: str, source: str) -> Iterator[list[str]]:
    """Yield the parts of each dotted name that the module may import, even in a function."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, RecursionError):  # running the module reports it, with the line
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = file.split("/")[: -node.level] if node.level else []
            module = node.module.split(".") if node.module else []
            yield from ([*package, *module, alias.name] for alias in node.names)


def _files_for(name: list[str], folder: Path) -> Iterator[str]:
    """Yield the files of `folder` that importing `name` runs: its packages', and its own."""
    if name[0] == "simkit":
        return
    for length in range(1, len(name) + 1):
        stem = "/".join(name[:length])
        if _is_file(folder / stem / PACKAGE_PY):
            yield f"{stem}/{PACKAGE_PY}"
        elif _is_file(folder / f"{stem}.py"):
            yield f"{stem}.py"
            return


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 - unlike Path's, this never raises
