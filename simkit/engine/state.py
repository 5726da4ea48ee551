"""The base class of a game in progress."""

from copy import deepcopy
from typing import Any

from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.engine.ints import Ints


@mypyc_attr(allow_interpreted_subclasses=True)
class State:
    """One game in progress. Subclass it to write the rules of your game.

    A subclass must define `list_actions`, `apply`, `score`, `observe` and `redeal`. It may also
    define `tiebreak`, `copy`, `census`, `uses` and `log_offers`. Seats count from 0, and an action
    is a whole number from 0 up.

    Args:
        seats: The number of players, plus one if an automata plays. There must be two or more.

    Attributes:
        seats: The number of seats.
        seat: The seat that acts next. It starts at 0.
        turn: The number of the current turn, which starts at 1. A turn may take several actions.
        over: Whether the game has ended.
        capped: Whether the game was cut short by a limit on its length.

    Example:
        >>> class Race(State):
        ...     def __init__(self):
        ...         super().__init__(seats=2)
        ...         self.points = [0, 0]
        ...
        ...     def list_actions(self, out):
        ...         out.add(1)
        ...         out.add(2)
        ...
        ...     def apply(self, action):
        ...         self.points[self.seat] += action
        ...         self.over = self.points[self.seat] >= 10
        ...         self.seat = 1 - self.seat
        ...         self.turn += 1
        ...
        ...     def score(self, seat):
        ...         return self.points[seat]
        >>> race = Race()
        >>> race.legal_actions()
        [1, 2]
        >>> race.apply(2)
        >>> race.seat, race.lead(0), race.rank(1)
        (1, 2, 2)
    """

    def __init__(self, seats: i64) -> None:
        self.seats = seats
        self.seat: i64 = 0
        self.turn: i64 = 1
        self.over = False
        self.capped = False

    def list_actions(self, out: Ints) -> None:
        """Call `out.add(action)` once for each legal action of the seat to act.

        Until the game is over there must be at least one, so add an action for passing if need
        be. An automata, which the game itself plays, must have exactly one.
        """
        raise NotImplementedError("a state needs the method list_actions")

    def apply(self, action: i64) -> None:
        """Carry out the legal `action`, and keep `seat`, `turn`, `over` and `capped` up to date."""
        raise NotImplementedError("a state needs the method apply")

    def copy(self) -> "State":
        """Return an independent copy, which plays on just as this state would but logs nothing.

        By default this is a deep copy. Your own can make `search` faster. It must copy every list,
        dict and `Chance` that can change, give the copy `UNLOGGED` as its log, and call
        `keep_pace(self)` on the copy.
        """
        return deepcopy(self)

    def score(self, seat: i64) -> i64:
        """Return the points of `seat`, within two billion of zero. The highest score wins."""
        raise NotImplementedError("a state needs the method score")

    def tiebreak(self, seat: i64) -> i64:
        """Return the whole number that decides for `seat` between equal scores.

        The higher number wins. By default it is 0 for every seat, so equal scores share a place.
        """
        return 0

    def observe(self, seat: i64) -> dict[str, Any]:
        """Return everything that `seat` knows, as a dict of plain data.

        For the seat `NOBODY`, return everything, hidden or not.
        """
        raise NotImplementedError("a state needs the method observe")

    def redeal(self, seat: i64, chance: Chance) -> None:
        """Draw again everything that is hidden from a seat, so that its bot can look ahead fairly.

        simkit calls this on a copy of the state. It must also replace every `Chance` that the
        state keeps, as those hold the luck to come.

        Args:
            seat: The seat whose knowledge must stay as it is.
            chance: The stream to draw from.
        """
        raise NotImplementedError("a state needs the method redeal")

    def census(self) -> dict[str, int]:
        """Return how many there are of each component, by name, counted wherever they lie.

        `simkit check` makes sure that the counts never change, so that no component appears or
        vanishes. By default nothing is counted.
        """
        return {}

    def log_offers(self, actions: Ints) -> None:
        """Call `Log.offer` for each card that the seat to act could take with the legal `actions`.

        simkit can then report how often a card is taken when it is offered. By default nothing is
        logged.
        """

    def uses(self, action: i64, card: i64) -> bool:
        """Return whether an action uses a card, so that a ban on the card forbids the action.

        The `ban` command needs this. By default no action uses any card.

        Args:
            action: A legal action.
            card: The card's position in `Game.cards`.
        """
        return False

    def legal_actions(self) -> list[int]:
        """Return the legal actions of the seat to act. A finished game has none."""
        out = Ints()
        if not self.over:
            self.list_actions(out)
        return out.to_list()

    def rank(self, seat: i64) -> i64:
        """Return the place of `seat`, which is one more than the number of seats ahead of it."""
        score = self.score(seat)
        rank: i64 = 1
        for rival in range(self.seats):
            lead = self.score(rival) - score
            if lead > 0 or (lead == 0 and self.tiebreak(rival) > self.tiebreak(seat)):
                rank += 1
        return rank

    def winners(self) -> i64:
        """Return how many seats share first place."""
        winners: i64 = 0
        for seat in range(self.seats):
            if self.rank(seat) == 1:
                winners += 1
        return winners

    def win_share(self, seat: i64) -> float:
        """Return 1 if `seat` is first alone, an equal part of 1 if it shares first place, or 0."""
        return 1.0 / float(self.winners()) if self.rank(seat) == 1 else 0.0

    def lead(self, seat: i64) -> i64:
        """Return how far the score of `seat` is ahead of its best rival's, negative if behind."""
        best = self.score((seat + 1) % self.seats)
        for rival in range(self.seats):
            if rival != seat:
                best = max(best, self.score(rival))
        return self.score(seat) - best

    def keep_pace(self, other: "State") -> None:
        """Copy `seat`, `turn`, `over` and `capped` from `other`. Use this in your own `copy`."""
        self.seat = other.seat
        self.turn = other.turn
        self.over = other.over
        self.capped = other.capped

    def __copy__(self) -> "State":
        """Make a shallow copy. The default would drop the attributes of an uncompiled subclass."""
        state_class: Any = type(self)
        clone: State = state_class.__new__(state_class)
        clone.seats = self.seats
        clone.keep_pace(self)
        vars(clone).update(vars(self))
        return clone

    def __deepcopy__(self, memo: dict[int, object]) -> "State":
        clone = memo[id(self)] = self.__copy__()
        vars(clone).update(deepcopy(vars(self), memo))
        return clone
