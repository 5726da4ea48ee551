"""Running users' bots on a thread of their own, so that one which hangs can be given up on."""

import random
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from simkit.bots.bot_folders import BOT_FOLDERS
from simkit.errors import Fault
from simkit.users_code.loading import describe_error

T = TypeVar("T")
POLL_SECONDS = 0.05


class Deadline(NamedTuple):
    """When a call of a bot must have returned.

    Attributes:
        time: That moment, by `time.monotonic()`.
        message: The error to report if the call is still running then.
    """

    time: float
    message: str


class BotThread(threading.Thread):
    """The thread on which users' code runs, so that the thread which waits for it can give up.

    Attributes:
        deadline: The deadline of the call that is running, or None between calls.
        long_move: The deadline of a call in which a move of the game went on and on, and where.
    """

    deadline: Deadline | None = None
    long_move: tuple[Deadline, str] | None = None


def run_with_time_limits(work: Callable[[], T]) -> T:
    """Call `work`, which may call users' bots, on a `BotThread`, and return its result.

    Raises:
        Fault: A bot did not answer within its time limit.
    """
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
    with redirect_stdout(sys.stderr), _preserve_random_state():
        thread.start()
        while thread.is_alive():
            thread.join(POLL_SECONDS)
            deadline = thread.deadline
            if deadline and time.monotonic() > deadline.time:
                message = deadline.message
                if thread.long_move and thread.long_move[0] is deadline:
                    message += f", as a move that it tried kept running{thread.long_move[1]}"
                raise Fault(message)
    if errors:
        raise errors[0]
    return results[0]


@contextmanager
def _preserve_random_state() -> Iterator[None]:
    """Restore the global random generators afterwards, as they are seeded for each bot."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)


class CallGuard:
    """A context manager to put around each call of a user's bot.

    It sets the call's deadline, makes the modules beside the bot's file importable, and turns an
    error into a `Fault` that names the bot. It works only inside `run_with_time_limits`.

    Args:
        name: The name of the bot, for messages.
        path: The path of the bot's file.
        seconds: How long one call may take.
    """

    def __init__(self, name: str, path: str, seconds: float) -> None:
        self._name = name
        self._seconds = seconds
        self._timeout_message = (
            f"bot '{name}' did not answer within {seconds:g} s (--time-limit raises that)"
        )
        self._folder = str(Path(path).parent)

    def __enter__(self) -> None:
        _bot_thread().deadline = Deadline(time.monotonic() + self._seconds, self._timeout_message)
        BOT_FOLDERS.use(self._folder)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        _bot_thread().deadline = None
        # A Fault is the game's, though it came to light while the bot was looking ahead.
        if isinstance(error, Exception | SystemExit) and not isinstance(error, Fault):
            raise Fault(f"bot '{self._name}' {describe_error(error)}") from None


def _bot_thread() -> BotThread:
    thread = threading.current_thread()
    assert isinstance(thread, BotThread), "users' bots must be called inside run_with_time_limits()"
    return thread
