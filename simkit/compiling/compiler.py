"""Deciding when a user's game is compiled, and putting its compiled rules in place."""

import ast
import linecache
import os
from collections.abc import Callable
from functools import cached_property, wraps
from hashlib import sha256
from itertools import islice
from types import FunctionType
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from simkit.compiling.building import TESTED, Library, cache_folder, can_build
from simkit.compiling.observing import Observed, observe, trial_decisions
from simkit.compiling.program import Translation
from simkit.compiling.source import methods_of, source_of
from simkit.engine.log import Log
from simkit.kit.components import Setup
from simkit.kit.game import Game

T = TypeVar("T")
SECONDS_WORTH_A_BUILD = 20.0
# A library is tested at length once, and briefly with each set of rule values and cards.
FIRST_TEST, LATER_TEST = 20_000, 150  # decisions


class Compiler:
    """Compiles the table of `game`, and gives it to any game of the same class."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._table = type(game).table
        self._builder: Any = None
        self.error: Exception | None = None
        self._in_use: WeakKeyDictionary[Game, Any] = WeakKeyDictionary()
        self.is_given_up = os.environ.get("SIMKIT_COMPILE") == "no" or not can_build()

    @cached_property
    def _types_file(self) -> Any:
        """The types are kept, so that they stay the same whatever the sheet and the rule values."""
        methods = methods_of(self._table).values()
        files = dict.fromkeys(method.__code__.co_filename for method in methods)
        code = [self._table.__qualname__, *(linecache.getlines(file) for file in files)]
        return cache_folder() / sha256(ascii(code).encode()).hexdigest()[:24] / "types.json"

    @cached_property
    def translation(self) -> Translation:
        """The table's methods as typed code."""
        file = self._types_file
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            unfinished = file.with_suffix(f".{os.getpid()}")
            unfinished.write_text(observe(self._game).model_dump_json(), encoding="utf-8")
            unfinished.replace(file)
        observed = Observed.model_validate_json(file.read_bytes())
        return Translation(self._table, self._game._setup, observed)

    @cached_property
    def library(self) -> Library:
        """Where the translation is built."""
        return Library(self.translation.text)

    def speed_up(self, games: list[Game], seconds: float) -> None:
        """Give `games` their compiled rules if those are ready. This never waits for a build.

        One is started if the interpreted rules would play for enough `seconds` in all.
        """
        is_worth_a_build = seconds >= SECONDS_WORTH_A_BUILD
        try:
            if self.is_given_up or not (is_worth_a_build or self._types_file.exists()):
                return
            if self.library.has_failed:
                self.give_up()
            elif self.library.is_built:
                for game in games:
                    if game not in self._in_use:
                        self._test_and_use(game)
            elif is_worth_a_build and not self._builder:
                self._builder = self.library.start_build()
        except Exception as error:  # whatever the cause, the author's own code can still play
            self.error = error
            self.give_up()

    def is_used_by(self, game: Game) -> bool:
        """Return whether `game` plays by compiled rules."""
        return game in self._in_use

    def checked(self, work: Callable[[], T]) -> T:
        """Return `work()`. If compiled rules meet an error, the author's code does it anew."""
        try:
            result = work()
            if not self._has_failed():
                return result
        except Exception:
            if not self._has_failed():
                raise
        self.give_up()
        return work()

    def _has_failed(self) -> bool:
        return any(rules.has_failed for rules in self._in_use.values())

    def give_up(self) -> None:
        """Have every game play by the author's own code from now on."""
        self.is_given_up = True
        for game in list(self._in_use):
            del game.table, self._in_use[game]
            game._setup.use_compiled(None, None, may_misassign=True)

    def _test_and_use(self, game: Game) -> None:
        tested = self.library.folder / TESTED
        decisions = LATER_TEST if tested.exists() else FIRST_TEST
        expected = _record_of_play(game, decisions)
        self._use(game)
        if _record_of_play(game, decisions) != expected or self._has_failed():
            if not self._has_failed():  # a type that proves wrong may be right with other values
                self.library.note_failure("It played other games than the interpreted rules.")
            raise ValueError
        tested.touch()

    def _use(self, game: Game) -> None:
        translation, setup = self.translation, game._setup
        if not _has_same_classes(setup, self._game._setup):
            raise TypeError
        constants = [find(setup) for find, _type in translation.constants.finders]
        rules = self._in_use[game] = self.library.load()(setup, constants)
        methods = methods_of(self._table)
        replaced = {
            name: _replacement(methods[name], getattr(rules, entry))
            for name, entry in translation.entries.items()
            if _does_enough(methods[name])
        }
        vars(game)["table"] = type(self._table.__name__, (self._table,), replaced)
        list_moves = rules.list_moves if translation.lists_moves else None
        may_misassign = translation.may_misassign or bool(getattr(game, "words", ()))
        setup.use_compiled(list_moves, rules.make_move, may_misassign)


def _record_of_play(game: Game, decisions: int) -> list[object]:
    log = Log(full=True)
    steps = [seen for _table, seen in islice(trial_decisions(game, log), decisions)]
    return [repr(steps), log.actions.to_list(), log.events.to_list()]


def _has_same_classes(setup: Setup, other: Setup) -> bool:
    classes = {type(row) for row in (*setup.sheet.rows, *other.sheet.rows)}
    return len(classes) <= 1 and type(setup.rules) is type(other.rules)


def _does_enough(method: FunctionType) -> bool:
    """A method with no call and no loop is done sooner than a call of compiled code is made."""
    work = ast.Call | ast.comprehension | ast.For | ast.While
    return any(isinstance(node, work) for node in ast.walk(source_of(method).definition))


def _replacement(method: FunctionType, compiled: Callable[..., Any]) -> Callable[..., Any]:
    count = method.__code__.co_argcount

    @wraps(method)
    def call(*arguments: Any, **named: Any) -> Any:
        if named or len(arguments) != count:
            return method(*arguments, **named)
        return compiled(*arguments)

    return call
