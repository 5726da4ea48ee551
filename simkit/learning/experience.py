"""What training games have to teach: their decisions as arrays, and the inputs that came up."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite, sqrt
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from simkit.bots.learner import FIGURES, Recording, Rows
from simkit.engine.ints import Ints

FEWEST_SIGHTINGS = 3  # in one round, for an input to join the net
MOST_INPUTS = 4096  # of the position, and of an action
SMALLEST_SIZE = 0.1  # of an input's usual value, below which it is not scaled up any further

Tallies = dict[str, tuple[int, float]]


class SparseRows(NamedTuple):
    """Rows of inputs, most of which are 0.

    Attributes:
        entries: The values that are not 0, each packed with its column as in `Inputs`.
        lengths: The number of entries in each row.
    """

    entries: NDArray[np.int32]
    lengths: NDArray[np.int32]

    @classmethod
    def of(cls, rows: Rows) -> Self:
        """Return the recorded `rows` as arrays."""
        return cls(_as_array(rows.entries), np.diff(_as_array(rows.ends), prepend=np.int32(0)))

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        """Return the rows of all `parts`, one after another."""
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


class Ending(NamedTuple):
    """How a training game ended.

    Attributes:
        points: The points of each seat, as the net counts them.
        payoff: The net's share of the win, as a multiple of a fair share.
        steps: The length of the game.
    """

    points: list[float]
    payoff: float
    steps: int


@dataclass(frozen=True)
class Experience:
    """What some training games have to teach.

    Attributes:
        positions: The inputs of each decision's position.
        actions: The inputs of the legal actions of all decisions, one after another.
        action_counts: The number of legal actions of each decision.
        figures: For each name in `FIGURES`, its number at each decision.
        endings: How each game ended.
        missed_positions: The inputs of positions that the net does not know yet. Each has how often
            it came up, and the sum of the squares of its values.
        missed_actions: The same for the inputs of actions.
    """

    positions: SparseRows
    actions: SparseRows
    action_counts: NDArray[np.int32]
    figures: dict[str, NDArray[np.float32]]
    endings: list[Ending]
    missed_positions: Tallies
    missed_actions: Tallies

    def __len__(self) -> int:
        return len(self.action_counts)

    @classmethod
    def of(
        cls, recording: Recording, endings: list[Ending], missed: tuple[Tallies, Tallies]
    ) -> Self:
        """Return a `recording` as arrays, with its `endings` and the `missed` inputs."""
        figures = np.asarray(recording.figures, np.float32).reshape(-1, len(FIGURES))
        return cls(
            SparseRows.of(recording.positions),
            SparseRows.of(recording.actions),
            _as_array(recording.action_counts),
            dict(zip(FIGURES, figures.T, strict=True)),
            endings,
            *missed,
        )

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        """Return the decisions of all `parts`, one after another."""
        return cls(
            SparseRows.join([part.positions for part in parts]),
            SparseRows.join([part.actions for part in parts]),
            np.concatenate([part.action_counts for part in parts]),
            {name: np.concatenate([part.figures[name] for part in parts]) for name in FIGURES},
            [ending for part in parts for ending in part.endings],
            add_tallies([part.missed_positions for part in parts]),
            add_tallies([part.missed_actions for part in parts]),
        )


def _as_array(numbers: Ints) -> NDArray[np.int32]:
    return np.asarray(numbers.buffer)[: numbers.size].astype(np.int32)


def add_tallies(parts: Sequence[Tallies]) -> Tallies:
    """Return the sum of the tallies in all `parts`."""
    totals: Tallies = {}
    for tallies in parts:
        for name, (times, squares) in tallies.items():
            times_before, squares_before = totals.get(name, (0, 0.0))
            totals[name] = (times_before + times, squares_before + squares)
    return totals


def with_new_inputs(
    scales: dict[str, float], missed: Tallies, fewest_sightings: int = FEWEST_SIGHTINGS
) -> dict[str, float]:
    """Add the most frequent of the `missed` inputs, each scaled so that its usual size is 1."""
    frequent = sorted(missed, key=lambda name: (-missed[name][0], name))
    added = {}
    for name in frequent[: MOST_INPUTS - len(scales)]:
        times, squares = missed[name]
        size = sqrt(squares / times)
        if times >= fewest_sightings and isfinite(size):
            added[name] = float(f"{1 / max(size, SMALLEST_SIZE):.3g}")
    return scales | added
