"""How hard is a co-operative or solo game?"""

import polars as pl

from simkit.analysis.endings import endings, with_draws
from simkit.analysis.intervals import left_join, means, shares
from simkit.analysis.measurements import Measurements
from simkit.analysis.outcomes import has_outcomes
from simkit.analysis.seats import line_up_name
from simkit.store.reader import StoredRun

GROUP = ("variant", "players", "level", "bot")


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `difficulty` in `run`. It has no rows unless the game is co-operative."""
    if not has_outcomes(run.results):
        return Measurements(pl.DataFrame())
    return Measurements(difficulty(run.results))


def difficulty(results: pl.DataFrame) -> pl.DataFrame:
    """Measure how often the table wins the co-operative and solo games in `results`.

    Returns:
        For each variant and party, a row for each bot that played with its own copies, and one for
        all the mixed tables together. It has the table's `win_share`, which is null if the game
        cannot be lost, and a seat's mean `score`.
    """
    games = with_draws(results.filter("cooperative")).with_columns(bot=line_up_name())
    games = games.filter(~pl.col("is_automata"))
    return left_join(
        GROUP,
        means(games, GROUP, "score"),
        shares(games.filter("has_own_winners"), GROUP).drop("games"),
        games.group_by(GROUP).agg(games=pl.col("game_no").n_unique()),
        endings(games, GROUP),
    )
