"""Games that a study plays on its way to an answer. They stay in memory, and on the worker."""

import time
from collections.abc import Callable

import numpy as np

from simkit.config.plan import Plan
from simkit.engine.view import Bot, View
from simkit.errors import BotFault
from simkit.store.chunk import Chunk
from simkit.tournament.worker import Worker

WIN_WEIGHT = 0.5


def worth(plan: Plan, bot: str, margin: float) -> float:
    """A bot's win share, blended with its lead in units of a usual margin, which is less noisy."""
    worker = Worker(plan)
    seats = _play(worker).tables["seats"]
    shares = np.where(seats["rank"] == 1, 1 / seats["winners"], 0)
    order = np.lexsort((-seats["score"], seats["game_no"]))
    firsts = np.searchsorted(seats["game_no"], seats["game_no"])
    best, second = seats["score"][order][firsts], seats["score"][order][firsts + 1]
    lead = (seats["score"] - np.where(seats["score"] == best, second, best)) / margin
    seatings = worker.schedule.seatings
    own = [
        seatings[seating].bots[seat - 1 : seat] == (bot,)
        for seating, seat in zip(seats["seating"].tolist(), seats["seat"].tolist(), strict=True)
    ]
    blend = WIN_WEIGHT * shares + (1 - WIN_WEIGHT) * (0.5 + 0.5 * lead / np.sqrt(1 + lead**2))
    return float(blend[own].mean())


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
    _play(worker)


def _play(worker: Worker) -> Chunk:
    chunk = worker.play(0, worker.schedule.games)
    if chunk.fault:
        raise BotFault(f"{chunk.fault} That was a trial game: the same command reproduces it.")
    return chunk
