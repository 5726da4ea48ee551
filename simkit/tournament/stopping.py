"""Ctrl-C and SIGTERM, put off to a moment at which it is safe to stop."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, current_thread, main_thread

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


@contextmanager
def stop_requests() -> Iterator[Event]:
    """A first signal sets the event, and interrupts on the way out. A second does so at once."""
    asked = Event()

    def handle(*_: object) -> None:
        if asked.is_set():
            raise KeyboardInterrupt
        asked.set()

    ours = STOP_SIGNALS if current_thread() is main_thread() else ()
    handlers = {each: signal.signal(each, handle) for each in ours}
    try:
        yield asked
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
        if asked.is_set():
            raise KeyboardInterrupt


@contextmanager
def signals_blocked() -> Iterator[None]:
    """Processes that start now inherit this, and so are deaf even while they start up."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # or the first worker starts it, which lifts the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
