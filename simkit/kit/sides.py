"""The sides of a game, and which of them sits where in each deal of a run."""

import re
from collections.abc import Sequence
from math import perm
from typing import Any

from simkit.engine.chance import Chance
from simkit.engine.rule_set import SIDES
from simkit.errors import BadInput, errors_prefixed
from simkit.kit.card import TableRow
from simkit.kit.effects.effect_row import EFFECT, EffectRow
from simkit.kit.name_lists import NOT_FIXED, NameList, read_names, wanted_and_allowed
from simkit.names import counted, normalize_name

IN_SEAT = re.compile(r"\s(?:in|at)\s+seat\s*(\d{1,3})\b", re.IGNORECASE)
ABOUT_FIXING = 'The sides that play: "any", or a list such as "A, B", "A in seat 1" or "no C".'


class Side(TableRow):
    """A faction, character or fixed deck: one row of a game's `side_sheet`.

    Subclass it to add columns, such as `life: int = 20`.

    If its `deck` is empty, a side has the cards that name it, or say "all", in a column `side`,
    each with its `count`. The cards can instead have a column of copies for each side, such as
    `hill: int = 0`.

    With a column `effect: str = ""`, which is written as the cards' effects are, each side is also
    a card that has no copies. Put it into play with `zone.add(side)`, or find it with `card_named`.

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


def is_change(deck: str) -> bool:
    """Return whether the list `deck` changes another, as "+2 Owl" does."""
    return re.match(r"\s*[-+\u2212]\s*\w", deck) is not None


def cards_of_sides(sides: Sequence[Any], cards: Sequence[Any]) -> list[Any]:
    """Return a card like the `cards` for each of the `sides`, if both have a column of effects.

    Raises:
        BadInput: An effect cannot be read, or a card has a side's name.
    """
    if not (cards and isinstance(cards[0], EffectRow) and sides and hasattr(sides[0], EFFECT)):
        return []
    card_class = type(cards[0])
    blanks = {
        column: type(cell)() if isinstance(cell, int | float | str) else cell
        for column, cell in cards[0]
        if card_class.model_fields[column].is_required()
    }
    taken = {normalize_name(card.name) for card in cards}
    made = []
    for side in sides:
        if normalize_name(side.name) in taken:
            raise BadInput(f"'{side}' is the name of both a side and a card. Rename one.")
        with errors_prefixed(f"{SIDES}.{side}.{EFFECT}"):
            effect = card_class.language.read(side.effect).text
        cells = blanks | {"name": side.name, "count": 0, EFFECT: effect}
        made.append(card_class.model_construct(None, **cells))
    return made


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
        playing: The names of the sides that ever get a seat.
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
        self.playing = [
            name for name in names if any(self.may_have(seat, name) for seat in range(players))
        ]
        others = len(self._others)
        self.cycle: int = self._placings * (
            others**self._open if mirrors else perm(others, self._open)
        )
        self.block = len(self._free) if self._wanted else others if self._open else 1
        if not self.cycle:
            raise BadInput(
                f"there are too few sides for {counted(players, 'player')}. Allow more of them, or "
                "let players have the same one, with the line `mirror_matches = True` in the game."
            )

    def may_have(self, seat: int, side: str) -> bool:
        """Return whether `seat` ever gets the `side` of this name."""
        if seat in self._seated:
            return self._seated[seat] == side
        return side in self._wanted or (self._open > 0 and side in self._others)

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
    rest = read_names("side", last, names, NOT_FIXED)
    seated: dict[int, str] = {}
    for before, number in zip(parts[::2], map(int, parts[1::2]), strict=True):
        entries = read_names("side", before, names, NOT_FIXED)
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
