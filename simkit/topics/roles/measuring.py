"""How does each role do?"""

import polars as pl

from simkit.figures.endings import endings, with_draws
from simkit.figures.measurements import Measurements
from simkit.figures.outcomes import where
from simkit.stats.intervals import left_join, means, shares
from simkit.store.reader import StoredRun
from simkit.topics.seats.measuring import line_up_name, with_verdicts

GROUP = ("variant", "players", "level", "bot", "role")


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `roles` in `run`. It has no rows unless the game has roles."""
    if run.results["role"].is_null().all():
        return Measurements(pl.DataFrame())
    return Measurements(roles(run.results))


def roles(results: pl.DataFrame) -> pl.DataFrame:
    """Measure the win share and the mean score of a player in each role of `results`.

    Returns:
        For each variant, party and role, a row for each bot that played itself, and one for all
        the mixed line-ups together. The role is null for players who had none. Its `verdict`
        sets it against the average role.
    """
    games = with_draws(results).with_columns(bot=line_up_name()).filter(~pl.col("is_automata"))
    table = GROUP[:-1]
    goals = games.group_by(GROUP).agg(for_score=where(games, "for_score").first())
    figures = left_join(GROUP, shares(games, GROUP), means(games, GROUP, "score"), goals)
    figures = figures.with_columns(
        fair=pl.mean("win_share").over(table),
        fair_score=pl.mean("score").over(table),
        sides=pl.len().over(table),
    )
    judged = with_verdicts(figures, table).drop("fair", "fair_score")
    return left_join(GROUP, judged, endings(games, GROUP))
