"""The kinds of card in a game, and the number by which the kit knows each."""

from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.chance import identity
from simkit.errors import GameMistake
from simkit.names import closest_name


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
        self._by_address: Final = {id(row): number for number, row in enumerate(rows)}
        self._identities: Final = vec[vec[i64]]([vec[i64]() for _row in rows])

    def find_row(self, thing: object) -> i64:
        """Return the number of `thing` if it is one of the rows itself, or else -1."""
        return self._by_address.get(id(thing), -1)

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


def _is_zone(thing: object) -> bool:
    """The zones of all seats are a tuple. `Zone` cannot be named here, as it imports this file."""
    return isinstance(thing, tuple) or hasattr(type(thing), "move_all")
