"""The charts of the cards' excess and worth."""

from collections.abc import Sequence

from simkit.report.cards.measures import words_for
from simkit.report.cards.verdicts import count_out_of_line
from simkit.report.section import Estimate, IntervalChart, Legend, Row
from simkit.report.units import unit_of
from simkit.report.words import MOSTLY_UNDECIDED, describe_players, join_names

LEGEND = Legend(above="strong", below="weak", within="fair", unsure="unsure")
# The best of many cards is partly the luckiest, so it must lead by this many margins of error.
MARGINS_TO_STAND_OUT = 1.5


def card_charts(rows: Sequence[Row], has_prices: bool) -> list[IntervalChart]:
    """Chart the excess of the cards in `rows`, and their worth too if some have no excess.

    `has_prices` says whether they are judged by their prices, or only against one another.
    """
    threshold, words = rows[0]["threshold"], words_for(rows[0])
    with_effect = [row for row in rows if row["win_edge"] is not None]
    judged = sorted(
        (row for row in with_effect if row["excess"] is not None), key=lambda row: -row["excess"]
    )
    start = f"With {describe_players(rows[0])}"
    unit = unit_of(rows[0])
    charts = []
    if judged:
        counts = [f"{count} {verdict}" for verdict, count in count_out_of_line(rows).items()]
        headline = "no card is surely out of line"
        if counts:
            headline = f"cards out of line: {join_names(counts)}"
        if rows[0]["inconclusive"]:
            headline += f", though {MOSTLY_UNDECIDED}"
        estimates = [
            _estimate(row, row["verdict"], "excess", "excess_low", "excess_high") for row in judged
        ]
        yardstick = "its price" if has_prices else "the other cards"
        x_label = f"{unit.name.capitalize()} beyond {yardstick}, with 95% interval"
        tolerance = (
            float(f"{unit.scale * threshold:.2g}") if unit.in_points else round(100 * threshold, 2)
        )
        charts.append(
            IntervalChart(
                f"{start}, {headline}", x_label, "Card", "fair", LEGEND, estimates, tolerance
            )
        )
    if len(judged) < len(with_effect):
        estimates = [
            _estimate(row, "worth", "worth", "worth_low", "worth_high") for row in with_effect
        ]
        top = with_effect[0]
        sure = top["worth"] > MARGINS_TO_STAND_OUT * (top["worth_high"] - top["worth"])
        title = f"{start}, " + (
            f"{top['card']} did best when {words.got}"
            if sure
            else f"no {words.got} card stands out"
        )
        x_label = f"More {unit.name} for {words.getting} it, with 95% interval"
        legend = Legend(unsure="worth")
        charts.append(IntervalChart(title, x_label, "Card", "an average card", legend, estimates))
    return charts


def _estimate(row: Row, category: str, *keys: str) -> Estimate:
    value, low, high = (unit_of(row).scale * row[key] for key in keys)
    return Estimate(row["card"], value, low, high, 0, category)
