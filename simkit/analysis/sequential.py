"""Comparing two bots with an interval that may be looked at again and again."""

from math import log, log10
from typing import Literal, NamedTuple

import numpy as np

from simkit.analysis.dealt_effect import Floats
from simkit.analysis.intervals import Z

Verdict = Literal["a", "b", "equal", "undecided"]

RISK = 0.05
LARGEST_BET = 0.75
FIRST_CHECKPOINT = 16
CHECKPOINT_RATIO = 1.25


class InterimResult(NamedTuple):
    verdict: Verdict
    win_share: float
    low: float
    high: float


def checkpoints(most_deals: int) -> list[int]:
    """The numbers of deals after which to look. They depend on nothing but the cap."""
    found = [FIRST_CHECKPOINT]
    while found[-1] < most_deals:
        found.append(round(found[-1] * CHECKPOINT_RATIO))
    return [*found[:-1], most_deals]


def interim_result(shares: Floats, margin: float) -> InterimResult:
    """A verdict from A's share of each deal so far, in the order of the deals.

    The interval is the predictable plug-in empirical Bernstein confidence sequence of
    Waudby-Smith and Ramdas (2024): with 95% probability it holds the truth at every look at once.
    """
    count = np.arange(1, len(shares) + 1)
    running_mean = (0.5 + np.cumsum(shares)) / (count + 1)
    running_variance = (0.25 + np.cumsum((shares - running_mean) ** 2)) / (count + 1)
    mean_before = np.append(0.5, running_mean[:-1])
    variance_before = np.append(0.25, running_variance[:-1])
    evidence = log(2 / RISK)
    bets = np.minimum(
        np.sqrt(2 * evidence / (variance_before * count * np.log1p(count))), LARGEST_BET
    )
    middle = bets @ shares / bets.sum()
    reach = (evidence + (shares - mean_before) ** 2 @ (-np.log1p(-bets) - bets)) / bets.sum()
    share = float(shares.mean())
    low = max(min(float(middle - reach), share), 0.0)
    high = min(max(float(middle + reach), share), 1.0)
    if low > 0.5 or high < 0.5:
        return InterimResult("a" if low > 0.5 else "b", share, low, high)
    within = 0.5 - margin <= low and high <= 0.5 + margin
    return InterimResult("equal" if within else "undecided", share, low, high)


def elo(share: float, deals: int) -> float:
    """The lead in Elo that a share stands for. No share counts as surer than half a game."""
    share = min(max(share, 0.25 / deals), 1 - 0.25 / deals)
    return 400 * log10(share / (1 - share))


def elo_of_deals(shares: Floats) -> tuple[float, float, float]:
    """A lead in Elo with its interval, for a number of deals that was fixed beforehand."""
    share = float(shares.mean())
    # The floor is for deals that all came out alike, which is no proof that all would.
    reach = max(Z * float(shares.std()) / len(shares) ** 0.5, Z**2 / len(shares))
    return elo(share, len(shares)), elo(share - reach, len(shares)), elo(share + reach, len(shares))
