"""Orders that make a seat in training do what its net would not, so that the net learns of it."""

from typing import Final, final

from mypy_extensions import i64

from simkit.engine.match import NO_ACTION
from simkit.engine.view import Bot, View

FREE: Final = -1
# The sources of a choice.
OWN: Final = 0
TRIED: Final = 1
TAUGHT: Final = 2
TEACHER_MISTAKES: Final = 0.03  # so that the net also meets positions that its teacher avoids


class Order:
    """What one seat must do in one game. This class leaves it free.

    Attributes:
        source: Whether the last action that it ordered was `TRIED` out or `TAUGHT`.
    """

    def __init__(self) -> None:
        self.source: i64 = TRIED

    def index_in(self, view: View, favourite: i64) -> i64:
        """Return the index of the action to take in `view`, or `FREE`.

        The net likes the action at the index `favourite` best.
        """
        return FREE


@final
class Follow(Order):
    """Has a `teacher` make the seat's first so many `decisions`, but for an `overriding` order."""

    def __init__(self, teacher: Bot, decisions: i64, overriding: Order) -> None:
        super().__init__()
        teacher.start_game()
        self._overriding: Final = overriding
        self._teacher: Final = teacher
        self._decisions_left = decisions

    def index_in(self, view: View, favourite: i64) -> i64:
        """Return the teacher's choice in `view`, whatever the `favourite`, until that is over."""
        self._decisions_left -= 1
        ordered = self._overriding.index_in(view, favourite)
        self.source = TAUGHT if ordered == FREE else TRIED
        if ordered != FREE or self._decisions_left < 0:
            return ordered
        if view.chance.fraction() < TEACHER_MISTAKES:
            return view.chance.below(view.legal.size)
        return view.actions.index(self._teacher.choose(view))


@final
class TryOut(Order):
    """After so many `decisions`, picks an action at random and takes it at so many `chances`."""

    def __init__(self, decisions: i64, chances: i64) -> None:
        super().__init__()
        self._decisions_left = decisions
        self._chances_left = chances
        self._action: i64 = NO_ACTION

    def index_in(self, view: View, favourite: i64) -> i64:
        """Return the action if it is due in `view`. At first it is any but the `favourite`."""
        self._decisions_left -= 1
        if self._decisions_left >= 0 or self._chances_left == 0:
            return FREE
        if self._action == NO_ACTION:
            other = view.chance.below(view.legal.size - 1)
            self._action = view.legal.at(other + i64(other >= favourite))
        if not view.legal.has(self._action):
            return FREE
        self._chances_left -= 1
        return view.actions.index(self._action)
