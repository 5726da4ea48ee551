"""Telling which of many estimates are surely out of line."""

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
    from scipy.special import ndtr

    distance, spread = np.abs(excess), np.maximum(error, 1e-12)
    p_values = ndtr((threshold - distance) / spread) + ndtr((-threshold - distance) / spread)
    # scipy.stats has this too, but would add over half a second to every command that judges.
    ranked = np.sort(p_values[~np.isnan(excess)])
    limits = FALSE_DISCOVERY_RATE * np.arange(1, len(ranked) + 1) / len(ranked)
    is_out = p_values <= ranked[ranked <= limits].max(initial=-1)
    verdicts = np.where(distance + Z * error < threshold, "fair", "unsure")
    verdicts = np.where(is_out, np.where(excess > 0, "strong", "weak"), verdicts)
    return [None if np.isnan(each) else str(verdicts[at]) for at, each in enumerate(excess)]
