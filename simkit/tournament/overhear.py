"""Listening to one bot's decisions, in games that are played here and not stored."""

import time
from collections.abc import Callable

from simkit.config.plan import Plan
from simkit.engine.view import Bot, View
from simkit.errors import Fault
from simkit.tournament.worker import Worker


class Overheard(Bot):
    """A bot whose every decision is reported, with the seconds that it took."""

    def __init__(self, bot: Bot, listen: Callable[[View, float], None]) -> None:
        self._bot = bot
        self._listen = listen

    def start_game(self) -> None:
        self._bot.start_game()

    def choose(self, view: View) -> int:
        began = time.perf_counter()
        action = self._bot.choose(view)
        self._listen(view, time.perf_counter() - began)
        return action


def overhear(plan: Plan, bot: str, listen: Callable[[View, float], None]) -> None:
    """Play a plan here, listening to one bot's decisions."""
    worker = Worker(plan)
    make = worker.bot
    worker.bot = lambda name, game: (
        Overheard(make(name, game), listen) if name == bot else make(name, game)
    )
    if fault := worker.play(0, worker.schedule.games).fault:
        raise Fault(f"{fault} That was a trial game: the same command reproduces it.")
