"""The findings on bots: ratings, and the head-to-head table."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis.intervals import side_by_side
from simkit.analysis.ratings import GROUP, cycles, head_to_head, match_endings, ratings
from simkit.report import columns as c
from simkit.report.section import (
    UNKNOWN,
    Chart,
    Column,
    Estimate,
    HeatMap,
    Intervals,
    Options,
    Row,
    Section,
    Table,
)
from simkit.report.words import MOSTLY_UNDECIDED, party, standing, undecided
from simkit.store.reader import StoredRun

TITLE = "Which bot is better?"
NONE = "This run has no games between different bots without the automata to judge by."
KINDS = ("above it", "below it", "", "no clear difference")
METHOD = (
    "Ratings are Bradley-Terry's, on the Elo scale and with the seat allowed for: a lead of 100 "
    "finishes ahead in 64 games in 100, and one of 400 in 91. A bot that always or never wins "
    "gets a finite rating, which says little more than that."
)
MOST_NAMED = 3
ELO = c.number("Elo", "elo", "+z.0f")
COLUMNS = (c.text("Bot", "bot"), ELO, c.span("low", "high", "+z.0f"), c.GAMES)
MATCH_COLUMNS = (
    *(c.who(), c.text("Bot", "bot"), c.text("Rival", "rival")),
    *(c.share("Ahead"), c.span("low", "high", scale=100)),
    *(ELO, c.span("elo_low", "elo_high", "+z.0f"), *c.ENDINGS),
)


def ratings_section(run: StoredRun, options: Options) -> Section:
    frame = ratings(run.results)
    if frame.is_empty():
        return Section(TITLE, frame, [NONE])
    all_matches = _matches(run)
    by_bot = all_matches.group_by(*GROUP, "bot").agg(pl.col("inconclusive").all())
    frame = side_by_side([*GROUP, "bot"], frame, by_bot)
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
        findings += _inconclusive(matches)
        findings += [
            f"They go round in a circle: {one} beats {two}, who beats {three}, who beats {one}."
            for one, two, three in cycles(matches)
        ]
        heat = _heat_map([row["bot"] for row in rows], matches, who)
        tables += [Table(COLUMNS, rows, f"Ratings with {who}"), _grid(heat, who)]
        charts += [_chart(rows, headline), heat]
    more = {"head_to_head": all_matches}
    return Section(TITLE, frame, findings, METHOD, tables, charts, more_frames=more)


def head_to_head_section(run: StoredRun, options: Options) -> Section:
    title = "How does each bot do against each other?"
    frame = _matches(run)
    if frame.is_empty():
        return Section(title, frame, [NONE])
    rows = frame.sort(*GROUP, -pl.col("win_share"), "bot", "rival").to_dicts()
    said = [
        "Each pair is listed once, the bot with the greater share first.",
        *_inconclusive(frame),
    ]
    table = Table(MATCH_COLUMNS, _once(rows))
    return Section(title, frame, said, "Finishing level counts as a half.", [table])


def _matches(run: StoredRun) -> pl.DataFrame:
    match = [*GROUP, "bot", "rival"]
    return side_by_side(match, head_to_head(run.results), match_endings(run.results))


def _once(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if (row["win_share"], row["rival"]) > (0.5, row["bot"])]


def _tell_nothing(matches: pl.DataFrame) -> bool:
    return matches["inconclusive"].all() and not (matches["low"] > 0.5).any()


def _inconclusive(matches: pl.DataFrame) -> list[str]:
    """A sentence for each of the first few pairs whose games were mostly drawn or capped."""
    rows = _once(matches.filter("inconclusive").to_dicts())
    said = []
    for row in rows[:MOST_NAMED]:
        text = f"Between {row['bot']} and {row['rival']} with {party(row)}, {undecided(row)}, so "
        if row["low"] > 0.5:
            text += "this run cannot tell the size of the gap."
            text += f" {row['bot']} was surely ahead more often."
        else:
            text += "this run cannot tell which is better."
        said.append(text)
    if len(rows) > MOST_NAMED:
        said.append(f"In all, there are {len(rows)} pairs for which {MOSTLY_UNDECIDED}.")
    return said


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
