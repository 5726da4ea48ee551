"""Does the seat matter?"""

import polars as pl

from simkit.analysis.endings import endings, with_draws
from simkit.analysis.intervals import left_join, shares
from simkit.analysis.lopsided import lopsided, openness
from simkit.analysis.measurements import Measurements
from simkit.plan.bot_lookup import MIXED
from simkit.store.reader import StoredRun

GROUP = ("variant", "players", "bot", "seat")


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `seats` in `run`."""
    return Measurements(seats(run.results))


def line_up_name() -> pl.Expr:
    """The bot that holds all the players' seats of a line-up, if there is one."""
    bots = pl.col("bot").filter(~pl.col("is_automata"))
    return pl.when(bots.n_unique() == 1).then(bots.first()).otherwise(pl.lit(MIXED)).over("line_up")


def seats(results: pl.DataFrame) -> pl.DataFrame:
    """Each seat's win share: for each bot playing itself, and for mixed line-ups together.

    A mixed line-up plays every seating of a deal, so skill cancels out. The automata always
    sits last, so its games are left out.
    """
    games = with_draws(results.filter(pl.col("level").is_null()))
    games = games.with_columns(openness(), bot=line_up_name())
    return left_join(
        GROUP,
        shares(games, GROUP).with_columns(fair=1 / pl.col("players")),
        endings(games, GROUP),
        games.group_by(GROUP).agg(lopsided()),
    )
