"""The whole-number arithmetic of a net: compiled, interpreted and as it was fitted."""

import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from playing import plan

from simkit.bots import kernel
from simkit.bots.learned import Evaluator
from simkit.bots.learner import Learner, Recording
from simkit.engine.inputs import ONE
from simkit.engine.log import Log
from simkit.engine.simulator import Simulator
from simkit.learning.experience import Experience

INTERPRETED = runpy.run_path(str(Path(kernel.__file__).with_name("kernel.py")))["evaluate"]
UNIT = 4096  # the weight that stands for 1


def entries(*pairs):
    return np.array([column << 16 | value & 0xFFFF for column, value in pairs], np.int64)


def packed(*layers):
    return tuple(np.asarray(layer, np.int16).tobytes() for layer in layers)


@pytest.mark.parametrize("evaluate", [kernel.evaluate, INTERPRETED])
def test_a_net_of_one_unit_a_layer_gives_what_is_worked_out_by_hand(evaluate):
    position = [[UNIT], [2 * UNIT]]  # 1 + 2 * 0.5 = 2
    summary = [[0, 0, 0], [UNIT // 2, -UNIT, UNIT]]  # context 1, gate -2, value unit 2
    value = [[UNIT, 0], [UNIT, -UNIT]]  # 3 and -2
    action = [[UNIT]]  # (1 + 3) * -2, and a unit that 1 - 4 switches off
    actions = entries((0, 3 * ONE), (0, -4 * ONE))
    layers = packed(position, summary, value, action)
    found = evaluate(layers, (1, 1, 1), entries((0, ONE // 2)), 1, actions, np.array([1, 2]), 2)
    assert found == [3 * ONE, -2 * ONE, -8 * ONE * ONE, 0]


@pytest.mark.parametrize("largest", [300, 32767])
def test_both_kernels_agree_even_when_the_sums_overflow(largest):
    generator = np.random.default_rng(largest)
    for widths in generator.integers(1, 150, (20, 3)).tolist():
        position, action, value = widths
        shapes = [(41, position), (position + 1, 2 * action + value), (value + 1, 2), (40, action)]
        layers = packed(*(generator.integers(-largest, largest, shape) for shape in shapes))
        columns, values = generator.integers(0, 40, 500), generator.integers(-2047, 2047, 500)
        row = entries(*zip(columns.tolist(), values.tolist(), strict=True))
        arguments = (layers, tuple(widths), row, 400, row, np.array([0, 7, 450]), 3)
        assert kernel.evaluate(*arguments) == INTERPRETED(*arguments)


@pytest.mark.parametrize("evaluate", [kernel.evaluate, INTERPRETED])
def test_an_input_that_the_net_has_no_row_for_is_an_error(evaluate):
    layers = packed([[0], [0]], [[0, 0, 0]] * 2, [[0, 0]] * 2, [[0]])
    with pytest.raises((ValueError, IndexError)):
        evaluate(layers, (1, 1, 1), entries((5, ONE)), 1, entries((0, ONE)), np.array([1]), 1)


@pytest.fixture(scope="module")
def masters_batch():
    from simkit.learning.batches import Shape, shuffled_batches
    from simkit.learning.fitting import Fitter

    made = plan("fungi", "master")
    net, game = made.bots["master"].net, made.set_up(0, made.parties[0])
    recording = Recording()
    learner = Learner(Evaluator(game, net), recording, 0.0)
    for deal in range(5):
        learner.finish_game(Simulator(game, [learner] * 2, []).play(1, deal, deal, Log(False)))
    experience = Experience.of(recording, [], ({}, {}))
    header = net.header
    shape = Shape(400, 6000, len(header.position_inputs), len(header.action_inputs))
    figures = experience.figures
    targets = figures | {"margin": figures["points"] / 10, "advantage": figures["win_gain"]}
    [batch] = shuffled_batches(experience, targets, shape, 1, np.random.default_rng(1))
    return Fitter.from_rounded(net.layers).layers, batch


@pytest.mark.many_games
def test_the_rounded_net_chooses_as_it_does_in_floating_point(masters_batch):
    from simkit.learning.fitting import first_sums, forward

    layers, batch = masters_batch
    decision_of, chosen, is_real, targets = batch.choices
    with ThreadPoolExecutor(1) as thread:
        first = first_sums(layers, batch, thread)
    win, _, preferences = map(np.asarray, forward(layers, first, decision_of))

    real = int(is_real.sum())
    weights = np.exp(preferences.astype(float))
    chances = weights[chosen[:real]] / np.bincount(decision_of, weights)[:real]
    assert np.abs(chances - np.exp(targets["log_chance"][:real])).mean() < 0.02
    expected_win = (targets["win"] - targets["win_gain"])[:real]
    assert np.abs(win[:real] - expected_win).mean() < 0.02


@pytest.mark.many_games
def test_the_gradients_from_sparse_inputs_are_those_that_jax_finds_from_dense_ones(masters_batch):
    import jax

    from simkit.learning.fitting import Pace, Sums, _gradients, _loss

    layers, batch = masters_batch
    pace = Pace(0.001, 0.01, 4.0, 0.0, imitates=False)

    def loss(layers, positions, actions):
        position, action = layers["position"], layers["action"]
        first = Sums(position[0] + positions @ position[1:], actions @ action)
        return _loss(layers, first, 0.0, batch.choices, pace)

    expected = jax.jit(jax.grad(loss))(layers, batch.positions.toarray(), batch.actions.toarray())
    with ThreadPoolExecutor(1) as thread:
        found = _gradients(layers, 0.0, batch, pace, thread)
    for name, gradient in expected.items():
        assert np.abs(found[name] - gradient).max() < 0.01 * np.abs(gradient).max()


@pytest.mark.many_games
def test_the_pull_vanishes_where_a_net_chooses_as_it_recently_did(masters_batch):
    from simkit.learning.fitting import Pace, _gradients, _preferences

    layers, batch = masters_batch
    free, pulled = (Pace(0.001, 0.01, 4.0, pull, imitates=False) for pull in (0.0, 0.5))
    with ThreadPoolExecutor(1) as thread:
        own = _preferences(layers, batch, thread)
        without, toward_itself, toward_another = (
            _gradients(layers, recent, batch, pace, thread)["action"]
            for recent, pace in ((0.0, free), (own, pulled), (-own, pulled))
        )
    size = np.abs(without).max()
    assert np.abs(toward_itself - without).max() < 0.01 * size
    assert np.abs(toward_another - without).max() > size
