"""The finding on the advice that players give."""

from simkit.analysis.measurements import Measurements
from simkit.report import columns as c
from simkit.report.section import Intervals, Row, Section, Table
from simkit.report.words import (
    MOSTLY_UNDECIDED,
    in_a_hundred,
    listed,
    party,
    share_estimate,
    undecided,
    wide_shares,
)
from simkit.store.reader import StoredRun

TITLE = "Is the players' advice right?"
KINDS = ("supported", "refuted", "", "unsure")
METHOD = (
    "Each piece of advice is one script, which differs from its base in that one respect. A "
    "verdict is on that way of following it: another way might do better."
)
COLUMNS = (c.who(), c.text("Bot", "bot"), c.text("Verdict", "verdict"), *c.WINS, *c.ENDINGS)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Put the `measured` numbers of `run` into sentences, tables and charts."""
    frame = measured.frame
    if frame.is_empty():
        return Section(
            TITLE, ["No script with `advice` played the script that it extends in this run."]
        )
    rows = frame.with_columns(fair=0.5).to_dicts()
    several = len(frame.partition_by("variant", "players")) > 1
    findings = [_finding(row, several) for row in rows]
    tally = listed([f"{frame['verdict'].eq(kind).sum()} {kind}" for kind in KINDS if kind])
    if frame["inconclusive"].any():
        tally += f"; for {frame['inconclusive'].sum()}, {MOSTLY_UNDECIDED}"
    chart = Intervals(
        f"Pieces of advice: {tally}",
        "Games won in 100 against its base, with 95% interval",
        "Bot that follows it",
        "fair",
        KINDS,
        [share_estimate(row["bot"], row, KINDS, party(row) * several) for row in rows],
    )
    return Section(
        TITLE,
        findings,
        METHOD,
        [Table(COLUMNS, rows)],
        [chart],
        memo=[
            f"{_heading(own[0], several)}: "
            + " ".join(f"\u201c{row['advice']}\u201d" for row in own)
            for group in frame.partition_by("variant", "players")
            for kind in KINDS
            for inconclusive in (False, True)
            if (own := group.filter(verdict=kind, inconclusive=inconclusive).to_dicts())
        ],
        doubts=wide_shares("The gains from advice", rows),
    )


def _heading(row: Row, names_party: bool) -> str:
    where = f" with {party(row)}" if names_party else ""
    if not row["inconclusive"]:
        return f"{row['verdict'].capitalize()}{where}"
    if row["verdict"] == "unsure":
        return f"Cannot be judged{where}, as {MOSTLY_UNDECIDED}"
    return f"{row['verdict'].capitalize()}{where}, though {MOSTLY_UNDECIDED}"


def _finding(row: Row, names_party: bool) -> str:
    start = f"\u201c{row['advice']}\u201d {_heading(row, names_party)}: against {row['rival']}"
    if row["inconclusive"] and row["verdict"] == "unsure":
        return f"{start}, {undecided(row)}."
    return f"{start}, {row['bot']} wins {in_a_hundred(row)}."
