from collections import Counter, defaultdict
from itertools import permutations

import pytest
from hypothesis import given, settings, strategies as st
from playing import plan

from simkit.runner.schedule import Schedule, seat_orders

BOTS = ["random", "novice", "greedy", "expert"]


def games_of(made):
    schedule = Schedule(made)
    seatings, deals = schedule.slice(0, schedule.games)
    return [(schedule.seatings[at], deal) for at, deal in zip(seatings, deals, strict=True)]


@pytest.mark.parametrize(
    ("bots", "flags", "expected"),
    [
        ("a", {}, ["aa"]),
        ("abc", {}, ["ab", "ac", "bc"]),
        ("abc", {"pairing": ["field"], "players": [3]}, ["abb", "acc"]),
        ("ab", {"pairing": ["round-robin", "self"]}, ["ab", "aa", "bb"]),
        ("ab", {"players": [4]}, ["aaab", "aabb", "abbb"]),
        ("abb", {"players": [3]}, ["abb"]),
        ("ab", {"automata": ["green"]}, ["a", "b"]),
    ],
)
def test_line_ups(bots, flags, expected):
    names = dict(zip("abc", BOTS, strict=False))
    made = plan("pilzfest", *map(names.get, bots), **flags)
    assert [each.bots for each in made.line_ups] == [tuple(map(names.get, e)) for e in expected]


@pytest.mark.parametrize(
    ("bots", "players", "asked", "played"),
    [(1, 2, 7, 7), (2, 2, 7, 8), (3, 2, 100, 102), (3, 3, 1, 6), (4, 4, 25, 48), (2, 3, 10, 12)],
)
def test_games_are_rounded_up_to_every_seating_of_a_deal(bots, players, asked, played):
    assert Schedule(plan("pilzfest", *BOTS[:bots], players=[players], games=asked)).games == played


@settings(max_examples=25)
@given(st.integers(1, 4), st.sets(st.integers(2, 4), min_size=1), st.integers(1, 700))
def test_each_line_up_plays_every_seating_of_its_first_deals_and_a_fair_share(bots, players, asked):
    made = plan(
        "pilzfest",
        *BOTS[:bots],
        players=list(players),
        games=asked,
        pairing=["round-robin", "self"],
    )
    played = defaultdict(Counter)
    for seating, deal in games_of(made):
        played[seating.line_up][deal, seating.bots] += 1
    for number, line_up in enumerate(made.line_ups, 1):
        orders = set(permutations(line_up.bots))
        deals = range(1, len(played[number]) // len(orders) + 1)
        assert played[number] == Counter((deal, order) for deal in deals for order in orders)
        assert 0 <= len(played[number]) - asked / len(made.line_ups) < len(orders)


def test_a_run_that_stops_half_way_has_half_of_each_line_up():
    games = games_of(plan("pilzfest", *BOTS[:3], players=[2, 3], games=2400))
    assert set(Counter(seating.line_up for seating, _ in games[:1200]).values()) == {300}


@pytest.mark.parametrize("bots", ["a", "aab", "abab", "abca", "baacb"])
def test_seat_orders_are_the_different_permutations_in_their_order(bots):
    assert list(seat_orders(tuple(bots))) == list(dict.fromkeys(permutations(bots)))


def test_a_large_table_is_seated_without_going_through_every_permutation():
    assert len(list(seat_orders(("a", *"b" * 29)))) == 30
