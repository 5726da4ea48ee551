"""The words for the two ways in which a card is measured."""

from collections.abc import Sequence
from typing import NamedTuple

from simkit.answers.result import Row
from simkit.figures.units import unit_of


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
