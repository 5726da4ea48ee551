"""A player's networks, and what each can pay."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.ints import Ints, overwrite
from simkit.games.pilzfest.cost import Cost
from simkit.games.pilzfest.field import Field
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.places import EDGES
from simkit.games.pilzfest.rules import Rules
from simkit.games.pilzfest.spore_counts import pack_count, sum_counts


@final
class Network:
    """The totals of one network, which is a connected group of a player's tiles.

    Attributes:
        counts: The spores that the player may spend in it, packed by the colour of their tiles.
        free_counts: The part of `counts` that is on tiles with no mushroom.
        pieces: The number of its tiles that the player controls.
        size: The number of spores that it can pay with.
    """

    def __init__(self) -> None:
        self.counts: i64 = 0
        self.free_counts: i64 = 0
        self.pieces: i64 = 0
        self.size: i64 = 0

    def clear(self) -> None:
        """Set the counts of spores and pieces to zero."""
        self.counts = self.free_counts = self.pieces = 0

    def add_counts(self, other: "Network") -> None:
        """Add the spores and pieces of the network `other` to this one."""
        self.counts += other.counts
        self.free_counts += other.free_counts
        self.pieces += other.pieces

    def count_tile(self, field: Field, tile: i64, seat: i64, sign: i64) -> None:
        """Add what `seat` has on `tile` of `field` if `sign` is 1, or subtract it if it is -1."""
        controlled = field.controller(tile) == seat
        spores = field.all_spores(tile) if controlled else field.spores(tile, seat)
        self.pieces += sign * i64(controlled)
        self.count_spores(field, tile, sign * spores)

    def count_spores(self, field: Field, tile: i64, spores: i64) -> None:
        """Add so many `spores` on `tile` of `field`."""
        counts = pack_count(field.layout.colours[tile], spores)
        self.counts += counts
        self.free_counts += counts * i64(field.mushroom[tile] == NONE)

    def pays_same_as(self, other: "Network") -> bool:
        """Return whether this network has the same spores to pay with as `other`."""
        return (
            self.size == other.size
            and self.counts == other.counts
            and self.free_counts == other.free_counts
        )

    def spores_short(self, cost: Cost, spores_owed: i64) -> i64:
        """Return how many spores the network lacks to pay `spores_owed` symbols of `cost`.

        The mushroom also needs a tile that is paid from and has no mushroom. Any usable spore can
        be part of a full payment, so one usable spore on such a tile is enough.
        """
        if self.size == 0:
            return spores_owed
        spores_short = max(spores_owed - cost.payable(self.counts), 0)
        if spores_short == 0 and self.free_counts & cost.colour_mask == 0:
            return 1
        return spores_short


@final
class Networks:
    """All the networks of one seat, as they were last computed.

    Networks are computed very often, so one object is filled again and again without allocating.

    Args:
        most_tiles: The most tiles that a field can have.
        needs_piece: The rule value `network_needs_piece`.
        rival_spores_cut: The rule value `rival_spores_cut_network`.

    Attributes:
        largest: The number of spores that the largest network can pay with.
        spores: The number of spores that all the networks together can pay with.
    """

    def __init__(self, most_tiles: i64, needs_piece: bool, rival_spores_cut: bool) -> None:
        self._needs_piece: Final = needs_piece
        self._rival_spores_cut: Final = rival_spores_cut
        # A network that has been joined to another stays in the list, empty.
        self._networks: Final = vec[Network]([Network() for _ in range(most_tiles)])
        self._count: i64 = 0
        self._no_networks: Final = vec[i64]([NONE] * most_tiles)
        self._network_of_tile: Final = self._no_networks[:]
        self._seat: i64 = NONE
        self.largest: i64 = 0
        self.spores: i64 = 0

    def compute(self, field: Field, seat: i64) -> None:
        """Find the networks of `seat` on `field`, replacing those found before."""
        self._seat = seat
        self._count = 0
        overwrite(self._network_of_tile, self._no_networks, field.size())
        cuts = self._rival_spores_cut
        for tile in range(field.size()):
            if field.is_networked(tile, seat) and not (cuts and field.is_shared(tile, seat)):
                self._add_tile(field, tile)
        if cuts:
            self._add_shared_tiles(field)
        self._sum_up()

    def _add_shared_tiles(self, field: Field) -> None:
        """Make each shared tile a network by itself, last, so that no other tile joins it."""
        seat = self._seat
        for tile in range(field.size()):
            if field.is_shared(tile, seat):
                network = self._networks[self._count]
                network.clear()
                network.count_tile(field, tile, seat, 1)
                self._network_of_tile[tile] = self._count
                self._count += 1

    def compute_from(
        self, original: "Networks", before: Field, after: Field, changed: Ints
    ) -> None:
        """Find the networks of a changed field, reusing those known from before the change.

        Args:
            original: The networks of one seat on `before`.
            before: The field before the change.
            after: The field after the change.
            changed: The few tiles on which the two fields differ.
        """
        if self._rival_spores_cut:
            # A tile can then be cut off or joined while it stays the seat's, so start afresh.
            self.compute(after, original._seat)
            return
        self._copy_from(original, before.size())
        seat = self._seat
        for index in range(changed.size):
            tile = changed.at(index)
            if self._network_of_tile[tile] == NONE:
                if after.is_networked(tile, seat):
                    self._add_tile(after, tile)
                continue
            network = self._networks[self._network_of_tile[tile]]
            network.count_tile(before, tile, seat, -1)
            if after.is_networked(tile, seat):
                network.count_tile(after, tile, seat, 1)
            elif self._count_links(after, tile) <= 1:
                self._network_of_tile[tile] = NONE
            else:  # the network may have fallen apart
                self.compute(after, seat)
                return
        self._sum_up()

    def compute_after_wind(self, original: "Networks", field: Field, tiles: Ints) -> None:
        """Find the networks on `field`, where `tiles` each have one more spore of the seat.

        The `original` networks are those from before the spores fell.
        """
        if self._rival_spores_cut:
            self.compute(field, original._seat)
            return
        self._copy_from(original, field.size())
        for index in range(tiles.size):
            tile = tiles.at(index)
            if self._network_of_tile[tile] != NONE:
                self._networks[self._network_of_tile[tile]].count_spores(field, tile, 1)
            elif field.is_networked(tile, self._seat):
                self._add_tile(field, tile)
        self._sum_up()

    def _copy_from(self, other: "Networks", tiles: i64) -> None:
        self._seat = other._seat
        self._count = other._count
        for number in range(self._count):
            network = self._networks[number]
            network.clear()
            network.add_counts(other._networks[number])
        overwrite(self._network_of_tile, other._network_of_tile, tiles)

    def _add_tile(self, field: Field, tile: i64) -> None:
        """Add a tile, making one network of all that it touches, under the lowest number."""
        number = self._count
        for edge in range(EDGES):
            adjacent = self._network_across(field, tile, edge)
            if adjacent != NONE and adjacent != number:
                if number != self._count:
                    self._merge(min(number, adjacent), max(number, adjacent), field.size())
                number = min(number, adjacent)
        network = self._networks[number]
        if number == self._count:
            network.clear()
            self._count += 1
        self._network_of_tile[tile] = number
        network.count_tile(field, tile, self._seat, 1)

    def _merge(self, kept: i64, emptied: i64, tiles: i64) -> None:
        self._networks[kept].add_counts(self._networks[emptied])
        self._networks[emptied].clear()
        for tile in range(tiles):
            if self._network_of_tile[tile] == emptied:
                self._network_of_tile[tile] = kept

    def _network_across(self, field: Field, tile: i64, edge: i64) -> i64:
        """Return the number of the network across `edge` of `tile`, or NONE."""
        neighbour = field.layout.neighbour(tile, edge)
        return neighbour if neighbour == NONE else self._network_of_tile[neighbour]

    def _count_links(self, field: Field, tile: i64) -> i64:
        """Return how many neighbours of `tile` are in a network."""
        links: i64 = 0
        for edge in range(EDGES):
            if self._network_across(field, tile, edge) != NONE:
                links += 1
        return links

    def _sum_up(self) -> None:
        self.largest = self.spores = 0
        for number in range(self._count):
            network = self._networks[number]
            network.size = sum_counts(network.counts)
            if self._needs_piece and network.pieces == 0:
                network.size = 0
            self.spores += network.size
            self.largest = max(self.largest, network.size)

    def pays_same_as(self, original: "Networks") -> bool:
        """Return whether these networks, computed from `original`, can pay just what it can."""
        if self.spores != original.spores:
            return False
        for number in range(original._count):
            if not self._networks[number].pays_same_as(original._networks[number]):
                return False
        return True

    def counts_of_largest(self) -> i64:
        """Return the spores of the largest network, packed by colour, or 0 if none can pay."""
        for number in range(self._count):
            if self._networks[number].size == self.largest and self.largest > 0:
                return self._networks[number].counts
        return 0

    def spores_short(self, cost: Cost, spores_owed: i64) -> i64:
        """Return the fewest spores that any network lacks for `spores_owed` symbols of `cost`."""
        spores_short = spores_owed
        for number in range(self._count):
            network = self._networks[number]
            if spores_owed - network.size < spores_short:
                spores_short = min(spores_short, network.spores_short(cost, spores_owed))
        return spores_short

    def can_pay(self, cost: Cost, spores_owed: i64) -> bool:
        """Return whether some network can pay `spores_owed` symbols of `cost`."""
        return self.largest >= spores_owed and self.spores_short(cost, spores_owed) == 0

    def can_fruit_on(self, field: Field, tile: i64, cost: Cost, spores_owed: i64) -> bool:
        """Return whether some payment of `spores_owed` symbols of `cost` can fruit on `tile`."""
        return (
            field.spendable(tile, self._seat) > 0
            and field.mushroom[tile] == NONE
            and cost.accepts(0, field.layout.colours[tile])
            and self._networks[self._network_of_tile[tile]].spores_short(cost, spores_owed) == 0
        )

    def network_tiles(self, field: Field, tile: i64) -> vec[i64]:
        """Return all the tiles of `field` that are in the same network as `tile`."""
        tiles = vec[i64]()
        for other in range(field.size()):
            if self._network_of_tile[other] == self._network_of_tile[tile]:
                tiles = append(tiles, other)
        return tiles


def new_networks(rules: Rules) -> Networks:
    """Return an empty `Networks` that suits the tiles and the network options of `rules`."""
    tiles = len(rules.tile_colours)
    return Networks(tiles, rules.network_needs_piece, rules.rival_spores_cut_network)
