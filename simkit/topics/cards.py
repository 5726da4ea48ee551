"""Is any card out of line? The verdicts are made and worded in `simkit.cards`."""

from dataclasses import replace

from simkit.answers.result import Frames, Result, unanswered
from simkit.cards.deck import deck_of
from simkit.cards.findings import findings_of
from simkit.cards.wording.charts import price_charts
from simkit.cards.wording.first_screen import describe_doubts, what_to_change
from simkit.cards.wording.section import TITLE, by_party, write_up_verdicts
from simkit.cards.wording.use import describe_counting, explain_unknown_use, use_table
from simkit.store.reader import StoredRun
from simkit.topics.reported import Answer, ReportedGame
from simkit.topics.traits import trait_chart, trait_finding, trait_table, worth_showing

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
    is_judged = any(run.stored.plan.judging for run in game.main_runs)
    named, text = what_to_change(game.cards, most, is_judged)
    return Answer("Which cards should change?", "cards", text, named, describe_doubts(game.cards))
