"""Saying what was left out of, or assumed about, a file that could be read all the same."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from simkit.names import printable


class Notice(UserWarning):
    """A user's file was read, but perhaps not as they meant it."""


class Assumed(Notice):
    """A user's file could be read in more than one way, and one of them was chosen."""


class Ignored(Notice):
    """A part of a user's file, such as an extra column, has no bearing on the game."""


def notify(category: type[Notice], message: str) -> None:
    """Tell the user something about a file. Commands print it as a note; Python shows a warning.

    Args:
        category: The class of the warning.
        message: Whole sentences, beginning with the file's name.
    """
    warnings.warn(printable(message), category, stacklevel=3)


@contextmanager
def redirect_notices(listener: Callable[[str], None]) -> Iterator[None]:
    """Send the notices of a block to a function, instead of showing them as warnings.

    Args:
        listener: It is called once with the text of each notice, however often the file is read.
            Other warnings are shown as usual.
    """
    tell_once = cache(listener)
    usual_show = warnings.showwarning

    def show(message: Warning | str, *args: Any, **kwargs: Any) -> None:
        if isinstance(message, Notice):
            tell_once(str(message))
        else:
            usual_show(message, *args, **kwargs)

    with warnings.catch_warnings(action="always", category=Notice):
        warnings.showwarning = show
        yield
