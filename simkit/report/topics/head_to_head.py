"""The finding on each bot against each other."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis.measurements import Measurements
from simkit.analysis.ratings import GROUP
from simkit.report import columns as c
from simkit.report.section import (
    Row,
    Section,
    Table,
)
from simkit.report.words import MOSTLY_UNDECIDED, party, undecided
from simkit.store.reader import StoredRun

NO_MATCHES = "This run has no games between different bots without the automata to judge by."
MOST_NAMED = 3
ELO = c.number("Elo", "elo", "+z.0f")
MATCH_COLUMNS = (
    *(c.who(), c.text("Bot", "bot"), c.text("Rival", "rival")),
    *(c.share("Ahead"), c.span("low", "high", scale=100)),
    *(ELO, c.span("elo_low", "elo_high", "+z.0f"), *c.ENDINGS),
)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Put the `measured` numbers of `run` into sentences, tables and charts."""
    title = "How does each bot do against each other?"
    frame = measured.frame
    if frame.is_empty():
        return Section(title, [NO_MATCHES])
    rows = frame.sort(*GROUP, -pl.col("win_share"), "bot", "rival").to_dicts()
    said = [
        "Each pair is listed once, the bot with the greater share first.",
        *inconclusive_pairs(frame),
    ]
    table = Table(MATCH_COLUMNS, _once(rows))
    return Section(title, said, "Finishing level counts as a half.", [table])


def _once(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if (row["win_share"], row["rival"]) > (0.5, row["bot"])]


def inconclusive_pairs(matches: pl.DataFrame) -> list[str]:
    """A sentence for each of the first few pairs whose games were mostly drawn or capped."""
    rows = _once(matches.filter("inconclusive").to_dicts())
    said = []
    for row in rows[:MOST_NAMED]:
        text = f"Between {row['bot']} and {row['rival']} with {party(row)}, {undecided(row)}, so "
        if row["low"] > 0.5:
            text += "this run cannot tell the size of the gap."
            text += f" {row['bot']} was surely ahead more often."
        else:
            text += "this run cannot tell which is better."
        said.append(text)
    if len(rows) > MOST_NAMED:
        said.append(f"In all, there are {len(rows)} pairs for which {MOSTLY_UNDECIDED}.")
    return said
