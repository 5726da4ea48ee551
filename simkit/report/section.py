"""What a finding is made of, before it is laid out anywhere."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Row = Mapping[str, Any]

UNKNOWN = "-"


class Column(NamedTuple):
    heading: str
    cell: Callable[[Row], str]
    is_text: bool = False  # otherwise it holds numbers


@dataclass
class Table:
    columns: Sequence[Column]
    source: Sequence[Row]
    caption: str = ""

    def __post_init__(self) -> None:
        """A column with nothing in it only takes room from the others."""
        self.columns = [
            column
            for column in self.columns
            if any(column.cell(row) != UNKNOWN for row in self.source)
        ]

    @property
    def rows(self) -> list[list[str]]:
        return [[column.cell(row) for column in self.columns] for row in self.source]


class Estimate(NamedTuple):
    label: str
    value: float
    low: float
    high: float
    fair: float | None
    kind: str  # one of the chart's kinds
    group: str = ""


@dataclass(frozen=True)
class Intervals:
    """Estimates with their intervals, one to a line."""

    title: str
    axis: str
    side_axis: str
    fair: str
    kinds: tuple[str, str, str, str]  # what to call above, below, level and unknown
    estimates: list[Estimate]
    tolerance: float = 0.0  # a band round fair


@dataclass(frozen=True)
class Lines:
    """Curves with their intervals. Each point is x, y, low and high."""

    title: str
    axis: str
    side_axis: str
    curves: dict[str, list[tuple[float, float, float, float]]]


@dataclass(frozen=True)
class HeatMap:
    """Shares in 100 of a row against a column, each with the reach of its interval."""

    title: str
    names: list[str]
    cells: dict[tuple[str, str], tuple[float, float]]


Chart = Intervals | Lines | HeatMap


class Doubt(NamedTuple):
    """Something still unsure, and how many times the run's games would settle it."""

    what: str
    times: float


@dataclass(frozen=True)
class Section:
    title: str
    findings: list[str]
    method: str = ""
    tables: list[Table] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    memo: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
