"""The games, one folder each, found by looking."""

import pkgutil
from importlib import import_module

from simkit.engine.game import Game
from simkit.errors import choose


def game_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)


def find_game(name: str) -> type[Game]:
    folder = choose("game", name, game_names())
    game: type[Game] = import_module(f"{__name__}.{folder}.game").GAME
    return game
