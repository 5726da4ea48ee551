"""The search loop: CMA-ES over numbers whose worth can be measured only with noise."""

from collections.abc import Callable, Sequence

import cma
import numpy as np

from simkit.analysis.dealt_effect import Floats

POPULATION = 32
AVERAGED = 0.25  # of the generations, the last

# The worth of each candidate, given the number of their generation.
Judge = Callable[[Sequence[Floats], int], Sequence[float]]


def maximise(start: Floats, steps: Floats, judge: Judge, generations: int, seed: int) -> Floats:
    """`steps` says how far each number can move before it matters.

    The result is the middle of the search over its last generations. The best candidate ever
    seen would mostly be the luckiest.
    """
    random = np.random.default_rng(seed)
    # CMA-ES needs two dimensions or more, so it gets one that does nothing.
    search = cma.CMAEvolutionStrategy(
        np.zeros(len(start) + 1),
        1.0,
        {
            "popsize": POPULATION,
            "CMA_diagonal": True,
            "CMA_mirrors": 1,
            "randn": lambda *shape: random.standard_normal(shape),
            "seed": np.nan,
            "verbose": -9,
        },
    )
    middles = []
    for generation in range(generations):
        moves = search.ask()
        worths = judge([start + steps * move[:-1] for move in moves], generation)
        search.tell(moves, [-worth for worth in worths])
        middles.append(search.mean[:-1].copy())
    moved: Floats = np.mean(middles[-max(1, round(AVERAGED * generations)) :], axis=0)
    return start + steps * moved
