"""Maximising a function that can be measured only with noise, by the evolution strategy CMA-ES."""

from collections.abc import Sequence

import numpy as np

from simkit.stats.intervals import Floats

POPULATION = 32
AVERAGED_SHARE = 0.25  # the answer is the mean of this last share of the generations


class CmaEs:
    """An optimiser that proposes a generation of candidates, and learns from their fitness.

    Args:
        start: The numbers to start from.
        steps: For each number, about how far it can move before that matters.
        seed: The seed of the optimiser's random numbers.
    """

    def __init__(self, start: Floats, steps: Floats, seed: int) -> None:
        import simkit.answers.safe_matplotlib  # noqa: F401

        # isort: split
        import cma  # it takes over a second, as it imports scipy and pyplot

        random = np.random.default_rng(seed)
        self._start = start
        self._steps = steps
        self._moves: list[Floats] = []
        self._means: list[Floats] = []
        # CMA-ES needs two dimensions or more, so it gets one that does nothing.
        self._strategy = cma.CMAEvolutionStrategy(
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

    def candidates(self) -> list[Floats]:
        """Draw the next generation, and return the numbers of each of its candidates."""
        self._moves = self._strategy.ask()
        return [self._start + self._steps * move[:-1] for move in self._moves]

    def learn(self, fitnesses: Sequence[float]) -> None:
        """Learn from the `fitnesses` of the last `candidates`, in their order. Higher is better."""
        self._strategy.tell(self._moves, [-fitness for fitness in fitnesses])
        self._means.append(self._strategy.mean[:-1].copy())

    def best(self) -> Floats:
        """Return the mean of the last generations, as the best candidate is mostly the luckiest."""
        last = self._means[-max(1, round(AVERAGED_SHARE * len(self._means))) :]
        moved: Floats = np.mean(last, axis=0)
        return self._start + self._steps * moved
