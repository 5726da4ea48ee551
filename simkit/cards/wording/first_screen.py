"""What the first screen of a report says of the cards."""

from collections import Counter
from collections.abc import Sequence

from simkit.cards.wording.card_list import NO_VERDICT, CardEntry
from simkit.cards.wording.verdicts import BEYOND_THE_MEASURE, ON_THE_LINE
from simkit.figures.words import CANNOT_BE_TOLD
from simkit.names import counted, join_names

HOW_TO_GET_EDITS = "For edits, run `simkit judge` and report on its run."


def what_to_change(
    cards: Sequence[CardEntry], most: int, is_judged: bool
) -> tuple[dict[str, str], str]:
    """Say which cards should change.

    Args:
        cards: The game's list of cards.
        most: How many may be named.
        is_judged: Whether `judge` has been run on them.

    Returns:
        A sentence on each card that is named, by the anchor of its entry, and what is left to say.
    """
    off = sorted((card for card in cards if card.needs_edit), key=lambda card: not card.edit)
    named = {card.anchor: card.change for card in off[:most]}
    sentences = []
    # Once `judge` has run, a card is named only with its edit or the reason why it has none.
    if 0 < (left := len(off) - len(named)) <= most and not is_judged:
        sentences.append(f"Also out of line: {join_names([card.name for card in off[most:]])}.")
    elif named and left:
        sentences.append(f"{left} more {'is' if left == 1 else 'are'} out of line.")
    elif left:
        sentences.append(f"{_cards(left, 'is', 'are')} out of line.")
    if cards and not off:
        sentences.append(_describe_no_change(cards))
    beyond = [card.name for card in cards if card.row["no_verdict"] in BEYOND_THE_MEASURE]
    if beyond and any(card.row["excess"] is not None for card in cards):
        which = join_names(beyond) if len(beyond) <= most else counted(len(beyond), "card")
        sentences.append(f"simkit's measure cannot judge {which}.")
    if off and not is_judged:
        sentences.append(HOW_TO_GET_EDITS)
    elif not is_judged and any(_awaits_judge(card) for card in cards):
        sentences.append("`simkit judge` plays until the cards are settled, and finds edits.")
    return named, " ".join(sentences)


def describe_doubts(cards: Sequence[CardEntry]) -> list[str]:
    """Count those of `cards` that have no sure verdict, by the cause."""
    verdicts = Counter(card.verdict for card in cards)
    sentences = []
    if unsure := verdicts["unsure"]:
        sentences.append(f"{_cards(unsure, 'needs', 'need')} more games.")
    if close := verdicts[ON_THE_LINE]:
        sentences.append(f"{_cards(close, 'is', 'are')} borderline.")
    if unjudged := verdicts[NO_VERDICT]:
        sentences.append(f"{_cards(unjudged, 'has', 'have')} no verdict.")
    return sentences


def _awaits_judge(card: CardEntry) -> bool:
    return card.verdict == "unsure" or card.row["no_verdict"] in ("not tried", "passed on")


def _cards(count: int, singular_verb: str, plural_verb: str) -> str:
    return f"{counted(count, 'card')} {singular_verb if count == 1 else plural_verb}"


def _describe_no_change(cards: Sequence[CardEntry]) -> str:
    if all(card.row["inconclusive"] for card in cards):
        return CANNOT_BE_TOLD
    if all(card.row["basic"] or card.row["no_verdict"] == "unequal" for card in cards):
        return "None is judged, as all are basic or are meant to be unequal."
    if all(card.row["excess"] is None for card in cards):
        reasons = {card.row["no_verdict"] for card in cards}
        if reasons & BEYOND_THE_MEASURE:
            return "None can be named, as these cards are beyond what simkit can measure."
        return "These games cannot tell."
    fair = sum(card.verdict == "fair" for card in cards)
    text = "No card is shown to be too strong or too weak."
    return f"{text} Of {len(cards)}, {_cards(fair, 'is', 'are')} surely fair." if fair else text
