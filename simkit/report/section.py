"""What a finding is made of, before it is laid out anywhere."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import polars as pl


@dataclass(frozen=True)
class Options:
    threshold: float  # in win share


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[list[str]]
    text_columns: int  # the rest hold numbers
    caption: str = ""


@dataclass(frozen=True)
class Estimate:
    label: str
    value: float
    low: float
    high: float
    fair: float
    kind: str  # one of the chart's kinds
    group: str = ""

    @classmethod
    def of_share(cls, label: str, row: Mapping[str, Any], kind: str, group: str) -> "Estimate":
        value, low, high, fair = (100 * row[key] for key in ("win_share", "low", "high", "fair"))
        return cls(label, value, low, high, fair, kind, group)


@dataclass(frozen=True)
class Chart:
    """Estimates with their intervals, one to a line."""

    title: str
    axis: str
    side_axis: str
    fair: str
    kinds: tuple[str, str, str, str]  # what to call above, below, level and unknown
    estimates: list[Estimate]


@dataclass(frozen=True)
class Section:
    title: str
    frame: pl.DataFrame
    findings: list[str]
    method: str = ""
    tables: list[Table] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
