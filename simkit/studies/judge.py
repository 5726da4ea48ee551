"""Settling which cards are out of line, and finding an edit for each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from typing import Any, Literal

import polars as pl

from simkit.answers.result import Frames, Result, Section, Written
from simkit.cards.edits.choice import Scope
from simkit.cards.edits.printable import card_levers
from simkit.cards.edits.search import EditSearch, changes_of
from simkit.cards.settling.playing import EDITS_SHARES, MOST_SPARE_GAMES, Settling
from simkit.cards.wording.edits import card_advice, what_more_games_would_do
from simkit.cards.wording.section import write_up_verdicts
from simkit.engine.rule_set import CARDS
from simkit.errors import BadInput, resolve_name
from simkit.figures.overview import stand_in_notice
from simkit.names import counted
from simkit.plan.card_edits import FoundEdits, TriedEdit
from simkit.plan.model import Plan
from simkit.plan.rounds import Judging, Measure
from simkit.rules.cells import Change
from simkit.rules.edits import Edits
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import Budget, digest, open_study, without_paths
from simkit.store.db_path import db_flag
from simkit.store.reader import StoredRun
from simkit.studies.edited_files.wording import NOTHING_WRITTEN
from simkit.studies.edited_files.writing import write_edited
from simkit.topics.asking import measure_topic

MeasureChoice = Measure | Literal["both"]
MEASURES: dict[str, MeasureChoice] = {"dealt": "dealt", "taken": "taken", "both": "both"}


@dataclass(frozen=True)
class Question:
    """What `judge` is asked.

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
        question = digest(without_paths(plan), self, size=8)
        return Judging(cards=self.cards, question=question, threshold=self.threshold)


@dataclass(frozen=True)
class Judged:
    """What `judge` found.

    Attributes:
        plan: The game, rules, bot and parties, with the rounds that were played.
        run_id: The id of the run that holds the games of the verdicts.
        games: The number of all the games that were played, with those that tried the edits.
        cards: A row for each party and judged card. It has the columns of the topic `cards`, and
            `suggestion`, which is a dict with the `column` to change and its `old` and `new`
            values if an edit is confirmed, and otherwise None.
        edits: A row for each party and suggestion, with the card's `excess` and `verdict` before
            it, and its `after_excess` and `after_verdict` with it, on fresh deals.
        tried: Every edit that was played, with its `card`, its `cells` and its `result`.
        pairs: The pairs of cards that are surely worth more together, with the `points` gained.
        beaten: Pairs of cards, of which the first beats the second in every column.
        changes: The suggestions, as edits to the card sheet.
        cut_short: Whether the time ran out before the cards were settled.
        run: For simkit: the stored run.
        measured: For simkit: the topic `cards` of that run.
        found: For simkit: all that the search for edits found.
    """

    plan: Plan = field(repr=False)
    run_id: int
    games: int
    cards: pl.DataFrame
    edits: pl.DataFrame = field(repr=False)
    tried: list[TriedEdit] = field(repr=False)
    pairs: pl.DataFrame = field(repr=False)
    beaten: list[tuple[str, str]] = field(repr=False)
    changes: list[Change]
    cut_short: bool
    run: StoredRun = field(repr=False)
    measured: Frames = field(repr=False)
    found: FoundEdits = field(repr=False)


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


def settle_and_suggest(plan: Plan, question: Question, settings: RunnerSettings) -> Settling:
    """Play the games of `judge` for `question` about `plan`, with `settings`, and store them."""
    # The study adds the note on how to pick up, should this be interrupted.
    with open_study(settings, question.budget):
        asked = plan.but(judging=question.judging(plan))
        settling = Settling(
            asked, question.threshold, question.budget, settings, question.first_games
        )
        if settling.judging.edits:
            return settling
        measure = settling.choose_measure(None if question.measure == "both" else question.measure)
        if question.measure == "both":
            other = settling.targeting.choose_measure("taken" if measure == "dealt" else "dealt")
            settling.settle(other, EDITS_SHARES[0], share=0.5)
        free = [card for card in question.cards if card not in question.locked]
        verdicts = settling.settle_for_edits(free)
    scope = Scope(free, card_levers(plan), most_per_card=1, any_value=question.any_value)
    games = (question.budget.games or inf) - settling.plan.games
    search = EditSearch(settling, verdicts, scope, games, settling.deadline)
    expected = int(min(games, MOST_SPARE_GAMES))
    with open_study(settings, Budget(expected)) as study:
        found = study.search(search.rounds(), None, settling.judging.question)
        beaten = [pair for pair in search.deck.beaten() if set(pair) & set(question.cards)]
        settling.record(settling.judging.but(beaten=beaten, edits=found))
    return settling


