"""The section on the verdicts of all the cards of a run."""

from collections.abc import Sequence
from math import inf

import polars as pl

from simkit.answers.result import UNKNOWN, Column, Frames, OpenQuestion, Result, Row, Section, Table
from simkit.cards.measures.effects import FEWEST_DEALS
from simkit.cards.wording.charts import card_charts
from simkit.cards.wording.edits import card_advice, describe_sheet
from simkit.cards.wording.use import describe_unused_effects
from simkit.cards.wording.verdicts import (
    ON_THE_LINE,
    count_out_of_line,
    describe_no_verdict,
    describe_verdict,
    shown_verdict,
    words_for,
)
from simkit.figures import columns
from simkit.figures.outcomes import GROUP
from simkit.figures.units import unit_of
from simkit.figures.words import (
    ONE_SIDED_NOTE,
    UNEQUAL_BOTS_NOTE,
    describe_players,
    describe_undecided,
    signed,
)
from simkit.names import counted, join_names, some_of
from simkit.plan.model import Plan
from simkit.plan.rounds import other_measure
from simkit.stats.significance import OUT_OF_LINE

TITLE = "Is any card out of line?"
EFFECT_KEYS = {"win_edge": "effect", "low": "effect_low", "high": "effect_high"}
MOST_NAMED = 3
MOST_WORTHS_NAMED = 10
MOST_PAIRS_NAMED = 8
# What it means if a card has the first verdict by one measure, and surely not by the other.
DISAGREEMENTS = {
    "strong dealt": "it is a lucky start, but no better than others once it costs an action to get",
    "weak dealt": "it is a poor start, but as good as others when it is picked up in play",
    "strong taken": "it pays to pick it up in play, but it is nothing special to start with",
    "weak taken": "it is as good as others to start with, but not worth going out of the way for",
}


def write_up_verdicts(plan: Plan, found: Frames) -> Result:
    """Put into words the verdicts and the edits that were `found` in a run of `plan`."""
    cards, judging = found["cards"], plan.judging
    judged = [rows for rows in by_party(cards) if not (_tells_nothing(rows) or _is_too_small(rows))]
    findings = sum_up(cards, plan, names_worst=not judging)
    findings += _inconclusive_bots(cards, found["cards_by_bot"])
    findings += [sentence for rows in judged for sentence in describe_unused_effects(rows)]
    if judging:
        findings += card_advice(cards, judging.edits).values()
        findings += describe_sheet(cards, judging.edits)
    findings += describe_unjudged(cards)
    if judging:
        for rows in judged:
            findings += [*_describe_worths(rows), *_describe_disagreements(rows)]
        findings += _describe_beaten(judging.beaten, cards)
    shown = [rows for rows in judged if any(row["win_edge"] is not None for row in rows)]
    section = Section(
        TITLE,
        [*findings, *_describe_pairs(found["pairs"])],
        _method(shown) if shown else "",
        [_verdict_table(rows) for rows in shown],
        [chart for rows in shown for chart in card_charts(rows)],
    )
    questions = [] if plan.rounds else _open_questions(by_party(cards))
    return Result(found, [section], open_questions=questions)


def sum_up(cards: pl.DataFrame, plan: Plan, names_worst: bool = False) -> list[str]:
    """Count the verdicts on the `cards` of `plan` at each party, or say why there can be none.

    Unless it `names_worst` cards, it leaves those to `card_advice` and names the measure.
    """
    summaries, inconclusive, too_small = [], [], []
    for rows in by_party(cards):
        if _tells_nothing(rows):
            inconclusive.append(_describe_inconclusive(rows))
        elif _is_too_small(rows):
            too_small.append(rows)
        else:
            summaries.append(_describe_verdicts(rows, plan, names_worst))
    return [*summaries, *inconclusive, *([_explain_too_few_games(too_small)] if too_small else [])]


def describe_unjudged(cards: pl.DataFrame) -> list[str]:
    """Say why some `cards` have no verdict, naming the party unless it is so at all of them."""
    parties = by_party(cards)
    reasons = [describe_no_verdict(rows) for rows in parties]
    sentences = [
        sentence
        if all(sentence in others for others in reasons)
        else f"With {describe_players(rows[0])}: {sentence}"
        for rows, of_party in zip(parties, reasons, strict=True)
        for sentence in of_party
    ]
    return list(dict.fromkeys(sentences))


def by_party(frame: pl.DataFrame) -> list[list[Row]]:
    """Return the rows of `frame` for each variant and party."""
    return [list(group.to_dicts()) for group in frame.partition_by(GROUP)]


def _tells_nothing(rows: Sequence[Row]) -> bool:
    return rows[0]["inconclusive"] and not count_out_of_line(rows)


def _is_too_small(rows: Sequence[Row]) -> bool:
    return any(row["verdict"] for row in rows) and all(row["win_edge"] is None for row in rows)


