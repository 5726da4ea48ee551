"""The finding on bans."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis.bans import bans
from simkit.analysis.dealt_effect import GROUP
from simkit.names import counted
from simkit.report import columns as c
from simkit.report.section import Estimate, Intervals, Options, Row, Section, Table
from simkit.report.words import listed, setting
from simkit.store.reader import StoredRun

TITLE = "Which cards would a player miss?"
METHOD = (
    "One seat may not take or play the card, and is compared with the same seat of the same deal "
    "with no ban. The bot does not plan round its ban. Where every legal action uses the card, "
    "the ban is lifted for that decision. A common card is missed more than a rare one that is "
    "as good, so this is no verdict on balance."
)
KINDS = ("missed", "better without", "", "unsure")
MOST_NAMED = 3
COLUMNS = (
    *(c.text("Card", "card"), c.text("Verdict", "verdict")),
    *(c.number("Wins lost in 100", "loss", "+z.1f", 100), c.span("low", "high", "+z.1f", 100)),
    c.give_or_take("Points lost", "points_lost", "+z.1f"),
    *(c.number("Bans lifted", "lifted"), c.GAMES),
)


def bans_section(run: StoredRun, options: Options) -> Section:
    frame = bans(run.results, run.lifts, run.plan.bans) if run.plan.bans else pl.DataFrame()
    if frame.is_empty() or frame["low"].has_nulls():
        return Section(TITLE, frame, ["This run has too few games with a ban. See `simkit ban`."])
    parties = [each.to_dicts() for each in frame.partition_by(GROUP)]
    findings = [*map(_finding, parties)]
    tables = [Table(COLUMNS, rows, f"With {setting(rows[0])}") for rows in parties]
    return Section(TITLE, frame, findings, METHOD, tables, [*map(_chart, parties)], findings)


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
    else:
        text += "no card is surely missed."
    if harmful:
        names = listed([row["card"] for row in harmful[::-1][:MOST_NAMED]])
        more = f", of {counted(len(harmful), 'such card')}" * (len(harmful) > MOST_NAMED)
        text += f" The bot does better without {names}{more}."
    return text


def _chart(rows: Sequence[Row]) -> Intervals:
    estimates = [
        Estimate(r["card"], 100 * r["loss"], 100 * r["low"], 100 * r["high"], 0, r["verdict"])
        for r in rows
    ]
    top = rows[0]
    story = f"{top['card']} is missed most" if top["verdict"] == KINDS[0] else "no card is missed"
    axis = "Wins in 100 lost without it, with 95% interval"
    return Intervals(f"With {setting(top)}, {story}", axis, "Card", "no loss", KINDS, estimates)
