"""Settling the cards, and then finding edits: the work of `judge` and `balance`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import polars as pl

from simkit.cards.edits.choice import Scope
from simkit.cards.edits.printable import card_levers
from simkit.cards.edits.search import EditSearch
from simkit.cards.settling.playing import Settling
from simkit.cards.verdicts.rows import is_out_of_line
from simkit.errors import BadInput, resolve_name
from simkit.plan.card_edits import FoundEdits
from simkit.plan.model import Plan
from simkit.plan.rounds import Judging, Measure, other_measure
from simkit.runner.study import Budget, Study, as_asked, digest

MeasureChoice = Measure | Literal["both"]
# The shares of the budget that are kept for edits, each in turn while no card is out of line.
EDITS_SHARES = (0.4, 0.2, 0.0)
MEASURES: dict[str, MeasureChoice] = {"dealt": "dealt", "taken": "taken", "both": "both"}


@dataclass(frozen=True)
class Question:
    """What is asked about the cards.

    A stored run is found again by a digest of this as it prints, so do not rename its fields.

    Attributes:
        cards: The names of the cards to judge.
        threshold: The excess beyond which a card is strong or weak between two players.
        budget: How much may be played.
        measure: The effect to judge by. With "both", the one that does not fit the game as well is
            measured too. None stands for the one that fits.
        locked: The names of the cards that get no edit.
        any_value: Whether an edit may leave the deck's ranges, and make one card beat another.
        first_games: The ordinary games to begin with, if not the usual number.
    """

    cards: list[str]
    threshold: float
    budget: Budget
    measure: MeasureChoice | None = None
    locked: Sequence[str] = ()
    any_value: bool = False
    first_games: int | None = None

    def judging(self, plan: Plan) -> Judging:
        """Return what a run of `plan` keeps of this question."""
        question = digest(as_asked(plan), self, size=8)
        return Judging(cards=self.cards, question=question, threshold=self.threshold)


def choose_cards(plan: Plan, names: Sequence[str]) -> list[str]:
    """Return the cards of `plan` that `names` stand for, or else its expansion's, or else all.

    Raises:
        BadInput: The game has no cards, or a name is not that of a card in its deck.
    """
    facts = [card for card in plan.set_up(0, plan.parties[0]).cards() if card.copies]
    if not facts:
        raise BadInput(f"{plan.declared.title} has no cards to judge.")
    in_deck = [card.name for card in facts]
    named = dict.fromkeys(resolve_name("card", name, in_deck) for name in names)
    added = [card.name for card in facts if card.expansion or card.name in plan.base.added]
    return list(named) or added or in_deck


def settle_and_edit(
    plan: Plan, question: Question, study: Study, scope: Scope | None = None
) -> tuple[Settling, FoundEdits]:
    """Play until the cards are settled, then search for an edit to each that is out of line.

    Args:
        plan: The game, rules, bots and parties.
        question: The cards, and how to judge them.
        study: Where to play, with the budget of the question.
        scope: The cells that may change. Left out, one cell of each card that is not locked may.
            The question then decides the edits too, so they are stored with the run.

    Returns:
        The run with its verdicts, and what the search found.
    """
    settling = Settling(plan, question.judging(plan), study, question.first_games)
    if settling.judging.edits:
        return settling, settling.judging.edits
    settling.choose_measure(None if question.measure == "both" else question.measure)
    if question.measure == "both":
        other = settling.targeting.choose_measure(other_measure(settling.measure))
        settling.settle(other, EDITS_SHARES[0], share=0.5)
    free = [card for card in question.cards if card not in question.locked]
    for spare in EDITS_SHARES:
        settling.settle(settling.measure, spare)
        if len(settling.verdicts.filter(is_out_of_line(), pl.col("card").is_in(free))):
            break
    one_cell_each = Scope(free, card_levers(plan), most_per_card=1, any_value=question.any_value)
    search = EditSearch(settling, scope or one_cell_each)
    found = study.search(search.rounds(), None, settling.judging.question, scope)
    if not scope:
        beaten = [pair for pair in search.deck.beaten() if set(pair) & set(question.cards)]
        settling.record(settling.judging.but(beaten=beaten, edits=found))
    return settling, found
