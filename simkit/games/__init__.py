"""The games that come with simkit. Each is a package in this folder, and needs no registering."""

import pkgutil
from functools import cache
from importlib import import_module

from simkit.engine.game import Game


@cache
def shipped_names() -> tuple[str, ...]:
    """Return the names of the games that come with simkit, in alphabetical order."""
    return tuple(sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg))


def shipped_game(name: str) -> type[Game]:
    """Import the shipped game called `name`, and return its class."""
    game: type[Game] = import_module(f"{__name__}.{name}.game").GAME
    return game


def shipped_as(game: type[Game]) -> str | None:
    """Return the name of the shipped game that `game` is or inherits from, or None.

    The game's default rules, cards and scripts are in the folders of that name under `configs/` and
    `strategies/`.
    """
    for base in game.__mro__:
        if base.__module__.startswith(f"{__name__}.") and issubclass(base, Game):
            return base.name
    return None
