"""What a worker does: play a chunk of a run's games, and hand back columns."""

import time
from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from simkit.bots.python import watch
from simkit.config.plan import Plan
from simkit.engine import log as columns
from simkit.engine.game import Game, Move, Party
from simkit.engine.ints import Ints
from simkit.engine.log import Log
from simkit.engine.play import Seating
from simkit.engine.view import Bot
from simkit.errors import BotFault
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
        self.bot: Callable[[str, Game], Bot] = cache(self._make_bot)
        self.seating = cache(self._seat)
        self._move = cache(self._describe)

    def play(self, start: int, stop: int) -> Chunk:
        began = time.perf_counter()
        seatings, deals = self.schedule.slice(start, stop)
        log = Log(full=self.plan.log == "actions")
        fault = self.play_into(log, start, stop)
        played = log.games.size // len(columns.GAME_COLUMNS)
        seatings, deals = seatings[:played], deals[:played]

        games = _columns(log.games, columns.GAME_COLUMNS) | {"seating": seatings, "deal": deals}
        seats = _columns(log.seats, columns.SEAT_COLUMNS)
        actions = _columns(log.actions, columns.ACTION_COLUMNS)
        events = _columns(log.events, columns.EVENT_COLUMNS)
        if fault:
            actions, events = (_up_to(start + played, table) for table in (actions, events))
        seats["seating"] = seatings[seats["game_no"] - start - 1]
        for table in (actions, events):
            table["variant_no"] = self._variants[seatings][table["game_no"] - start - 1]
        moves = {
            (variant, code): self._move(variant, code)
            for variant in np.unique(self._variants[seatings]).tolist()
            for code in np.unique(actions["code"][actions["variant_no"] == variant]).tolist()
        }
        tables = {"games": games, "seats": seats, "actions": actions, "events": events}
        return Chunk(tables, moves, time.perf_counter() - began, fault)

    def play_into(self, log: Log, start: int, stop: int) -> str | None:
        """Stops at the first fault of a user's bot, and says what it was."""
        seatings, deals = self.schedule.slice(start, stop)
        games = zip(range(start + 1, stop + 1), seatings.tolist(), deals.tolist(), strict=True)
        seed = self.plan.seed

        def play_all() -> None:
            for game_no, seating, deal in games:
                self.seating(seating).play(seed, deal, game_no, log)

        try:
            watch(play_all) if self.plan.has_python_bots else play_all()
        except BotFault as fault:
            deal = deals[log.game_no - start - 1]
            return (
                f"{fault}, at step {log.step + 1} of {self.plan.game} game {log.game_no} "
                f"(seed {seed}, deal {deal})."
            )
        return None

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


def _up_to(game_no: int, table: Columns) -> Columns:
    return {name: column[table["game_no"] <= game_no] for name, column in table.items()}


@lru_cache(maxsize=2)
def _worker(plan: str) -> Worker:
    return Worker(Plan.model_validate_json(plan))


def play_chunk(plan: str, start: int, stop: int) -> Chunk:
    """The plan comes as JSON, as compiled objects cannot be sent between processes."""
    return _worker(plan).play(start, stop)
