"""What a bot is, and what it is shown."""

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.engine.features import Appraiser, Readings
from simkit.engine.game import Game, Move
from simkit.engine.ints import Ints
from simkit.engine.sample import Sample
from simkit.engine.state import State


@final
class View:
    """A decision, as the seat that must make it knows it. Good only until that choice is made."""

    def __init__(self, game: Game, appraiser: Appraiser, state: State, chance: Chance) -> None:
        self.game: Final = game
        self.chance = chance  # the bot's own: drawing from it keeps a run reproducible
        self.legal: Final = Ints()
        self._appraiser: Final = appraiser
        self._state: Final[State] = state.unchecked if isinstance(state, Sample) else state

    def refresh(self) -> None:
        """Move on to the decision at which the game now stands."""
        self.legal.clear()
        self._state.list_actions(self.legal)

    def forbid(self, card: i64) -> bool:
        """Drop the actions that use a card, unless that would leave none. Says whether it could."""
        legal = self.legal
        kept: i64 = 0
        for index in range(legal.size):
            if not self._state.uses(legal.at(index), card):
                legal.buffer[kept] = legal.at(index)
                kept += 1
        if kept > 0:
            legal.size = kept
        return kept > 0

    @property
    def seat(self) -> i64:
        return self._state.seat

    @property
    def actions(self) -> list[int]:
        return self.legal.to_list()

    def describe(self, action: int) -> Move:
        return self.game.describe(action)

    def observe(self) -> dict[str, Any]:
        """All that this seat knows, as plain data."""
        return self._state.observe(self._state.seat)

    def sample(self, chance: Chance) -> State:
        """A whole game that agrees with all that this seat knows, to look ahead in."""
        return Sample(self.unchecked_sample(chance))

    def unchecked_sample(self, chance: Chance) -> State:
        """The same as `sample`, but faster, as it does not check the actions that it is given."""
        state = self._state.copy()
        state.redeal(state.seat, chance)
        return state

    def features(self, action: int) -> dict[str, float]:
        """Every feature of a legal action and of the situation, by name."""
        names = self.game.features.names()
        readings = Readings([True] * len(names))
        self.look(readings)
        self.appraise(action, readings)
        return {name: readings.get(feature) for feature, name in enumerate(names)}

    def look(self, out: Readings) -> None:
        self._appraiser.look(self._state, out)

    def appraise(self, action: i64, out: Readings) -> None:
        self._appraiser.appraise(action, out)


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot:
    def start_game(self) -> None:
        """Forget the last game."""

    def choose(self, view: View) -> int:
        """One of the view's actions. A bot is not asked when there is only one."""
        raise NotImplementedError
