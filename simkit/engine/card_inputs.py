"""How a learned bot sees cards: by their values, such as points and cost, and by their names."""

from collections.abc import Mapping
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.inputs import Input, Inputs, Memo
from simkit.engine.ints import Ints

LEAST_NAMED_CHANCE: Final = 0.1


@final
class CardValues:
    """The values of all of a game's cards. A card is known by its place in `cards`.

    Args:
        cards: For the name of each card, its values by their names.

    Attributes:
        names: The name of each card.
        numbers: The place of each card, by its name.
        value_names: The name of each value that any card has.
        values_of: For each card, the places in `value_names` of its values that are not 0.
        amounts_of: For each card, those values.
        is_named: For each card, whether its name is an input. Training hides some names, so that a
            net learns to judge a card that it has never met. Set it before `use_columns`.
    """

    def __init__(self, cards: Mapping[str, Mapping[str, float]]) -> None:
        rows = [{name: float(row[name]) for name in row if row[name]} for row in cards.values()]
        value_names = sorted({name for row in rows for name in row})
        place_of = {name: place for place, name in enumerate(value_names)}
        self.names: Final = list(cards)
        self.numbers: Final = {name: card for card, name in enumerate(cards)}
        self.value_names: Final = value_names
        self.values_of: Final = vec[vec[i64]](
            [vec[i64]([place_of[name] for name in row]) for row in rows]
        )
        self.amounts_of: Final = vec[vec[float]]([vec[float](list(row.values())) for row in rows])
        self.is_named: Final = vec[bool]([True] * len(rows))


@final
class CardInputs:
    """The inputs for a group of cards, such as a hand: each card's copies, and each value's total.

    Args:
        name: What the group is called, such as "own hand".
        inputs: The inputs that these are among.
        cards: The game's cards.
        by_name: Whether the copies of each card are inputs, as well as the totals.

    Attributes:
        name: What the group is called.
        copies: How many of each card have been added since the last `clear`.
    """

    def __init__(self, name: str, inputs: Inputs, cards: CardValues, by_name: bool = True) -> None:
        self.name: Final = name
        self._cards: Final = cards
        self._by_name: Final = by_name
        named = cards.names if by_name else []
        self._card_inputs: Final = vec[Input]([inputs.named(f"{name}: {card}") for card in named])
        self._value_inputs: Final = vec[Input](
            [inputs.named(f"{name} / {value}") for value in cards.value_names]
        )
        self.copies: Final = vec[i64]([0] * len(cards.names))
        self._present: Final = Ints()
        self._single_cards: Final = Memo(inputs, len(cards.names))
        self._totals: Final = vec[float]([0.0] * len(cards.value_names))

    def add(self, card: i64, copies: i64 = 1) -> None:
        """Add `copies` of `card` to the group."""
        if copies > 0:
            if self.copies[card] == 0:
                self._present.add(card)
            self.copies[card] += copies

    def clear(self) -> None:
        """Empty the group."""
        for index in range(self._present.size):
            self.copies[self._present.at(index)] = 0
        self._present.clear()

    def put(self) -> None:
        """Put the cards that have been added into the current row."""
        if self._present.size == 0:
            return
        for index in range(self._present.size):
            card = self._present.at(index)
            copies = self.copies[card]
            if self._by_name and self._cards.is_named[card]:
                self._card_inputs[card].count(copies)
            self._add_values(card, float(copies))
        self._put_totals()

    def put_shares(self, group: "CardInputs") -> None:
        """Put each card's share of `group`, and each value's mean, into the current row."""
        present = group._present
        size: i64 = 0
        for index in range(present.size):
            size += group.copies[present.at(index)]
        for index in range(present.size):
            card = present.at(index)
            copies = float(group.copies[card])
            self._add_values(card, copies)
            if self._cards.is_named[card]:
                self._card_inputs[card].put(copies / float(size))
        # Divided last, as the rounding of a sum of shares would tell the order of hidden cards.
        totals = self._totals
        for value in range(len(totals) if size > 0 else 0):
            totals[value] /= float(size)
        self._put_totals()

    def put_by_chances(self, chances: vec[float]) -> None:
        """Put one card into the current row, which has these `chances` of being each card."""
        for card in range(len(chances)):
            if chances[card] > 0.0:
                self._add_values(card, chances[card])
                if chances[card] >= LEAST_NAMED_CHANCE and self._cards.is_named[card]:
                    self._card_inputs[card].put(chances[card])
        self._put_totals()

    def _add_values(self, card: i64, copies: float) -> None:
        totals, values = self._totals, self._cards.values_of[card]
        amounts = self._cards.amounts_of[card]
        for place in range(len(values)):
            totals[values[place]] += copies * amounts[place]

    def _put_totals(self) -> None:
        totals = self._totals
        for value in range(len(totals)):
            if totals[value] != 0.0:
                self._value_inputs[value].put(totals[value])
                totals[value] = 0.0

    def put_one(self, card: i64) -> None:
        """Put one copy of `card` into the current row, whatever has been added."""
        if not self._single_cards.put_again(card):
            self._put_afresh(card)
            self._single_cards.keep(card)

    def _put_afresh(self, card: i64) -> None:
        if self._by_name and self._cards.is_named[card]:
            self._card_inputs[card].flag()
        values, amounts = self._cards.values_of[card], self._cards.amounts_of[card]
        for place in range(len(values)):
            self._value_inputs[values[place]].put(amounts[place])
