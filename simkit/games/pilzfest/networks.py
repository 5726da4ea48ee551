"""A player's networks, and what each can pay."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.games.pilzfest.cost import Cost, purse_of, size_of
from simkit.games.pilzfest.field import Field
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.places import EDGES

UNVISITED: Final = -2


@final
class Networks:
    """The latest survey. Its lists are used again by the next, as surveys are very many."""

    def __init__(self, most_tiles: i64, needs_piece: bool) -> None:
        self._needs_piece: Final = needs_piece
        self.count: i64 = 0
        self.of_tile: Final = vec[i64]([NONE] * most_tiles)
        self.spendable: Final = vec[i64]([0] * most_tiles)  # by tile
        self.purses: Final = vec[i64]([0] * most_tiles)
        # By network, a bit for each colour that can be paid from a tile with no mushroom.
        self._site_colours: Final = vec[i64]([0] * most_tiles)
        self._waiting: Final = vec[i64]([0] * most_tiles)
        self.largest: i64 = 0
        self.spores: i64 = 0

    def survey(self, field: Field, seat: i64) -> None:
        self.count = self.largest = self.spores = 0
        for tile in range(field.size()):
            controller = field.controller(tile)
            if controller == seat:
                self.spendable[tile] = field.all_spores(tile)
                self.of_tile[tile] = UNVISITED
            elif controller == NONE and field.spores(tile, seat) > 0:
                self.spendable[tile] = field.spores(tile, seat)
                self.of_tile[tile] = UNVISITED
            else:
                self.of_tile[tile] = NONE
        for tile in range(field.size()):
            if self.of_tile[tile] == UNVISITED:
                self._gather(field, tile)

    def _gather(self, field: Field, first: i64) -> None:
        layout = field.layout
        network = self.count
        purse: i64 = 0
        site_colours: i64 = 0
        may_pay = not self._needs_piece
        self.of_tile[first] = network
        self._waiting[0] = first
        waiting: i64 = 1
        while waiting > 0:
            waiting -= 1
            tile = self._waiting[waiting]
            spores = self.spendable[tile]
            if spores > 0:
                purse += purse_of(layout.colours[tile], spores)
                if field.mushroom[tile] == NONE:
                    site_colours |= 1 << layout.colours[tile]
            may_pay = may_pay or field.controller(tile) != NONE
            for edge in range(EDGES):
                neighbour = layout.neighbour(tile, edge)
                if neighbour != NONE and self.of_tile[neighbour] == UNVISITED:
                    self.of_tile[neighbour] = network
                    self._waiting[waiting] = neighbour
                    waiting += 1
        if not may_pay:
            purse = 0
        self.purses[network] = purse
        self._site_colours[network] = site_colours
        self.count += 1
        self.spores += size_of(purse)
        self.largest = max(self.largest, size_of(purse))

    def short_in(self, network: i64, cost: Cost, owed: i64) -> i64:
        """The spores that a network lacks to pay so many of a cost's symbols.

        Any usable spore can be part of a full payment, so one on a free tile is all that the
        piece needs.
        """
        short = max(owed - cost.payable(self.purses[network]), 0)
        return 1 if short == 0 and self._site_colours[network] & cost.colours == 0 else short

    def short(self, cost: Cost, owed: i64) -> i64:
        """The same, in the network that lacks fewest."""
        short = owed
        for network in range(self.count):
            if owed - size_of(self.purses[network]) < short:
                short = min(short, self.short_in(network, cost, owed))
        return short

    def can_pay(self, cost: Cost, owed: i64) -> bool:
        return self.largest >= owed and self.short(cost, owed) == 0

    def is_site(self, field: Field, tile: i64, cost: Cost, owed: i64) -> bool:
        """Whether some legal payment lets the piece go on this tile."""
        return (
            self.of_tile[tile] != NONE
            and self.spendable[tile] > 0
            and field.mushroom[tile] == NONE
            and cost.takes(0, field.layout.colours[tile])
            and self.short_in(self.of_tile[tile], cost, owed) == 0
        )

    def tiles_with(self, field: Field, tile: i64) -> vec[i64]:
        """The whole network of a tile."""
        tiles = vec[i64]()
        for other in range(field.size()):
            if self.of_tile[other] == self.of_tile[tile]:
                tiles = append(tiles, other)
        return tiles
