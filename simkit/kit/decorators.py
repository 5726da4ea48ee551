"""Marking the methods of a table that are moves or features."""

from collections.abc import Callable
from functools import partial
from inspect import isfunction
from typing import Any, TypeVar, overload

from simkit.errors import GameMistake

Method = TypeVar("Method", bound=Callable[..., Any])

ROLE = "kit_role"  # the attribute in which a method is marked
DISCARDS = "kit_discards"  # and the one that says whether a move discards its cards
MOVE, FEATURE = "move", "feature"
NO_METHOD: Any = None  # so that @kit.move() gets an explanation


@overload
def move(method: Method) -> Method: ...
@overload
def move(*, discards: bool) -> Callable[[Method], Method]: ...
def move(method: Any = NO_METHOD, *, discards: bool | None = None) -> Any:
    """Mark a method of a `Table` as a move that a player can make. Write `@kit.move` above it.

    Its name is what logs and replays call it. It takes up to four arguments besides `self`. Each
    is a card, a whole number, True, False, None or a word. A word must be in a cell of the card
    sheet, or in the argument's annotation, as in `side: Literal["left", "right"]`.

    Args:
        method: Carries the move out for `self.seat`. Only `legal_moves` decides when it is legal.
        discards: Whether the move only gets rid of its cards, as in `@kit.move(discards=True)`.
            They then do not count as played, and a ban does not forbid the move. Left out, that is
            so if its name begins with discard, trash, pass, scrap, exile, banish, return or give.

    Returns:
        The same method.
    """
    if method is NO_METHOD and discards is not None:
        return partial(move, discards=discards)
    setattr(_marked(method, MOVE), DISCARDS, discards)
    return method


def feature(method: Method = NO_METHOD) -> Method:
    """Mark a method of a `Table` as a feature, a number that scripts can weigh.

    Write `@kit.feature` above it. Its name is the feature's name, and its docstring is what
    `simkit list features` shows. It cannot give a secret away, as it is called on a copy of the
    table in which all that the seat to act cannot see has been dealt again.

    Args:
        method: Returns a number, or True or False, and changes nothing. With no arguments, it is a
            feature of the situation. Otherwise its arguments are named like those of a move, such
            as `card`, and it is a feature of each move that has them all. It is 0 for other moves.

    Returns:
        The same method.
    """
    return _marked(method, FEATURE)


def _marked(method: Method, role: str) -> Method:
    if not isfunction(method):
        raise GameMistake(f"write @kit.{role} directly above an ordinary method, with no brackets")
    setattr(method, ROLE, role)
    return method
