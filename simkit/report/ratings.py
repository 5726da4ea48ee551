"""The findings on bots: ratings, and the head-to-head table."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis.ratings import GROUP, cycles, head_to_head, ratings
from simkit.report.section import Chart, Estimate, Options, Section, Table
from simkit.report.words import UNKNOWN, Row, percent, setting, share_range, standing
from simkit.store.reader import Run

TITLE = "Which bot is better?"
NONE = "This run has no games between different bots without the automata to judge by."
KINDS = ("above it", "below it", "", "no clear difference")
METHOD = (
    "Ratings are Bradley-Terry's, on the Elo scale and with the seat allowed for: a lead of 100 "
    "finishes ahead in 64 games in 100, and one of 400 in 91. A bot that always or never wins "
    "gets a finite rating, which says little more than that."
)


def ratings_section(run: Run, options: Options) -> Section:
    frame = ratings(run.results)
    if frame.is_empty():
        return Section(TITLE, frame, [NONE])
    matches = head_to_head(run.results).partition_by(GROUP, as_dict=True)
    findings, tables, charts = [], [], []
    for key, group in frame.partition_by(GROUP, as_dict=True).items():
        rows = group.to_dicts()
        who = setting(dict(zip(GROUP, key, strict=True)))
        headline = f"With {who}: {rows[0]['bot']} is rated highest"
        findings.append(
            f"{headline}, {_lead(rows, matches[key])}. {rows[0]['anchor']} is set at 0."
        )
        findings += [
            f"They go round in a circle: {a} beats {b}, {b} beats {c}, and {c} beats {a}."
            for a, b, c in cycles(matches[key])
        ]
        tables += [_table(rows, who), _grid(rows, matches[key], who)]
        charts.append(_chart(rows, headline))
    return Section(TITLE, frame, findings, METHOD, tables, charts)


def head_to_head_section(run: Run, options: Options) -> Section:
    title = "How does each bot do against each other?"
    frame = head_to_head(run.results)
    if frame.is_empty():
        return Section(title, frame, [NONE])
    table = Table(
        ["Who played", "Bot", "Rival", "Ahead", "95% interval", "Elo", "95% interval", "Games"],
        [
            [
                *(setting({key: row[key] for key in GROUP}), row["bot"], row["rival"]),
                *(percent(row["win_share"]), share_range(row), f"{row['elo']:+z.0f}"),
                *(f"{row['elo_low']:+z.0f} to {row['elo_high']:+z.0f}", f"{row['games']:,}"),
            ]
            for row in frame.sort(*GROUP, "win_share", descending=[False, False, True]).to_dicts()
            if (row["win_share"], row["rival"]) > (0.5, row["bot"])
        ],
        text_columns=3,
    )
    method = "Each pair is listed once, the better bot first. Finishing level counts as a half."
    return Section(title, frame, [], method, [table])


def _lead(rows: Sequence[Row], matches: pl.DataFrame) -> str:
    first, second = rows[0]["bot"], rows[1]["bot"]
    lead = f"{rows[0]['elo'] - rows[1]['elo']:.0f} Elo above {second}"
    met = matches.filter(pl.col("bot") == first, pl.col("rival") == second)
    sure = len(met) and met["low"][0] > 0.5
    return lead if sure else f"{lead}, which it is not shown to beat"


def _table(rows: Sequence[Row], who: str) -> Table:
    return Table(
        ["Bot", "Elo", "95% interval", "Games"],
        [
            [
                *(row["bot"], f"{row['elo']:+z.0f}"),
                *(f"{row['low']:+z.0f} to {row['high']:+z.0f}", f"{row['games']:,}"),
            ]
            for row in rows
        ],
        text_columns=1,
        caption=f"Ratings with {who}",
    )


def _grid(rows: Sequence[Row], matches: pl.DataFrame, who: str) -> Table:
    bots = [row["bot"] for row in rows]
    cells = {
        (row["bot"], row["rival"]): f"{100 * row['win_share']:.0f}"
        f"±{50 * (row['high'] - row['low']):.0f}"
        for row in matches.to_dicts()
    }
    return Table(
        ["Bot", *(str(number) for number in range(1, len(bots) + 1))],
        [
            [f"{number} {bot}", *(cells.get((bot, rival), UNKNOWN) for rival in bots)]
            for number, bot in enumerate(bots, 1)
        ],
        text_columns=1,
        caption=f"Head to head with {who}: games in 100 that the row finishes ahead of the column",
    )


def _chart(rows: Sequence[Row], headline: str) -> Chart:
    estimates = [
        Estimate(
            row["bot"], row["elo"], row["low"], row["high"], 0, standing({**row, "fair": 0}, KINDS)
        )
        for row in rows
    ]
    return Chart(headline, "Elo, with 95% interval", "Bot", rows[0]["anchor"], KINDS, estimates)
