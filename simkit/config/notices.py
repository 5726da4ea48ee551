"""Saying what was left out of a file that could be read all the same."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any


class Ignored(UserWarning):
    """A part of a user's file, such as an extra column, has no bearing on the game."""


@contextmanager
def notices_to(listener: Callable[[str], None]) -> Iterator[None]:
    """The listener hears each notice once, however often its file is read."""
    once = cache(listener)
    usual = warnings.showwarning

    def show(message: Warning | str, *more: Any, **named: Any) -> None:
        if isinstance(message, Ignored):
            once(str(message))
        else:
            usual(message, *more, **named)

    with warnings.catch_warnings(action="always", category=Ignored):
        warnings.showwarning = show
        yield
