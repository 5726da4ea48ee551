"""Running users' bots on a thread of their own, so that one which hangs can be given up on."""

import random
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TypeVar

import numpy as np

from simkit.bots.bot_folders import BOT_FOLDERS
from simkit.errors import Fault
from simkit.users_code import describe_error

T = TypeVar("T")
POLL_SECONDS = 0.05


class BotThread(threading.Thread):
    """Users' code runs here, so that the thread which waits for it can give up."""

    overdue: tuple[float, str] | None = None  # when, and what to say then


def run_with_time_limits(work: Callable[[], T]) -> T:
    """Do some work that calls users' bots. Raises Fault if one of them does not come back."""
    results: list[T] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)
        finally:
            BOT_FOLDERS.leave()

    thread = BotThread(target=run, daemon=True)
    # What a bot prints must not end up inside --json.
    with redirect_stdout(sys.stderr), _random_state_kept():
        thread.start()
        while thread.is_alive():
            thread.join(POLL_SECONDS)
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


class CallGuard:
    """Wraps each call of a user's bot: its time limit, its neighbours, the blame for errors."""

    def __init__(self, name: str, path: str, seconds: float) -> None:
        self._name = name
        self._seconds = seconds
        self._late = f"bot '{name}' did not answer within {seconds:g} s (--time-limit raises that)"
        self._folder = str(Path(path).parent)

    def __enter__(self) -> None:
        _bot_thread().overdue = (time.monotonic() + self._seconds, self._late)
        BOT_FOLDERS.use(self._folder)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        _bot_thread().overdue = None
        # A Fault is the game's, though it came to light while the bot was looking ahead.
        if isinstance(error, Exception | SystemExit) and not isinstance(error, Fault):
            raise Fault(f"bot '{self._name}' {describe_error(error)}") from None


def _bot_thread() -> BotThread:
    thread = threading.current_thread()
    assert isinstance(thread, BotThread), "users' bots must be called inside run_with_time_limits()"
    return thread
