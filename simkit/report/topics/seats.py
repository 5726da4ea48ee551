"""The write-up of whether any seat has an advantage."""

from collections.abc import Sequence

from simkit.analysis.measurements import Measurements
from simkit.analysis.variants import base_first
from simkit.report import columns
from simkit.report.section import IntervalChart, Legend, Row, Section, Table
from simkit.report.words import (
    MOSTLY_UNDECIDED,
    UNEQUAL_BOTS_NOTE,
    describe_players,
    describe_undecided,
    describe_win_share,
    imprecise_shares,
    percent,
    share_estimate,
    side_of_fair,
)
from simkit.store.reader import StoredRun

TITLE = "Does the seat matter?"
LEGEND = Legend(above="ahead", below="behind", unsure="no clear difference")
METHOD = (
    "A shared win counts as an equal part of one. Different bots play each deal in every "
    "seating, so their skill cancels out. Games with the automata are left out."
)
COLUMNS = (
    columns.who_played("bot"),
    columns.number("Seat", "seat"),
    *columns.WINS,
    columns.share("Fair", "fair"),
    *columns.ENDINGS,
)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Return the section on this topic. `write_up_topic` describes the arguments."""
    frame = measured.frame
    if frame.is_empty():
        return Section(TITLE, ["This run has no games without the automata to judge by."])
    rows = frame.to_dicts()
    by_count = base_first(frame).partition_by("players")
    findings = [
        _finding(group.to_dicts())
        for count in by_count
        for group in count.partition_by("variant", "bot")
    ]
    return Section(
        TITLE,
        findings,
        METHOD,
        [Table(COLUMNS, rows)],
        [_chart(count.to_dicts()) for count in by_count],
        memo=[
            _memo([group.to_dicts() for group in count.partition_by("variant", "bot")])
            for count in by_count
        ],
        open_questions=imprecise_shares("The seats' chances", rows),
    )


def _finding(seats: Sequence[Row]) -> str:
    first = seats[0]
    if first["inconclusive"]:
        text = (
            f"With {describe_players(first)}: {describe_undecided(first)}, so this run cannot "
            "tell how fair the seats are."
        )
        if _unfair_seats(seats):
            text += f" As the games were scored, {_describe_furthest(seats)}."
        return text
    text = (
        f"With {describe_players(first)}: the first player wins {describe_win_share(first)}; "
        f"fair is {100 * first['fair']:.0f}."
    )
    unfair = _unfair_seats(seats)
    if not unfair:
        text += " No seat is clearly ahead or behind."
        return f"{text} {UNEQUAL_BOTS_NOTE}" if first["lopsided"] else text
    if len(seats) == 2:
        return f"{text} Going {'first' if first['win_share'] > 0.5 else 'second'} is an advantage."
    clauses = [_describe_seat(row) for row in unfair]
    return f"{text} {'; '.join(clauses).capitalize()}."


def _memo(groups: Sequence[Sequence[Row]]) -> str:
    """Sum up one player count: its first bot and variant in full, and the others in brief."""
    first, *others = groups
    if not others:
        return _finding(first)
    brief = [f"{_bot_and_variant(group[0])}, {_brief_finding(group)}" for group in others]
    return f"{_finding(first)} With {'; with '.join(brief)}."


def _bot_and_variant(row: Row) -> str:
    """Say who played, without the number of players that comes first."""
    return describe_players(row).partition(", ")[2]


def _brief_finding(seats: Sequence[Row]) -> str:
    if not seats[0]["inconclusive"]:
        return _describe_furthest(seats)
    text = f"the seats cannot be judged, as {describe_undecided(seats[0])}"
    if _unfair_seats(seats):
        text += f", though {_describe_furthest(seats)} as they were scored"
    return text


def _describe_seat(row: Row) -> str:
    return f"seat {row['seat']} is {side_of_fair(row, LEGEND)} ({percent(row['win_share'])})"


def _describe_furthest(seats: Sequence[Row]) -> str:
    unfair = _unfair_seats(seats)
    if not unfair:
        return "no seat stands out"
    return _describe_seat(_furthest_from_fair(unfair))


def _unfair_seats(seats: Sequence[Row]) -> list[Row]:
    return [row for row in seats if side_of_fair(row, LEGEND) != LEGEND.unsure]


def _furthest_from_fair(seats: Sequence[Row]) -> Row:
    """Return the seat furthest from fair. Of two that are equally far, it is the one ahead."""
    return max(seats, key=lambda row: (round(abs(row["win_share"] - row["fair"]), 9), row["low"]))


def _chart(rows: Sequence[Row]) -> IntervalChart:
    title = "no seat is clearly ahead or behind"
    judged = [row for row in rows if not row["inconclusive"]]
    if unfair := _unfair_seats(judged):
        furthest = _furthest_from_fair(unfair)
        wins = percent(furthest["win_share"])
        title = f"seat {furthest['seat']} is furthest from fair, winning {wins}"
    if not judged:
        title = f"the seats cannot be judged: {MOSTLY_UNDECIDED}"
    elif len(judged) < len(rows):
        title += ", where games were played out and won"
    estimates = [
        share_estimate(f"seat {row['seat']}", row, LEGEND, _bot_and_variant(row)) for row in rows
    ]
    return IntervalChart(
        f"With {rows[0]['players']} players, {title}",
        "Games won in 100, with 95% interval",
        "Seat",
        "fair",
        LEGEND,
        estimates,
    )
