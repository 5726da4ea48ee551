"""Rating bots by their mean score, in a game that is played for points or chips."""

import numpy as np
import polars as pl

from simkit.stats.intervals import means


def score_ratings(pairs: pl.DataFrame, anchor: str) -> pl.DataFrame:
    """Find the ratings whose differences best fit the bots' leads over one another.

    The fit is by least squares, once for each deal that every two bots which met have played.

    Args:
        pairs: The rows of `seat_pairs` for one variant and player count.
        anchor: The bot to rate 0. If it did not play, the first by name is.

    Returns:
        A row for each bot, best first, with its `points` and their `low` and `high`.
    """
    games = pairs.group_by("variant", "players", "bot").agg(games=pl.col("game_no").n_unique())
    bots = sorted(games["bot"], key=lambda bot: (bot != anchor, bot))
    leads = (
        pairs.filter(pl.col("bot") < pl.col("rival"))
        .group_by("deal", "bot", "rival")
        .agg(pl.mean("score_lead"))
    )
    matches = leads.select("bot", "rival").unique().sort("bot", "rival")
    leads = leads.filter(pl.len().over("deal") == len(matches)).sort("deal", "bot", "rival")
    by_bot = np.eye(len(bots))[:, 1:]
    terms = [by_bot[bots.index(bot)] - by_bot[bots.index(rival)] for bot, rival in matches.rows()]
    by_deal = leads["score_lead"].to_numpy().reshape(-1, len(matches)) @ np.linalg.pinv(terms).T
    rated = (
        pl.DataFrame(dict(zip(bots, [np.zeros(len(by_deal)), *by_deal.T], strict=True)))
        .unpivot(variable_name="bot", value_name="points")
        .with_columns(deal=pl.int_range(pl.len()).over("bot"))
        .with_columns(game_no="deal")
    )
    return (
        means(rated, ["bot"], "points")
        .rename({"points_low": "low", "points_high": "high"})
        .join(games, "bot")
        .with_columns(anchor=pl.lit(bots[0]))
        .sort(-pl.col("points"), "bot")
    )
