"""Where a command's games are played, with a progress bar."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from simkit.cli.output import warn
from simkit.engine.play import COMPILED
from simkit.store.database import check_writable
from simkit.tournament.runner import Venue


@contextmanager
def venue(db: Path, jobs: int | None, label: str) -> Iterator[Venue]:
    """The bar is drawn on standard error, and only if that is a terminal."""
    check_writable(db)
    with Progress(
        *(TextColumn(label), BarColumn(), MofNCompleteColumn(), TextColumn("games")),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        disable=not sys.stderr.isatty(),
        transient=True,
    ) as bar:
        task = bar.add_task(label, total=None)

        def progress(done: int, planned: int) -> None:
            _warn_if_slow()
            bar.update(task, completed=done, total=planned)

        try:
            yield Venue(db, jobs, progress)
        except KeyboardInterrupt as interrupt:
            warn(" ".join(getattr(interrupt, "__notes__", ["Stopped."])))
            raise


@cache
def _warn_if_slow() -> None:
    if not COMPILED:
        warn(
            "simkit was installed without being compiled. It plays the same games, but many times "
            "slower. Install it again with a C compiler at hand to speed it up."
        )
