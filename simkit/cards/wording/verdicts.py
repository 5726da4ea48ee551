"""The verdicts on the cards of one party, in sentences and as a table."""

from collections import Counter
from collections.abc import Sequence

from simkit.answers.result import UNKNOWN, Column, Row, Table
from simkit.cards.wording.measures import describe_threshold, describes_points, words_for
from simkit.cards.wording.suggestions import describe_size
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
from simkit.store.reader import StoredRun

ON_THE_LINE = "on the line"
EFFECT_KEYS = {"win_edge": "effect", "low": "effect_low", "high": "effect_high"}
MOST_NAMED = 3
MOST_WORTHS_NAMED = 10
AGREEMENT_PHRASES = {
    "yes": "holds throughout",
    "no": "not everywhere",
    "unsure": "not confirmed throughout",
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


def shown_verdict(row: Row) -> str | None:
    """Return the verdict of `row`, telling a card on the line from one that needs more games."""
    verdict: str | None = row["verdict"]
    return ON_THE_LINE if verdict == "unsure" and row["settled"] else verdict


def _with_verdict(rows: Sequence[Row], verdict: str) -> list[Row]:
    """Return the cards that got `verdict`, those furthest out of line first."""
    chosen = [row for row in rows if shown_verdict(row) == verdict]
    return sorted(chosen, key=lambda row: -abs(row["excess"] or 0))


def count_out_of_line(rows: Sequence[Row]) -> Counter[str]:
    """Count the strong cards in `rows` and then the weak ones, leaving out a count of none."""
    off = [*_with_verdict(rows, "strong"), *_with_verdict(rows, "weak")]
    return Counter(row["verdict"] for row in off)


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
        verdict: len(_with_verdict(rows, verdict)) for verdict in ("fair", ON_THE_LINE, "unsure")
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
        text += "".join(_describe_worst(_with_verdict(rows, each)) for each in ("strong", "weak"))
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
