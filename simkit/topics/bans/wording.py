"""The write-up of what a player loses when a card is banned."""

from collections.abc import Sequence

from simkit.answers.result import (
    Chart,
    Column,
    Estimate,
    IntervalChart,
    Legend,
    Row,
    Section,
    Table,
)
from simkit.figures import columns
from simkit.figures.measurements import Measurements
from simkit.figures.outcomes import GROUP
from simkit.figures.units import unit_of
from simkit.figures.words import MOSTLY_UNDECIDED, describe_players, join_names
from simkit.names import counted
from simkit.plan.outcome import Outcome
from simkit.store.reader import StoredRun

TITLE = "Which cards would a player miss?"
METHOD = (
    "One seat may not get or play the card, though it may discard it. It is compared with the same "
    "seat of the same deal with no ban, in the games in which it could have used the card. The bot "
    "does not plan round its ban. Where every legal action uses the card, the ban is lifted for "
    "that decision. A card that comes up often in a game is missed more than one that comes up "
    "once, so this is no verdict on balance. A game counts as changed if the ban altered its "
    "length or any score."
)
WINNERS_NOTE = "It also counts if the ban altered who won."
LEGEND = Legend(above="missed", below="better without", unsure="unsure")
MOST_NAMED = 3
MOST_UNJUDGED_NAMED = 8


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Return the section on this topic. `write_up_topic` describes the arguments."""
    frame = measured.frame
    if frame.is_empty():
        return Section(TITLE, ["This run has too few games with a ban. See `simkit ban`."])
    if frame["low"].has_nulls():
        return Section(TITLE, ["This run has too few games to tell what a ban costs."])
    parties = [
        [
            _judged_by(row, run.plan.outcome(row["players"], row["level"]))
            for row in group.to_dicts()
        ]
        for group in frame.partition_by(GROUP)
    ]
    findings = [_finding(rows) for rows in parties]
    tables = [_table(rows) for rows in parties]
    charts: list[Chart] = [_chart(rows) for rows in parties]
    has_own_winners = any(
        run.plan.outcome(rows[0]["players"], rows[0]["level"]).has_own_winners for rows in parties
    )
    method = f"{METHOD} {WINNERS_NOTE}" if has_own_winners else METHOD
    return Section(TITLE, findings, method, tables, charts, memo=findings)


def _judged_by(row: Row, outcome: Outcome) -> Row:
    """Return `row` with the points lost as its `loss`, if the goal is the score."""
    row = {**row, "cooperative": outcome.cooperative and outcome.players > 1}
    if not outcome.for_score:
        return row
    low, high = row["points_lost_low"], row["points_lost_high"]
    return {**row, "loss": row["points_lost"], "low": low, "high": high, "spread": 1}


def _table(rows: Sequence[Row]) -> Table:
    unit = unit_of(rows[0])
    points = columns.give_or_take("Points lost", "points_lost", unit.spec)
    wins = (
        columns.number("Wins lost in 100", "loss", "+z.1f", 100),
        columns.interval("low", "high", "+z.1f", 100),
    )
    table_columns = (
        columns.text("Card", "card"),
        Column("Verdict", _verdict, is_text=True),
        *(() if unit.in_points else wins),
        points,
        columns.number("Bans lifted", "lifted"),
        columns.GAMES,
        columns.number("Changed", "games_changed"),
    )
    return Table(table_columns, rows, f"With {describe_players(rows[0])}")


def _verdict(row: Row) -> str:
    if row["seems_unused"]:
        return "seems unused"
    if row["inconclusive"] and row["verdict"] == "unsure":
        return "cannot tell"
    return str(row["verdict"])


def _card_names(rows: Sequence[Row], conjunction: str) -> str:
    names = [row["card"] for row in rows]
    if len(names) > MOST_UNJUDGED_NAMED + 1:
        names[MOST_UNJUDGED_NAMED:] = [f"{len(names) - MOST_UNJUDGED_NAMED} more cards"]
    return join_names(names, conjunction)


def _finding(rows: Sequence[Row]) -> str:
    missed = [row for row in rows if row["verdict"] == "missed"]
    harmful = [row for row in rows if row["verdict"] == "better without"]
    text = f"With {describe_players(rows[0])}, "
    if missed:
        first, *others = missed[:MOST_NAMED]
        unit = unit_of(first)
        who = "a table where one player" if first["cooperative"] else "a player who"
        text += (
            f"{who} may not use {first['card']} {unit.verb} {unit.plain(first['loss'])} fewer "
            f"{unit.gained}, give or take {unit.plain(first['high'] - first['loss'])}, counting "
            "the games in which the card comes up."
        )
        if others:
            named = [f"{row['card']} ({unit.plain(row['loss'])})" for row in others]
            text += f" Next: {join_names(named)}."
    elif all(row["inconclusive"] for row in rows):
        text += "this run cannot tell which cards are missed."
    else:
        text += "no card is surely missed."
    if harmful:
        names = join_names([row["card"] for row in harmful[::-1][:MOST_NAMED]])
        more = f", of {counted(len(harmful), 'such card')}" if len(harmful) > MOST_NAMED else ""
        text += f" The bot does better without {names}{more}."
    if unused := [row for row in rows if row["seems_unused"]]:
        which = "the card" if len(unused) == 1 else "these cards"
        text += (
            f" Banning {_card_names(unused, 'or')} changed no game's scores or length. So it "
            f"seems that the bot never chose to use {which}, and the ban cannot show what a "
            "player who does would lose."
        )
    if inconclusive := [row for row in rows if row["inconclusive"]]:
        text += (
            f" With a ban on {_card_names(inconclusive, 'or')}, {MOSTLY_UNDECIDED}, "
            "which can hide a loss."
        )
    return text


def _label(row: Row) -> str:
    return f"{row['card']} (unused?)" if row["seems_unused"] else str(row["card"])


def _chart(rows: Sequence[Row]) -> IntervalChart:
    unit = unit_of(rows[0])
    estimates = []
    for row in rows:
        loss, low, high = (unit.scale * row[key] for key in ("loss", "low", "high"))
        estimates.append(Estimate(_label(row), loss, low, high, 0, row["verdict"]))
    headline = "no card is surely missed"
    if missed := [row for row in rows if row["verdict"] == "missed"]:
        headline = f"{missed[0]['card']} is missed most"
    elif all(row["inconclusive"] for row in rows):
        headline = f"the bans cannot be judged: {MOSTLY_UNDECIDED}"
    x_label = f"{unit.name.capitalize()} lost without it, with 95% interval"
    return IntervalChart(
        f"With {describe_players(rows[0])}, {headline}",
        x_label,
        "Card",
        "no loss",
        LEGEND,
        estimates,
    )
