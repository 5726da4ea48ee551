"""The kinds of card in a game, and the number by which the kit knows each."""

from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.chance import identity
from simkit.errors import GameMistake
from simkit.names import closest_name

SLOTS_PER_CARD: Final = 16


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
        # Finding a card by its address is several times faster than finding it in a dict.
        self._by_address: Final = vec[i64]([-1] * (SLOTS_PER_CARD * len(rows) + 1))
        for number, row in enumerate(rows):
            self._by_address[self._slot_of(row)] = number
        self._identities: Final = vec[vec[i64]]([vec[i64]() for _row in rows])

    def find_row(self, thing: object) -> i64:
        """Return the number of `thing` if it is quickly found among the rows, or else -1."""
        number = self._by_address[self._slot_of(thing)]
        return number if number >= 0 and self.rows[number] is thing else i64(-1)

    def number_of(self, card: object) -> i64:
        """Return the number of `card`, which is a card or a card's name."""
        number = self.find_row(card)
        if number >= 0:
            return number
        name = card if isinstance(card, str) else getattr(card, "name", None)
        # Zones have names too, but are never meant as cards.
        if not isinstance(name, str) or (name is not card and _is_zone(card)):
            raise GameMistake(f"{card!r} is not a card. Give a card, or a card's name")
        if name not in self._by_name:
            meant = closest_name(name, self.names)
            advice = f"Did you mean '{meant}'" if meant else "Add it to the card sheet"
            raise GameMistake(f"there is no card '{name}'. {advice}")
        return self._by_name[name]

    def identity_of(self, card: i64, copy: i64) -> i64:
        """Return the number by which a shuffle knows one `copy` of `card`, counted from 0."""
        while len(self._identities[card]) <= copy:
            known = self._identities[card]
            self._identities[card] = append(known, identity(self.names[card], len(known) + 1))
        return self._identities[card][copy]

    def _slot_of(self, thing: object) -> i64:
        address: i64 = id(thing)
        return address % len(self._by_address)


def _is_zone(thing: object) -> bool:
    return isinstance(thing, tuple) or hasattr(type(thing), "move_all")
