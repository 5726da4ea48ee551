"""Sharing evidence between like items, without losing sight of one that is unlike the rest.

This is the Fay-Herriot model with heavy tails. An item's true effect is what its features predict,
plus a part of its own. That part is usually small, but for a few lone items it is large. How much
the features explain, and how large the usual own part is, are not known either, so the answer is an
average over many guesses at both, each weighted by how well it fits the data.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from simkit.stats.intervals import Floats
from simkit.stats.mixture import Mixture

# All sizes are standard deviations, as shares of that of one trial's outcome.
OWN_SIZES = np.geomspace(0.004, 0.8, 11)
FEATURE_SIZES = (0.003, 0.01, 0.025, 0.07, 0.2)
USUAL_OWN_SIZE, USUAL_FEATURE_SIZE = 0.015, 0.025
OPINION_SIZE = 0.05
FREE_SIZE = 3.0
LONE_SIZES = np.array([0.0, 0.08, 0.4])  # the first stands for an ordinary item
LEAST_RELEVANCE = 0.05  # of a kind of feature that seems to explain nothing
LEAST_GAIN = 1e-6  # in the log of the fit, for an item to be given another size
LEAST_WEIGHT = 0.002  # a guess that fits so much worse than the best is dropped


class Features(NamedTuple):
    """What may explain the items' effects. Each matrix has a row for each item.

    Attributes:
        free: Terms that may have any weight, such as a card's group of peers and its price.
        opinion: A rough guess at each effect, such as a learned bot's.
        kinds: A matrix for each kind of feature. A kind counts as far as it explains anything.
    """

    free: Floats
    opinion: Floats
    kinds: list[Floats]


class _Guess(NamedTuple):
    """The model under one guess at its sizes. `lone` has a row for each of `LONE_SIZES`."""

    log_fit: float
    inverse: Floats  # of the covariance that the estimates would have under this guess
    lone: Floats  # the chance that each item is lone by that size
    gains: Floats  # how much being so would add to each item's own part, for each unit of surprise


class SharedEvidence:
    """What is known of each item's effect, in the light of all the others.

    Args:
        effects: Each item's estimated effect, from its own trials.
        covariance: The covariance matrix of those estimates.
        features: What may explain the effects.
        deviation: The standard deviation of one trial's outcome, which sets the scale.
        lone_share: The share of all items that are taken to be lone, before any is looked at.
    """

    def __init__(
        self,
        effects: Floats,
        covariance: Floats,
        features: Features,
        deviation: float,
        lone_share: float,
    ) -> None:
        self._unit = max(deviation, 1e-9)
        self._effects = effects / self._unit
        self._errors = covariance / self._unit**2
        self._log_chances = np.log([1 - lone_share, 0.8 * lone_share, 0.2 * lone_share])
        free, opinion = features.free, features.opinion
        self._fixed = self._errors + FREE_SIZE**2 * free @ free.T
        self._fixed += OPINION_SIZE**2 * opinion @ opinion.T
        self._likeness = self._weigh_kinds([kind @ kind.T for kind in features.kinds])
        self._weights, self._guesses = self._fit()

    def estimate(self, contrasts: Floats) -> Mixture:
        """Estimate a weighted sum of the true effects for each item, such as its excess.

        Args:
            contrasts: A square matrix, whose rows have the weights of the sum for each item.
        """
        weights, means, variances = [], [], []
        with_errors = contrasts @ self._errors
        for weight, guess in zip(self._weights, self._guesses, strict=True):
            pull = with_errors @ guess.inverse  # how far each estimate is moved by each surprise
            mean = (contrasts - pull) @ self._effects
            variance = (with_errors * (contrasts - pull)).sum(axis=1)
            surprise = guess.inverse @ self._effects
            weights.append(weight * guess.lone)
            means.append(mean + np.diag(pull) * guess.gains * surprise)
            variances.append(variance + np.diag(pull) ** 2 * guess.gains)
        return _one_part_for_each_size(*map(np.array, (weights, means, variances))).times(
            self._unit
        )

    def _weigh_kinds(self, kinds: list[Floats]) -> Floats:
        """Return how alike each two items are, by each kind of feature as far as that helps."""
        usual = self._fixed + USUAL_OWN_SIZE**2 * np.eye(len(self._effects))
        usual += USUAL_FEATURE_SIZE**2 * sum(kinds)
        with_all = self._guess(usual).log_fit
        likeness = np.zeros_like(usual)
        for kind in kinds:
            without = self._guess(usual - USUAL_FEATURE_SIZE**2 * kind).log_fit
            relevance = np.exp(with_all - np.logaddexp(with_all, without))
            likeness += max(relevance, LEAST_RELEVANCE) * kind
        return likeness

    def _fit(self) -> tuple[Floats, list[_Guess]]:
        """Return the guesses that fit, with their weights."""
        feature_sizes = FEATURE_SIZES if self._likeness.any() else FEATURE_SIZES[:1]
        guesses: list[_Guess] = []
        for own_size, feature_size in product(OWN_SIZES, feature_sizes):
            own = own_size**2 * np.eye(len(self._effects))
            guesses.append(self._guess(self._fixed + feature_size**2 * self._likeness + own))
            least = max(guess.log_fit for guess in guesses) + np.log(LEAST_WEIGHT)
            guesses = [guess for guess in guesses if guess.log_fit >= least]
        log_fits = np.array([guess.log_fit for guess in guesses])
        return np.exp(log_fits - np.logaddexp.reduce(log_fits)), guesses

    def _guess(self, covariance: Floats) -> _Guess:
        """Fit one guess, whose `covariance` takes all items to be ordinary.

        A lone item must not bend what is learned of the others. So one item after another is given
        the size that fits it best, by the Sherman-Morrison formula, until none would change.
        """
        inverse = np.linalg.inv(covariance).astype(np.float64)
        log_determinant = np.linalg.slogdet(covariance)[1]
        items = np.arange(len(covariance))
        sizes = np.zeros(len(items), int)
        while True:
            surprise = inverse @ self._effects
            added = LONE_SIZES[:, None] ** 2 - LONE_SIZES[sizes] ** 2
            widening = np.maximum(1 + added * np.diag(inverse), 1e-12)
            gains = added / widening
            log_odds = self._log_chances[:, None] + (gains * surprise**2 - np.log(widening)) / 2
            better = log_odds - log_odds[sizes, items]
            size, item = np.unravel_index(better.argmax(), better.shape)
            if not better[size, item] > LEAST_GAIN:
                break
            sizes[item] = size
            log_determinant += np.log(widening[size, item])
            inverse = inverse - gains[size, item] * np.outer(inverse[item], inverse[item])
        log_totals = np.logaddexp.reduce(log_odds)
        log_fit = log_totals.sum() - (log_determinant + self._effects @ surprise) / 2
        return _Guess(log_fit, inverse, np.exp(log_odds - log_totals), gains)


def _one_part_for_each_size(weights: Floats, means: Floats, variances: Floats) -> Mixture:
    """Merge the guesses, which are along the first axis, keeping the mean and the variance."""
    totals = weights.sum(axis=0)
    shares = weights / np.maximum(totals, 1e-300)
    mean = (shares * means).sum(axis=0)
    return Mixture(totals, mean, (shares * (variances + (means - mean) ** 2)).sum(axis=0))
