"""The finding on cards."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis.card_use import unlogged_events
from simkit.analysis.dealt_effect import FEWEST_DEALS, GROUP
from simkit.analysis.measurements import Measurements
from simkit.names import counted
from simkit.report import columns as c
from simkit.report.section import Doubt, Estimate, Intervals, Row, Section, Table
from simkit.report.topics.traits import has_figures, trait_chart, trait_finding, trait_table
from simkit.report.words import LOPSIDED, MOSTLY_UNDECIDED, listed, setting, signed, undecided
from simkit.store.reader import StoredRun

TITLE = "Is any card out of line?"
KINDS = ("strong", "weak", "fair", "unsure")
MOST_NAMED = 3
SURE = 1.5  # times the reach of an interval: the best of many cards must clear more than one does
HOLDS = {"yes": "holds throughout", "no": "not everywhere", "unsure": "not confirmed throughout"}
VERDICT_COLUMNS = (
    *(c.text("Card", "card"), c.text("Verdict", "verdict"), c.text("Holds", "holds")),
    c.give_or_take("Excess", "excess", "+z.1f", 100),
    c.give_or_take("In points", "excess_points", "+z.1f"),
    c.number("Dealt effect", "win_edge", "+z.1f", 100),
    c.span("low", "high", "+z.1f", 100),
)
USE_COLUMNS = (
    *(c.text("Card", "card"), c.number("Offers a seat", "offered", ".2f")),
    c.give_or_take("Taken if offered, %", "taken_share", ".0f", 100),
    c.give_or_take("Played, %", "played_share", ".0f", 100),
    c.give_or_take("Left in hand, %", "held_share", ".0f", 100),
    c.give_or_take("When, % of game", "played_at", ".0f", 100),
    c.give_or_take("Wins if played, % (a correlation)", "wins_when_played", ".0f", 100),
)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Put the `measured` numbers of `run` into sentences, tables and charts."""
    frame = measured.frame
    if frame.is_empty():
        return Section(TITLE, ["This run has no games with cards to judge by."])
    parties = [each.to_dicts() for each in frame.partition_by(GROUP)]
    inconclusive = [rows for rows in parties if rows[0]["inconclusive"] and not _wild(rows)]
    others = [rows for rows in parties if rows not in inconclusive]
    judged_parties = [rows for rows in others if any(row["win_edge"] is not None for row in rows)]
    traits = [each.to_dicts() for each in measured.more_frames["traits"].partition_by(GROUP)]
    uses = [each.to_dicts() for each in measured.more_frames["card_use"].partition_by(GROUP)]
    blind = [rows for rows in others if rows not in judged_parties]
    memo = [*map(_finding, judged_parties), *map(_inconclusive, inconclusive)]
    if blind:
        memo.append(_too_few(blind))
    memo += _inconclusive_bots(frame, measured.more_frames["cards_by_bot"])
    return Section(
        TITLE,
        [*memo, *map(trait_finding, traits), *_unknown_use(uses, run)],
        _method(judged_parties, threshold, run),
        [
            *(
                Table(VERDICT_COLUMNS, rows, f"Verdicts with {setting(rows[0])}")
                for rows in judged_parties
            ),
            *map(trait_table, filter(has_figures, traits)),
            *(
                Table(USE_COLUMNS, rows, f"Use of the cards with {setting(rows[0])}")
                for rows in uses
            ),
        ],
        [
            *(chart for rows in judged_parties for chart in _charts(rows, threshold)),
            *map(trait_chart, filter(has_figures, traits)),
        ],
        memo=memo,
        doubts=_doubts(parties),
    )


def _with(rows: Sequence[Row], verdict: str) -> list[Row]:
    """Those furthest out of line first."""
    chosen = [row for row in rows if row["verdict"] == verdict]
    return sorted(chosen, key=lambda row: -abs(row["excess"] or 0))


def _wild(rows: Sequence[Row]) -> list[Row]:
    return [*_with(rows, "strong"), *_with(rows, "weak")]


def _inconclusive(rows: Sequence[Row]) -> str:
    cause = undecided(rows[0])
    return f"With {setting(rows[0])}, {cause}, so this run cannot tell which cards are fair."


def _inconclusive_bots(cards: pl.DataFrame, by_bot: pl.DataFrame) -> list[str]:
    """Bots whose games say little, in parties whose other games do."""
    conclusive = cards.filter(inconclusive=False)
    bots = by_bot.filter("inconclusive").join(conclusive, GROUP, "semi", nulls_equal=True)
    return [
        f"With {setting(row)}, {undecided(row)}. Those games make the cards look more alike "
        "than they may be: leave that bot out to see more."
        for row in bots.unique([*GROUP, "bot"]).sort(*GROUP, "bot").to_dicts()
    ]


def _too_few(parties: Sequence[Sequence[Row]]) -> str:
    settings = "; or with ".join(setting(rows[0]) for rows in parties)
    if all(len(rows) == 1 for rows in parties):
        return f"With {settings}, the deck has one kind of card, so there is none to compare it to."
    if not any(row["deals_dealt"] for rows in parties for row in rows):
        return f"With {settings}, no card was logged as dealt, so the cards cannot be judged."
    games = counted(max(rows[0]["games"] for rows in parties), "game")
    return (
        f"With {settings}, nothing can be said of the cards from {games}: a card must be dealt in "
        f"{FEWEST_DEALS} deals, and there must be over twice as many deals as different cards."
    )


