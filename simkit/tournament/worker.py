"""What a worker does: play a chunk of a run's games, and hand back columns."""

import time
from functools import cache, lru_cache

import numpy as np

from simkit.config.plan import Plan
from simkit.engine import log as columns
from simkit.engine.game import Game, Move, Party
from simkit.engine.ints import Ints
from simkit.engine.log import Log
from simkit.engine.play import Seating
from simkit.engine.view import Bot
from simkit.store.chunk import Chunk, Columns
from simkit.tournament.schedule import Schedule

NARROW = {"seat": np.int8, "event_no": np.int8, "card_no": np.int16, "code": np.int64}


class Worker:
    """A plan, with its games and bots made once, when they are first needed."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.schedule = Schedule(plan)
        self._variants = np.array([each.variant_no for each in self.schedule.seatings], np.int16)
        self.game = cache(plan.set_up)
        self.bot = cache(self._make_bot)
        self.seating = cache(self._seat)
        self._move = cache(self._describe)

    def play(self, start: int, stop: int) -> Chunk:
        began = time.perf_counter()
        seatings, deals = self.schedule.slice(start, stop)
        log = Log(full=self.plan.log == "actions")
        seed = self.plan.seed
        numbers = range(start + 1, stop + 1)
        for game_no, seating, deal in zip(numbers, seatings.tolist(), deals.tolist(), strict=True):
            self.seating(seating).play(seed, deal, game_no, log)

        games = _columns(log.games, columns.GAME_COLUMNS) | {"seating": seatings, "deal": deals}
        seats = _columns(log.seats, columns.SEAT_COLUMNS)
        actions = _columns(log.actions, columns.ACTION_COLUMNS)
        events = _columns(log.events, columns.EVENT_COLUMNS)
        seats["seating"] = seatings[seats["game_no"] - start - 1]
        for table in (actions, events):
            table["variant_no"] = self._variants[seatings][table["game_no"] - start - 1]
        moves = {
            (variant, code): self._move(variant, code)
            for variant in np.unique(self._variants[seatings]).tolist()
            for code in np.unique(actions["code"][actions["variant_no"] == variant]).tolist()
        }
        tables = {"games": games, "seats": seats, "actions": actions, "events": events}
        return Chunk(tables, moves, time.perf_counter() - began)

    def _make_bot(self, name: str, game: Game) -> Bot:
        return self.plan.bots[name].make(game)

    def _seat(self, number: int) -> Seating:
        seated = self.schedule.seatings[number]
        game = self.game(seated.variant_no, Party(len(seated.bots), seated.level))
        return Seating(game, [self.bot(name, game) for name in seated.bots])

    def _describe(self, variant: int, code: int) -> Move:
        return self.game(variant, self.plan.line_ups[0].party).describe(code)


def _columns(rows: Ints, names: tuple[str, ...]) -> Columns:
    table = np.asarray(rows.buffer, np.int64)[: rows.size].reshape(-1, len(names))
    return {name: table[:, at].astype(NARROW.get(name, np.int32)) for at, name in enumerate(names)}


@lru_cache(maxsize=2)
def _worker(plan: str) -> Worker:
    return Worker(Plan.model_validate_json(plan))


def play_chunk(plan: str, start: int, stop: int) -> Chunk:
    """The plan comes as JSON, as compiled objects cannot be sent between processes."""
    return _worker(plan).play(start, stop)
