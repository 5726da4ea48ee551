"""What a worker does: play a chunk of a run's games, and hand back columns."""

import time
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.bots.specs import PythonSpec
from simkit.bots.time_limit import run_with_time_limits
from simkit.engine.game import Game, Party
from simkit.engine.ints import Ints
from simkit.engine.log import ACTION_COLUMNS, EVENT_FIELDS, GAME_COLUMNS, SEAT_COLUMNS, Log
from simkit.engine.match import NO_BAN
from simkit.engine.simulator import Simulator
from simkit.engine.view import Bot
from simkit.errors import Fault
from simkit.plan.model import Plan
from simkit.runner.schedule import Schedule
from simkit.store.chunk import Chunk, Columns, Seating
from simkit.store.event_codes import EventCodes
from simkit.users_code import describe_error

NARROW = {"seat": np.int8, "code": np.int64}


class Worker:
    """A plan, with its games and bots made once, when they are first needed."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.schedule = Schedule(plan)
        self._variants = np.array([each.variant_no for each in self.schedule.seatings], np.int32)
        self._log = Log(full=plan.log == "actions")
        self.game = cache(plan.set_up)
        self.bot: Callable[[str, Game], Bot] = cache(self._make_bot)
        self.seating = cache(self._seat)

    def play(self, start: int, stop: int) -> Chunk:
        began = time.perf_counter()
        log = self._log
        log.clear()
        fault = self.play_into(log, start, stop)
        games = _columns(log.games, GAME_COLUMNS)
        seatings, deals = self.schedule.slice(start, start + len(games["game_no"]))
        games |= {"seating": seatings, "deal": deals}
        seats = _columns(log.seats, SEAT_COLUMNS)
        seats["seating"] = seatings[seats["game_no"] - start - 1]

        variants = self._variants[seatings]
        actions = _columns(log.actions, ACTION_COLUMNS, games["decisions"].sum())
        actions["variant_no"] = variants[actions["game_no"] - start - 1].astype(np.int16)
        moves = {
            variant: np.unique(actions["code"][actions["variant_no"] == variant])
            for variant in np.unique(actions["variant_no"]).tolist()
        }
        events = self._events(games["game_no"], variants, games.pop("events_so_far"))
        happenings = np.flatnonzero(np.bincount(events["happening"]))
        tables = {"games": games, "seats": seats, "actions": actions, "events": events}
        seconds = time.perf_counter() - began
        return Chunk(start, tables, moves, happenings, seconds, fault, self._cap_warnings(games))

    def repeats(self, chunk: Chunk) -> bool:
        """Return whether users' code plays the same again, if it has its first game in `chunk`."""
        games, seats = chunk.tables["games"], chunk.tables["seats"]
        for index in self._first_games:
            if chunk.start <= index < chunk.start + chunk.games:
                again = self.play(index, index + 1).tables
                decisions = games["decisions"][games["game_no"] == index + 1]
                scores = seats["score"][seats["game_no"] == index + 1]
                if not (
                    np.array_equal(again["games"]["decisions"], decisions)
                    and np.array_equal(again["seats"]["score"], scores)
                ):
                    return False
        return True

    @cached_property
    def _first_games(self) -> set[int]:
        names = [name for name, spec in self.plan.bots.items() if isinstance(spec, PythonSpec)]
        firsts = [self.schedule.first_game_with(name) for name in names]
        return {0, *(index for index in firsts if index is not None)}

    def _cap_warnings(self, games: Columns) -> tuple[str, ...]:
        capped = games["decisions"][games["capped"] > 0]
        if not len(capped) or capped.max() < (limit := self._max_steps):
            return ()
        return (
            f"Some games of {self.plan.declared.title} were not over after {limit:,} steps, so "
            "they were ended there and count as capped. To set this cap, give the Game class a "
            "line such as `max_steps = 500`. A state can also set `over` and `capped` itself.",
        )

    @cached_property
    def _max_steps(self) -> int:
        return self.plan.game_class.max_steps

    def play_into(self, log: Log, start: int, stop: int) -> str | None:
        """Stops at the first fault of a user's bot or game, and says what it was."""
        seatings, deals = self.schedule.slice(start, stop)
        games = zip(range(start + 1, stop + 1), seatings.tolist(), deals.tolist(), strict=True)
        seed = self.plan.seed

        log.begin(start + 1)

        def play_all() -> None:
            for game_no, seating, deal in games:
                self.seating(seating).play(seed, deal, game_no, log)

        try:
            run_with_time_limits(play_all) if self.plan.has_users_code else play_all()
        except Exception as error:
            if not isinstance(error, Fault) and not self.plan.has_users_code:
                raise
            what = error if isinstance(error, Fault) else f"the game {describe_error(error)}"
            deal = deals[log.game_no - start - 1]
            return (
                f"{what}, at step {log.step} of {self.plan.game} game {log.game_no} "
                f"(seed {seed}, deal {deal})."
            )
        return None

    def table(self, seated: Seating) -> tuple[Game, list[int]]:
        """The game of a seating, and for each seat the card that it may not use."""
        game = self.game(seated.variant_no, Party(len(seated.bots), seated.level))
        bans = [NO_BAN] * self.plan.most_seats
        for seat, bot in enumerate(seated.bots):
            if bot in self.plan.bans:
                bans[seat] = [card.name for card in game.cards()].index(self.plan.bans[bot])
        return game, bans

    @cached_property
    def _event_codes(self) -> EventCodes:
        party = self.plan.line_ups[0].party
        variants = [self.game(number, party) for number in range(len(self.plan.variants))]
        return EventCodes(variants, self.plan.most_seats)

    def _events(self, games: NDArray[Any], variants: NDArray[Any], ends: NDArray[Any]) -> Columns:
        counts = np.diff(ends, prepend=0)
        events = np.asarray(self._log.events.buffer, "<i8")[: counts.sum()].view(EVENT_FIELDS)
        return {
            "game_no": np.repeat(games, counts),
            "step": _smallest(events["step"]),
            "happening": _smallest(self._event_codes.encode(np.repeat(variants, counts), events)),
        }

    def _make_bot(self, name: str, game: Game) -> Bot:
        return self.plan.bots[name].make(game)

    def _seat(self, number: int) -> Simulator:
        seated = self.schedule.seatings[number]
        game, bans = self.table(seated)
        return Simulator(game, [self.bot(name, game) for name in seated.bots], bans)


def _columns(rows: Ints, names: tuple[str, ...], most: int | None = None) -> Columns:
    table = np.asarray(rows.buffer, np.int64)[: rows.size].reshape(-1, len(names))[:most]
    return {name: table[:, at].astype(NARROW.get(name, np.int32)) for at, name in enumerate(names)}


def _smallest(column: NDArray[Any]) -> NDArray[Any]:
    return column.astype(np.min_scalar_type(column.max(initial=0)))
