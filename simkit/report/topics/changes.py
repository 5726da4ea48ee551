"""The finding on what a run's variants change."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis.dealt_effect import GROUP
from simkit.analysis.measurements import Measurements
from simkit.report import columns as c
from simkit.report.section import Column, Estimate, Intervals, Row, Section, Table
from simkit.report.words import MOSTLY_UNDECIDED, listed, setting, signed
from simkit.store.reader import StoredRun

TITLE = "What does the change do?"
METHOD = (
    "The variant and the base game are played on the same deals, and compared deal by deal. Each "
    "interval stands alone: of twenty figures that a change leaves as they were, expect one to "
    "seem to move. The cards that are named as moved are corrected for their number."
)
KINDS = ("up", "down", "", "no clear change")
MOST_CARDS = 15
# What each figure is called, and whether it is a share.
FIGURES = {
    "seat_wins": ("seat {seat}'s wins in 100", True),
    "wins_against_automata": ("the bot's wins in 100", True),
    "automata_score": ("the automata's score", False),
    "turns": ("turns", False),
    "score": ("the mean score", False),
    "winning_score": ("the winning score", False),
    "margin": ("the winner's margin", False),
    "drawn": ("draws in 100", True),
    "capped": ("capped games in 100", True),
}
OF_THE_WINNER = ("seat_wins", "wins_against_automata", "winning_score", "margin")
ENDS = ("before", "after", "change", "low", "high")
COLUMNS = (
    *(c.text("Figure", "name"), c.number("Base", "before", ".1f")),
    *(c.number("Variant", "after", ".1f"), c.number("Change", "change", "+z.1f")),
    c.span("low", "high", "+z.1f"),
)
CARD_COLUMNS = (
    c.text("Card", "card"),
    c.number("Dealt effect before", "win_edge_before", "+z.1f", 100),
    c.number("Dealt effect after", "win_edge_after", "+z.1f", 100),
    c.give_or_take("Change", "win_edge_change", "+z.1f", 100),
    c.give_or_take("Change of excess", "excess_change", "+z.1f", 100),
    Column("Moved", lambda row: "yes" if row["moved"] else "-", True),
    *(c.text("Verdict before", "verdict_before"), c.text("Verdict after", "verdict_after")),
)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Put the `measured` numbers of `run` into sentences, tables and charts."""
    frame = measured.frame
    if frame.is_empty():
        return Section(TITLE, ["This run has no variant to set against the base game."])
    groups = [[*map(_named, each.to_dicts())] for each in frame.partition_by(*GROUP, "bot")]
    decks = measured.more_frames["card_changes"].partition_by(GROUP)
    judged_parties = [rows for deck in decks if (rows := _most_moved(deck))]
    findings = [*map(_finding, groups), *map(_card_finding, judged_parties)]
    wins = [row for rows in groups for row in rows if "wins" in row["figure"] and _comparable(row)]
    return Section(
        TITLE,
        findings,
        METHOD,
        [
            *(Table(COLUMNS, rows, f"With {setting(rows[0])}") for rows in groups),
            *(_card_table(rows) for rows in judged_parties if not _tell_nothing(rows)),
        ],
        [_chart(wins)] if wins and all(row["low"] is not None for row in wins) else [],
        memo=findings,
    )


def _named(row: Row) -> Row:
    name, is_share = FIGURES[row["figure"]]
    scaled = {end: row[end] * 100 for end in ENDS if is_share and row[end] is not None}
    return {**row, **scaled, "name": name.format(seat=row["seat"])}


def _direction(row: Row) -> str:
    if row["low"] is None or row["low"] <= 0 <= row["high"]:
        return KINDS[-1]
    return KINDS[0] if row["change"] > 0 else KINDS[1]


def _comparable(row: Row) -> bool:
    """Winners are not set against a side that has next to none."""
    alike = row["inconclusive_before"] == row["inconclusive_after"]
    return alike or row["figure"] not in OF_THE_WINNER


def _inconclusive(row: Row) -> str:
    sides = [("with", "inconclusive_after"), ("without", "inconclusive_before")]
    where = listed([word for word, key in sides if row[key]])
    return (
        f"{MOSTLY_UNDECIDED.capitalize()} {where} the change, so this run cannot tell how much "
        "it does to who wins."
    )


