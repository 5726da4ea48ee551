"""How hard is a co-operative or solo game?"""

import polars as pl

from simkit.figures.early_stop import widen_points, widen_shares
from simkit.figures.endings import endings, with_draws
from simkit.figures.measurements import Measurements
from simkit.figures.outcomes import has_outcomes
from simkit.stats.intervals import left_join, means, shares
from simkit.store.reader import StoredRun
from simkit.topics.seats.measuring import line_up_name

GROUP = ("variant", "players", "level", "bot")


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `difficulty` in `run`. It has no rows unless the game is co-operative."""
    if not has_outcomes(run.results):
        return Measurements(pl.DataFrame())
    return Measurements(difficulty(run.results, run.stopped_early))


def difficulty(results: pl.DataFrame, stopped_early: bool = False) -> pl.DataFrame:
    """Measure how often the table wins the co-operative and solo games in `results`.

    If the run `stopped_early`, the intervals allow for that.

    Returns:
        For each variant and party, a row for each bot that played with its own copies, and one for
        all the mixed tables together. It has the table's `win_share`, which is null if the game
        cannot be lost, and a seat's mean `score`.
    """
    games = with_draws(results.filter("cooperative")).with_columns(bot=line_up_name())
    games = games.filter(~pl.col("is_automata"))
    contests = games.filter("has_own_winners")
    scores, wins = means(games, GROUP, "score"), shares(contests, GROUP).drop("games")
    if stopped_early:
        scores = widen_points(scores, games, GROUP, "score", results)
        wins = widen_shares(wins, contests, GROUP)
    return left_join(
        GROUP,
        scores,
        wins,
        games.group_by(GROUP).agg(games=pl.col("game_no").n_unique()),
        endings(games, GROUP),
    )
