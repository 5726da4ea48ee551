"""Settling which cards are out of line, and finding an edit for each."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from math import inf
from typing import Any, Literal

import polars as pl

from simkit.analysis.card_standing import needs_edit
from simkit.analysis.measurements import Measurements, measure_topic
from simkit.engine.game import CARDS
from simkit.errors import BadInput, resolve_name
from simkit.plan.model import Plan
from simkit.plan.rounds import Judging, Measure, Suggestion
from simkit.runner.settings import RunnerSettings
from simkit.store.reader import StoredRun
from simkit.studies.cells import Change
from simkit.studies.edit_search import MOST_SEEN, EditTrials, games_for_curve
from simkit.studies.printable import PrintedDeck, card_levers
from simkit.studies.settling import Budget, Settling
from simkit.studies.study import on_trial_deals, open_study
from simkit.studies.surrogate import Scope, Surrogate

MeasureChoice = Measure | Literal["both"]
MEASURES: dict[str, MeasureChoice] = {"dealt": "dealt", "taken": "taken", "both": "both"}
# What is kept for the edits: of the time, and of the games by each measure. They also get whatever
# the verdicts do not need.
EDITS_TIME_SHARE = 0.2
EDITS_SHARES = {"dealt": 0.05, "taken": 0.2}
CHECK_SHARE = 0.4  # of the games for the edits, if there are enough for a search too
LEAST_GAIN = 0.35  # a card gets only one edit, so one that hardly helps is no advice
SMALLEST_CHECK = 1.4  # times `games_for_curve`
# The most of all the games that is kept for that: with most of a deck to judge, and with few cards.
MOST_SHARE, MOST_SHARE_FOR_FEW = 0.1, 0.3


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
        # A class that a script hands over has another path each time.
        paths: dict[str, Any] = {"game_file": {"path"}, "bots": {"__all__": {"path"}}}
        text = repr((plan.model_dump_json(exclude=paths), self))
        return Judging(cards=self.cards, question=blake2b(text.encode(), digest_size=8).hexdigest())


@dataclass(frozen=True)
class Judged:
    """What `judge` found.

    Attributes:
        plan: The game, rules, bot and parties, with the rounds that were played.
        run_id: The id of the run that holds the games of the verdicts.
        games: The number of all the games that were played, with those that tried the edits.
        cards: A row for each party and judged card. It has the columns of the topic `cards`, and
            `suggestion`, which is None or a dict with the `column` to change and its `old` and
            `new` values.
        edits: A row for each party and suggestion, with the card's `excess` and `verdict` before
            it, and its `after_excess` and `after_verdict` with it, on fresh deals.
        pairs: The pairs of cards that are surely worth more together, with the `points` gained.
        beaten: Pairs of cards, of which the first beats the second in every column.
        changes: The suggestions, as edits to the card sheet.
        cut_short: Whether the time ran out before the cards were settled.
        run: For simkit: the stored run.
        measured: For simkit: the topic `cards` of that run.
    """

    plan: Plan = field(repr=False)
    run_id: int
    games: int
    cards: pl.DataFrame
    edits: pl.DataFrame = field(repr=False)
    pairs: pl.DataFrame = field(repr=False)
    beaten: list[tuple[str, str]] = field(repr=False)
    changes: list[Change]
    cut_short: bool
    run: StoredRun = field(repr=False)
    measured: Measurements = field(repr=False)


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
    deadline = time.monotonic() + 60 * (question.budget.minutes or inf)
    budget = question.budget.part(1, 1 - EDITS_TIME_SHARE)
    # The study adds the note on how to pick up, should this be interrupted.
    with open_study(settings, question.budget.games or 1):
        asked = plan.but(judging=question.judging(plan))
        settling = Settling(asked, question.threshold, budget, settings, question.first_games)
        if settling.judging.other_games is not None:
            return settling
        both = question.measure == "both"
        measure = settling.choose_measure(None if question.measure == "both" else question.measure)
        other: Measure = "taken" if measure == "dealt" else "dealt"
        if both:
            settling.targeting.choose_measure(other)
        spare = _games_for_edits(plan, question, measure)
        verdicts = settling.settle(measure, spare, 0.5 if both else 1.0)
        if both:
            settling.settle(other, spare)
        if spare and verdicts.filter(needs_edit(), pl.col("card").is_in(question.cards)).is_empty():
            verdicts = settling.settle(measure)
    games = (question.budget.games or inf) - settling.plan.games
    if question.budget.minutes:
        games = min(games, max(deadline - time.monotonic(), 1) * settling.speed)
    _suggest(settling, verdicts, question, int(games), settings)
    return settling


def _games_for_edits(plan: Plan, question: Question, measure: Measure) -> float:
    """Return how many games to keep for the edits. It is none if they would be too few."""
    games = question.budget.games or 0
    is_few = len(question.cards) <= len(plan.base.sheets.get(CARDS, ())) / 2
    most = max(EDITS_SHARES[measure], MOST_SHARE_FOR_FEW if is_few else MOST_SHARE) * games
    wanted = max(EDITS_SHARES[measure] * games, SMALLEST_CHECK * games_for_curve(plan))
    return wanted if wanted <= most else 0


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
    by_card = {each.card: each.model_dump(exclude={"card"}) for each in judging.suggestions}
    suggestions = [by_card.get(card) for card in measured.frame["card"]]
    return Judged(
        plan=settling.plan,
        run_id=run.run_id,
        games=run.games_done + (judging.other_games or 0),
        cards=measured.frame.with_columns(suggestion=pl.Series(suggestions, dtype=pl.Object)),
        edits=measured.more_frames["edits"],
        pairs=measured.more_frames["pairs"],
        beaten=judging.beaten,
        changes=[
            Change(each.card, each.column, each.old, each.new) for each in judging.suggestions
        ],
        cut_short=settling.cut_short,
        run=run,
        measured=measured,
    )


def _suggest(
    settling: Settling,
    verdicts: pl.DataFrame,
    question: Question,
    games: int,
    settings: RunnerSettings,
) -> None:
    """Search for the edits and check them in so many `games`, and store them with the run."""
    plan, judging = settling.plan, settling.judging
    assert judging.measure
    deck = PrintedDeck(plan, question.any_value)
    free = set(question.cards) - set(question.locked)
    rows = [row for row in plan.base.sheets.get(CARDS, ()) if row.key in free]
    scope = Scope(rows, card_levers(plan.game_class), None, 1, question.any_value, LEAST_GAIN)
    trials = EditTrials(plan, settling.targeting, judging.measure, question.threshold)
    to_search = max(
        games - int(max(CHECK_SHARE * games, SMALLEST_CHECK * games_for_curve(plan))), 0
    )
    search = trials.search(Surrogate(scope, deck, verdicts, with_leaning=True), to_search)
    check_run = None
    with open_study(settings, max(games, 1)) as study:
        changes, played = study.search(search, to_search)
        if changes and games - played >= trials.fewest_games(changes):
            check = trials.plan(
                changes, min(games - played, trials.games_for(changes, 2 * MOST_SEEN))
            )
            about = f"The edits that judge suggests for run {settling.run.run_id}, on fresh deals."
            run = study.play(on_trial_deals(check, 0).but(about=about))
            check_run, played = run.run_id, played + run.games_done
        suggestions = [
            Suggestion(card=each.row, column=each.column, old=each.old, new=each.new)
            for each in changes
        ]
        beaten = [pair for pair in deck.beaten() if set(pair) & set(question.cards)]
        columns = [lever.column for lever in scope.levers]
        found = {"suggestions": suggestions, "check_run": check_run, "other_games": played}
        settling.record(
            judging.but(beaten=beaten, columns=columns, locked=list(question.locked), **found)
        )
