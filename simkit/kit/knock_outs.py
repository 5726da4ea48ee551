"""Declaring that seats can be knocked out of a game, and who then wins."""

from dataclasses import dataclass
from typing import Any

from simkit.engine.state import State
from simkit.kit.parts import CounterPart


@dataclass(frozen=True)
class KnockOutsPart(CounterPart):
    """The declared counter that is 1 for each seat that is out."""

    def __set_name__(self, table: Any, name: str) -> None:
        # Reports tell from the class whether the best score always wins.
        if table.has_won is State.has_won:
            table.has_won = has_won


def knock_outs() -> Any:
    """Declare that seats can be knocked out, as in `out = kit.knock_outs()`.

    `self.out[seat]` then says whether a seat is out, and `Table.knock_out` makes it so. Unless the
    table defines `has_won`, the best score among the seats that are left wins.
    """
    return KnockOutsPart(per_seat=True, seen_by="everyone", start=0)


def has_won(self: Any, seat: int) -> bool:
    """Return whether the team of `seat` has the best score of those left on the table `self`."""
    out = getattr(self, self._components.setup.declared.knock_outs)
    left = {
        each: (self.score(each), self.tiebreak(each)) for each in range(self.seats) if not out[each]
    }
    best = [each for each in left if left[each] == max(left.values())]
    return self.team_of(seat) in map(self.team_of, best)
