"""A player, as the words that a designer writes in Python see and change one."""

from operator import index

from simkit.games.pilzfest.cost import COLOURS
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.table import Table


class Tile:
    """A tile of the field, as one player sees it.

    Attributes:
        colour: "red", "green", "brown", "yellow" or "black".
    """

    def __init__(self, table: Table, seat: int, tile: int) -> None:
        self._field, self._seat, self._tile = table.field, seat, tile
        self.colour = COLOURS[table.field.layout.colours[tile]]

    @property
    def spores(self) -> int:
        """The player's own spores on the tile."""
        return self._field.spores(self._tile, self._seat)

    @property
    def is_controlled(self) -> bool:
        """Whether the player controls the tile."""
        return self._field.controller(self._tile) == self._seat

    def add_spores(self, spores: int) -> int:
        """Put that many `spores` from the player's supply on it, and return how many there were."""
        added = _at_most(spores, self._field.supply[self._seat])
        for _ in range(added):
            self._field.add_spore(self._tile, self._seat)
        return added

    def remove_spores(self, spores: int) -> int:
        """Return that many of the player's `spores` to the supply, and say how many there were."""
        removed = _at_most(spores, self.spores)
        self._field.remove_spores(self._tile, self._seat, removed)
        return removed


class Seat:
    """A player. It shows only what everyone can see, and loses no component."""

    def __init__(self, table: Table, seat: int) -> None:
        self._table, self._seat, self._player = table, seat, table.players[seat]

    @property
    def rivals(self) -> list["Seat"]:
        """The other seats in turn order, the automata's among them."""
        seats = self._table.rules.seats
        return [Seat(self._table, (self._seat + later) % seats) for later in range(1, seats)]

    @property
    def tiles(self) -> list[Tile]:
        """All the tiles of the field."""
        return [Tile(self._table, self._seat, tile) for tile in range(self._table.field.size())]

    @property
    def insects(self) -> int:
        """The number of the player's insects."""
        return self._player.insects

    @property
    def cards(self) -> int:
        """The number of cards in the player's hand."""
        return len(self._player.hand)

    @property
    def mushrooms(self) -> list[str]:
        """The names of the player's standing mushrooms."""
        copies = self._table.rules.copies
        return [copies[copy].name for copy in self._player.standing if copy != NONE]

    @property
    def decomposed(self) -> list[str]:
        """The names of the cards under the player's boards."""
        return [self._table.rules.copies[copy].name for copy in self._player.decomposed]

    def gain_points(self, points: int) -> None:
        """Add `points` to the player's score. A negative number takes some away."""
        self._player.points += index(points)

    def gain_insects(self, insects: int) -> int:
        """Take that many `insects` from the supply, and return how many there were."""
        gained = _at_most(insects, self._table.insects)
        self._table.gain_insects(self._seat, gained)
        return gained

    def lose_insects(self, insects: int) -> int:
        """Return that many `insects` to the supply, and say how many the player had of them."""
        lost = _at_most(insects, self.insects)
        self._table.pay_insects(self._seat, lost)
        return lost

    def draw_cards(self, cards: int) -> int:
        """Draw that many `cards`, and return how many there were. The automata draws none."""
        held = self.cards
        if self._seat != self._table.rules.automata:
            self._table.draw_cards(self._seat, _at_most(cards, len(self._table.rules.copies)))
        return self.cards - held


def _at_most(wanted: int, available: int) -> int:
    return max(0, min(index(wanted), available))
