"""The section on the verdicts of all the cards of a run."""

from collections.abc import Sequence
from math import inf

import polars as pl

from simkit.answers.result import UNKNOWN, Column, Row, Table
from simkit.cards.wording.verdicts import (
    ON_THE_LINE,
    count_out_of_line,
    describe_size,
    describes_points,
    shown_verdict,
    with_verdict,
    words_for,
)
from simkit.figures import columns
from simkit.figures.units import unit_of
from simkit.figures.words import (
    ONE_SIDED_NOTE,
    UNEQUAL_BOTS_NOTE,
    describe_players,
    describe_undecided,
    join_names,
    signed,
)
from simkit.names import counted
from simkit.stats.significance import OUT_OF_LINE
from simkit.store.reader import StoredRun

EFFECT_KEYS = {"win_edge": "effect", "low": "effect_low", "high": "effect_high"}
MOST_NAMED = 3
MOST_WORTHS_NAMED = 10
AGREEMENT_PHRASES = {
    "yes": "holds throughout",
    "no": "not everywhere",
    "unsure": "not confirmed throughout",
}
MOST_PAIRS_NAMED = 8
# What it means if a card has the first verdict by one measure, and surely not by the other.
DISAGREEMENTS = {
    (
        "strong",
        "dealt",
    ): "it is a lucky start, but no better than others once it costs an action to get",
    ("weak", "dealt"): "it is a poor start, but as good as others when it is picked up in play",
    ("strong", "taken"): "it pays to pick it up in play, but it is nothing special to start with",
    (
        "weak",
        "taken",
    ): "it is as good as others to start with, but not worth going out of the way for",
}


def verdict_table(rows: Sequence[Row]) -> Table:
    """Return the table of the verdicts in `rows`, with the strongest card first."""
    unit = unit_of(rows[0])
    in_points = columns.number("In points", "excess_points", "+z.1f")
    table_columns = (
        columns.text("Card", "card"),
        Column("Verdict", lambda row: shown_verdict(row) or UNKNOWN, is_text=True),
        *([columns.text("Holds", "holds")] if any(row["holds"] for row in rows) else []),
        columns.number("Excess", "excess", unit.spec, unit.scale),
        columns.interval("excess_low", "excess_high", unit.spec, unit.scale),
        *(() if unit.in_points else (in_points,)),
        columns.give_or_take(
            words_for(rows[0]).effect.capitalize(), "effect", unit.spec, unit.scale
        ),
    )
    subject = "Verdicts" if any(row["verdict"] for row in rows) else "The cards"
    caption = f"{subject} with {describe_players(rows[0])}"
    rows = [row for row in rows if row["verdict"] or row["win_edge"] is not None]
    rows = [{**row, **{new: row[old] for old, new in EFFECT_KEYS.items()}} for row in rows]
    rows = sorted(rows, key=lambda row: (row["excess"] is None, -(row["excess"] or 0)))
    return Table(table_columns, rows, f"{caption}, in points" if unit.in_points else caption)


def describe_inconclusive(rows: Sequence[Row]) -> str:
    """Say that the games of the party of `rows` ended in a way that hides which cards are fair."""
    cause = describe_undecided(rows[0])
    return (
        f"With {describe_players(rows[0])}, {cause}, so this run cannot tell which cards are fair."
    )


