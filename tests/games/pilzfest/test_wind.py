"""Sporulating, and where the wind carries the spores."""

import cmath
import math
from collections import Counter
from functools import cache
from random import Random

import pytest
from pilzfest_positions import FAN, Mushroom, card, points_up, position, walk

from simkit.engine.ints import Ints
from simkit.games.pilzfest.wind import list_wind_tiles

UP, DOWN = (0, 1), (0, 0)
PLANE = {(row, column) for row in range(-6, 7) for column in range(-11, 13)}


def lands(spores, without=(), **setting):
    """The numbers in the drawing of the fan that get a spore, when some tiles are missing."""
    numbers = [number for number in range(1, 10) if number not in without]
    places = [*(FAN[number - 1] for number in numbers), (0, 0)]
    rules = {"mother_spreads": spores} | setting.pop("rules", {})
    game = position("red " * len(places), places=places, rules=rules, **setting).sporulate(edge=1)
    return [numbers[tile - 1] for tile, owners in game.spores().items() for _ in owners]


def test_the_mother_spreads_two_spores_from_the_supply_any_number_of_times():
    game = position("red " * 9, places=FAN)
    for _ in range(4):
        game.sporulate(edge=1).skip_turns(2)
    assert game.spores() == {1: [1] * 4, 2: [1] * 4}
    assert game.each("spores") == [22, 30]


def test_a_mushroom_spreads_its_cards_number_twice():
    inkcap = Mushroom(1, tile=1, card=card("Inkcap", spores=3))
    game = position("red " * 9, places=FAN, mothers=[8, 9], mushrooms=[inkcap])
    for counter in (1, 2):
        assert "decompose" not in game.kinds()
        game.sporulate(edge=1, board=1).skip_turns(2)
        assert game.board(1)["counter"] == counter
        assert game.spores() == {tile: [1] * counter for tile in (1, 2, 3)}
    assert list(map(str, game.moves("sporulate"))) == ["sporulate (tile 8, source mother)"]
    assert list(map(str, game.moves("decompose"))) == ["decompose Inkcap (tile 1, board 1)"]


def test_a_rivals_mushroom_cannot_be_used():
    game = position(mushrooms=[Mushroom(2, tile=1), Mushroom(2, tile=2, counter=2, board=2)])
    assert game.offered("sporulate", "card") == game.offered("decompose", "card") == []


def test_a_mushroom_that_spreads_nothing_still_advances():
    game = position(mushrooms=[Mushroom(1, 3, card("Truffle", spores=0))]).sporulate(board=1)
    assert (game.spores(), game.board(1)["counter"]) == ({}, 1)


def test_a_short_supply_is_placed_nearest_first():
    assert lands(6, rules={"spores": 3}) == [1, 2, 3]


def test_with_an_empty_supply_sporulating_is_legal_and_advances_the_counter():
    game = position(spores={5: [1] * 30}, mushrooms=[Mushroom(1, tile=3)]).sporulate(board=1)
    assert game.spores() == {5: [1] * 30}
    assert game.board(1)["counter"] == 1
    assert game.skip_turns(2).offered("sporulate", "source") == ["mother"]


def test_the_die_picks_each_edge_a_third_of_the_time():
    game = position("red " * 9, places=FAN, mothers=[2, 9], rules={"spores": 500})
    for _ in range(240):
        game.table.turn.actions_left, game.table.turn.taken = 1, 0
        game.do("sporulate")
    rolls = Counter({tile: len(owners) for tile, owners in game.spores().items()})
    assert rolls.pop(2) == 240
    assert set(rolls) == {1, 3, 4}
    assert all(58 <= times <= 102 for times in rolls.values())  # 80, give or take 3 sigma


@pytest.mark.parametrize("spores", range(1, 10))
def test_on_a_full_field_spores_fill_the_fan_in_the_order_drawn(spores):
    assert lands(spores) == list(range(1, spores + 1))


def test_spores_land_whatever_stands_there():
    rival = Mushroom(2, tile=3)
    game = position(
        "red red black red*",
        places=FAN[:4],
        mothers=[1, 2],
        mushrooms=[rival],
        spores={4: [1, 2]},
        rules={"mother_spreads": 4},
    )
    assert game.sporulate(edge=1).spores() == {1: [1], 2: [1], 3: [1], 4: [1, 1, 2]}


