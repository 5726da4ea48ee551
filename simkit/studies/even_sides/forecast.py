"""Learning from the games what any set of edits would do to each side."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simkit.stats.intervals import Floats

# What is expected of a side's log-odds before any game is seen: how far they are from even, and
# what a step in a cell does to them.
USUAL_LEVEL, USUAL_SLOPE = 2.0, 0.3
# How far they may stray from a straight line. The games choose among these.
BENDS = (0.15, 0.25, 0.4, 0.6, 0.9)
SHARED_LUCK = 0.9  # of two variants on the same deals, if they hardly differ
# The distances over which a bend and that luck fade. To double a number is a distance of 1.
BEND_DISTANCE, LUCK_DISTANCE = 5.0, 2.5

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
        self._seen = np.array([trial.amounts for trial in self._trials]) - self._printed
        games = np.array([trial.games for trial in self._trials]).T
        excess = np.array([trial.excess for trial in self._trials]).T
        fair = self._fair[:, None]
        shares = np.clip(fair + excess / (games + 2), 0.01, 0.99)
        errors = 1 / np.sqrt((games + 0.01) * shares * (1 - shares))
        luck = SHARED_LUCK * np.exp(-self._distances(self._seen) / LUCK_DISTANCE)
        luck *= np.equal.outer(self._rounds, self._rounds)
        np.fill_diagonal(luck, 1)
        noise = luck * errors[:, :, None] * errors[:, None, :]
        leads = _log_odds(shares) - _log_odds(fair)
        spreads = {bend: self._covariance(self._seen, bend) + noise for bend in BENDS}
        self._bend = min(BENDS, key=lambda bend: round(_surprise(leads, spreads[bend]), 3))
        self._inverses = np.linalg.inv(spreads[self._bend])
        self._weights = np.einsum("sij,sj->si", self._inverses, leads)

    def misses(self, sets: Sequence[Amounts]) -> tuple[Floats, Floats]:
        """Return how far above fair each side would be in some `sets` of edits, and the errors."""
        moves = np.array(sets) - self._printed
        with_seen = self._covariance(moves, self._bend)
        shares = 1 / (1 + np.exp(-(_log_odds(self._fair) + with_seen @ self._weights.T)))
        steps = ((moves / self._steps) ** 2).sum(axis=1)
        unseen = USUAL_LEVEL**2 + USUAL_SLOPE**2 * steps + self._bend**2
        known = [((with_seen @ inverse) * with_seen).sum(axis=1) for inverse in self._inverses]
        errors = np.sqrt((unseen - np.array(known)).clip(0)).T
        return shares - self._fair, errors * self._fair * (1 - self._fair)

    def _covariance(self, moves: Floats, bend: float) -> Floats:
        """Return how the log-odds after each of some `moves` go with those of each trial."""
        straight = USUAL_SLOPE**2 * (moves / self._steps**2) @ self._seen.T
        bent = bend**2 * np.exp(-self._distances(moves) / BEND_DISTANCE)
        covariance: Floats = USUAL_LEVEL**2 + straight + bent
        return covariance

    def _distances(self, moves: Floats) -> Floats:
        """Return how far each of some `moves` is from each trial, by the shares of the numbers."""
        sizes = np.abs(self._printed).clip(2)
        own, seen = moves / sizes, self._seen / sizes
        squares = np.add.outer((own**2).sum(axis=1), (seen**2).sum(axis=1))
        distances: Floats = np.sqrt((squares - 2 * own @ seen.T).round(9).clip(0))
        return distances


def _surprise(leads: Floats, covariances: Floats) -> float:
    """Return twice the negative log-likelihood of the `leads` of all sides, less a constant."""
    solved = np.linalg.solve(covariances, leads[:, :, None])[:, :, 0]
    return float((leads * solved).sum() + np.linalg.slogdet(covariances).logabsdet.sum())


def _log_odds(shares: Floats) -> Floats:
    return np.log(shares / (1 - shares))
