"""Fitting a net's weights to its experience, in floating point, with JAX and Optax.

The preferences are fitted by proximal policy optimisation (PPO; Schulman and others, 2017): an
action that turned out better than the net expected becomes more likely, by a limited step. The
value is fitted to what followed each position. bots/kernel.py describes the layers.

Most inputs are 0, so SciPy multiplies them as sparse matrices, and JAX does all that follows.
"""

from collections.abc import Iterable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

from simkit.bots.net import LAYERS, OUTPUTS, WEIGHT_BITS, Weights
from simkit.engine.inputs import LARGEST, ONE
from simkit.learning.batches import Batch, Choices, Floats

POSITION_UNITS, ACTION_UNITS, VALUE_UNITS = 128, 64, 32
FIRST_SPREADS = {"position": 0.08, "summary": 0.04, "value": 0.05, "action": 0.2}
MOST_UNIT = LARGEST / ONE
MOST_WEIGHT = (2**15 - 1) / 2**WEIGHT_BITS
PPO_CLIP = 0.2
MOST_LOG_RATIO = 1.0  # or one rare action that has become likely would swamp a whole batch
WEIGHT_DECAY = 0.02
RECENT_SHARE = 0.07  # of the steps, over which the recent weights are averaged
STEPS_PER_AVERAGING = 8

Layers = dict[str, Any]
OPTIMISER = optax.chain(
    optax.clip_by_global_norm(1.0), optax.scale_by_adam(), optax.add_decayed_weights(WEIGHT_DECAY)
)


class Pace(NamedTuple):
    """How to fit in one round.

    Attributes:
        learning_rate: The size of Adam's steps.
        entropy_bonus: How much the net is rewarded for keeping several actions likely.
        value_weight: How much an error of the value counts beside the preferences.
        pull: How much the net is rewarded for choosing as its recent weights do on average.
        imitates: Whether the actions taken are to be copied, each as firmly as its advantage says.
    """

    learning_rate: float
    entropy_bonus: float
    value_weight: float
    pull: float
    imitates: bool


class Sums(NamedTuple):
    """The weighted sums of a batch's inputs, or the gradients of those.

    Attributes:
        positions: A row for each decision, with a number for each hidden unit.
        actions: The same for each action.
    """

    positions: Floats
    actions: Floats


class Fitter:
    """A net's weights in floating point, with the optimiser's state.

    Args:
        layers: The weights to start from, by the name of the layer.
    """

    def __init__(self, layers: Layers) -> None:
        self.layers: Layers = {
            name: jnp.asarray(layer, jnp.float32) for name, layer in layers.items()
        }
        self._state = OPTIMISER.init(self.layers)
        self._recent: Layers | None = None
        self._averagings = 0

    @classmethod
    def fresh(cls, generator: np.random.Generator) -> "Fitter":
        """Return a fitter with no inputs yet, and other weights that `generator` draws."""
        shapes = {
            "position": (1, POSITION_UNITS),
            "summary": (1 + POSITION_UNITS, 2 * ACTION_UNITS + VALUE_UNITS),
            "value": (1 + VALUE_UNITS, OUTPUTS),
            "action": (0, ACTION_UNITS),
        }
        return cls(
            {name: generator.normal(0, FIRST_SPREADS[name], shapes[name]) for name in LAYERS}
        )

    @classmethod
    def from_rounded(cls, layers: dict[str, Weights]) -> "Fitter":
        """Return a fitter that starts from the `layers` of a stored net."""
        return cls({name: layer / 2**WEIGHT_BITS for name, layer in layers.items()})

    def rounded(self, position_inputs: int, action_inputs: int) -> dict[str, Weights]:
        """Return the layers in whole numbers, with rows for only so many inputs."""
        rows = {"position": 1 + position_inputs, "action": action_inputs}
        return {
            name: np.rint(np.asarray(layer)[: rows.get(name)] * 2**WEIGHT_BITS).astype(np.int16)
            for name, layer in self.layers.items()
        }

    def make_room(self, position_inputs: int, action_inputs: int) -> None:
        """Add rows of zeros to the layers, until they have rows for so many inputs."""
        rows = {"position": 1 + position_inputs, "action": action_inputs}

        def pad(path: Any, array: Any) -> Any:
            missing = rows.get(getattr(path[-1], "key", ""), 0) - len(np.atleast_1d(array))
            return np.pad(array, ((0, missing), (0, 0))) if missing > 0 else array

        padded = jax.tree.map_with_path(pad, (self.layers, self._recent, self._state))
        self.layers, self._recent, self._state = padded

    def scatter_inputs(self, generator: np.random.Generator, counts: dict[str, int]) -> None:
        """Give the first `counts` rows of each input layer weights that `generator` draws."""
        for name, rows in counts.items():
            layer = np.array(self.layers[name])
            layer[:rows] = generator.normal(0, FIRST_SPREADS[name], layer[:rows].shape)
            self.layers[name] = layer

    def fit(self, batches: Iterable[Batch], pace: Pace) -> None:
        """Take one step of the optimiser for each of `batches`, at the given `pace`."""
        with ThreadPoolExecutor(1) as thread:
            for number, batch in enumerate(batches):
                if pace.pull and number % STEPS_PER_AVERAGING == 0:
                    self._average()
                recent = _preferences(self._recent, batch, thread) if self._recent else 0.0
                gradients = _gradients(self.layers, recent, batch, pace, thread)
                self.layers, self._state = _step(self.layers, self._state, gradients, pace)

    def _average(self) -> None:
        self._averagings += 1
        rate = min(1 / (RECENT_SHARE * self._averagings), 1.0)
        self._recent = _moved_toward(self.layers, self._recent or self.layers, rate)