def _describe_verdicts(rows: Sequence[Row], plan: Plan, names_worst: bool) -> str:
    """Sum up the verdicts in `rows`, which are those of one variant and party."""
    start = f"With {describe_players(rows[0])}"
    if not any(row["verdict"] for row in rows):
        return f"{start}, no card has a verdict."
    counts = [f"{counted(n, 'card')} {verdict}" for verdict, n in count_out_of_line(rows).items()]
    others = {
        verdict: len(_with_verdict(rows, verdict)) for verdict in ("fair", ON_THE_LINE, "unsure")
    }
    others["with no verdict"] = sum(not row["verdict"] for row in rows)
    rest = ", ".join(f"{n} {verdict}" for verdict, n in others.items() if n or verdict == "fair")
    out_of_line = join_names(counts) or "no card is shown to be strong or weak"
    basis = "for the price" if any(row["has_price"] for row in rows) else "against their peers"
    text = f"{start}, {basis}: {out_of_line} ({rest})."
    if rows[0]["inconclusive"]:
        text = f"{_describe_inconclusive(rows)} As the games were scored, it finds {out_of_line}."
    if names_worst:
        text += "".join(_describe_worst(_with_verdict(rows, each)) for each in ("strong", "weak"))
    else:
        words = words_for(rows[0])
        text += (
            f" The measure is the {words.effect}: what {words.getting} a card does for a player."
        )
    text += f" The threshold is {_describe_threshold(rows[0])}."
    cooperative = plan.outcome(rows[0]["players"], rows[0]["level"]).cooperative
    note = ONE_SIDED_NOTE if cooperative else UNEQUAL_BOTS_NOTE
    return f"{text} {note} So no card is called fair." if rows[0]["lopsided"] else text


def _with_verdict(rows: Sequence[Row], verdict: str) -> list[Row]:
    """Return the cards that got `verdict`, those furthest out of line first."""
    chosen = [row for row in rows if shown_verdict(row) == verdict]
    return sorted(chosen, key=lambda row: -abs(row["excess"] or 0))


def _describe_worst(cards: Sequence[Row]) -> str:
    """Give the verdict on the first of `cards`, and name the next few, which have the same."""
    if not cards:
        return ""
    first, *others = cards[:MOST_NAMED]
    named = [f"{row['card']} ({unit_of(row).signed(row['excess'])})" for row in others]
    also = f" Also {first['verdict']}: {join_names(named)}." if named else ""
    return f" {describe_verdict(first)}{also}"


def _describe_threshold(row: Row) -> str:
    """Say the threshold of `row` in wins and in points, or only in points if those are the goal."""
    unit = unit_of(row)
    if unit.in_points:
        return f"{unit.plain(row['threshold'])} points"
    wins, points = f"{100 * row['threshold']:.3g} wins in 100", row["threshold_points"]
    return f"{wins}, or about {points:.1f} points" if points else wins


def _describe_inconclusive(rows: Sequence[Row]) -> str:
    """Say that the games of the party of `rows` ended in a way that hides which cards are fair."""
    cause = describe_undecided(rows[0])
    return (
        f"With {describe_players(rows[0])}, {cause}, so this run cannot tell which cards are fair."
    )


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


