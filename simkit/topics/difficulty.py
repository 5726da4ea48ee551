"""How hard is a co-operative or solo game?"""

from collections.abc import Sequence

import polars as pl

from simkit.answers.charts import Chart, Estimate, IntervalChart, Legend
from simkit.answers.result import Frames, Result, Row, Section, Table
from simkit.figures import columns
from simkit.figures.early_stop import widen_points, widen_shares
from simkit.figures.endings import endings, with_draws
from simkit.figures.line_ups import base_first
from simkit.figures.outcomes import has_outcomes
from simkit.figures.units import decimals_for, describe_points
from simkit.figures.words import (
    describe_party,
    describe_undecided,
    describe_win_share,
    imprecise_shares,
    who_wins,
)
from simkit.plan.bot_lookup import MIXED
from simkit.stats.intervals import left_join, means, shares
from simkit.store.reader import StoredRun
from simkit.topics.seats import line_up_name

GROUP = ("variant", "players", "level", "bot")


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `difficulty` in `run`. It has no rows unless the game is co-operative."""
    if not has_outcomes(run.results):
        return {"difficulty": pl.DataFrame()}
    return {"difficulty": difficulty(run.results, run.stopped_early)}


def difficulty(results: pl.DataFrame, stopped_early: bool = False) -> pl.DataFrame:
    """Measure how often the table wins the co-operative and solo games in `results`.

    If the run `stopped_early`, the intervals allow for that.

    Returns:
        For each variant and party, a row for each bot that played with its own copies, and one for
        all the mixed tables together. It has the table's `win_share`, which is null if the game
        cannot be lost, and a seat's mean `score`.
    """
    games = with_draws(results.filter("cooperative")).with_columns(bot=line_up_name())
    games = games.filter(~pl.col("is_automata"))
    contests = games.filter("has_own_winners")
    scores, wins = means(games, GROUP, "score"), shares(contests, GROUP).drop("games")
    if stopped_early:
        scores = widen_points(scores, games, GROUP, "score", results)
        wins = widen_shares(wins, contests, GROUP)
    return left_join(
        GROUP,
        scores,
        wins,
        games.group_by(GROUP).agg(games=pl.col("game_no").n_unique()),
        endings(games, GROUP),
    )


TITLE = "How hard is the game?"
METHOD = (
    "One bot plays every seat of a table, unless the table is called mixed. All the bots play the "
    "same deals. People may well find the game easier or harder than these bots do."
)


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` figures of `run` into words."""
    if frames["difficulty"].is_empty():
        return Result(
            frames, [Section(TITLE, ["This run has no co-operative or solo games to judge by."])]
        )
    frame = base_first(frames["difficulty"])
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
    section = Section(TITLE, findings, METHOD, [Table(table_columns, rows)], charts)
    return Result(
        frames,
        [section],
        findings,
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
