"""What a variant changes, deal by deal against the base game."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from simkit.answers.charts import IntervalChart, Legend
from simkit.answers.result import Column, Frames, Result, Row, Section, Table, unanswered
from simkit.cards.edits.before_and_after import SCHEMA, card_changes, variant_pairs
from simkit.cards.measures.evidence import evidence_of
from simkit.figures import columns
from simkit.figures.chart_lines import estimate
from simkit.figures.endings import endings, with_draws
from simkit.figures.intervals import Comparison, left_join, paired_change
from simkit.figures.line_ups import line_up_name
from simkit.figures.outcomes import GROUP, is_race, where, winners, with_leads, with_spread
from simkit.figures.overview import describe_changes
from simkit.figures.units import unit_of
from simkit.figures.words import MOSTLY_UNDECIDED, describe_players, who_wins
from simkit.names import join_names, some_of
from simkit.plan.model import BASE, Plan
from simkit.plan.outcome import Outcome
from simkit.store.parts import Parts, Rows
from simkit.store.reader import StoredRun
from simkit.topics.reported import Answer, ReportedGame

SETTING = ("players", "level", "bot")
COLUMNS = ("variant", *SETTING, "figure", "seat", "before", "after", "change", "low", "high")


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `changes` in `run`, judging each variant's cards by `threshold`."""
    if len(run.plan.variants) == 1:
        return {"changes": pl.DataFrame()}
    unedited = [variant.name for variant in run.plan.variants if not variant.changes]
    frame = changes(run.result_parts, unedited)
    if frame.is_empty():
        return {"changes": frame}
    decks = [card_changes(pair) for pair in variant_pairs(evidence_of(run), threshold)]
    cards = with_spread(pl.concat([pl.DataFrame(schema=SCHEMA), *decks]), run.result_parts)
    return {"changes": frame, "card_changes": cards}


def changes(
    results: Rows, unedited: Sequence[str], compare: Comparison = paired_change
) -> pl.DataFrame:
    """Compare each variant with the base game, on the deals that both played.

    Args:
        results: A row for each seat of each game.
        unedited: The variants whose rules are those of the base game. It is certain that they
            change nothing, so their intervals have no width.
        compare: How to compare them, if the variants were not played on the same deals.

    Returns:
        A row for each figure of each variant, party and bot, with its value `before` and `after`
        and the `change`. Shares run from 0 to 1. There is a column `role` if any have one.
    """
    seats = Parts.of(results).map(with_leads).map(with_draws)
    seats = seats.with_columns(own_bot="bot", bot=line_up_name()).kept()
    winning_seats = seats.map(winners).kept()
    players = seats.filter(~pl.col("is_automata"))
    cooperative, for_score = where(seats, "cooperative"), where(seats, "for_score")
    has_automata = pl.col("level").is_not_null()
    against_automata = players.filter(has_automata, ~cooperative).with_columns(bot="own_bot")
    rivals = seats.filter(~has_automata, ~cooperative)
    tables = winning_seats.filter(cooperative & where(seats, "has_own_winners"))
    contests = winning_seats.filter(~cooperative & ~for_score)
    with_roles = players.filter(pl.col("role").is_not_null(), ~cooperative, ~for_score)
    figures = {
        "role_wins": (with_roles, pl.col("win_share")),
        "seat_wins": (rivals.filter(~for_score), pl.col("win_share")),
        "seat_score": (rivals.filter(for_score), pl.col("score")),
        "table_wins": (tables, pl.col("win_share")),
        "wins_against_automata": (against_automata, pl.col("win_share")),
        "automata_score": (seats.filter("is_automata"), pl.col("score")),
        "turns": (winning_seats, pl.col("turns")),
        "score": (players, pl.col("score")),
        "winning_score": (contests.filter(pl.col("win_share") > 0), pl.col("score")),
        "margin": (winning_seats.filter(is_race(seats)), pl.col("margin")),
        "drawn": (contests, (pl.col("win_share") < 1) & (pl.col("ended") != "capped")),
        "capped": (winning_seats, pl.col("ended") == "capped"),
    }
    frames = []
    for figure, (games, value) in figures.items():
        seat = pl.col("seat") if figure.startswith("seat_") else pl.lit(None, pl.Int32)
        role = pl.col("role") if figure == "role_wins" else pl.lit(None, pl.String)
        rows = games.with_columns(seat=seat, role=role, value=value).select(
            "variant", *SETTING, "deal", "game_no", "seat", "role", "value", "ended", "drawn"
        )
        rows = rows.kept()
        is_base = pl.col("variant") == BASE
        on = [*SETTING, "seat", "role"]
        change = compare(rows.filter(is_base), rows.filter(~is_base), ["variant", *on], on, "value")
        change = change.with_columns(figure=pl.lit(figure)).select(*COLUMNS, "games", "role")
        frames.append(_with_endings(change, rows))
    certain = pl.col("variant").is_in(unedited) & (pl.col("change") == 0)
    limits = (pl.when(certain).then(0.0).otherwise(limit).alias(limit) for limit in ("low", "high"))
    frame = pl.concat(frames).with_columns(limits).sort("variant", *SETTING, maintain_order=True)
    return frame.drop("role") if with_roles.is_empty() else frame


