"""What `run` says when it is done."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from simkit.analysis.intervals import shares
from simkit.names import counted
from simkit.report import columns as c
from simkit.report.overview import overview
from simkit.report.section import Table
from simkit.store.reader import Run

GROUP = ("variant", "players", "level", "bot")
COLUMNS = (
    *(c.who(), c.text("Bot", "bot"), c.share("Wins a seat"), c.span("low", "high", scale=100)),
    *(c.number("Mean score", "score", ".1f"), c.GAMES),
)


@dataclass(frozen=True)
class Summary:
    figures: dict[str, Any]
    lines: list[str]
    table: Table


def summarise(run: Run, seconds: float) -> Summary:
    totals = run.query(
        """SELECT avg(turns) AS turns, sum(decisions)::BIGINT AS decisions,
            count(*) FILTER (ended = 'capped') AS capped FROM games"""
    ).row(0, named=True)
    scores = run.results.group_by(GROUP).agg(pl.col("score").mean())
    bots = (
        shares(run.results, GROUP)
        .join(scores, GROUP, nulls_equal=True)
        .sort(*GROUP[:-1], -pl.col("win_share"), "bot")
        .to_dicts()
    )
    lines = [
        *overview(run),
        f"That took {seconds:,.1f} s: {run.games_done / seconds:,.0f} games a second. A game "
        f"lasted {totals['turns']:.1f} turns; {counted(totals['capped'], 'game')} hit the cap.",
    ]
    table = Table(COLUMNS, bots)
    figures = {"run_id": run.run_id, "name": run.name, "games": run.games_done, "seconds": seconds}
    return Summary(figures | totals | {"bots": bots}, lines, table)
