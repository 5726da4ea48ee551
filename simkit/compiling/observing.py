"""Random trial games, which show the types of an author's code and where its time goes."""

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from inspect import CO_GENERATOR
from itertools import count
from types import CodeType, FrameType
from typing import Any

from pydantic import BaseModel

from simkit.compiling.source import methods_of
from simkit.compiling.types import UNKNOWN, Type, common, type_of
from simkit.engine.chance import bot_chance
from simkit.engine.log import UNLOGGED, Log
from simkit.engine.match import Match
from simkit.engine.view import View
from simkit.kit.game import Game

SEED = 0
DECISIONS = 2000
MOST_SECONDS = 2.0
FEATURES_EVERY = 8  # decisions, as they take far longer than a move


class Observed(BaseModel):
    """The types that trial games showed.

    Attributes:
        attributes: Those of the table's attributes, by name.
        arguments: For each method of the table that was called, those of its arguments.
    """

    attributes: dict[str, Type] = {}
    arguments: dict[str, list[Type]] = {}


def trial_decisions(game: Game, log: Log) -> Iterator[tuple[Any, list[object]]]:
    """Play random games into `log` without end. Yield the table and what was seen at each step."""
    appraiser = game.appraiser()
    for deal in count():
        log.begin(deal + 1)
        table, chance = game.numbered_deal(SEED, deal, log), bot_chance(SEED, deal, 0)
        view = View(game, appraiser, table, chance)
        match = Match(view, log, game.max_steps)
        while match.next_step():
            action = view.legal.at(chance.below(view.legal.size))
            has_features = (match.steps + deal) % FEATURES_EVERY == 0
            yield table, [view.actions, has_features and (view.features(action), view.observe())]
            match.apply(action)
        seats = range(table.seats)
        standings = [(table.score(seat), table.rank(seat), table.role_of(seat)) for seat in seats]
        yield table, [standings, [table.observe(seat) for seat in seats]]


def _watch(game: Game, hook: Any, after_each: Callable[[Any], None]) -> None:
    began, earlier_hook = time.process_time(), sys.getprofile()
    sys.setprofile(hook)
    try:
        for step, (table, _seen) in enumerate(trial_decisions(game, UNLOGGED)):
            after_each(table)
            if step >= DECISIONS or time.process_time() - began > MOST_SECONDS:
                return
    finally:
        sys.setprofile(earlier_hook)


def observe(game: Game) -> Observed:
    """Return the types that random games of `game` show."""
    observed = Observed()
    names = {method.__code__: name for name, method in methods_of(game.table).items()}

    def note_call(frame: FrameType, event: str, _result: object) -> None:
        code = frame.f_code
        if event == "call" and code in names and not code.co_flags & CO_GENERATOR:
            given = [
                type_of(frame.f_locals[name]) for name in code.co_varnames[1 : code.co_argcount]
            ]
            earlier = observed.arguments.get(names[code], given)
            observed.arguments[names[code]] = list(map(common, zip(earlier, given, strict=True)))

    def note_attributes(table: Any) -> None:
        sys.setprofile(None)
        for name, value in vars(table).items():
            earlier = observed.attributes.get(name, UNKNOWN)
            observed.attributes[name] = common([earlier, type_of(value)])
        sys.setprofile(note_call)

    _watch(game, note_call, note_attributes)
    return observed


def seconds_by_function(game: Game) -> dict[CodeType, float]:
    """Return how long random games of `game` spend in each Python function, less its callees."""
    seconds: dict[CodeType, float] = defaultdict(float)
    since = time.perf_counter()

    def note(frame: FrameType, event: str, _result: object) -> None:
        nonlocal since
        running = frame.f_back if event == "call" else frame
        if running:
            seconds[running.f_code] += time.perf_counter() - since
        since = time.perf_counter()

    _watch(game, note, lambda table: None)
    return seconds
