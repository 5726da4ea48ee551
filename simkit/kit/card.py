"""A card of a game that is made with the kit."""

from typing import TYPE_CHECKING, Any, Self

from pydantic import ValidationError

from simkit.engine.rule_set import PEERS, Copies, NamedRow
from simkit.errors import GameMistake


class TableRow(NamedRow):
    """A row as a table holds it: it reads as its name, equals it, and is never copied."""

    def __str__(self) -> str:
        return self.name

    def __eq__(self, other: object) -> bool:
        """A zone takes a card's name for the card, so authors expect `card == "Gold"` to work."""
        return self.name == other if isinstance(other, str) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self.name)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self


class Card(TableRow):
    """One kind of card, which is one row of the card sheet. Subclass it to add columns.

    All copies of a kind are the same object, so a card cannot be changed during a game. A column
    named `cost` or `price` is the price by which the report judges the card.

    >>> class Treasure(Card):
    ...     coins: int = 0
    >>> gold = Treasure(name="Gold", coins=3, count=30)
    >>> f"{gold} gives {gold.coins}"
    'Gold gives 3'
    >>> gold == "Gold", gold in {"Gold", "Silver"}, gold == gold.but(coins=4)
    (True, True, False)

    Attributes:
        name: The card's name. No two kinds have the same.
        count: How many copies of it there are, 1 by default.
    """

    count: Copies = 1
    """How many copies there are."""

    if not TYPE_CHECKING:  # a type checker derives the arguments from the columns

        def __init__(self, /, *unnamed, **cells):
            name = type(self).__name__
            columns = ", ".join(column for column in type(self).model_fields if column != PEERS)
            if unnamed:
                raise GameMistake(f'name the column of each value, as in {name}(name="Gold")')
            try:
                super().__init__(**cells)
            except ValidationError as error:
                problems = [
                    f"{'.'.join(map(str, each['loc']))}: {each['msg'].lower()}"
                    for each in error.errors()
                ]
                raise GameMistake(
                    f"this card is wrong ({'; '.join(problems)}). Its columns are {columns}"
                ) from None

        # Pydantic then reads a sheet's rows without this method, and keeps its own errors.
        __init__.__pydantic_base_init__ = True

        def __setattr__(self, column, value):
            raise GameMistake(
                f"a card cannot be changed, as all its copies are one object. Keep its {column} "
                "in an attribute of the table"
            )
