"""A progress bar for a command's games, and a forecast of the time and disk that they need."""

import shutil
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from pathlib import Path

import rich.progress
from rich.console import Console
from rich.filesize import decimal

from simkit.answers.terminal import warn
from simkit.engine.simulator import COMPILED
from simkit.names import counted, printable
from simkit.runner.settings import Progress

SECONDS_BEFORE_FORECAST = 3.0
SHORTEST_FORECAST_SECONDS = 30.0
LONGEST_SPAN = 100.0  # in seconds
FAR_OFF = 2.0  # a forecast is corrected if it is wrong by this factor


@contextmanager
def progress_bar(folder: Path, label: str, at_most: bool) -> Iterator[Callable[[Progress], None]]:
    """Show how far the games inside the block have got, and say so if they are stopped.

    The bar is drawn only if standard error is a terminal.

    Args:
        folder: That of the database, whose disk a forecast is made for.
        label: The word in front of the bar.
        at_most: Whether the games may stop before all that are planned have been played.

    Yields:
        The function to give as the option `progress`.
    """
    forecast = _Forecast(folder, at_most)
    with rich.progress.Progress(
        rich.progress.TextColumn(printable(label), markup=False),
        rich.progress.BarColumn(),
        rich.progress.MofNCompleteColumn(),
        rich.progress.TextColumn("games"),
        rich.progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        disable=not sys.stderr.isatty(),
        transient=True,
    ) as bar:
        task = bar.add_task(label, total=None)

        def progress(now: Progress) -> None:
            _warn_if_slow()
            forecast.update(now)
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
    """A forecast of the time and disk that a large run needs, printed after a few seconds.

    The first games can be far slower than the rest, as each line-up has to be set up. So the speed
    is measured again over ever longer spans, and a forecast that proves far off is corrected.
    """

    def __init__(self, folder: Path, at_most: bool) -> None:
        self._folder = folder
        self._about = "at most" if at_most else "about"
        self._updates: list[tuple[float, int]] = []  # each time, with the games done by then
        self._span = SECONDS_BEFORE_FORECAST
        self._told = 0.0  # the seconds a game of the last forecast that was printed

    def update(self, now: Progress) -> None:
        """Take in the progress `now`, and make a forecast once enough has been timed."""
        if not now.bytes_a_game or (self._updates and now.done <= self._updates[-1][1]):
            return
        self._updates.append((time.monotonic(), now.done))
        if self._updates[-1][0] - self._updates[0][0] < self._span:
            return
        steps = [
            (end - start, done - before) for (start, before), (end, done) in pairwise(self._updates)
        ]
        # A study pauses between its rounds, and starts each with a single game.
        steps = sorted(steps, key=lambda step: step[0] / step[1])[:-1]
        seconds, games = sum(step[0] for step in steps), sum(step[1] for step in steps)
        if seconds >= self._span:
            self._updates, self._span = self._updates[-1:], min(2 * self._span, LONGEST_SPAN)
            self._tell(now, seconds / games)

    def _tell(self, now: Progress, seconds_a_game: float) -> None:
        left = now.planned - now.done
        shorter, longer = sorted([seconds_a_game * left, self._told * left])
        if longer <= max(SHORTEST_FORECAST_SECONDS, FAR_OFF * shorter):
            return
        size, free = int(left * now.bytes_a_game), shutil.disk_usage(self._folder).free
        message = (
            f"The {counted(left, 'game')} to come will take {self._about} "
            f"{_describe_duration(seconds_a_game * left)} and {decimal(size)} of disk."
        )
        if size > free:
            message += f" Only {decimal(free)} is free."
        warn(f"The speed has changed. {message}" if self._told else message)
        self._told = seconds_a_game


def _describe_duration(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(max(round(seconds / 10), 1) * 10, "second")


@cache
def _warn_if_slow() -> None:
    if not COMPILED:
        warn(
            "simkit was installed without being compiled. It plays the same games, but many times "
            "slower. Install it again with a C compiler at hand to speed it up."
        )
