"""What `run` says when it is done."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from simkit.analysis.endings import INCONCLUSIVE_SHARE
from simkit.analysis.intervals import shares_in_parts
from simkit.names import counted
from simkit.report import columns as c
from simkit.report.overview import overview
from simkit.report.section import Table
from simkit.report.words import undecided
from simkit.store.reader import StoredRun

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


def summarise(run: StoredRun, seconds: float, games_before: int = 0) -> Summary:
    totals = run.query(
        """SELECT avg(turns) AS turns, sum(decisions)::BIGINT AS decisions,
            count(*) FILTER (ended = 'capped') AS capped FROM games"""
    ).row(0, named=True)
    totals["drawn"] = run.query(
        """SELECT count(DISTINCT game_no) FROM seats JOIN games USING (game_no)
        WHERE win_share > 0 AND win_share < 1 AND ended <> 'capped'"""
    ).item()
    unwon = totals["drawn"] + totals["capped"]
    totals["inconclusive"] = unwon >= INCONCLUSIVE_SHARE * run.games_done
    scores = run.query(
        f"""SELECT {", ".join(GROUP)}, avg(score) AS score
        FROM seats JOIN games USING (game_no) GROUP BY ALL"""
    )
    bots = (
        shares_in_parts(run.results_in_parts(), GROUP, "win_share")
        .join(scores, GROUP, nulls_equal=True)
        .sort(*GROUP[:-1], -pl.col("win_share"), "bot")
        .to_dicts()
    )
    rate = (run.games_done - games_before) / seconds
    took = f"That took {seconds:,.1f} s: {rate:,.0f} games a second."
    lines = [
        *overview(run),
        f"{took if rate else 'It had no games left to play.'} A game lasted "
        f"{totals['turns']:.1f} turns; {counted(totals['capped'], 'game')} hit the cap.",
    ]
    if totals["inconclusive"]:
        cause = undecided(totals | {"games": run.games_done})
        lines.append(f"As {cause}, even shares of the wins are no sign of balance.")
    table = Table(COLUMNS, bots)
    figures = {"run_id": run.run_id, "name": run.name, "games": run.games_done, "seconds": seconds}
    return Summary(figures | totals | {"bots": bots}, lines, table)
