"""The ban effect: what a bot loses when it alone may not use a card (Jaffe et al., 2012)."""

from collections.abc import Sequence

import polars as pl

from simkit.answers.charts import Chart, IntervalChart, Legend
from simkit.answers.result import Column, Frames, Result, Row, Section, Table, unanswered
from simkit.figures import columns
from simkit.figures.chart_lines import estimate
from simkit.figures.endings import endings, with_draws
from simkit.figures.intervals import left_join, paired_change
from simkit.figures.outcomes import (
    GROUP,
    has_outcomes,
    is_for_score,
    with_leads,
    with_score_as_wins,
)
from simkit.figures.units import unit_of
from simkit.figures.words import MOSTLY_UNDECIDED, describe_players
from simkit.names import counted, join_names
from simkit.plan.outcome import Outcome
from simkit.stats.intervals import Z
from simkit.stats.significance import significance_verdicts
from simkit.store.parts import Parts
from simkit.store.reader import StoredRun, of_games

BY = (*GROUP, "card")
FEWEST_DEALS = 2  # for an interval


def measure(run: StoredRun, threshold: float) -> Frames:
    """Compare each seat under a ban with the same seat of the same deal when nobody has a ban.

    Only the games in which the ban ruled out an action count. Until it does, the two games are the
    same, so picking them favours neither. If there are too few such games, all of them count.

    Returns:
        A row for each variant, party and card, with the `loss` in win share, the `points_lost` and
        a `verdict`. The largest loss comes first. Where the goal is the score, the points lost are
        the seat's own, and they decide the verdict and the order.
    """
    if not run.plan.bans:
        return {"bans": pl.DataFrame()}
    results, events = run.result_parts, run.ban_events
    card = pl.col("bot").replace_strict(run.plan.bans, default=None, return_dtype=pl.String)
    seats = (
        results.map(with_leads).map(with_draws).with_columns(card=card, outcome=_outcome(results))
    )
    seats = seats.filter(~pl.col("is_automata")).kept()
    unbanned_seats = seats.filter(pl.col("card").is_null().all().over("game_no")).kept()
    under_ban = seats.filter(pl.col("card").is_not_null()).map(
        lambda part: part.join(of_games(events, part), ["game_no", "seat"], "left")
    )
    applied = pl.col("applied").fill_null(False)
    counts = under_ban.totals(
        BY, lifted=pl.sum("lifted"), deals=pl.col("deal").filter(applied).n_unique()
    )
    lifted, is_rare = counts.drop("deals"), counts.select(*BY, rare=pl.col("deals") < FEWEST_DEALS)
    banned_seats = under_ban.map(lambda part: left_join(BY, part, is_rare))
    banned_seats = banned_seats.filter(applied | pl.col("rare")).kept()
    controls = unbanned_seats.map_with(banned_seats, _same_seats).kept()
    wins = paired_change(controls, banned_seats, BY, BY, "win_share")
    points = paired_change(
        with_score_as_wins(controls), with_score_as_wins(banned_seats), BY, BY, "margin"
    )
    effects = left_join(
        BY,
        wins.select(
            *BY,
            "games",
            win_share="after",
            unbanned="before",
            loss=0 - pl.col("change"),
            low=0 - pl.col("high"),
            high=0 - pl.col("low"),
        ),
        points.select(
            *BY,
            points_lost=0 - pl.col("change"),
            points_lost_low=0 - pl.col("high"),
            points_lost_high=0 - pl.col("low"),
        ),
        lifted,
        endings(banned_seats, BY),
        unbanned_seats.map_with(banned_seats, _with_controls).totals(
            BY, games_changed=(pl.col("outcome") != pl.col("control")).sum()
        ),
    )
    loss, high = pl.col("loss"), pl.col("high")
    if is_for_score(results):
        for_score = pl.col("players").is_in(
            [outcome.players for outcome in run.plan.outcomes if outcome.for_score]
        )
        loss = pl.when(for_score).then("points_lost").otherwise(loss)
        high = pl.when(for_score).then("points_lost_high").otherwise(high)
    losses, error = effects.select(loss=loss, error=(high - loss) / Z).to_numpy().T
    # Adding 0 * error makes a loss NaN if its error is unknown, so that it is not tested.
    verdicts = significance_verdicts(losses + 0 * error, error, 0)
    words = {"strong": "missed", "weak": "better without"}
    judged = effects.with_columns(
        verdict=pl.Series(
            [words.get(str(verdict), "unsure") for verdict in verdicts], dtype=pl.String
        ),
        # Drawn and capped games can end alike however they were played.
        seems_unused=(pl.col("games_changed") == 0) & ~pl.col("inconclusive"),
    )
    return {"bans": judged.sort(*GROUP, -loss, "card")}


