"""A card of a game that is made with the kit."""

from typing import Any, Self

from simkit.engine.game import Copies, NamedRow


class Card(NamedRow):
    """One kind of card, which is one row of the card sheet. Subclass it to add columns.

    All copies of a kind are the same object, so a card cannot be changed during a game. A column
    named `cost` or `price` is the price by which the report judges the card.

    >>> class Treasure(Card):
    ...     coins: int = 0
    >>> gold = Treasure(name="Gold", coins=3, count=30)
    >>> f"{gold} gives {gold.coins}"
    'Gold gives 3'

    Attributes:
        name: The card's name. No two kinds have the same.
        count: How many copies of it there are, 1 by default.
    """

    count: Copies = 1
    """How many copies there are."""

    def __str__(self) -> str:
        return self.name

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self
