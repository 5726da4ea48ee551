"""The games in which a user's bot looks ahead."""

from copy import deepcopy

import pytest
from playing import set_up

from simkit import NOBODY, UNLOGGED, Chance, Readings, State, View
from simkit.engine.sample import Sample


@pytest.fixture(params=["fungi", "pilzfest"])
def view(request):
    game = set_up(request.param)
    view = View(game, game.appraiser(), game.deal(Chance(1), UNLOGGED), Chance(2))
    view.refresh()
    return view


def test_a_sample_and_its_copies_refuse_an_illegal_action_and_stay_as_they_were(view):
    sample = view.sample(view.chance)
    for game in (sample, sample.copy(), deepcopy(sample)):
        before = game.observe(NOBODY)
        for action in (max(view.actions) + 1, -1, None, "take"):
            with pytest.raises(ValueError, match="is not legal"):
                game.apply(action)
        assert game.observe(NOBODY) == before


@pytest.mark.parametrize("method", ["score", "lead", "win_share", "rank", "observe"])
def test_a_sample_refuses_a_seat_that_does_not_exist(view, method):
    for seat in (2, -2):
        with pytest.raises(ValueError, match="seats go from 0 to 1"):
            getattr(view.sample(view.chance), method)(seat)


def test_a_finished_sample_has_no_actions(view):
    sample = view.sample(view.chance)
    while not sample.over:
        actions = sample.legal_actions()
        sample.apply(actions[view.chance.below(len(actions))])
    assert sample.legal_actions() == []
    with pytest.raises(ValueError, match="is over"):
        sample.apply(actions[0])


def test_a_sample_passes_for_the_games_own_state(view):
    sample = view.sample(view.chance)
    assert isinstance(sample, type(view.game.deal(Chance(1), UNLOGGED)))
    inner = View(view.game, view.game.appraiser(), sample, view.chance)
    inner.refresh()
    assert inner.features(view.actions[0]) == view.features(view.actions[0])
    view.game.appraiser().look(sample, Readings([True] * len(view.game.features.names())))
    sample.apply(view.actions[0])
    other = State(2)
    other.keep_pace(sample)
    assert (other.seat, other.turn) == (sample.seat, sample.turn)


def test_a_sample_compares_and_prints_as_its_game_says():
    class Counter(State):
        count = 3

        def __eq__(self, other):
            return self.count == other.count

        def __hash__(self):
            return self.count

        def __str__(self):
            return "three"

    state = Counter(2)
    state.note = "kept"
    sample = Sample(state)
    assert (len({sample, sample.copy()}), str(sample)) == (1, "three")
    assert vars(sample)["note"] == "kept"