def _same_seats(unbanned: pl.DataFrame, banned: pl.DataFrame) -> pl.DataFrame:
    """Return the `unbanned` seat of the same deal for each `banned` one, with its card."""
    same_seat = [*GROUP, "deal", "seat"]
    return unbanned.drop("card").join(
        banned.select(*same_seat, "card"), same_seat, nulls_equal=True
    )


def _outcome(results: Parts) -> pl.Expr:
    """Return an expression for a hash of the scores and the length of a game of `results`.

    In a game that declares its outcome, the winners count too, as they need not follow from the
    scores. Nothing else can be compared, as a run of bans does not log its actions.
    """
    by_seat = ["score", "win_share"] if has_outcomes(results) else ["score"]
    return pl.struct("turns", "decisions", "seat", *by_seat).hash().bitwise_xor().over("game_no")


def _with_controls(unbanned: pl.DataFrame, banned: pl.DataFrame) -> pl.DataFrame:
    """Add to the `banned` seats the outcome of the `unbanned` game on their deal, as `control`."""
    controls = unbanned.select(*GROUP, "deal", control="outcome").unique([*GROUP, "deal"])
    return banned.join(controls, [*GROUP, "deal"], nulls_equal=True)


TITLE = "Which cards would a player miss?"
METHOD = (
    "One seat may not get or play the card, though it may discard it. It is compared with the same "
    "seat of the same deal with no ban, in the games in which it could have used the card. The bot "
    "does not plan round its ban. Where every legal action uses the card, the ban is lifted for "
    "that decision. A card that comes up often in a game is missed more than one that comes up "
    "once, so this is no verdict on balance. A game counts as changed if the ban altered its "
    "length or any score."
)
WINNERS_NOTE = "It also counts if the ban altered who won."
LEGEND = Legend(above="missed", below="better without", unsure="unsure")
MOST_NAMED = 3
MOST_UNJUDGED_NAMED = 8


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` that were measured in `run` into words, tables and charts."""
    frame = frames["bans"]
    if frame.is_empty():
        return unanswered(frames, TITLE, "This run has too few games with a ban. See `simkit ban`.")
    if frame["low"].has_nulls():
        return unanswered(frames, TITLE, "This run has too few games to tell what a ban costs.")
    parties = [
        [
            _judged_by(row, run.plan.outcome(row["players"], row["level"]))
            for row in group.to_dicts()
        ]
        for group in frame.partition_by(GROUP)
    ]
    findings = [_finding(rows) for rows in parties]
    tables = [_table(rows) for rows in parties]
    charts: list[Chart] = [_chart(rows) for rows in parties]
    has_own_winners = any(outcome.has_own_winners for outcome in run.plan.outcomes)
    method = f"{METHOD} {WINNERS_NOTE}" if has_own_winners else METHOD
    section = Section(TITLE, findings, method, tables, charts)
    return Result(frames, [section], findings, headline=f"{_headline(parties[0])}.")


def _judged_by(row: Row, outcome: Outcome) -> Row:
    """Return `row` with the points lost as its `loss`, if the goal is the score."""
    row = {**row, "cooperative": outcome.cooperative and outcome.players > 1}
    if not outcome.for_score:
        return row
    low, high = row["points_lost_low"], row["points_lost_high"]
    return {**row, "loss": row["points_lost"], "low": low, "high": high, "spread": 1}


def _table(rows: Sequence[Row]) -> Table:
    unit = unit_of(rows[0])
    points = columns.give_or_take("Points lost", "points_lost", unit.spec)
    wins = (
        columns.number("Wins lost in 100", "loss", "+z.1f", 100),
        columns.interval("low", "high", "+z.1f", 100),
    )
    table_columns = (
        columns.text("Card", "card"),
        Column("Verdict", _verdict, is_text=True),
        *(() if unit.in_points else wins),
        points,
        columns.number("Bans lifted", "lifted"),
        columns.GAMES,
        columns.number("Changed", "games_changed"),
    )
    return Table(table_columns, rows, f"With {describe_players(rows[0])}")


def _verdict(row: Row) -> str:
    if row["seems_unused"]:
        return "seems unused"
    if row["inconclusive"] and row["verdict"] == "unsure":
        return "cannot tell"
    return str(row["verdict"])


def _card_names(rows: Sequence[Row], conjunction: str) -> str:
    names = [row["card"] for row in rows]
    if len(names) > MOST_UNJUDGED_NAMED + 1:
        names[MOST_UNJUDGED_NAMED:] = [f"{len(names) - MOST_UNJUDGED_NAMED} more cards"]
    return join_names(names, conjunction)


def _finding(rows: Sequence[Row]) -> str:
    missed = [row for row in rows if row["verdict"] == "missed"]
    harmful = [row for row in rows if row["verdict"] == "better without"]
    text = f"With {describe_players(rows[0])}, "
    if missed:
        first, *others = missed[:MOST_NAMED]
        unit = unit_of(first)
        who = "a table where one player" if first["cooperative"] else "a player who"
        text += (
            f"{who} may not use {first['card']} {unit.verb} {unit.plain(first['loss'])} fewer "
            f"{unit.gained}, give or take {unit.plain(first['high'] - first['loss'])}, counting "
            "the games in which the card comes up."
        )
        if others:
            named = [f"{row['card']} ({unit.plain(row['loss'])})" for row in others]
            text += f" Next: {join_names(named)}."
    elif all(row["inconclusive"] for row in rows):
        text += "this run cannot tell which cards are missed."
    else:
        text += "no card is surely missed."
    if harmful:
        names = join_names([row["card"] for row in harmful[::-1][:MOST_NAMED]])
        more = f", of {counted(len(harmful), 'such card')}" if len(harmful) > MOST_NAMED else ""
        text += f" The bot does better without {names}{more}."
    if unused := [row for row in rows if row["seems_unused"]]:
        which = "the card" if len(unused) == 1 else "these cards"
        text += (
            f" Banning {_card_names(unused, 'or')} changed no game's scores or length. So it "
            f"seems that the bot never chose to use {which}, and the ban cannot show what a "
            "player who does would lose."
        )
    if inconclusive := [row for row in rows if row["inconclusive"]]:
        text += (
            f" With a ban on {_card_names(inconclusive, 'or')}, {MOSTLY_UNDECIDED}, "
            "which can hide a loss."
        )
    return text


def _label(row: Row) -> str:
    return f"{row['card']} (unused?)" if row["seems_unused"] else str(row["card"])


def _headline(rows: Sequence[Row]) -> str:
    start = f"With {describe_players(rows[0])}"
    if missed := [row for row in rows if row["verdict"] == "missed"]:
        return f"{start}, {missed[0]['card']} is missed most"
    if all(row["inconclusive"] for row in rows):
        return f"{start}, the bans cannot be judged: {MOSTLY_UNDECIDED}"
    return f"{start}, no card is surely missed"


def _chart(rows: Sequence[Row]) -> IntervalChart:
    unit = unit_of(rows[0])
    estimates = [
        estimate(_label(row), row, "loss", row["verdict"], scale=unit.scale) for row in rows
    ]
    x_label = f"{unit.name.capitalize()} lost without it, with 95% interval"
    return IntervalChart(_headline(rows), x_label, "Card", "no loss", LEGEND, estimates)
