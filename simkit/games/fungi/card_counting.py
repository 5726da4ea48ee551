"""Counting cards: the chance that a set grows, given the copies that are still to come."""

from math import comb
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.games.fungi.observation import unseen_copies
from simkit.games.fungi.rules import (
    BASKET,
    MOON,
    MUSHROOM,
    PAN,
    POISON,
    SEASONING,
    SPECIAL,
    Card,
    Rules,
)
from simkit.games.fungi.table import Table

# A player who wants the copies that are still to come gets about this share of them.
SHARE_GAINED: Final = 0.4
MOST_COPIES_COUNTED: Final = 15

# These rough values in points are used only to compare the face-up cards.
PAN_VALUE: Final = 1.5
BASKET_VALUE: Final = 4.0
MOON_CARD_VALUE: Final = 4.0
SPECIAL_VALUE: Final = 3.0
POISON_VALUE: Final = -2.0
SEASONING_SHARE: Final = 0.4


def _binomial_tail(copies: int, needed: int, power: int) -> float:
    """Sum P(n) * n ** power over every number n of `copies` gained that is at least `needed`.

    With a power of 0 this is the chance of gaining enough. With a power of 1 it is the expected
    number gained, where too few count as none.
    """
    # Not sum(), which rounds differently from Python 3.12 on.
    total = 0.0
    for n in range(needed, copies + 1):
        total += comb(copies, n) * SHARE_GAINED**n * (1 - SHARE_GAINED) ** (copies - n) * n**power
    return total


def _build_binomial_table(power: int) -> vec[float]:
    """Tabulate `_binomial_tail`, with a row for each number of copies to come."""
    entries: list[float] = []
    for copies in range(MOST_COPIES_COUNTED + 1):
        for needed in range(MOST_COPIES_COUNTED + 1):
            entries.append(_binomial_tail(copies, needed, power))
    return vec[float](entries)


CHANCE_TABLE: Final = _build_binomial_table(0)
GROWTH_TABLE: Final = _build_binomial_table(1)


@final
class CardCounter:
    """What one seat can work out about the cards that are neither held nor discarded.

    Call `count_cards` at each decision, before the other methods.

    Args:
        rules: The rules of the game.

    Attributes:
        copies_to_come: The copies of each card that the seat might still gain, by card index.
        next_night_chance: The chance that the next night card is of a species, by the card index of
            the species.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules: Final = rules
        self.copies_to_come: Final = vec[i64]([0] * len(rules.cards))
        self.next_night_chance: Final = vec[float]([0.0] * len(rules.cards))
        self._night_chance: Final = vec[float]([0.0] * len(rules.cards))  # of gaining one

    def count_cards(self, table: Table, seat: i64) -> None:
        """Count the cards on `table` that are still to come, using only what `seat` knows."""
        rules = self.rules
        copies_to_come = self.copies_to_come
        for index in range(len(copies_to_come)):
            copies_to_come[index] = unseen_copies(table, seat, index)
        nights: i64 = 0
        for species in rules.species:
            nights += copies_to_come[species.counterpart]
        for species in rules.species:
            night_cards = copies_to_come[species.counterpart]
            self.next_night_chance[species.index] = float(night_cards) / float(max(nights, 1))
        if table.deck_left() == 0:
            for index in range(len(copies_to_come)):
                copies_to_come[index] = 0
        for copy in table.forest:
            copies_to_come[table.deck[copy]] += 1
        if len(table.decay) < rules.decay_size:
            for copy in table.decay:
                copies_to_come[table.deck[copy]] += 1
        moons: i64 = 0
        for card in rules.cards:
            if card.kind == MOON:
                moons += copies_to_come[card.index]
        nights_expected = SHARE_GAINED * float(min(moons, len(table.night_deck)))
        for species in rules.species:
            chance = self.next_night_chance[species.index] * nights_expected
            self._night_chance[species.index] = min(chance, 1.0)

    def chance_of_gaining(self, species: Card, needed: i64) -> float:
        """Return the chance of gaining at least `needed` more mushrooms of `species`."""
        if needed <= 0:
            return 1.0
        row = self._table_row(species)
        without_night = CHANCE_TABLE[row + _counted(needed)]
        with_night = CHANCE_TABLE[row + _counted(needed - self.rules.night_mushrooms)]
        return without_night + self._night_chance[species.index] * (with_night - without_night)

    def expected_growth(self, species: Card, needed: i64) -> float:
        """Return the expected gain in day cards of `species`, taking fewer than `needed` as 0."""
        return GROWTH_TABLE[self._table_row(species) + _counted(needed)]

    def added_points(self, species: Card, held: i64, more: i64) -> float:
        """Return what `more` mushrooms add to the expected points of `held` ones of `species`."""
        needed = self.rules.cook_minimum - held
        before = float(held) * self.chance_of_gaining(species, needed)
        after = float(held + more) * self.chance_of_gaining(species, needed - more)
        return float(species.points) * (after - before)

    def card_value(self, card: Card, mushrooms: vec[i64], game_left: float) -> float:
        """Estimate what a face-up card would add to a hand.

        Args:
            card: The card.
            mushrooms: The mushrooms in the hand, by the card index of their species.
            game_left: The share of the game that is still to play, from 1 down to 0.

        Returns:
            A rough value in points, which is negative for a fly agaric.
        """
        if card.kind == MUSHROOM:
            self.copies_to_come[card.index] -= 1
            points = self.added_points(card, mushrooms[card.index], 1)
            self.copies_to_come[card.index] += 1
            return points
        if card.kind == SEASONING:
            return SEASONING_SHARE * float(card.points) * game_left
        if card.kind == PAN:
            return PAN_VALUE
        if card.kind == BASKET:
            return BASKET_VALUE * game_left
        if card.kind == SPECIAL:
            return SPECIAL_VALUE
        return POISON_VALUE if card.kind == POISON else MOON_CARD_VALUE

    def _table_row(self, species: Card) -> i64:
        return _counted(self.copies_to_come[species.index]) * (MOST_COPIES_COUNTED + 1)


def _counted(copies: i64) -> i64:
    return min(max(copies, 0), MOST_COPIES_COUNTED)
