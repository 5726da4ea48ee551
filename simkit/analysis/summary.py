"""The few figures that sum a run up. They need little memory, however large the run is."""

from typing import Any

import polars as pl

from simkit.analysis.early_stop import widen_points, widen_shares
from simkit.analysis.endings import INCONCLUSIVE_SHARE, with_draws
from simkit.analysis.intervals import means, shares_in_parts
from simkit.store.reader import StoredRun

GROUP = ("variant", "players", "level", "bot")


def summarise(run: StoredRun) -> dict[str, Any]:
    """Return how long the games of `run` were and how they ended, and a row for each bot."""
    totals = run.query(
        """SELECT avg(turns) AS turns, sum(decisions)::BIGINT AS decisions,
            count(*) FILTER (ended = 'capped') AS capped FROM games"""
    ).row(0, named=True)
    totals["drawn"] = _count_draws(run)
    undecided = totals["drawn"] + totals["capped"]
    totals["inconclusive"] = undecided >= INCONCLUSIVE_SHARE * run.games_done
    scores = run.query(
        f"""SELECT {", ".join(GROUP)}, avg(score) AS score
        FROM seats JOIN games USING (game_no) GROUP BY ALL"""
    )
    best_first = -pl.col("win_share")
    if any(outcome.for_score for outcome in run.plan.outcomes):
        scores, best_first = means(run.results, GROUP, "score"), -pl.col("score")
        if run.stopped_early:
            scores = widen_points(scores, run.results, GROUP, "score", run.results)
    wins = shares_in_parts(map(run.without_repeats, run.results_in_parts()), GROUP, "win_share")
    if run.stopped_early:
        wins = widen_shares(wins, run.results, GROUP)
    totals["bots"] = (
        wins.join(scores, GROUP, nulls_equal=True).sort(*GROUP[:-1], best_first, "bot").to_dicts()
    )
    return totals


def _count_draws(run: StoredRun) -> int:
    if run.plan.outcomes:
        drawn = pl.col("drawn") & (pl.col("ended") != "capped")
        parts = run.results_in_parts()
        return sum(with_draws(part).filter(drawn)["game_no"].n_unique() for part in parts)
    shared_wins = run.query(
        """SELECT count(DISTINCT game_no) FROM seats JOIN games USING (game_no)
        WHERE win_share > 0 AND win_share < 1 AND ended <> 'capped'"""
    )
    return int(shared_wins.item())
