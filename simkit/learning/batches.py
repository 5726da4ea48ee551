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


class Choices(NamedTuple):
    """What was chosen at the decisions of a batch, and what came of it.

    Attributes:
        decision_of: For each action, the index of its decision.
        chosen: For each decision, the index of the action that was taken.
        is_real: For each decision, 1, and for the padding, 0.
        targets: Numbers for each decision, by name.
    """

    decision_of: NDArray[np.int32]
    chosen: NDArray[np.int32]
    is_real: Floats
    targets: dict[str, Floats]


class Batch(NamedTuple):
    """Some decisions, padded with zeros to a `Shape`.

    Attributes:
        positions: A row of inputs for each decision.
        actions: A row of inputs for each legal action.
        choices: The rest of what is known of them.
    """

    positions: csr_array
    actions: csr_array
    choices: Choices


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
    all_counts = experience.action_counts
    positions = _Matrices(experience.positions, np.ones_like(all_counts))
    actions = _Matrices(experience.actions, all_counts)
    left = np.concatenate([generator.permutation(len(experience)) for _ in range(passes)])
    while len(left):
        ends = np.cumsum(all_counts[left[: shape.decisions - 1]])
        fitting = np.searchsorted(ends, shape.actions, side="right")
        decisions, left = left[:fitting], left[fitting:]
        counts = all_counts[decisions]
        starts = ends[:fitting] - counts
        decision_of = np.repeat(np.arange(fitting, dtype=np.int32), counts)
        chosen = (starts + experience.figures["chosen"][decisions]).astype(np.int32)
        yield Batch(
            positions.of(decisions, (shape.decisions, shape.position_inputs)),
            actions.of(decisions, (shape.actions, shape.action_inputs)),
            Choices(
                _pad(decision_of, shape.actions, shape.decisions - 1),
                _pad(chosen, shape.decisions),
                _pad(np.ones(fitting, np.float32), shape.decisions),
                {name: _pad(each[decisions], shape.decisions) for name, each in targets.items()},
            ),
        )


class _Matrices:
    """Makes matrices from `rows`, of which each decision in turn has as many as `counts` says."""

    def __init__(self, rows: SparseRows, counts: NDArray[np.int32]) -> None:
        self._rows = rows
        self._first_rows = np.cumulative_sum(counts, include_initial=True)
        self._first_entries = np.cumulative_sum(rows.lengths, include_initial=True)[
            self._first_rows
        ]

    def of(self, decisions: NDArray[np.int64], shape: tuple[int, int]) -> csr_array:
        """Return the rows of `decisions`, and after them empty ones to fill the `shape`."""
        entries = _pieces(self._rows.entries, self._first_entries, decisions)
        lengths = _pad(_pieces(self._rows.lengths, self._first_rows, decisions), shape[0])
        starts = np.cumulative_sum(lengths, dtype=np.int32, include_initial=True)
        values = entries.astype(np.int16) * np.float32(1 / ONE)
        return csr_array((values, entries >> VALUE_BITS, starts), shape)


def _pieces(
    items: NDArray[np.int32], bounds: NDArray[Any], chosen: NDArray[np.int64]
) -> NDArray[np.int32]:
    """Join the `chosen` ones of the pieces into which `bounds` cut `items`."""
    pairs = zip(bounds[chosen].tolist(), bounds[chosen + 1].tolist(), strict=True)
    return np.concatenate([items[start:end] for start, end in pairs])


def _pad(column: NDArray[Any], length: int, filler: int = 0) -> NDArray[Any]:
    padded = np.full(length, filler, column.dtype)
    padded[: len(column)] = column
    return padded
