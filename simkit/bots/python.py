"""A user's bot in Python, held to the contract: it answers, in time, with a legal action."""

import random
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import numpy as np

from simkit import in_memory
from simkit.engine.view import Bot, View
from simkit.errors import Fault
from simkit.users_code import load, raised

T = TypeVar("T")

GLANCE_SECONDS = 0.05


class Watched(threading.Thread):
    """Users' code runs here, so that the thread which waits for it can give up."""

    overdue: tuple[float, str] | None = None  # when, and what to say then


def watch(work: Callable[[], T]) -> T:
    """Do some work that calls users' bots. Raises Fault if one of them does not come back."""
    results: list[T] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)

    thread = Watched(target=run, daemon=True)
    # What a bot prints must not end up inside --json.
    with redirect_stdout(sys.stderr), _random_state_kept():
        thread.start()
        while thread.is_alive():
            thread.join(GLANCE_SECONDS)
            if (overdue := thread.overdue) and time.monotonic() > overdue[0]:
                raise Fault(overdue[1])
    if errors:
        raise errors[0]
    return results[0]


@contextmanager
def _random_state_kept() -> Iterator[None]:
    """Each bot's `random` is seeded, and the caller's own draws must go on as if it were not."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)


class Clock:
    """Wraps each call of a user's bot: its time limit, its neighbours, the blame for errors."""

    def __init__(self, name: str, path: str, seconds: float) -> None:
        self._name = name
        self._seconds = seconds
        self._late = f"bot '{name}' did not answer within {seconds:g} s (--time-limit raises that)"
        self._neighbours = _neighbours(str(Path(path).parent))

    def __enter__(self) -> None:
        _watched().overdue = (time.monotonic() + self._seconds, self._late)
        self._neighbours.bring()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._neighbours.take_away()
        _watched().overdue = None
        # A Fault is the game's, though it came to light while the bot was looking ahead.
        if isinstance(error, Exception | SystemExit) and not isinstance(error, Fault):
            raise Fault(f"bot '{self._name}' {raised(error)}") from None


def _watched() -> Watched:
    thread = threading.current_thread()
    assert isinstance(thread, Watched), "users' bots must be called inside watch()"
    return thread


class _Neighbours:
    """Each folder's modules are its own, though two versions of a bot both have a `helper`."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._own: dict[str, ModuleType] = {}
        self._known = 0

    def bring(self) -> None:
        sys.modules.update(self._own)
        sys.path.append(self._folder)
        self._known = len(sys.modules)

    def take_away(self) -> None:
        if self._folder in sys.path:
            sys.path.remove(self._folder)
        if len(sys.modules) > self._known:
            for name, module in list(sys.modules.items())[self._known :]:
                top = Path(self._folder, name.partition(".")[0])
                places = [getattr(module, "__file__", None), *getattr(module, "__path__", [])]
                if any(Path(at).with_suffix("").is_relative_to(top) for at in places if at):
                    self._own[name] = module
        for name in self._own:
            sys.modules.pop(name, None)


_neighbours = cache(_Neighbours)


class PythonBot(Bot):
    """Each seat of each game gets a new instance, so that no game depends on those before it."""

    def __init__(
        self, name: str, path: str, source: str, settings: Mapping[str, Any], seconds: float
    ) -> None:
        self._name = name
        self._path = path
        self._source = source
        self._settings = settings
        self._clock = Clock(name, path, seconds)
        self._instances: dict[int, Any] = {}

    def start_game(self) -> None:
        self._instances.clear()

    def instance(self) -> Any:
        with self._clock:
            if in_memory.class_name_in(self._path):
                given = in_memory.fetch(self._path)
                return given() if isinstance(given, type) else deepcopy(given)
            return getattr(load(self._path, self._source), self._name)(**self._settings)

    def choose(self, view: View) -> int:
        seat = view.seat
        legal = view.actions
        if seat not in self._instances:
            # So that even a bot which draws on these plays the same game each time.
            random.seed(view.chance.word())
            np.random.seed(int(view.chance.below(2**31)))
            self._instances[seat] = self.instance()
        with self._clock:
            action = self._instances[seat].choose(view)
        if (
            isinstance(action, bool)
            or not isinstance(action, int | np.integer)
            or action not in legal
        ):
            raise Fault(
                f"bot '{self._name}' chose {action!r:.60}, which is not one of view.actions"
            )
        return int(action)