def _describe_worths(rows: Sequence[Row]) -> list[str]:
    """Give the worth of each card in `rows` that is measured, but has no verdict."""
    alone = [row for row in rows if row["worth"] is not None and not row["verdict"]]
    if not alone:
        return []
    if len(alone) > MOST_WORTHS_NAMED:  # the best and the worst
        alone[MOST_WORTHS_NAMED // 2 : -MOST_WORTHS_NAMED // 2] = []
    named = []
    for row in alone:
        unit = unit_of(row)
        worth = unit.signed(row["worth"])
        if not unit.in_points and row["threshold_points"]:
            points_margin = row["worth_points_high"] - row["worth_points"]
            worth += f" (in points, {signed(row['worth_points'])} ±{points_margin:.1f})"
        named.append(f"{row['card']} {worth}")
    margin = unit.plain(max(row["worth_high"] - row["worth"] for row in alone))
    return [
        f"With {describe_players(rows[0])}, a card with no verdict can still be set against an "
        f"average card. {words_for(rows[0]).getting.capitalize()} one is then worth so many "
        f"{unit.name}, give or take {margin} at most: {join_names(named)}."
    ]


def _describe_disagreements(rows: Sequence[Row]) -> list[str]:
    """Say where the two measures surely disagree about the cards in `rows`, and what that means."""
    sentences = []
    for row in rows:
        other = other_measure(row["measure"])
        verdicts = {row["measure"]: row["verdict"], other: row.get("other_verdict")}
        sure = {"strong", "weak", "fair"}
        if len(set(verdicts.values()) & sure) == 2:
            by = row["measure"] if row["verdict"] in OUT_OF_LINE else other
            meaning = DISAGREEMENTS[f"{verdicts[by]} {by}"]
            sentences.append(
                f"{row['card']} is {verdicts['dealt']} when dealt but {verdicts['taken']} when "
                f"taken: {meaning}."
            )
    return sentences


def _describe_pairs(pairs: pl.DataFrame) -> list[str]:
    """Name the `pairs` of cards that are worth more together, each with its best figure."""
    best = pairs.sort(-pl.col("points")).unique(
        ["card", "other"], keep="first", maintain_order=True
    )
    named = [
        f"{row['card']} with {row['other']} ({row['points']:.1f} points more, give or take "
        f"{row['points_high'] - row['points']:.1f})"
        for row in best.to_dicts()
    ]
    text = f"Surely worth more together than apart: {some_of(named, MOST_PAIRS_NAMED)}."
    return [text] if named else []


def _describe_beaten(beaten: Sequence[tuple[str, str]], cards: pl.DataFrame) -> list[str]:
    """Name the cards that are `beaten` in every column. Each pair has the better card first.

    A card may do more than its sheet says, so a pair is left out if the games on `cards` deny it.
    """
    ends = cards.group_by("card").agg(pl.max("low"), pl.min("high")).drop_nulls().rows()
    effects = {card: (low, high) for card, low, high in ends}
    unknown = (-inf, inf)
    better = {
        worse: card
        for card, worse in reversed(beaten)
        if effects.get(worse, unknown)[0] <= effects.get(card, unknown)[1]
    }
    named = [f"{card} beats {worse}" for worse, card in sorted(better.items())]
    if len(named) > MOST_PAIRS_NAMED:
        named[MOST_PAIRS_NAMED:] = [f"and {len(named) - MOST_PAIRS_NAMED} more"]
    rule = "In the sheet, a card beats another if it is better in some column, and worse in none."
    return [f"{rule} {'; '.join(named)}."] if named else []


def _verdict_table(rows: Sequence[Row]) -> Table:
    """Return the table of the verdicts in `rows`, with the strongest card first."""
    unit = unit_of(rows[0])
    in_points = columns.number("In points", "excess_points", "+z.1f")
    table_columns = (
        columns.text("Card", "card"),
        Column("Verdict", lambda row: shown_verdict(row) or UNKNOWN, is_text=True),
        *([columns.text("Holds", "holds")] if any(row["holds"] for row in rows) else []),
        columns.number("Excess", "excess", unit.spec, unit.scale),
        columns.interval("excess_low", "excess_high", unit.spec, unit.scale),
        *(() if unit.in_points else (in_points,)),
        columns.give_or_take(
            words_for(rows[0]).effect.capitalize(), "effect", unit.spec, unit.scale
        ),
    )
    subject = "Verdicts" if any(row["verdict"] for row in rows) else "The cards"
    caption = f"{subject} with {describe_players(rows[0])}"
    rows = [row for row in rows if row["verdict"] or row["win_edge"] is not None]
    rows = [{**row, **{new: row[old] for old, new in EFFECT_KEYS.items()}} for row in rows]
    rows = sorted(rows, key=lambda row: (row["excess"] is None, -(row["excess"] or 0)))
    return Table(table_columns, rows, f"{caption}, in points" if unit.in_points else caption)


def _method(parties: Sequence[Sequence[Row]]) -> str:
    """Explain the figures of the cards of some `parties`."""
    rows = [row for rows in parties for row in rows]
    effect = "games in 100 a player wins"
    if any(unit_of(row).in_points for row in rows):
        effect = "points a player scores"
    text = (
        f"The dealt effect is how many more {effect} for being dealt the card instead of an "
        "average one. Chance alone deals, so the card is the cause."
    )
    if any(row["measure"] == "taken" for row in rows):
        text = (
            f"The take effect is how many more {effect} if made to take the card, at the first "
            "chance after a random moment in the first half, than on the same deal with a free "
            "choice. It is mostly below zero for a good bot. It cannot judge a bought card that "
            "the bot hardly takes, takes late or takes anyway."
        )
    if not any(row["verdict"] for row in rows):
        return text
    excess = "how far a card is from its peers"
    if any(row["has_price"] for row in rows):
        excess = "what is left after allowing for the card's price, by the curve of its peers"
    text += (
        f" The excess is {excess}, and it draws on the evidence of like cards. A card is strong or "
        "weak if that is surely beyond the threshold, and fair if surely within. It is on the line "
        "if its interval is no wider than the threshold and still has the line inside."
    )
    if any(row["holds"] for row in rows):
        text += " A verdict holds if each bot bears it out at each player count of the run."
    notes = {row["card"]: row["note"] for row in rows if row["note"] and row["measure"] == "dealt"}
    return text + "".join(f" {card}: {note}" for card, note in notes.items())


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
