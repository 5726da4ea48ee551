"""Which bot is better, and by how much? `fitting` finds the ratings, and `ladder` the rungs."""

from collections.abc import Mapping, Sequence

import polars as pl

from simkit.answers.charts import Chart, IntervalChart, Legend
from simkit.answers.result import Frames, Result, Row, Section, Table, unanswered
from simkit.bots.specs import BotSpec
from simkit.figures import columns
from simkit.figures.chart_lines import estimate, side_of_fair
from simkit.figures.intervals import left_join
from simkit.figures.outcomes import with_spread
from simkit.figures.pairwise import Pairwise
from simkit.figures.units import decimals_for, describe_points
from simkit.figures.words import MOSTLY_UNDECIDED, describe_party
from simkit.store.parts import Rows
from simkit.store.reader import StoredRun
from simkit.topics.head_to_head import (
    ELO_COLUMN,
    GROUP,
    NO_MATCHES,
    TABLES_NOTE,
    head_to_head,
    inconclusive_pairs,
    score_lead_table,
)
from simkit.topics.ratings import ladder
from simkit.topics.ratings.fitting import ratings


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `ratings` in `run`, with the head-to-head results that it rests on."""
    frame, matches = rate(run.result_parts, run.plan.bots, run.stopped_early)
    if frame.is_empty():
        return {"ratings": frame}
    return {"ratings": frame, "head_to_head": matches, "ladder": ladder.ladder(frame, matches)}


def rate(
    results: Rows, specs: Mapping[str, BotSpec], stopped_early: bool = False
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the `ratings` of `results` with each bot's rung, and the matches that they rest on.

    `specs` has the spec of each bot by its name. Both frames are empty if no two bots met. If the
    run `stopped_early`, the intervals allow for that.
    """
    frame = ratings(results)
    if frame.is_empty():
        return frame, pl.DataFrame()
    matches = head_to_head(results, stopped_early)
    if stopped_early:
        frame = _as_wide_as_matches(frame, matches)
    by_bot = matches.group_by(*GROUP, "bot").agg(pl.col("inconclusive").all())
    frame = left_join([*GROUP, "bot"], frame, by_bot)
    no_automata = matches.with_columns(level=pl.lit(None, pl.String))
    return ladder.with_rungs(frame, with_spread(no_automata, results), specs), matches


def _as_wide_as_matches(rated: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """Stretch each rating's interval to hold that of the bot's match with the anchor."""
    key = "score_lead" if "points" in rated.columns else "elo"
    ends = matches.select(*GROUP, "bot", anchor="rival", least=f"{key}_low", most=f"{key}_high")
    return (
        left_join([*GROUP, "bot", "anchor"], rated, ends)
        .with_columns(low=pl.min_horizontal("low", "least"), high=pl.max_horizontal("high", "most"))
        .drop("least", "most")
    )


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
COLUMNS = (
    columns.text("Bot", "bot"),
    ELO_COLUMN,
    columns.interval("low", "high", "+z.0f"),
    columns.GAMES,
)


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` that were measured in `run` into words, tables and charts."""
    frame = frames["ratings"]
    if frame.is_empty():
        return unanswered(frames, TITLE, NO_MATCHES)
    parts = []
    for group in frame.partition_by(GROUP):
        rows = group.to_dicts()
        setting = {key: rows[0][key] for key in GROUP}
        matches, steps = (frames[key].filter(**setting) for key in ("head_to_head", "ladder"))
        if rows[0]["elo"] is None:
            parts.append(_by_score(rows, matches, steps.to_dicts()))
        else:
            is_cooperative = run.plan.outcome(rows[0]["players"]).cooperative
            parts.append(_by_wins(rows, matches, steps.to_dicts(), is_cooperative))
    method = METHOD if frame["elo"].is_not_null().any() else SCORE_METHOD
    method += f" {ladder.METHOD}"
    if any(outcome.cooperative for outcome in run.plan.outcomes):
        method += f" {TABLES_NOTE}"
    findings = [finding for part in parts for finding in part.findings]
    tables = [table for part in parts for table in part.tables]
    charts = [chart for part in parts for chart in part.charts]
    section = Section(TITLE, findings, method, tables, charts)
    return Result(frames, [section], findings, headline=f"{parts[0].title}.")


def _by_score(rows: Sequence[Row], matches: pl.DataFrame, steps: Sequence[Row]) -> Section:
    """Write up one party's ratings in points, with the headline as the title."""
    party = describe_party(rows[0])
    headline = f"With {party}, {rows[0]['bot']} is rated highest"
    findings = [f"{headline}, {_describe_score_lead(rows, matches)}."]
    findings.append(ladder.describe_ladder(steps, party))
    tables = [_points_table(rows, party), score_lead_table(matches)]
    charts: list[Chart] = []
    if rows[0]["low"] is not None:
        charts.append(_chart(rows, headline, "points", "More points a game"))
    return Section(headline, findings, tables=tables, charts=charts)


def _by_wins(
    rows: Sequence[Row], matches: pl.DataFrame, steps: Sequence[Row], is_cooperative: bool
) -> Section:
    """Write up one party's ratings in Elo, with the headline as the title."""
    party = describe_party(rows[0])
    if _all_inconclusive(matches):
        headline = f"With {party}, the bots cannot be ranked: {MOSTLY_UNDECIDED}"
        findings = [f"{headline}."]
    else:
        headline = f"With {party}, {rows[0]['bot']} is rated highest"
        findings = [f"{headline}, {_describe_lead(rows, matches)}."]
        findings.append(ladder.describe_ladder(steps, party, is_cooperative))
    findings += inconclusive_pairs(matches)
    pairwise = Pairwise.of("bot", [row["bot"] for row in rows], matches.to_dicts(), "bot", "rival")
    findings += pairwise.describe_circles()
    heat_map = pairwise.heat_map(_heat_map_title(rows[0]["bot"], matches, party))
    tables = [
        Table(COLUMNS, rows, f"Ratings with {party}, where {rows[0]['anchor']} is set at 0"),
        pairwise.table(
            f"Head to head with {party}: games in 100 that the row finishes ahead of the column"
        ),
    ]
    if len(steps) > 1:
        tables.append(ladder.ladder_table(steps))
    charts: list[Chart] = [_chart(rows, headline, "elo", "Elo"), heat_map]
    return Section(headline, findings, tables=tables, charts=charts)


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


def _heat_map_title(leader: str, matches: pl.DataFrame, party: str) -> str:
    if _all_inconclusive(matches):
        return f"With {party}, no bot is shown to beat another: {MOSTLY_UNDECIDED}"
    leaders_matches = matches.filter(pl.col("bot") == leader)
    wins = (leaders_matches["low"] > 0.5).sum()
    beaten = (
        "every bot that it met"
        if wins == len(leaders_matches)
        else f"{wins} of the {len(leaders_matches)} that it met"
    )
    return f"With {party}, {leader} surely beats {beaten}"


def _chart(rows: Sequence[Row], title: str, key: str, unit: str) -> IntervalChart:
    estimates = [
        estimate(row["bot"], row, key, side_of_fair({**row, "fair": 0}, LEGEND)) for row in rows
    ]
    x_label = f"{unit}, with 95% interval"
    return IntervalChart(title, x_label, "Bot", rows[0]["anchor"], LEGEND, estimates)
