"""The few figures that sum a run up. They need little memory, however large the run is."""

from typing import Any

import polars as pl

from simkit.analysis.endings import INCONCLUSIVE_SHARE
from simkit.analysis.intervals import shares_in_parts
from simkit.store.reader import StoredRun

GROUP = ("variant", "players", "level", "bot")


def summarise(run: StoredRun) -> dict[str, Any]:
    """Return how long the games of `run` were and how they ended, and a row for each bot."""
    totals = run.query(
        """SELECT avg(turns) AS turns, sum(decisions)::BIGINT AS decisions,
            count(*) FILTER (ended = 'capped') AS capped FROM games"""
    ).row(0, named=True)
    totals["drawn"] = run.query(
        """SELECT count(DISTINCT game_no) FROM seats JOIN games USING (game_no)
        WHERE win_share > 0 AND win_share < 1 AND ended <> 'capped'"""
    ).item()
    undecided = totals["drawn"] + totals["capped"]
    totals["inconclusive"] = undecided >= INCONCLUSIVE_SHARE * run.games_done
    scores = run.query(
        f"""SELECT {", ".join(GROUP)}, avg(score) AS score
        FROM seats JOIN games USING (game_no) GROUP BY ALL"""
    )
    totals["bots"] = (
        shares_in_parts(run.results_in_parts(), GROUP, "win_share")
        .join(scores, GROUP, nulls_equal=True)
        .sort(*GROUP[:-1], -pl.col("win_share"), "bot")
        .to_dicts()
    )
    return totals
