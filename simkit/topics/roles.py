"""How does each role do?"""

from collections.abc import Sequence

import polars as pl

from simkit.answers.charts import Chart, Estimate, IntervalChart, Legend
from simkit.answers.result import Frames, Result, Row, Section, Table
from simkit.figures import columns
from simkit.figures.endings import endings, with_draws
from simkit.figures.line_ups import base_first
from simkit.figures.outcomes import where
from simkit.figures.units import describe_points
from simkit.figures.words import (
    describe_players,
    describe_undecided,
    describe_win_share,
    imprecise_shares,
    join_names,
)
from simkit.stats.intervals import left_join, means, shares
from simkit.store.reader import StoredRun
from simkit.topics.seats import AHEAD, BEHIND, line_up_name, with_verdicts

GROUP = ("variant", "players", "level", "bot", "role")


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `roles` in `run`. It has no rows unless the game has roles."""
    if run.results["role"].is_null().all():
        return {"roles": pl.DataFrame()}
    return {"roles": roles(run.results)}


def roles(results: pl.DataFrame) -> pl.DataFrame:
    """Measure the win share and the mean score of a player in each role of `results`.

    Returns:
        For each variant, party and role, a row for each bot that played itself, and one for all
        the mixed line-ups together. The role is null for players who had none. Its `verdict`
        sets it against the average role.
    """
    games = with_draws(results).with_columns(bot=line_up_name()).filter(~pl.col("is_automata"))
    table = GROUP[:-1]
    goals = games.group_by(GROUP).agg(for_score=where(games, "for_score").first())
    figures = left_join(GROUP, shares(games, GROUP), means(games, GROUP, "score"), goals)
    figures = figures.with_columns(
        fair=pl.mean("win_share").over(table),
        fair_score=pl.mean("score").over(table),
        sides=pl.len().over(table),
    )
    judged = with_verdicts(figures, table).drop("fair", "fair_score")
    return left_join(GROUP, judged, endings(games, GROUP))


TITLE = "How does each role do?"
NO_ROLE = "no role"
METHOD = (
    "A figure is for one player who ends the game in that role. A role wins when its team does. "
    "No share is called fair, as roles need not be meant to win equally often. If players choose "
    "their roles, a role can look good just because those who are ahead choose it. A role is "
    "ahead or behind if it surely differs from the average role, allowing for their number."
)


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` figures of `run` into words."""
    if frames["roles"].is_empty():
        return Result(
            frames,
            [Section(TITLE, ["No seat has a role in this run. A game gives them in role_of()."])],
        )
    frame = base_first(frames["roles"])
    for_score = any(outcome.for_score for outcome in run.plan.outcomes)
    rows: list[Row] = [row | {"role": row["role"] or NO_ROLE} for row in frame.to_dicts()]
    groups: dict[str, list[Row]] = {}
    for row in sorted(rows, key=lambda row: -row["score" if for_score else "win_share"]):
        groups.setdefault(describe_players(row), []).append(row)
    in_order = [groups[who] for who in dict.fromkeys(map(describe_players, rows))]
    findings = [_finding(group, for_score) for group in in_order]
    table_columns = (
        columns.who_played("bot"),
        columns.text("Role", "role"),
        *(columns.WINS if all(each.can_be_lost for each in run.plan.outcomes) else ()),
        columns.points("Mean score", rows),
        *columns.ENDINGS,
    )
    charted = [row for group in in_order for row in group if row["score_low"] is not None]
    charts: list[Chart] = [_chart(charted, for_score)] if charted else []
    section = Section(TITLE, findings, METHOD, [Table(table_columns, rows)], charts)
    return Result(
        frames,
        [section],
        findings,
        open_questions=[] if for_score else imprecise_shares("The roles' chances", rows),
    )


def _finding(rows: Sequence[Row], for_score: bool) -> str:
    verb, describe = ("scores", describe_points) if for_score else ("wins", describe_win_share)
    clauses = [f"{row['role']} {verb} {describe(row)}" for row in rows]
    text = f"With {describe_players(rows[0])}, by role: {'; '.join(clauses)}."
    if rows[0]["inconclusive"]:
        text += f" But {describe_undecided(rows[0])}, so that tells little."
    elif len(rows) > 1:
        text += f" {standing(rows)}"
    return text


def standing(rows: Sequence[Row]) -> str:
    """Say which of the roles in `rows`, which are of one table, are surely ahead or behind."""
    clauses = [
        f"{join_names(names)} {'is' if len(names) == 1 else 'are'} {side}"
        for side in (AHEAD, BEHIND)
        if (names := [row["role"] or NO_ROLE for row in rows if row["verdict"] == side])
    ]
    if not clauses:
        return "No role is clearly ahead or behind."
    return f"Compared with the average role, {', and '.join(clauses)}."


def _chart(rows: Sequence[Row], for_score: bool) -> IntervalChart:
    keys = ("score", "score_low", "score_high") if for_score else ("win_share", "low", "high")
    scale, name = (1, "mean score") if for_score else (100, "wins")
    estimates = []
    for row in rows:
        value, low, high = (scale * row[key] for key in keys)
        estimates.append(Estimate(row["role"], value, low, high, None, name, describe_players(row)))
    unit = "points a game" if for_score else "games won in 100"
    least, most = (f"{end(each.value for each in estimates):z.1f}" for end in (min, max))
    title = f"The roles range from {least} to {most} {unit}"
    x_label = f"{unit.capitalize()}, with 95% interval"
    return IntervalChart(title, x_label, "Role", "", Legend(unsure=name), estimates)
