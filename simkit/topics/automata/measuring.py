"""How hard is the automata?"""

import polars as pl

from simkit.figures.endings import endings, with_draws
from simkit.figures.measurements import Measurements
from simkit.figures.outcomes import has_outcomes, where, with_fair
from simkit.stats.intervals import left_join, means, named_shares, shares
from simkit.store.reader import StoredRun
from simkit.topics.pace.measuring import percentiles

GROUP = ("variant", "players", "bot", "level")


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `automata` in `run`."""
    return Measurements(automata(run.results))


def automata(results: pl.DataFrame) -> pl.DataFrame:
    """Measure how each bot does against each level of the automata in `results`.

    Returns:
        A row for each variant, player count, bot and level. It has the win share of one of the
        bot's seats, how often that seat finished `ahead` of the automata, and its `margin` over it.
    """
    automata_score, automata_rank = (
        pl.col(key).filter("is_automata").first().over("game_no") for key in ("score", "rank")
    )
    results = results.filter(pl.col("level").is_not_null(), ~where(results, "cooperative"))
    if has_outcomes(results):
        results = with_fair(results, ["variant", "players", "level"])
    else:
        results = results.with_columns(fair=1 / (pl.col("players") + 1))
    games = (
        with_draws(results)
        .with_columns(
            margin=pl.col("score") - automata_score,
            automata_score=automata_score,
            ahead=((automata_rank - pl.col("rank")).sign() + 1) / 2,
        )
        .filter(~pl.col("is_automata"))
    )
    return left_join(
        GROUP,
        shares(games, GROUP),
        games.group_by(GROUP).agg(pl.first("fair")),
        named_shares(games, GROUP, "ahead"),
        means(games, GROUP, "margin"),
        means(games, GROUP, "score"),
        means(games, GROUP, "automata_score"),
        games.group_by(GROUP).agg(percentiles("automata_score")),
        endings(games, GROUP),
    )
