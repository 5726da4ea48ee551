"""Rows of figures as the lines of an interval chart."""

from collections.abc import Sequence

from simkit.answers.charts import Estimate, IntervalChart, Legend
from simkit.answers.result import Row
from simkit.figures.units import Goal


def estimate(
    label: str,
    row: Row,
    key: str,
    category: str,
    group: str = "",
    *,
    scale: float = 1,
    reference: float | None = 0,
) -> Estimate:
    """Return the figure `key` of `row`, times `scale`, as a line of a chart.

    Its interval is from `KEY_low` to `KEY_high` if the row has those, and else from `low` to
    `high`. An end that is unknown is drawn at the figure. `Estimate` describes the other arguments.
    """
    ends = (row.get(f"{key}_{end}", row.get(end)) for end in ("low", "high"))
    low, high = (scale * (row[key] if end is None else end) for end in ends)
    return Estimate(label, scale * row[key], low, high, reference, category, group)


def side_of_fair(row: Row, legend: Legend) -> str:
    """Return the name in `legend` for where the interval of `row` lies against its `fair`."""
    if row["low"] > row["fair"]:
        return legend.above
    if row["high"] < row["fair"]:
        return legend.below
    return legend.unsure


def share_estimate(label: str, row: Row, legend: Legend, group: str = "") -> Estimate:
    """Return a share of wins as a line of an interval chart, in games in 100.

    Args:
        label: The text beside the line. An inconclusive share gets "(drawn)" or "(capped)" too.
        row: The share, with its interval, its fair value and how its games ended.
        legend: The chart's legend.
        group: The heading that the line is drawn under, if any.
    """
    if row["inconclusive"]:
        label = f"{label} ({'capped' if row['capped'] > row['drawn'] else 'drawn'})"
    side = side_of_fair(row, legend)
    return estimate(label, row, "win_share", side, group, scale=100, reference=100 * row["fair"])


def goal_chart(
    title: str, y_label: str, goal: Goal, lines: Sequence[tuple[str, Row, str]]
) -> IntervalChart:
    """Chart the wins or the score, as the `goal` is, with nothing to set them against.

    Each of the `lines` is a label, a row and a group. `title` and `y_label` are the chart's.
    """
    estimates = [
        estimate(label, row, goal.key, goal.name, group, scale=goal.scale, reference=None)
        for label, row, group in lines
    ]
    x_label = f"{goal.unit.capitalize()}, with 95% interval"
    return IntervalChart(title, x_label, y_label, "", Legend(unsure=goal.name), estimates)


def spread(
    label: str, row: Row, key: str, category: str, group: str, reference: float | None = None
) -> Estimate:
    """Return the mean `key` of `row` as `estimate` does, but with its `percentiles` as the ends."""
    return Estimate(
        label, row[key], row[f"{key}_p10"], row[f"{key}_p90"], reference, category, group
    )


def extent(estimates: Sequence[Estimate]) -> tuple[float, float]:
    """Return the lowest and the highest end of all the `estimates`."""
    return min(each.low for each in estimates), max(each.high for each in estimates)
