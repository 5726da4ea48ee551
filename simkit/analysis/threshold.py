"""Making the threshold mean the same at any player count.

One point more wins fewer games at a crowded table, so a fixed number of wins would let a card be
further out of line there. If the scores of n sides are normal and alike, the wins that a point adds
are in proportion to the expected best of n standard normal scores, divided by n - 1.
"""

from functools import cache
from statistics import NormalDist

import polars as pl

from simkit.analysis.outcomes import has_outcomes

POINTS = 2000  # at which the expectation is summed


def threshold_for(games: pl.DataFrame, threshold: float) -> float:
    """Return the share of wins in `games`, of one party, that is like `threshold` between two."""
    game = games.row(0, named=True)
    sides = game["players"] + (game["level"] is not None)
    if has_outcomes(games):
        if game["for_score"] or game["kind"] in ("table", "changing teams"):
            return threshold
        sides = games.filter(game_no=game["game_no"])["team"].n_unique() + sides - game["players"]
    return threshold * wins_against_two_sides(sides)


@cache
def wins_against_two_sides(sides: int) -> float:
    """Return how many wins a point adds among so many `sides`, for each that it adds between two.

    >>> [wins_against_two_sides(sides) for sides in (2, 3, 4)]
    [1.0, 0.75, 0.61]
    """
    if sides <= 2:
        return 1.0
    return round(_expected_best(sides) / (sides - 1) / _expected_best(2), 2)


def _expected_best(scores: int) -> float:
    shares = ((point + 0.5) / POINTS for point in range(POINTS))
    return sum(NormalDist().inv_cdf(share ** (1 / scores)) for share in shares) / POINTS
