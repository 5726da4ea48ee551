"""The shortcuts that a user's game relies on."""

import random

import pytest

from simkit import Ints, State
from simkit.engine.final_scores import for_ranking


@pytest.mark.parametrize("count", [0, 1, 7, 100, 101, 2000])
def test_the_later_items_are_sorted_and_lose_their_repeats(count):
    items = random.Random(count).choices(range(-5, count), k=count)
    ints = Ints()
    for item in [9, 9, *items]:
        ints.add(item)
    ints.sort_and_drop_repeats(2)
    assert ints.to_list() == [9, 9, *sorted(set(items))]


class Ended(State):
    times_scored = 0

    def score(self, seat):
        self.times_scored += 1
        return [5, 8, 8][seat]

    def tiebreak(self, seat):
        return seat


def test_each_seat_is_scored_once_for_all_the_ranks():
    ended = Ended(3)
    result = for_ranking(ended)
    assert [(result.rank(seat), result.lead(seat)) for seat in range(3)] == [
        (3, -3),
        (2, 0),
        (1, 0),
    ]
    assert (result.win_share(2), ended.times_scored) == (1, 3)


def test_a_games_own_ranking_is_kept():
    class LowestWins(Ended):
        def rank(self, seat):
            return seat + 1

    assert for_ranking(LowestWins(3)).win_share(0) == 1


@pytest.mark.parametrize(
    ("teams", "won", "ranks", "winners"),
    [
        ([0, 1, 0, 2], None, [1, 3, 1, 2], 1),
        ([0, 1, 0, 2], [0, 1, 0, 0], [2, 1, 2, 3], 1),
        ([0, 1, 0, 2], [0, 0, 0, 0], [2, 4, 2, 3], 0),
        ([0, 1, 2, 3], [1, 1, 1, 1], [1, 1, 1, 1], 4),
        (None, [1, 1, 1, 1], [1, 1, 1, 1], 1),
    ],
)
def test_a_team_stands_as_its_best_member_does(teams, won, ranks, winners):
    members = {"score": lambda self, seat: [1, 5, 9, 7][seat]}
    if teams:
        members["team_of"] = lambda self, seat: teams[seat]
    if won:
        members["has_won"] = lambda self, seat: won[seat]
    ended = type("Teams", (State,), members)(4)
    for state in (ended, for_ranking(ended)):
        assert ([state.rank(seat) for seat in range(4)], state.winners()) == (ranks, winners)
