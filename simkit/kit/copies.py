"""One copy of a card that lies in play with counters of its own, such as a creature's damage."""

from typing import Any, NamedTuple

from simkit.errors import GameMistake
from simkit.names import closest_name


class Copy:
    """One copy of a card in a zone that was declared with `counters`. Such a zone yields these.

    It has its card's columns, and its counters as attributes that can be changed, as in
    `creature.damage += 1`. Wherever a card will do, so will a copy, and a move can take one as an
    argument. The counters start at 0, and stay with it only in zones that have them.

    Attributes:
        card: Its card.
        zone: The zone that it lies in, or None once it has left the zones that have counters.
        counters: Its counters, by name.
    """

    card: Any
    zone: Any
    counters: dict[str, int]
    serial: int

    def __init__(self, card: Any, zone: Any, counters: dict[str, int], serial: int) -> None:
        vars(self).update(card=card, zone=zone, counters=counters, serial=serial)

    @property
    def owner(self) -> int:
        """The seat in whose zone it lies."""
        if self.zone is None:
            raise GameMistake(f"this {self.card} has left play, so it has no owner any more")
        return int(self.zone.owner)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self.counters[name] if name in self.counters else getattr(self.card, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self.counters:
            meant = closest_name(name, self.counters)
            advice = f"Did you mean '{meant}'" if meant else "Add it to the zone's `counters`"
            raise GameMistake(f"a copy of {self.card} has no counter '{name}'. {advice}")
        if not hasattr(value, "__index__"):
            raise GameMistake(f"the counter {name} takes a whole number, not {value!r}")
        self.counters[name] = int(value)

    def __eq__(self, other: object) -> bool:
        """A copy equals its card and its name, but no other copy."""
        return self.serial == other.serial if isinstance(other, Copy) else self.card == other

    def __hash__(self) -> int:
        return hash(self.card)

    def __repr__(self) -> str:
        return str(self.card)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Copy":
        return self.lying_in(memo.get(id(self.zone)))

    def lying_in(self, zone: Any) -> "Copy":
        """For the engine: return the like of this copy in `zone`, which is of another table."""
        return Copy(self.card, zone, self.counters.copy(), self.serial)

    def move_to(self, zone: Any) -> None:
        """For the engine: note that it goes to `zone`, which is None if that has no counters."""
        vars(self)["zone"] = zone
        if zone is not None:
            vars(self)["counters"] = {name: self.counters.get(name, 0) for name in zone.counters}


class CopyName(NamedTuple):
    """A copy as a position keeps it for later: by its `serial`, and `as_it_was` if it has gone."""

    serial: int
    as_it_was: Copy


def to_keep(argument: Any) -> Any:
    """Return an `argument` in a form that every copy of the table can use."""
    return (
        CopyName(argument.serial, argument.lying_in(None)) if type(argument) is Copy else argument
    )


def from_kept(kept: Any, zones: list[Any]) -> Any:
    """Return the argument that `to_keep` made `kept` from, on the table that has these `zones`."""
    if type(kept) is not CopyName:
        return kept
    for zone in zones:
        for copy in zone.copies:
            if copy.serial == kept.serial:
                return copy
    return kept.as_it_was.lying_in(None)
