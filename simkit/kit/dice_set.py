"""The dice of a game in progress."""

from typing import Final, final

from mypy_extensions import i64

from simkit.engine.chance import Chance
from simkit.errors import GameMistake


@final
class Dice:
    """A set of dice that `kit.dice` declared.

    Attributes:
        faces: What each die shows. The list is empty until they are first rolled.
    """

    def __init__(self, count: i64, sides: i64, viewers: i64, chance: Chance) -> None:
        self.faces: list[int] = []
        self._count: Final = count
        self._sides: Final = sides
        self._viewers: Final = viewers
        self._known_to = viewers
        self._chance = chance

    @property
    def total(self) -> int:
        """The sum of what the dice show."""
        return sum(self.faces)

    def roll(self, count: int | None = None) -> int:
        """Roll so many dice as `count` says, or all that were declared, and return their total."""
        rolled = self._count if count is None else count
        self.faces = [self._chance.below(self._sides) + 1 for _die in range(rolled)]
        self._known_to = self._viewers
        return self.total

    def reroll(self, place: int) -> int:
        """Roll the die at `place` in `faces` again, and return what it shows."""
        if not -len(self.faces) <= place < len(self.faces):
            raise GameMistake(
                f"{len(self.faces)} dice have been rolled, so there is none at place {place}. "
                "Call roll() first, and count the places from 0"
            )
        self.faces[place] = self._chance.below(self._sides) + 1
        self._known_to = self._viewers
        return self.faces[place]

    def reveal(self) -> None:
        """Show hidden dice to everyone, until they are next rolled."""
        self._known_to = -1

    def is_known_to(self, seat: i64) -> bool:
        """For the engine: return whether `seat` knows what the dice show."""
        return self._known_to >> seat & 1 == 1

    def copy(self) -> "Dice":
        """For the engine: return an independent copy."""
        clone = Dice(self._count, self._sides, self._viewers, self._chance.copy())
        clone.faces = self.faces.copy()
        clone._known_to = self._known_to
        return clone

    def redeal(self, seat: i64, chance: Chance) -> None:
        """For the engine: draw from `chance` the rolls to come, and those hidden from `seat`."""
        self._chance = chance.split()
        if not self.is_known_to(seat):
            self.faces = [chance.below(self._sides) + 1 for _die in self.faces]
