"""Making a command's arguments and flags from the parameters and the docstring of its function."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from inspect import Parameter, signature
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from docstring_parser.google import parse
from typer import Argument, Option

from simkit.api.command import Command, Flag

PLAIN = {
    bool: Flag(typed_as=bool),
    int: Flag(shown_as="N", typed_as=int),
    float: Flag(shown_as="NUMBER", typed_as=float),
    str: Flag(shown_as="NAME", typed_as=str),
}
GAME_FLAGS, RUNNER_FLAGS = "The players and the rules", "Where to play"


@dataclass(frozen=True)
class Input:
    """One argument or flag of a command.

    Attributes:
        parameter: The parameter that it gives a value to.
        flag: How it is typed.
        help: What the docstring says of it.
        panel: The heading of its part of the help, if it is one of the shared options.
    """

    parameter: Parameter
    flag: Flag
    help: str
    panel: str | None

    def for_typer(self) -> Parameter:
        """Return the parameter as Typer wants it, which is None if it is left out."""
        name, default, flag = self.parameter.name, self.parameter.default, self.flag
        is_required = default is Parameter.empty
        help_text = self.help
        if flag.choices:
            help_text += f" One of: {', '.join(flag.choices)}."
        if default and not is_required and flag.typed_as is not bool:
            shown = f"{default:.10g}" if isinstance(default, int | float) else f"`{default}`"
            help_text += f" Default: {shown}."
        if self.parameter.kind is Parameter.KEYWORD_ONLY or flag.names:
            names = flag.names.split() or ["--" + name.replace("_", "-")]
            help_text += " Repeatable." if get_origin(flag.typed_as) is list else ""
            info = Option(*names, metavar=flag.shown_as, help=help_text, rich_help_panel=self.panel)
        else:
            shown = name.upper() if is_required else f"[{name.upper()}]"
            shown += "..." if get_origin(flag.typed_as) is list else ""
            info = Argument(metavar=shown, help=help_text)
        annotation = Annotated[flag.typed_as | None, info]  # type: ignore[name-defined]
        default = Parameter.empty if is_required else None
        return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def inputs_of(command: Command) -> list[Input]:
    """Return what can be typed for `command`. That leaves out a parameter that takes a function."""
    return [
        Input(parameter, flag, help_text, panel)
        for parameter, help_text, panel in _parameters(command.body)
        if (flag := _flag_of(parameter.annotation)) and parameter.name not in command.without
    ]


def takes(command: Command, name: str) -> bool:
    """Return whether `command` has a use for the keyword `name`."""
    names = [parameter.name for parameter, _, _ in _parameters(command.body)]
    return name in names and name not in command.without


def _parameters(function: Any) -> Iterator[tuple[Parameter, str, str | None]]:
    """Yield each parameter with its help, and its panel if it is a key of the `**options`."""
    described = _described(function)
    for parameter in signature(function).parameters.values():
        if parameter.kind is not Parameter.VAR_KEYWORD:
            yield parameter, described.get(parameter.name, ""), None
            continue
        from simkit.api.options import Options, RunnerOptions  # the other commands start sooner

        [options] = get_args(parameter.annotation)
        described = _described(RunnerOptions) | _described(Options)
        hints = get_type_hints(options, include_extras=True)
        for name in sorted(hints, key=RunnerOptions.__annotations__.__contains__):
            panel = RUNNER_FLAGS if name in RunnerOptions.__annotations__ else GAME_FLAGS
            keyword = Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=hints[name])
            yield keyword, described.get(name, ""), panel


@cache
def _described(documented: Any) -> dict[str, str]:
    """Return what a docstring says of each argument or attribute, but not what is for Python."""
    return {
        item.arg_name: " ".join(str(item.description).split()).partition(" In Python")[0]
        for item in parse(documented.__doc__).params
    }


def _flag_of(annotation: Any) -> Flag | None:
    """Return how a value of this type is typed. An outer `Flag` overrules an inner one."""
    origin, members = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        flag = _flag_of(members[0]) or Flag()
        for outer in members[1:]:
            flag = replace(flag, **{field: value for field, value in vars(outer).items() if value})
        return flag
    if origin in (Union, UnionType):
        return _flag_of(next(member for member in members if member is not NoneType))
    return PLAIN.get(annotation)
