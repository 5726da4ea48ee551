"""What a worker does: play a chunk of a run's games, and return their log as columns."""

import time
from collections.abc import Callable
from functools import cache, cached_property, partial
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.bots.time_limit import run_with_time_limits
from simkit.engine.game import Game
from simkit.engine.ints import Ints
from simkit.engine.log import ACTION_COLUMNS, EVENT_FIELDS, GAME_COLUMNS, SEAT_COLUMNS, Log
from simkit.engine.match import NO_BAN
from simkit.engine.party import Party
from simkit.engine.simulator import Simulator
from simkit.engine.state import State
from simkit.engine.view import Bot
from simkit.errors import Fault
from simkit.plan.model import Plan
from simkit.plan.outcome import require_one_fate
from simkit.runner.compiled_rules import CompiledRules
from simkit.runner.interventions import Interventions
from simkit.runner.schedule import Schedule
from simkit.store.chunk import Chunk, Columns, Seating
from simkit.store.event_codes import EventCodes, pack_events
from simkit.users_code.loading import describe_error

COLUMN_TYPES = {"seat": np.int8, "code": np.int64}  # any other column is int32


class Worker:
    """Plays any of a plan's games. It makes each game and bot once, when it is first needed.

    Args:
        plan: The plan whose games it plays.

    Attributes:
        schedule: The plan's schedule.
        interventions: How its games are stacked or forced.
        compiled_rules: What speeds up its games, if they are a user's.
        game: A function that returns the game for a variant's number and a party.
        bot: A function that returns the bot for a name and a game.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.schedule = Schedule(plan)
        self.interventions = Interventions(plan)
        self._variants = np.array(
            [seating.variant_no for seating in self.schedule.seatings], np.int32
        )
        self._log = Log(full=plan.log == "actions")
        self._seatings_of_partners = {
            number
            for number, seating in enumerate(self.schedule.seatings)
            if plan.outcomes and plan.outcome(len(seating.bots), seating.level).cooperative
        }
        self.compiled_rules = CompiledRules()
        self._seconds_per_game = inf
        self.game = cache(self._set_up)
        self.bot: Callable[[str, Game], Bot] = cache(self.make_bot)
        self._simulator = cache(self._make_simulator)

    def play(self, start: int, stop: int) -> Chunk:
        """Play games `start + 1` to `stop`, and return them as a chunk.

        If a user's bot or game fails, the chunk holds the games before that one, and the fault.
        """
        is_timed = self._seconds_per_game < inf
        seconds_to_come = (self.schedule.games - start) * self._seconds_per_game if is_timed else 0
        chunk = self.compiled_rules.play(partial(self._play, start, stop), seconds_to_come)
        if stop - start > 1:  # single games are the first, in which the bots are made
            self._seconds_per_game = min(self._seconds_per_game, chunk.seconds / (stop - start))
        return chunk

    def _set_up(self, variant: int, party: Party) -> Game:
        return self.compiled_rules.add(self.plan.set_up(variant, party))

    def _play(self, start: int, stop: int) -> Chunk:
        began = time.perf_counter()
        log = self._log
        log.clear()
        fault = self.play_into(log, start, stop)
        games = _to_columns(log.games, GAME_COLUMNS)
        seatings, deals = self.schedule.slice(start, start + len(games["game_no"]))
        games |= {"seating": seatings, "deal": deals}
        seats = _to_columns(log.seats, SEAT_COLUMNS)
        seats["seating"] = seatings[seats["game_no"] - start - 1]
        self._split_ties(seats)

        variants = self._variants[seatings]
        actions = _to_columns(log.actions, ACTION_COLUMNS, games["decisions"].sum())
        action_variants = variants[actions["game_no"] - start - 1]
        moves, actions["move_no"] = _number_moves(action_variants, actions.pop("code"))
        counts = np.diff(games.pop("events_so_far"), prepend=0)
        logged = np.asarray(log.events.buffer, "<i8")[: counts.sum()].view(EVENT_FIELDS)
        happenings = self._event_codes.encode(np.repeat(variants, counts), logged)
        events = pack_events(games["game_no"], counts, logged["step"], happenings)
        event_codes = np.flatnonzero(np.bincount(happenings))
        tables = {"games": games, "seats": seats, "actions": actions, "events": events}
        seconds = time.perf_counter() - began
        warnings = self._cap_warnings(games)
        roles = tuple(None if role is None else str(role) for role in log.roles)
        return Chunk(start, tables, moves, event_codes, seconds, fault, warnings, roles)

    def _split_ties(self, seats: Columns) -> None:
        """Make rivals who have all won share the win. One game cannot tell them from a table."""
        for outcome in self.plan.outcomes:
            if outcome.kind == "alone" and outcome.has_own_winners:
                parties = [(len(each.bots), each.level) for each in self.schedule.seatings]
                of_party = np.array([party == outcome.party for party in parties])[seats["seating"]]
                _, game = np.unique(seats["game_no"], return_inverse=True)
                winners = np.bincount(game, seats["rank"] == 1)[game]
                seats["winners"][of_party] = winners[of_party]

    def is_repeatable(self, chunk: Chunk) -> bool:
        """Return False if a game of `chunk` goes differently when it is played again.

        Only the first game of the run, and the first of each Python bot, are played again.
        """
        games, seats = chunk.tables["games"], chunk.tables["seats"]
        for index in self._games_to_repeat:
            if chunk.start <= index < chunk.start + chunk.games:
                again = self._play(index, index + 1).tables
                decisions = games["decisions"][games["game_no"] == index + 1]
                scores = seats["score"][seats["game_no"] == index + 1]
                if not (
                    np.array_equal(again["games"]["decisions"], decisions)
                    and np.array_equal(again["seats"]["score"], scores)
                ):
                    return False
        return True

    @cached_property
    def _games_to_repeat(self) -> set[int]:
        first_games = [self.schedule.first_game_with(name) for name in self.plan.python_bots]
        return {0, *(index for index in first_games if index is not None)}

    def _cap_warnings(self, games: Columns) -> tuple[str, ...]:
        capped = games["decisions"][games["capped"] > 0]
        if not len(capped) or capped.max() < self._max_steps:
            return ()
        limit = self._max_steps
        return (
            f"Some games of {self.plan.declared.title} were not over after {limit:,} steps, so "
            "they were ended there and count as capped. To set this cap, give the Game class a "
            "line such as `max_steps = 500`. A state can also set `over` and `capped` itself.",
        )

    @cached_property
    def _max_steps(self) -> int:
        return self.plan.game_class.max_steps

    def play_into(self, log: Log, start: int, stop: int) -> str | None:
        """Play games `start + 1` to `stop`, and record them in `log`.

        Returns:
            None if all were played. Otherwise a message that says how and where a user's bot or
            game failed, which is where play stopped.
        """
        seatings, deals = self.schedule.slice(start, stop)
        games = zip(range(start + 1, stop + 1), seatings.tolist(), deals.tolist(), strict=True)
        seed = self.plan.seed

        log.begin(start + 1)

        def play_ordinary(seating: int, deal: int, game_no: int) -> State:
            return self._simulator(seating).play(seed, deal, game_no, log)

        play = partial(self._play_in_round, log) if self.plan.rounds else play_ordinary

        def play_all() -> None:
            for game_no, seating, deal in games:
                end = play(seating, deal, game_no)
                if seating in self._seatings_of_partners:
                    require_one_fate(end)

        try:
            if self.plan.has_users_code:
                run_with_time_limits(play_all)
            else:
                play_all()
        except Exception as error:
            if not isinstance(error, Fault) and not self.plan.has_users_code:
                raise
            problem = error if isinstance(error, Fault) else f"the game {describe_error(error)}"
            deal = deals[log.game_no - start - 1]
            return (
                f"{problem}, at step {log.step} of {self.plan.game} game {log.game_no} "
                f"(seed {seed}, deal {deal})."
            )
        return None

    def _play_in_round(self, log: Log, seating: int, deal: int, game_no: int) -> State:
        if log is self._log:
            log.full = game_no <= self.plan.logged_games(game_no)
        variant, _, bots, level = self.schedule.seatings[seating]
        game = self.game(variant, Party(len(bots), level))
        dealer = self.interventions.dealer(game_no, deal, game)
        forced = self.interventions.forced(game_no, deal, game)
        return self._simulator(seating).play(self.plan.seed, deal, game_no, log, dealer, forced)

    def game_and_bans(self, seating: Seating) -> tuple[Game, list[int]]:
        """Return the game of `seating`, and for each seat the card it may not use, or `NO_BAN`."""
        game = self.game(seating.variant_no, Party(len(seating.bots), seating.level))
        bans = [NO_BAN] * self.plan.most_seats
        for seat, bot in enumerate(seating.bots):
            if bot in self.plan.bans:
                bans[seat] = [card.name for card in game.cards()].index(self.plan.bans[bot])
        return game, bans

    @cached_property
    def _event_codes(self) -> EventCodes:
        party = self.plan.line_ups[0].party
        variants = [self.game(number, party) for number in range(len(self.plan.variants))]
        return EventCodes(variants, self.plan.most_seats)

    def make_bot(self, name: str, game: Game) -> Bot:
        """Return a new bot for `game`, by its `name` in the plan. `bot` makes each only once."""
        return self.plan.bots[name].make(game)

    def _make_simulator(self, number: int) -> Simulator:
        seating = self.schedule.seatings[number]
        game, bans = self.game_and_bans(seating)
        bots = [self.bot(self._same_bots.get(name, name), game) for name in seating.bots]
        return Simulator(game, bots, bans, only_results=True)

    @cached_property
    def _same_bots(self) -> dict[str, str]:
        """For each banned bot, the first that is like it. The ban is the seat's, not the bot's."""
        specs = list(self.plan.bots.values())
        names = list(self.plan.bots)
        return {name: names[specs.index(self.plan.bots[name])] for name in self.plan.bans}


def _to_columns(rows: Ints, names: tuple[str, ...], row_limit: int | None = None) -> Columns:
    """Split the flat `rows` of a log into a column for each of `names`."""
    table = np.asarray(rows.buffer, np.int64)[: rows.size].reshape(-1, len(names))[:row_limit]
    return {
        name: table[:, index].astype(COLUMN_TYPES.get(name, np.int32))
        for index, name in enumerate(names)
    }


def _number_moves(
    variants: NDArray[Any], codes: NDArray[Any]
) -> tuple[list[tuple[int, int]], NDArray[Any]]:
    """Return each pair of a variant and a code that occurs, and every action's place among them."""
    moves: list[tuple[int, int]] = []
    places = np.empty(len(codes), np.int32)
    for variant in np.flatnonzero(np.bincount(variants)).tolist():
        is_of_variant = variants == variant
        distinct, place = np.unique(codes[is_of_variant], return_inverse=True)
        places[is_of_variant] = place + len(moves)
        moves += [(variant, code) for code in distinct.tolist()]
    return moves, places