def first_sums(layers: Layers, batch: Batch, thread: Executor) -> Sums:
    """Return what the inputs of `batch` add up to in `layers`. A second `thread` does half."""
    position, action = np.asarray(layers["position"]), np.asarray(layers["action"])
    of_positions = thread.submit(lambda: position[0] + batch.positions @ position[1:])
    of_actions = batch.actions @ action
    return Sums(of_positions.result(), of_actions)


def forward(
    layers: Layers, first: Sums, decision_of: NDArray[np.int32]
) -> tuple[jax.Array, jax.Array, jax.Array]:
    """Return what a net makes of a batch, as bots/kernel.py does.

    Args:
        layers: The net's weights. Only `summary` and `value` are needed.
        first: The `first_sums` of the batch.
        decision_of: For each action, the index of its decision.

    Returns:
        The chance of winning and the margin to come at each decision, and the preference for each
        action.
    """
    summary, value = layers["summary"], layers["value"]
    width = first.actions.shape[1]
    sums = summary[0] + _activate(first.positions) @ summary[1:]
    context, gate, value_sums = jnp.split(sums, [width, 2 * width], axis=1)
    win, margin = (value[0] + _activate(value_sums) @ value[1:]).T
    units = _activate(context[decision_of] + first.actions)
    gate = jnp.clip(gate, -MOST_UNIT, MOST_UNIT)
    preferences = (units * gate[decision_of]).sum(axis=1)
    return 0.5 + 0.5 * win / jnp.sqrt(1 + win**2), margin, preferences


def _activate(sums: jax.Array | Floats) -> jax.Array:
    return jnp.clip(sums, 0, MOST_UNIT)


_forward = jax.jit(forward)
_moved_toward = jax.jit(optax.incremental_update)


def _preferences(layers: Layers, batch: Batch, thread: Executor) -> Any:
    return _forward(layers, first_sums(layers, batch, thread), batch.choices.decision_of)[2]


def _loss(layers: Layers, first: Sums, recent: Any, choices: Choices, pace: Pace) -> Any:
    """`recent` has the preference of the recent weights for each action."""
    targets, decision_of = choices.targets, choices.decision_of
    win, margin, preferences = forward(layers, first, decision_of)
    by_decision: dict[str, Any] = {"num_segments": len(win), "indices_are_sorted": True}
    highest = jax.ops.segment_max(jax.lax.stop_gradient(preferences), decision_of, **by_decision)
    behind = preferences - highest[decision_of]
    totals = jax.ops.segment_sum(jnp.exp(behind), decision_of, **by_decision)
    log_chances = behind - jnp.log(totals[decision_of])
    # But for a constant, the pull is on the Kullback-Leibler divergence from the recent chances.
    bonuses = pace.pull * (recent - log_chances) - pace.entropy_bonus * log_chances
    bonus = jax.ops.segment_sum(jnp.exp(log_chances) * bonuses, decision_of, **by_decision)

    taken = log_chances[choices.chosen]
    ratio = jnp.exp(jnp.minimum(taken - targets["log_chance"], MOST_LOG_RATIO))
    limited = jnp.clip(ratio, 1 - PPO_CLIP, 1 + PPO_CLIP)
    gain = jnp.minimum(ratio * targets["advantage"], limited * targets["advantage"])
    policy = jnp.where(pace.imitates, taken * targets["advantage"], gain + bonus)
    error = (2 * (win - targets["win"])) ** 2 + 2 * optax.huber_loss(margin, targets["margin"])
    return ((pace.value_weight * error - policy) * choices.is_real).mean()


_gradients_of_loss = jax.jit(jax.grad(_loss, argnums=(0, 1)))


def _gradients(layers: Layers, recent: Any, batch: Batch, pace: Pace, thread: Executor) -> Layers:
    later_layers = {name: layers[name] for name in ("summary", "value")}
    first = first_sums(layers, batch, thread)
    gradients, of_sums = _gradients_of_loss(later_layers, first, recent, batch.choices, pace)
    of_positions, of_actions = map(np.asarray, of_sums)
    position = thread.submit(
        lambda: np.vstack([of_positions.sum(axis=0), batch.positions.T @ of_positions])
    )
    return {**gradients, "action": batch.actions.T @ of_actions, "position": position.result()}


@jax.jit
def _step(layers: Layers, state: Any, gradients: Layers, pace: Pace) -> Any:
    updates, state = OPTIMISER.update(gradients, state, layers)
    moved = {name: layers[name] - pace.learning_rate * updates[name] for name in LAYERS}
    return {name: jnp.clip(moved[name], -MOST_WEIGHT, MOST_WEIGHT) for name in LAYERS}, state
