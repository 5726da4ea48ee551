"""The terms that a report explains wherever it uses them."""

import re
from typing import NamedTuple


class Term(NamedTuple):
    """A word of a report that a designer may not know.

    Attributes:
        name: The word.
        pattern: A regular expression that finds a use of it, whatever the case.
        meaning: What it means, in a sentence or two.
    """

    name: str
    pattern: str
    meaning: str


TERMS = (
    Term(
        "Bot",
        r"\b(bots?|novice|greedy|expert|master)\b",
        "A computer player. Names such as novice, greedy, expert and master are those of bots.",
    ),
    Term(
        "Automata",
        "automata",
        "The opponent that the game's own rules play. Its levels are its grades of difficulty.",
    ),
    Term("Seat", r"\bseats?\b", "A place in the order of play. Seat 1 is the first player."),
    Term(
        "Side, match-up, the field",
        "against the field",
        "A side is a faction, a character or a fixed deck. A match-up is one side against another, "
        "and the field is all the others together.",
    ),
    Term(
        "Circle",
        "in a circle",
        "Rivals that beat one another in turn, like rock, paper and scissors. Each can win half of "
        "its games, though the pairing decides many of them.",
    ),
    Term(
        "Give or take, ±, 95% interval",
        "give or take|±|interval",
        "How far luck may have moved a figure. The true one is in this range 19 times in 20.",
    ),
    Term(
        "Price curve",
        "price curve|for the price|price suggests",
        "What a card is usually worth at each price, going by its peers.",
    ),
    Term("Peers", r"\bpeers\b", "The other cards of the same sort, which a card is compared with."),
    Term(
        "Excess",
        r"\bexcess\b",
        "What a card is worth beyond what is usual for its peers at its price. With +3 wins in "
        "100, a player who has it wins 3 more games in 100 than they should.",
    ),
    Term(
        "Strong, weak, fair",
        "threshold|verdicts with|too strong|too weak",
        "A card is strong or weak if its excess is surely beyond a limit, the threshold, and fair "
        "if it is surely within it.",
    ),
    Term(
        "On the line, unsure",
        r"on the line|\d unsure",
        "A card on the line is a borderline case: it is well measured, and close to the threshold. "
        "One that is unsure needs more games.",
    ),
    Term(
        "Dealt effect",
        "dealt effect",
        "How much better a player does for starting with the card instead of an average one.",
    ),
    Term(
        "Take effect",
        "take effect",
        "How much better a player does if made to take the card than with a free choice.",
    ),
    Term("Holds", r"^holds$", "Whether every bot bears the verdict out, at every player count."),
    Term("Trait", r"\btraits?\b", "Something that cards share, such as a cost or an effect."),
    Term(
        "Fresh deals, confirmed",
        r"fresh deals|\(confirmed",
        "Newly shuffled games, which had no part in choosing an edit. The edit is confirmed if "
        "they show the card surely nearer to fair, and not out of line on the other side.",
    ),
    Term(
        "Basic card",
        r"\bbasic\b",
        "A card such as money or a victory card, which is a yardstick and is not judged. The "
        "column `peers` of the card sheet can say which they are.",
    ),
    Term(
        "Correlation",
        "correlation",
        "Two things that go together, though one need not cause the other.",
    ),
    Term("Variant", r"\bvariants?\b", "The game with some changes. Without them it is the base."),
    Term("Capped", r"\bcapped\b|\bthe cap\b", "Stopped at a limit on rounds, as it did not end."),
    Term("Margin", r"\bmargin\b", "How many points one player is ahead of another."),
    Term("Comeback", "comeback", "A win by a player who was behind half-way through."),
    Term(
        "Elo",
        r"\belo\b",
        "A rating of skill. A bot that is 100 ahead beats the other in 64 games in 100.",
    ),
    Term(
        "Rung",
        r"\brungs?\b",
        "A step up in skill: a bot that beats the one below in at least 60 games in 100.",
    ),
    Term(
        "Follower, defier",
        "follower|defier",
        "A bot that is made to follow the advice, and the same bot made to do the opposite. The "
        "free bot chooses as it likes.",
    ),
    Term(
        "Stacked hands, forced choices",
        "stacked hands|forced choices",
        "Games in which a player is dealt a chosen card or made to take one, to measure it sooner.",
    ),
    Term(
        "Run, seed",
        r"with seed \d",
        "A run is a batch of games. Its seed decides every shuffle, so it can be played again.",
    ),
)


def terms_in(lines: list[str]) -> list[Term]:
    """Return the terms that any of `lines` uses.

    >>> [term.name for term in terms_in(["It is 40 Elo ahead."])]
    ['Elo']
    """
    text = "\n".join(lines)
    return [term for term in TERMS if re.search(term.pattern, text, re.IGNORECASE | re.MULTILINE)]
