"""A card's verdict in words, with the reasons for it or for having none."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from simkit.answers.result import Row
from simkit.cards.verdicts.rows import worst_first
from simkit.figures.units import unit_of
from simkit.figures.words import (
    describe_party,
    join_names,
)

MOST_NAMED = 8
BEYOND = "[is|are] beyond this measure"
BEYOND_THE_MEASURE = {
    "hardly taken",
    "taken late",
    "taken anyway",
    "no gain",
    "drawn anyway",
    "not taken",
}
# In square brackets are the words for one card and for several.
REASONS = {
    "marked basic": "{cards} [is|are] marked as basic, and so not judged.",
    "starting deck": "{cards} [counts|count] as basic, since players always start with [it|them], "
    "and so [is|are] not judged.",
    "no effect": "{cards} [counts|count] as basic, since [it has|they have] no effect in the "
    "sheet, and so [is|are] not judged. The sheet's column `peers` can say otherwise.",
    "unequal": "{cards} [is|are] in a group that is meant to be unequal, and so not judged.",
    "passed on": "{cards} cannot be judged by the deal, as the hands are passed on. By default, "
    "`simkit judge` measures what taking [it|them] does.",
    "not tried": "{cards} [is|are] got in play, so ordinary games cannot judge [it|them]. `simkit "
    "judge` measures what taking [it|them] does.",
    "old run": "{cards} cannot be judged, as this run is too old to say whether players keep the "
    "cards that they are dealt. `simkit rerun` plays it again.",
    "hardly taken": f"{{cards}} {BEYOND}: the bot hardly ever takes [it|them], and may lack the "
    "plan that [it needs|they need].",
    "taken late": f"{{cards}} {BEYOND}: the bot takes [it|them] late, and the measure forces "
    "[it|them] early.",
    "taken anyway": f"{{cards}} {BEYOND}: the bot often takes [it|them] anyway, so forcing "
    "that choice tells little.",
    "no gain": f"{{cards}} {BEYOND}: [it does|they do] less harm than [its|their] peers when "
    "forced on the bot, but no sure good.",
    "drawn anyway": f"{{cards}} {BEYOND}: being dealt [it|them] makes little difference, but "
    "players often draw [it|them] anyway, which could hide a card that is out of line.",
    "not taken": f"{{cards}} {BEYOND}, as players are not dealt [it|them] at the start, and cannot "
    "choose to get [it|them].",
    "never comes up": "{cards} [was|were] never {got} in these games, and so [is|are] not judged.",
    "no peers": "{cards} [has|have] no peers to be compared with.",
    "few peers": "{cards} [has|have] too few peers: a verdict needs three that can be measured, "
    "and that the same player could have had instead.",
    "far price": "{cards} [has|have] too few peers of a like price to be compared with.",
}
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
ON_THE_LINE = "on the line"


class MeasureWords(NamedTuple):
    """How to speak of one measure.

    Attributes:
        effect: Its name.
        getting: How a player gets the card, as in "being dealt Morel".
        got: The same, as in "it was dealt".
    """

    effect: str
    getting: str
    got: str


WORDS = {
    "dealt": MeasureWords("dealt effect", "being dealt", "dealt"),
    "taken": MeasureWords("take effect", "taking", "taken"),
}


def words_for(row: Row) -> MeasureWords:
    """Return the words for the measure of `row`."""
    return WORDS[row["measure"]]


def describes_points(row: Row) -> bool:
    """Return whether the excess of `row` in wins is surely borne out by one in points."""
    if unit_of(row).in_points or not row["threshold_points"]:
        return False
    ends = (row["excess_points_low"], row["excess_points_high"])
    return all(end * row["excess"] > 0 for end in ends) and abs(row["excess_points"]) >= 0.05


def describe_no_verdict(rows: Sequence[Row]) -> list[str]:
    """Return a sentence for each reason why some of the cards in `rows` have no verdict."""
    sentences = []
    for reason, text in REASONS.items():
        if names := sorted({row["card"] for row in rows if row["no_verdict"] == reason}):
            shown = names
            if len(names) > MOST_NAMED + 1:
                shown = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"]
            text = re.sub(r"\[(.*?)\|(.*?)\]", r"\1" if len(names) == 1 else r"\2", text)
            sentences.append(text.format(cards=join_names(shown), got=rows[0]["measure"]))
    return sentences


def worst_rows(frame: pl.DataFrame) -> list[Row]:
    """Return the row of the worst party of each card that is off in `frame`, the worst first."""
    return list(worst_first(frame).unique("card", keep="first", maintain_order=True).to_dicts())


def describe_verdict(row: Row, names_party: bool) -> str:
    """Give the verdict of `row` with its excess, and with its party if it `names_party`."""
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


def shown_verdict(row: Row) -> str | None:
    """Return the verdict of `row`, telling a card on the line from one that needs more games."""
    verdict: str | None = row["verdict"]
    return ON_THE_LINE if verdict == "unsure" and row["settled"] else verdict


def with_verdict(rows: Sequence[Row], verdict: str) -> list[Row]:
    """Return the cards that got `verdict`, those furthest out of line first."""
    chosen = [row for row in rows if shown_verdict(row) == verdict]
    return sorted(chosen, key=lambda row: -abs(row["excess"] or 0))


def count_out_of_line(rows: Sequence[Row]) -> Counter[str]:
    """Count the strong cards in `rows` and then the weak ones, leaving out a count of none."""
    off = [*with_verdict(rows, "strong"), *with_verdict(rows, "weak")]
    return Counter(row["verdict"] for row in off)
