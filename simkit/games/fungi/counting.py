"""Counting cards: the chance that a set grows, given the copies that are still to come."""

from math import comb
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.games.fungi.knowledge import unseen
from simkit.games.fungi.rules import BASKET, MOON, MUSHROOM, PAN, POISON, SEASONING, Card, Rules
from simkit.games.fungi.table import Table

# Of the copies still to come, a player who wants them gets about this share.
SHARE: Final = 0.4
MOST: Final = 15

# Rough worths in points, used only to compare the cards that are left within reach.
PAN_WORTH: Final = 1.5
BASKET_WORTH: Final = 4.0
MOON_WORTH: Final = 4.0
POISON_WORTH: Final = -2.0
SEASONING_SHARE: Final = 0.4


def _binomial_tails(power: int) -> vec[float]:
    """For so many copies and so many needed: the sum of P(got) * got ** power, got >= needed."""
    return vec[float](
        [
            float(
                sum(
                    comb(copies, got) * SHARE**got * (1 - SHARE) ** (copies - got) * got**power
                    for got in range(needed, copies + 1)
                )
            )
            for copies in range(MOST + 1)
            for needed in range(MOST + 1)
        ]
    )


CHANCE: Final = _binomial_tails(0)
GROWTH: Final = _binomial_tails(1)


@final
class Count:
    """What one seat can work out about the cards that are neither held nor gone."""

    def __init__(self, rules: Rules) -> None:
        self.rules: Final = rules
        self.to_come: Final = vec[i64]([0] * len(rules.cards))
        self.next_night: Final = vec[float]([0.0] * len(rules.cards))  # by species
        self._nights_expected = 0.0

    def take_stock(self, table: Table, seat: i64) -> None:
        rules = self.rules
        to_come = self.to_come
        for index in range(len(to_come)):
            to_come[index] = unseen(table, seat, index)
        nights: i64 = 0
        for species in rules.species:
            nights += to_come[species.twin]
        for species in rules.species:
            self.next_night[species.index] = float(to_come[species.twin]) / float(max(nights, 1))
        if table.deck_left() == 0:
            for index in range(len(to_come)):
                to_come[index] = 0
        for copy in table.forest:
            to_come[table.deck[copy]] += 1
        if len(table.decay) < rules.decay_size:
            for copy in table.decay:
                to_come[table.deck[copy]] += 1
        moons: i64 = 0
        for card in rules.cards:
            if card.kind == MOON:
                moons += to_come[card.index]
        self._nights_expected = SHARE * float(min(moons, len(table.night_deck)))

    def chance(self, species: Card, needed: i64) -> float:
        """The chance of getting at least so many more mushrooms of a species."""
        if needed <= 0:
            return 1.0
        by_day = CHANCE[self._cell(species, needed)]
        with_night = CHANCE[self._cell(species, needed - self.rules.night_mushrooms)]
        night = min(self.next_night[species.index] * self._nights_expected, 1.0)
        return by_day + night * (with_night - by_day)

    def growth(self, species: Card, needed: i64) -> float:
        """The day cards expected still, counting none unless at least so many come."""
        return GROWTH[self._cell(species, needed)]

    def added(self, species: Card, held: i64, more: i64) -> float:
        """What some more mushrooms add to the expected points of a set."""
        needed = self.rules.cook_minimum - held
        before = float(held) * self.chance(species, needed)
        after = float(held + more) * self.chance(species, needed - more)
        return float(species.points) * (after - before)

    def worth(self, card: Card, mushrooms: vec[i64], game_left: float) -> float:
        """Roughly what a card adds to a hand with these mushrooms."""
        if card.kind == MUSHROOM:
            self.to_come[card.index] -= 1
            added = self.added(card, mushrooms[card.index], 1)
            self.to_come[card.index] += 1
            return added
        if card.kind == SEASONING:
            return SEASONING_SHARE * float(card.points) * game_left
        if card.kind == PAN:
            return PAN_WORTH
        if card.kind == BASKET:
            return BASKET_WORTH * game_left
        return POISON_WORTH if card.kind == POISON else MOON_WORTH

    def _cell(self, species: Card, needed: i64) -> i64:
        copies = min(max(self.to_come[species.index], 0), MOST)
        return copies * (MOST + 1) + min(max(needed, 0), MOST)
