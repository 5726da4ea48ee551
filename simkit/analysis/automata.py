"""How hard is the automata?"""

import polars as pl

from simkit.analysis.endings import endings, with_draws
from simkit.analysis.intervals import left_join, means, named_shares, shares
from simkit.analysis.measurements import Measurements
from simkit.analysis.pace import spread
from simkit.store.reader import StoredRun

GROUP = ("variant", "players", "bot", "level")


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `automata` in `run`."""
    return Measurements(automata(run.results))


def automata(results: pl.DataFrame) -> pl.DataFrame:
    """The win share of one seat of each bot against each level, and its lead over the automata."""
    its_score, its_rank = (
        pl.col(key).filter("is_automata").first().over("game_no") for key in ("score", "rank")
    )
    games = (
        with_draws(results.filter(pl.col("level").is_not_null()))
        .with_columns(
            margin=pl.col("score") - its_score,
            automata_score=its_score,
            ahead=((its_rank - pl.col("rank")).sign() + 1) / 2,
        )
        .filter(~pl.col("is_automata"))
    )
    return left_join(
        GROUP,
        shares(games, GROUP).with_columns(fair=1 / (pl.col("players") + 1)),
        named_shares(games, GROUP, "ahead"),
        means(games, GROUP, "margin"),
        means(games, GROUP, "score"),
        means(games, GROUP, "automata_score"),
        games.group_by(GROUP).agg(spread("automata_score")),
        endings(games, GROUP),
    )
