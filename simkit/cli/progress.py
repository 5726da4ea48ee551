"""A progress bar for a command's games, and a forecast of the time and disk that they need."""

import shutil
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from rich import progress as bars
from rich.console import Console
from rich.filesize import decimal

from simkit.engine.simulator import COMPILED
from simkit.names import counted, printable
from simkit.report.render.terminal import warn
from simkit.runner.settings import Progress

SECONDS_TO_JUDGE = 3.0
SECONDS_WORTH_SAYING = 30.0


@contextmanager
def progress_bar(
    db: Path, label: str, at_most: bool = False
) -> Iterator[Callable[[Progress], None]]:
    """Show how far the games inside the block have got, and say so if they are stopped.

    The bar is drawn only if standard error is a terminal.

    Args:
        db: The database, whose disk a forecast is made for.
        label: The word in front of the bar.
        at_most: Whether the games may stop before all that are planned have been played.

    Yields:
        The function to give as the option `progress`.
    """
    forecast = _Forecast(db, at_most)
    with bars.Progress(
        bars.TextColumn(printable(label), markup=False),
        *(bars.BarColumn(), bars.MofNCompleteColumn(), bars.TextColumn("games")),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        disable=not sys.stderr.isatty(),
        transient=True,
    ) as bar:
        task = bar.add_task(label, total=None)

        def progress(now: Progress) -> None:
            _warn_if_slow()
            forecast.note(now)
            bar.update(task, completed=now.done, total=now.planned)

        handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            yield progress
        except KeyboardInterrupt as interrupt:
            warn(" ".join(["Stopped.", *getattr(interrupt, "__notes__", [])]))
            raise
        finally:
            signal.signal(signal.SIGTERM, handler)


class _Forecast:
    """Says once, after a few seconds of play, what a large run will take."""

    def __init__(self, db: Path, at_most: bool) -> None:
        self._db = db
        self._about = "at most" if at_most else "about"
        self._first: tuple[float, int] | None = None
        self._made = False

    def note(self, now: Progress) -> None:
        if self._made or not now.bytes_a_game:
            return
        self._first = self._first or (time.monotonic(), now.done)
        seconds, games = time.monotonic() - self._first[0], now.done - self._first[1]
        if seconds < SECONDS_TO_JUDGE or games <= 0:
            return
        self._made = True
        left = now.planned - now.done
        if (seconds := seconds * left / games) > SECONDS_WORTH_SAYING:
            size, free = int(left * now.bytes_a_game), shutil.disk_usage(self._db.parent).free
            message = (
                f"The {counted(left, 'game')} to come will take {self._about} {_span(seconds)} "
                f"and {decimal(size)} of disk."
            )
            if size > free:
                message += f" Only {decimal(free)} is free."
            warn(message)


def _span(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(round(seconds / 10) * 10, "second")


@cache
def _warn_if_slow() -> None:
    if not COMPILED:
        warn(
            "simkit was installed without being compiled. It plays the same games, but many times "
            "slower. Install it again with a C compiler at hand to speed it up."
        )
