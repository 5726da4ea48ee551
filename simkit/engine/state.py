"""What every game's state can do."""

from copy import deepcopy
from typing import Any

from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.engine.ints import Ints


@mypyc_attr(allow_interpreted_subclasses=True)
class State:
    """One game in progress. Seats count from 0, and an action is a code from 0 up."""

    def __init__(self, seats: i64) -> None:
        self.seats = seats
        self.seat: i64 = 0
        self.turn: i64 = 1
        self.over = False
        self.capped = False

    def list_actions(self, out: Ints) -> None:
        """Add each legal action of the seat to act, once. A seat that the game plays has one."""
        raise NotImplementedError("a state needs the method list_actions")

    def apply(self, action: i64) -> None:
        """Carry out a legal action."""
        raise NotImplementedError("a state needs the method apply")

    def copy(self) -> "State":
        """A state that plays on just as this one would, shares nothing, and logs nothing."""
        return deepcopy(self)

    def score(self, seat: i64) -> i64:
        raise NotImplementedError("a state needs the method score")

    def tiebreak(self, seat: i64) -> i64:
        """Of equal scores, the higher tiebreak wins."""
        return 0

    def observe(self, seat: i64) -> dict[str, Any]:
        """All that a seat knows, as plain data. NOBODY looks over everyone's shoulder."""
        raise NotImplementedError("a state needs the method observe")

    def redeal(self, seat: i64, chance: Chance) -> None:
        """Draw anew all that is hidden from a seat, every stream of chance included."""
        raise NotImplementedError("a state needs the method redeal")

    def census(self) -> dict[str, int]:
        """How many there are of each component, counted where they lie. It never changes."""
        return {}

    def log_offers(self, actions: Ints) -> None:
        """Tell the log which cards the seat to act could take with these legal actions."""

    def uses(self, action: i64, card: i64) -> bool:
        """Whether a legal action is one that a ban on the card forbids."""
        return False

    def legal_actions(self) -> list[int]:
        """The legal actions of the seat to act. A finished game has none."""
        out = Ints()
        if not self.over:
            self.list_actions(out)
        return out.to_list()

    def rank(self, seat: i64) -> i64:
        """One more than the number of seats ahead."""
        score = self.score(seat)
        rank: i64 = 1
        for rival in range(self.seats):
            lead = self.score(rival) - score
            if lead > 0 or (lead == 0 and self.tiebreak(rival) > self.tiebreak(seat)):
                rank += 1
        return rank

    def winners(self) -> i64:
        winners: i64 = 0
        for seat in range(self.seats):
            if self.rank(seat) == 1:
                winners += 1
        return winners

    def win_share(self, seat: i64) -> float:
        return 1.0 / float(self.winners()) if self.rank(seat) == 1 else 0.0

    def lead(self, seat: i64) -> i64:
        """How far a seat's score is ahead of its best rival's."""
        best = self.score((seat + 1) % self.seats)
        for rival in range(self.seats):
            if rival != seat:
                best = max(best, self.score(rival))
        return self.score(seat) - best

    def keep_pace(self, other: "State") -> None:
        """For copy(): stand at the same point of the game as another state."""
        self.seat = other.seat
        self.turn = other.turn
        self.over = other.over
        self.capped = other.capped

    def __copy__(self) -> "State":
        """Left alone, a compiled class would drop the attributes of a subclass in Python."""
        kind: Any = type(self)
        twin: State = kind.__new__(kind)
        twin.seats = self.seats
        twin.keep_pace(self)
        vars(twin).update(vars(self))
        return twin

    def __deepcopy__(self, memo: dict[int, object]) -> "State":
        twin = memo[id(self)] = self.__copy__()
        vars(twin).update(deepcopy(vars(self), memo))
        return twin
