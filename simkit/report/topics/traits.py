"""The part of the finding on cards that says what each cost, colour and effect is worth."""

from collections.abc import Sequence

from simkit.analysis.cards import cards
from simkit.analysis.dealt_effect import GROUP
from simkit.report import columns as c
from simkit.report.section import Estimate, Intervals, Options, Row, Section, Table
from simkit.report.words import setting, signed
from simkit.store.reader import StoredRun

TITLE = "What is each trait of a card worth?"
NOTHING = "This game's cards have no traits to compare, or the run has too few games."
METHOD = (
    "The cards' dealt effects are regressed on all their traits at once. "
    "False discoveries among the traits are held to 5%."
)
KINDS = ("better", "worse", "", "no clear difference")
COLUMNS = (
    *(c.text("Kind", "kind"), c.text("Trait", "trait")),
    *(c.number("Wins in 100", "win_edge", "+z.1f", 100), c.span("low", "high", "+z.1f", 100)),
    c.number("In points", "points_edge", "+z.1f"),
    c.span("points_low", "points_high", "+z.1f"),
)


def traits_section(run: StoredRun, options: Options) -> Section:
    frame = cards(run.results, run.dealt, run.cards, options.threshold).traits
    parties = [each.to_dicts() for each in frame.partition_by(GROUP)]
    findings = [*map(trait_finding, parties)] or [NOTHING]
    return Section(TITLE, frame, findings, METHOD, [*map(trait_table, parties)])


def trait_finding(rows: Sequence[Row]) -> str:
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
        f"With {setting(rows[0])}, in wins in 100 for a dealt card, against the average of each "
        f"kind and with all else equal: {' '.join(said)}"
    )


def trait_table(rows: Sequence[Row]) -> Table:
    return Table(COLUMNS, rows, f"What a card's traits are worth with {setting(rows[0])}")


def trait_chart(rows: Sequence[Row]) -> Intervals:
    best = max(rows, key=lambda row: row["low"])
    sure = best["verdict"] == "strong"
    headline = f"the surest asset is {best['trait']}" if sure else "no trait is a sure asset"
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
                {"strong": KINDS[0], "weak": KINDS[1]}.get(row["verdict"], KINDS[-1]),
                row["kind"],
            )
            for row in rows
        ],
    )
