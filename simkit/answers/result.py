"""The answer to a question and its parts, before it is laid out anywhere."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Row = Mapping[str, Any]

UNKNOWN = "-"  # the text of a cell that has no value


class Column(NamedTuple):
    """One column of a table.

    Attributes:
        heading: The text above it.
        cell: The function that makes the text of a cell from a row of figures.
        is_text: Whether it holds words, which are aligned left. Otherwise it holds numbers.
    """

    heading: str
    cell: Callable[[Row], str]
    is_text: bool = False


@dataclass
class Table:
    """A table of figures.

    Attributes:
        columns: Its columns. Those with no value in any row are dropped.
        source: The rows of figures that the cells are made from.
        caption: The text above it, if any.
        keeps_empty: Whether even the columns with no value are kept.
    """

    columns: Sequence[Column]
    source: Sequence[Row]
    caption: str = ""
    keeps_empty: bool = False

    def __post_init__(self) -> None:
        """Drop the empty columns, as they only take room from the others."""
        self.columns = [
            column
            for column in self.columns
            if self.keeps_empty or any(column.cell(row) != UNKNOWN for row in self.source)
        ]

    @property
    def rows(self) -> list[list[str]]:
        """The text of every cell, row by row."""
        return [[column.cell(row) for column in self.columns] for row in self.source]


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
    """A chart of how each bot does against each other.

    Attributes:
        title: What the chart shows, as a headline.
        names: The bots, in the order of both the rows and the columns.
        cells: For a bot and a rival, the games in 100 that the bot finishes ahead, and the
            margin of error of that figure.
    """

    title: str
    names: list[str]
    cells: dict[tuple[str, str], tuple[float, float]]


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


class OpenQuestion(NamedTuple):
    """Something that a run has too few games to settle.

    Attributes:
        description: The start of a sentence that the memo ends with "needs a run of about ...".
        games_factor: How many times the run's games would settle it.
    """

    description: str
    games_factor: float

    @property
    def subject(self) -> str:
        """What is unsure, which is the part of the description before its colon."""
        return self.description.partition(":")[0]


@dataclass(frozen=True)
class Section:
    """The write-up of one topic or study.

    Attributes:
        title: The question that it answers, or "" for a section with no heading.
        findings: The answer, in paragraphs.
        method: How the figures were measured.
        tables: The figures.
        charts: Its charts, which the terminal does not show.
        memo: Its main findings, which go into the run's memo.
        open_questions: What more games would settle.
    """

    title: str
    findings: list[str]
    method: str = ""
    tables: list[Table] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    memo: list[str] = field(default_factory=list)
    open_questions: list[OpenQuestion] = field(default_factory=list)


class Written(NamedTuple):
    """What there is to say of the files that a command has written.

    Attributes:
        lines: The sentences that end the command's answer.
        figures: The keys that `--json` gains, such as the files' names.
        notes: What a Python script is told, as it does not see the lines.
    """

    lines: Sequence[str] = ()
    figures: Mapping[str, Any] = {}
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Result:
    """The answer to one question, from a topic or a command.

    Attributes:
        figures: What `--json` prints. A polars frame in it stands for its rows.
        sections: The answer in words, tables and charts.
        short_answer: Its main findings, for where there is little room.
        write_files: Writes the files that go with it, if it has any. The answer is printed first,
            so that it is not lost if the disk is full.
    """

    figures: Any
    sections: Sequence[Section]
    short_answer: Sequence[str] = ()
    write_files: Callable[[], Written] | None = None
