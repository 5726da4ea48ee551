"""A designer's own files, and the names to use in them: `init`, `check` and `list`."""

import builtins
from pathlib import Path
from typing import Any

from simkit.api.arguments import AnyGame, File, as_path, as_text
from simkit.engine.game import Game
from simkit.errors import BadInput
from simkit.project.check import check_file, check_game_class
from simkit.project.check.result import CheckResult
from simkit.project.init import write_game_like, write_new_game, write_starter
from simkit.project.listing import list_rows
from simkit.users_code.processes import reload_users_code

__all__ = ["CheckResult", "check", "init", "list"]


def init(
    game: AnyGame,
    folder: File = ".",
    *,
    file_format: str = "xlsx",
    new_game: bool = False,
    like: str | None = None,
) -> builtins.list[Path]:
    """Write a game's cards and rules as files to edit, or start a new game. No file is replaced.

    >>> [path.name for path in simkit.init("fungi", "mine", file_format="csv")]
    ['rules.toml', 'cards.csv']

    Args:
        game: A game's name, file, folder or class. With `new_game`, the name of the new one.
        folder: Where to write. It is made if it is missing.
        file_format: `"xlsx"` for one workbook, or `"csv"` for CSV files and a TOML rule file.
        new_game: Write a small working game in Python instead.
        like: Make the new game a folder with a whole game of this kind: `"deck-builder"`,
            `"draft"`, `"tricks"` or `"co-op"`. It implies `new_game`.

    Returns:
        The files that were written. The first is the one to give as `rules`, or as the game.
    """
    if like is not None:
        return write_game_like(like, str(game), Path(folder))
    if new_game:
        return [write_new_game(str(game), as_path(folder))]
    return write_starter(as_text(game), as_path(folder), file_format)


def check(file: AnyGame, *, game: AnyGame | None = None, expansion: bool = False) -> CheckResult:
    """Find all the mistakes in a file. They are returned, and not raised.

    >>> [workbook] = simkit.init("fungi")
    >>> simkit.check(workbook).ok
    True

    Args:
        file: A workbook, sheet, rule file, folder from `init`, experiment, script, advice file
            or game file; or a game's class.
        game: The game that the file is for. Left out, it is the game that fits best.
        expansion: Check the file's cards as an addition to the shipped deck.

    Returns:
        The mistakes, any notes, and what the file was taken to say.
    """
    reload_users_code()
    if isinstance(file, str | Path):
        return check_file(as_path(file), as_text(game) if game else None, expansion)
    if not (isinstance(file, type) and issubclass(file, Game)):
        raise BadInput(f"check takes one file, or a subclass of simkit.Game, not {file!r:.60}.")
    return check_game_class(as_text(file))


def list(kind: str, game: AnyGame | None = None) -> builtins.list[dict[str, Any]]:
    """List the games, or their bots, advice, features, rule values or card effects.

    >>> [row["game"] for row in simkit.list("games")]
    ['fungi', 'pilzfest']

    Args:
        kind: `"games"`, `"bots"`, `"advice"`, `"features"`, `"rules"` or `"effects"`.
        game: A game's name, file, folder or class. Left out, every game is listed.

    Returns:
        The rows of `simkit list --json`. They are no frame, as rule values have mixed types.
    """
    return list_rows(kind, as_text(game) if game else None)
