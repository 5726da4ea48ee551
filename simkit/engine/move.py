"""An action in words."""

from typing import NamedTuple, Self


class _MoveFields(NamedTuple):
    action: str
    card: str | None
    details: dict[str, int | str]


class Move(_MoveFields):
    """An action in words, as `Game.describe` returns it and the log shows it.

    Attributes:
        action: The kind of action, such as "take" or "roll".
        card: The name of the card that it concerns, if any. A name that is a number can be given
            as that number.
        details: Whatever else tells this action from others, as numbers or words by name.

    Example:
        >>> move = Move("take", "Porcini", {"position": 2})
        >>> move.card
        'Porcini'
        >>> print(move)
        take Porcini (position 2)
    """

    __slots__ = ()

    def __new__(
        cls, action: str, card: str | int | None = None, details: dict[str, int | str] | None = None
    ) -> Self:
        """Make a move, turning `action` and `card` into strings."""
        return super().__new__(cls, str(action), None if card is None else str(card), details or {})

    def __str__(self) -> str:
        words = [word for word in (self.action, self.card) if word]
        if self.details:
            details = [f"{key.replace('_', ' ')} {value}" for key, value in self.details.items()]
            words.append(f"({', '.join(details)})")
        return " ".join(words)
