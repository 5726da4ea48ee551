"""Is any card out of line? The verdicts are made and worded in `simkit.cards`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from simkit.answers.result import Frames, Result, unanswered
from simkit.cards.deck import deck_of
from simkit.cards.findings import findings_of
from simkit.cards.wording.card_list import NO_VERDICT, CardEntry
from simkit.cards.wording.charts import price_charts
from simkit.cards.wording.section import TITLE, by_party, write_up_verdicts
from simkit.cards.wording.use import describe_counting, explain_unknown_use, use_table
from simkit.cards.wording.verdicts import BEYOND_THE_MEASURE, ON_THE_LINE
from simkit.figures.words import CANNOT_BE_TOLD
from simkit.names import counted, join_names
from simkit.store.reader import StoredRun
from simkit.topics.reported import Answer, ReportedGame, ReportedRun
from simkit.topics.traits import trait_chart, trait_finding, trait_table, worth_showing

HOW_TO_GET_EDITS = "For edits, run `simkit judge` and report on its run."

measure = findings_of


def write_up(run: StoredRun, measured: Frames, threshold: float) -> Result:
    """Put the `measured` verdicts of `run` into words, and add the cards' traits and their use."""
    if measured["cards"].is_empty():
        return unanswered(measured, TITLE, "This run has no games with cards to judge by.")
    verdicts = write_up_verdicts(run.plan, measured)
    section = verdicts.section
    cards, traits, uses = (by_party(measured[name]) for name in ("cards", "traits", "card_use"))
    shown_traits = [rows for rows in traits if worth_showing(rows)]
    deck = deck_of(run)
    by_price = [chart for rows in cards for chart in price_charts(rows, deck)]
    use_method, sample = describe_counting(run)
    section = replace(
        section,
        findings=[*section.findings, *map(trait_finding, traits), *explain_unknown_use(uses, run)],
        method=f"{section.method} {use_method}".strip(),
        sample=sample,
        tables=[
            *section.tables,
            *map(trait_table, shown_traits),
            *(use_table(rows, run) for rows in uses),
        ],
        charts=[*section.charts, *map(trait_chart, shown_traits), *by_price],
    )
    return replace(verdicts, sections=[section])


def first_answer(game: ReportedGame, most: int) -> Answer:
    """Name the cards of `game` that should change, with their edits, but at `most` so many."""
    cards = game.cards
    is_judged = any(run.stored.plan.judging for run in game.main_runs)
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
    text = " ".join(sentences)
    return Answer("Which cards should change?", "cards", text, named, _doubts(cards))


def _doubts(cards: Sequence[CardEntry]) -> list[str]:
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


def describe_unsettled(run: ReportedRun) -> list[str]:
    """Say how many cards a `run` of `judge` had too few games to settle, if there are any."""
    cards = run.base_rows("cards")
    if not (run.stored.plan.judging and len(cards) and cards["games_to_settle"].count()):
        return []
    unsettled = cards.drop_nulls("games_to_settle")["card"].n_unique()
    return [
        f"Too few games were played to settle {counted(unsettled, 'card')}. Give `simkit judge` a "
        "larger `--games` or `--minutes`, or name only the cards that matter."
    ]
