"""Learning from the games what any set of edits would do to each side."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simkit.stats.intervals import Floats

# What is expected of a side's log-odds before any game is seen: how far they are from even, what a
# step in a cell does to them, and how far they stray from a straight line over so many steps.
USUAL_LEVEL, USUAL_SLOPE, USUAL_BEND, BEND_STEPS = 2.0, 0.25, 0.12, 16
SHARED_LUCK, LUCK_STEPS = 0.9, 8  # of two variants on the same deals, fading as they differ

Amounts = tuple[int, ...]  # a number for each cell


class Trial(NamedTuple):
    """The games of one set of edits. Each array has an entry for each side, party and bot.

    Attributes:
        amounts: The edits.
        games: The games that the side played.
        excess: Its wins in those, less a fair share of them.
    """

    amounts: Amounts
    games: Floats
    excess: Floats


class Forecast:
    """A Gaussian process for each side's log-odds, which are nearly linear in the cells.

    Args:
        printed: The number that each cell has now.
        steps: The size of a step in each cell.
        fair: The fair share of each side.
    """

    def __init__(self, printed: Amounts, steps: Sequence[int], fair: Floats) -> None:
        self._printed, self._steps, self._fair = np.array(printed), np.array(steps), fair
        self._trials: list[Trial] = []
        self._rounds: list[int] = []

    def learn(self, trials: Sequence[Trial]) -> None:
        """Take in some `trials` that were played on the same deals, and on no earlier ones."""
        self._rounds += [len(self._trials)] * len(trials)
        self._trials += trials
        self._seen = self._in_steps([trial.amounts for trial in self._trials])
        games = np.array([trial.games for trial in self._trials]).T
        excess = np.array([trial.excess for trial in self._trials]).T
        fair = self._fair[:, None]
        shares = np.clip(fair + excess / (games + 2), 0.01, 0.99)
        errors = 1 / np.sqrt((games + 0.01) * shares * (1 - shares))
        luck = SHARED_LUCK * np.exp(-_distances(self._seen, self._seen) / LUCK_STEPS)
        luck *= np.equal.outer(self._rounds, self._rounds)
        np.fill_diagonal(luck, 1)
        noise = luck * errors[:, :, None] * errors[:, None, :]
        self._inverses = np.linalg.inv(_covariance(self._seen, self._seen) + noise)
        leads = _log_odds(shares) - _log_odds(fair)
        self._weights = np.einsum("sij,sj->si", self._inverses, leads)

    def misses(self, sets: Sequence[Amounts]) -> tuple[Floats, Floats]:
        """Return how far above fair each side would be in some `sets` of edits, and the errors."""
        points = self._in_steps(sets)
        with_seen = _covariance(points, self._seen)
        shares = 1 / (1 + np.exp(-(_log_odds(self._fair) + with_seen @ self._weights.T)))
        unseen = USUAL_LEVEL**2 + USUAL_SLOPE**2 * (points**2).sum(axis=1) + USUAL_BEND**2
        known = [((with_seen @ inverse) * with_seen).sum(axis=1) for inverse in self._inverses]
        errors = np.sqrt((unseen - np.array(known)).clip(0)).T
        return shares - self._fair, errors * self._fair * (1 - self._fair)

    def _in_steps(self, sets: Sequence[Amounts]) -> Floats:
        points: Floats = (np.array(sets) - self._printed) / self._steps
        return points


def _covariance(points: Floats, others: Floats) -> Floats:
    bend = USUAL_BEND**2 * np.exp(-_distances(points, others) / BEND_STEPS)
    return USUAL_LEVEL**2 + USUAL_SLOPE**2 * (points @ others.T) + bend


def _distances(points: Floats, others: Floats) -> Floats:
    squares = np.add.outer((points**2).sum(axis=1), (others**2).sum(axis=1))
    distances: Floats = np.sqrt((squares - 2 * points @ others.T).round(9).clip(0))
    return distances


def _log_odds(shares: Floats) -> Floats:
    return np.log(shares / (1 - shares))