@pytest.mark.parametrize(
    ("spores", "without", "expected"),
    [
        (2, [2], [1]),
        (6, [2], [1]),
        (3, [3], [1, 2, 4]),
        (3, [3, 4], [1, 2]),
        (4, [3], [1, 2, 4]),  # 6 is three edges away, and 4 spores reach two
        (4, [4], [1, 2, 3]),
        (5, [5], [1, 2, 3, 4, 6]),
        (5, [3, 8], [1, 2, 4, 6]),  # 5 is cut off
        (5, [3], [1, 2, 4, 5, 6]),  # 5 connects by 8, which is in the fan though out of reach
        (6, [5, 6], [1, 2, 3, 4]),
        (7, [7], [1, 2, 3, 4, 5, 6, 8]),
    ],
)
def test_gaps_in_the_fan(spores, without, expected):
    assert lands(spores, without) == expected


def test_tiles_outside_the_fan_do_not_connect_it():
    # Tile 5 is place 3 of the fan. Tiles 2 to 4 lead round to it, but place 2 is empty.
    places = [(0, 1), (0, 0), (0, -1), (1, -1), (1, 0)]
    game = position("red " * 5, places=places, rules={"mother_spreads": 6}).sporulate(edge=1)
    assert game.spores() == {1: [1]}
    assert game.player(1)["spores"] == 29


def centre(place):
    """As a complex number, for tiles of side 1, with the imaginary axis down the page."""
    row, column = place
    return complex(column / 2, (row + (2 if points_up(place) else 1) / 3) * math.sqrt(3) / 2)


@cache
def whole_fan(source, edge):
    """The places of the fan on a full field, in order, and the edges to each."""
    # Edge 1 is the level one, and the others follow clockwise.
    wind = (1j if points_up(source) else -1j) * cmath.rect(1, (edge - 1) * 2 * math.pi / 3)
    tip = centre(source) - wind / math.sqrt(3)
    bearings = {place: cmath.phase((centre(place) - tip) / wind) for place in PLANE}
    edges = walk(source, PLANE)
    fan = [place for place in PLANE if abs(bearings[place]) < math.pi / 6]
    # Blowing down the page, the drawing runs from left to right, which is anticlockwise.
    return sorted(fan, key=lambda place: (edges[place], -bearings[place])), edges


def by_geometry(places, source, edge, spores):
    fan, edges = whole_fan(source, edge)
    reach = edges[fan[spores - 1]]
    connected = walk(source, set(fan) & set(places))
    return [place for place in fan if place in connected and edges[place] <= reach][:spores]


def test_the_geometry_used_below_gives_the_drawing():
    assert by_geometry(PLANE, UP, 1, 9) == FAN


@pytest.mark.parametrize("source", [UP, DOWN], ids=["up", "down"])
@pytest.mark.parametrize("edge", [1, 2, 3])
def test_the_drawing_is_turned_with_the_wind_and_never_mirrored(source, edge):
    places = [source, *(place for place, n in walk(source, PLANE).items() if 0 < n <= 3)]
    for spores in (2, 3, 4, 5):
        game = position("red " * len(places), places=places, rules={"mother_spreads": spores})
        landed = {places[tile - 1] for tile in game.sporulate(edge).spores()}
        assert landed == set(by_geometry(places, source, edge, spores))


@pytest.mark.parametrize("source", [UP, DOWN], ids=["up", "down"])
@pytest.mark.parametrize("missing", [0, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4])
def test_any_number_of_spores_on_a_field_with_gaps_agrees_with_plane_geometry(source, missing):
    random = Random(f"{source} {missing}")
    near = [place for place, edges in walk(source, PLANE).items() if 0 < edges <= 10]
    places = [source, *(place for place in near if random.random() >= missing)]
    layout = position("red " * len(places), places=places).table.field.layout
    tiles = Ints()
    for edge in (1, 2, 3):
        for spores in range(1, 31):
            list_wind_tiles(layout, 0, edge - 1, spores, tiles)
            landed = [places[tile] for tile in tiles.to_list()]
            assert landed == by_geometry(places, source, edge, spores), (edge, spores)
