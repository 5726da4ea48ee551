"""What to do about each card that is out of line: its worth, why, and the edit for it."""

from collections.abc import Sequence
from math import inf

import polars as pl

from simkit.answers.result import Row
from simkit.cards.verdicts.price_curve import OUT_OF_LINE
from simkit.cards.verdicts.standing import is_out_of_line
from simkit.cards.wording.edits import describe_offered, describe_unedited
from simkit.cards.wording.measures import describes_points, words_for
from simkit.figures.measurements import Measurements
from simkit.figures.units import unit_of
from simkit.figures.words import describe_party
from simkit.plan.card_edits import TriedEdit
from simkit.store.reader import StoredRun

MOST_PAIRS_NAMED = 8
# The figure that shows each reason of use, and the words round it.
TAKING = ("taken_share", "It is taken at {} chances in 100, which is {} than for most cards.")
PLAYING = (
    "played_share",
    "Players play {} in 100 of their copies, which is {} than for most cards.",
)
USES = {
    **dict.fromkeys(["never played", "seldom played"], PLAYING),
    **dict.fromkeys(["never taken", "seldom taken", "often taken", "always taken"], TAKING),
}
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


def card_advice(run: StoredRun, measured: Measurements) -> dict[str, str]:
    """Return a paragraph for each card that is out of line in `run`, the worst first, by its name.

    Args:
        run: The run. Only one of `judge` has edits to name.
        measured: Its topic `cards`.
    """
    frame = measured.frame
    several = frame.n_unique(["players", "level"]) > 1
    edits = offered_edits(run, measured)
    advice = {}
    for row in worst_rows(frame):
        card = row["card"]
        sentences = [_describe_excess(row, several), *describe_why(row)]
        if card in edits:
            sentences.append(describe_offered(edits[card], row))
        elif run.plan.judging:
            sentences.append(describe_unedited(card, run.plan.judging.edits, unit_of(row)))
        advice[card] = " ".join(sentences)
    return advice


def worst_rows(frame: pl.DataFrame) -> list[Row]:
    """Return the row of the worst party of each card that is off in `frame`, the worst first."""
    off = frame.filter(is_out_of_line()).sort(-pl.col("excess").abs() / pl.col("threshold"), "card")
    return list(off.unique("card", keep="first", maintain_order=True).to_dicts())


def offered_edits(run: StoredRun, measured: Measurements) -> dict[str, TriedEdit]:
    """Return the confirmed edit of each card that is out of line as `run` is `measured`."""
    if not (run.plan.judging and run.plan.judging.edits):
        return {}
    cards = measured.more_frames["edits"]["card"]
    return {card: edit for card, edit in run.plan.judging.edits.offered.items() if card in cards}


def _describe_excess(row: Row, names_party: bool) -> str:
    unit = unit_of(row)
    where = f" with {describe_party(row)}" if names_party else ""
    side = "more" if row["excess"] > 0 else "less"
    amount = f"{unit.plain(abs(row['excess']))} {unit.name} (95% interval {describe_size(row)})"
    if describes_points(row):
        amount += f", or {abs(row['excess_points']):.1f} points,"
    yardstick = "its price suggests" if row["has_price"] else "its peers"
    return (
        f"{row['card']} is {row['verdict']}{where}: {words_for(row).getting} it is worth {amount} "
        f"{side} than {yardstick}."
    )


def describe_size(row: Row) -> str:
    """Give the interval of the size of the excess in `row`, which is surely not zero."""
    ends = sorted(abs(row[end]) for end in ("excess_low", "excess_high"))
    return " to ".join(map(unit_of(row).plain, ends))


def describe_why(row: Row) -> list[str]:
    """Return a sentence for each of the reasons in the `why` of a card's `row`."""
    is_strong = row["verdict"] == "strong"
    peers = "most of its peers at about its price" if row["has_price"] else "most of its peers"
    sentences = []
    for reason in row["why"]:
        word, _, name = reason.partition(" ")
        if reason in USES:
            key, text = USES[reason]
            sentences.append(text.format(round(100 * row[key]), "more" if is_strong else "fewer"))
        elif word in ("high", "low"):
            sentences.append(f"In the column {name}, it is {word}er than {peers}.")
        else:
            trait = reason if reason == "no effect" else f"the {reason}"
            worth = "more" if is_strong else "less"
            sentences.append(
                f"It has {trait}, and such cards are surely worth {worth} than others."
            )
    return sentences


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
