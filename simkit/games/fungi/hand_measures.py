"""Measures of a hand, as it is or as an action would leave it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.ints import Ints, overwrite
from simkit.games.fungi.card_counting import CardCounter
from simkit.games.fungi.player import Player
from simkit.games.fungi.rules import MUSHROOM, NIGHT, PAN, SEASONING, Card, Rules


@final
class HandMeasures:
    """A hand, and the numbers about it from which the features are computed.

    A set is all the mushrooms of one species in the hand, and it is ready when it is big enough to
    cook. `change` keeps the measures up to date, except for those named `counted_...`, which
    `update_counted` computes. Wild cards are in no set, until `lend_wilds` counts them in one.

    Args:
        rules: The rules of the game.

    Attributes:
        hand: The copies of each card in the hand, by card index.
        hand_size: The number of cards in the hand.
        sticks: The player's sticks.
        baskets: The player's baskets.
        empty_pans: The pans that are laid and empty.
        poisoned: Whether the player will be poisoned on their next turn.
        pans_held: The pans in the hand.
        species_held: The number of different species in the hand.
        face_value: The points of all the mushrooms in the hand.
        ready_sets: The number of ready sets.
        ready_points: The points of the ready sets, without seasonings.
        nearly_ready_sets: The number of sets that are ready or one mushroom short.
        seasoning_value: The seasonings' points, scaled by how near the largest set is to carrying
            each.
        counted_value: The points of the sets, each scaled by its chance of becoming ready.
        counted_growth: The points that cards still to come are expected to add to the sets.
        counted_sets: The number of sets that are expected to become ready.
        counted_seasoning: The seasonings' points, scaled by the chance that a set carries each.
        counted_junk: The number of cards that are expected never to be cooked.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules: Final = rules
        self._cook_minimum: Final = float(rules.cook_minimum)
        self.hand: Final = vec[i64]([0] * len(rules.cards))
        self.hand_size: i64 = 0
        self.sticks: i64 = 0
        self.baskets: i64 = 0
        self.empty_pans: i64 = 0
        self.poisoned = False
        self._extra_room: i64 = 0
        self._wilds_lent: i64 = 0
        self._lent_to: i64 = 0  # the card index of a species

        self.pans_held: i64 = 0
        self.species_held: i64 = 0
        self.face_value: i64 = 0
        self.ready_sets: i64 = 0
        self.ready_points: i64 = 0
        self.nearly_ready_sets: i64 = 0
        # This includes lone night cards, whether or not the rules let them be sold.
        self._sale_value: i64 = 0
        self.seasoning_value = 0.0
        # The sum of each set's points times its size, with the size capped at `cook_minimum`.
        self._weighted_points: i64 = 0
        self._largest_set: i64 = 0  # up to date only while a seasoning is held
        self._seasonings_held: i64 = 0
        self._changed_cards: Final = Ints()  # the cards that `reset_to` must restore

        self._counted_species: Final = Ints()  # the card index of each that is held
        self.counted_value = 0.0
        self.counted_growth = 0.0
        self.counted_sets = 0.0
        self.counted_seasoning = 0.0
        self.counted_junk = 0.0

    def load_player(self, player: Player) -> None:
        """Measure the hand, sticks and display that `player` has now."""
        self.sticks = player.sticks
        self.baskets = player.baskets
        self.empty_pans = player.empty_pans
        self.poisoned = player.poison_turns_left > 1
        self._extra_room = player.extra_room
        hand = self.hand
        player_hand = player.hand
        for card in range(len(hand)):
            if player_hand[card] != hand[card]:
                self.change(self.rules.cards[card], player_hand[card] - hand[card])
        self._changed_cards.clear()

    def copy_from(self, other: "HandMeasures") -> None:
        """Take over the hand and the measures of `other`, except for the counted ones."""
        overwrite(self.hand, other.hand, len(self.hand))
        self._extra_room = other._extra_room
        self.reset_to(other)

    def reset_to(self, other: "HandMeasures") -> None:
        """Undo all changes since `copy_from(other)`. This is faster than copying again."""
        for index in range(self._changed_cards.size):
            card = self._changed_cards.at(index)
            self.hand[card] = other.hand[card]
        self._changed_cards.clear()
        self.hand_size = other.hand_size
        self.sticks = other.sticks
        self.baskets = other.baskets
        self.empty_pans = other.empty_pans
        self.poisoned = other.poisoned
        self.pans_held = other.pans_held
        self.species_held = other.species_held
        self.face_value = other.face_value
        self.ready_sets = other.ready_sets
        self.ready_points = other.ready_points
        self.nearly_ready_sets = other.nearly_ready_sets
        self._sale_value = other._sale_value
        self.seasoning_value = other.seasoning_value
        self._weighted_points = other._weighted_points
        self._largest_set = other._largest_set
        self._seasonings_held = other._seasonings_held

    def change(self, card: Card, copies: i64) -> None:
        """Add `copies` copies of `card` to the hand, or remove them if the number is negative."""
        if copies == 0:
            return
        self._changed_cards.add(card.index)
        self.hand[card.index] += copies
        self.hand_size += copies
        if card.kind == MUSHROOM:
            self._resize_set(card, copies)
        elif card.kind == NIGHT:
            species = self.rules.cards[card.counterpart]
            self._resize_set(species, copies * self.rules.night_mushrooms)
        elif card.kind == PAN:
            self.pans_held += copies
        elif card.kind == SEASONING:
            if self._seasonings_held == 0:
                self._find_largest_set()
            self._seasonings_held += copies
            self._update_seasoning_value()

    def lend_wilds(self) -> None:
        """Count the wild cards as day cards of the species to which they add most."""
        wilds: i64 = 0
        for wild in self.rules.wilds:
            wilds += self.hand[wild.index]
        best: i64 = -1
        for species in self.rules.species:
            held = self.mushrooms(species)
            gain = species.points * (self._set_weight(held + wilds) - self._set_weight(held))
            if held > 0 and gain > best:
                best = gain
                self._lent_to = species.index
        self._wilds_lent = wilds if best >= 0 else i64(0)
        self._change_lent(self._lent_to, self._wilds_lent)

    def take_back_wilds(self, lender: "HandMeasures") -> None:
        """Undo the last `lend_wilds` of `lender`, which is this hand or the one it was reset to."""
        self._change_lent(lender._lent_to, -lender._wilds_lent)

    def _change_lent(self, species: i64, wilds: i64) -> None:
        self.change(self.rules.cards[species], wilds)
        self.hand_size -= wilds

    def _set_weight(self, mushrooms: i64) -> i64:
        """Return how much a set of so many `mushrooms` counts. One that is ready counts double."""
        cook_minimum = self.rules.cook_minimum
        return mushrooms * (2 * cook_minimum if mushrooms >= cook_minimum else mushrooms)

    def _resize_set(self, species: Card, growth: i64) -> None:
        """Update the measures after the set of `species` has changed by `growth` mushrooms."""
        mushrooms = self.mushrooms(species)
        self._tally_set(species, mushrooms - growth, mushrooms)
        if self._seasonings_held == 0:
            return
        largest = self._largest_set
        if mushrooms > largest:
            self._largest_set = mushrooms
        elif mushrooms - growth == largest:
            self._find_largest_set()
        if self._largest_set != largest:
            self._update_seasoning_value()

    def _find_largest_set(self) -> None:
        largest: i64 = 0
        for species in self.rules.species:
            largest = max(largest, self.mushrooms(species))
        self._largest_set = largest

    def _tally_set(self, species: Card, old: i64, new: i64) -> None:
        """Count the set of `species` as having `new` mushrooms in place of `old`."""
        to_cook, to_sell = self.rules.cook_minimum, self.rules.sell_minimum
        nearly = max(to_cook - 1, 1)
        # Multiplying by 0 or 1 is faster here than an `if`, which the processor cannot predict.
        was_ready, is_ready = i64(old >= to_cook), i64(new >= to_cook)
        was_for_sale = i64(old >= to_sell) * (1 - was_ready)
        is_for_sale = i64(new >= to_sell) * (1 - is_ready)
        points = species.points
        self.species_held += i64(new > 0) - i64(old > 0)
        self.face_value += points * (new - old)
        self._weighted_points += points * (new * min(new, to_cook) - old * min(old, to_cook))
        self.nearly_ready_sets += i64(new >= nearly) - i64(old >= nearly)
        self.ready_sets += is_ready - was_ready
        self.ready_points += points * (new * is_ready - old * was_ready)
        self._sale_value += species.sticks * (new * is_for_sale - old * was_for_sale)

    def _update_seasoning_value(self) -> None:
        largest = self._largest_set
        self.seasoning_value = 0.0
        needs: i64 = 0
        for seasoning in self.rules.seasonings:
            for _copy in range(self.hand[seasoning.index]):
                needs += seasoning.needs
                nearness = 1.0 if largest >= needs else float(largest) / float(needs)
                self.seasoning_value += float(seasoning.points) * nearness * nearness

    def mushrooms(self, species: Card) -> i64:
        """Return how many mushrooms of `species` the day and night cards in the hand count as."""
        night_cards = self.hand[species.counterpart]
        return self.hand[species.index] + night_cards * self.rules.night_mushrooms

    def room(self) -> i64:
        """Return the free places in the hand on the next turn, negative if it is over the limit."""
        return self.rules.limit(self.baskets, self._extra_room, self.poisoned) - self.hand_size

    def pans_short(self) -> i64:
        """Return how many pans the nearly ready sets lack, negative if there are pans to spare."""
        return self.nearly_ready_sets - self.empty_pans - self.pans_held

    def counted_pans_short(self) -> float:
        """Return how many of the sets that are expected to become ready have no pan."""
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
                if self.hand[species.index] == 0 and self.hand[species.counterpart] == 1:
                    sticks += species.sticks * rules.night_mushrooms
        return sticks

    def set_value(self) -> float:
        """Return the points of all sets, each scaled by how near it is to being ready."""
        return float(self._weighted_points) / self._cook_minimum

    def update_counted(self, counter: CardCounter) -> None:
        """Compute the `counted_...` measures from the cards that `counter` says are to come."""
        rules = self.rules
        self.counted_value = self.counted_growth = self.counted_sets = self.counted_junk = 0.0
        self._counted_species.clear()
        for species in rules.species:
            mushrooms = self.mushrooms(species)
            if mushrooms > 0:
                self._counted_species.add(species.index)
                needed = rules.cook_minimum - mushrooms
                chance = counter.chance_of_gaining(species, needed)
                cards = self.hand[species.index] + self.hand[species.counterpart]
                self.counted_value += float(species.points * mushrooms) * chance
                growth = counter.expected_growth(species, needed)
                self.counted_growth += float(species.points) * growth
                self.counted_sets += chance
                self.counted_junk += float(cards) * (1.0 - chance)
        self.counted_seasoning = 0.0
        for seasoning in rules.seasonings:
            for copy in range(self.hand[seasoning.index]):
                chance = self._chance_of_set(counter, seasoning.needs * (copy + 1))
                self.counted_seasoning += float(seasoning.points) * chance
                self.counted_junk += 1.0 - chance

    def _chance_of_set(self, counter: CardCounter, size: i64) -> float:
        """Return the chance that at least one set in the hand grows to `size` mushrooms."""
        chance_of_none = 1.0
        for index in range(self._counted_species.size):
            species = self.rules.cards[self._counted_species.at(index)]
            needed = size - self.mushrooms(species)
            chance_of_none *= 1.0 - counter.chance_of_gaining(species, needed)
        return 1.0 - chance_of_none

    def turns_to_cook_all(self) -> i64:
        """Return the turns that it takes to cook every ready set for which there is a pan."""
        dishes = min(self.ready_sets, self.empty_pans + self.pans_held)
        if self.rules.cook_with_pan_from_hand:
            return dishes
        return dishes + max(dishes - self.empty_pans, 0)

    def cookable_points(self, turns: i64) -> i64:
        """Return the points that the hand can cook in `turns` turns, the best dish first."""
        rules = self.rules
        in_laid_pans = min(self.empty_pans, turns)
        in_held_pans = turns - in_laid_pans
        if not rules.cook_with_pan_from_hand:
            in_held_pans = in_held_pans // 2  # each takes a turn to lay and a turn to cook
        dishes = min(in_laid_pans + min(self.pans_held, in_held_pans), self.ready_sets)
        if dishes == 0:
            return 0
        if dishes == self.ready_sets and self._seasonings_held == 0:
            return self.ready_points
        hand = self.hand[:] if dishes > 1 else self.hand
        total: i64 = 0
        for dish in range(dishes):
            best_species: i64 = 0
            best_points: i64 = -1
            for species in rules.species:
                points = self._dish_points(hand, species, False)
                if points > best_points:
                    best_species = species.index
                    best_points = points
            total += best_points
            if dish + 1 < dishes:
                self._dish_points(hand, rules.cards[best_species], True)
        return total

    def _dish_points(self, hand: vec[i64], species: Card, remove_cards: bool) -> i64:
        """Return the points for cooking all of `species` in `hand`, or 0 if there are too few.

        The dish gets as many seasonings as it can carry, those with the most points first. If
        `remove_cards` is true, its cards are removed from `hand`.
        """
        rules = self.rules
        spare_mushrooms = hand[species.index] + hand[species.counterpart] * rules.night_mushrooms
        if spare_mushrooms < rules.cook_minimum:
            return 0
        points = species.points * spare_mushrooms
        for seasoning in rules.seasonings_by_points:
            for _copy in range(hand[seasoning.index]):
                if seasoning.needs <= spare_mushrooms:
                    spare_mushrooms -= seasoning.needs
                    points += seasoning.points
                    if remove_cards:
                        hand[seasoning.index] -= 1
        if remove_cards:
            hand[species.index] = hand[species.counterpart] = 0
        return points
