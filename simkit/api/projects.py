"""A designer's own files, and the names to use in them: `init`, `check` and `list`."""

import builtins
from pathlib import Path
from typing import Annotated, Any

from simkit.answers.terminal import rows_result
from simkit.api.arguments import AnyGame, Folder, as_path, as_text
from simkit.api.command import Flag, Returned, command, in_lines
from simkit.engine.game import Game
from simkit.errors import BadInput
from simkit.names import shell_quote
from simkit.project.check import check_file
from simkit.project.check.games import check_game
from simkit.project.check.result import CheckResult, write_up
from simkit.project.init import next_commands, write_game_like, write_new_game, write_starter
from simkit.project.listing import list_rows
from simkit.users_code.processes import reload_users_code

__all__ = ["CheckResult", "check", "init", "list"]


@command("simkit init pilzfest my-game")
def init(
    game: AnyGame,
    folder: Folder = ".",
    *,
    file_format: Annotated[str, Flag("--format", "xlsx|csv")] = "xlsx",
    new_game: bool = False,
    like: str | None = None,
) -> Returned[builtins.list[Path]]:
    """Write a game's cards and rules as files to edit, or start a new game. No file is replaced.

    >>> [path.name for path in simkit.init("fungi", "mine", file_format="csv")]
    ['rules.toml', 'cards.csv']

    Args:
        game: One of `simkit list games`, or your own file or folder. For a new game, it is the name
            to give it. In Python, also a game's class.
        folder: Where to write. It is made if it is missing.
        file_format: `xlsx` for one workbook, or `csv` for CSV files and a TOML rule file.
        new_game: Write a small working game in Python instead.
        like: Make the new game a folder with a whole game of this kind: `deck-builder`,
            `draft`, `tricks`, `co-op` or `duel`.

    Returns:
        The files that were written. The first is the one to give as `rules`, or as the game.
    """
    if like is not None:
        paths = write_game_like(like, str(game), as_path(folder))
    elif new_game:
        paths = [write_new_game(str(game), as_path(folder))]
    else:
        paths = write_starter(as_text(game), as_path(folder), file_format)
    if is_new := new_game or like is not None:
        name = shell_quote(paths[0].parent if like else paths[0])
        hints = [f"Try: simkit run {name}", f"After editing: simkit check {name}"]
    else:
        to_check, to_run = next_commands(as_text(game), paths[0])
        hints = [f"After editing: {to_check}", f"Then: {to_run}"]
    figures = {"game" if is_new else "rules": paths[0], "files": paths}
    return in_lines(paths, figures, *(f"Wrote {path}" for path in paths), "", *hints)


@command("simkit check my-cards.xlsx")
def check(
    file: AnyGame, *, game: AnyGame | None = None, expansion: bool = False
) -> Returned[CheckResult]:
    """List all the mistakes in a file, and say in words what it holds.

    >>> [workbook] = simkit.init("fungi")
    >>> simkit.check(workbook).ok
    True

    Args:
        file: A workbook, sheet, rule file, folder from `init`, experiment, script, advice file
            or game file. In Python, also a game's class.
        game: The game that the file is for. Left out, it is the game that fits best.
        expansion: Check the file's cards as an addition to the shipped deck.

    Returns:
        The mistakes, which are not raised, any notes, and what the file was taken to say.
    """
    reload_users_code()
    if isinstance(file, str | Path):
        found = check_file(as_path(file), as_text(game) if game else None, expansion)
    elif isinstance(file, type) and issubclass(file, Game):
        found = check_game(Path(as_text(file)))
    else:
        raise BadInput(f"check takes one file, or a subclass of simkit.Game, not {file!r:.60}.")
    return Returned(found, lambda: write_up(Path(str(file)), found), status=0 if found.ok else 2)


@command("simkit list rules fungi")
def list(kind: str, game: AnyGame | None = None) -> Returned[builtins.list[dict[str, Any]]]:
    """List the games, or their bots, advice, features, rule values or card effects.

    >>> [row["game"] for row in simkit.list("games")]
    ['fungi', 'pilzfest']

    Args:
        kind: `games`, `bots`, `advice`, `features`, `rules` or `effects`.
        game: A game's name, file or folder. Left out, every game is listed. In Python, also its
            class.

    Returns:
        The rows of `simkit list --json`. They are no frame, as rule values have mixed types.
    """
    rows = list_rows(kind, as_text(game) if game else None)
    return Returned(rows, lambda: rows_result(rows))
