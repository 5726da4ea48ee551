"""How hard is a co-operative or solo game?"""

from collections.abc import Sequence

import polars as pl

from simkit.answers.charts import Chart, IntervalChart
from simkit.answers.result import Frames, Result, Row, Section, Table, unanswered
from simkit.figures import columns
from simkit.figures.chart_lines import goal_chart
from simkit.figures.early_stop import widen_points, widen_shares
from simkit.figures.endings import endings, with_draws
from simkit.figures.intervals import left_join, means, shares
from simkit.figures.line_ups import base_first, line_up_name
from simkit.figures.outcomes import GROUP
from simkit.figures.units import SCORE, WINS, Goal, decimals_for
from simkit.figures.words import (
    MOSTLY_UNDECIDED,
    describe_bot,
    describe_party,
    describe_span,
    describe_undecided,
    describe_wins_briefly,
    imprecise_shares,
    who_wins,
)
from simkit.store.reader import StoredRun
from simkit.topics.reported import Answer, ReportedGame

BY = (*GROUP, "bot")


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure how often the table wins the co-operative and solo games of `run`.

    Returns:
        For each variant and party, a row for each bot that played with its own copies, and one for
        all the mixed tables together. It has the table's `win_share`, which is null if the game
        cannot be lost, and a seat's mean `score`.
    """
    if not run.plan.outcomes:
        return {"difficulty": pl.DataFrame()}
    results = run.result_parts
    games = results.filter("cooperative").map(with_draws).with_columns(bot=line_up_name())
    games = games.filter(~pl.col("is_automata")).kept()
    contests = games.filter("has_own_winners")
    scores, wins = means(games, BY, "score"), shares(contests, BY).drop("games")
    if run.stopped_early:
        scores = widen_points(scores, games, BY, "score", results)
        wins = widen_shares(wins, contests, BY)
    counts = games.totals(BY, games=pl.col("game_no").n_unique())
    return {"difficulty": left_join(BY, scores, wins, counts, endings(games, BY))}


TITLE = "How hard is the game?"
METHOD = (
    "One bot plays every seat of a table, unless the table is called mixed. All the bots play the "
    "same deals. People may well find the game easier or harder than these bots do."
)


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` that were measured in `run` into words, tables and charts."""
    if frames["difficulty"].is_empty():
        return unanswered(frames, TITLE, "This run has no co-operative or solo games to judge by.")
    frame = base_first(frames["difficulty"])
    rows = frame.to_dicts()
    by_score = [row for row in rows if run.plan.outcome(row["players"], row["level"]).for_score]
    by_wins = [row for row in rows if row not in by_score]
    findings = [
        _finding(party.to_dicts(), SCORE if party.row(0, named=True) in by_score else WINS)
        for party in frame.partition_by(GROUP)
    ]
    table_columns = (
        columns.who_played("bot"),
        *columns.WINS,
        columns.points("Mean score", rows),
        columns.GAMES,
        columns.number("Capped", "capped"),
    )
    charts: list[Chart] = []
    if by_wins:
        who = who_wins(max(row["players"] for row in by_wins)).capitalize()
        span = describe_span([100 * row["win_share"] for row in by_wins])
        charts.append(_chart(f"{who} wins {span} games in 100", WINS, by_wins))
    if scored := [row for row in by_score if row["score_low"] is not None]:
        span = describe_span([row["score"] for row in scored], decimals_for(scored))
        charts.append(_chart(f"The mean score is {span}", SCORE, scored))
    section = Section(TITLE, findings, METHOD, [Table(table_columns, rows)], charts)
    return Result(
        frames,
        [section],
        findings,
        open_questions=imprecise_shares("The chances of beating the game", by_wins),
    )


def _finding(rows: Sequence[Row], goal: Goal) -> str:
    """Say how each bot does at one party, the best first."""
    first, *others = goal.best_first(rows)
    text = (
        f"With {describe_party(first)}, played by {describe_bot(first)}, "
        f"{who_wins(first['players'])} {goal.result(first)}"
    )
    text += "".join(f"; played by {describe_bot(row)}, {goal.describe(row)}" for row in others)
    stalled = [
        f" With {describe_bot(row)}, {describe_undecided(row)}, so that tells little of how hard "
        "it is."
        for row in (first, *others)
        if row["inconclusive"]
    ]
    return f"{text}.{''.join(stalled)}"


def _chart(title: str, goal: Goal, rows: Sequence[Row]) -> IntervalChart:
    lines = [(describe_bot(row), row, describe_party(row)) for row in rows]
    return goal_chart(title, "Bot", goal, lines)


def first_answer(game: ReportedGame, most: int) -> Answer:
    """Say how the best bot does at `game`, for at `most` so many parties."""
    run = game.runs_on("difficulty")[0]
    sentences = []
    for party in run.base_rows("difficulty").partition_by("players", "level")[: most or 1]:
        for_score = run.stored.plan.outcome(*party["players", "level"].row(0)).for_score
        row = party.sort("score" if for_score else "win_share", "bot").row(-1, named=True)
        if for_score:
            result = f"scores {row['score']:z.{decimals_for([row])}f} points"
        else:
            result = f"wins {describe_wins_briefly(row)}"
        if row["inconclusive"]:
            result += f", but {MOSTLY_UNDECIDED}"
        bot = f"the best bot ({row['bot']})" if len(party) > 1 else row["bot"]
        sentences.append(
            f"With {describe_party(row)}, played by {bot}, {who_wins(row['players'])} {result}."
        )
    text = " ".join(sentences)
    return Answer("How hard is it?", "difficulty", text, doubts=run.unsure_of("difficulty"))
