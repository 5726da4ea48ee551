"""The mix of some strategies that none of them beats."""

from collections.abc import Sequence

import numpy as np

ROUNDS = 4000
LEAST_SHARE = 0.03  # a smaller one is only left over from the first rounds


def best_mix(leads: Sequence[Sequence[int]]) -> list[float]:
    """Return the share of each strategy in a mix that no strategy beats, by fictitious play.

    `leads[a][b]` is by how much `a` beats `b`. Whole numbers give the same mix on every machine.

    >>> [round(share, 1) for share in best_mix([[0, 1, -1], [-1, 0, 2], [1, -2, 0]])][0]
    0.5
    """
    against = np.array(leads, np.int64).T
    totals, times = against.sum(axis=0), np.zeros(len(against), np.int64)
    for _ in range(ROUNDS):
        best = totals.argmax()
        times[best] += 1
        totals += against[best]
    times[times < min(LEAST_SHARE * ROUNDS, times.max())] = 0
    return [float(each / times.sum()) for each in times]
