"""The registry of commands. A function in `commands/` becomes one by the decorator `command`."""

from collections.abc import Callable
from enum import Enum
from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple, TypeVar

from simkit.cli import commands

Function = TypeVar("Function", bound=Callable[..., None])


class Question(Enum):
    """The headings under which `simkit --help` lists the commands, in this order."""

    RUNS = "How do I get some games played?"
    REPORTS = "Is the game balanced?"
    CHANGES = "What would a change do?"
    BALANCING = "What should I change?"
    PROJECTS = "How do I bring my own cards, or my own game?"
    STRATEGIES = "Is my strategy better?"
    DATABASE = "What happened in those games?"
    LISTING = "What is there to choose from?"


class Command(NamedTuple):
    """One command.

    Attributes:
        name: What the user types.
        question: The heading that it is listed under.
        function: What it runs. Its parameters are the flags, and its docstring is the help: one
            paragraph, and then one line with an example.
    """

    name: str
    question: Question
    function: Callable[..., None]


_registered: list[Command] = []


def command(question: Question) -> Callable[[Function], Function]:
    """Return a decorator that makes a function the command of its name, under `question`."""

    def register(function: Function) -> Function:
        _registered.append(Command(function.__name__.rstrip("_"), question, function))
        return function

    return register


def all_commands() -> list[Command]:
    """Return every command. Those of one file are in the order in which it defines them."""
    for module in iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}")
    return _registered
