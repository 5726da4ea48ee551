"""95% intervals for shares and means.

Throughout this package scipy is imported where it is used, as that takes a sixth of a second.
"""

from math import ceil, floor
from statistics import NormalDist

import numpy as np
import polars as pl
from numpy.typing import NDArray

Floats = NDArray[np.float64]

ERROR_RATE = 0.05
Z = NormalDist().inv_cdf(1 - ERROR_RATE / 2)


def wilson_interval(share: pl.Expr, size: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    """Return the ends of Wilson's interval for a `share` of a sample, whose `size` may be any."""
    centre = (share + Z**2 / (2 * size)) / (1 + Z**2 / size)
    half_width = Z * (share * (1 - share) / size + Z**2 / (4 * size**2)).sqrt() / (1 + Z**2 / size)
    return (centre - half_width).clip(0, share), (centre + half_width).clip(share, 1)


def exact_interval(wins: float, trials: int, error_rate: float = ERROR_RATE) -> tuple[float, float]:
    """Return Clopper and Pearson's interval for a share, which holds for however few `trials`.

    Shared `wins` are rounded outwards.

    >>> [round(end, 3) for end in exact_interval(7, 10)]
    [0.348, 0.933]
    """
    from scipy.special import betaincinv

    def lowest_share(count: int) -> float:
        return float(betaincinv(count, trials - count + 1, error_rate / 2)) if count else 0.0

    wins = round(wins, 9)
    return lowest_share(floor(wins)), 1 - lowest_share(trials - ceil(wins))


def student_quantile(degrees_of_freedom: pl.Series) -> pl.Series:
    """Return how many standard errors Student's interval reaches each way, or null for none."""
    from scipy.special import stdtrit

    return pl.Series(stdtrit(degrees_of_freedom.to_numpy(), 1 - ERROR_RATE / 2), nan_to_null=True)


def allowance(tests: int) -> float:
    """Return how many times wider so many intervals must be, to hold all at once 95 times in 100.

    This is Bonferroni's correction.

    >>> [round(allowance(tests), 2) for tests in (1, 5)]
    [1.0, 1.31]
    """
    return NormalDist().inv_cdf(1 - ERROR_RATE / 2 / max(tests, 1)) / Z
