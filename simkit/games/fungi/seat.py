"""A player, as the words that a designer writes in Python see and change one."""

from operator import index

from simkit.games.fungi.table import Table


class Seat:
    """A player. It shows only what everyone can see, and loses no component."""

    def __init__(self, table: Table, seat: int) -> None:
        self._table, self._seat, self._player = table, seat, table.player(seat)

    @property
    def rival(self) -> "Seat":
        """The other player."""
        return Seat(self._table, 1 - self._seat)

    @property
    def sticks(self) -> int:
        """The number of the player's sticks."""
        return self._player.sticks

    @property
    def cards(self) -> int:
        """The number of cards in the player's hand."""
        return self._player.hand_size

    @property
    def display(self) -> list[str]:
        """The name of each card in the player's display."""
        copies = self._player.display
        return [card.name for card in self._table.rules.cards for _ in range(copies[card.index])]

    def gain_points(self, points: int) -> None:
        """Add `points` to the player's score. A negative number takes some away."""
        self._player.score += index(points)

    def gain_sticks(self, sticks: int) -> int:
        """Take that many `sticks` from the supply, and return how many there were."""
        return self._table.give_sticks(self._seat, max(index(sticks), 0))

    def lose_sticks(self, sticks: int) -> int:
        """Return that many `sticks` to the supply, and say how many the player had of them."""
        return self._table.take_sticks(self._seat, max(index(sticks), 0))
