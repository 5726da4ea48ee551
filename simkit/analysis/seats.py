"""Does the seat matter?"""

import polars as pl

from simkit.analysis.endings import endings, with_draws
from simkit.analysis.intervals import shares
from simkit.config.bots import MIXED

GROUP = ("variant", "players", "bot", "seat")


def seats(results: pl.DataFrame) -> pl.DataFrame:
    """Each seat's win share: for each bot playing itself, and for mixed line-ups together.

    A mixed line-up plays every seating of a deal, so skill cancels out. The automata always
    sits last, so its games are left out.
    """
    one_bot = pl.col("bot").n_unique().over("line_up") == 1
    games = with_draws(results.filter(pl.col("level").is_null())).with_columns(
        bot=pl.when(one_bot).then("bot").otherwise(pl.lit(MIXED))
    )
    return (
        shares(games, GROUP)
        .with_columns(fair=1 / pl.col("players"))
        .join(endings(games, GROUP), GROUP, maintain_order="left")
    )
