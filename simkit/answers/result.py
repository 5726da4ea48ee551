"""The answer to a question and its parts, before it is laid out anywhere."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from simkit.answers.charts import Chart

if TYPE_CHECKING:
    import polars as pl

Row = Mapping[str, Any]
Frames = dict[str, "pl.DataFrame"]  # a topic's figures by their keys, the main one under its name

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


class OpenQuestion(NamedTuple):
    """Something that a run has too few games to settle.

    Attributes:
        subject: What is unsure, as a sentence without its full stop.
        remedy: What more games would do, to go before "needs a run of about 4,000 games".
        games_factor: How many times the run's games that would take.
    """

    subject: str
    remedy: str
    games_factor: float


@dataclass(frozen=True)
class Section:
    """The write-up of one topic or study.

    Attributes:
        title: The question that it answers, or "" for a section with no heading.
        findings: The answer, in paragraphs.
        method: How the figures were measured.
        tables: The figures.
        charts: Its charts, which the terminal does not show.
        sample: Which games the figures are from, if not all. It follows the method, and is apart
            from it so that a report on several runs gives their method once.
    """

    title: str
    findings: list[str]
    method: str = ""
    tables: list[Table] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    sample: str = ""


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
        headline: The answer in one sentence, for where even the short answer has no room.
        open_questions: What more games would settle.
    """

    figures: Any
    sections: Sequence[Section]
    short_answer: Sequence[str] = ()
    write_files: Callable[[], Written] | None = None
    headline: str = ""
    open_questions: Sequence[OpenQuestion] = ()

    @property
    def section(self) -> Section:
        """The first of its sections, which is a topic's only one."""
        return self.sections[0]


def unanswered(figures: Any, question: str, reason: str) -> Result:
    """Return a result that only gives the `reason` why the `figures` cannot answer a `question`."""
    return Result(figures, [Section(question, [reason])])
