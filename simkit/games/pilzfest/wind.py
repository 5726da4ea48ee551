"""Where the wind carries spores."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.chance import sort
from simkit.engine.ints import Ints
from simkit.games.pilzfest.layout import NONE, Layout
from simkit.games.pilzfest.places import EDGES, coordinate, points_up

TILE_BITS: Final = 10


def wind_range(spores: i64) -> i64:
    """Return how many edges from the source that many `spores` reach on a full field.

    At distances 0, 1, 2, 3 and 4 the fan has 1, 1, 2, 2 and 3 places, and it widens on in that way.

    Example:
        >>> [wind_range(spores) for spores in range(1, 7)]
        [0, 1, 2, 2, 3, 3]
    """
    edges: i64 = 0
    places: i64 = 1
    while places < spores:
        edges += 1
        places += edges // 2 + 1
    return edges


def list_wind_tiles(layout: Layout, source: i64, edge: i64, spores: i64, out: Ints) -> None:
    """List the tiles that get a spore from one wind, nearest first.

    Args:
        layout: The tiles of the field.
        source: The tile of the piece that sporulates.
        edge: The edge of `source` over which the wind blows.
        spores: The number of spores spread.
        out: Is cleared, and then filled with the tiles.
    """
    out.clear()
    if spores == 0:
        return
    out.add(source)
    second = layout.neighbour(source, edge)
    if spores == 1 or second == NONE:
        return
    if spores > 4:
        _add_far_tiles(layout, source, edge, spores, out)
        return
    # Up to two edges away there is only one way to each tile, so nothing needs searching.
    out.add(second)
    if spores == 2:
        return
    for turn in range(1, EDGES):
        tile = layout.neighbour(second, (edge + EDGES - turn) % EDGES)
        if tile != NONE and out.size < spores:
            out.add(tile)


def _add_far_tiles(layout: Layout, source: i64, edge: i64, spores: i64, out: Ints) -> None:
    """Add the tiles beyond `source` to `out`, by searching the part of the fan connected to it."""
    origin = layout.places[source]
    downwind: i64 = 1 if points_up(origin) else -1
    farthest = wind_range(spores)
    connected = vec[i64]([source])
    ranked = vec[i64]()
    done: i64 = 0
    while done < len(connected):
        for side in range(EDGES):
            tile = layout.neighbour(connected[done], side)
            if tile == NONE or tile in connected:
                continue
            place = layout.places[tile]
            right = downwind * _offset(place, origin, (edge + 1) % EDGES)
            left = downwind * _offset(place, origin, (edge + 2) % EDGES)
            if left >= 0 and right >= 0:
                connected = append(connected, tile)
                edges = left + right - downwind * _offset(place, origin, edge)
                if edges <= farthest:
                    ranked = append(ranked, (edges << TILE_BITS | right) << TILE_BITS | tile)
        done += 1
    # The packed ranks sort by distance, and then by place across the fan.
    sort(ranked)
    for rank in ranked:
        if out.size < spores:
            out.add(rank & (1 << TILE_BITS) - 1)


def _offset(place: i64, origin: i64, edge: i64) -> i64:
    return coordinate(origin, edge) - coordinate(place, edge)
