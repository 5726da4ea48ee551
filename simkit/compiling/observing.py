"""Random trial games, which show the types of an author's code and which of its lines run most."""

import sys
import time
from collections import Counter
from collections.abc import Collection, Iterator
from inspect import CO_GENERATOR
from itertools import count, islice
from types import FrameType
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


def _trial_tables(game: Game) -> Iterator[Any]:
    began = time.process_time()
    for table, _seen in islice(trial_decisions(game, UNLOGGED), DECISIONS):
        yield table
        if time.process_time() - began > MOST_SECONDS:
            return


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

    earlier_hook = sys.getprofile()
    sys.setprofile(note_call)
    try:
        for table in _trial_tables(game):
            sys.setprofile(None)
            for name, value in vars(table).items():
                earlier = observed.attributes.get(name, UNKNOWN)
                observed.attributes[name] = common([earlier, type_of(value)])
            sys.setprofile(note_call)
    finally:
        sys.setprofile(earlier_hook)
    return observed


def lines_run(game: Game, files: Collection[str]) -> Counter[tuple[str, int]]:
    """Return how often random games of `game` run each line of these `files`."""
    counts: Counter[tuple[str, int]] = Counter()

    def note(frame: FrameType, event: str, _result: object) -> Any:
        counts[frame.f_code.co_filename, frame.f_lineno] += event == "line"
        return note if frame.f_code.co_filename in files else None

    earlier_hook = sys.gettrace()
    sys.settrace(note)
    try:
        list(_trial_tables(game))
    finally:
        sys.settrace(earlier_hook)
    return counts
