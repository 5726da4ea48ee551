"""The imagined games in which a user's bot looks ahead."""

from operator import attrgetter, index
from typing import Any, SupportsIndex

from simkit.engine.chance import Chance
from simkit.engine.ints import Ints
from simkit.engine.log import NOBODY
from simkit.engine.state import State
from simkit.errors import Fault


class Sample(State):
    """A wrapper round a game's state that checks its arguments. `View.sample` makes one.

    A game's code trusts that it is given only legal actions and real seats. A sample raises
    ValueError for any other, so that a bot's mistake cannot quietly give nonsense. All of the
    state's own attributes and methods can be reached through it.

    Args:
        state: The state to guard.
    """

    unchecked: State
    _listed: list[int]  # the legal actions, or empty if they must be listed again
    _edited: bool  # whether the bot has set an attribute of the state

    seats: Any = property(attrgetter("unchecked.seats"))
    seat: Any = property(attrgetter("unchecked.seat"))
    turn: Any = property(attrgetter("unchecked.turn"))
    over: Any = property(attrgetter("unchecked.over"))
    capped: Any = property(attrgetter("unchecked.capped"))
    # So that `isinstance(sample, TheGamesState)` holds.
    __class__: Any = property(attrgetter("unchecked.__class__"))
    __dict__: Any = property(attrgetter("unchecked.__dict__"))

    def __init__(self, state: State) -> None:
        object.__setattr__(self, "unchecked", state)
        object.__setattr__(self, "_listed", [])
        object.__setattr__(self, "_edited", False)
        State.keep_pace(self, state)  # compiled code reads a state's fields past the properties

    def __getattr__(self, name: str) -> Any:
        self._listed.clear()  # the caller may go on to change the state
        return getattr(self.unchecked, name)

    def __setattr__(self, name: str, value: object) -> None:
        if hasattr(self.unchecked, name) and getattr(self.unchecked, name) is value:
            return
        setattr(self.unchecked, name, value)
        object.__setattr__(self, "_edited", True)
        self._listed.clear()

    def __eq__(self, other: object) -> bool:
        return self.unchecked == (other.unchecked if isinstance(other, Sample) else other)

    def __hash__(self) -> int:
        return hash(self.unchecked)

    def __str__(self) -> str:
        return str(self.unchecked)

    def __repr__(self) -> str:
        return repr(self.unchecked)

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return self.unchecked.__reduce_ex__(protocol)

    def keep_pace(self, other: State) -> None:
        """Copy the seat to act, the turn, `over` and `capped` from `other`."""
        self._listed.clear()
        self.unchecked.keep_pace(other)

    def legal_actions(self) -> list[int]:
        """Return the legal actions of the seat to act. A finished game has none."""
        if not self._listed:
            self._listed.extend(self.unchecked.legal_actions())
        if self._listed or self.unchecked.over:
            return self._listed.copy()
        if self._edited:
            raise ValueError("the bot's changes to a sampled game left it with no legal action")
        raise Fault("the game is not over, but lists no legal action in a game that a bot sampled")

    def list_actions(self, out: Ints) -> None:
        """Add the legal actions to `out`."""
        for action in self.legal_actions():
            out.add(action)

    def apply(self, action: int) -> None:
        """Carry out `action`. Raises ValueError if it is not legal."""
        state = self.unchecked
        if action not in (self._listed or self.legal_actions()):
            where = ", as the sampled game is over" if state.over else " in the sampled game"
            raise ValueError(f"action {action!r:.60} is not legal{where}")
        self._listed.clear()
        state.apply(index(action))
        State.keep_pace(self, state)

    def copy(self) -> "Sample":
        """Return an independent sample of the same position."""
        clone = Sample(self.unchecked.copy())
        object.__setattr__(clone, "_edited", self._edited)
        return clone

    def __copy__(self) -> "Sample":
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> "Sample":
        return self.copy()

    def redeal(self, seat: int, chance: Chance) -> None:
        """Draw again, from `chance`, everything that is hidden from `seat`."""
        self._listed.clear()
        self.unchecked.redeal(self._checked_seat(seat), chance)

    def observe(self, seat: int) -> dict[str, Any]:
        """Return all that `seat` knows, or everything for `NOBODY`."""
        return self.unchecked.observe(seat if seat == NOBODY else self._checked_seat(seat))

    def score(self, seat: int) -> int:
        """Return the points of `seat`."""
        return self.unchecked.score(self._checked_seat(seat))

    def tiebreak(self, seat: int) -> int:
        """Return the number that decides between equal scores for `seat`."""
        return self.unchecked.tiebreak(self._checked_seat(seat))

    def team_of(self, seat: int) -> int:
        """Return the number of the team that `seat` plays in."""
        return self.unchecked.team_of(self._checked_seat(seat))

    def has_won(self, seat: int) -> bool:
        """Return whether `seat` has won."""
        return self.unchecked.has_won(self._checked_seat(seat))

    def role_of(self, seat: int) -> str | None:
        """Return the name of the role that `seat` has, if any."""
        return self.unchecked.role_of(self._checked_seat(seat))

    def rank(self, seat: int) -> int:
        """Return the place of `seat`, where 1 is the best."""
        return self.unchecked.rank(self._checked_seat(seat))

    def lead(self, seat: int) -> int:
        """Return how far the score of `seat` is ahead of its best rival's."""
        return self.unchecked.lead(self._checked_seat(seat))

    def win_share(self, seat: int) -> float:
        """Return the share of the win that `seat` has, from 0 to 1."""
        return self.unchecked.win_share(self._checked_seat(seat))

    def winners(self) -> int:
        """Return how many teams share the win."""
        return self.unchecked.winners()

    def census(self) -> dict[str, int]:
        """Return how many there are of each component."""
        return self.unchecked.census()

    def uses(self, action: int, card: int) -> bool:
        """Return whether `action` uses `card`."""
        return self.unchecked.uses(action, card)

    def _checked_seat(self, seat: int) -> int:
        seats = self.unchecked.seats
        if seat not in range(seats):
            raise ValueError(f"there is no seat {seat!r:.60}: seats go from 0 to {seats - 1}")
        return index(seat)
