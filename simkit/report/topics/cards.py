"""The write-up of which cards are too strong or too weak for their price."""

from collections import Counter
from collections.abc import Sequence

import polars as pl

from simkit.analysis.card_use import unlogged_events
from simkit.analysis.dealt_effect import FEWEST_DEALS, GROUP
from simkit.analysis.measurements import Measurements
from simkit.names import counted
from simkit.report import columns
from simkit.report.section import (
    Chart,
    Estimate,
    IntervalChart,
    Legend,
    OpenQuestion,
    Row,
    Section,
    Table,
)
from simkit.report.topics.traits import trait_chart, trait_finding, trait_table, worth_showing
from simkit.report.units import unit_of
from simkit.report.words import (
    MOSTLY_UNDECIDED,
    ONE_SIDED_NOTE,
    UNEQUAL_BOTS_NOTE,
    describe_players,
    describe_undecided,
    join_names,
    signed,
)
from simkit.store.reader import StoredRun

TITLE = "Is any card out of line?"
LEGEND = Legend(above="strong", below="weak", within="fair", unsure="unsure")
MOST_NAMED = 3
# The best of many cards is partly the luckiest, so it must lead by this many margins of error.
MARGINS_TO_STAND_OUT = 1.5
AGREEMENT_PHRASES = {
    "yes": "holds throughout",
    "no": "not everywhere",
    "unsure": "not confirmed throughout",
}
USE_COLUMNS = (
    columns.text("Card", "card"),
    columns.number("Offers a seat", "offered", ".2f"),
    columns.give_or_take("Taken if offered, %", "taken_share", ".0f", 100),
    columns.give_or_take("Played, %", "played_share", ".0f", 100),
    columns.give_or_take("Left in hand, %", "held_share", ".0f", 100),
    columns.give_or_take("When, % of game", "played_at", ".0f", 100),
    columns.give_or_take("Wins if played, % (a correlation)", "wins_when_played", ".0f", 100),
)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Return the section on this topic. `write_up_topic` describes the arguments."""
    frame = measured.frame
    if frame.is_empty():
        return Section(TITLE, ["This run has no games with cards to judge by."])
    parties = [group.to_dicts() for group in frame.partition_by(GROUP)]
    inconclusive = [rows for rows in parties if rows[0]["inconclusive"] and not _out_of_line(rows)]
    others = [rows for rows in parties if rows not in inconclusive]
    judged_parties = [rows for rows in others if any(row["win_edge"] is not None for row in rows)]
    traits = [group.to_dicts() for group in measured.more_frames["traits"].partition_by(GROUP)]
    uses = [group.to_dicts() for group in measured.more_frames["card_use"].partition_by(GROUP)]
    unjudged_parties = [rows for rows in others if rows not in judged_parties]
    memo = [_finding(rows, run) for rows in judged_parties]
    memo += [_describe_inconclusive(rows) for rows in inconclusive]
    if unjudged_parties:
        memo.append(_explain_unjudged(unjudged_parties))
    memo += _inconclusive_bots(frame, measured.more_frames["cards_by_bot"])
    findings = memo + [trait_finding(rows) for rows in traits] + _explain_unknown_use(uses, run)

    tables = []
    charts: list[Chart] = []
    for rows in judged_parties:
        tables.append(_verdict_table(rows))
        charts += _charts(rows, threshold, _has_prices(run))
    for rows in traits:
        if worth_showing(rows):
            tables.append(trait_table(rows))
            charts.append(trait_chart(rows))
    for rows in uses:
        has_wins = run.plan.outcome(rows[0]["players"], rows[0]["level"]).can_be_lost
        tables.append(
            Table(
                USE_COLUMNS if has_wins else USE_COLUMNS[:-1],
                rows,
                f"Use of the cards with {describe_players(rows[0])}",
            )
        )
    method = _method(judged_parties, threshold, run)
    return Section(TITLE, findings, method, tables, charts, memo, _open_questions(parties))


def _verdict_table(rows: Sequence[Row]) -> Table:
    unit = unit_of(rows[0])
    in_points = columns.give_or_take("In points", "excess_points", "+z.1f")
    table_columns = (
        columns.text("Card", "card"),
        columns.text("Verdict", "verdict"),
        columns.text("Holds", "holds"),
        columns.give_or_take("Excess", "excess", unit.spec, unit.scale),
        *(() if unit.in_points else (in_points,)),
        columns.number("Dealt effect", "win_edge", unit.spec, unit.scale),
        columns.interval("low", "high", unit.spec, unit.scale),
    )
    caption = f"Verdicts with {describe_players(rows[0])}"
    return Table(table_columns, rows, f"{caption}, in points" if unit.in_points else caption)


def _with_verdict(rows: Sequence[Row], verdict: str) -> list[Row]:
    """Return the cards that got `verdict`, those furthest out of line first."""
    chosen = [row for row in rows if row["verdict"] == verdict]
    return sorted(chosen, key=lambda row: -abs(row["excess"] or 0))


def _out_of_line(rows: Sequence[Row]) -> list[Row]:
    return [*_with_verdict(rows, "strong"), *_with_verdict(rows, "weak")]


def _count_out_of_line(rows: Sequence[Row]) -> Counter[str]:
    """Count the strong cards and then the weak ones. A verdict that no card got is left out."""
    return Counter(row["verdict"] for row in _out_of_line(rows))


def _describe_inconclusive(rows: Sequence[Row]) -> str:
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


def _explain_unjudged(parties: Sequence[Sequence[Row]]) -> str:
    settings = "; or with ".join(describe_players(rows[0]) for rows in parties)
    if all(len(rows) == 1 for rows in parties):
        return f"With {settings}, the deck has one kind of card, so there is none to compare it to."
    if not any(row["deals_dealt"] for rows in parties for row in rows):
        return f"With {settings}, no card was logged as dealt, so the cards cannot be judged."
    games = counted(max(rows[0]["games"] for rows in parties), "game")
    return (
        f"With {settings}, nothing can be said of the cards from {games}: a card must be dealt "
        f"in {FEWEST_DEALS} deals, and there must be over twice as many deals as different cards."
    )


def _finding(rows: Sequence[Row], run: StoredRun) -> str:
    unit = unit_of(rows[0])
    start = f"With {describe_players(rows[0])}"
    never_dealt = _describe_never_dealt(rows, run)
    if not any(row["verdict"] for row in rows):
        if never_dealt:
            return f"{start}, no card can be judged by the deal.{never_dealt}"
        return f"{start}, no card has enough peers of a like price to be judged by."
    counts = [
        f"{counted(count, 'card')} {verdict}" for verdict, count in _count_out_of_line(rows).items()
    ]
    rest = ", ".join(
        f"{len(_with_verdict(rows, verdict))} {verdict}" for verdict in ("fair", "unsure")
    )
    out_of_line = join_names(counts) or "no card is shown to be strong or weak"
    basis, expected, yardstick = "for the price", "its price suggests", "its price"
    if not _has_prices(run):
        basis, expected, yardstick = "against the other cards", "the other cards", "them"
    text = f"{start}, {basis}: {out_of_line} ({rest})."
    if rows[0]["inconclusive"]:
        text = f"{_describe_inconclusive(rows)} As the games were scored, it finds {out_of_line}."
    for verdict, more_or_fewer in (("strong", "more"), ("weak", "fewer")):
        if cards := _with_verdict(rows, verdict)[:MOST_NAMED]:
            first, *others = cards
            text += (
                f" Being dealt {first['card']} {unit.verb} {unit.plain(abs(first['excess']))} "
                f"{more_or_fewer} {unit.gained} than {expected}, give or take "
                f"{unit.plain(first['excess_high'] - first['excess'])}"
            )
            if not unit.in_points and (run.results["score"] != 0).any():
                text += f"; in points, it is {signed(first['excess_points'])} against {yardstick}"
            text += f"{_describe_agreement(first)}."
            if others:
                named = [f"{row['card']} ({unit.signed(row['excess'])})" for row in others]
                text += f" Also {verdict}: {join_names(named)}."
    text += never_dealt
    cooperative = run.plan.outcome(rows[0]["players"], rows[0]["level"]).cooperative
    note = ONE_SIDED_NOTE if cooperative else UNEQUAL_BOTS_NOTE
    return f"{text} {note} So no card is called fair." if rows[0]["lopsided"] else text


def _has_prices(run: StoredRun) -> bool:
    return bool((run.cards["price"] != 0).any())


def _describe_never_dealt(rows: Sequence[Row], run: StoredRun) -> str:
    with_peers = set(run.cards.filter(variant=rows[0]["variant"]).drop_nulls("peers")["card"])
    never_dealt = [
        row["card"]
        for row in rows
        if row["card"] in with_peers and not row["verdict"] and not row["deals_dealt"]
    ]
    if not never_dealt:
        return ""
    return (
        f" The set-up never deals {len(never_dealt)} of the cards, such as {never_dealt[0]}, so "
        "more games would give them no verdict. Measure them with `simkit ban` or `simkit whatif`."
    )


def _describe_agreement(row: Row) -> str:
    if not row["holds"]:
        return ""
    agree = f"{row['settings_agreeing']} of the {row['settings']} settings of bot and players agree"
    return f" ({AGREEMENT_PHRASES[row['holds']]}: {agree})"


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
    remedy = ": settling half of them" if len(factors) > 1 else ": that"
    return [OpenQuestion(subject + remedy, max(factors[(len(factors) - 1) // 2], 2))]


def _explain_unknown_use(uses: Sequence[Sequence[Row]], run: StoredRun) -> list[str]:
    if run.plan.log != "actions":
        return ["How the cards were used cannot be told: the run was made with --log games."]
    sentences = []
    unlogged = unlogged_events(run.card_histories, run.cards)
    # Many games draw no cards, and no figure is about that alone.
    if named := [f"'{event}'" for event in unlogged if event != "drawn"]:
        sentences.append(
            f"No card was logged as {join_names(named, 'or')}. Either that never "
            "happened or the game does not log it, so the figures that need it are left out."
        )
    logged = run.cards.filter(pl.col("copies") > 0, ~pl.col("played").is_in(unlogged))
    in_play = set(logged.select("variant", "card").iter_rows())
    for rows in uses:
        unplayed = [
            row["card"]
            for row in rows
            if row["wins_when_played"] is None and (row["variant"], row["card"]) in in_play
        ]
        if len(unplayed) == len(rows) > 1:
            sentences.append(f"No card was logged as played with {describe_players(rows[0])}.")
            continue
        if len(unplayed) > MOST_NAMED + 1:
            unplayed[MOST_NAMED:] = [f"{len(unplayed) - MOST_NAMED} more"]
        if unplayed:
            sentences.append(
                f"Never played with {describe_players(rows[0])}, so nothing can be told "
                f"of when or how well: {join_names(unplayed)}."
            )
    return sentences


def _method(judged_parties: Sequence[Sequence[Row]], threshold: float, run: StoredRun) -> str:
    notes = {row["card"]: row["note"] for rows in judged_parties for row in rows if row["note"]}
    effect, limit = "games in 100 a player wins", f"{100 * threshold:g} games in 100"
    if any(unit_of(rows[0]).in_points for rows in judged_parties):
        effect = "points a player scores"
        limit = f"{200 * threshold:g}% of the scores' standard deviation"
    text = (
        f"The dealt effect is how many more {effect} for being dealt the card "
        "instead of an average one. Chance alone deals, so the card is the cause. The excess is "
        "what is left after allowing for its price, by the curve of its peers. A card is strong "
        f"or weak if that is surely beyond {limit}, and fair if "
        "surely within; with no peers it gets no verdict. A verdict holds if each bot bears it "
        "out at each player count of the run."
    )
    if run.sampled_games:
        text += (
            f" Use is counted in the first {counted(run.sampled_games, 'game')}; played and "
            "left in hand are shares of the copies that a player had. Wins if played is only a "
            "correlation: a card can look good just because leaders get to play it."
        )
    return text + "".join(f" {card}: {note}" for card, note in notes.items())


def _charts(rows: Sequence[Row], threshold: float, has_prices: bool) -> list[IntervalChart]:
    """Chart the cards' excess, and their dealt effect too if some cards have no excess."""
    with_effect = [row for row in rows if row["win_edge"] is not None]
    judged = sorted(
        (row for row in with_effect if row["excess"] is not None), key=lambda row: -row["excess"]
    )
    start = f"With {describe_players(rows[0])}"
    unit = unit_of(rows[0])
    charts = []
    if judged:
        counts = [f"{count} {verdict}" for verdict, count in _count_out_of_line(rows).items()]
        headline = "no card is surely out of line"
        if counts:
            headline = f"cards out of line: {join_names(counts)}"
        if rows[0]["inconclusive"]:
            headline += f", though {MOSTLY_UNDECIDED}"
        estimates = [
            _estimate(row, row["verdict"], "excess", "excess_low", "excess_high") for row in judged
        ]
        yardstick = "its price" if has_prices else "the other cards"
        x_label = f"{unit.name.capitalize()} beyond {yardstick}, with 95% interval"
        tolerance = float(f"{unit.scale * threshold:.2g}") if unit.in_points else 100 * threshold
        charts.append(
            IntervalChart(
                f"{start}, {headline}", x_label, "Card", "fair", LEGEND, estimates, tolerance
            )
        )
    if len(judged) < len(with_effect):
        estimates = [
            _estimate(row, "dealt effect", "win_edge", "low", "high") for row in with_effect
        ]
        top = with_effect[0]
        sure = top["win_edge"] > MARGINS_TO_STAND_OUT * (top["high"] - top["win_edge"])
        title = f"{start}, " + (
            f"{top['card']} did best as a dealt card" if sure else "no dealt card stands out"
        )
        x_label = f"More {unit.name} if dealt it, with 95% interval"
        legend = Legend(unsure="dealt effect")
        charts.append(IntervalChart(title, x_label, "Card", "an average card", legend, estimates))
    return charts


def _estimate(row: Row, category: str, *keys: str) -> Estimate:
    value, low, high = (unit_of(row).scale * row[key] for key in keys)
    return Estimate(row["card"], value, low, high, 0, category)
