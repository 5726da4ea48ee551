"""Measures of a player's position, on the field as it is or as an action would leave it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from simkit.games.pilzfest.cards import SEEN
from simkit.games.pilzfest.field import Field, board_of, owner_of
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.networks import Networks
from simkit.games.pilzfest.places import distance
from simkit.games.pilzfest.rules import Card
from simkit.games.pilzfest.table import Table

# What is left of a card's worth when so many spores are lacking.
DISCOUNTS: Final = vec[float]([1.0, 0.6, 0.36, 0.22, 0.13, 0.08, 0.05])
MOST_SPORES_SHORT: Final = 6


def discounted_points(card: Card, spores_short: i64) -> float:
    return float(card.points) * DISCOUNTS[min(spores_short, MOST_SPORES_SHORT)]


@final
@mypyc_attr(acyclic=True)
class HandMeasures:
    """How near some cards are to being paid."""

    def __init__(self) -> None:
        self.best = 0.0
        self.second = 0.0
        self.third = 0.0
        self.spores_short: i64 = MOST_SPORES_SHORT
        self.payable: i64 = 0
        self.spendable: i64 = 0
        self.network: i64 = 0

    def reset(self, networks: Networks) -> None:
        self.best = self.second = self.third = 0.0
        self.spores_short = MOST_SPORES_SHORT
        self.payable = 0
        self.spendable = networks.spores
        self.network = networks.largest

    def copy_from(self, other: "HandMeasures") -> None:
        self.best = other.best
        self.second = other.second
        self.third = other.third
        self.spores_short = other.spores_short
        self.payable = other.payable
        self.spendable = other.spendable
        self.network = other.network

    def add(self, card: Card, networks: Networks) -> float:
        """Returns the card's prospect."""
        spores_short = networks.spores_short(card.cost, card.cost.size)
        self.spores_short = min(self.spores_short, spores_short)
        if spores_short == 0:
            self.payable = max(self.payable, card.points)
        value = discounted_points(card, spores_short)
        self.third = max(self.third, min(self.second, value))
        self.second = max(self.second, min(self.best, value))
        self.best = max(self.best, value)
        return value

    def value(self, cards: i64 = 3) -> float:
        """What the best few cards are worth, the best counting most."""
        value = self.best if cards > 0 else 0.0
        if cards > 1:
            value += self.second / 2.0
        return value + self.third / 4.0 if cards > 2 else value


@final
@mypyc_attr(acyclic=True)
class HandChanges:
    """A hand's measures, to be averaged over what chance may bring."""

    def __init__(self) -> None:
        self.readiness = 0.0
        self.value = 0.0
        self.spores_short: i64 = 0
        self.payable: i64 = 0
        self.spendable: i64 = 0
        self.network: i64 = 0
        self.outcomes: i64 = 0

    def clear(self) -> None:
        self.readiness = self.value = 0.0
        self.spores_short = self.payable = self.spendable = self.network = self.outcomes = 0

    def add(self, after: HandMeasures, before: HandMeasures) -> None:
        """Sum up the changes, so that no change is exactly zero."""
        self.readiness += DISCOUNTS[after.spores_short] - DISCOUNTS[before.spores_short]
        self.value += after.value() - before.value()
        self.spores_short += after.spores_short
        self.payable += after.payable - before.payable
        self.spendable += after.spendable - before.spendable
        self.network += after.network - before.network
        self.outcomes += 1


@final
@mypyc_attr(acyclic=True)
class RivalMeasures:
    """How a player stands toward the rivals."""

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
        self.rival_spendable = self.rival_network = 0
        self.rival_value = 0.0
        for rival in range(table.rules.seats):
            if rival != seat:
                networks.compute(field, rival)
                self._hand.reset(networks)
                automata = rival == table.rules.automata
                for copy in table.cards.market if automata else table.players[rival].hand:
                    if table.cards.unseen_since[copy] == SEEN:
                        self._hand.add(table.rules.copies[copy], networks)
                self.rival_spendable += networks.spores
                self.rival_network += networks.largest
                self.rival_value += self._hand.value()

    def measure_threats(self, table: Table, field: Field, seat: i64) -> None:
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
    """Whether a mother is near enough to step onto a place, whatever is in her way."""
    tile = field.mother_tile[seat]
    return (
        tile != NONE
        and distance(field.layout.places[tile], place) <= table.players[seat].mother_moves
    )


def in_rivals_reach(table: Table, field: Field, seat: i64, place: i64) -> bool:
    for rival in range(table.rules.seats):
        if rival != seat and in_reach(table, field, rival, place):
            return True
    return False


def actions_to_finish(table: Table, seat: i64) -> i64:
    """The fewest actions on mushrooms with which a seat can fill its boards."""
    player = table.players[seat]
    per_board = table.rules.sporulations + 2
    actions: i64 = 0
    for board in range(table.rules.boards):
        if player.cards_under[board] == 0:
            actions += (
                per_board
                if player.standing[board] == NONE
                else per_board - 1 - player.counter[board]
            )
    return actions
