"""Places on the endless triangular grid.

A place has three coordinates, one for each direction of edge. They sum to 1 if the triangle
points up and to 2 if it points down, and crossing an edge changes only its own coordinate. So an
edge has the same number on both its tiles, and the numbers run clockwise round every tile.
"""

from typing import Final

from mypy_extensions import i64

EDGES: Final[i64] = 3
COORDINATE_BITS: Final = 11
ORIGIN: Final = 1 << COORDINATE_BITS - 1


def place_at(a: i64, b: i64, c: i64) -> i64:
    """Return the place with the coordinates `a`, `b` and `c`, packed into one integer."""
    return (a + ORIGIN) | (b + ORIGIN) << COORDINATE_BITS | (c + ORIGIN) << 2 * COORDINATE_BITS


def coordinate(place: i64, edge: i64) -> i64:
    """Return the coordinate of `place` that changes on crossing `edge`."""
    return (place >> COORDINATE_BITS * edge & (1 << COORDINATE_BITS) - 1) - ORIGIN


def points_up(place: i64) -> bool:
    """Return whether the triangle at `place` points up."""
    return coordinate(place, 0) + coordinate(place, 1) + coordinate(place, 2) == 1


def across(place: i64, edge: i64) -> i64:
    """Return the place on the other side of `edge` from `place`."""
    step: i64 = 1 << COORDINATE_BITS * edge
    return place + step if points_up(place) else place - step


def distance(one: i64, other: i64) -> i64:
    """Return the fewest edges between the places `one` and `other`, with or without tiles.

    Example:
        >>> distance(CENTRE[0], CENTRE[3])
        3
    """
    edges: i64 = 0
    for edge in range(EDGES):
        edges += abs(coordinate(one, edge) - coordinate(other, edge))
    return edges


def column(place: i64) -> i64:
    """Return the column of `place`, counted to the right in half tiles."""
    return coordinate(place, 2) - coordinate(place, 1)


def row(place: i64) -> i64:
    """Return the row of `place`, counted down the page."""
    return coordinate(place, 0)


# The six places round one corner, clockwise from the top, and those on their outer edges.
CENTRE: Final = [
    place_at(0, 1, 1),
    place_at(0, 0, 1),
    place_at(1, 0, 1),
    place_at(1, 0, 0),
    place_at(1, 1, 0),
    place_at(0, 1, 0),
]
STAR: Final = CENTRE + [
    across(place, edge) for place, edge in zip(CENTRE, (0, 2, 1) * 2, strict=True)
]
