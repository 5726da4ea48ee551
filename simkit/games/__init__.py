"""The games that are shipped, one folder each, found by looking."""

import pkgutil
from functools import cache
from importlib import import_module

from simkit.engine.game import Game


@cache
def shipped_names() -> tuple[str, ...]:
    return tuple(sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg))


def shipped_game(name: str) -> type[Game]:
    game: type[Game] = import_module(f"{__name__}.{name}.game").GAME
    return game


def shipped_as(game: type[Game]) -> str | None:
    """The name under which its configs and strategies are shipped, or those of its base class."""
    ours = (each for each in game.__mro__ if each.__module__.startswith(f"{__name__}."))
    return next((each.name for each in ours if issubclass(each, Game)), None)
