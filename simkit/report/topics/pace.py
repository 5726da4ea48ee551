"""The finding on pace."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis.measurements import Measurements
from simkit.analysis.pace import PARTY
from simkit.names import counted
from simkit.report import columns as c
from simkit.report.section import Estimate, Intervals, Lines, Row, Section, Table
from simkit.report.words import party, setting, undecided
from simkit.store.reader import StoredRun

TITLE = "How does a game go?"
SPREAD = "the mean, and 4 games in 5"
OF_THE_WINNER = ("winning_score", "margin", "comebacks")
COLUMNS = (
    *(c.who("bot"), c.give_or_take("Turns", "turns"), c.give_or_take("Score", "score")),
    *(c.give_or_take("Winner's", "winning_score"), c.give_or_take("Margin", "margin")),
    c.give_or_take("Lead changes", "lead_changes"),
    c.give_or_take("Comebacks, %", "comebacks", ".0f", 100),
    *c.ENDINGS,
)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Put the `measured` numbers of `run` into sentences, tables and charts."""
    frame = measured.frame
    if frame.is_empty():
        return Section(TITLE, ["This run has no games yet."])
    rows = frame.to_dicts()
    mixes = measured.more_frames["action_mix"].partition_by(PARTY)
    findings = [f"{_length(row)} {_story(row)}".strip() for row in rows]
    method = "A turn is one seat's. The margin is the winner's over the next best. "
    if run.sampled_games:
        method += (
            "The lead is looked at after each turn, and a comeback is a win from behind at "
            "half-way. Those and the mix of actions are from the first "
            f"{counted(run.sampled_games, 'game')}."
        )
    else:
        findings.append(
            "Lead changes and the mix of actions cannot be told: the run was made with --log games."
        )
    return Section(
        TITLE,
        findings,
        method,
        [Table(COLUMNS, [*map(_without_winner, rows)]), *map(_mix_table, mixes)],
        [_length_chart(rows), *map(_mix_chart, mixes)],
        memo=[_length(each.row(0, named=True)) for each in frame.partition_by("players")],
    )


def _without_winner(row: Row) -> Row:
    """Figures about the winner are left blank where most games had none."""
    if not row["inconclusive"]:
        return row
    return {key: None if key.startswith(OF_THE_WINNER) else value for key, value in row.items()}


def _length(row: Row) -> str:
    if row["inconclusive"]:
        return (
            f"With {setting(row)}: {undecided(row)}, after about {row['turns']:.0f} turns and "
            f"with a mean score of {row['score']:z.0f}, so this run cannot tell how a game is won."
        )
    text = (
        f"With {setting(row)}: a game lasts about {row['turns']:.0f} turns, and the winner scores "
        f"{row['winning_score']:z.0f} and is {row['margin']:.0f} ahead."
    )
    if row["capped"]:
        text += f" {row['capped']:,} of {counted(row['games'], 'game')} hit the cap on rounds."
    return text


def _story(row: Row) -> str:
    if row["comebacks"] is None or row["inconclusive"]:
        return ""
    return (
        f"The lead changes {row['lead_changes']:.1f} times, and {100 * row['comebacks']:.0f} "
        "winners in 100 were behind half-way."
    )


def _length_chart(rows: Sequence[Row]) -> Intervals:
    estimates = [
        Estimate(
            row["bot"], row["turns"], row["turns_p10"], row["turns_p90"], None, SPREAD, party(row)
        )
        for row in rows
    ]
    low, high = min(each.low for each in estimates), max(each.high for each in estimates)
    turns = f"{low:.0f}" if low == high else f"{low:.0f} to {high:.0f}"
    title = f"Most games last {turns} turns"
    if 2 * sum(row["capped"] for row in rows) > sum(row["games"] for row in rows):
        title += ", and are cut off by the cap on rounds"
    return Intervals(title, "Turns", "Bot", "", ("", "", "", SPREAD), estimates)


def _mix_table(mix: pl.DataFrame) -> Table:
    rows = mix.pivot("tenth", index="action", values="share")
    tenths = [c.share(f"{10 * int(tenth)}%", tenth, 0) for tenth in rows.columns[1:]]
    caption = f"Actions with {party(mix.row(0, named=True))}, in the tenth of the game up to"
    return Table([c.text("Action", "action"), *tenths], rows.to_dicts(), caption)


def _mix_chart(mix: pl.DataFrame) -> Lines:
    first, last = (
        mix.filter(pl.col("tenth") == tenth).sort("share")["action"][-1]
        for tenth in (min(mix["tenth"]), max(mix["tenth"]))
    )
    story = (
        f"{first} at the start and the end"
        if first == last
        else f"{first} at the start, and {last} at the end"
    )
    points = mix.select("action", pl.col("tenth") * 10 - 5, pl.col("share", "low", "high") * 100)
    return Lines(
        f"With {party(mix.row(0, named=True))}, the commonest action is {story}",
        "How far through the game, in %",
        "Actions in 100, with 95% interval",
        {
            str(action): curve.drop("action").rows()
            for (action,), curve in points.partition_by("action", as_dict=True).items()
        },
    )
