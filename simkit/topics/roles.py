"""How does each role do?"""

from collections.abc import Sequence

import polars as pl

from simkit.answers.charts import Chart, IntervalChart
from simkit.answers.result import Frames, Result, Row, Section, Table, unanswered
from simkit.engine.rule_set import SIDES
from simkit.figures import columns
from simkit.figures.chart_lines import goal_chart
from simkit.figures.endings import endings, with_draws
from simkit.figures.fair_shares import AHEAD, BEHIND, UNSURE, with_verdicts
from simkit.figures.intervals import left_join, means, shares
from simkit.figures.line_ups import base_first, line_up_name
from simkit.figures.outcomes import where
from simkit.figures.sides import NO_ROLE
from simkit.figures.units import SCORE, WINS, Goal
from simkit.figures.words import (
    CANNOT_BE_TOLD,
    describe_party,
    describe_players,
    describe_undecided,
    imprecise_shares,
)
from simkit.names import join_names
from simkit.store.parts import Parts, Rows
from simkit.store.reader import StoredRun
from simkit.topics.matchups.fairness import fairness
from simkit.topics.reported import Answer, ReportedGame

GROUP = ("variant", "players", "level", "bot", "role")


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `roles` in `run`. It has no rows unless the game has roles."""
    if not run.has_roles:
        return {"roles": pl.DataFrame()}
    return {"roles": roles(run.result_parts)}


def roles(results: Rows) -> pl.DataFrame:
    """Measure the win share and the mean score of a player in each role of `results`.

    Returns:
        For each variant, party and role, a row for each bot that played itself, and one for all
        the mixed line-ups together. The role is null for players who had none. Its `verdict`
        sets it against the average role.
    """
    games = Parts.of(results).map(with_draws).with_columns(bot=line_up_name())
    games = games.filter(~pl.col("is_automata")).kept()
    table = GROUP[:-1]
    goals = games.with_columns(for_score=where(games, "for_score")).tally([*GROUP, "for_score"])
    goals = goals.drop("times")
    figures = left_join(GROUP, shares(games, GROUP), means(games, GROUP, "score"), goals)
    figures = figures.with_columns(
        fair=pl.mean("win_share").over(table),
        fair_score=pl.mean("score").over(table),
        sides=pl.len().over(table),
    )
    judged = with_verdicts(figures, table).drop("fair", "fair_score")
    return left_join(GROUP, judged, endings(games, GROUP))


TITLE = "How does each role do?"
SIDES_METHOD = (
    "A figure is for one player who has that side. The sides were not chosen, but handed out in "
    "turn, so that each meets the others evenly from every seat, unless the rules fix them. A side "
    "is ahead or behind if it surely differs from the average side, allowing for their number."
)
METHOD = (
    "A figure is for one player who ends the game in that role. A role wins when its team does. "
    "No share is called fair, as roles need not be meant to win equally often. If players choose "
    "their roles, a role can look good just because those who are ahead choose it. A role is "
    "ahead or behind if it surely differs from the average role, allowing for their number."
)


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` that were measured in `run` into words, tables and charts."""
    if frames["roles"].is_empty():
        return unanswered(
            frames,
            TITLE,
            "No seat has a role in this run. A game gives them in role_of(), or has sides.",
        )
    goal = SCORE if any(outcome.for_score for outcome in run.plan.outcomes) else WINS
    frame = base_first(frames["roles"]).with_columns(pl.col("role").fill_null(NO_ROLE))
    rows = frame.to_dicts()
    groups = [goal.best_first(group.to_dicts()) for group in frame.partition_by(GROUP[:-1])]
    findings = [_finding(group, goal) for group in groups]
    table_columns = (
        columns.who_played("bot"),
        columns.text("Role", "role"),
        *(columns.WINS if all(each.can_be_lost for each in run.plan.outcomes) else ()),
        columns.points("Mean score", rows),
        *columns.ENDINGS,
    )
    charted = [row for group in groups for row in group if row["score_low"] is not None]
    charts: list[Chart] = [_chart(charted, goal)] if charted else []
    variants = run.plan.variants if run.plan.declared.has_sides else []
    sides = {row["name"] for each in variants for row in each.sheets[SIDES]}
    method = SIDES_METHOD if sides.issuperset(frame["role"]) else METHOD
    section = Section(TITLE, findings, method, [Table(table_columns, rows)], charts)
    return Result(
        frames,
        [section],
        findings,
        open_questions=[] if goal is SCORE else imprecise_shares("The roles' chances", rows),
    )


def _finding(rows: Sequence[Row], goal: Goal) -> str:
    clauses = [f"{row['role']} {goal.result(row)}" for row in rows]
    text = f"With {describe_players(rows[0])}, by role: {'; '.join(clauses)}."
    if rows[0]["inconclusive"]:
        text += f" But {describe_undecided(rows[0])}, so that tells little."
    elif len(rows) > 1:
        text += f" {_standing(rows)}"
    return text


def _standing(rows: Sequence[Row]) -> str:
    """Say which of the roles in `rows`, which are of one table, are surely ahead or behind."""
    clauses = [
        f"{join_names(names)} {'is' if len(names) == 1 else 'are'} {side}"
        for side in (AHEAD, BEHIND)
        if (names := [row["role"] for row in rows if row["verdict"] == side])
    ]
    if not clauses:
        return "No role is clearly ahead or behind."
    return f"Compared with the average role, {', and '.join(clauses)}."


def _chart(rows: Sequence[Row], goal: Goal) -> IntervalChart:
    least, most = (goal.scale * end(row[goal.key] for row in rows) for end in (min, max))
    title = f"The roles range from {least:z.1f} to {most:z.1f} {goal.unit}"
    lines = [(row["role"], row, describe_players(row)) for row in rows]
    return goal_chart(title, "Role", goal, lines)


def first_answer(game: ReportedGame, most: int) -> Answer:
    """Say how the best and the worst role of `game` do, which is never too much for `most`."""
    if fairness(game, most):  # "Is it fair?" has said it
        return Answer("", "roles", "")
    run = game.runs_to_go_by("roles")[0]
    table = run.best_first("roles").partition_by("players", "level", "bot")[0]
    goal = SCORE if run.stored.plan.outcome(*table["players", "level"].row(0)).for_score else WINS
    table = table.with_columns(pl.col("role").fill_null(NO_ROLE))
    rows = table.sort(goal.key, "role", descending=True).to_dicts()
    if table["inconclusive"].any():
        text = CANNOT_BE_TOLD
    elif all(row["verdict"] == UNSURE for row in rows):
        text = _standing(rows)
    else:
        best, worst = (f"{row['role']} {goal.result(row)}" for row in (rows[0], rows[-1]))
        text = f"With {describe_party(rows[0])}, {best}, and {worst}."
    return Answer("How do the roles do?", "roles", text, doubts=run.unsure_of("roles"))
