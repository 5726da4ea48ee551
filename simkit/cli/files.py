"""Commands for a designer's own files."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from simkit.cli import options as o
from simkit.names import quoted


def init(
    game: o.GameName,
    folder: Annotated[
        Path, Argument(metavar="[DIR]", help="Where to write. Left out: here.", show_default=False)
    ] = Path(),
    file_format: Annotated[
        str, Option("--format", metavar="xlsx|csv", help="One workbook, or CSV files and TOML.")
    ] = "xlsx",
    new_game: Annotated[
        bool,
        Option("--new-game", help="Write a small working game in Python, named GAME, instead."),
    ] = False,
    as_json: o.Json = False,
) -> None:
    """Write a game's cards and rules as files to edit, or start a new game. No file is replaced.

    Example: simkit init pilzfest my-game
    """
    from simkit.cli.output import print_json, say
    from simkit.config.starter import next_commands, write_new_game, write_starter

    if new_game:
        path = write_new_game(game, folder)
        if as_json:
            print_json({"game": path, "files": [path]})
        else:
            name = quoted(path)
            say(
                f"Wrote {path}",
                "",
                f"Try: simkit run {name}",
                f"After editing: simkit check {name}",
            )
        return
    paths = write_starter(game, folder, file_format)
    if as_json:
        print_json({"rules": paths[0], "files": paths})
        return
    check, run = next_commands(game, paths[0])
    say(*(f"Wrote {path}" for path in paths), "", f"After editing: {check}", f"Then: {run}")


def check(
    file: Annotated[
        Path,
        Argument(
            metavar="FILE", help="A workbook, sheet, rule file, experiment, script or game.py."
        ),
    ],
    game: Annotated[
        str | None, Option("--game", metavar="GAME", help="Left out: the game that fits best.")
    ] = None,
    expansion: Annotated[
        bool, Option("--expansion", help="Check cards as an addition to the shipped deck.")
    ] = False,
    as_json: o.Json = False,
) -> None:
    """List all of a file's mistakes, then say in words what it holds.

    Example: simkit check my-cards.xlsx
    """
    from simkit.cli.output import print_json, say
    from simkit.config.inspection import inspect_file
    from simkit.report.inspection import inspection_figures, inspection_lines

    found = inspect_file(file, game, expansion)
    if as_json:
        print_json(inspection_figures(file, found))
    else:
        say(*inspection_lines(file, found))
    if found.mistakes:
        raise Exit(2)


def note(message: str) -> None:
    from simkit.cli.output import warn

    warn(f"Note: {message}")
