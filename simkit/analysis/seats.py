"""Does the seat matter?"""

import polars as pl

from simkit.analysis.endings import endings, with_draws
from simkit.analysis.intervals import left_join, shares
from simkit.analysis.lopsided import lopsided, win_variance_ratio
from simkit.analysis.measurements import Measurements
from simkit.plan.bot_lookup import MIXED
from simkit.store.reader import StoredRun

GROUP = ("variant", "players", "bot", "seat")


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `seats` in `run`."""
    return Measurements(seats(run.results))


def line_up_name() -> pl.Expr:
    """Return an expression for the bot in all the players' seats of a line-up, or else `mixed`."""
    bots = pl.col("bot").filter(~pl.col("is_automata"))
    return pl.when(bots.n_unique() == 1).then(bots.first()).otherwise(pl.lit(MIXED)).over("line_up")


def seats(results: pl.DataFrame) -> pl.DataFrame:
    """Measure the win share of each seat in `results`.

    A mixed line-up plays every seating of a deal, so skill cancels out. The automata always sits
    last, so its games are left out.

    Returns:
        For each variant, player count and seat, a row for each bot that played itself, and one for
        all the mixed line-ups together.
    """
    games = with_draws(results.filter(pl.col("level").is_null()))
    games = games.with_columns(win_variance_ratio(), bot=line_up_name())
    return left_join(
        GROUP,
        shares(games, GROUP).with_columns(fair=1 / pl.col("players")),
        endings(games, GROUP),
        games.group_by(GROUP).agg(lopsided()),
    )
