"""The write-up of whether the advice that players give is right."""

import polars as pl

from simkit.analysis.measurements import Measurements
from simkit.report import columns
from simkit.report.section import Estimate, IntervalChart, Legend, Row, Section, Table
from simkit.report.units import describe_points
from simkit.report.words import (
    MOSTLY_UNDECIDED,
    describe_party,
    describe_undecided,
    describe_win_share,
    imprecise_shares,
    join_names,
    share_estimate,
)
from simkit.store.reader import StoredRun

TITLE = "Is the players' advice right?"
LEGEND = Legend(above="supported", below="refuted", unsure="unsure")
VERDICTS = (LEGEND.above, LEGEND.below, LEGEND.unsure)
METHOD = (
    "Each piece of advice is one script, which differs from its base in that one respect. A "
    "verdict is on that way of following it: another way might do better."
)
COLUMNS = (
    columns.who_played(),
    columns.text("Bot", "bot"),
    columns.text("Verdict", "verdict"),
    *columns.WINS,
    *columns.ENDINGS,
)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Return the section on this topic. `write_up_topic` describes the arguments."""
    frame = measured.frame
    if frame.is_empty():
        return Section(
            TITLE, ["No script with `advice` played the script that it extends in this run."]
        )
    rows: list[Row] = [
        row | {"fair": 0.5, "cooperative": run.plan.outcome(row["players"]).cooperative}
        for row in frame.to_dicts()
    ]
    names_party = len(frame.partition_by("variant", "players")) > 1
    findings = [_finding(row, names_party) for row in rows]
    tally = join_names([f"{frame['verdict'].eq(verdict).sum()} {verdict}" for verdict in VERDICTS])
    if frame["inconclusive"].any():
        tally += f"; for {frame['inconclusive'].sum()}, {MOSTLY_UNDECIDED}"
    if all(row.get("score_lead_low") is not None for row in rows):
        return _score_section(rows, findings, tally, _memo(frame, names_party))
    chart = IntervalChart(
        f"Pieces of advice: {tally}",
        "Games won in 100 against its base, with 95% interval",
        "Bot that follows it",
        "fair",
        LEGEND,
        [
            share_estimate(row["bot"], row, LEGEND, describe_party(row) if names_party else "")
            for row in rows
        ],
    )
    return Section(
        TITLE,
        findings,
        METHOD,
        [Table(COLUMNS, rows)],
        [chart],
        memo=_memo(frame, names_party),
        open_questions=imprecise_shares("The gains from advice", rows),
    )


def _score_section(rows: list[Row], findings: list[str], tally: str, memo: list[str]) -> Section:
    """Return the section for a game that is played for score."""
    estimates = []
    for row in rows:
        lead, low, high = (row[f"score_lead{end}"] for end in ("", "_low", "_high"))
        estimates.append(
            Estimate(row["bot"], lead, low, high, 0, row["verdict"], describe_party(row))
        )
    x_label = "More points a game than its base, with 95% interval"
    chart = IntervalChart(
        f"Pieces of advice: {tally}", x_label, "Bot that follows it", "no gain", LEGEND, estimates
    )
    table = Table(
        (*COLUMNS[:3], columns.points("Points ahead", rows, "score_lead"), columns.GAMES), rows
    )
    return Section(TITLE, findings, METHOD, [table], [chart], memo)


def _memo(frame: pl.DataFrame, names_party: bool) -> list[str]:
    """Return a line for each party and verdict, quoting the advice that got that verdict."""
    lines = []
    for group in frame.partition_by("variant", "players"):
        for verdict in VERDICTS:
            for inconclusive in (False, True):
                rows = group.filter(verdict=verdict, inconclusive=inconclusive).to_dicts()
                if rows:
                    quotes = " ".join(f"\u201c{row['advice']}\u201d" for row in rows)
                    lines.append(f"{_heading(rows[0], names_party)}: {quotes}")
    return lines


def _heading(row: Row, names_party: bool) -> str:
    where = f" with {describe_party(row)}" if names_party else ""
    if not row["inconclusive"]:
        return f"{row['verdict'].capitalize()}{where}"
    if row["verdict"] == "unsure":
        return f"Cannot be judged{where}, as {MOSTLY_UNDECIDED}"
    return f"{row['verdict'].capitalize()}{where}, though {MOSTLY_UNDECIDED}"


def _finding(row: Row, names_party: bool) -> str:
    start = f"\u201c{row['advice']}\u201d {_heading(row, names_party)}: against {row['rival']}"
    if row["inconclusive"] and row["verdict"] == "unsure":
        return f"{start}, {describe_undecided(row)}."
    if row.get("score_lead") is not None:
        return f"{start}, {row['bot']} leads by {describe_points(row, 'score_lead')}."
    if row["cooperative"]:
        return f"{start}, on the same deals, {row['bot']} has a share of {describe_win_share(row)}."
    return f"{start}, {row['bot']} wins {describe_win_share(row)}."
