"""Learning what free play would never come to: a whole plan, and how to do without a card."""

from math import exp

import learning_games
import pytest
from learning_games import Sets, TwoDoors

import simkit
from simkit.bots.learned import Evaluator
from simkit.bots.learner import Learner, Recording
from simkit.bots.orders import OWN, TAUGHT, TRIED, Follow, Order, TryOut
from simkit.engine.log import Log
from simkit.engine.simulator import Simulator
from simkit.learning.experience import Experience
from simkit.plan.experiment import read_request
from simkit.plan.planner import make_plan

pytestmark = pytest.mark.many_games


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIMKIT_IN_PROCESS", "1")


def figures_of_a_game(order_of, teacher="random"):
    """Those of the first seat's decisions in Fungi, under an order, against its teacher."""
    plan = make_plan(read_request("fungi", {"bots": list({"master", teacher})}))
    game, recording = plan.set_up(0, plan.parties[0]), Recording()
    learner = Learner(Evaluator(game, plan.bots["master"].net), recording, 1.0)
    rival = plan.bots[teacher].make(game)
    learner.orders = {0: order_of(rival)}
    state = Simulator(game, [learner, rival], []).play(1, 1, 1, Log(False))
    learner.finish_game(state)
    return Experience.of(recording, [], ({}, {})).figures


def test_a_teacher_makes_only_the_first_decisions():
    sources = figures_of_a_game(lambda teacher: Follow(teacher, 4, Order()))["source"].tolist()
    assert sources[:4] == [TAUGHT] * 4
    assert set(sources[4:]) == {OWN}


def test_a_teacher_goes_on_from_an_action_that_is_tried_out():
    plain, tried = (
        figures_of_a_game(lambda teacher, order=order: Follow(teacher, 6, order), "master")
        for order in (Order(), TryOut(0, 1))
    )
    assert tried["log_chance"][0] < plain["log_chance"][0], "it is not the favourite"
    assert tried["source"].tolist()[:7] == [TRIED] + [TAUGHT] * 5 + [OWN]


def test_an_action_that_is_ordered_counts_for_the_position_only_by_its_own_chance():
    figures = figures_of_a_game(lambda teacher: TryOut(3, 1))
    assert figures["source"].tolist().index(TRIED) == 3
    win, gain, chance = figures["win"], figures["win_gain"], exp(figures["log_chance"][3])
    assert chance <= 0.5, "it is not the favourite"
    expected_before, expected = win[2] - gain[2], win[3] - chance * gain[3]
    assert expected + gain[3] == pytest.approx(win[4], abs=0.02)
    assert expected_before + gain[2] == pytest.approx(expected + chance * gain[3], abs=0.02)


def test_a_bot_that_is_told_of_a_ban_goes_another_way_before_it_meets_the_card():
    bot = simkit.train(TwoDoors, "doors.npz", games=40_000, jobs=1).file
    plan = make_plan(read_request(f"{learning_games.__file__}:TwoDoors", {"bots": [str(bot)]}))
    game = plan.set_up(0, plan.parties[0])
    [player] = [spec.make(game) for spec in plan.bots.values()]
    for bans, best in (([], 9), ([0], 6), ([1], 9)):  # the Ruby is card 0, and the Pebble card 1
        assert Simulator(game, [player], bans).play(1, 1, 1, Log(False)).score(0) == best


@pytest.mark.long
def test_a_plan_that_needs_five_cards_is_found_and_kept():
    trained = simkit.train(Sets, "sets.npz", games=30_000, jobs=1)
    run = simkit.run(Sets, trained.file, games=2, jobs=1)
    assert run.stored.query("SELECT DISTINCT score FROM seats").rows() == [(13,)]


@pytest.mark.long
def test_the_workers_are_kept_from_one_round_to_the_next(monkeypatch):
    monkeypatch.delenv("SIMKIT_IN_PROCESS")
    killed = []
    monkeypatch.setattr("simkit.users_code.processes._kill", killed.append)
    assert simkit.train(TwoDoors, "doors.npz", games=400, jobs=1).games == 400
    assert not killed


def test_a_player_is_trained_against_the_automata_with_some_bans(monkeypatch):
    monkeypatch.setattr("simkit.learning.sessions.BAN_SHARE", 1.0)
    options = {"players": 1, "automata": "easy", "start": "master", "rivals": "greedy"}
    assert simkit.train("pilzfest", "solo.npz", games=20, jobs=1, **options).games == 20
