"""The `simkit` command: finding the command to run, and turning errors into messages."""

import os
import sys
from io import TextIOWrapper

from simkit import __version__
from simkit.cli.contents import contents, entries
from simkit.errors import BadInput, GameMistake, SimkitError, redirect_notices, resolve_name

MOST_MISTAKES_SHOWN = 10


def main(arguments: list[str] | None = None) -> None:
    """Run a command, and exit with 0 if it worked, 2 for bad input, and 1 for any other error.

    Args:
        arguments: The words after `simkit`. Left out, they are those of this process.
    """
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for a name that the locale lacks
    # The matrices are small, and idle threads would spin on the cores that play the games.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        with redirect_notices(lambda message: _warn(f"Note: {message}")):
            _run(*(sys.argv[1:] if arguments is None else arguments))
    except GameMistake as mistake:
        from simkit.users_code.loading import describe_error

        _warn(f"Error: the game {describe_error(mistake)}.")
        sys.exit(1)
    except SimkitError as error:
        lines = str(error).split("\n")
        if isinstance(error, BadInput) and len(lines) > MOST_MISTAKES_SHOWN + 1:
            lines[MOST_MISTAKES_SHOWN:] = [f"... and {len(lines) - MOST_MISTAKES_SHOWN} more."]
        _warn("Error: " + "\n".join([*lines, *getattr(error, "__notes__", [])]))
        sys.exit(2 if isinstance(error, BadInput) else 1)
    except Exception as error:
        from simkit.users_code.loading import describe_error, error_location

        if not error_location(error):
            raise
        _warn(f"Error: the game {describe_error(error)}. `simkit check` on that file may say more.")
        sys.exit(1)


def _run(name: str = "--help", *words: str) -> None:
    if name in ("-h", "--help"):
        print(contents())
        sys.exit(0)
    if name == "--version":
        print(__version__)
        sys.exit(0)
    if name.startswith("-"):
        raise BadInput(
            f"name a command first, and put {name} after it. `simkit --help` lists them."
        )
    from simkit.cli.running import run_command

    by_name = {entry.name: entry for entry in entries()}
    run_command(by_name[resolve_name("command", name, by_name)], list(words))


def _warn(message: str) -> None:
    from simkit.answers.terminal import warn  # rich is slow to import

    warn(message)