def describe_verdicts(rows: Sequence[Row], run: StoredRun) -> str:
    """Sum up the verdicts in `rows`, which are those of one variant and party of `run`."""
    start = f"With {describe_players(rows[0])}"
    if not any(row["verdict"] for row in rows):
        return f"{start}, no card has a verdict."
    counts = [f"{counted(n, 'card')} {verdict}" for verdict, n in count_out_of_line(rows).items()]
    others = {
        verdict: len(with_verdict(rows, verdict)) for verdict in ("fair", ON_THE_LINE, "unsure")
    }
    others["with no verdict"] = sum(not row["verdict"] for row in rows)
    rest = ", ".join(f"{n} {verdict}" for verdict, n in others.items() if n or verdict == "fair")
    out_of_line = join_names(counts) or "no card is shown to be strong or weak"
    basis = "for the price" if any(row["has_price"] for row in rows) else "against their peers"
    text = f"{start}, {basis}: {out_of_line} ({rest})."
    if rows[0]["inconclusive"]:
        text = f"{describe_inconclusive(rows)} As the games were scored, it finds {out_of_line}."
    if run.plan.judging:
        words = words_for(rows[0])
        text += (
            f" The measure is the {words.effect}: what {words.getting} a card does for a player."
        )
    else:
        text += "".join(_describe_worst(with_verdict(rows, each)) for each in ("strong", "weak"))
    text += f" The threshold is {describe_threshold(rows[0])}."
    cooperative = run.plan.outcome(rows[0]["players"], rows[0]["level"]).cooperative
    note = ONE_SIDED_NOTE if cooperative else UNEQUAL_BOTS_NOTE
    return f"{text} {note} So no card is called fair." if rows[0]["lopsided"] else text


def _describe_worst(cards: Sequence[Row]) -> str:
    """Give the figures of the first of `cards`, which have one verdict, and name the next few."""
    if not cards:
        return ""
    first, *others = cards[:MOST_NAMED]
    unit = unit_of(first)
    expected, yardstick = "its price suggests", "its price"
    if not first["has_price"]:
        expected, yardstick = "its peers", "them"
    text = (
        f" {words_for(first).getting.capitalize()} {first['card']} {unit.verb} "
        f"{unit.plain(abs(first['excess']))} {'more' if first['excess'] > 0 else 'fewer'} "
        f"{unit.gained} than {expected} (95% interval {describe_size(first)})"
    )
    if describes_points(first):
        text += f"; in points, it is {signed(first['excess_points'])} against {yardstick}"
    text += f"{_describe_agreement(first)}."
    if others:
        named = [f"{row['card']} ({unit.signed(row['excess'])})" for row in others]
        text += f" Also {first['verdict']}: {join_names(named)}."
    return text


