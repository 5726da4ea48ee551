"""What is believed of some figures, each as a mixture of normal distributions."""

from typing import NamedTuple

import numpy as np

from simkit.stats.intervals import Floats

HALVINGS = 40


class Mixture(NamedTuple):
    """For each of some figures, a mixture of normal distributions.

    Each array has a row for each part of the mixture, and a column for each figure.

    Attributes:
        weights: The chance of each part. Each column adds up to 1.
        means: The mean of each part.
        variances: The variance of each part.

    Example:
        >>> normal = Mixture(np.ones((1, 1)), np.zeros((1, 1)), np.ones((1, 1)))
        >>> normal.quantile(0.975).round(2)
        array([1.96])
    """

    weights: Floats
    means: Floats
    variances: Floats

    def mean(self) -> Floats:
        """Return the mean of each figure."""
        return np.asarray((self.weights * self.means).sum(axis=0))

    def quantile(self, share: float) -> Floats:
        """Return for each figure the value that it is below with the chance `share`."""
        from scipy.special import ndtr

        deviations = np.sqrt(np.maximum(self.variances, 1e-30))
        low = (self.means - 8 * deviations).min(axis=0)
        high = (self.means + 8 * deviations).max(axis=0)
        for _ in range(HALVINGS):
            middle = (low + high) / 2
            below = ndtr((middle - self.means) / deviations)
            is_short = (self.weights * below).sum(axis=0) < share
            low, high = np.where(is_short, middle, low), np.where(is_short, high, middle)
        return np.asarray((low + high) / 2)

    def times(self, factor: float) -> "Mixture":
        """Return the mixtures of the figures multiplied by `factor`."""
        return Mixture(self.weights, factor * self.means, factor**2 * self.variances)

    def plus(self, other: "Mixture") -> "Mixture":
        """Return the mixtures of the sums of these figures and the independent `other` ones."""
        figures = self.means.shape[1]
        return Mixture(
            (self.weights[:, None] * other.weights).reshape(-1, figures),
            (self.means[:, None] + other.means).reshape(-1, figures),
            (self.variances[:, None] + other.variances).reshape(-1, figures),
        )
