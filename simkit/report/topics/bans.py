"""The finding on bans."""

from collections.abc import Sequence

from simkit.analysis.dealt_effect import GROUP
from simkit.analysis.measurements import Measurements
from simkit.names import counted
from simkit.report import columns as c
from simkit.report.section import Column, Estimate, Intervals, Row, Section, Table
from simkit.report.words import MOSTLY_UNDECIDED, listed, setting
from simkit.store.reader import StoredRun

TITLE = "Which cards would a player miss?"
METHOD = (
    "One seat may not take or play the card, and is compared with the same seat of the same deal "
    "with no ban. The bot does not plan round its ban. Where every legal action uses the card, "
    "the ban is lifted for that decision. A common card is missed more than a rare one that is "
    "as good, so this is no verdict on balance. A game counts as changed if the ban altered "
    "its length or any score."
)
KINDS = ("missed", "better without", "", "unsure")
MOST_NAMED = 3
MOST_UNJUDGED_NAMED = 8
COLUMNS = (
    *(c.text("Card", "card"), Column("Verdict", lambda row: _verdict(row), True)),
    *(c.number("Wins lost in 100", "loss", "+z.1f", 100), c.span("low", "high", "+z.1f", 100)),
    c.give_or_take("Points lost", "points_lost", "+z.1f"),
    *(c.number("Bans lifted", "lifted"), c.GAMES, c.number("Changed", "games_changed")),
)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Put the `measured` numbers of `run` into sentences, tables and charts."""
    frame = measured.frame
    if frame.is_empty() or frame["low"].has_nulls():
        return Section(TITLE, ["This run has too few games with a ban. See `simkit ban`."])
    parties = [each.to_dicts() for each in frame.partition_by(GROUP)]
    findings = [*map(_finding, parties)]
    tables = [Table(COLUMNS, rows, f"With {setting(rows[0])}") for rows in parties]
    return Section(TITLE, findings, METHOD, tables, [*map(_chart, parties)], findings)


def _verdict(row: Row) -> str:
    if row["seems_unused"]:
        return "seems unused"
    if row["inconclusive"] and row["verdict"] == "unsure":
        return "cannot tell"
    return str(row["verdict"])


def _names(rows: Sequence[Row], last: str) -> str:
    names = [row["card"] for row in rows]
    if len(names) > MOST_UNJUDGED_NAMED + 1:
        names[MOST_UNJUDGED_NAMED:] = [f"{len(names) - MOST_UNJUDGED_NAMED} more cards"]
    return listed(names, last)


def _finding(rows: Sequence[Row]) -> str:
    missed, harmful = ([row for row in rows if row["verdict"] == kind] for kind in KINDS[:2])
    text = f"With {setting(rows[0])}, "
    if missed:
        first, *others = missed[:MOST_NAMED]
        text += (
            f"a player who may not use {first['card']} wins {100 * first['loss']:.1f} fewer games "
            f"in 100, give or take {100 * (first['high'] - first['loss']):.1f}."
        )
        if others:
            named = [f"{row['card']} ({100 * row['loss']:.1f})" for row in others]
            text += f" Next: {listed(named)}."
    elif all(row["inconclusive"] for row in rows):
        text += "this run cannot tell which cards are missed."
    else:
        text += "no card is surely missed."
    if harmful:
        names = listed([row["card"] for row in harmful[::-1][:MOST_NAMED]])
        more = f", of {counted(len(harmful), 'such card')}" * (len(harmful) > MOST_NAMED)
        text += f" The bot does better without {names}{more}."
    if unused := [row for row in rows if row["seems_unused"]]:
        which = "the card" if len(unused) == 1 else "these cards"
        text += (
            f" Banning {_names(unused, 'or')} changed no game's scores or length. So it seems that "
            f"the bot never chose to use {which}, and the ban cannot show what a player who does "
            "would lose."
        )
    if inconclusive := [row for row in rows if row["inconclusive"]]:
        text += (
            f" With a ban on {_names(inconclusive, 'or')}, {MOSTLY_UNDECIDED}, "
            "which can hide a loss."
        )
    return text


def _label(row: Row) -> str:
    return f"{row['card']} (unused?)" if row["seems_unused"] else str(row["card"])


def _chart(rows: Sequence[Row]) -> Intervals:
    estimates = [
        Estimate(_label(r), 100 * r["loss"], 100 * r["low"], 100 * r["high"], 0, r["verdict"])
        for r in rows
    ]
    top = rows[0]
    story = "no card is surely missed"
    if missed := [row for row in rows if row["verdict"] == KINDS[0]]:
        story = f"{missed[0]['card']} is missed most"
    elif all(row["inconclusive"] for row in rows):
        story = f"the bans cannot be judged: {MOSTLY_UNDECIDED}"
    axis = "Wins in 100 lost without it, with 95% interval"
    return Intervals(f"With {setting(top)}, {story}", axis, "Card", "no loss", KINDS, estimates)
