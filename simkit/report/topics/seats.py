"""The finding on seats."""

from collections.abc import Sequence

from simkit.analysis.measurements import Measurements
from simkit.analysis.variants import base_first
from simkit.report import columns as c
from simkit.report.section import Intervals, Row, Section, Table
from simkit.report.words import (
    LOPSIDED,
    MOSTLY_UNDECIDED,
    in_a_hundred,
    percent,
    setting,
    share_estimate,
    standing,
    undecided,
    wide_shares,
)
from simkit.store.reader import StoredRun

TITLE = "Does the seat matter?"
KINDS = ("ahead", "behind", "", "no clear difference")
METHOD = (
    "A shared win counts as an equal part of one. Different bots play each deal in every "
    "seating, so their skill cancels out. Games with the automata are left out."
)
COLUMNS = (c.who("bot"), c.number("Seat", "seat"), *c.WINS, c.share("Fair", "fair"), *c.ENDINGS)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Put the `measured` numbers of `run` into sentences, tables and charts."""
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
        memo=[_memo([g.to_dicts() for g in n.partition_by("variant", "bot")]) for n in by_count],
        doubts=wide_shares("The seats' chances", rows),
    )


def _finding(seats: Sequence[Row]) -> str:
    first = seats[0]
    if first["inconclusive"]:
        cause = undecided(first)
        text = f"With {setting(first)}: {cause}, so this run cannot tell how fair the seats are."
        return f"{text} As the games were scored, {_standout(seats)}." if _uneven(seats) else text
    text = (
        f"With {setting(first)}: the first player wins {in_a_hundred(first)}; "
        f"fair is {100 * first['fair']:.0f}."
    )
    uneven = _uneven(seats)
    if not uneven:
        text += " No seat is clearly ahead or behind."
        return f"{text} {LOPSIDED}" if first["lopsided"] else text
    if len(seats) == 2:
        return f"{text} Going {'first' if first['win_share'] > 0.5 else 'second'} is an advantage."
    said = [
        f"seat {row['seat']} is {standing(row, KINDS)} ({percent(row['win_share'])})"
        for row in uneven
    ]
    return f"{text} {'; '.join(said).capitalize()}."


def _memo(groups: Sequence[Sequence[Row]]) -> str:
    """One player count: its first setting in full, and the others in brief."""
    first, *others = groups
    if not others:
        return _finding(first)
    brief = [f"{setting(group[0]).partition(', ')[2]}, {_in_brief(group)}" for group in others]
    return f"{_finding(first)} With {'; with '.join(brief)}."


def _in_brief(seats: Sequence[Row]) -> str:
    if not seats[0]["inconclusive"]:
        return _standout(seats)
    text = f"the seats cannot be judged, as {undecided(seats[0])}"
    return f"{text}, though {_standout(seats)} as they were scored" if _uneven(seats) else text


def _standout(seats: Sequence[Row]) -> str:
    if not (uneven := _uneven(seats)):
        return "no seat stands out"
    far = _furthest(uneven)
    return f"seat {far['seat']} is {standing(far, KINDS)} ({percent(far['win_share'])})"


def _uneven(seats: Sequence[Row]) -> list[Row]:
    return [row for row in seats if standing(row, KINDS) != KINDS[-1]]


def _furthest(seats: Sequence[Row]) -> Row:
    """Of two that are as far from fair, the one ahead."""
    return max(seats, key=lambda row: (round(abs(row["win_share"] - row["fair"]), 9), row["low"]))


def _chart(rows: Sequence[Row]) -> Intervals:
    title = "no seat is clearly ahead or behind"
    judged = [row for row in rows if not row["inconclusive"]]
    if uneven := _uneven(judged):
        far = _furthest(uneven)
        title = f"seat {far['seat']} is furthest from fair, winning {percent(far['win_share'])}"
    if not judged:
        title = f"the seats cannot be judged: {MOSTLY_UNDECIDED}"
    elif len(judged) < len(rows):
        title += ", where games were played out and won"
    estimates = [
        share_estimate(f"seat {row['seat']}", row, KINDS, setting(row).partition(", ")[2])
        for row in rows
    ]
    return Intervals(
        f"With {rows[0]['players']} players, {title}",
        "Games won in 100, with 95% interval",
        "Seat",
        "fair",
        KINDS,
        estimates,
    )
