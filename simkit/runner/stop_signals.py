"""Putting off Ctrl-C and SIGTERM until it is safe to stop."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, current_thread, main_thread

from simkit.users_code.processes import STOP_SIGNALS


@contextmanager
def defer_stop_signals() -> Iterator[Event]:
    """Catch Ctrl-C and SIGTERM for the length of a `with` block.

    Yields:
        An event that the first signal sets. The block should then end as soon as it safely can.

    Raises:
        KeyboardInterrupt: At the end of the block after one signal, or at once after a second.
    """
    stop_requested = Event()

    def handle(*_: object) -> None:
        if stop_requested.is_set():
            raise KeyboardInterrupt
        stop_requested.set()

    # Only the main thread may set handlers.
    signals = STOP_SIGNALS if current_thread() is main_thread() else ()
    previous_handlers = {number: signal.signal(number, handle) for number in signals}
    try:
        yield stop_requested
    finally:
        for number, handler in previous_handlers.items():
            signal.signal(number, handler)
        if stop_requested.is_set():
            raise KeyboardInterrupt