def describe_worths(rows: Sequence[Row]) -> list[str]:
    """Give the worth of each card in `rows` that is measured, but has no verdict."""
    alone = [row for row in rows if row["worth"] is not None and not row["verdict"]]
    if not alone:
        return []
    if len(alone) > MOST_WORTHS_NAMED:  # the best and the worst
        alone[MOST_WORTHS_NAMED // 2 : -MOST_WORTHS_NAMED // 2] = []
    named = []
    for row in alone:
        unit = unit_of(row)
        worth = unit.signed(row["worth"])
        if not unit.in_points and row["threshold_points"]:
            points_margin = row["worth_points_high"] - row["worth_points"]
            worth += f" (in points, {signed(row['worth_points'])} ±{points_margin:.1f})"
        named.append(f"{row['card']} {worth}")
    margin = unit.plain(max(row["worth_high"] - row["worth"] for row in alone))
    return [
        f"With {describe_players(rows[0])}, a card with no verdict can still be set against an "
        f"average card. {words_for(rows[0]).getting.capitalize()} one is then worth so many "
        f"{unit.name}, give or take {margin} at most: {join_names(named)}."
    ]


def _describe_agreement(row: Row) -> str:
    if not row["holds"]:
        return ""
    agree = f"{row['settings_agreeing']} of the {row['settings']} settings of bot and players agree"
    return f" ({AGREEMENT_PHRASES[row['holds']]}: {agree})"


def describe_disagreements(rows: Sequence[Row]) -> list[str]:
    """Say where the two measures surely disagree about the cards in `rows`, and what that means."""
    sentences = []
    for row in rows:
        other = "taken" if row["measure"] == "dealt" else "dealt"
        verdicts = {row["measure"]: row["verdict"], other: row.get("other_verdict")}
        sure = {"strong", "weak", "fair"}
        if len(set(verdicts.values()) & sure) == 2:
            by = row["measure"] if row["verdict"] in OUT_OF_LINE else other
            sentences.append(
                f"{row['card']} is {verdicts['dealt']} when dealt but {verdicts['taken']} when "
                f"taken: {DISAGREEMENTS[verdicts[by], by]}."
            )
    return sentences


def describe_pairs(pairs: pl.DataFrame) -> list[str]:
    """Name the `pairs` of cards that are worth more together, each with its best figure."""
    best = pairs.sort(-pl.col("points")).unique(
        ["card", "other"], keep="first", maintain_order=True
    )
    named = [
        f"{row['card']} with {row['other']} ({row['points']:.1f} points more, give or take "
        f"{row['points_high'] - row['points']:.1f})"
        for row in best.to_dicts()
    ]
    return [f"Surely worth more together than apart: {_some_of(named)}."] if named else []


def describe_beaten(beaten: Sequence[tuple[str, str]], cards: pl.DataFrame) -> list[str]:
    """Name the cards that are `beaten` in every column. Each pair has the better card first.

    A card may do more than its sheet says, so a pair is left out if the games on `cards` deny it.
    """
    ends = cards.group_by("card").agg(pl.max("low"), pl.min("high")).drop_nulls().rows()
    effects = {card: (low, high) for card, low, high in ends}
    unknown = (-inf, inf)
    better = {
        worse: card
        for card, worse in reversed(beaten)
        if effects.get(worse, unknown)[0] <= effects.get(card, unknown)[1]
    }
    named = [f"{card} beats {worse}" for worse, card in sorted(better.items())]
    rule = "In the sheet, a card beats another if it is better in some column, and worse in none."
    return [f"{rule} {_some_of(named)}."] if named else []


def _some_of(names: list[str]) -> str:
    if len(names) > MOST_PAIRS_NAMED + 1:
        names = [*names[:MOST_PAIRS_NAMED], f"and {len(names) - MOST_PAIRS_NAMED} more"]
    return "; ".join(names)


def describe_threshold(row: Row) -> str:
    """Say the threshold of `row` in wins and in points, or only in points if those are the goal."""
    unit = unit_of(row)
    if unit.in_points:
        return f"{unit.plain(row['threshold'])} points"
    wins = f"{100 * row['threshold']:.3g} wins in 100"
    return (
        f"{wins}, or about {row['threshold_points']:.1f} points"
        if row["threshold_points"]
        else wins
    )


def method(parties: Sequence[Sequence[Row]]) -> str:
    """Explain the figures of the cards of some `parties`."""
    rows = [row for rows in parties for row in rows]
    effect = "games in 100 a player wins"
    if any(unit_of(row).in_points for row in rows):
        effect = "points a player scores"
    text = (
        f"The dealt effect is how many more {effect} for being dealt the card instead of an "
        "average one. Chance alone deals, so the card is the cause."
    )
    if any(row["measure"] == "taken" for row in rows):
        text = (
            f"The take effect is how many more {effect} if made to take the card, at the first "
            "chance after a random moment in the first half, than on the same deal with a free "
            "choice. It is mostly below zero for a good bot. It cannot judge a bought card that "
            "the bot hardly takes, takes late or takes anyway."
        )
    if not any(row["verdict"] for row in rows):
        return text
    excess = "how far a card is from its peers"
    if any(row["has_price"] for row in rows):
        excess = "what is left after allowing for the card's price, by the curve of its peers"
    text += (
        f" The excess is {excess}, and it draws on the evidence of like cards. A card is strong or "
        "weak if that is surely beyond the threshold, and fair if surely within. It is on the line "
        "if its interval is no wider than the threshold and still has the line inside."
    )
    if any(row["holds"] for row in rows):
        text += " A verdict holds if each bot bears it out at each player count of the run."
    notes = {row["card"]: row["note"] for row in rows if row["note"] and row["measure"] == "dealt"}
    return text + "".join(f" {card}: {note}" for card, note in notes.items())
