"""Measures of a hand, as it is or as an action would leave it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.ints import Ints, overwrite
from simkit.games.fungi.counting import Count
from simkit.games.fungi.player import Player
from simkit.games.fungi.rules import MUSHROOM, NIGHT, PAN, SEASONING, Card, Rules


@final
class Outlook:
    """Its measures follow each change to the hand, but for those that `count` works out."""

    def __init__(self, rules: Rules) -> None:
        self.rules: Final = rules
        self._full: Final = float(rules.cook_minimum)
        self.hand: Final = vec[i64]([0] * len(rules.cards))
        self.held: i64 = 0
        self.sticks: i64 = 0
        self.baskets: i64 = 0
        self.empty_pans: i64 = 0
        self.poisoned = False  # on the next turn

        self.pans_held: i64 = 0
        self.species: i64 = 0
        self.face_value: i64 = 0
        self.ready_sets: i64 = 0
        self.ready_points: i64 = 0
        self.near_sets: i64 = 0
        self._sale_value: i64 = 0  # counting lone night cards, whether or not they can be sold
        self.seasoning = 0.0
        self._filled: i64 = 0  # each set's points, times as much of a full set as it has
        self._largest: i64 = 0  # of the sets; kept up only while a seasoning is held
        self._seasonings_held: i64 = 0
        self._changed: Final = Ints()  # the cards to undo

        self.counted_value = 0.0
        self.counted_growth = 0.0
        self.counted_sets = 0.0
        self.counted_seasoning = 0.0
        self.counted_junk = 0.0

    def start_from(self, player: Player) -> None:
        self.sticks = player.sticks
        self.baskets = player.baskets
        self.empty_pans = player.empty_pans
        self.poisoned = player.poison > 1
        own, real = self.hand, player.hand
        for card in range(len(own)):
            if real[card] != own[card]:
                self.change(self.rules.cards[card], real[card] - own[card])
        self._changed.clear()

    def start_as(self, other: "Outlook") -> None:
        overwrite(self.hand, other.hand, len(self.hand))
        self.return_to(other)

    def return_to(self, other: "Outlook") -> None:
        """Undo the changes since it started as the other."""
        for index in range(self._changed.size):
            card = self._changed.at(index)
            self.hand[card] = other.hand[card]
        self._changed.clear()
        self.held = other.held
        self.sticks = other.sticks
        self.baskets = other.baskets
        self.empty_pans = other.empty_pans
        self.poisoned = other.poisoned
        self.pans_held = other.pans_held
        self.species = other.species
        self.face_value = other.face_value
        self.ready_sets = other.ready_sets
        self.ready_points = other.ready_points
        self.near_sets = other.near_sets
        self._sale_value = other._sale_value
        self.seasoning = other.seasoning
        self._filled = other._filled
        self._largest = other._largest
        self._seasonings_held = other._seasonings_held

    def change(self, card: Card, copies: i64) -> None:
        if copies == 0:
            return
        self._changed.add(card.index)
        self.hand[card.index] += copies
        self.held += copies
        if card.kind == MUSHROOM:
            self._grow(card, copies)
        elif card.kind == NIGHT:
            self._grow(self.rules.cards[card.twin], copies * self.rules.night_mushrooms)
        elif card.kind == PAN:
            self.pans_held += copies
        elif card.kind == SEASONING:
            if self._seasonings_held == 0:
                self._find_largest()
            self._seasonings_held += copies
            self._weigh_seasonings()

    def _grow(self, species: Card, growth: i64) -> None:
        mushrooms = self.mushrooms(species)
        self._tally(species, mushrooms - growth, -1)
        self._tally(species, mushrooms, 1)
        if self._seasonings_held == 0:
            return
        largest = self._largest
        if mushrooms > largest:
            self._largest = mushrooms
        elif mushrooms - growth == largest:
            self._find_largest()
        if self._largest != largest:
            self._weigh_seasonings()

    def _find_largest(self) -> None:
        largest: i64 = 0
        for species in self.rules.species:
            largest = max(largest, self.mushrooms(species))
        self._largest = largest

    def _tally(self, species: Card, mushrooms: i64, sign: i64) -> None:
        """Add a set to the measures, or with a sign of -1 take it out."""
        full = self.rules.cook_minimum
        points = sign * species.points * mushrooms
        # Sums of truth values, as branches here could not be predicted.
        ready = i64(mushrooms >= full)
        for_sale = i64(mushrooms >= self.rules.sell_minimum) * (1 - ready)
        self.species += sign * i64(mushrooms > 0)
        self.face_value += points
        self._filled += points * min(mushrooms, full)
        self.near_sets += sign * i64(mushrooms >= max(full - 1, 1))
        self.ready_sets += sign * ready
        self.ready_points += points * ready
        self._sale_value += sign * species.sticks * mushrooms * for_sale

    def _weigh_seasonings(self) -> None:
        largest = self._largest
        self.seasoning = 0.0
        needs: i64 = 0
        for seasoning in self.rules.seasonings:
            for _copy in range(self.hand[seasoning.index]):
                needs += seasoning.needs
                nearness = 1.0 if largest >= needs else float(largest) / float(needs)
                self.seasoning += float(seasoning.points) * nearness * nearness

    def mushrooms(self, species: Card) -> i64:
        return self.hand[species.index] + self.hand[species.twin] * self.rules.night_mushrooms

    def room(self) -> i64:
        return self.rules.limit(self.baskets, self.poisoned) - self.held

    def pans_short(self) -> i64:
        """Negative when there are pans to spare."""
        return self.near_sets - self.empty_pans - self.pans_held

    def counted_pans_short(self) -> float:
        return max(self.counted_sets - float(self.empty_pans + self.pans_held), 0.0)

    def sale_value(self) -> i64:
        """Value the sets that can be sold, but are too small to cook.

        Returns:
            The sticks that they would sell for, if the supply had enough.
        """
        if self.rules.sell_lone_night_card:
            return self._sale_value
        return self._sale_value - self._lone_night_sale_value()

    def _lone_night_sale_value(self) -> i64:
        rules = self.rules
        sticks: i64 = 0
        if rules.sell_minimum <= rules.night_mushrooms < rules.cook_minimum:
            for species in rules.species:
                if self.hand[species.index] == 0 and self.hand[species.twin] == 1:
                    sticks += species.sticks * rules.night_mushrooms
        return sticks

    def set_value(self) -> float:
        return float(self._filled) / self._full

    def count(self, count: Count) -> None:
        rules = self.rules
        self.counted_value = self.counted_growth = self.counted_sets = self.counted_junk = 0.0
        for species in rules.species:
            mushrooms = self.mushrooms(species)
            if mushrooms > 0:
                needed = rules.cook_minimum - mushrooms
                chance = count.chance(species, needed)
                cards = self.hand[species.index] + self.hand[species.twin]
                self.counted_value += float(species.points * mushrooms) * chance
                self.counted_growth += float(species.points) * count.growth(species, needed)
                self.counted_sets += chance
                self.counted_junk += float(cards) * (1.0 - chance)
        self.counted_seasoning = 0.0
        for seasoning in rules.seasonings:
            for copy in range(self.hand[seasoning.index]):
                chance = self._chance_of_set(count, seasoning.needs * (copy + 1))
                self.counted_seasoning += float(seasoning.points) * chance
                self.counted_junk += 1.0 - chance

    def _chance_of_set(self, count: Count, size: i64) -> float:
        none = 1.0
        for species in self.rules.species:
            mushrooms = self.mushrooms(species)
            if mushrooms > 0:
                none *= 1.0 - count.chance(species, size - mushrooms)
        return 1.0 - none

    def turns_to_bank(self) -> i64:
        """The turns that it takes to cook every ready set for which there is a pan."""
        dishes = min(self.ready_sets, self.empty_pans + self.pans_held)
        if self.rules.cook_with_pan_from_hand:
            return dishes
        return dishes + max(dishes - self.empty_pans, 0)

    def bankable(self, turns: i64) -> i64:
        """The points that this hand can cook in so many turns, taking the best dish each time."""
        rules = self.rules
        at_once = min(self.empty_pans, turns)
        later = turns - at_once if rules.cook_with_pan_from_hand else (turns - at_once) // 2
        dishes = min(at_once + min(self.pans_held, later), self.ready_sets)
        if dishes == 0:
            return 0
        if dishes == self.ready_sets and self._seasonings_held == 0:
            return self.ready_points
        hand = self.hand[:] if dishes > 1 else self.hand
        total: i64 = 0
        for cooked in range(dishes):
            best: i64 = 0
            most: i64 = -1
            for species in rules.species:
                points = self._dish(hand, species, False)
                if points > most:
                    best = species.index
                    most = points
            total += most
            if cooked + 1 < dishes:
                self._dish(hand, rules.cards[best], True)
        return total

    def _dish(self, hand: vec[i64], species: Card, cook: bool) -> i64:
        """The points of a whole set with the seasonings that it carries, the dearest first."""
        rules = self.rules
        carries = hand[species.index] + hand[species.twin] * rules.night_mushrooms
        if carries < rules.cook_minimum:
            return 0
        points = species.points * carries
        for seasoning in rules.dearest_seasonings:
            for _copy in range(hand[seasoning.index]):
                if seasoning.needs <= carries:
                    carries -= seasoning.needs
                    points += seasoning.points
                    if cook:
                        hand[seasoning.index] -= 1
        if cook:
            hand[species.index] = hand[species.twin] = 0
        return points
