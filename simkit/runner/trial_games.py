"""Measuring one bot's decisions, in trial games that are not stored."""

import time
from collections.abc import Callable
from typing import TypeVar

from simkit.engine.game import Game
from simkit.engine.view import Bot, View
from simkit.errors import Fault
from simkit.plan.model import Plan
from simkit.runner.local_workers import call_with_worker
from simkit.runner.worker import Worker

T = TypeVar("T")


class _ObservedBot(Bot):
    """Plays as `bot` does, and passes the view and the seconds of each decision to `observer`."""

    def __init__(self, bot: Bot, observer: Callable[[View, float], None]) -> None:
        self._bot = bot
        self._observer = observer

    def start_game(self) -> None:
        self._bot.start_game()

    def choose(self, view: View) -> int:
        began = time.perf_counter()
        action = self._bot.choose(view)
        self._observer(view, time.perf_counter() - began)
        return action


def measure_decisions(plan: Plan, bot: str, measure: Callable[[View, float], T]) -> list[T]:
    """Play a plan without storing it, and measure each decision of one bot.

    Args:
        plan: The games to play.
        bot: The name of one of the plan's bots.
        measure: A function of the view of a decision and the seconds that the bot took over it.

    Returns:
        What `measure` returned for each decision.
    """

    def play(worker: Worker) -> list[T]:
        measurements: list[T] = []
        make_bot = worker.bot

        def observer(view: View, seconds: float) -> None:
            measurements.append(measure(view, seconds))

        def make_observed_bot(name: str, game: Game) -> Bot:
            new_bot = make_bot(name, game)
            return _ObservedBot(new_bot, observer) if name == bot else new_bot

        worker.bot = make_observed_bot
        if fault := worker.play(0, worker.schedule.games).fault:
            raise Fault(f"{fault} That was a trial game: the same command reproduces it.")
        return measurements

    return call_with_worker(plan, play)
