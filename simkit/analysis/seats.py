"""Does the seat matter?"""

import polars as pl

from simkit.analysis.endings import endings, with_draws
from simkit.analysis.intervals import shares
from simkit.config.bots import MIXED

GROUP = ("variant", "players", "bot", "seat")


def line_up_name() -> pl.Expr:
    """The bot that holds all the players' seats of a line-up, if there is one."""
    bots = pl.col("bot").filter(~pl.col("is_automata"))
    return pl.when(bots.n_unique() == 1).then(bots.first()).otherwise(pl.lit(MIXED)).over("line_up")


def seats(results: pl.DataFrame) -> pl.DataFrame:
    """Each seat's win share: for each bot playing itself, and for mixed line-ups together.

    A mixed line-up plays every seating of a deal, so skill cancels out. The automata always
    sits last, so its games are left out.
    """
    games = with_draws(results.filter(pl.col("level").is_null())).with_columns(bot=line_up_name())
    return (
        shares(games, GROUP)
        .with_columns(fair=1 / pl.col("players"))
        .join(endings(games, GROUP), GROUP, maintain_order="left")
    )
