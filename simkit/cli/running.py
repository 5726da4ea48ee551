"""Running one command: parsing its words, calling its function, and printing its result."""

import gc
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stdout
from importlib import import_module
from inspect import Parameter, Signature
from typing import Annotated, Any

from typer import Exit, Option, Typer
from typer.core import TyperCommand, TyperOption

from simkit.answers.terminal import print_json, print_result
from simkit.api.command import COMMANDS, Command, Returned
from simkit.cli.contents import Entry
from simkit.cli.flags import inputs_of, takes
from simkit.errors import BadInput, Notice, notify
from simkit.files.reading import expand_home

JSON_FLAG = Parameter(
    "as_json",
    Parameter.KEYWORD_ONLY,
    default=False,
    annotation=Annotated[bool, Option("--json", help="Print one JSON value and nothing else.")],
)


def run_command(entry: Entry, words: list[str]) -> None:
    """Run the command of `entry` with the `words` that follow its name, and exit."""
    _import_quickly(f"simkit.api.{entry.module}")
    command = COMMANDS[entry.function]
    inputs = {each.parameter.name: each for each in inputs_of(command)}

    def run(as_json: bool = False, **typed: Any) -> None:
        keywords = dict(command.passes)
        for name, value in typed.items():
            if value is not None:
                read = inputs[name].flag.read
                keywords[name] = read(value) if read else value
        if keywords.get("scheduler") and keywords.get("jobs"):
            raise BadInput("a cluster plays on all of its workers. Leave out --jobs.")
        if takes(command, "as_json"):
            keywords["as_json"] = as_json
        with _output_to_stderr() if as_json else nullcontext():
            returned = _call(entry.name, command, keywords)
            result = returned.result()
        if as_json:
            print_json(result)
        else:
            print_result(result)
        raise Exit(returned.status)

    parameters = [each.for_typer() for name, each in inputs.items() if name != "as_json"]
    parameters += [JSON_FLAG] if command.has_json else []
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    app = Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command(
        cls=CheckedCommand,
        help=f"{entry.summary}\n\nExample: {command.example}",
        context_settings={"help_option_names": ["-h", "--help"]},
    )(run)
    app(words, prog_name=f"simkit {entry.name}")


def _import_quickly(module: str) -> None:
    """Import `module` without looking for garbage among what it makes, now or later."""
    if module not in sys.modules:
        gc.disable()
        try:
            import_module(module)
        finally:
            gc.freeze()
            gc.enable()


def _call(name: str, command: Command, keywords: dict[str, Any]) -> Returned[Any]:
    """Call the function of `command`, with a progress bar if it plays games."""
    with ExitStack() as stack:
        if takes(command, "progress"):
            from simkit.cli.progress import progress_bar  # the other commands start sooner

            disk = expand_home(keywords.get("db", ".")).parent
            keywords["progress"] = stack.enter_context(
                progress_bar(disk, name, command.stops_early)
            )
        return command.body(**keywords)


@contextmanager
def _output_to_stderr() -> Iterator[None]:
    """Send all output to standard error, even that of a program which a game starts."""
    sys.stdout.flush()
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(stdout, 1)
        os.close(stdout)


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
