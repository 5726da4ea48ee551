"""Fitting the Bradley-Terry model: the chance of a win is logistic in a sum of abilities."""

from collections.abc import Iterable
from math import log10
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simkit.stats.intervals import Floats, Z

MOST_STEPS = 100
NEAR = 0.01  # abilities that differ by no more than this have nearly the same information
# Few upsets say little of how much deals vary, so some are added to those that were seen and to
# those that the model expects. More are added to the first, which widens a short run's interval.
EXTRA_UPSETS_SEEN = 2.0
EXTRA_UPSETS_EXPECTED = 1.0


class Fit(NamedTuple):
    """A fitted Bradley-Terry model.

    Attributes:
        abilities: The estimates, as natural logarithms of odds.
        errors: Their standard errors.
    """

    abilities: Floats
    errors: Floats


class Games(NamedTuple):
    """Some games, which hold the whole of each of their clusters.

    Attributes:
        kinds: For each game, the number of its kind.
        wins: For each game, the first side's share of the win.
        clusters: For each game, the number of its cluster, from 0. Games of one cluster may depend
            on one another.
    """

    kinds: NDArray[np.int64]
    wins: Floats
    clusters: NDArray[np.int64]


def fit(
    terms: Floats,
    played: Floats,
    won: Floats,
    batches: Iterable[Games] | None = None,
    prior: float = 0.0,
) -> Fit:
    """Estimate the abilities by maximum likelihood, with an optional prior.

    Args:
        terms: A row for each kind of game and a column for each ability. It has 1 where the ability
            counts for the first side, and -1 where it counts for the second.
        played: For each kind, the number of games.
        won: For each kind, the first side's wins.
        batches: All those games, with their clusters. Left out, all games are independent.
        prior: The precision of a normal prior whose mean is zero.

    Returns:
        The abilities and their standard errors.
    """
    likelihood = _Likelihood(terms, played, won, prior)
    abilities = likelihood.maximise(np.zeros(terms.shape[1]))
    inverse = np.linalg.inv(likelihood.information(abilities))
    variances = np.diag(inverse)
    if batches is None:
        return Fit(abilities, np.sqrt(variances))
    products, count = np.zeros_like(inverse), 0
    for games in batches:
        scores = likelihood.scores(abilities, games)
        products += scores.T @ scores
        count += len(scores)
    clustered = np.diag(inverse @ products @ inverse) * count / max(count - 1, 1)
    # Near a shut-out, 1 / variance is about the number of games that the weaker side wins.
    seen, expected = clustered / variances**2, 1 / variances
    design_effects = (seen + EXTRA_UPSETS_SEEN) / (expected + EXTRA_UPSETS_EXPECTED)
    return Fit(abilities, np.sqrt(variances * design_effects))


def intervals(
    terms: Floats, played: Floats, won: Floats, fitted: Fit, prior: float, count: int
) -> Floats:
    """Find 95% profile-likelihood intervals for some abilities.

    Near a shut-out the likelihood falls steeply on one side and hardly at all on the other, so
    no interval that reaches equally far both ways will do.

    Args:
        terms: As given to `fit`.
        played: As given to `fit`.
        won: As given to `fit`.
        fitted: What `fit` returned. Its errors scale the likelihood, to allow for clusters.
        prior: As given to `fit`. It must be above zero, so that both ends are finite.
        count: How many abilities need an interval, from the first on.

    Returns:
        A row for each of those abilities, with the low end and the high end.
    """
    likelihood = _Likelihood(terms, played, won, prior)
    inverse = np.linalg.inv(likelihood.information(fitted.abilities))
    limits = np.zeros((count, 2))
    for index in range(count):
        half_width, variance = Z * fitted.errors[index], inverse[index, index]
        level = likelihood.value(fitted.abilities) - half_width**2 / variance / 2
        shift = inverse[index] / variance * min(half_width, 1)
        limits[index] = [
            likelihood.profile_limit(fitted.abilities + sign * shift, index, level)
            for sign in (-1, 1)
        ]
    return limits


