"""The command `judge`: which cards are out of line, and an edit for each."""

from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from simkit.answers.result import Frames, Result, Section, Written
from simkit.cards.edits.search import changes_of
from simkit.cards.findings import findings_of
from simkit.cards.settle_and_edit import (
    EDITS_SHARES,
    Question,
    settle_and_edit,
)
from simkit.cards.settling.playing import games_a_second
from simkit.cards.settling.targeting import Targeting
from simkit.cards.wording.edits import ask_for_more_games, card_advice
from simkit.cards.wording.section import write_up_verdicts
from simkit.engine.rule_set import CARDS
from simkit.figures.overview import stand_in_notice
from simkit.names import counted
from simkit.plan.bot_lookup import bot_names, default_bot, find_bot
from simkit.plan.card_edits import FoundEdits, TriedEdit
from simkit.plan.model import Plan
from simkit.plan.planner import with_bot
from simkit.rules.cells import Change
from simkit.rules.edits import Edits
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import on_trial_deals, open_study, temporary_run
from simkit.store.db_path import db_flag
from simkit.store.reader import StoredRun, find_run_with
from simkit.studies.edited_files import NOTHING_WRITTEN, write_edited

STRONGEST_FIRST = ("master", "expert", "greedy")
TRIAL_GAMES = 100
# A card is settled after coming up about so often, with a threshold of so much.
TIMES_SEEN_TO_SETTLE, USUAL_THRESHOLD = 10_000, 0.02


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


def choose_bot(plan: Plan, question: Question, settings: RunnerSettings) -> Plan:
    """Choose the bot for `judge`, or the one with which it was interrupted.

    Args:
        plan: The plan with the game's default bot.
        question: What is to be judged.
        settings: Where the games will be played.

    Returns:
        The plan with that bot.
    """
    game = plan.game_class
    names = [name for name in STRONGEST_FIRST if name in bot_names(game)] or [default_bot(game)]
    plans = [with_bot(plan, *find_bot(game, name)) for name in names]
    for each in plans:
        if find_run_with(settings.db, "judging.question", question.judging(each).question):
            return each
    if not question.budget.minutes or len(plans) == 1:
        return plans[0]
    trial = on_trial_deals(plans[-1], 0).but(games=TRIAL_GAMES, log="actions")
    with temporary_run(trial, settings, question.budget.minutes / 50) as run:
        targeting = Targeting(run, trial)
        measure = targeting.choose_measure(
            "taken" if question.measure == "both" else question.measure
        )
    times = round(TIMES_SEEN_TO_SETTLE * (USUAL_THRESHOLD / question.threshold) ** 2)
    needed = len(plan.parties) * targeting.games_for(measure, question.cards, times)
    seconds = 60 * question.budget.minutes * (1 - EDITS_SHARES[0])
    needed = min(needed, question.budget.games or needed)
    fast_enough = (
        each for each in plans[:-1] if games_a_second(each, settings) * seconds >= needed
    )
    return next(fast_enough, plans[-1])


def run_judge(plan: Plan, question: Question, settings: RunnerSettings) -> Judged:
    """Answer `question` about the cards of `plan`, and store the games as `settings` say."""
    with open_study(settings, question.budget) as study:
        settling, found = settle_and_edit(plan, question, study)
    run = settling.run
    measured = findings_of(run, question.threshold)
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
        beaten=settling.judging.beaten,
        changes=changes_of(found.offered.values()),
        cut_short=study.cut_short,
        run=run,
        measured=measured,
        found=found,
    )


def result(judged: Judged, given: Edits, out: Path | None) -> Result:
    """Return what was `judged` with the `given` edits. Its own edits go to `out`, if any."""
    plan, cards, bot = judged.plan, judged.measured["cards"], next(iter(judged.plan.bots))

    def write_sheet() -> Written:
        if not out:
            return NOTHING_WRITTEN
        if not judged.changes:
            return NOTHING_WRITTEN._replace(lines=[f"With no edit, {out} was not written."])
        reasons = card_advice(cards, judged.found)
        return write_edited(
            plan, given, CARDS, judged.changes, reasons=reasons, command="judge", out=out
        )

    figures = {
        "run_id": judged.run_id,
        "games": judged.games,
        "bot": bot,
        "cards": judged.cards.to_dicts(),
        "edits": judged.edits,
        "tried": [edit.model_dump() for edit in judged.tried],
        "pairs": judged.pairs,
        "beaten": [{"card": worse, "by": better} for better, worse in judged.beaten],
        "cut_short": judged.cut_short,
    }
    closing = [
        _describe_settled(cards, f"{counted(judged.games, 'game')} in which {bot} played itself"),
        *ask_for_more_games(cards, judged.found, "judge"),
        *stand_in_notice(plan),
        f"For charts: simkit report {judged.run_id}{db_flag(judged.run.path)}",
    ]
    sections = [*write_up_verdicts(plan, judged.measured).sections, Section("", closing)]
    return Result(figures, sections, write_files=write_sheet)


def _describe_settled(cards: pl.DataFrame, played: str) -> str:
    by_card = cards.drop_nulls("verdict").group_by("card").agg(pl.col("settled").all())
    if by_card.is_empty():
        return f"That is from {played}."
    settled = by_card["settled"].sum()
    verb = "is" if settled == 1 else "are"
    return f"{settled} of {counted(len(by_card), 'judged card')} {verb} settled, after {played}."
