"""Measures of a hand, as it is or as an action would leave it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.games.fungi.counting import Count
from simkit.games.fungi.player import Player
from simkit.games.fungi.rules import Card, Rules


@final
class Outlook:
    def __init__(self, rules: Rules) -> None:
        self.rules: Final = rules
        self.hand = vec[i64]()
        self.held: i64 = 0
        self.sticks: i64 = 0
        self.baskets: i64 = 0
        self.empty_pans: i64 = 0
        self.poisoned = False  # on the next turn

        self.pans_held: i64 = 0
        self.species: i64 = 0
        self.face_value: i64 = 0
        self.set_value = 0.0
        self.ready_sets: i64 = 0
        self.ready_points: i64 = 0
        self.near_sets: i64 = 0
        self.sale_value: i64 = 0
        self.seasoning = 0.0

        self.counted_value = 0.0
        self.counted_growth = 0.0
        self.counted_sets = 0.0
        self.counted_seasoning = 0.0
        self.counted_junk = 0.0

    def start_from(self, player: Player) -> None:
        self.hand = player.hand[:]
        self.held = player.held
        self.sticks = player.sticks
        self.baskets = player.baskets
        self.empty_pans = player.empty_pans
        self.poisoned = player.poison > 1

    def change(self, card: i64, copies: i64) -> None:
        self.hand[card] += copies
        self.held += copies

    def mushrooms(self, species: Card) -> i64:
        return self.hand[species.index] + self.hand[species.twin] * self.rules.night_mushrooms

    def room(self) -> i64:
        return self.rules.limit(self.baskets, self.poisoned) - self.held

    def pans_short(self) -> i64:
        """Negative when there are pans to spare."""
        return self.near_sets - self.empty_pans - self.pans_held

    def counted_pans_short(self) -> float:
        return max(self.counted_sets - float(self.empty_pans + self.pans_held), 0.0)

    def measure(self) -> None:
        rules = self.rules
        full = rules.cook_minimum
        self.pans_held = self.species = self.face_value = self.sale_value = 0
        self.ready_sets = self.ready_points = self.near_sets = 0
        filled: i64 = 0
        largest: i64 = 0
        for species in rules.species:
            mushrooms = self.mushrooms(species)
            if mushrooms == 0:
                continue
            points = species.points * mushrooms
            self.species += 1
            self.face_value += points
            filled += points * min(mushrooms, full)
            largest = max(largest, mushrooms)
            if mushrooms >= full - 1:
                self.near_sets += 1
            if mushrooms >= full:
                self.ready_sets += 1
                self.ready_points += points
            elif mushrooms >= rules.sell_minimum:
                self.sale_value += species.sticks * mushrooms
        self.set_value = float(filled) / float(full)
        for pan in rules.pans:
            self.pans_held += self.hand[pan.index]
        self.seasoning = 0.0
        needs: i64 = 0
        for seasoning in rules.seasonings:
            for _ in range(self.hand[seasoning.index]):
                needs += seasoning.needs
                nearness = 1.0 if largest >= needs else float(largest) / float(needs)
                self.seasoning += float(seasoning.points) * nearness * nearness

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
        turns_each: i64 = 1 if rules.cook_with_pan_from_hand else 2
        dishes = min(
            at_once + min(self.pans_held, (turns - at_once) // turns_each), self.ready_sets
        )
        if dishes == 0:
            return 0
        hand = self.hand[:]
        total: i64 = 0
        for _ in range(dishes):
            best = rules.species[0]
            most: i64 = -1
            for species in rules.species:
                points = self._dish(hand, species, False)
                if points > most:
                    best = species
                    most = points
            total += self._dish(hand, best, True)
        return total

    def _dish(self, hand: vec[i64], species: Card, cook: bool) -> i64:
        """The points of a whole set with the seasonings that it carries, the dearest first."""
        rules = self.rules
        carries = hand[species.index] + hand[species.twin] * rules.night_mushrooms
        if carries < rules.cook_minimum:
            return 0
        points = species.points * carries
        for seasoning in rules.dearest_seasonings:
            for _ in range(hand[seasoning.index]):
                if seasoning.needs <= carries:
                    carries -= seasoning.needs
                    points += seasoning.points
                    if cook:
                        hand[seasoning.index] -= 1
        if cook:
            hand[species.index] = hand[species.twin] = 0
        return points
