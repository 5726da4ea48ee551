"""Is any card out of line? The verdicts are made and worded in `simkit.cards`."""

from dataclasses import replace

from simkit.answers.result import Frames, Result, Section
from simkit.cards.deck import deck_of
from simkit.cards.findings import findings_of
from simkit.cards.wording.charts import price_charts
from simkit.cards.wording.section import TITLE, by_party, write_up_verdicts
from simkit.cards.wording.use import explain_unknown_use, use_method, use_table
from simkit.store.reader import StoredRun
from simkit.topics.traits import trait_chart, trait_finding, trait_table, worth_showing

measure = findings_of


def write_up(run: StoredRun, measured: Frames, threshold: float) -> Result:
    """Put the `measured` verdicts of `run` into words, and add the cards' traits and their use."""
    if measured["cards"].is_empty():
        return Result(measured, [Section(TITLE, ["This run has no games with cards to judge by."])])
    verdicts = write_up_verdicts(run.plan, measured)
    (section,) = verdicts.sections
    cards, traits, uses = (by_party(measured[name]) for name in ("cards", "traits", "card_use"))
    shown_traits = [rows for rows in traits if worth_showing(rows)]
    deck = deck_of(run)
    by_price = [chart for rows in cards for chart in price_charts(rows, deck)]
    section = replace(
        section,
        findings=[*section.findings, *map(trait_finding, traits), *explain_unknown_use(uses, run)],
        method=(section.method + use_method(run)).strip(),
        tables=[
            *section.tables,
            *map(trait_table, shown_traits),
            *(use_table(rows, run) for rows in uses),
        ],
        charts=[*section.charts, *map(trait_chart, shown_traits), *by_price],
    )
    return replace(verdicts, sections=[section])
