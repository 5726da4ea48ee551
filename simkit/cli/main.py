"""The `simkit` command."""

import os
import sys
from collections import Counter
from collections.abc import Callable
from io import TextIOWrapper
from textwrap import wrap
from typing import Annotated, Any

from typer import Context, Exit, Option, Typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from simkit.cli import asking, files, listing, mending, playing, strategy, trying
from simkit.cli.options import with_groups
from simkit.config.notices import notices_to
from simkit.errors import BadInput, SimkitError

MOST_MISTAKES_SHOWN = 10
INDENT = 13

Command = Callable[..., None]

QUESTIONS: dict[str, tuple[Command, ...]] = {
    "How do I get some games played?": (playing.demo, playing.run, playing.resume, playing.rerun),
    "Is the game balanced?": (asking.show, asking.report),
    "What would a change do?": (trying.whatif, trying.sweep, trying.ban),
    "What should I change?": (mending.balance, mending.calibrate),
    "How do I bring my own cards, or my own game?": (files.init, files.check),
    "Is my strategy better?": (strategy.compare, strategy.challenge, strategy.tune),
    "What happened in those games?": (
        asking.runs,
        asking.replay,
        asking.sql,
        asking.export,
        asking.delete,
    ),
    "What is there to choose from?": (listing.list_,),
}


class ByQuestion(TyperGroup):
    """Lists the commands as plain text: importing rich would take longer than all the rest."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        self.format_usage(ctx, formatter)
        self.format_help_text(ctx, formatter)
        for question, answers in QUESTIONS.items():
            formatter.write(f"\n{question}\n")
            for name in map(_name, answers):
                does, example = str(self.commands[name].help).split("\n\n")
                lines = [*wrap(does, formatter.width - INDENT), example.strip()]
                formatter.write(f"  {name:<{INDENT - 2}}" + f"\n{'':{INDENT}}".join(lines) + "\n")
        formatter.write_paragraph()
        formatter.write_text("simkit COMMAND --help lists a command's flags. Also: --version.")


class CheckedCommand(TyperCommand):
    """A command that remarks on a repeated flag, and shows no type beside one that takes none."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        values, _, given = self.make_parser(ctx).parse_args(list(args))
        for flag, times in Counter(given).items():
            if times > 1 and isinstance(flag, TyperOption) and not (flag.multiple or flag.is_flag):
                files.note(
                    f"{flag.opts[0]} takes one value, but was given {times} times. "
                    f"Only the last, {values[flag.name]}, is used."
                )
        return super().parse_args(ctx, args)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        for flag in self.get_params(ctx):
            if isinstance(flag, TyperOption) and flag.is_flag:
                flag.metavar = ""
        super().format_help(ctx, formatter)


def _first(context: Context, version: Annotated[bool, Option("--version")] = False) -> None:
    if version:
        from simkit.config.plan import versions

        print(versions()["simkit"])
        raise Exit
    if not context.invoked_subcommand:
        print(context.get_help())


def _name(command: Command) -> str:
    return command.__name__.rstrip("_")


def _app(arguments: list[str]) -> Typer:
    """Typer is slow to prepare a command, so if one is named, it gets only that one."""
    app = Typer(
        cls=ByQuestion,
        help="Play tabletop games by the million with bots, and find out what is out of balance.",
        callback=_first,
        invoke_without_command=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    commands = [command for answers in QUESTIONS.values() for command in answers]
    for command in [each for each in commands if [_name(each)] == arguments[:1]] or commands:
        app.command(_name(command), cls=CheckedCommand)(with_groups(command))
    return app


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for a name that the locale lacks
    # The matrices are small, and idle threads would spin on the cores that play the games.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        with notices_to(files.note):
            _app(sys.argv[1:] if arguments is None else arguments)(arguments, prog_name="simkit")
    except SimkitError as error:
        from simkit.cli.output import warn

        lines = str(error).split("\n")
        if isinstance(error, BadInput) and len(lines) > MOST_MISTAKES_SHOWN + 1:
            lines[MOST_MISTAKES_SHOWN:] = [f"... and {len(lines) - MOST_MISTAKES_SHOWN} more."]
        warn("Error: " + "\n".join([*lines, *getattr(error, "__notes__", [])]))
        sys.exit(2 if isinstance(error, BadInput) else 1)
    except Exception as error:
        from simkit.cli.output import warn
        from simkit.users_code import place_of, raised

        if not place_of(error):
            raise
        warn(f"Error: the game {raised(error)}. `simkit check` on that file may say more.")
        sys.exit(1)
