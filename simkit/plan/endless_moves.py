"""Stopping a move of a user's game that never ends, wherever the game is being played.

One thread looks at the stacks of the others a few times a second, so play itself does no extra
work. It raises `EndlessMove` in any that it has found in the same call of a game for too long.
"""

import ast
import ctypes
import gc
import linecache
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from io import StringIO
from itertools import dropwhile
from traceback import walk_stack
from types import CodeType, FrameType

from simkit.bots.time_limit import BotThread
from simkit.engine.features import Appraiser
from simkit.engine.game import Game
from simkit.engine.state import State
from simkit.errors import EndlessMove, Fault
from simkit.users_code.loading import describe_error

POLL_SECONDS = 0.2
# A game's own code is known by its class, apart from these functions.
_functions: set[CodeType] = set()


class _Call:
    """One call of a game's code that has not returned yet.

    Attributes:
        frame: The call's own frame.
        seconds: For how long it has been seen to compute.
    """

    def __init__(self, frame: FrameType) -> None:
        self.frame = frame
        self.seconds = 0.0
        self._lines: dict[FrameType, list[int]] = {}

    def observe(self, frames: Iterable[FrameType], seconds: float) -> None:
        """Note where the call's `frames` stand, outermost first, after so many more `seconds`."""
        self.seconds += seconds
        self._lines = {frame: self._lines.get(frame, []) for frame in frames}
        for frame, lines in self._lines.items():
            lines.append(frame.f_lineno or frame.f_code.co_firstlineno)

    def location(self) -> str:
        """Return where the loop is, which is in the innermost function that has lasted too."""
        half = len(self._lines[self.frame]) // 2
        frame = [frame for frame, lines in self._lines.items() if len(lines) > half][-1]
        file = frame.f_code.co_filename
        return f" at line {_loop_around(file, self._lines[frame][-half:])} of {file}"


def _loop_around(file: str, lines: list[int]) -> int:
    """Return the first line of the loop that holds all `lines`, or with no loop the last of them.

    Of several loops it is the innermost `while`, as a `for` nearly always ends.
    """
    loops = []
    with suppress(SyntaxError):  # a notebook's cell need not be Python alone
        loops = [
            (isinstance(node, ast.While), node.lineno)
            for node in ast.walk(ast.parse("".join(linecache.getlines(file))))
            if isinstance(node, ast.While | ast.For)
            and all(node.lineno <= line <= (node.end_lineno or 0) for line in lines)
        ]
    return max(loops)[1] if loops else lines[-1]


class _Watcher:
    """Follows each thread's call of a game.

    Attributes:
        limit: The `max_move_seconds` of the game that was loaded last.
    """

    def __init__(self) -> None:
        self.limit = Game.max_move_seconds
        self._thread: threading.Thread | None = None
        self._calls: dict[int, _Call] = {}

    def start(self) -> None:
        if not (self._thread and self._thread.is_alive()):  # a forked process has lost it
            self._thread = threading.Thread(target=self._keep_looking, daemon=True)
            self._thread.start()

    def _keep_looking(self) -> None:
        while True:
            began = time.process_time()
            time.sleep(POLL_SECONDS)
            # Time in a debugger, or in waiting for a busy machine, does not count.
            with _no_garbage_collection():
                self._look(min(time.process_time() - began, POLL_SECONDS))

    def _look(self, seconds: float) -> None:
        earlier, self._calls = self._calls, {}
        threads = {thread.ident: thread for thread in threading.enumerate()}
        for thread_id, innermost in sys._current_frames().items():
            if not (frames := _frames_of_a_game(innermost)):
                continue
            call = earlier.get(thread_id)
            if call is None or call.frame is not frames[0]:
                call = _Call(frames[0])
            call.observe(frames, seconds)
            self._calls[thread_id] = call
            thread = threads.get(thread_id)
            if isinstance(thread, BotThread) and (deadline := thread.deadline):
                # A bot that looks ahead has a limit of its own, which the user may have raised.
                if call.seconds > 2 * POLL_SECONDS:
                    thread.long_move = deadline, call.location()
            elif call.seconds > self.limit:
                self._stop(thread_id, call)

    def _stop(self, thread_id: int, call: _Call) -> None:
        EndlessMove.found[thread_id] = (
            f"a move was still running there after {self.limit:g} s, so it seems to be in a loop "
            "that never ends (if it is only slow, raise `max_move_seconds` in the game's class)",
            call.location(),
        )
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread_id), ctypes.py_object(EndlessMove)
        )


_WATCHER = _Watcher()


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """In Python 3.11 a collection can let a thread free the frame that is being looked at."""
    if was_enabled := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def watch_moves(game: type[Game]) -> type[Game]:
    """From now on, stop any call of the rules of `game` that takes too long. Return `game`."""
    functions = [game.deal, game.deal_stacked]
    for word in getattr(game, "words", ()):
        functions += [getattr(word, name) for name in ("does", "counts") if hasattr(word, name)]
    _functions.update(each.__code__ for each in functions if hasattr(each, "__code__"))
    _WATCHER.limit = game.max_move_seconds
    _WATCHER.start()
    return game


@contextmanager
def trying_out(game: Game) -> Iterator[None]:
    """Hide what `game` prints or raises in a block of trial games, which are not stored.

    A run that meets the same error says where it happened, and so does `check`.

    Raises:
        Fault: A move never ends. The user should not have to wait for it a second time.
    """
    try:
        with redirect_stdout(StringIO()):
            yield
    except EndlessMove as error:
        trial = f"in a random game of {game.title} that was played as a trial"
        raise Fault(f"the game {describe_error(error)}, {trial}.") from None
    except Exception:
        return


def _frames_of_a_game(innermost: FrameType) -> list[FrameType]:
    """Return the frames of a call that simkit has made to a game, outermost first, if any."""
    stack = [frame for frame, _ in walk_stack(innermost)][::-1]
    within_simkit = dropwhile(lambda frame: not _is_simkits(frame), stack)
    called = (frame for frame in within_simkit if not _is_simkits(frame))
    return list(dropwhile(lambda frame: not _is_of_a_game(frame), called))


def _is_simkits(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("simkit.")


def _is_of_a_game(frame: FrameType) -> bool:
    code = frame.f_code
    if code.co_varnames[:1] == ("self",) and code not in _functions:
        return issubclass(type(frame.f_locals.get("self")), State | Appraiser)
    return code in _functions
