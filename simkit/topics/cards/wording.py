"""The write-up of which cards are too strong or too weak for their price."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from simkit.answers.charts import Chart
from simkit.answers.result import Frames, OpenQuestion, Result, Row, Section
from simkit.cards.deck import deck_of
from simkit.cards.measures.effects import FEWEST_DEALS
from simkit.cards.wording.charts import card_charts, price_charts
from simkit.cards.wording.edits import card_advice, describe_sheet, offered_edits
from simkit.cards.wording.section import (
    describe_beaten,
    describe_disagreements,
    describe_inconclusive,
    describe_pairs,
    describe_verdicts,
    describe_worths,
    method,
    verdict_table,
)
from simkit.cards.wording.use import (
    describe_unused_effects,
    explain_unknown_use,
    use_method,
    use_table,
)
from simkit.cards.wording.verdicts import count_out_of_line, describe_no_verdict, words_for
from simkit.figures.outcomes import GROUP
from simkit.figures.words import describe_players, describe_undecided
from simkit.names import counted
from simkit.store.reader import StoredRun
from simkit.topics.traits.wording import trait_chart, trait_finding, trait_table, worth_showing

TITLE = "Is any card out of line?"
MOST_ADVICE_IN_MEMO = 5


def write_up(run: StoredRun, measured: Frames, threshold: float) -> Result:
    """Put the `measured` figures of `run` into words."""
    if measured["cards"].is_empty():
        return Result(measured, [Section(TITLE, ["This run has no games with cards to judge by."])])
    verdicts = write_up_verdicts(run, measured)
    (section,) = verdicts.sections
    traits, uses = (_by_party(measured[name]) for name in ("traits", "card_use"))
    shown_traits = [rows for rows in traits if worth_showing(rows)]
    deck = deck_of(run)
    by_price = [
        chart for rows in _by_party(measured["cards"]) for chart in price_charts(rows, deck)
    ]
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


def write_up_verdicts(run: StoredRun, measured: Frames) -> Result:
    """Return the section on the `measured` cards of `run`, without their traits and their use."""
    parties = _by_party(measured["cards"])
    inconclusive = [
        rows for rows in parties if rows[0]["inconclusive"] and not count_out_of_line(rows)
    ]
    others = [rows for rows in parties if rows not in inconclusive]
    waiting = [rows for rows in others if _needs_more_games(rows)]
    judged = [rows for rows in others if rows not in waiting]
    memo = [describe_verdicts(rows, run) for rows in judged]
    memo += [describe_inconclusive(rows) for rows in inconclusive]
    memo += [_explain_too_few_games(waiting)] if waiting else []
    memo += _inconclusive_bots(measured["cards"], measured["cards_by_bot"])
    memo += [sentence for rows in judged for sentence in describe_unused_effects(rows)]
    unjudged = _describe_unjudged(parties)
    has_verdicts = measured["cards"]["verdict"].is_not_null().any()
    findings = list(memo)
    memo += [] if has_verdicts else unjudged
    if judging := run.plan.judging:
        by_card = card_advice(run, measured)
        memo += list(by_card.values())[:MOST_ADVICE_IN_MEMO]
        findings += by_card.values()
        if judging.edits and offered_edits(run, measured) == judging.edits.offered:
            findings += describe_sheet(judging.edits)
    findings += unjudged
    if judging:
        for rows in judged:
            findings += [*describe_worths(rows), *describe_disagreements(rows)]
        findings += describe_beaten(judging.beaten, measured["cards"])
    findings += describe_pairs(measured["pairs"])
    shown = [rows for rows in judged if any(row["win_edge"] is not None for row in rows)]
    charts: list[Chart] = [chart for rows in shown for chart in card_charts(rows)]
    tables = [verdict_table(rows) for rows in shown]
    questions = [] if run.plan.rounds else _open_questions(parties)
    section = Section(TITLE, findings, method(shown) if shown else "", tables, charts)
    return Result(measured, [section], memo, open_questions=questions)


def _needs_more_games(rows: Sequence[Row]) -> bool:
    return any(row["verdict"] for row in rows) and all(row["win_edge"] is None for row in rows)


def _describe_unjudged(parties: Sequence[Sequence[Row]]) -> list[str]:
    """Say why some cards have no verdict, naming the party unless it is so at all of them."""
    by_party = [describe_no_verdict(rows) for rows in parties]
    sentences = [
        sentence
        if all(sentence in others for others in by_party)
        else f"With {describe_players(rows[0])}: {sentence}"
        for rows, of_party in zip(parties, by_party, strict=True)
        for sentence in of_party
    ]
    return list(dict.fromkeys(sentences))


def _by_party(frame: pl.DataFrame) -> list[list[Row]]:
    return [list(group.to_dicts()) for group in frame.partition_by(GROUP)]


def _inconclusive_bots(cards: pl.DataFrame, by_bot: pl.DataFrame) -> list[str]:
    """Warn of each bot whose games are inconclusive, where its party's as a whole are not."""
    conclusive = cards.filter(inconclusive=False)
    bots = by_bot.filter("inconclusive").join(conclusive, GROUP, "semi", nulls_equal=True)
    return [
        f"With {describe_players(row)}, {describe_undecided(row)}. Those games make the cards "
        "look more alike than they may be: leave that bot out to see more."
        for row in bots.unique([*GROUP, "bot"]).sort(*GROUP, "bot").to_dicts()
    ]


def _explain_too_few_games(parties: Sequence[Sequence[Row]]) -> str:
    settings = "; or with ".join(describe_players(rows[0]) for rows in parties)
    games = counted(max(rows[0]["games"] for rows in parties), "game")
    return (
        f"With {settings}, nothing can be said of the cards from {games}: a card must be "
        f"{words_for(parties[0][0]).got} in {FEWEST_DEALS} deals, and there must be over twice "
        "as many deals as different cards."
    )


def _open_questions(parties: Sequence[Sequence[Row]]) -> list[OpenQuestion]:
    factors = sorted(
        row["games_to_settle"] / row["games"]
        for rows in parties
        for row in rows
        if row["games_to_settle"]
    )
    if not factors:
        return []
    subject = f"{counted(len(factors), 'verdict')} on cards cannot be given yet"
    remedy = "settling half of them" if len(factors) > 1 else "that"
    return [OpenQuestion(subject, remedy, max(factors[(len(factors) - 1) // 2], 2))]
