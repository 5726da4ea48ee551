"""The kinds of chart, as plain data. `drawing` draws them."""

from dataclasses import dataclass
from typing import NamedTuple


class Legend(NamedTuple):
    """What an interval chart calls its four categories of estimate, each with its own mark.

    Attributes:
        above: The name for estimates that are surely above their reference value.
        below: The name for those that are surely below it.
        within: The name for those that are surely within the tolerance of it.
        unsure: The name for all others. They are grey, as are estimates that get no verdict.
    """

    above: str = ""
    below: str = ""
    within: str = ""
    unsure: str = ""


class Estimate(NamedTuple):
    """One line of an interval chart.

    Attributes:
        label: The text beside the line.
        value: The estimate itself.
        low: The lower end of its interval.
        high: The upper end of its interval.
        reference: The value that it is compared with, such as a fair share, if there is one.
        category: One of the names in the chart's legend.
        group: A heading. Neighbouring estimates that have the same one are drawn under it.
    """

    label: str
    value: float
    low: float
    high: float
    reference: float | None
    category: str
    group: str = ""


@dataclass(frozen=True)
class IntervalChart:
    """A chart of estimates with their intervals, one to a line.

    Attributes:
        title: What the chart shows, as a headline.
        x_label: What the values measure.
        y_label: What the estimates are of, such as "Card".
        reference_label: What the legend calls the reference values, such as "fair".
        legend: The names of the categories of estimate.
        estimates: The lines, from top to bottom.
        tolerance: How far a shaded band reaches on each side of zero.
    """

    title: str
    x_label: str
    y_label: str
    reference_label: str
    legend: Legend
    estimates: list[Estimate]
    tolerance: float = 0.0


@dataclass(frozen=True)
class LineChart:
    """A chart of curves with their intervals.

    Attributes:
        title: What the chart shows, as a headline.
        x_label: The label of the horizontal axis, which runs from 0 to 100.
        y_label: The label of the vertical axis.
        curves: The points of each curve, by its name. A point is x, y, and the ends of y's
            interval.
        even: The height of a dashed line that marks an even result, if there is one.
    """

    title: str
    x_label: str
    y_label: str
    curves: dict[str, list[tuple[float, float, float, float]]]
    even: float | None = None


@dataclass(frozen=True)
class HeatMap:
    """A chart of how each of some rivals does against each other.

    Attributes:
        title: What the chart shows, as a headline.
        names: The rivals, in the order of both the rows and the columns.
        cells: For two rivals, the games in 100 that the first finishes ahead, and the margin of
            error of that figure.
        noun: What the rivals are.
    """

    title: str
    names: list[str]
    cells: dict[tuple[str, str], tuple[float, float]]
    noun: str = "bot"


class PricedCard(NamedTuple):
    """One point of a price chart.

    Attributes:
        name: The card's name.
        price: Its price, moved a little aside if other cards have the same.
        worth: What it is worth.
        category: One of the names in the chart's legend.
        is_named: Whether its name is written beside the chart.
    """

    name: str
    price: float
    worth: float
    category: str
    is_named: bool


@dataclass(frozen=True)
class PriceChart:
    """A chart of what cards are worth against what they cost.

    Attributes:
        title: What the chart shows, as a headline.
        x_label: What the price is.
        y_label: What the worth measures.
        legend: The names of the categories of card.
        cards: The points.
        curve: The usual worth at each of some prices, from the lowest to the highest.
        tolerance: How far a shaded band reaches on each side of the curve.
    """

    title: str
    x_label: str
    y_label: str
    legend: Legend
    cards: list[PricedCard]
    curve: list[tuple[float, float]]
    tolerance: float


Chart = IntervalChart | LineChart | HeatMap | PriceChart