def _with_endings(change: pl.DataFrame, games: Parts) -> pl.DataFrame:
    """Add whether nearly all games were drawn or capped before the change, after it, or either."""
    by = ["variant", *SETTING]
    ended = endings(games, by)
    before = ended.filter(variant=BASE).select(*SETTING, inconclusive_before="inconclusive")
    after = ended.select(*by, inconclusive_after="inconclusive")
    return left_join(by, left_join(SETTING, change, before), after).with_columns(
        inconclusive=pl.col("inconclusive_before") | pl.col("inconclusive_after")
    )


TITLE = "What does the change do?"
METHOD = (
    "The variant and the base game are played on the same deals, and compared deal by deal. Each "
    "interval stands alone: of twenty figures that a change leaves as they were, expect one to "
    "seem to move. The cards that are named as moved are corrected for their number."
)
LEGEND = Legend(above="up", below="down", unsure="no clear change")
MOST_CARDS = 15
# What each figure is called, and whether it is a share.
FIGURES = {
    "seat_wins": ("{side}'s wins in 100", True),
    "seat_score": ("{side}'s mean score", False),
    "table_wins": ("{side}'s wins in 100", True),
    "role_wins": ("{side}'s wins in 100", True),
    "wins_against_automata": ("the bot's wins in 100", True),
    "automata_score": ("the automata's score", False),
    "turns": ("turns", False),
    "score": ("the mean score", False),
    "winning_score": ("the winning score", False),
    "margin": ("the winner's margin", False),
    "drawn": ("draws in 100", True),
    "capped": ("capped games in 100", True),
}
WINNER_FIGURES = (*(name for name in FIGURES if "wins" in name), "winning_score", "margin")
SCALED_KEYS = ("before", "after", "change", "low", "high")


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` that were measured in `run` into words, tables and charts."""
    frame = frames["changes"]
    if frame.is_empty():
        return unanswered(frames, TITLE, "This run has no variant to set against the base game.")
    figures = write_up_figures(run.plan, frame)
    section = figures.section
    decks = frames["card_changes"].partition_by(GROUP)
    parties = [_cards_by_movement(deck) for deck in decks]
    judged_parties = [rows for rows in parties if rows]
    findings = section.findings + [_card_finding(rows) for rows in judged_parties]
    tables = [_card_table(rows) for rows in judged_parties if not _cards_inconclusive(rows)]
    section = replace(section, findings=findings, tables=section.tables + tables)
    return Result(frames, [section], findings, headline=figures.headline)


def write_up_figures(
    plan: Plan, frame: pl.DataFrame, headings: tuple[str, str] = ("Base", "Variant")
) -> Result:
    """Say what happens to the seats, the length, the scores and the automata.

    Args:
        plan: The plan of the games.
        frame: The rows of `changes`.
        headings: What the tables call the figures before and after the change.
    """
    groups = [
        _named(group.to_dicts(), plan.outcome(*group.select("players", "level").row(0)))
        for group in frame.partition_by(*GROUP, "bot")
    ]
    # Against a rival, "who" would be taken to mean a bot.
    who = "Which seat" if plan.against else "Who"
    findings = [_finding(rows, who) for rows in groups]
    wins = [row for rows in groups for row in rows if "wins" in row["figure"] and _comparable(row)]
    tables = [_table(rows, headings) for rows in groups]
    if not wins or any(row["low"] is None for row in wins):
        return Result(frame, [Section(TITLE, findings, METHOD, tables)])
    headline = _headline(wins, who)
    section = Section(TITLE, findings, METHOD, tables, [_chart(wins, headline)])
    return Result(frame, [section], headline=f"{headline}.")


def _named(rows: Sequence[Row], outcome: Outcome) -> list[Row]:
    """Name the figures of one party, with one for each team, and turn shares into games in 100."""
    named: list[Row] = []
    for row in rows:
        seat = row["seat"]
        side = who_wins(row["players"]) if outcome.cooperative else "the bot"
        if row.get("role"):
            side = f"the {row['role']} role"
        if seat:
            seats = outcome.side_of(seat)
            if seat != seats[0]:
                continue
            side = f"seat {seat}" if len(seats) == 1 else f"seat {seat}'s team"
        name, is_share = FIGURES[row["figure"]]
        scaled = {key: row[key] * 100 for key in SCALED_KEYS if is_share and row[key] is not None}
        # Of two sides, the second's wins only mirror the first's.
        is_mirror = row["figure"] == "seat_wins" and seat > 1 and outcome.sides == 2
        words = {"side": side, "name": name.format(side=side), "is_mirror": is_mirror}
        decimals = 2 if outcome.for_score else 1
        named.append({**row, **scaled, **words, "decimals": decimals})
    return named


def _table(rows: Sequence[Row], headings: tuple[str, str]) -> Table:
    spec = f"z.{rows[0]['decimals']}f"
    table_columns = (
        columns.text("Figure", "name"),
        columns.number(headings[0], "before", spec),
        columns.number(headings[1], "after", spec),
        columns.number("Change", "change", f"+{spec}"),
        columns.interval("low", "high", f"+{spec}"),
    )
    return Table(table_columns, rows, f"With {describe_players(rows[0])}")


def _direction(row: Row) -> str:
    if row["low"] is None or row["low"] <= 0 <= row["high"]:
        return LEGEND.unsure
    return LEGEND.above if row["change"] > 0 else LEGEND.below


def _comparable(row: Row) -> bool:
    """Return False for a figure about winners if just one of the two variants is inconclusive."""
    alike = row["inconclusive_before"] == row["inconclusive_after"]
    return alike or row["figure"] not in WINNER_FIGURES


def _describe_inconclusive(row: Row) -> str:
    sides = [("with", "inconclusive_after"), ("without", "inconclusive_before")]
    where = join_names([word for word, key in sides if row[key]])
    return (
        f"{MOSTLY_UNDECIDED.capitalize()} {where} the change, so this run cannot tell how much "
        "it does to who wins."
    )


def _finding(rows: Sequence[Row], who: str) -> str:
    start = f"With {describe_players(rows[0])}"
    if rows[0]["low"] is None:
        return f"{start}: one deal is too few to tell what changes."
    if not any(row["change"] or row["low"] for row in rows):
        return f"{start}: nothing changes at all."
    reported = [row for row in rows if not row["is_mirror"]]
    spec, least = f"z.{rows[0]['decimals']}f", 10 ** -rows[0]["decimals"]
    movements = [
        f"{row['name']} from {row['before']:{spec}} to {row['after']:{spec}} "
        f"({row['change']:+{spec}}, give or take {max(row['high'] - row['change'], least):{spec}})"
        for row in reported
        if _comparable(row) and _direction(row) != LEGEND.unsure and abs(row["change"]) >= least / 2
    ]
    no_movement = (
        "no figure surely moves"
        if any(row["change"] for row in rows)
        else "these games came out alike"
    )
    text = f"{start}: it moves {'; '.join(movements)}." if movements else f"{start}: {no_movement}."
    wins = [row for row in reported if "wins" in row["figure"]]
    if inconclusive := [row for row in wins if row["inconclusive"]]:
        text += f" {_describe_inconclusive(inconclusive[0])}"
    elif wins and all(_direction(row) == LEGEND.unsure for row in wins):
        most = max(abs(row[end]) for row in wins for end in ("low", "high"))
        text += f" {_subject(wins, who)} changes by at most {most:.1f} games in 100."
    return text


def _subject(wins: Sequence[Row], who: str) -> str:
    if all(row["figure"] == "table_wins" for row in wins):
        return "The chance of beating the game"
    return f"{who} wins"


def _cards_by_movement(deck: pl.DataFrame) -> list[Row]:
    """Return the new and removed cards, then the others by how surely their effect moved."""
    change = pl.col("win_edge_change")
    sureness = (change.abs() / (pl.col("win_edge_change_high") - change)).fill_nan(0)
    known = pl.any_horizontal(pl.col("win_edge_before", "win_edge_after").is_not_null())
    return list(deck.filter(known).sort(-sureness, "card").to_dicts())


def _cards_inconclusive(cards: Sequence[Row]) -> bool:
    return cards[0]["inconclusive"] and not any(row["moved"] for row in cards)


def _card_finding(rows: Sequence[Row]) -> str:
    unit = unit_of(rows[0])
    moved = [
        f"{row['card']} ({unit.signed(row['win_edge_change'])})" for row in rows if row["moved"]
    ]
    start = f"With {describe_players(rows[0])}"
    if _cards_inconclusive(rows):
        return f"{start}, the cards cannot be compared, as {MOSTLY_UNDECIDED}."
    if rows[0]["inconclusive"]:
        start += f", though {MOSTLY_UNDECIDED}"
    if not moved:
        return f"{start}, no card's worth surely moves."
    effect = f"being dealt a card {unit.verb} more or fewer {unit.gained}"
    return f"{start}, {effect} for {some_of(moved)}."


def _card_table(rows: Sequence[Row]) -> Table:
    shown = max(MOST_CARDS, sum(row["moved"] or row["win_edge_change"] is None for row in rows))
    which = "The cards" if len(rows) <= shown else f"The {shown} cards that moved most surely"
    unit = unit_of(rows[0])
    card_columns = (
        columns.text("Card", "card"),
        columns.number("Dealt effect before", "win_edge_before", unit.spec, unit.scale),
        columns.number("Dealt effect after", "win_edge_after", unit.spec, unit.scale),
        columns.give_or_take("Change", "win_edge_change", unit.spec, unit.scale),
        columns.give_or_take("Change of excess", "excess_change", unit.spec, unit.scale),
        Column("Moved", lambda row: "yes" if row["moved"] else "-", is_text=True),
        columns.text("Verdict before", "verdict_before"),
        columns.text("Verdict after", "verdict_after"),
    )
    caption = f"{which}, in {unit.name}, with {describe_players(rows[0])}"
    return Table(card_columns, rows[:shown], caption)


def _headline(wins: Sequence[Row], who: str) -> str:
    if all(row["inconclusive"] for row in wins):
        return f"What changes in who wins cannot be told: {MOSTLY_UNDECIDED}"
    moved = [abs(row["change"]) for row in wins if _direction(row) != LEGEND.unsure]
    amount = f"by up to {max(moved):.1f} games in 100" if moved else "by nothing that is sure"
    if any(row["inconclusive"] for row in wins):
        amount += f"; in some settings, {MOSTLY_UNDECIDED}"
    return f"{_subject(wins, who)} changes {amount}"


def _chart(wins: Sequence[Row], title: str) -> IntervalChart:
    estimates = [
        estimate(row["side"], row, "change", _direction(row), describe_players(row)) for row in wins
    ]
    x_label = "More wins in 100 than in the base game, with 95% interval"
    return IntervalChart(title, x_label, "Whose wins", "no change", LEGEND, estimates)


def first_answer(game: ReportedGame, most: int) -> Answer:
    """Give the short answer on `game`, after what the change is if `most` leaves room for that."""
    answer = game.short_answer("changes", most)
    if not answer.text or most <= 2:
        return answer
    plan = next(run.stored.plan for run in game.main_runs if "changes" in run.results)
    return replace(answer, text=" ".join([*describe_changes(plan), answer.text]))
