"""Giving a column and a scale to the inputs that have come up in play."""

from math import isfinite, sqrt

from simkit.learning.experience import Tallies

FEWEST_SIGHTINGS = 3  # in one round, for an input to join the net
MOST_INPUTS = 4096  # of the position, and of an action
SMALLEST_SIZE = 0.1  # of an input's usual value, below which it is not scaled up any further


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
