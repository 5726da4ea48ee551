"""The write-up of the bots' ratings, with a grid of how each does against each other."""

from collections.abc import Sequence

import polars as pl

from simkit.answers.charts import Chart, Estimate, HeatMap, IntervalChart, Legend
from simkit.answers.result import UNKNOWN, Column, Frames, Result, Row, Section, Table
from simkit.figures import columns
from simkit.figures.units import decimals_for, describe_points
from simkit.figures.words import MOSTLY_UNDECIDED, describe_party, side_of_fair
from simkit.store.reader import StoredRun
from simkit.topics.head_to_head import (
    ELO,
    NO_MATCHES,
    TABLES_NOTE,
    inconclusive_pairs,
    score_lead_table,
)
from simkit.topics.ratings import ladder
from simkit.topics.ratings.measuring import GROUP, cycles

TITLE = "Which bot is better?"
LEGEND = Legend(above="above it", below="below it", unsure="no clear difference")
METHOD = (
    "Ratings are Bradley-Terry's, on the Elo scale and with the seat allowed for: a lead of 100 "
    "finishes ahead in 64 games in 100, and one of 400 in 91. A bot that always or never wins "
    "gets a finite rating, which says little more than that."
)
SCORE_METHOD = (
    "The game is played for score, so the ratings are in points. Their differences are those that "
    "best fit how far each bot's mean score was above each other's."
)
COLUMNS = (columns.text("Bot", "bot"), ELO, columns.interval("low", "high", "+z.0f"), columns.GAMES)


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` figures of `run` into words."""
    frame = frames["ratings"]
    if frame.is_empty():
        return Result(frames, [Section(TITLE, [NO_MATCHES])])
    all_matches = frames["head_to_head"]
    findings = []
    tables = []
    charts: list[Chart] = []
    for group, matches in zip(
        frame.partition_by(GROUP), all_matches.partition_by(GROUP), strict=True
    ):
        rows = group.to_dicts()
        party = describe_party(rows[0])
        setting = {key: rows[0][key] for key in GROUP}
        steps = frames["ladder"].filter(**setting).to_dicts()
        if rows[0]["elo"] is None:
            headline = f"With {party}, {rows[0]['bot']} is rated highest"
            findings.append(f"{headline}, {_describe_score_lead(rows, matches)}.")
            findings.append(ladder.describe_ladder(steps, party))
            tables += [_points_table(rows, party), score_lead_table(matches)]
            if rows[0]["low"] is not None:
                charts.append(_chart(rows, headline, "points", "More points a game"))
            continue
        if _all_inconclusive(matches):
            headline = f"With {party}, the bots cannot be ranked: {MOSTLY_UNDECIDED}"
            findings.append(f"{headline}.")
        else:
            headline = f"With {party}, {rows[0]['bot']} is rated highest"
            findings.append(f"{headline}, {_describe_lead(rows, matches)}.")
            is_cooperative = run.plan.outcome(rows[0]["players"]).cooperative
            findings.append(ladder.describe_ladder(steps, party, is_cooperative))
        findings += inconclusive_pairs(matches)
        findings += [
            f"They go round in a circle: {one} beats {two}, who beats {three}, who beats {one}."
            for one, two, three in cycles(matches)
        ]
        heat_map = _heat_map([row["bot"] for row in rows], matches, party)
        tables += [
            Table(COLUMNS, rows, f"Ratings with {party}, where {rows[0]['anchor']} is set at 0"),
            _head_to_head_table(heat_map, party),
        ]
        if len(steps) > 1:
            tables.append(ladder.ladder_table(steps))
        charts += [_chart(rows, headline), heat_map]
    method = METHOD if frame["elo"].is_not_null().any() else SCORE_METHOD
    method += f" {ladder.METHOD}"
    if any(outcome.cooperative for outcome in run.plan.outcomes):
        method += f" {TABLES_NOTE}"
    return Result(frames, [Section(TITLE, findings, method, tables, charts)], findings)


def _describe_score_lead(rows: Sequence[Row], matches: pl.DataFrame) -> str:
    first, second = rows[0]["bot"], rows[1]["bot"]
    met = matches.filter(bot=first, rival=second).to_dicts()
    if not met:
        return f"though it did not play {second}, who is next"
    text = f"and leads {second} by {describe_points(met[0], 'score_lead')}"
    return text if (met[0]["score_lead_low"] or 0) > 0 else f"{text}, which may be luck"


def _points_table(rows: Sequence[Row], party: str) -> Table:
    spec = f"+z.{decimals_for(rows, 'points')}f"
    figures = (columns.number("Points", "points", spec), columns.interval("low", "high", spec))
    caption = f"Ratings with {party}: points a game more than {rows[0]['anchor']}"
    return Table((columns.text("Bot", "bot"), *figures, columns.GAMES), rows, caption)


def _all_inconclusive(matches: pl.DataFrame) -> bool:
    return matches["inconclusive"].all() and not (matches["low"] > 0.5).any()


def _describe_lead(rows: Sequence[Row], matches: pl.DataFrame) -> str:
    first, second = rows[0]["bot"], rows[1]["bot"]
    lead = f"{rows[0]['elo'] - rows[1]['elo']:.0f} Elo above {second}"
    met = matches.filter(pl.col("bot") == first, pl.col("rival") == second)
    if met.is_empty():
        return f"{lead}, which it did not play"
    if met["win_share"][0] == 1 and met["low"][0] > 0.5:  # the games set no limit to the lead
        return f"and finished ahead of {second} every time"
    return lead if met["low"][0] > 0.5 else f"{lead}, which it is not shown to beat"


def _heat_map(bots: list[str], matches: pl.DataFrame, party: str) -> HeatMap:
    cells = {
        (bot, rival): (100 * share, 100 * max(high - share, share - low))
        for bot, rival, share, low, high in matches[
            "bot", "rival", "win_share", "low", "high"
        ].rows()
    }
    if _all_inconclusive(matches):
        return HeatMap(
            f"With {party}, no bot is shown to beat another: {MOSTLY_UNDECIDED}", bots, cells
        )
    leaders_matches = matches.filter(pl.col("bot") == bots[0])
    wins = (leaders_matches["low"] > 0.5).sum()
    beaten = (
        "every bot that it met"
        if wins == len(leaders_matches)
        else f"{wins} of the {len(leaders_matches)} that it met"
    )
    return HeatMap(f"With {party}, {bots[0]} surely beats {beaten}", bots, cells)


def _head_to_head_table(heat_map: HeatMap, party: str) -> Table:
    def against(number: int, rival: str) -> Column:
        def cell(row: Row) -> str:
            pair = (row["bot"], rival)
            if pair not in heat_map.cells:
                return UNKNOWN
            share, margin = heat_map.cells[pair]
            return f"{share:.0f} ±{margin:.0f}"

        return Column(str(number), cell)

    numbered = list(enumerate(heat_map.names, 1))
    return Table(
        [columns.text("Bot", "label"), *(against(number, rival) for number, rival in numbered)],
        [{"bot": bot, "label": f"{number} {bot}"} for number, bot in numbered],
        f"Head to head with {party}: games in 100 that the row finishes ahead of the column",
    )


def _chart(
    rows: Sequence[Row], headline: str, key: str = "elo", unit: str = "Elo"
) -> IntervalChart:
    estimates = [
        Estimate(
            row["bot"],
            row[key],
            row["low"],
            row["high"],
            0,
            side_of_fair({**row, "fair": 0}, LEGEND),
        )
        for row in rows
    ]
    return IntervalChart(
        headline, f"{unit}, with 95% interval", "Bot", rows[0]["anchor"], LEGEND, estimates
    )
