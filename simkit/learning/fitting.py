"""Fitting a net's weights to its experience, in floating point, with JAX and Optax.

The preferences are fitted by proximal policy optimisation (PPO; Schulman and others, 2017): an
action that turned out better than the net expected becomes more likely, by a limited step. The
value is fitted to what followed each position. bots/kernel.py describes the layers.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from simkit.bots.net import LAYERS, OUTPUTS, WEIGHT_BITS, Weights
from simkit.engine.inputs import LARGEST, ONE
from simkit.learning.batches import Batch

POSITION_UNITS, ACTION_UNITS, VALUE_UNITS = 128, 64, 32
FIRST_SPREADS = {"position": 0.08, "summary": 0.04, "value": 0.05, "action": 0.2}
MOST_UNIT = LARGEST / ONE
MOST_WEIGHT = (2**15 - 1) / 2**WEIGHT_BITS
PPO_CLIP = 0.2
VALUE_WEIGHT = 4.0
WEIGHT_DECAY = 0.02

Layers = dict[str, Any]
OPTIMISER = optax.chain(
    optax.clip_by_global_norm(1.0), optax.scale_by_adam(), optax.add_decayed_weights(WEIGHT_DECAY)
)


class Pace(NamedTuple):
    """How to fit in one round.

    Attributes:
        learning_rate: The size of Adam's steps.
        entropy_bonus: How much the net is rewarded for keeping several actions likely.
        imitates: Whether the actions taken are a teacher's, to be copied whatever came of them.
    """

    learning_rate: float
    entropy_bonus: float
    imitates: bool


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

        self.layers, self._state = jax.tree.map_with_path(pad, (self.layers, self._state))

    def scatter_inputs(self, generator: np.random.Generator, counts: dict[str, int]) -> None:
        """Give the first `counts` rows of each input layer weights that `generator` draws."""
        for name, rows in counts.items():
            layer = np.array(self.layers[name])
            layer[:rows] = generator.normal(0, FIRST_SPREADS[name], layer[:rows].shape)
            self.layers[name] = layer

    def fit(self, batches: Iterable[Batch], pace: Pace) -> None:
        """Take one step of the optimiser for each of `batches`, at the given `pace`."""
        for batch in batches:
            # JAX would otherwise let the batches queue up in memory.
            self.layers["value"].block_until_ready()
            self.layers, self._state = _step(self.layers, self._state, batch, pace)


def forward(layers: Layers, batch: Batch) -> tuple[jax.Array, jax.Array, jax.Array]:
    """Return what the net with these `layers` makes of `batch`, as bots/kernel.py does.

    Returns:
        The chance of winning and the margin to come at each decision, and the preference for each
        action.
    """
    position, summary, value, action = (layers[name] for name in LAYERS)
    width = action.shape[1]
    hidden = _activate(position[0] + batch.positions @ position[1:])
    sums = summary[0] + hidden @ summary[1:]
    context, gate, value_sums = jnp.split(sums, [width, 2 * width], axis=1)
    win, margin = (value[0] + _activate(value_sums) @ value[1:]).T
    units = _activate(context[batch.decision_of] + batch.actions @ action)
    gate = jnp.clip(gate, -MOST_UNIT, MOST_UNIT)
    preferences = (units * gate[batch.decision_of]).sum(axis=1)
    return 0.5 + 0.5 * win / jnp.sqrt(1 + win**2), margin, preferences


def _activate(sums: jax.Array) -> jax.Array:
    return jnp.clip(sums, 0, MOST_UNIT)


def _loss(layers: Layers, batch: Batch, pace: Pace) -> Any:
    win, margin, preferences = forward(layers, batch)
    targets, decision_of = batch.targets, batch.decision_of
    by_decision: dict[str, Any] = {"num_segments": len(win), "indices_are_sorted": True}
    highest = jax.ops.segment_max(jax.lax.stop_gradient(preferences), decision_of, **by_decision)
    behind = preferences - highest[decision_of]
    totals = jax.ops.segment_sum(jnp.exp(behind), decision_of, **by_decision)
    log_chances = behind - jnp.log(totals[decision_of])
    entropy = -jax.ops.segment_sum(jnp.exp(log_chances) * log_chances, decision_of, **by_decision)

    taken = log_chances[batch.chosen]
    ratio = jnp.exp(taken - targets["log_chance"])
    limited = jnp.clip(ratio, 1 - PPO_CLIP, 1 + PPO_CLIP)
    gain = jnp.minimum(ratio * targets["advantage"], limited * targets["advantage"])
    policy = jnp.where(pace.imitates, taken, gain + pace.entropy_bonus * entropy)
    error = (2 * (win - targets["win"])) ** 2 + 2 * optax.huber_loss(margin, targets["margin"])
    return ((VALUE_WEIGHT * error - policy) * batch.is_real).mean()


@jax.jit
def _step(layers: Layers, state: Any, batch: Batch, pace: Pace) -> Any:
    gradients = jax.grad(_loss)(layers, batch, pace)
    updates, state = OPTIMISER.update(gradients, state, layers)
    moved = {name: layers[name] - pace.learning_rate * updates[name] for name in LAYERS}
    return {name: jnp.clip(moved[name], -MOST_WEIGHT, MOST_WEIGHT) for name in LAYERS}, state
