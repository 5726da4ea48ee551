"""Comparing two bots with an interval that may be looked at again and again."""

from math import log, log10, sqrt
from typing import Literal, NamedTuple

import numpy as np

from simkit.stats.intervals import Floats, Z

Verdict = Literal["a", "b", "equal", "undecided"]

ERROR_RATE = 0.05
LARGEST_BET = 0.75
FIRST_CHECKPOINT = 16
CHECKPOINT_RATIO = 1.25
FEWEST_SCORED_DEALS = 200  # before this, a rare large payoff may well not have been seen
TIGHTEST_AT_DEALS = 1000


class InterimResult(NamedTuple):
    """What the deals so far show about the bots A and B.

    Attributes:
        verdict: `a` or `b` if that bot is surely better, or else `equal` or `undecided`.
        win_share: A's mean share of a deal.
        low: The low end of the 95% confidence sequence for that share.
        high: Its high end.
    """

    verdict: Verdict
    win_share: float
    low: float
    high: float


def checkpoints(most_deals: int) -> list[int]:
    """Return the numbers of deals after which to look for a verdict, up to `most_deals`.

    They depend on nothing else, so a comparison stops at the same deal on any number of workers.

    >>> checkpoints(40)
    [16, 20, 25, 31, 39, 40]
    """
    deals = [FIRST_CHECKPOINT]
    while deals[-1] < most_deals:
        deals.append(round(deals[-1] * CHECKPOINT_RATIO))
    return [*deals[:-1], most_deals]


def interim_result(shares: Floats, margin: float) -> InterimResult:
    """Judge two bots by the deals that they have played so far.

    The interval is the predictable plug-in empirical Bernstein confidence sequence of Waudby-Smith
    and Ramdas (2024): with 95% probability it holds the truth at every look at once.

    Args:
        shares: A's share of each deal, in the order of the deals.
        margin: The bots are equal if A's share is surely this close to one half.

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
    """Judge two bots by their scores in the deals that they have played so far.

    Scores have no known bounds, so the interval is the asymptotic confidence sequence of
    Waudby-Smith, Arbour, Sinha, Kennedy and Ramdas (2024).

    Args:
        leads: The points by which A's mean score is above B's, in each deal.
        margin: The bots are equal if the mean lead is surely within so many points of zero.
        spread: The spread of the scores. The variance allows for one more deal whose lead is that
            large, or as large as any so far, as rare leads may have come up too seldom.

    Returns:
        The verdict, and the mean lead with its interval in place of a share.
    """
    deals, lead = len(leads), float(leads.mean())
    variance = float(leads.var()) + max(spread, float(np.abs(leads).max())) ** 2 / deals
    evidence = -2 * log(ERROR_RATE)
    mixture = deals * (evidence + log(evidence + 1)) / TIGHTEST_AT_DEALS
    width = 2 * (mixture + 1) / (deals * mixture) * log(sqrt(mixture + 1) / ERROR_RATE)
    half_width = sqrt(variance * width)
    low, high = lead - half_width, lead + half_width
    if deals < FEWEST_SCORED_DEALS:
        return InterimResult("undecided", lead, low, high)
    if low > 0 or high < 0:
        return InterimResult("a" if low > 0 else "b", lead, low, high)
    return InterimResult(
        "equal" if -margin <= low and high <= margin else "undecided", lead, low, high
    )


def elo(share: float, deals: int) -> float:
    """Return the lead in Elo that winning `share` of so many `deals` stands for.

    So that a clean sweep has a finite lead, each side is credited with at least a quarter of a
    deal, which is half a game.

    >>> round(elo(10 / 11, deals=100))
    400
    """
    share = min(max(share, 0.25 / deals), 1 - 0.25 / deals)
    return 400 * log10(share / (1 - share))


def elo_of_deals(shares: Floats) -> tuple[float, float, float]:
    """Return the lead in Elo and the ends of its interval, from a bot's `shares` of each deal.

    The number of deals must have been fixed beforehand.
    """
    share = float(shares.mean())
    # The floor is for deals that all came out alike, which is no proof that all would.
    half_width = max(Z * float(shares.std()) / len(shares) ** 0.5, Z**2 / len(shares))
    return (
        elo(share, len(shares)),
        elo(share - half_width, len(shares)),
        elo(share + half_width, len(shares)),
    )
