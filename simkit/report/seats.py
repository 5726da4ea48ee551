"""The finding on seats."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis.seats import seats
from simkit.report.section import Chart, Estimate, Options, Section, Table
from simkit.report.words import Row, in_a_hundred, percent, setting, share_range, standing
from simkit.store.reader import Run

TITLE = "Does the seat matter?"
KINDS = ("ahead", "behind", "", "no clear difference")
METHOD = (
    "A shared win counts as an equal part of one. Different bots play each deal in every "
    "seating, so their skill cancels out. Games with the automata are left out."
)


def seats_section(run: Run, options: Options) -> Section:
    frame = seats(run.results)
    if frame.is_empty():
        return Section(TITLE, frame, ["This run has no games without the automata to judge by."])
    groups = frame.partition_by("variant", "players", "bot")
    rows = frame.to_dicts()
    table = Table(
        ["Who played", "Seat", "Wins", "95% interval", "Fair", "Games", "Drawn", "Capped"],
        [
            [
                *(setting(row), str(row["seat"]), percent(row["win_share"]), share_range(row)),
                *(percent(row["fair"]), *(f"{row[key]:,}" for key in ("games", "drawn", "capped"))),
            ]
            for row in rows
        ],
        text_columns=1,
    )
    chart = Chart(
        _headline(rows),
        "Games won in 100, with 95% interval",
        "Seat, in turn order",
        "fair",
        KINDS,
        [
            Estimate.of_share(
                f"seat {row['seat']}",
                row,
                standing(row, KINDS),
                setting(row),
            )
            for row in rows
        ],
    )
    return Section(TITLE, frame, [_finding(group) for group in groups], METHOD, [table], [chart])


def _finding(group: pl.DataFrame) -> str:
    first, *others = group.to_dicts()
    text = (
        f"With {setting(first)}: the first player wins {in_a_hundred(first)}; "
        f"fair is {100 * first['fair']:.0f}."
    )
    uneven = [row for row in [first, *others] if standing(row, KINDS) != KINDS[-1]]
    if not uneven:
        return f"{text} No seat is clearly ahead or behind."
    if len(others) == 1:
        return f"{text} Going {'first' if first['win_share'] > 0.5 else 'second'} is an advantage."
    said = [f"seat {row['seat']} is {standing(row, KINDS)}" for row in uneven]
    return f"{text} {'; '.join(said).capitalize()}."


def _headline(rows: Sequence[Row]) -> str:
    uneven = [row for row in rows if standing(row, KINDS) != KINDS[-1]]
    if not uneven:
        return "No seat is clearly ahead or behind"
    row = max(uneven, key=lambda row: (round(abs(row["win_share"] - row["fair"]), 9), row["low"]))
    return (
        f"Furthest from fair: seat {row['seat']} of {row['players']} wins "
        f"{percent(row['win_share'])}, against {percent(row['fair'])}"
    )