def _finding(rows: Sequence[Row]) -> str:
    start = f"With {setting(rows[0])}"
    if rows[0]["low"] is None:
        return f"{start}: one deal is too few to tell what changes."
    if not any(row["change"] or row["low"] for row in rows):
        return f"{start}: nothing changes at all."
    # With two players, the second seat only mirrors the first.
    told = [row for row in rows if row["seat"] != 2 or row["players"] > 2]
    said = [
        f"{row['name']} from {row['before']:.1f} to {row['after']:.1f} "
        f"({signed(row['change'])}, give or take {max(row['high'] - row['change'], 0.1):.1f})"
        for row in told
        if _comparable(row) and _direction(row) != KINDS[-1] and abs(row["change"]) >= 0.05
    ]
    still = (
        "no figure surely moves" if any(r["change"] for r in rows) else "these games came out alike"
    )
    text = f"{start}: it moves {'; '.join(said)}." if said else f"{start}: {still}."
    wins = [row for row in told if "wins" in row["figure"]]
    if inconclusive := [row for row in wins if row["inconclusive"]]:
        text += f" {_inconclusive(inconclusive[0])}"
    elif wins and all(_direction(row) == KINDS[-1] for row in wins):
        most = max(abs(row[end]) for row in wins for end in ("low", "high"))
        text += f" Who wins changes by at most {most:.1f} games in 100."
    return text


def _most_moved(deck: pl.DataFrame) -> list[Row]:
    """New and removed cards, then the others by how surely they moved."""
    change = pl.col("win_edge_change")
    sureness = (change.abs() / (pl.col("win_edge_change_high") - change)).fill_nan(0)
    known = pl.any_horizontal(pl.col("win_edge_before", "win_edge_after").is_not_null())
    return [*deck.filter(known).sort(-sureness, "card").to_dicts()]


def _tell_nothing(cards: Sequence[Row]) -> bool:
    return cards[0]["inconclusive"] and not any(row["moved"] for row in cards)


def _card_finding(rows: Sequence[Row]) -> str:
    moved = [
        f"{row['card']} ({signed(row['win_edge_change'], 100)})" for row in rows if row["moved"]
    ]
    if len(moved) > 6:
        moved[5:] = [f"{len(moved) - 5} more"]
    start = f"With {setting(rows[0])}"
    if _tell_nothing(rows):
        return f"{start}, the cards cannot be compared, as {MOSTLY_UNDECIDED}."
    if rows[0]["inconclusive"]:
        start += f", though {MOSTLY_UNDECIDED}"
    if not moved:
        return f"{start}, no card's worth surely moves."
    return f"{start}, being dealt a card wins more or fewer games in 100 for {listed(moved)}."


def _card_table(rows: Sequence[Row]) -> Table:
    shown = max(MOST_CARDS, sum(row["moved"] or row["win_edge_change"] is None for row in rows))
    which = "The cards" if len(rows) <= shown else f"The {shown} cards that moved most surely"
    return Table(CARD_COLUMNS, rows[:shown], f"{which}, in wins in 100, with {setting(rows[0])}")


def _chart(rows: Sequence[Row]) -> Intervals:
    estimates = [
        Estimate(
            f"seat {row['seat']}" if row["seat"] else "the bot",
            *(row["change"], row["low"], row["high"], 0, _direction(row), setting(row)),
        )
        for row in rows
    ]
    moved = [abs(each.value) for each in estimates if each.kind != KINDS[-1]]
    title = f"by up to {max(moved):.1f} games in 100" if moved else "by nothing that is sure"
    title = f"Who wins changes {title}"
    if all(row["inconclusive"] for row in rows):
        title = f"What changes in who wins cannot be told: {MOSTLY_UNDECIDED}"
    elif any(row["inconclusive"] for row in rows):
        title += f"; in some settings, {MOSTLY_UNDECIDED}"
    axis = "More wins in 100 than in the base game, with 95% interval"
    return Intervals(title, axis, "Whose wins", "no change", KINDS, estimates)
