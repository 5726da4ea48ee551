"""Cutting experience into batches of one size, as the fitting is compiled for one size."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from simkit.engine.inputs import ONE, VALUE_BITS
from simkit.learning.experience import Experience, SparseRows

Floats = NDArray[np.float32]


class Shape(NamedTuple):
    """The size of every batch.

    Attributes:
        decisions: The most decisions in one. The last place is always left for the padding.
        actions: The most legal actions of all its decisions together.
        position_inputs: The number of inputs of a position.
        action_inputs: The number of inputs of an action.
    """

    decisions: int
    actions: int
    position_inputs: int
    action_inputs: int


class Batch(NamedTuple):
    """Some decisions, padded with zeros to a `Shape`.

    Attributes:
        positions: A row of inputs for each decision.
        actions: A row of inputs for each legal action.
        decision_of: For each action, the index of its decision.
        chosen: For each decision, the index of the action that was taken.
        is_real: For each decision, 1, and for the padding, 0.
        targets: Numbers for each decision, by name.
    """

    positions: Floats
    actions: Floats
    decision_of: NDArray[np.int32]
    chosen: NDArray[np.int32]
    is_real: Floats
    targets: dict[str, Floats]


def shuffled_batches(
    experience: Experience,
    targets: dict[str, Floats],
    shape: Shape,
    passes: int,
    generator: np.random.Generator,
) -> Iterator[Batch]:
    """Yield the decisions of some experience in a random order.

    Args:
        experience: The decisions.
        targets: Numbers for each of them, by name.
        shape: The size of a batch, which must have room for the actions of any one decision.
        passes: How many times each decision is yielded.
        generator: The source of the order.
    """
    positions = _as_matrix(experience.positions, shape.position_inputs)
    actions = _as_matrix(experience.actions, shape.action_inputs)
    all_counts = experience.action_counts
    first_actions = np.cumsum(all_counts) - all_counts
    left = np.concatenate([generator.permutation(len(experience)) for _ in range(passes)])
    while len(left):
        ends = np.cumsum(all_counts[left[: shape.decisions - 1]])
        fitting = np.searchsorted(ends, shape.actions, side="right")
        decisions, left = left[:fitting], left[fitting:]
        counts = all_counts[decisions]
        starts = ends[:fitting] - counts
        decision_of = np.repeat(np.arange(fitting, dtype=np.int32), counts)
        rows = (first_actions[decisions] - starts)[decision_of] + np.arange(len(decision_of))
        chosen = (starts + experience.figures["chosen"][decisions]).astype(np.int32)
        yield Batch(
            _dense(positions[decisions], shape.decisions),
            _dense(actions[rows], shape.actions),
            _pad(decision_of, shape.actions, shape.decisions - 1),
            _pad(chosen, shape.decisions),
            _pad(np.ones(fitting, np.float32), shape.decisions),
            {name: _pad(column[decisions], shape.decisions) for name, column in targets.items()},
        )


def _as_matrix(rows: SparseRows, columns: int) -> csr_array:
    values = rows.entries.astype(np.int16).astype(np.float32) / ONE
    starts = np.cumulative_sum(rows.lengths, dtype=np.int32, include_initial=True)
    return csr_array((values, rows.entries >> VALUE_BITS, starts), (len(rows.lengths), columns))


def _dense(matrix: csr_array, rows: int) -> Floats:
    matrix.resize(rows, matrix.shape[1])
    return np.asarray(matrix.toarray())


def _pad(column: NDArray[Any], length: int, filler: int = 0) -> NDArray[Any]:
    padded = np.full(length, filler, column.dtype)
    padded[: len(column)] = column
    return padded