def _finding(rows: Sequence[Row]) -> str:
    start = f"With {setting(rows[0])}"
    if not any(row["verdict"] for row in rows):
        return f"{start}, no card has enough peers of a like price to be judged by."
    wild = [
        f"{counted(len(some), 'card')} {kind}" for kind in KINDS[:2] if (some := _with(rows, kind))
    ]
    rest = ", ".join(f"{len(_with(rows, kind))} {kind}" for kind in KINDS[2:])
    found_wild = listed(wild) or "no card is shown to be strong or weak"
    text = f"{start}, for the price: {found_wild} ({rest})."
    if rows[0]["inconclusive"]:
        text = f"{_inconclusive(rows)} As the games were scored, it finds {found_wild}."
    for verdict, words in (("strong", "more"), ("weak", "fewer")):
        if found := _with(rows, verdict)[:MOST_NAMED]:
            first, *others = found
            text += (
                f" Being dealt {first['card']} wins {100 * abs(first['excess']):.1f} {words} games "
                f"in 100 than its price suggests, give or take "
                f"{100 * (first['excess_high'] - first['excess']):.1f}; in points, it is "
                f"{signed(first['excess_points'])} against its price{_holds(first)}."
            )
            if others:
                named = [f"{row['card']} ({signed(row['excess'], 100)})" for row in others]
                text += f" Also {verdict}: {listed(named)}."
    return f"{text} {LOPSIDED} So no card is called fair." if rows[0]["lopsided"] else text


def _holds(row: Row) -> str:
    if not row["holds"]:
        return ""
    agree = f"{row['settings_agreeing']} of the {row['settings']} settings of bot and players agree"
    return f" ({HOLDS[row['holds']]}: {agree})"


def _doubts(parties: Sequence[Sequence[Row]]) -> list[Doubt]:
    times = sorted(
        row["games_to_settle"] / row["games"]
        for rows in parties
        for row in rows
        if row["games_to_settle"]
    )
    if not times:
        return []
    what = f"{counted(len(times), 'verdict')} on cards cannot be given yet"
    half = ": settling half of them" if len(times) > 1 else ": that"
    return [Doubt(what + half, max(times[(len(times) - 1) // 2], 2))]


def _unknown_use(uses: Sequence[Sequence[Row]], run: StoredRun) -> list[str]:
    if run.plan.log != "actions":
        return ["How the cards were used cannot be told: the run was made with --log games."]
    said = []
    unlogged = unlogged_events(run.card_histories, run.cards)
    # Many games draw no cards, and no figure is about that alone.
    if named := [f"'{event}'" for event in unlogged if event != "drawn"]:
        said.append(
            f"No card was logged as {listed(named, 'or')}. Either that never happened or the game "
            "does not log it, so the figures that need it are left out."
        )
    logged = run.cards.filter(pl.col("copies") > 0, ~pl.col("played").is_in(unlogged))
    in_play = set(logged.select("variant", "card").iter_rows())
    for rows in uses:
        idle = [
            row["card"]
            for row in rows
            if row["wins_when_played"] is None and (row["variant"], row["card"]) in in_play
        ]
        if len(idle) == len(rows) > 1:
            said.append(f"No card was logged as played with {setting(rows[0])}.")
            continue
        if len(idle) > MOST_NAMED + 1:
            idle[MOST_NAMED:] = [f"{len(idle) - MOST_NAMED} more"]
        if idle:
            said.append(
                f"Never played with {setting(rows[0])}, so nothing can be told of when or how "
                f"well: {listed(idle)}."
            )
    return said


def _method(judged_parties: Sequence[Sequence[Row]], threshold: float, run: StoredRun) -> str:
    notes = {row["card"]: row["note"] for rows in judged_parties for row in rows if row["note"]}
    text = (
        "The dealt effect is how many more games in 100 a player wins for being dealt the card "
        "instead of an average one. Chance alone deals, so the card is the cause. The excess is "
        "what is left after allowing for its price, by the curve of its peers. A card is strong "
        f"or weak if that is surely beyond {100 * threshold:g} games in 100, and fair if "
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


def _charts(rows: Sequence[Row], threshold: float) -> list[Intervals]:
    """The excess; and the dealt effect too, if that is all there is to show of some cards."""
    with_effect = [row for row in rows if row["win_edge"] is not None]
    judged = sorted((r for r in with_effect if r["excess"] is not None), key=lambda r: -r["excess"])
    start = f"With {setting(rows[0])}"
    charts = []
    if judged:
        found = [f"{len(some)} {kind}" for kind in KINDS[:2] if (some := _with(rows, kind))]
        headline = (
            f"cards out of line: {listed(found)}" if found else "no card is surely out of line"
        )
        if rows[0]["inconclusive"]:
            headline += f", though {MOSTLY_UNDECIDED}"
        estimates = [
            _estimate(r, r["verdict"], "excess", "excess_low", "excess_high") for r in judged
        ]
        axis = "Wins in 100 beyond its price, with 95% interval"
        band = 100 * threshold
        charts.append(
            Intervals(f"{start}, {headline}", axis, "Card", "fair", KINDS, estimates, band)
        )
    if len(judged) < len(with_effect):
        estimates = [
            _estimate(row, "dealt effect", "win_edge", "low", "high") for row in with_effect
        ]
        top = with_effect[0]
        sure = top["win_edge"] > SURE * (top["high"] - top["win_edge"])
        title = f"{start}, " + (
            f"{top['card']} did best as a dealt card" if sure else "no dealt card stands out"
        )
        axis = "More wins in 100 if dealt it, with 95% interval"
        kinds = ("", "", "", "dealt effect")
        charts.append(Intervals(title, axis, "Card", "an average card", kinds, estimates))
    return charts


def _estimate(row: Row, kind: str, *keys: str) -> Estimate:
    value, low, high = (100 * row[key] for key in keys)
    return Estimate(row["card"], value, low, high, 0, kind)
