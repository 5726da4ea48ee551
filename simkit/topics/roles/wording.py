"""The write-up of how each role does."""

from collections.abc import Sequence

from simkit.answers.result import Chart, Estimate, IntervalChart, Legend, Row, Section, Table
from simkit.figures import columns
from simkit.figures.measurements import Measurements
from simkit.figures.units import describe_points
from simkit.figures.variants import base_first
from simkit.figures.words import (
    describe_players,
    describe_undecided,
    describe_win_share,
    imprecise_shares,
    join_names,
)
from simkit.store.reader import StoredRun
from simkit.topics.seats.measuring import AHEAD, BEHIND

TITLE = "How does each role do?"
NO_ROLE = "no role"
METHOD = (
    "A figure is for one player who ends the game in that role. A role wins when its team does. "
    "No share is called fair, as roles need not be meant to win equally often. If players choose "
    "their roles, a role can look good just because those who are ahead choose it. A role is "
    "ahead or behind if it surely differs from the average role, allowing for their number."
)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Return the section on this topic. `write_up_topic` describes the arguments."""
    if measured.frame.is_empty():
        return Section(TITLE, ["No seat has a role in this run. A game gives them in role_of()."])
    frame = base_first(measured.frame)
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
    return Section(
        TITLE,
        findings,
        METHOD,
        [Table(table_columns, rows)],
        charts,
        memo=findings,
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
