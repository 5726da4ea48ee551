"""The tiles that have been laid, numbered from 0 in the order of laying."""

from typing import Final, final

from librt.vecs import append, remove, vec
from mypy_extensions import i64, mypyc_attr

from simkit.games.pilzfest.places import EDGES, across

NONE: Final = -1  # stands for no tile, seat, board, card or piece


@final
@mypyc_attr(acyclic=True)
class Layout:
    """Where the tiles lie. A layout never changes, so that copies of a game can share it.

    Args:
        places: For each tile, its place on the grid.
        colours: For each tile, its index in COLOURS.
        neighbours: For each edge of each tile in turn, the tile across it, or NONE.
        empty_places: The empty places that are adjacent to a tile.
    """

    def __init__(
        self, places: vec[i64], colours: vec[i64], neighbours: vec[i64], empty_places: vec[i64]
    ) -> None:
        self.places: Final = places
        self.colours: Final = colours
        self._neighbours: Final = neighbours
        self.empty_places: Final = empty_places

    def neighbour(self, tile: i64, edge: i64) -> i64:
        """Return the tile across `edge` of `tile`, or NONE."""
        return self._neighbours[tile * EDGES + edge]

    def tile_at(self, place: i64) -> i64:
        """Return the tile that lies on `place`, or NONE."""
        for tile in range(len(self.places)):
            if self.places[tile] == place:
                return tile
        return NONE

    def with_tile(self, place: i64, colour: i64) -> "Layout":
        """Return a new layout that also has a tile of `colour` on the empty `place`."""
        neighbours = self._neighbours[:]
        empty_places = self.empty_places[:]
        if place in empty_places:
            empty_places = remove(empty_places, place)
        for edge in range(EDGES):
            beyond = across(place, edge)
            neighbour = self.tile_at(beyond)
            neighbours = append(neighbours, neighbour)
            if neighbour != NONE:
                neighbours[neighbour * EDGES + edge] = len(self.places)
            elif beyond not in empty_places:
                empty_places = append(empty_places, beyond)
        places = append(self.places[:], place)
        return Layout(places, append(self.colours[:], colour), neighbours, empty_places)


EMPTY_LAYOUT: Final = Layout(vec[i64](), vec[i64](), vec[i64](), vec[i64]())
