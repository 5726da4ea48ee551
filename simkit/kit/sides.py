"""The sides of a game, and which of them sits where in each deal of a run."""

import re
from collections.abc import Sequence
from math import perm
from typing import Any, Self

from simkit.engine.chance import Chance
from simkit.engine.rule_set import NamedRow
from simkit.errors import BadInput
from simkit.kit.name_lists import NameList, read_names, wanted_and_allowed
from simkit.names import counted

IN_SEAT = re.compile(r"\s(?:in|at)\s+seat\s*(\d{1,3})\b", re.IGNORECASE)
ABOUT_FIXING = 'The sides that play, as in "A, B", "A in seat 1" or "no C". Left empty, all do.'


class Side(NamedRow):
    """A faction, character or fixed deck: one row of a game's `side_sheet`.

    Subclass it to add columns, such as `life: int = 20`.

    If its `deck` is empty, a side has the cards that name it, or say "all", in a column `side`,
    each with its `count`. The cards can instead have a column of copies for each side, such as
    `hill: int = 0`.

    Attributes:
        name: The side's name, which is the role of the seat that plays it.
        deck: Its cards, as in "3 Wolf, 2 Bear". A list that begins with a sign, as in
            "+2 Owl, -2 Bear", changes the deck that the side would have had.
    """

    deck: NameList = ""
    """Its cards, as in: 3 Wolf, 2 Bear. Left empty, the sheet of cards says which it has."""

    def cell_after_edit(self, column: str, typed: Any) -> Any:
        """For the engine: return the new cell of `column`. A `typed` change joins the deck."""
        if column == "deck" and self.deck and isinstance(typed, str) and is_change(typed):
            return f"{self.deck}, {typed}"
        return typed

    def __str__(self) -> str:
        return self.name

    def __eq__(self, other: object) -> bool:
        """A side equals its name, as a card does."""
        return self.name == other if isinstance(other, str) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self.name)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self


def is_change(deck: str) -> bool:
    """Return whether the list `deck` changes another, as "+2 Owl" does."""
    return re.match(r"\s*[-+\u2212]\s*\w", deck) is not None


class Rota:
    """Gives the seats their sides by the number of the deal, so that all match-ups come up evenly.

    The order within a cycle follows from the seed. Any one deal is thus as likely to have one
    match-up as another, and a run that stops within a cycle is still a fair sample.

    >>> rota = Rota(["Hill", "Vale", "Fen"], "Hill", players=2, mirrors=False)
    >>> sorted(" v ".join(rota.sides(1, deal)) for deal in range(1, rota.cycle + 1))
    ['Fen v Hill', 'Hill v Fen', 'Hill v Vale', 'Vale v Hill']

    Args:
        names: The names of all the sides.
        fixed: What the user has fixed, as in "Hill in seat 1, no Fen".
        players: The number of seats to fill.
        mirrors: Whether several seats may have one side without being asked to.

    Attributes:
        cycle: The number of deals in which each match-up is played once in each order of seats.
        block: A smaller number of deals, in which each side has each seat once. If some sides are
            in every game, that goes for those.

    Raises:
        BadInput: `fixed` has a mistake, or there are too few sides.
    """

    def __init__(self, names: Sequence[str], fixed: str, players: int, mirrors: bool) -> None:
        self._mirrors = mirrors
        self._seated, rest = _read_seats(fixed, names, players)
        self._free = [seat for seat in range(players) if seat not in self._seated]
        self._wanted, allowed = wanted_and_allowed(rest, names, len(self._free))
        taken = [] if mirrors else [*self._seated.values(), *self._wanted]
        self._others = [name for name in allowed if name not in taken]
        self._open = len(self._free) - len(self._wanted)
        self._placings = perm(len(self._free), len(self._wanted))
        others = len(self._others)
        self.cycle: int = self._placings * (
            others**self._open if mirrors else perm(others, self._open)
        )
        self.block = len(self._free) if self._wanted else others if self._open else 1
        if not self.cycle:
            raise BadInput(
                f"there are too few sides for {counted(players, 'player')}. Add a side, or let "
                "players have the same one, with the line `mirror_matches = True` in the game."
            )

    def sides(self, seed: int, deal: int) -> list[str]:
        """Return the name of each seat's side in the `deal` of this number in a run with `seed`."""
        cycles, place = divmod(deal - 1, self.cycle)
        # Deals count from 1, so this stream is no deal's.
        chance = Chance(seed).fork(0).fork(max(cycles, 0) + 1)
        of_others, of_wanted = divmod(place, self._placings)
        seats = _arranged(self._free, len(self._wanted), of_wanted, chance.fork(0), False)
        by_seat = self._seated | dict(zip(seats, self._wanted, strict=True))
        others = _arranged(self._others, self._open, of_others, chance.fork(1), self._mirrors)
        by_seat |= zip([seat for seat in self._free if seat not in by_seat], others, strict=True)
        return [by_seat[seat] for seat in range(len(by_seat))]


def _read_seats(
    fixed: str, names: Sequence[str], players: int
) -> tuple[dict[int, str], list[tuple[str, int]]]:
    """Return the sides that `fixed` gives a seat, by the seat from 0, and the rest of the list."""
    *parts, last = IN_SEAT.split(fixed)
    rest = read_names("side", last, names)
    seated: dict[int, str] = {}
    for before, number in zip(parts[::2], map(int, parts[1::2]), strict=True):
        entries = read_names("side", before, names)
        if not entries or entries[-1][1] != 1 or number - 1 in seated:
            raise BadInput(f'name one side for seat {number}, as in "{names[0]} in seat {number}".')
        if not 1 <= number <= players:
            raise BadInput(f"there is no seat {number} in a game of {counted(players, 'player')}.")
        seated[number - 1] = entries.pop()[0]
        rest += entries
    return seated, rest


def _arranged(
    items: Sequence[Any], places: int, number: int, chance: Chance, repeats: bool
) -> list[Any]:
    """Return the way with this `number` to fill some `places` from `items`.

    The items stand in a circle. The first digit of the number turns it, so that each item comes to
    each place in turn. Each further digit says how far round from the first the next one stands.
    """
    if not places:
        return []
    circle = chance.shuffled(items)
    number, turn = divmod(number, len(circle))
    distances = [0]
    while len(distances) < places:
        left = [each for each in range(len(circle)) if repeats or each not in distances]
        number, digit = divmod(number, len(left))
        chance = chance.fork(distances[-1])
        distances.append(chance.copy().shuffled(left)[digit])
    return [circle[(turn + distance) % len(circle)] for distance in distances]
