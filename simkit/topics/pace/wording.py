"""The write-up of how a game goes: its length, its scores and its mix of actions."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

import polars as pl

from simkit.answers.result import (
    Chart,
    Estimate,
    IntervalChart,
    Legend,
    LineChart,
    Row,
    Section,
    Table,
)
from simkit.figures import columns
from simkit.figures.measurements import Measurements
from simkit.figures.variants import base_first
from simkit.figures.words import describe_party, describe_players, describe_undecided
from simkit.names import counted
from simkit.store.reader import StoredRun
from simkit.topics.pace.measuring import PARTY

TITLE = "How does a game go?"
SPREAD_LABEL = "the mean, and 4 games in 5"
WINNER_FIGURES = ("winning_score", "margin", "comebacks")
COLUMNS = (
    columns.who_played("bot"),
    columns.give_or_take("Turns", "turns"),
    columns.give_or_take("Score", "score"),
    columns.give_or_take("Winner's", "winning_score"),
    columns.give_or_take("Margin", "margin"),
    columns.give_or_take("Lead changes", "lead_changes"),
    columns.give_or_take("Comebacks, %", "comebacks", ".0f", 100),
    *columns.ENDINGS,
)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Return the section on this topic. `write_up_topic` describes the arguments."""
    frame = measured.frame
    if frame.is_empty():
        return Section(TITLE, ["This run has no games yet."])
    rows = [
        {**row, "outcome": run.plan.outcome(row["players"], row["level"])}
        for row in base_first(frame, next(iter(run.plan.bots))).to_dicts()
    ]
    mixes = measured.more_frames["action_mix"].partition_by(PARTY)
    findings = [f"{_describe_length(row)} {_describe_lead(row)}".strip() for row in rows]
    has_lead = any(row["margin"] is not None for row in rows)
    sampled = counted(run.sampled_games, "game")
    method = "A turn is one seat's, or one choice that seats make together. "
    if has_lead:
        method += "The margin is the winner's over the next best. "
    if run.sampled_games and has_lead:
        method += (
            "The lead is looked at after each turn, and a comeback is a win from behind at "
            f"half-way. The lead and the mix of actions are from the first {sampled}."
        )
    elif run.sampled_games:
        method += f"The mix of actions is from the first {sampled}."
    else:
        findings.append(
            "Lead changes and the mix of actions cannot be told: the run was made with --log games."
        )
    tables = [Table(COLUMNS, [_without_winner(row) for row in rows])]
    charts: list[Chart] = [_length_chart(rows)]
    for mix in mixes:
        if mix["action"].n_unique() > 1:
            tables.append(_mix_table(mix))
            charts.append(_mix_chart(mix))
    return Section(
        TITLE,
        findings,
        method,
        tables,
        charts,
        memo=[_describe_length(next(group)) for _, group in groupby(rows, itemgetter("players"))],
    )


def _without_winner(row: Row) -> Row:
    """Return `row` with its figures about the winner left blank, if they mean little."""
    if row["outcome"].cooperative or row["outcome"].for_score:
        row = {**row, "drawn": None}
    if not row["inconclusive"] and not row["outcome"].for_score:
        return row
    return {key: None if key.startswith(WINNER_FIGURES) else value for key, value in row.items()}


def _describe_length(row: Row) -> str:
    if row["inconclusive"]:
        return (
            f"With {describe_players(row)}: {describe_undecided(row)}, after about "
            f"{row['turns']:.0f} turns and with a mean score of {row['score']:z.0f}, so this "
            "run cannot tell how a game is won."
        )
    turns = "1 turn" if round(row["turns"]) == 1 else f"{row['turns']:.0f} turns"
    text = f"With {describe_players(row)}: a game lasts about {turns}, and {_describe_scores(row)}."
    if row["capped"]:
        text += f" {row['capped']:,} of {counted(row['games'], 'game')} hit the cap on rounds."
    return text


def _describe_scores(row: Row) -> str:
    outcome = row["outcome"]
    if outcome.has_own_winners and row["score"] == row["winning_score"] == 0:
        return "it is not won by points"
    if outcome.for_score or outcome.cooperative or row["winning_score"] is None:
        return f"the mean score is {row['score']:z.1f}"
    winner = "the winner" if outcome.kind == "alone" else "the winning team"
    text = f"{winner} scores {row['winning_score']:z.0f}"
    return text if row["margin"] is None else f"{text} and is {row['margin']:.0f} ahead"


def _describe_lead(row: Row) -> str:
    if row["comebacks"] is None or row["inconclusive"]:
        return ""
    return (
        f"The lead changes {row['lead_changes']:.1f} times, and {100 * row['comebacks']:.0f} "
        "winners in 100 were behind half-way."
    )


def _length_chart(rows: Sequence[Row]) -> IntervalChart:
    estimates = [
        Estimate(
            row["bot"],
            row["turns"],
            row["turns_p10"],
            row["turns_p90"],
            None,
            SPREAD_LABEL,
            describe_party(row),
        )
        for row in rows
    ]
    low, high = (
        min(estimate.low for estimate in estimates),
        max(estimate.high for estimate in estimates),
    )
    turns = f"{low:.0f}" if low == high else f"{low:.0f} to {high:.0f}"
    title = f"Most games last {turns} turns"
    if 2 * sum(row["capped"] for row in rows) > sum(row["games"] for row in rows):
        title += ", and are cut off by the cap on rounds"
    return IntervalChart(title, "Turns", "Bot", "", Legend(unsure=SPREAD_LABEL), estimates)


def _mix_table(mix: pl.DataFrame) -> Table:
    rows = mix.pivot("tenth", index="action", values="share")
    tenths = [columns.share(f"{10 * int(tenth)}%", tenth, 0) for tenth in rows.columns[1:]]
    caption = (
        f"Actions with {describe_party(mix.row(0, named=True))}, in the tenth of the game up to"
    )
    return Table([columns.text("Action", "action"), *tenths], rows.to_dicts(), caption)


def _mix_chart(mix: pl.DataFrame) -> LineChart:
    first, last = (
        mix.filter(pl.col("tenth") == tenth).sort("share")["action"][-1]
        for tenth in (min(mix["tenth"]), max(mix["tenth"]))
    )
    commonest = (
        f"{first} at the start and the end"
        if first == last
        else f"{first} at the start, and {last} at the end"
    )
    points = mix.select("action", pl.col("tenth") * 10 - 5, pl.col("share", "low", "high") * 100)
    return LineChart(
        f"With {describe_party(mix.row(0, named=True))}, the commonest action is {commonest}",
        "How far through the game, in %",
        "Actions in 100, with 95% interval",
        {
            str(action): curve.drop("action").rows()
            for (action,), curve in points.partition_by("action", as_dict=True).items()
        },
    )
