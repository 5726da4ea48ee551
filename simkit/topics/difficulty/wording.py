"""The write-up of how hard a co-operative or solo game is."""

from collections.abc import Sequence

from simkit.answers.result import Chart, Estimate, IntervalChart, Legend, Row, Section, Table
from simkit.figures import columns
from simkit.figures.measurements import Measurements
from simkit.figures.units import decimals_for, describe_points
from simkit.figures.variants import base_first
from simkit.figures.words import (
    describe_party,
    describe_undecided,
    describe_win_share,
    imprecise_shares,
    who_wins,
)
from simkit.plan.bot_lookup import MIXED
from simkit.store.reader import StoredRun

TITLE = "How hard is the game?"
METHOD = (
    "One bot plays every seat of a table, unless the table is called mixed. All the bots play the "
    "same deals. People may well find the game easier or harder than these bots do."
)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Return the section on this topic. `write_up_topic` describes the arguments."""
    if measured.frame.is_empty():
        return Section(TITLE, ["This run has no co-operative or solo games to judge by."])
    frame = base_first(measured.frame)
    rows = frame.to_dicts()
    by_score = [row for row in rows if run.plan.outcome(row["players"], row["level"]).for_score]
    by_wins = [row for row in rows if row not in by_score]
    findings = [
        _finding(party.to_dicts(), party.row(0, named=True) in by_score)
        for party in frame.partition_by("variant", "players", "level")
    ]
    table_columns = (
        columns.who_played("bot"),
        *columns.WINS,
        columns.points("Mean score", rows),
        columns.GAMES,
        columns.number("Capped", "capped"),
    )
    charts: list[Chart] = [_wins_chart(by_wins)] if by_wins else []
    if measured_scores := [row for row in by_score if row["score_low"] is not None]:
        charts.append(_score_chart(measured_scores))
    return Section(
        TITLE,
        findings,
        METHOD,
        [Table(table_columns, rows)],
        charts,
        memo=findings,
        open_questions=imprecise_shares("The chances of beating the game", by_wins),
    )


def _bot(row: Row) -> str:
    return "mixed bots" if row["bot"] == MIXED else str(row["bot"])


def _finding(rows: Sequence[Row], for_score: bool) -> str:
    """Say how each bot does at one party, the best first."""
    best_first = sorted(rows, key=lambda row: -row["score" if for_score else "win_share"])
    verb, describe = ("scores", describe_points) if for_score else ("wins", describe_win_share)
    first, *others = best_first
    text = (
        f"With {describe_party(first)}, played by {_bot(first)}, {who_wins(first['players'])} "
        f"{verb} {describe(first)}"
    )
    text += "".join(f"; played by {_bot(row)}, {describe(row)}" for row in others)
    stalled = [
        f" With {_bot(row)}, {describe_undecided(row)}, so that tells little of how hard it is."
        for row in best_first
        if row["inconclusive"]
    ]
    return f"{text}.{''.join(stalled)}"


def _span(values: Sequence[float], decimals: int) -> str:
    least, most = (f"{end(values):z.{decimals}f}" for end in (min, max))
    return least if least == most else f"from {least} to {most}"


def _chart(
    title: str, x_label: str, name: str, lines: list[tuple[Row, list[float]]]
) -> IntervalChart:
    estimates = [
        Estimate(_bot(row), value, low, high, None, name, describe_party(row))
        for row, (value, low, high) in lines
    ]
    x_label += ", with 95% interval"
    return IntervalChart(title, x_label, "Bot", "", Legend(unsure=name), estimates)


def _wins_chart(rows: Sequence[Row]) -> IntervalChart:
    lines = [(row, [100 * row[key] for key in ("win_share", "low", "high")]) for row in rows]
    who = who_wins(max(row["players"] for row in rows)).capitalize()
    title = f"{who} wins {_span([100 * row['win_share'] for row in rows], 0)} games in 100"
    return _chart(title, "Games won in 100", "wins", lines)


def _score_chart(rows: Sequence[Row]) -> IntervalChart:
    lines = [(row, [row["score"], row["score_low"], row["score_high"]]) for row in rows]
    title = f"The mean score is {_span([row['score'] for row in rows], decimals_for(rows))}"
    return _chart(title, "Points a game", "mean score", lines)
