"""Declaring a command once, for Python and for the command line.

A command is a function with the decorator `command`. Its parameters are the command's arguments and
flags, and its docstring is their help. `cli/flags.py` reads them. The help of a parameter ends
where its description goes on with "In Python".
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, Generic, ParamSpec, TypeVar

from simkit.answers.result import Result, Section
from simkit.errors import Notice, notify

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Flag:
    """How a parameter is typed on the command line, where its name and type do not say.

    Attributes:
        names: Its flags, as in "--bot -b". Left out, a parameter before the `*` is an argument, and
            any other is the flag of its own name.
        shown_as: What the help shows in place of its value, such as "FILE".
        typed_as: The type of what is typed, such as `list[str]` for a flag that can be repeated.
        read: Turns what is typed into the parameter's value.
        choices: The names to list in the help.
    """

    names: str = ""
    shown_as: str = ""
    typed_as: Any = None
    read: Callable[[Any], object] | None = None
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Returned(Generic[T]):
    """What the body of a command returns.

    Attributes:
        value: What a Python script gets.
        result: Makes what the command line prints. Python seldom needs it, and it may take time.
        names_file: Whether the caller has named the result's file. Python writes no other.
        status: The exit status of the command line.
    """

    value: T
    result: Callable[[], Result]
    names_file: bool = False
    status: int = 0


def in_lines(value: T, figures: object, *lines: str) -> Returned[T]:
    """Return `value` for a command whose whole answer is some `figures` and some `lines`."""
    return Returned(value, lambda: Result(figures, [Section("", list(lines))]))


@dataclass(frozen=True)
class Command:
    """A command as the command line needs it.

    Attributes:
        body: The function that was decorated.
        example: A command line that uses it.
        has_json: Whether it takes `--json`.
        stops_early: Whether it may stop before it has played all the games that it plans.
        without: The shared options that have no bearing on it, and so get no flag.
        passes: What the command line gives for parameters that cannot be typed.
    """

    body: Callable[..., Returned[Any]]
    example: str
    has_json: bool
    stops_early: bool
    without: tuple[str, ...]
    passes: Mapping[str, object]


COMMANDS: dict[str, Command] = {}
"""The commands of the modules that have been imported, by the names of their functions."""


def command(
    example: str,
    *,
    has_json: bool = True,
    stops_early: bool = False,
    without: tuple[str, ...] = (),
    passes: Mapping[str, object] = {},
) -> Callable[[Callable[P, Returned[T]]], Callable[P, T]]:
    """Return a decorator that makes a function a command. `Command` describes the arguments."""

    def declare(body: Callable[P, Returned[T]]) -> Callable[P, T]:
        COMMANDS[body.__name__] = Command(body, example, has_json, stops_early, without, passes)

        @wraps(body)
        def from_python(*args: P.args, **kwargs: P.kwargs) -> T:
            returned = body(*args, **kwargs)
            if returned.names_file and (write_files := returned.result().write_files):
                for note in write_files().notes:
                    notify(Notice, note)
            return returned.value

        return from_python

    return declare
