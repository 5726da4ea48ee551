"""Building the Typer application from the registry of commands."""

from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from inspect import signature
from textwrap import wrap
from typing import Annotated, Any

from typer import Context, Exit, Option, Typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from simkit.cli.registry import Question, all_commands
from simkit.errors import Notice, notify

INDENT = 13


def make_app(arguments: list[str]) -> Typer:
    """Return the application for a command line of `arguments`.

    Typer is slow to prepare a command, so if the arguments name one, it is given only that one.
    """
    app = Typer(
        cls=CommandsByQuestion,
        help="Play tabletop games by the million with bots, and find out what is out of balance.",
        callback=_version_or_help,
        invoke_without_command=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    named = [command for command in all_commands() if [command.name] == arguments[:1]]
    for command in named or all_commands():
        app.command(command.name, cls=CheckedCommand)(_flatten_flags(command.function))
    return app


class CommandsByQuestion(TyperGroup):
    """The group of all commands. Its help is plain text, as rich is slow to import."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """Write each question, and under it the commands that answer it, to `formatter`."""
        self.format_usage(ctx, formatter)
        self.format_help_text(ctx, formatter)
        for question in Question:
            formatter.write(f"\n{question.value}\n")
            names = [command.name for command in all_commands() if command.question is question]
            for name in names:
                summary, example = str(self.commands[name].help).split("\n\n")
                first, *rest = wrap(summary, formatter.width - INDENT)
                rest.append(example.strip())
                formatter.write(f"  {name}".ljust(INDENT) + f"{first}\n")
                for line in rest:
                    formatter.write(" " * INDENT + f"{line}\n")
        formatter.write_paragraph()
        formatter.write_text("simkit COMMAND --help lists a command's flags. Also: --version.")


class CheckedCommand(TyperCommand):
    """A command that remarks on a repeated flag, and shows no type beside one that takes none."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Parse `args` as Typer does, with a note for each value that a later one replaces."""
        values, _, given = self.make_parser(ctx).parse_args(list(args))
        for flag, times in Counter(given).items():
            if times > 1 and isinstance(flag, TyperOption) and not (flag.multiple or flag.is_flag):
                notify(
                    Notice,
                    f"{flag.opts[0]} takes one value, but was given {times} times. "
                    f"Only the last, {values[flag.name]}, is used.",
                )
        return super().parse_args(ctx, args)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """Write the command's help to `formatter`, with no type beside a flag such as `--json`."""
        for flag in self.get_params(ctx):
            if isinstance(flag, TyperOption) and flag.is_flag:
                flag.metavar = ""
        super().format_help(ctx, formatter)


def _version_or_help(
    context: Context, version: Annotated[bool, Option("--version")] = False
) -> None:
    if version:
        from simkit.plan.planner import current_versions

        print(current_versions()["simkit"])
        raise Exit
    if not context.invoked_subcommand:
        print(context.get_help())


def _flatten_flags(function: Callable[..., None]) -> Callable[..., None]:
    """Wrap a command so that Typer sees each field of its parameter `flags` as a parameter.

    Typer has no groups of flags. The wrapper also keeps other output away from that of `--json`.
    """
    parameters = dict(signature(function).parameters)
    group = parameters.pop("flags").annotation if "flags" in parameters else None
    members = signature(group).parameters if group else {}

    @wraps(function)
    def run(**values: Any) -> None:
        from simkit.cli.json_output import only_json

        if group:
            values["flags"] = group(**{name: values.pop(name) for name in members})
        with only_json() if values.get("as_json") else nullcontext():
            function(**values)

    flat = [
        parameter.replace(kind=parameter.KEYWORD_ONLY)
        for parameter in [*parameters.values(), *members.values()]
    ]
    run.__signature__ = signature(function).replace(parameters=flat)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return run
