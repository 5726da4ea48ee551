"""Does the seat matter?"""

import polars as pl

from simkit.analysis.endings import endings, with_draws
from simkit.analysis.intervals import left_join, means, shares
from simkit.analysis.lopsided import lopsided, win_variance_ratio
from simkit.analysis.measurements import Measurements
from simkit.analysis.outcomes import has_outcomes, where, with_fair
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
    last, so its games are left out. So are co-operative games.

    Returns:
        For each variant, player count and seat, a row for each bot that played itself, and one for
        all the mixed line-ups together. If the game declares its outcome, a row also has the mean
        `score`, the `fair_score`, and the seat's `role` if that is always the same.
    """
    games = with_draws(results.filter(pl.col("level").is_null(), ~where(results, "cooperative")))
    games = games.with_columns(win_variance_ratio(games), bot=line_up_name())
    figures = shares(games, GROUP)
    if has_outcomes(games):
        role = pl.when(pl.col("role").n_unique() == 1).then(pl.first("role"))
        fair = (
            with_fair(games, GROUP[:-1]).group_by(GROUP).agg(pl.first("fair", "fair_score"), role)
        )
        figures = left_join(GROUP, figures, means(games, GROUP, "score"), fair)
    else:
        figures = figures.with_columns(fair=1 / pl.col("players"))
    return left_join(GROUP, figures, endings(games, GROUP), games.group_by(GROUP).agg(lopsided()))
