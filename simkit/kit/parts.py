"""Declaring the parts of a table: zones of cards, counters and dice.

Each function returns a declaration, which a game in progress replaces with the part itself. Their
annotations give the type of that part, so that an author's code can be type-checked.
"""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args, overload

from simkit.errors import GameMistake

if TYPE_CHECKING:
    from simkit.kit.dice_set import Dice
    from simkit.kit.zones import Zone

SeenBy = Literal["everyone", "owner", "others", "nobody"]
Seat = Annotated[int, "seat"]
"""The annotation of a move's argument that is a seat, which replays and bots then treat as one."""
Place = Annotated[int, "place"]
"""The annotation of a move's argument that is a place in a zone. People count those from 1."""
COPY_ATTRIBUTES = {"card", "zone", "counters", "serial", "owner", "name"}
MOST_DICE = 100
MOST_SIDES = 1000


def _authors_line() -> str:
    """Return the place outside this module that is making a declaration."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__") == __name__:
        frame = frame.f_back
    if frame.f_code.co_name == "set_up":
        raise GameMistake(
            "zones, counters and dice are declared in the body of the class, and not in set_up. "
            "Move this line there, without `self.`"
        )
    return f" at line {frame.f_lineno} of {frame.f_code.co_filename}"


@dataclass(frozen=True)
class Part:
    """What is common to all declarations.

    Attributes:
        per_seat: Whether each seat has its own.
        seen_by: Who may look at it.
        location: Where the author declared it, for messages.
    """

    per_seat: bool
    seen_by: SeenBy
    location: str = field(default_factory=_authors_line, kw_only=True)

    def __post_init__(self) -> None:
        if not isinstance(self.per_seat, bool):
            raise GameMistake(f"per_seat must be True or False, not {self.per_seat!r}")
        if self.seen_by not in get_args(SeenBy):
            raise GameMistake(
                f'seen_by must be "everyone", "owner", "others" or "nobody", not {self.seen_by!r}'
            )
        if self.seen_by in ("owner", "others") and not self.per_seat:
            raise GameMistake(f'what is seen_by="{self.seen_by}" needs an owner. Add per_seat=True')


@dataclass(frozen=True)
class ZonePart(Part):
    """A declared zone, whose cards have an order that matters if it is `ordered`.

    Each copy that lies in it has the `counters` of these names.
    """

    ordered: bool
    counters: tuple[str, ...] = ()

    @property
    def is_market(self) -> bool:
        """Whether its cards lie face up, in no order, and belong to nobody."""
        return self.seen_by == "everyone" and not self.per_seat and not self.ordered


@dataclass(frozen=True)
class CounterPart(Part):
    """A declared counter, which begins at `start`."""

    start: int


@dataclass(frozen=True)
class DicePart(Part):
    """A declared set of `count` dice with so many `sides` each."""

    count: int
    sides: int


@overload
def zone(
    *,
    per_seat: Literal[True],
    seen_by: SeenBy = ...,
    ordered: bool = ...,
    counters: Sequence[str] = ...,
) -> "Sequence[Zone]": ...
@overload
def zone(
    *,
    per_seat: Literal[False] = ...,
    seen_by: SeenBy = ...,
    ordered: bool = ...,
    counters: Sequence[str] = ...,
) -> "Zone": ...
def zone(
    *,
    per_seat: bool = False,
    seen_by: SeenBy = "everyone",
    ordered: bool = False,
    counters: Sequence[str] = (),
) -> Any:
    """Declare a place for cards. `deck`, `hand`, `pile` and `market` are the usual kinds.

    Args:
        per_seat: Whether each seat has its own. The attribute then holds one `Zone` for each seat.
        seen_by: Who may look at its cards: `"everyone"`, its `"owner"`, all the `"others"`, or
            `"nobody"`. A zone that only the others see is always `ordered`.
        ordered: Whether the cards lie in an order. Everyone can then follow them by their places.
        counters: The names of the counters that each copy here has, such as `["damage"]`. The zone
            then yields a `Copy` for each card, and everyone sees it.

    Returns:
        A declaration to assign to an attribute of a `Table`, in the body of its class.
    """
    names = (counters,) if isinstance(counters, str) else tuple(counters)
    for name in names:
        if not (isinstance(name, str) and name.isidentifier()) or name in COPY_ATTRIBUTES:
            raise GameMistake(f"{name!r} cannot be the name of a counter. Choose another")
    if names and seen_by != "everyone":
        raise GameMistake('only cards that are seen_by="everyone" can have counters')
    return ZonePart(per_seat, seen_by, ordered or bool(names) or seen_by == "others", names)


@overload
def deck(*, per_seat: Literal[True]) -> "Sequence[Zone]": ...
@overload
def deck(*, per_seat: Literal[False] = ...) -> "Zone": ...
def deck(*, per_seat: bool = False) -> Any:
    """Declare a face-down stack of cards that nobody may look at, or one `per_seat`."""
    return ZonePart(per_seat, "nobody", ordered=True)


def hand() -> "Sequence[Zone]":
    """Declare a zone for each seat, whose cards only that seat may look at."""
    return zone(per_seat=True, seen_by="owner")


@overload
def pile(*, per_seat: Literal[True]) -> "Sequence[Zone]": ...
@overload
def pile(*, per_seat: Literal[False] = ...) -> "Zone": ...
def pile(*, per_seat: bool = False) -> Any:
    """Declare face-up cards that lie in order, such as a discard pile, or one pile `per_seat`."""
    return ZonePart(per_seat, "everyone", ordered=True)


def market() -> "Zone":
    """Declare face-up cards that belong to nobody and lie in no order, such as a supply."""
    return zone()


@overload
def counter(start: int = ..., *, per_seat: Literal[True]) -> list[int]: ...
@overload
def counter(start: int = ..., *, per_seat: Literal[False] = ...) -> int: ...
def counter(start: int = 0, *, per_seat: bool = False) -> Any:
    """Declare a whole number that everyone can see, such as coins. Scripts get features for it.

    Args:
        start: Its value when a game begins.
        per_seat: Whether each seat has its own. The attribute is then a list, and else an `int`.

    Returns:
        A declaration to assign to an attribute of a `Table`, in the body of its class.
    """
    if type(start) is not int:
        raise GameMistake(f"a counter starts at a whole number, not at {start!r}")
    return CounterPart(per_seat, "everyone", start)


@overload
def dice(
    count: int = ..., sides: int = ..., *, per_seat: Literal[True], seen_by: SeenBy = ...
) -> "Sequence[Dice]": ...
@overload
def dice(
    count: int = ..., sides: int = ..., *, per_seat: Literal[False] = ..., seen_by: SeenBy = ...
) -> "Dice": ...
def dice(
    count: int = 1, sides: int = 6, *, per_seat: bool = False, seen_by: SeenBy = "everyone"
) -> Any:
    """Declare a set of dice that are rolled together.

    Args:
        count: How many dice there are.
        sides: How many sides each has. They are numbered from 1.
        per_seat: Whether each seat has its own. The attribute then holds one `Dice` for each seat.
        seen_by: Who may look at what they show: `"everyone"`, `"owner"`, `"others"` or `"nobody"`.

    Returns:
        A declaration to assign to an attribute of a `Table`, in the body of its class.
    """
    if count not in range(1, MOST_DICE + 1) or sides not in range(2, MOST_SIDES + 1):
        raise GameMistake(
            f"dice take a count from 1 to {MOST_DICE} and sides from 2 to {MOST_SIDES:,}, "
            f"not {count!r} and {sides!r}"
        )
    return DicePart(per_seat, seen_by, count, sides)


class PerSeat(tuple[Any, ...]):
    """The zones or dice of one declaration, by seat. It explains a forgotten seat."""

    name: str

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        raise self.seat_is_missing()

    def __contains__(self, item: object) -> bool:
        raise self.seat_is_missing()

    def __setitem__(self, seat: int, value: object) -> None:
        raise GameMistake(
            f"self.{self.name}[{seat}] must stay as it was declared. Change it through its own "
            "methods, such as move_all"
        )

    def count(self, item: object) -> int:
        """Refuse to count `item`, as the zone of one seat was surely meant."""
        raise self.seat_is_missing()

    def seat_is_missing(self) -> GameMistake:
        """Return the mistake of using all the zones as if they were one."""
        return GameMistake(
            f"each seat has its own '{self.name}'. Say whose, as in self.{self.name}[self.seat]"
        )


class PerSeatCounter(list[int]):
    """The numbers of one counter, by seat. It explains a forgotten seat."""

    def _refuse(self, other: object) -> Any:
        raise GameMistake("each seat has its own number in this counter. Say whose: [self.seat]")

    __iadd__ = __isub__ = __sub__ = __rsub__ = _refuse
    __lt__ = __le__ = __gt__ = __ge__ = _refuse


def visible_to(part: Part, owner: int, seats: int) -> int:
    """Return the seats that may look at the `part` of `owner`, as one bit for each of `seats`."""
    if part.seen_by == "everyone":
        return (1 << seats) - 1
    if part.seen_by == "others":
        return (1 << seats) - 1 - (1 << owner)
    return 1 << owner if part.seen_by == "owner" else 0
