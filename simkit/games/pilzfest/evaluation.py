"""Measures of a player's position, on the field as it is or as an action would leave it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from simkit.games.pilzfest.cards import SEEN
from simkit.games.pilzfest.field import Field, board_of, owner_of
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.networks import Networks
from simkit.games.pilzfest.places import distance
from simkit.games.pilzfest.rules import Card, Rules
from simkit.games.pilzfest.table import Table

# The share of a card's points that counts, by the number of spores lacking to pay for it.
DISCOUNTS: Final = vec[float]([1.0, 0.6, 0.36, 0.22, 0.13, 0.08, 0.05])
MOST_SPORES_SHORT: Final = 6
# What a card counts for among a hand's options, by the same number.
OPTIONS: Final = vec[float]([1.0, 0.25, 0.06, 0.015, 0.0, 0.0, 0.0])


def discounted_points(card: Card, spores_short: i64) -> float:
    """Return the points of `card`, discounted for the `spores_short` of paying for it.

    The features call this the card's prospect.
    """
    return float(card.worth) * DISCOUNTS[min(spores_short, MOST_SPORES_SHORT)]


def typical_cards(rules: Rules, count: i64) -> vec[Card]:
    """Return `count` cards that are spread evenly through the deck of `rules`, by cost."""
    deck = sorted(rules.copies, key=lambda card: (card.cost.size, card.worth))
    return vec[Card]([deck[(2 * number + 1) * len(deck) // (2 * count)] for number in range(count)])


@final
@mypyc_attr(acyclic=True)
class HandMeasures:
    """How near a player's networks are to paying for some cards.

    Attributes:
        best: The highest discounted points of any of the cards.
        second: The second highest.
        third: The third highest.
        spores_short: The spores lacking for the card that lacks fewest, at most MOST_SPORES_SHORT.
        options: The number of cards that can be paid for, with the others counted in part.
        payable: The points of the best card that can be paid for now.
        spendable: The number of spores in all the networks.
        network: The number of spores in the largest network.
    """

    def __init__(self) -> None:
        self.best = 0.0
        self.second = 0.0
        self.third = 0.0
        self.options = 0.0
        self.spores_short: i64 = MOST_SPORES_SHORT
        self.payable: i64 = 0
        self.spendable: i64 = 0
        self.network: i64 = 0
        self._discount: i64 = 0

    def reset(self, networks: Networks, discount: i64) -> None:
        """Start again with no cards, with the totals of `networks` and the player's `discount`."""
        self._discount = discount
        self.best = self.second = self.third = self.options = 0.0
        self.spores_short = MOST_SPORES_SHORT
        self.payable = 0
        self.spendable = networks.spores
        self.network = networks.largest

    def copy_from(self, other: "HandMeasures") -> None:
        """Take over all the measures of `other`."""
        self.best = other.best
        self.second = other.second
        self.third = other.third
        self.options = other.options
        self.spores_short = other.spores_short
        self.payable = other.payable
        self.spendable = other.spendable
        self.network = other.network
        self._discount = other._discount

    def add(self, card: Card, networks: Networks) -> float:
        """Add `card`, to be paid from `networks`, and return its discounted points."""
        spores_short = networks.spores_short(card.cost, card.cost.owed(self._discount))
        self.spores_short = min(self.spores_short, spores_short)
        self.options += OPTIONS[min(spores_short, MOST_SPORES_SHORT)]
        if spores_short == 0:
            self.payable = max(self.payable, card.worth)
        value = discounted_points(card, spores_short)
        self.third = max(self.third, min(self.second, value))
        self.second = max(self.second, min(self.best, value))
        self.best = max(self.best, value)
        return value

    def value(self, cards: i64 = 3) -> float:
        """Return the best card's discounted points, plus half the next and a quarter of the third.

        Only the best `cards` cards count.
        """
        value = self.best if cards > 0 else 0.0
        if cards > 1:
            value += self.second / 2.0
        if cards > 2:
            value += self.third / 4.0
        return value


@final
@mypyc_attr(acyclic=True)
class HandChanges:
    """The changes in a hand's measures, summed over equally likely outcomes.

    Dividing a sum by `outcomes` gives the mean. `readiness` sums the changes in the discount of the
    card nearest to being paid. `spores_short` sums the measure itself, not its change.
    """

    def __init__(self) -> None:
        self.readiness = 0.0
        self.value = 0.0
        self.options = 0.0
        self.spores_short: i64 = 0
        self.payable: i64 = 0
        self.spendable: i64 = 0
        self.network: i64 = 0
        self.outcomes: i64 = 0

    def clear(self) -> None:
        """Forget all outcomes."""
        self.readiness = self.value = self.options = 0.0
        self.spores_short = self.payable = self.spendable = self.network = self.outcomes = 0

    def add(self, after: HandMeasures, before: HandMeasures) -> None:
        """Add an outcome in which the hand's measures go from `before` to `after`.

        Differences are summed, rather than values, so that no change gives exactly zero.
        """
        self.readiness += DISCOUNTS[after.spores_short] - DISCOUNTS[before.spores_short]
        self.value += after.value() - before.value()
        self.options += after.options - before.options
        self.spores_short += after.spores_short
        self.payable += after.payable - before.payable
        self.spendable += after.spendable - before.spendable
        self.network += after.network - before.network
        self.outcomes += 1


