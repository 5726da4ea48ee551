"""A net's arithmetic, in whole numbers so that every machine gets the same answers.

kernel.c does the same with vector instructions, and takes this module's place once it is compiled.

The net has four layers. `position` turns the inputs of the position into hidden units. `summary`
turns those into a context, a gate and the hidden units of the value. `value` turns the last into
the chance of winning and the margin to come. `action` adds the inputs of an action to the context,
and the action's preference is the sum of those units, each multiplied by its gate.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.bots.net import OUTPUTS, WEIGHT_BITS
from simkit.engine.inputs import LARGEST, ONE, VALUE_BITS

Numbers = NDArray[np.int32]


def evaluate(
    layers: Any,
    widths: Any,
    position_entries: Any,
    position_size: int,
    action_entries: Any,
    action_ends: Any,
    actions: int,
) -> list[int]:
    """Compute what a net makes of one decision.

    Args:
        layers: The 16-bit weights of `position`, `summary`, `value` and `action`, with a row for
            each input. The first three begin with a row of biases.
        widths: The number of hidden units of the position, of an action and of the value.
        position_entries: The buffer of the position's `Inputs.entries`.
        position_size: How many of those there are.
        action_entries: The buffer of the actions' `Inputs.entries`.
        action_ends: The buffer of the actions' `Inputs.ends`.
        actions: The number of actions.

    Returns:
        The two outputs of the value, in which 256 stands for 1, and then the preference for each
        action, in which 256 * 256 does.
    """
    position_width, action_width, value_width = widths
    columns = (position_width, 2 * action_width + value_width, OUTPUTS, action_width)
    position, summary, value, action = (
        np.frombuffer(weights, np.int16).reshape(-1, width)
        for weights, width in zip(layers, columns, strict=True)
    )
    entries = np.asarray(position_entries)[:position_size]
    hidden = _activate(_bias(position) + _sum_entries(position[1:], entries))
    sums = _bias(summary) + hidden @ summary[1:]
    context, gate, value_sums = np.split(sums, [action_width, 2 * action_width])
    gate = np.clip(gate >> WEIGHT_BITS, -LARGEST, LARGEST)
    outputs = (_bias(value) + _activate(value_sums) @ value[1:]) >> WEIGHT_BITS
    rows = np.split(np.asarray(action_entries), np.asarray(action_ends)[:actions])[:actions]
    preferences = [_activate(context + _sum_entries(action, row)) @ gate for row in rows]
    return [int(number) for number in (*outputs, *preferences)]


def _bias(layer: NDArray[np.int16]) -> Numbers:
    return np.asarray(layer[0].astype(np.int32) * ONE, np.int32)


def _sum_entries(weights: NDArray[np.int16], entries: NDArray[np.int64]) -> Numbers:
    return np.asarray(entries.astype(np.int16).astype(np.int32) @ weights[entries >> VALUE_BITS])


def _activate(sums: Numbers) -> Numbers:
    return np.asarray(np.clip(sums >> WEIGHT_BITS, 0, LARGEST))
