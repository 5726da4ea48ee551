"""The findings on bots: ratings, and the head-to-head table."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis.measurements import Measurements
from simkit.analysis.ratings import GROUP, cycles
from simkit.report import columns as c
from simkit.report.section import (
    UNKNOWN,
    Chart,
    Column,
    Estimate,
    HeatMap,
    Intervals,
    Row,
    Section,
    Table,
)
from simkit.report.topics.head_to_head import (
    ELO,
    NO_MATCHES,
    inconclusive_pairs,
)
from simkit.report.words import MOSTLY_UNDECIDED, party, standing
from simkit.store.reader import StoredRun

TITLE = "Which bot is better?"
KINDS = ("above it", "below it", "", "no clear difference")
METHOD = (
    "Ratings are Bradley-Terry's, on the Elo scale and with the seat allowed for: a lead of 100 "
    "finishes ahead in 64 games in 100, and one of 400 in 91. A bot that always or never wins "
    "gets a finite rating, which says little more than that."
)
COLUMNS = (c.text("Bot", "bot"), ELO, c.span("low", "high", "+z.0f"), c.GAMES)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Put the `measured` numbers of `run` into sentences, tables and charts."""
    frame = measured.frame
    if frame.is_empty():
        return Section(TITLE, [NO_MATCHES])
    all_matches = measured.more_frames["head_to_head"]
    findings = []
    tables = []
    charts: list[Chart] = []
    for group, matches in zip(
        frame.partition_by(GROUP), all_matches.partition_by(GROUP), strict=True
    ):
        rows = group.to_dicts()
        who = party(rows[0])
        if _tell_nothing(matches):
            headline = f"With {who}, the bots cannot be ranked: {MOSTLY_UNDECIDED}"
            findings.append(f"{headline}.")
        else:
            headline = f"With {who}, {rows[0]['bot']} is rated highest"
            findings.append(f"{headline}, {_lead(rows, matches)}. {rows[0]['anchor']} is set at 0.")
        findings += inconclusive_pairs(matches)
        findings += [
            f"They go round in a circle: {one} beats {two}, who beats {three}, who beats {one}."
            for one, two, three in cycles(matches)
        ]
        heat = _heat_map([row["bot"] for row in rows], matches, who)
        tables += [Table(COLUMNS, rows, f"Ratings with {who}"), _grid(heat, who)]
        charts += [_chart(rows, headline), heat]
    return Section(TITLE, findings, METHOD, tables, charts)


def _tell_nothing(matches: pl.DataFrame) -> bool:
    return matches["inconclusive"].all() and not (matches["low"] > 0.5).any()


def _lead(rows: Sequence[Row], matches: pl.DataFrame) -> str:
    first, second = rows[0]["bot"], rows[1]["bot"]
    lead = f"{rows[0]['elo'] - rows[1]['elo']:.0f} Elo above {second}"
    met = matches.filter(pl.col("bot") == first, pl.col("rival") == second)
    if met.is_empty():
        return f"{lead}, which it did not play"
    return lead if met["low"][0] > 0.5 else f"{lead}, which it is not shown to beat"


def _heat_map(bots: list[str], matches: pl.DataFrame, who: str) -> HeatMap:
    cells = {
        (bot, rival): (100 * share, 100 * max(high - share, share - low))
        for bot, rival, share, low, high in matches[
            "bot", "rival", "win_share", "low", "high"
        ].rows()
    }
    if _tell_nothing(matches):
        return HeatMap(
            f"With {who}, no bot is shown to beat another: {MOSTLY_UNDECIDED}", bots, cells
        )
    own = matches.filter(pl.col("bot") == bots[0])
    wins = (own["low"] > 0.5).sum()
    beaten = (
        "every bot that it met" if wins == len(own) else f"{wins} of the {len(own)} that it met"
    )
    return HeatMap(f"With {who}, {bots[0]} surely beats {beaten}", bots, cells)


def _grid(heat: HeatMap, who: str) -> Table:
    def against(number: int, rival: str) -> Column:
        def cell(row: Row) -> str:
            found = heat.cells.get((row["bot"], rival))
            return f"{found[0]:.0f} ±{found[1]:.0f}" if found else UNKNOWN

        return Column(str(number), cell)

    numbered = list(enumerate(heat.names, 1))
    return Table(
        [c.text("Bot", "label"), *(against(*each) for each in numbered)],
        [{"bot": bot, "label": f"{number} {bot}"} for number, bot in numbered],
        f"Head to head with {who}: games in 100 that the row finishes ahead of the column",
    )


def _chart(rows: Sequence[Row], headline: str) -> Intervals:
    estimates = [
        Estimate(
            row["bot"], row["elo"], row["low"], row["high"], 0, standing({**row, "fair": 0}, KINDS)
        )
        for row in rows
    ]
    return Intervals(headline, "Elo, with 95% interval", "Bot", rows[0]["anchor"], KINDS, estimates)
