"""The errors and notices that a user is meant to read."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from numbers import Real
from threading import get_ident
from typing import Any, ClassVar

from simkit.names import closest_name, normalize_name, printable

MOST_NAMES_LISTED = 12


class SimkitError(Exception):
    """An error that one message can explain to the user. simkit's other errors extend it."""


class BadInput(SimkitError, ValueError):
    """An error that the user can fix by changing a flag or a file. Nothing has been written."""


class Fault(SimkitError):
    """A user's bot or game broke its contract, as by raising an error or not answering."""


class GameMistake(SimkitError):
    """The author of a game has used the kit wrongly. The message says how to mend it.

    Args:
        message: What is wrong and what to do, with no full stop at its end.
        location: Where, as in " at line 3 of game.py", if that is not where it was raised.
    """

    def __init__(self, message: str, location: str = "") -> None:
        super().__init__(message)
        self.location = location


class EndlessMove(GameMistake):
    """A call of a game's rules did not return.

    It is raised from another thread, which can give it no arguments. So that thread leaves the
    message and the location in `found`, by the id of the thread that is to be stopped.
    """

    found: ClassVar[dict[int, tuple[str, str]]] = {}

    def __init__(self, *arguments: str) -> None:
        super().__init__(*(arguments or self.found[get_ident()]))


def resolve_name(kind: str, name: str, valid: Iterable[str]) -> str:
    """Find the valid name that a user typed, whatever its case, spaces and punctuation.

    Args:
        kind: What is being named, such as "bot", for the error's message.
        name: What the user typed.
        valid: The names to choose from.

    Returns:
        The name as `valid` spells it.

    Raises:
        BadInput: If no name matches. The message suggests the closest, or else lists them.

    >>> resolve_name("card", "penny_bun", ["Morel", "Penny Bun"])
    'Penny Bun'
    """
    names = list(valid)
    if name in names:
        return name
    by_normal_form = {normalize_name(candidate): candidate for candidate in names}
    if normalize_name(name) in by_normal_form:
        return by_normal_form[normalize_name(name)]
    message = f"unknown {kind} '{printable(name)}'."
    if suggestion := closest_name(name, names):
        message += f" Did you mean '{suggestion}'?"
    elif names:
        more = ", ..." if len(names) > MOST_NAMES_LISTED else "."
        message += f" Choose from: {', '.join(names[:MOST_NAMES_LISTED])}{more}"
    raise BadInput(message)


@contextmanager
def errors_prefixed(where: object) -> Iterator[None]:
    """Begin each line of a `BadInput` that the block raises with where the input came from.

    Args:
        where: A file, flag or other source. With None, the error is left as it is.
    """
    try:
        yield
    except BadInput as error:
        if where is None:
            raise
        lines = [f"{where}: {line}" for line in str(error).split("\n")]
        raise BadInput("\n".join(lines)) from None


class Notice(UserWarning):
    """A user's file was read, but perhaps not as they meant it."""


class Assumed(Notice):
    """A user's file could be read in more than one way, and one of them was chosen."""


class Ignored(Notice):
    """A part of a user's file, such as an extra column, has no bearing on the game."""


def check_range(keyword: str, number: float | None, least: float, most: float) -> None:
    """Raise BadInput if `number`, given for `keyword`, is not from `least` to `most`."""
    if number is not None and not (isinstance(number, Real) and least <= number <= most):
        raise BadInput(f"{keyword} must be a number from {least:,} to {most:,}, not {number!r}.")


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
