"""The finding on the automata."""

from collections.abc import Sequence

from simkit.analysis.automata import automata
from simkit.report.section import Chart, Estimate, Options, Section, Table
from simkit.report.words import (
    Row,
    in_a_hundred,
    percent,
    setting,
    share_range,
    signed,
    signed_range,
    standing,
)
from simkit.store.reader import Run

TITLE = "How hard is the automata?"
KINDS = ("above an even share", "below an even share", "", "no clear difference")
METHOD = (
    "Wins are those of one of the bot's seats; an even share counts the automata as a seat. "
    "The margin is that seat's score less the automata's."
)


def automata_section(run: Run, options: Options) -> Section:
    frame = automata(run.results)
    if frame.is_empty():
        return Section(TITLE, frame, ["This run has no games against the automata."])
    rows = frame.to_dicts()
    findings = [
        f"With {_against(row)}: {row['bot']} wins {in_a_hundred(row)}"
        + (f"; an even share is {100 * row['fair']:.0f}." if row["players"] > 1 else ".")
        for row in rows
    ]
    table = Table(
        [
            *("Who played", "Bot", "Wins", "95% interval", "Margin", "95% interval"),
            *("Games", "Drawn", "Capped"),
        ],
        [
            [
                *(_against(row), row["bot"], percent(row["win_share"]), share_range(row)),
                *(signed(row["margin"]), signed_range(row["margin_low"], row["margin_high"])),
                *(f"{row[key]:,}" for key in ("games", "drawn", "capped")),
            ]
            for row in rows
        ],
        text_columns=2,
    )
    chart = Chart(
        _headline(rows),
        "Games that the bot wins in 100, with 95% interval",
        "Level of the automata",
        "an even share",
        KINDS,
        [
            Estimate.of_share(
                row["level"],
                row,
                standing(row, KINDS),
                setting({**row, "level": None}),
            )
            for row in rows
        ],
    )
    return Section(TITLE, frame, findings, METHOD, [table], [chart])


def _against(row: Row) -> str:
    return setting({key: row[key] for key in ("variant", "players", "level")})


def _headline(rows: Sequence[Row]) -> str:
    fewest = min(row["players"] for row in rows)
    best = max((row for row in rows if row["players"] == fewest), key=lambda row: row["win_share"])
    results = [
        f"{100 * row['win_share']:.0f}% against {row['level']}"
        for row in rows
        if all(row[key] == best[key] for key in ("variant", "players", "bot"))
    ]
    party = "Solo" if fewest == 1 else f"With {fewest} players"
    return f"{party}, {best['bot']} wins {', '.join(results)}"
