"""The part of the finding on cards that says what each cost, colour and effect is worth."""

from collections.abc import Sequence

from simkit.analysis.dealt_effect import GROUP
from simkit.analysis.measurements import Measurements
from simkit.analysis.price_curve import OUT_OF_LINE
from simkit.report import columns as c
from simkit.report.section import Column, Estimate, Intervals, Row, Section, Table
from simkit.report.words import MOSTLY_UNDECIDED, listed, setting, signed, undecided
from simkit.store.reader import StoredRun

TITLE = "What is each trait of a card worth?"
NOTHING = "This game's cards have no traits to compare, or the run has too few games."
METHOD = (
    "The cards' dealt effects are regressed on all their traits at once. "
    "No finding rests on one card: a card far from what its traits predict is left out, as is one "
    "that is alone in having a trait, and a verdict must stand without any one of the others. "
    "False discoveries among the traits are held to 5%."
)
KINDS = ("better", "worse", "", "no clear difference")
MOST_NAMED = 5
COLUMNS = (
    *(c.text("Kind", "kind"), c.text("Trait", "trait")),
    Column("Verdict", lambda row: _kind(row, "unsure"), True),
    *(c.number("Wins in 100", "win_edge", "+z.1f", 100), c.span("low", "high", "+z.1f", 100)),
    c.number("In points", "points_edge", "+z.1f"),
    c.span("points_low", "points_high", "+z.1f"),
)


def write_up(run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Put the `measured` numbers of `run` into sentences, tables and charts."""
    frame = measured.frame
    parties = [each.to_dicts() for each in frame.partition_by(GROUP)]
    findings = [*map(trait_finding, parties)] or [NOTHING]
    tables = [trait_table(rows) for rows in parties if has_figures(rows)]
    return Section(TITLE, findings, METHOD, tables)


def has_figures(rows: Sequence[Row]) -> bool:
    """Tell whether a party's traits are worth a table and a chart.

    Args:
        rows: The traits of one variant and party.

    Returns:
        False if none was measured, or if the games were inconclusive and no trait stood out.
    """
    if rows[0]["inconclusive"]:
        return any(row["verdict"] in OUT_OF_LINE for row in rows)
    return bool(_measured(rows))


def _measured(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row["win_edge"] is not None]


def _kind(row: Row, otherwise: str = KINDS[-1]) -> str:
    return {"strong": KINDS[0], "weak": KINDS[1]}.get(row["verdict"], otherwise)


def trait_finding(rows: Sequence[Row]) -> str:
    start = f"With {setting(rows[0])}"
    if rows[0]["inconclusive"]:
        text = f"{start}, {undecided(rows[0])}, so this run cannot tell what each trait is worth."
        if not has_figures(rows):
            return text
        start = f"{text} As the games were scored"
    elif not has_figures(rows):
        return f"{start}, too few cards share each trait to tell its worth from theirs."
    return f"{start}, {_worths(_measured(rows))}{_left_out(rows)}"


def _left_out(rows: Sequence[Row]) -> str:
    text = ""
    if cards := sorted({card for row in rows for card in row["left_out"]}):
        text += f" So that no finding rests on one card, this leaves out {_first_few(cards)}."
    if unknown := [row["trait"] for row in rows if row["win_edge"] is None]:
        text += f" Too few cards are left to judge {_first_few(unknown)}."
    return text


def _first_few(names: list[str]) -> str:
    if len(names) > MOST_NAMED + 1:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"]
    return listed(names)


def _worths(rows: Sequence[Row]) -> str:
    said = []
    for kind in dict.fromkeys(row["kind"] for row in rows):
        own = sorted((row for row in rows if row["kind"] == kind), key=lambda row: row["win_edge"])
        best = [row for row in own if row["verdict"] == "strong"][-1:]
        worst = [row for row in own if row["verdict"] == "weak"][:1]
        named = [
            f"{row['trait']} is worth {signed(row['win_edge'], 100)} "
            f"±{100 * (row['high'] - row['win_edge']):.1f}"
            for row in best + worst
        ]
        said.append(f"By {kind}, {' and '.join(named) or 'no clear difference'}.")
    return (
        "in wins in 100 for a dealt card, against the average of each kind and with all else "
        f"equal: {' '.join(said)}"
    )


def trait_table(rows: Sequence[Row]) -> Table:
    return Table(COLUMNS, rows, f"What a card's traits are worth with {setting(rows[0])}")


def trait_chart(rows: Sequence[Row]) -> Intervals:
    rows = _measured(rows)
    best = max(rows, key=lambda row: (row["verdict"] == "strong", row["low"]))
    sure = best["verdict"] == "strong"
    headline = f"the surest asset is {best['trait']}" if sure else "no trait is a sure asset"
    if rows[0]["inconclusive"]:
        headline += f", though {MOSTLY_UNDECIDED}"
    return Intervals(
        f"With {setting(rows[0])}, {headline}",
        "More wins in 100 for a dealt card, with 95% interval",
        "Trait",
        "the average of its kind",
        KINDS,
        [
            Estimate(
                row["trait"],
                100 * row["win_edge"],
                100 * row["low"],
                100 * row["high"],
                0,
                _kind(row),
                row["kind"],
            )
            for row in rows
        ],
    )
