"""A player's networks, and what each can pay."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.ints import Ints, overwrite
from simkit.games.pilzfest.cost import Cost, purse_of, size_of
from simkit.games.pilzfest.field import Field
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.places import EDGES
from simkit.games.pilzfest.rules import Rules


@final
class Network:
    def __init__(self) -> None:
        self.purse: i64 = 0
        self.on_sites: i64 = 0  # the part of the purse that is on tiles with no mushroom
        self.pieces: i64 = 0
        self.size: i64 = 0  # the spores that it can pay with

    def clear(self) -> None:
        self.purse = self.on_sites = self.pieces = 0

    def absorb(self, other: "Network") -> None:
        self.purse += other.purse
        self.on_sites += other.on_sites
        self.pieces += other.pieces

    def tally(self, field: Field, tile: i64, seat: i64, sign: i64) -> None:
        """Add what is on one of its tiles, or with a sign of -1 take it out."""
        controlled = field.controller(tile) == seat
        spores = field.all_spores(tile) if controlled else field.spores(tile, seat)
        if controlled:
            self.pieces += sign
        if spores > 0:
            purse = sign * purse_of(field.layout.colours[tile], spores)
            self.purse += purse
            if field.mushroom[tile] == NONE:
                self.on_sites += purse

    def pays_as(self, other: "Network") -> bool:
        return (
            self.size == other.size
            and self.purse == other.purse
            and self.on_sites == other.on_sites
        )

    def short(self, cost: Cost, owed: i64) -> i64:
        """The spores that it lacks to pay so many of a cost's symbols.

        Any usable spore can be part of a full payment, so one on a free tile is all that the
        piece needs.
        """
        if self.size == 0:
            return owed
        short = max(owed - cost.payable(self.purse), 0)
        if short == 0 and self.on_sites & cost.digits == 0:
            return 1
        return short


@final
class Networks:
    """The latest survey. Its lists are used again by the next, as surveys are very many."""

    def __init__(self, most_tiles: i64, needs_piece: bool, rival_spores_cut: bool) -> None:
        self._needs_piece: Final = needs_piece
        self._rival_spores_cut: Final = rival_spores_cut
        # A network that has been joined to another stays in the list, empty.
        self._networks: Final = vec[Network]([Network() for _ in range(most_tiles)])
        self._count: i64 = 0
        self._nowhere: Final = vec[i64]([NONE] * most_tiles)
        self._of_tile: Final = self._nowhere[:]
        self._seat: i64 = NONE
        self.largest: i64 = 0
        self.spores: i64 = 0

    def survey(self, field: Field, seat: i64) -> None:
        self._seat = seat
        self._count = 0
        overwrite(self._of_tile, self._nowhere, field.size())
        if self._rival_spores_cut:
            self._join_around_shared_tiles(field)
        else:
            for tile in range(field.size()):
                if field.is_networked(tile, seat):
                    self._join(field, tile)
        self._sum_up()

    def _join_around_shared_tiles(self, field: Field) -> None:
        """Make each shared tile a network by itself, last, so that no other tile joins it."""
        seat = self._seat
        for tile in range(field.size()):
            if field.is_networked(tile, seat) and not field.is_shared(tile, seat):
                self._join(field, tile)
        for tile in range(field.size()):
            if field.is_shared(tile, seat):
                network = self._networks[self._count]
                network.clear()
                network.tally(field, tile, seat, 1)
                self._of_tile[tile] = self._count
                self._count += 1

    def amend(self, known: "Networks", before: Field, after: Field, changed: Ints) -> None:
        """Survey a field that differs on only a few tiles from one whose networks are known."""
        if self._rival_spores_cut:  # then a tile can be cut off or joined, and still be the seat's
            self.survey(after, known._seat)
            return
        self._start_as(known, before.size())
        seat = self._seat
        for index in range(changed.size):
            tile = changed.at(index)
            if self._of_tile[tile] == NONE:
                if after.is_networked(tile, seat):
                    self._join(after, tile)
                continue
            network = self._networks[self._of_tile[tile]]
            network.tally(before, tile, seat, -1)
            if after.is_networked(tile, seat):
                network.tally(after, tile, seat, 1)
            elif self._links(after, tile) <= 1:
                self._of_tile[tile] = NONE
            else:  # the network may have fallen apart
                self.survey(after, seat)
                return
        self._sum_up()

    def _start_as(self, other: "Networks", tiles: i64) -> None:
        self._seat = other._seat
        self._count = other._count
        for number in range(self._count):
            network = self._networks[number]
            network.clear()
            network.absorb(other._networks[number])
        overwrite(self._of_tile, other._of_tile, tiles)

    def _join(self, field: Field, tile: i64) -> None:
        """Add a tile, making one network of all that it touches, under the lowest number."""
        number = self._count
        for edge in range(EDGES):
            beyond = self._beyond(field, tile, edge)
            if beyond != NONE and beyond != number:
                if number != self._count:
                    self._merge(min(number, beyond), max(number, beyond), field.size())
                number = min(number, beyond)
        network = self._networks[number]
        if number == self._count:
            network.clear()
            self._count += 1
        self._of_tile[tile] = number
        network.tally(field, tile, self._seat, 1)

    def _merge(self, kept: i64, emptied: i64, tiles: i64) -> None:
        self._networks[kept].absorb(self._networks[emptied])
        self._networks[emptied].clear()
        for tile in range(tiles):
            if self._of_tile[tile] == emptied:
                self._of_tile[tile] = kept

    def _beyond(self, field: Field, tile: i64, edge: i64) -> i64:
        """The number of the network across an edge, or NONE."""
        neighbour = field.layout.neighbour(tile, edge)
        return neighbour if neighbour == NONE else self._of_tile[neighbour]

    def _links(self, field: Field, tile: i64) -> i64:
        links: i64 = 0
        for edge in range(EDGES):
            if self._beyond(field, tile, edge) != NONE:
                links += 1
        return links

    def _sum_up(self) -> None:
        self.largest = self.spores = 0
        for number in range(self._count):
            network = self._networks[number]
            network.size = size_of(network.purse)
            if self._needs_piece and network.pieces == 0:
                network.size = 0
            self.spores += network.size
            self.largest = max(self.largest, network.size)

    def pays_as(self, known: "Networks") -> bool:
        """Whether an amendment has left all that can be paid as it was."""
        if self.spores != known.spores:
            return False
        for number in range(known._count):
            if not self._networks[number].pays_as(known._networks[number]):
                return False
        return True

    def richest_purse(self) -> i64:
        for number in range(self._count):
            if self._networks[number].size == self.largest > 0:
                return self._networks[number].purse
        return 0

    def short(self, cost: Cost, owed: i64) -> i64:
        """The spores lacking for so many of a cost's symbols, in the network that lacks fewest."""
        short = owed
        for number in range(self._count):
            network = self._networks[number]
            if owed - network.size < short:
                short = min(short, network.short(cost, owed))
        return short

    def can_pay(self, cost: Cost, owed: i64) -> bool:
        return self.largest >= owed and self.short(cost, owed) == 0

    def is_site(self, field: Field, tile: i64, cost: Cost, owed: i64) -> bool:
        """Whether some legal payment lets the piece go on this tile."""
        return (
            field.spendable(tile, self._seat) > 0
            and field.mushroom[tile] == NONE
            and cost.takes(0, field.layout.colours[tile])
            and self._networks[self._of_tile[tile]].short(cost, owed) == 0
        )

    def tiles_with(self, field: Field, tile: i64) -> vec[i64]:
        """The whole network of a tile."""
        tiles = vec[i64]()
        for other in range(field.size()):
            if self._of_tile[other] == self._of_tile[tile]:
                tiles = append(tiles, other)
        return tiles


def new_networks(rules: Rules) -> Networks:
    """Make the working space in which networks are surveyed.

    Args:
        rules: The rules that say how many tiles there are, and what makes a network.

    Returns:
        Networks with nothing surveyed yet.
    """
    tiles = len(rules.tile_colours)
    return Networks(tiles, rules.network_needs_piece, rules.rival_spores_cut_network)