def run_judge(plan: Plan, question: Question, settings: RunnerSettings) -> Judged:
    """Play until the cards are settled, then search for an edit to each that is out of line.

    Args:
        plan: The game, rules, bot and parties.
        question: The cards, and how to judge them.
        settings: Where and how to play the games.

    Returns:
        The verdicts, and the edits with what they did on fresh deals.
    """
    settling = settle_and_suggest(plan, question, settings)
    run, judging = settling.run, settling.judging
    measured = measure_topic("cards", run, question.threshold)
    found = judging.edits or FoundEdits()
    by_card = {card: edit.cells[0].model_dump() for card, edit in found.offered.items()}
    suggestions = [by_card.get(card) for card in measured["cards"]["card"]]
    return Judged(
        plan=settling.plan,
        run_id=run.run_id,
        games=run.games_done + found.games,
        cards=measured["cards"].with_columns(suggestion=pl.Series(suggestions, dtype=pl.Object)),
        edits=measured["edits"],
        tried=found.tried,
        pairs=measured["pairs"],
        beaten=judging.beaten,
        changes=changes_of([*found.offered.values()]),
        cut_short=settling.cut_short,
        run=run,
        measured=measured,
        found=found,
    )


def judge_figures(result: Judged) -> dict[str, Any]:
    """Return the `result` of judging as `judge --json` prints it."""
    return {
        "run_id": result.run_id,
        "games": result.games,
        "bot": next(iter(result.plan.bots)),
        "cards": result.cards.to_dicts(),
        "edits": result.edits.to_dicts(),
        "tried": [edit.model_dump() for edit in result.tried],
        "pairs": result.pairs.to_dicts(),
        "beaten": [{"card": worse, "by": better} for better, worse in result.beaten],
        "cut_short": result.cut_short,
    }


def closing_lines(result: Judged) -> list[str]:
    """Say what was played for `result`, how much of it is settled, and where to see more."""
    judged = result.measured["cards"].filter(pl.col("verdict").is_not_null())
    by_card = judged.group_by("card").agg(pl.col("settled").all())
    settled, bot = int(by_card["settled"].sum()), next(iter(result.plan.bots))
    played = f"{counted(result.games, 'game')} in which {bot} played itself"
    lines = [f"That is from {played}."]
    if len(by_card):
        verb = "is" if settled == 1 else "are"
        cards = counted(len(by_card), "judged card")
        lines = [f"{settled} of {cards} {verb} settled, after {played}."]
    lines += what_more_games_would_do(result.cards, result.found)
    report = f"For charts: simkit report {result.run_id}{db_flag(result.run.path)}"
    return [*lines, *stand_in_notice(result.plan), report]


def result(found: Judged, given: Edits, out: Path | None) -> Result:
    """Return what `judge` has `found` with the `given` edits. Its own edits go to `out`, if any."""

    def write_sheet() -> Written:
        if not out:
            return NOTHING_WRITTEN
        if not found.changes:
            return NOTHING_WRITTEN._replace(lines=[f"With no edit, {out} was not written."])
        reasons = card_advice(found.measured["cards"], found.found)
        return write_edited(
            found.plan, given, CARDS, found.changes, reasons=reasons, command="judge", out=out
        )

    sections = [
        *write_up_verdicts(found.plan, found.measured).sections,
        Section("", closing_lines(found)),
    ]
    return Result(judge_figures(found), sections, write_files=write_sheet)
