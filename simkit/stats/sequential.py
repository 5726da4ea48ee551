"""Comparing two sides, A and B, with an interval that may be looked at again and again."""

from math import log, sqrt
from typing import Literal, NamedTuple

import numpy as np

from simkit.stats.intervals import ERROR_RATE, Floats

Verdict = Literal["a", "b", "equal", "undecided"]

LARGEST_BET = 0.75
FIRST_CHECKPOINT = 16
CHECKPOINT_RATIO = 1.25
FEWEST_SCORED_MATCHES = 200  # before this, a rare large payoff may well not have been seen
TIGHTEST_AT_MATCHES = 1000


class InterimResult(NamedTuple):
    """What the matches so far show about A and B.

    Attributes:
        verdict: `a` or `b` if that side is surely better, or else `equal` or `undecided`.
        mean: A's mean share of a match, or its mean lead.
        low: The low end of the 95% confidence sequence for that mean.
        high: Its high end.
    """

    verdict: Verdict
    mean: float
    low: float
    high: float


def checkpoints(most_matches: int) -> list[int]:
    """Return the numbers of matches after which to look for a verdict, up to `most_matches`.

    They depend on nothing else, so the same matches always stop at the same point.

    >>> checkpoints(40)
    [16, 20, 25, 31, 39, 40]
    """
    matches = [FIRST_CHECKPOINT]
    while matches[-1] < most_matches:
        matches.append(round(matches[-1] * CHECKPOINT_RATIO))
    return [*matches[:-1], most_matches]


def interim_result(shares: Floats, margin: float) -> InterimResult:
    """Judge A and B by their shares of the matches so far.

    The interval is the predictable plug-in empirical Bernstein confidence sequence of Waudby-Smith
    and Ramdas (2024): with 95% probability it holds the truth at every look at once.

    Args:
        shares: A's share of each match, in the order of the matches.
        margin: The two are equal if A's share is surely this close to one half.

    Returns:
        The verdict, and A's share with its interval.
    """
    count = np.arange(1, len(shares) + 1)
    running_mean = (0.5 + np.cumsum(shares)) / (count + 1)
    running_variance = (0.25 + np.cumsum((shares - running_mean) ** 2)) / (count + 1)
    mean_before = np.append(0.5, running_mean[:-1])
    variance_before = np.append(0.25, running_variance[:-1])
    evidence = log(2 / ERROR_RATE)
    bets = np.minimum(
        np.sqrt(2 * evidence / (variance_before * count * np.log1p(count))), LARGEST_BET
    )
    middle = bets @ shares / bets.sum()
    half_width = (evidence + (shares - mean_before) ** 2 @ (-np.log1p(-bets) - bets)) / bets.sum()
    share = float(shares.mean())
    low = max(min(float(middle - half_width), share), 0.0)
    high = min(max(float(middle + half_width), share), 1.0)
    if low > 0.5 or high < 0.5:
        return InterimResult("a" if low > 0.5 else "b", share, low, high)
    within = 0.5 - margin <= low and high <= 0.5 + margin
    return InterimResult("equal" if within else "undecided", share, low, high)


def interim_lead(leads: Floats, margin: float, spread: float) -> InterimResult:
    """Judge A and B by their scores in the matches so far.

    Scores have no known bounds, so the interval is the asymptotic confidence sequence of
    Waudby-Smith, Arbour, Sinha, Kennedy and Ramdas (2024).

    Args:
        leads: The points by which A's mean score is above B's, in each match.
        margin: The two are equal if the mean lead is surely within so many points of zero.
        spread: The spread of the scores. The variance allows for one more match whose lead is that
            large, or as large as any so far, as rare leads may have come up too seldom.

    Returns:
        The verdict, and the mean lead with its interval.
    """
    matches, lead = len(leads), float(leads.mean())
    variance = float(leads.var()) + max(spread, float(np.abs(leads).max())) ** 2 / matches
    evidence = -2 * log(ERROR_RATE)
    mixture = matches * (evidence + log(evidence + 1)) / TIGHTEST_AT_MATCHES
    width = 2 * (mixture + 1) / (matches * mixture) * log(sqrt(mixture + 1) / ERROR_RATE)
    half_width = sqrt(variance * width)
    low, high = lead - half_width, lead + half_width
    if matches < FEWEST_SCORED_MATCHES:
        return InterimResult("undecided", lead, low, high)
    if low > 0 or high < 0:
        return InterimResult("a" if low > 0 else "b", lead, low, high)
    return InterimResult(
        "equal" if -margin <= low and high <= margin else "undecided", lead, low, high
    )
