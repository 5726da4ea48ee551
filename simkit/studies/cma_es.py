"""CMA-ES, over numbers whose worth can be measured only with noise."""

from collections.abc import Sequence

import numpy as np

from simkit.analysis.dealt_effect import Floats

POPULATION = 32
AVERAGED = 0.25  # of the generations, the last


class CmaEs:
    """`steps` says how far each number can move before it matters."""

    def __init__(self, start: Floats, steps: Floats, seed: int) -> None:
        import cma  # it takes over a second, as it imports scipy and pyplot

        random = np.random.default_rng(seed)
        self._start = start
        self._steps = steps
        self._moves: list[Floats] = []
        self._middles: list[Floats] = []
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
        self._moves = self._strategy.ask()
        return [self._start + self._steps * move[:-1] for move in self._moves]

    def learn(self, worths: Sequence[float]) -> None:
        self._strategy.tell(self._moves, [-worth for worth in worths])
        self._middles.append(self._strategy.mean[:-1].copy())

    def best(self) -> Floats:
        """The middle of the last generations. The best ever seen would mostly be the luckiest."""
        last = self._middles[-max(1, round(AVERAGED * len(self._middles))) :]
        moved: Floats = np.mean(last, axis=0)
        return self._start + self._steps * moved
