"""Having a worker play a user's game by compiled rules, once those are worth their cost."""

import os
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from simkit import kit
from simkit.bots.time_limit import run_with_time_limits
from simkit.engine.game import Game
from simkit.users_code.opened_files import unnoted

if TYPE_CHECKING:
    from simkit.compiling.compiler import Compiler

T = TypeVar("T")
SECONDS_WORTH_LOADING = 0.5  # of play, to make up for translating the rules and testing them


@dataclass
class _History:
    """What this process has done with one class of table, over all the runs that it plays."""

    seconds_played: float = 0.0
    compiler: "Compiler | None" = None


_histories: dict[type, _History] = defaultdict(_History)


class CompiledRules:
    """Speeds up the games of one worker. Those that are not made with the kit are left alone."""

    def __init__(self) -> None:
        self.games: list[kit.Game] = []

    def add(self, game: Game) -> Game:
        """Take charge of `game`, and return it."""
        if isinstance(game, kit.Game):
            self.games.append(game)
        return game

    def play(self, work: Callable[[], T], seconds_to_come: float = 0.0) -> T:
        """Return `work()`, which plays these games and can be done again.

        `seconds_to_come` is how long one worker would take over the rest of the run, if history.
        """
        if not self.games:
            return work()
        history = _histories[type(self.games[0]).table]
        seconds = history.seconds_played + seconds_to_come / (os.cpu_count() or 1)
        if seconds >= SECONDS_WORTH_LOADING:
            from simkit.compiling.compiler import Compiler

            history.compiler = history.compiler or Compiler(self.games[0])
            with unnoted():  # the cache is not among the files that a user's code depends on
                run_with_time_limits(partial(history.compiler.speed_up, self.games, seconds))
        began = time.perf_counter()
        result = history.compiler.checked(work) if history.compiler else work()
        history.seconds_played += time.perf_counter() - began
        return result