class _Likelihood:
    """The logarithm of the games' likelihood and the prior, as a function of the abilities."""

    def __init__(self, terms: Floats, played: Floats, won: Floats, prior: float) -> None:
        # A kind of game has only a few terms, however many abilities there are.
        most = max(np.count_nonzero(terms, axis=1).max(), 1)
        self._columns = np.argsort(terms == 0, axis=1, kind="stable")[:, :most].T.copy()
        self._signs = np.take_along_axis(terms.T, self._columns, axis=0)
        self._width = terms.shape[1]
        self._cells = (self._columns[:, None] * self._width + self._columns).ravel()
        self._inverted_at = np.full(self._width, np.inf)
        self._inverse: NDArray[Any] = np.eye(self._width)
        self._played, self._won = played, won
        self._ridge = prior * np.eye(terms.shape[1])

    def leads(self, abilities: Floats) -> Floats:
        """Return the first side's lead in each kind of game, as a logarithm of odds."""
        leads: Floats = np.einsum("ij,ij->j", self._signs, abilities[self._columns])
        return leads

    def chances(self, abilities: Floats) -> Floats:
        """Return the chance that the first side wins each kind of game."""
        chances: Floats = 1 / (1 + np.exp(-self.leads(abilities)))
        return chances

    def value(self, abilities: Floats) -> float:
        """Return the log-likelihood of `abilities`, with the prior included."""
        leads = self.leads(abilities)
        of_games = self._won @ leads - self._played @ np.logaddexp(0, leads)
        return float(of_games - abilities @ self._ridge @ abilities / 2)

    def gradient(self, abilities: Floats) -> Floats:
        """Return the gradient of the log-likelihood at `abilities`."""
        residuals = self._won - self._played * self.chances(abilities)
        sums = np.bincount(self._columns.ravel(), (self._signs * residuals).ravel(), self._width)
        return sums - self._ridge @ abilities

    def scores(self, abilities: Floats, games: Games) -> Floats:
        """Return what each cluster of `games` adds to the gradient at `abilities`, as a row."""
        residuals = games.wins - self.chances(abilities)[games.kinds]
        cells = games.clusters * self._width + self._columns[:, games.kinds]
        size = (games.clusters.max(initial=-1) + 1) * self._width
        sums = np.bincount(cells.ravel(), (self._signs[:, games.kinds] * residuals).ravel(), size)
        return sums.astype(float).reshape(-1, self._width)

    def information(self, abilities: Floats) -> Floats:
        """Return the information matrix, which is minus the Hessian, at `abilities`."""
        chances = self.chances(abilities)
        products = self._signs[:, None] * (self._signs * self._played * chances * (1 - chances))
        sums = np.bincount(self._cells, products.ravel(), self._ridge.size)
        return sums.reshape(self._ridge.shape) + self._ridge

    def _inverse_near(self, abilities: Floats) -> Floats:
        """Return the inverse of the information at `abilities`, or at a point very near them."""
        if np.abs(abilities - self._inverted_at).max() > NEAR:
            self._inverse = np.linalg.inv(self.information(abilities))
            self._inverted_at = abilities.copy()
        return self._inverse

    def maximise(self, start: Floats, fixed: int | None = None) -> Floats:
        """Find the likeliest abilities by Newton's method, beginning at `start`.

        The ability whose index is `fixed`, if any, keeps its starting value.
        """
        abilities = start.copy()
        for _ in range(MOST_STEPS):
            inverse = self._inverse_near(abilities)
            step = inverse @ self.gradient(abilities)
            if fixed is not None:
                step -= inverse[fixed] * step[fixed] / inverse[fixed, fixed]
            longest = np.abs(step).max()
            abilities += step / max(1, longest)
            if longest < 1e-6:
                break
        return abilities

    def profile_limit(self, start: Floats, index: int, level: float) -> float:
        """Find the value of the ability `index` at which the profile likelihood falls to `level`.

        The search begins at `start`, which must be on the wanted side of the maximum.
        """
        abilities = start
        for _ in range(MOST_STEPS):
            abilities = self.maximise(abilities, index)
            step = (level - self.value(abilities)) / self.gradient(abilities)[index]
            abilities[index] += np.clip(step, -2, 2)
            if abs(step) < 1e-3:
                break
        return float(abilities[index])


def elo(share: float, matches: int) -> float:
    """Return the lead in Elo that winning `share` of so many `matches` stands for.

    So that a clean sweep has a finite lead, each side is credited with at least a quarter of a
    match, which is half a game of two.

    >>> round(elo(10 / 11, matches=100))
    400
    """
    share = min(max(share, 0.25 / matches), 1 - 0.25 / matches)
    return 400 * log10(share / (1 - share))


def elo_with_interval(total: float, squares: float, matches: int) -> tuple[float, float, float]:
    """Return the lead in Elo and the ends of its interval.

    Args:
        total: The sum of one side's shares of each match.
        squares: The sum of their squares.
        matches: The number of matches, which must have been fixed beforehand.
    """
    share = total / matches
    variance = max(squares / matches - share**2, 0)
    # The floor is for matches that all came out alike, which is no proof that all would.
    half_width = max(Z * (variance / matches) ** 0.5, Z**2 / matches)
    return elo(share, matches), elo(share - half_width, matches), elo(share + half_width, matches)
