"""Who has won, and by what share, in finished games that are written down here."""

import pytest

import simkit
from simkit.engine.sample import Sample


def ended(scores, **answers):
    """A finished game. Each keyword names a method, and gives its answer for each seat."""
    methods = {
        name: lambda self, seat, by_seat=by_seat: by_seat[seat]
        for name, by_seat in {"score": scores, **answers}.items()
    }
    return type("Ended", (simkit.State,), methods)(len(scores))


@pytest.mark.parametrize("wrap", [lambda state: state, Sample], ids=["state", "sample"])
@pytest.mark.parametrize(
    ("scores", "answers", "shares", "ranks"),
    [
        ([3, 3, 1], {}, [0.5, 0.5, 0], [1, 1, 3]),
        ([3, 3], {}, [0.5, 0.5], [1, 1]),
        ([7, 6, 7, 6], {"team_of": [0, 1, 0, 1]}, [1, 0, 1, 0], [1, 2, 1, 2]),
        ([6, 6, 6, 6], {"team_of": [0, 1, 0, 1]}, [0.5] * 4, [1] * 4),
        ([5, 5, 5], {"has_won": [True] * 3}, [1] * 3, [1] * 3),
        ([5, 5, 5], {"has_won": [False] * 3}, [0] * 3, [2] * 3),
        ([5, 2], {"has_won": [1, 1], "team_of": [0, 0]}, [1, 1], [1, 1]),
        ([5, 2], {"has_won": [0, 0], "team_of": [0, 0]}, [0, 0], [2, 2]),
        ([0, 0, 9], {"has_won": [True, True, False], "team_of": [0, 0, 1]}, [1, 1, 0], [1, 1, 2]),
        ([1, 1, 9], {"has_won": [True, True, False]}, [0.5, 0.5, 0], [1, 1, 3]),
        ([4], {"has_won": [False]}, [0], [2]),
        ([4], {"has_won": [True]}, [1], [1]),
    ],
)
def test_win_shares_and_ranks(wrap, scores, answers, shares, ranks):
    state = wrap(ended(scores, **answers))
    assert [state.win_share(seat) for seat in range(state.seats)] == shares
    assert [state.rank(seat) for seat in range(state.seats)] == ranks
    assert [bool(state.has_won(seat)) for seat in range(state.seats)] == [s > 0 for s in shares]


def test_a_lead_is_over_rivals_and_not_partners():
    assert ended([7, -6, 9, -4], team_of=[0, 1, 0, 1]).lead(0) == 11
    assert ended([7]).lead(0) == 7


def test_a_game_with_its_own_rank_is_still_won_by_it():
    state = ended([9, 1], rank=[2, 1])
    assert (state.win_share(0), state.win_share(1)) == (0, 1)
