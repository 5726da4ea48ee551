"""The tables and the chart of seats and cards, before and after."""

from collections import Counter
from collections.abc import Sequence

from simkit.answers.charts import Chart, Estimate, IntervalChart, Legend
from simkit.answers.result import Column, Row, Table
from simkit.figures import columns
from simkit.figures.units import unit_of
from simkit.studies.diff.findings import is_notable
from simkit.studies.diff.status import BROKEN, FAIR, MENDED, OFF, SIGNS, STILL_OFF

LEGEND = Legend(above="strong or ahead", below="weak or behind", within="fair", unsure="unsure")
FEWEST_CARDS_SHOWN = 15
MOST_CHARTED = 14


def subject_tables(rows: Sequence[Row]) -> list[Table]:
    """Return a table of the seats and one of the cards for each party, from the `subjects`."""
    groups: dict[tuple[bool, int, str], list[Row]] = {}
    for row in rows:
        if row["excess_before"] is not None or row["excess_after"] is not None:
            key = (row["noun"] == "card", row["players"], row["setting"])
            groups.setdefault(key, []).append(row)
    return [_table(groups[key]) for key in sorted(groups)]


def _table(rows: Sequence[Row]) -> Table:
    noun, unit = rows[0]["noun"], unit_of(rows[0])
    shown = rows[: max(FEWEST_CARDS_SHOWN, sum(map(is_notable, rows)))]
    which = f"The {noun}s"
    if noun == "seat":
        shown = sorted(rows, key=lambda row: row["seat"])
    elif len(shown) < len(rows):
        which = f"The {len(shown)} most notable of {len(rows)} cards"
    table_columns = (
        columns.text(noun.capitalize(), "name"),
        columns.give_or_take("Excess before", "excess_before", unit.spec, unit.scale),
        columns.give_or_take("Excess after", "excess_after", unit.spec, unit.scale),
        columns.give_or_take("Change", "excess_change", unit.spec, unit.scale),
        Column("Moved", lambda row: "yes" if row["moved"] else "-", is_text=True),
        columns.text("Before", "verdict_before"),
        columns.text("After", "verdict_after"),
        columns.text("Status", "status"),
    )
    return Table(table_columns, shown, f"{which}, in {unit.name}, with {rows[0]['setting']}")


def before_and_after_charts(rows: Sequence[Row], threshold: float) -> list[Chart]:
    """Return a chart of the seats and notable cards among the `subjects`, if there are any."""
    charted = [row for row in rows if is_notable(row) or row["noun"] == "seat"]
    charted = [row for row in charted if _sides(row)]
    if not charted:
        return []
    shown = charted[:MOST_CHARTED]
    several = len({(row["noun"], row["setting"]) for row in shown}) > len(
        {r["noun"] for r in shown}
    )
    estimates = [
        Estimate(
            side,
            unit_of(row).scale * row[f"excess_{side}"],
            unit_of(row).scale * row[f"excess_{side}_low"],
            unit_of(row).scale * row[f"excess_{side}_high"],
            0,
            _category(row[f"verdict_{side}"]),
            f"{row['name']}: {row['status']}" + (f" ({row['setting']})" if several else ""),
        )
        for row in shown
        for side in _sides(row)
    ]
    counts = Counter(row["status"] for row in rows)
    title = ", ".join(f"{counts[status]} {status}" for status in (MENDED, BROKEN, STILL_OFF))
    if counts[OFF]:
        title += f", {counts[OFF]} off now and perhaps before"
    if len(shown) < len(charted):
        title += f"; the {len(shown)} most notable are shown"
    unit = unit_of(shown[0])
    # Each party that plays for score, or with more players, has a threshold of its own.
    has_one_threshold = all(unit_of(row) == unit and row["players"] <= 2 for row in shown)
    tolerance = float(f"{unit.scale * threshold:.3g}") if has_one_threshold else 0.0
    x_label = f"Excess, in {unit.name} beyond what is fair, with 95% interval"
    return [IntervalChart(title, x_label, "Seat or card", "in line", LEGEND, estimates, tolerance)]


def _sides(row: Row) -> list[str]:
    return [side for side in ("before", "after") if row[f"excess_{side}_low"] is not None]


def _category(verdict: str | None) -> str:
    if verdict in SIGNS:
        return LEGEND.above if SIGNS[verdict] > 0 else LEGEND.below
    return LEGEND.within if verdict == FAIR else LEGEND.unsure
