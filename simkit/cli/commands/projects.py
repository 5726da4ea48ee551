"""Commands for a designer's own files."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from simkit.cli.flags import GameName, Json
from simkit.cli.registry import Question, command
from simkit.names import shell_quote


@command(Question.PROJECTS)
def init(
    game: GameName,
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
    like: Annotated[
        str | None,
        Option(
            "--like",
            metavar="KIND",
            help="The kind of new game: deck-builder, draft, tricks or co-op.",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Write a game's cards and rules as files to edit, or start a new game. No file is replaced.

    Example: simkit init pilzfest my-game
    """
    from simkit.answers.terminal import print_lines
    from simkit.api.projects import init
    from simkit.cli.json_output import print_json
    from simkit.project.init import next_commands

    paths = init(game, folder, file_format=file_format, new_game=new_game, like=like)
    if as_json:
        print_json({"game" if new_game or like else "rules": paths[0], "files": paths})
    elif new_game or like:
        name = shell_quote(paths[0].parent if like else paths[0])
        print_lines(*(f"Wrote {path}" for path in paths), "")
        print_lines(f"Try: simkit run {name}", f"After editing: simkit check {name}")
    else:
        to_check, to_run = next_commands(game, paths[0])
        print_lines(*(f"Wrote {path}" for path in paths), "")
        print_lines(f"After editing: {to_check}", f"Then: {to_run}")


@command(Question.PROJECTS)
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
    as_json: Json = False,
) -> None:
    """List all of a file's mistakes, then say in words what it holds.

    Example: simkit check my-cards.xlsx
    """
    from simkit.answers.terminal import print_lines
    from simkit.api.projects import check
    from simkit.cli.json_output import print_json
    from simkit.project.check.write_up import check_result_as_json, check_result_as_lines

    result = check(file, game=game, expansion=expansion)
    if as_json:
        print_json(check_result_as_json(file, result))
    else:
        print_lines(*check_result_as_lines(file, result))
    if not result.ok:
        raise Exit(2)
