"""Telling which of many estimates are surely out of line."""

from statistics import NormalDist

import numpy as np

from simkit.stats.intervals import Floats, Z

OUT_OF_LINE = frozenset({"strong", "weak"})
FALSE_DISCOVERY_RATE = 0.05


def significance_verdicts(excess: Floats, error: Floats, threshold: float) -> list[str | None]:
    """Test whether each of some estimates is beyond a threshold, upward or downward.

    False discoveries are held to 5% by the Benjamini-Hochberg procedure.

    >>> significance_verdicts(np.array([0.1, 0.0, 0.02]), np.full(3, 0.005), threshold=0.02)
    ['strong', 'fair', 'unsure']

    Args:
        excess: The estimates, with NaN for those that are unknown.
        error: Their standard errors.
        threshold: The largest distance from zero that is fair.

    Returns:
        For each estimate, `strong` or `weak` if it is surely beyond the threshold, `fair` if it is
        surely within it, None if it is unknown, and otherwise `unsure`.
    """
    p_values = {
        card: sum(
            NormalDist(edge, max(error[card], 1e-12)).cdf(-abs(excess[card]))
            for edge in (-threshold, threshold)
        )
        for card in np.flatnonzero(~np.isnan(excess))
    }
    significant = [
        p_value
        for rank, p_value in enumerate(sorted(p_values.values()), 1)
        if p_value <= FALSE_DISCOVERY_RATE * rank / len(p_values)
    ]
    verdicts: list[str | None] = [None] * len(excess)
    for card, p_value in p_values.items():
        if significant and p_value <= significant[-1]:
            verdicts[card] = "strong" if excess[card] > 0 else "weak"
        else:
            verdicts[card] = "fair" if abs(excess[card]) + Z * error[card] < threshold else "unsure"
    return verdicts