@final
@mypyc_attr(acyclic=True)
class RivalMeasures:
    """How a player stands toward the rivals. Each method fills in some of the attributes.

    Attributes:
        own_blocked: The number of the player's mushrooms that are blocked.
        blocked: The number of rivals' mushrooms that are blocked.
        finish_blocked: How many of those are on the last board that their owner has to fill.
        rival_spendable: The number of spores that rivals may spend.
        rival_network: The spores in each rival's largest network, summed.
        rival_value: The value of each rival's known cards, summed.
        exposed_spores: The most spores that the player may spend on one tile in a rival's reach.
        exposed_mushrooms: The number of the player's mushrooms in a rival's reach.
        stealable_spores: The most spores that the player would gain on one tile in reach.
        insects_near: The number of insects in the player's reach.
    """

    def __init__(self) -> None:
        self.own_blocked: i64 = 0
        self.blocked: i64 = 0
        self.finish_blocked: i64 = 0
        self.rival_spendable: i64 = 0
        self.rival_network: i64 = 0
        self.rival_value = 0.0
        self.exposed_spores: i64 = 0
        self.exposed_mushrooms: i64 = 0
        self.stealable_spores: i64 = 0
        self.insects_near: i64 = 0
        self._hand: Final = HandMeasures()

    def count_blocks(self, table: Table, field: Field, seat: i64) -> None:
        """Count the blocked mushrooms of `seat` and of its rivals on `field`."""
        self.own_blocked = self.blocked = self.finish_blocked = 0
        for tile in field.mother_tile:
            if tile != NONE and field.is_blocked(tile):
                owner = owner_of(field.mushroom[tile])
                player = table.players[owner]
                if owner == seat:
                    self.own_blocked += 1
                else:
                    self.blocked += 1
                    if (
                        player.boards_left == 1
                        and player.cards_under[board_of(field.mushroom[tile])] == 0
                    ):
                        self.finish_blocked += 1

    def measure_networks(self, table: Table, field: Field, seat: i64, networks: Networks) -> None:
        """Measure what the rivals of `seat` can pay on `field`, with `networks` to work in."""
        self.clear_networks()
        for rival in range(table.rules.seats):
            if rival != seat:
                networks.compute(field, rival)
                self.add_networks(table, rival, networks)

    def clear_networks(self) -> None:
        """Begin to measure networks, which `add_networks` then adds for each rival."""
        self.rival_spendable = self.rival_network = 0
        self.rival_value = 0.0

    def add_networks(self, table: Table, rival: i64, networks: Networks) -> None:
        """Add what `rival` can pay with its `networks`.

        Only the cards that everyone has seen count. The automata's cards are those of the market.
        """
        self._hand.reset(networks, table.players[rival].discount)
        is_automata = rival == table.rules.automata
        for copy in table.cards.market if is_automata else table.players[rival].hand:
            if table.cards.unseen_since[copy] == SEEN:
                self._hand.add(table.rules.copies[copy], networks)
        self.rival_spendable += networks.spores
        self.rival_network += networks.largest
        self.rival_value += self._hand.value()

    def measure_threats(self, table: Table, field: Field, seat: i64) -> None:
        """Measure what the mothers of `seat` and of its rivals could step onto on `field`."""
        self.exposed_spores = self.exposed_mushrooms = self.stealable_spores = self.insects_near = 0
        for tile in range(field.size()):
            if field.mother[tile] != NONE:
                continue
            place = field.layout.places[tile]
            owner = owner_of(field.mushroom[tile])
            spores = field.all_spores(tile)
            spendable = field.spendable(tile, seat)
            if (owner == seat or spendable > self.exposed_spores) and in_rivals_reach(
                table, field, seat, place
            ):
                self.exposed_spores = max(self.exposed_spores, spendable)
                if owner == seat:
                    self.exposed_mushrooms += 1
            if (field.insect[tile] or spores - spendable > self.stealable_spores) and in_reach(
                table, field, seat, place
            ):
                self.stealable_spores = max(self.stealable_spores, spores - spendable)
                if field.insect[tile]:
                    self.insects_near += 1


def in_reach(table: Table, field: Field, seat: i64, place: i64) -> bool:
    """Return whether the mother of `seat` is within a move of `place`, whatever is in her way."""
    tile = field.mother_tile[seat]
    return (
        tile != NONE
        and distance(field.layout.places[tile], place) <= table.players[seat].mother_moves
    )


def in_rivals_reach(table: Table, field: Field, seat: i64, place: i64) -> bool:
    """Return whether the mother of any rival of `seat` is within a move of `place`."""
    for rival in range(table.rules.seats):
        if rival != seat and in_reach(table, field, rival, place):
            return True
    return False


def actions_to_finish(table: Table, seat: i64) -> i64:
    """Return the fewest actions on mushrooms with which `seat` can fill its boards."""
    player = table.players[seat]
    per_board = table.rules.sporulations + 2  # fruiting and decomposing are the other two
    actions: i64 = 0
    for board in range(table.rules.boards):
        if player.cards_under[board] == 0:
            if player.standing[board] == NONE:
                actions += per_board
            else:
                actions += per_board - 1 - player.counter[board]
    return actions
