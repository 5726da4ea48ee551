"""The `simkit` command."""

import sys
from collections.abc import Callable

from typer import Typer

from simkit.cli import asking, listing, playing
from simkit.errors import BadInput, SimkitError

MOST_MISTAKES_SHOWN = 10

Command = Callable[..., None]
QUESTIONS: dict[str, list[Command]] = {
    "How do I get some games played?": [playing.demo, playing.run],
    "Is the game balanced?": [asking.show, asking.report],
    "What happened in those games?": [asking.runs, asking.replay, asking.sql],
    "What is there to choose from?": [listing.list_],
}

app = Typer(
    help="Play tabletop games by the million with bots, and find out what is out of balance.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for question, commands in QUESTIONS.items():
    for each in commands:
        # The list of commands shows each one's example too, not only its first line.
        summary = " ".join(str(each.__doc__).split())
        name = each.__name__.rstrip("_")
        app.command(name, rich_help_panel=question, short_help=summary)(each)


def main(arguments: list[str] | None = None) -> None:
    try:
        app(arguments, prog_name="simkit")
    except SimkitError as error:
        from simkit.cli.output import warn

        lines = str(error).splitlines()
        if len(lines) > MOST_MISTAKES_SHOWN + 1:
            lines[MOST_MISTAKES_SHOWN:] = [f"... and {len(lines) - MOST_MISTAKES_SHOWN} more."]
        warn("Error: " + "\n".join(lines))
        sys.exit(2 if isinstance(error, BadInput) else 1)
