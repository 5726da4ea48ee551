"""The kinds of card in a game, and the number by which the kit knows each."""

from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.chance import identity
from simkit.engine.ints import IntSet
from simkit.errors import GameMistake
from simkit.kit.fact_words import kinds_in_words
from simkit.kit.facts import only
from simkit.names import closest_name

MOST_SETS_KEPT: Final = 10_000


@final
class CardSheet:
    """The kinds of card in a game, each known by its row's number.

    Args:
        rows: The rows of the card sheet.
    """

    def __init__(self, rows: list[Any]) -> None:
        self.rows: Final = rows
        self.names: Final[list[str]] = [row.name for row in rows]
        self._by_name: Final = {name: number for number, name in enumerate(self.names)}
        self._addresses: Final = IntSet()
        for row in rows:
            self._addresses.add(id(row))
        self.counts: Final[list[int]] = [row.count for row in rows]
        self._identities: Final = vec[vec[i64]]([vec[i64]() for _row in rows])
        self._kinds_by_cell: Final[dict[str, dict[Any, int]]] = {}  # by column
        self._members: Final[dict[int, vec[bool]]] = {}
        self._words: Final[dict[int, str]] = {}
        self.all_kinds: Final = only(len(rows)) - 1

    def find_row(self, thing: object) -> i64:
        """Return the number of `thing` if it is one of the rows itself, or else -1."""
        return self._addresses.number_of(id(thing))

    def number_of(self, card: object) -> i64:
        """Return the number of `card`, which is a card or a card's name."""
        number = self.find_row(card)
        if number >= 0:
            return number
        name = card if isinstance(card, str) else getattr(card, "name", None)
        # Zones have names too, but are never meant as cards.
        if not isinstance(name, str) or (name is not card and _is_zone(card)):
            raise GameMistake(f"{card!r} is not a card. Give a card, or a card's name")
        number = self._by_name.get(name, -1)
        if number < 0:
            meant = closest_name(name, self.names)
            advice = f"Did you mean '{meant}'" if meant else "Add it to the card sheet"
            raise GameMistake(f"there is no card '{name}'. {advice}")
        return number

    def kinds_where(self, test: Any, cells: dict[str, Any]) -> int:
        """Return the set of the kinds that pass `test` and have these `cells`, a bit for each."""
        if not (callable(test) or (test is None and cells)):
            raise GameMistake(
                'say which cards are meant by a column, as in suit="hearts", or by a function, as '
                "in lambda card: card.rank > 9"
            )
        kinds = self.all_kinds if test is None else self._kinds_of([test(row) for row in self.rows])
        for column, cell in cells.items():
            kinds &= self.kinds_with(column, cell)
        return kinds

    def rows_of(self, cards: vec[i64]) -> list[Any]:
        """Return the row of each of the `cards`."""
        return [self.rows[card] for card in cards]

    def members(self, kinds: int) -> vec[bool]:
        """Return for each card whether it is in the set `kinds`, which may be a very big number."""
        members = self._members.get(kinds)
        if members is None:
            if len(self._members) == MOST_SETS_KEPT:
                self._members.clear()
            members = vec[bool]([only(card) & kinds != 0 for card in range(len(self.rows))])
            self._members[kinds] = members
        return members

    def rows_in(self, kinds: int) -> list[Any]:
        """Return the cards of the set `kinds`."""
        return [row for card, row in enumerate(self.rows) if only(card) & kinds != 0]

    def in_words(self, kinds: int) -> str:
        """Return a few words for the set `kinds`."""
        if kinds not in self._words:
            if len(self._words) == MOST_SETS_KEPT:
                self._words.clear()
            self._words[kinds] = kinds_in_words(self.rows_in(kinds), self.rows)
        return self._words[kinds]

    def kinds_with(self, column: str, cell: Any) -> int:
        """Return the set of the kinds that have `cell` in `column`."""
        if not isinstance(cell, str) and isinstance(cell, (list, set, dict)):
            raise GameMistake(
                f"give one {column}. For several, write: lambda card: card.{column} in ..."
            )
        by_cell = self._kinds_by_cell.get(column)
        kinds = None if by_cell is None else by_cell.get(cell)
        if kinds is None:
            if self.rows and not hasattr(self.rows[0], column):
                meant = closest_name(column, list(type(self.rows[0]).model_fields))
                advice = f"Did you mean '{meant}'" if meant else "Add it to their class"
                raise GameMistake(f"the cards have no column '{column}'. {advice}")
            kinds = self._kinds_of([getattr(row, column) == cell for row in self.rows])
            self._kinds_by_cell.setdefault(column, {})[cell] = kinds
        return kinds

    def _kinds_of(self, is_meant: list[object]) -> int:
        kinds = 0
        for card in range(len(is_meant)):
            if is_meant[card]:
                kinds |= only(card)
        return kinds

    def identities_of(self, cards: vec[i64]) -> vec[i64]:
        """Replace each of `cards` with the number by which a shuffle knows that copy of it."""
        identities = self._identities
        copies_so_far = vec[i64]([0] * len(identities))
        for place in range(len(cards)):
            card = cards[place]
            known, copy = identities[card], copies_so_far[card]
            if copy == len(known):
                known = identities[card] = append(known, identity(self.names[card], copy + 1))
            cards[place] = known[copy]
            copies_so_far[card] = copy + 1
        return cards


def _is_zone(thing: object) -> bool:
    """The zones of all seats are a tuple. `Zone` cannot be named here, as it imports this file."""
    return isinstance(thing, tuple) or hasattr(type(thing), "move_all")
