"""Making the threshold mean the same at any player count.

Two more wins in 100 count for more where a player wins a quarter of the games than where they win
half. So the threshold is set to change the odds of winning by the same factor at any table.
"""

import polars as pl

from simkit.figures.outcomes import has_outcomes


def threshold_for(games: pl.DataFrame, threshold: float) -> float:
    """Return the share of wins in `games`, of one party, that is like `threshold` between two."""
    game = games.row(0, named=True)
    sides = game["players"] + (game["level"] is not None)
    if has_outcomes(games):
        if game["for_score"] or game["kind"] in ("table", "changing teams"):
            return threshold
        sides = games.filter(game_no=game["game_no"])["team"].n_unique() + sides - game["players"]
    return threshold * wins_for_same_odds(sides)


def wins_for_same_odds(sides: int) -> float:
    """Return the wins among so many `sides` that shift the odds as one win does between two.

    >>> [wins_for_same_odds(sides) for sides in (2, 3, 4)]
    [1.0, 0.89, 0.75]
    """
    fair_share = 1 / max(sides, 2)
    return round(4 * fair_share * (1 - fair_share), 2)
