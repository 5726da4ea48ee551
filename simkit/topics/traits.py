"""What is each cost, colour or effect of a card worth? The topic `cards` includes this one."""

from collections.abc import Sequence

from simkit.answers.charts import IntervalChart, Legend
from simkit.answers.result import Column, Frames, Result, Row, Section, Table
from simkit.cards.findings import judge_cards
from simkit.cards.measures.evidence import evidence_of
from simkit.cards.wording.section import by_party
from simkit.figures import columns
from simkit.figures.chart_lines import estimate
from simkit.figures.units import unit_of
from simkit.figures.words import MOSTLY_UNDECIDED, describe_players, describe_undecided
from simkit.names import some_of
from simkit.stats.significance import OUT_OF_LINE
from simkit.store.reader import StoredRun

TITLE = "What is each trait of a card worth?"
NO_TRAITS = (
    "This game's cards have no traits to compare, or are not judged by the deal, or the run has "
    "too few games."
)
METHOD = (
    "The cards' dealt effects are regressed on all their traits at once. "
    "No finding rests on one card: a card far from what its traits predict is left out, as is one "
    "that is alone in having a trait, and a verdict must stand without any one of the others. "
    "False discoveries among the traits are held to 5%."
)
LEGEND = Legend(above="better", below="worse", unsure="no clear difference")
COLUMNS = (
    columns.text("Kind", "kind"),
    columns.text("Trait", "trait"),
    Column("Verdict", lambda row: _category(row, "unsure"), is_text=True),
)
WINS = (
    columns.number("Wins in 100", "win_edge", "+z.1f", 100),
    columns.interval("low", "high", "+z.1f", 100),
)
POINTS = (
    columns.number("In points", "points_edge", "+z.1f"),
    columns.interval("points_low", "points_high", "+z.1f"),
)


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the traits in `run`, which are fitted along with the cards by `threshold`."""
    return {"traits": judge_cards(evidence_of(run), threshold)["traits"]}


def write_up(run: StoredRun, measured: Frames, threshold: float) -> Result:
    """Put the `measured` figures of `run` into words."""
    parties = by_party(measured["traits"])
    findings = [trait_finding(rows) for rows in parties] or [NO_TRAITS]
    tables = [trait_table(rows) for rows in parties if worth_showing(rows)]
    return Result(measured, [Section(TITLE, findings, METHOD, tables)])


def worth_showing(rows: Sequence[Row]) -> bool:
    """Tell whether `rows`, the traits of one variant and party, are worth a table and a chart."""
    if rows[0]["inconclusive"]:
        return any(row["verdict"] in OUT_OF_LINE for row in rows)
    return bool(_with_estimate(rows))


def _with_estimate(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row["win_edge"] is not None]


def _name(row: Row) -> str:
    return "having none" if row["trait"] == "no effect" else str(row["trait"])


def _category(row: Row, otherwise: str = LEGEND.unsure) -> str:
    return {"strong": LEGEND.above, "weak": LEGEND.below}.get(row["verdict"], otherwise)


def trait_finding(rows: Sequence[Row]) -> str:
    """Return a paragraph on `rows`, which are the traits of one variant and party."""
    start = f"With {describe_players(rows[0])}"
    if rows[0]["inconclusive"]:
        cause = describe_undecided(rows[0])
        text = f"{start}, {cause}, so this run cannot tell what each trait is worth."
        if not worth_showing(rows):
            return text
        start = f"{text} As the games were scored"
    elif not worth_showing(rows):
        return f"{start}, too few cards share each trait to tell its worth from theirs."
    return f"{start}, {_describe_worths(_with_estimate(rows))}{_describe_left_out(rows)}"


def _describe_left_out(rows: Sequence[Row]) -> str:
    text = ""
    if cards := sorted({card for row in rows for card in row["left_out"]}):
        text += f" So that no finding rests on one card, this leaves out {some_of(cards)}."
    if unknown := [row["trait"] for row in rows if row["win_edge"] is None]:
        text += f" Too few cards are left to judge {some_of(unknown)}."
    return text


def _describe_worths(rows: Sequence[Row]) -> str:
    unit = unit_of(rows[0])
    sentences = []
    for kind in dict.fromkeys(row["kind"] for row in rows):
        traits = sorted(
            (row for row in rows if row["kind"] == kind), key=lambda row: row["win_edge"]
        )
        best = [row for row in traits if row["verdict"] == "strong"][-1:]
        worst = [row for row in traits if row["verdict"] == "weak"][:1]
        named = [
            f"{_name(row)} is worth {unit.signed(row['win_edge'])} "
            f"±{unit.plain(row['high'] - row['win_edge'])}"
            for row in best + worst
        ]
        sentences.append(f"By {kind}, {' and '.join(named) or 'no clear difference'}.")
    return (
        f"in {unit.name} for a dealt card, against the average of each kind and with all else "
        f"equal: {' '.join(sentences)}"
    )


def trait_table(rows: Sequence[Row]) -> Table:
    """Return the table of `rows`, which are the traits of one variant and party."""
    wins = () if unit_of(rows[0]).in_points else WINS
    caption = f"What a card's traits are worth with {describe_players(rows[0])}"
    return Table((*COLUMNS, *wins, *POINTS), rows, caption)


def trait_chart(rows: Sequence[Row]) -> IntervalChart:
    """Return the chart of `rows`, which are the traits of one variant and party."""
    rows = _with_estimate(rows)
    unit = unit_of(rows[0])
    best = max(rows, key=lambda row: (row["verdict"] == "strong", row["low"]))
    sure = best["verdict"] == "strong"
    headline = f"the surest asset is {_name(best)}" if sure else "no trait is a sure asset"
    if rows[0]["inconclusive"]:
        headline += f", though {MOSTLY_UNDECIDED}"
    return IntervalChart(
        f"With {describe_players(rows[0])}, {headline}",
        f"More {unit.name} for a dealt card, with 95% interval",
        "Trait",
        "the average of its kind",
        LEGEND,
        [
            estimate(row["trait"], row, "win_edge", _category(row), row["kind"], scale=unit.scale)
            for row in rows
        ],
    )
