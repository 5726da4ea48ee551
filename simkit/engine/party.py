"""Who is at the table."""

from typing import NamedTuple

from simkit.names import counted


class Party(NamedTuple):
    """Who is at the table: a number of players, and perhaps an automata.

    An automata is an opponent that the game's own rules play.

    Attributes:
        players: The number of players, not counting the automata.
        level: The automata's level of difficulty, or None if it does not play.

    Example:
        >>> print(Party(3))
        3 players
        >>> print(Party(1, "hard"))
        1 player and the hard automata
    """

    players: int
    level: str | None = None

    def __str__(self) -> str:
        players = counted(self.players, "player")
        return f"{players} and the {self.level} automata" if self.level else players
