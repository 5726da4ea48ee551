"""A card's verdict in words, for every command and report that gives one."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from simkit.answers.result import Row
from simkit.figures.units import Unit, unit_of
from simkit.figures.words import describe_party
from simkit.names import some_of
from simkit.stats.significance import OUT_OF_LINE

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
AGREEMENTS = {
    "yes": "That holds throughout",
    "no": "That is not so everywhere",
    "unsure": "That is not confirmed throughout",
}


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


def describe_verdict(row: Row, names_party: bool = False) -> str:
    """Say what the card of `row` is worth and what stands out about it, or why it has no verdict.

    Args:
        row: Its row of the topic `cards`.
        names_party: Whether to say at which party that is so.
    """
    unit, getting = unit_of(row), words_for(row).getting
    if row["excess"] is None:
        sentences = describe_no_verdict([row])
        if row["worth"] is not None:
            worth = with_interval(unit, row["worth"], row["worth_low"], row["worth_high"])
            sentences.append(f"Against an average card, {getting} it is worth {worth}.")
        return " ".join(sentences) or "The games are too few to measure it against its peers."
    sign, side = (1, "more") if row["excess"] > 0 else (-1, "less")
    low, high = map(unit.plain, sorted(sign * row[end] for end in ("excess_low", "excess_high")))
    amount = f"{unit.plain(abs(row['excess']))} {unit.name} (95% interval {low} to {high})"
    if _shows_in_points(row):
        amount += f", or {abs(row['excess_points']):.1f} points,"
    verdict = shown_verdict(row)
    standing = "has no sure verdict" if verdict == "unsure" else f"is {verdict}"
    where = f" with {describe_party(row)}" if names_party else ""
    yardstick = "its price suggests" if row["has_price"] else "its peers"
    text = (
        f"{row['card']} {standing}{where}: {getting} it is worth {amount} {side} than {yardstick}."
    )
    return " ".join([text, *_describe_why(row)]) if verdict in OUT_OF_LINE else text


def with_interval(unit: Unit, value: float, low: float, high: float) -> str:
    """Give a `value` in `unit`, with the `low` and `high` ends of its interval.

    >>> with_interval(Unit(), 0.01, -0.005, 0.025)
    '+1.0 wins in 100 (95% interval -0.5 to +2.5)'
    """
    return (
        f"{unit.signed(value)} {unit.name} (95% interval {unit.signed(low)} to {unit.signed(high)})"
    )


def describe_no_verdict(rows: Sequence[Row]) -> list[str]:
    """Return a sentence for each reason why some of the cards in `rows` have no verdict."""
    sentences = []
    for reason, text in REASONS.items():
        if names := sorted({row["card"] for row in rows if row["no_verdict"] == reason}):
            text = re.sub(r"\[(.*?)\|(.*?)\]", r"\1" if len(names) == 1 else r"\2", text)
            sentences.append(text.format(cards=some_of(names, MOST_NAMED), got=rows[0]["measure"]))
    return sentences


def shown_verdict(row: Row) -> str | None:
    """Return the verdict of `row`, telling a card on the line from one that needs more games."""
    verdict: str | None = row["verdict"]
    return ON_THE_LINE if verdict == "unsure" and row["settled"] else verdict


def count_out_of_line(rows: Sequence[Row]) -> dict[str, int]:
    """Count the strong cards in `rows` and then the weak ones, leaving out a count of none."""
    counts = Counter(row["verdict"] for row in rows)
    return {verdict: counts[verdict] for verdict in ("strong", "weak") if counts[verdict]}


def _shows_in_points(row: Row) -> bool:
    """Return whether the excess of `row` in wins is surely borne out by one in points."""
    if unit_of(row).in_points or not row["threshold_points"]:
        return False
    ends = (row["excess_points_low"], row["excess_points_high"])
    return all(end * row["excess"] > 0 for end in ends) and abs(row["excess_points"]) >= 0.05


def _describe_why(row: Row) -> list[str]:
    """Say how widely the verdict on a strong or weak card holds, and each reason in its `why`."""
    is_strong = row["verdict"] == "strong"
    peers = "most of its peers at about its price" if row["has_price"] else "most of its peers"
    sentences = []
    if row["holds"]:
        agree = f"{row['settings_agreeing']} of the {row['settings']} settings of bot and players"
        sentences.append(f"{AGREEMENTS[row['holds']]}: {agree} agree.")
    for reason in row.get("why", ()):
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
