"""The errors that a user is meant to read."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from simkit.names import closest_name, normalize_name, printable

MOST_NAMES_LISTED = 12


class SimkitError(Exception):
    """Something went wrong that one message can explain."""


class BadInput(SimkitError, ValueError):
    """The user can mend this by changing a flag or a file. Nothing has been written."""


class Fault(SimkitError):
    """A user's bot or game broke its contract, as by raising an error or not answering."""


def resolve_name(kind: str, name: str, valid: Iterable[str]) -> str:
    """The valid name that was meant, or an error that offers the nearest one."""
    names = list(valid)
    if name in names:
        return name
    by_plain = {normalize_name(each): each for each in names}
    if normalize_name(name) in by_plain:
        return by_plain[normalize_name(name)]
    message = f"unknown {kind} '{printable(name)}'."
    if meant := closest_name(name, names):
        message += f" Did you mean '{meant}'?"
    elif names:
        more = ", ..." if len(names) > MOST_NAMES_LISTED else "."
        message += f" Choose from: {', '.join(names[:MOST_NAMES_LISTED])}{more}"
    raise BadInput(message)


@contextmanager
def errors_prefixed(where: object) -> Iterator[None]:
    """Say where any bad input that is found inside came from, unless that is None."""
    try:
        yield
    except BadInput as error:
        if where is None:
            raise
        lines = [f"{where}: {line}" for line in str(error).split("\n")]
        raise BadInput("\n".join(lines)) from None
