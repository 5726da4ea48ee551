"""Ctrl-C and SIGTERM, put off to a moment at which it is safe to stop."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, current_thread, main_thread

from simkit.processes import STOP_SIGNALS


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
