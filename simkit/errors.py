"""The errors that a user is meant to read."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from simkit.names import plain, printable

MOST_NAMES_LISTED = 12


class SimkitError(Exception):
    """Something went wrong that one message can explain."""


class BadInput(SimkitError, ValueError):
    """The user can mend this by changing a flag or a file. Nothing has been written."""


class Fault(SimkitError):
    """A user's bot or game broke its contract, as by raising an error or not answering."""


def nearest(name: str, valid: Iterable[str], closeness: float = 0.6) -> str | None:
    by_plain = {plain(each): each for each in valid}
    found = get_close_matches(plain(name), by_plain, n=1, cutoff=closeness)
    return by_plain[found[0]] if found else None


def choose(kind: str, name: str, valid: Iterable[str]) -> str:
    """The valid name that was meant, or an error that offers the nearest one."""
    names = list(valid)
    if name in names:
        return name
    by_plain = {plain(each): each for each in names}
    if plain(name) in by_plain:
        return by_plain[plain(name)]
    message = f"unknown {kind} '{printable(name)}'."
    if meant := nearest(name, names):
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
