"""Drawing charts."""

import io
import warnings
from textwrap import fill
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from simkit.names import printable
from simkit.report.section import Chart, Estimate

# Okabe and Ito's colours, each with a shape of its own, for readers who cannot tell them apart.
MARKS = (("#D55E00", "^"), ("#0072B2", "v"), ("#009E73", "s"), ("#666666", "o"))
WIDTH = 7.0
LINE_HEIGHT = 0.24
FRAME_HEIGHT = 1.7
LONGEST_LABEL = 36
STYLE: dict[Any, Any] = {
    "font.size": 10.5,
    "text.parse_math": False,  # a card may be called $x$
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
}


def draw_png(chart: Chart) -> bytes:
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        # A name in a script that the font lacks is still whole in the table below the chart.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        picture = io.BytesIO()
        _draw(chart).savefig(picture, format="png", dpi=120, metadata={"Software": None})
    return picture.getvalue()


def _draw(chart: Chart) -> Figure:
    lines = _lines(chart)
    figure = Figure((WIDTH, FRAME_HEIGHT + LINE_HEIGHT * max(len(lines), 4)), layout="constrained")
    axes = figure.subplots()
    placed = [(at, line) for at, line in enumerate(lines) if isinstance(line, Estimate)]
    axes.vlines(
        [each.fair for _, each in placed],
        [at - 0.5 for at, _ in placed],
        [at + 0.5 for at, _ in placed],
        color="black",
        linewidth=1,
        label=chart.fair,
    )
    for kind, mark in zip(chart.kinds, MARKS, strict=True):
        _plot(axes, [(at, each) for at, each in placed if each.kind == kind], kind, *mark)
    labels = [line if isinstance(line, str) else line.label for line in lines]
    axes.set_yticks(range(len(lines)), [_short(label) for label in labels])
    for label, line in zip(axes.get_yticklabels(), lines, strict=True):
        label.set_fontweight("bold" if isinstance(line, str) else "normal")
    axes.set(ylim=(len(lines) - 0.4, -0.6), ylabel=chart.side_axis)
    axes.set_xlabel(fill(chart.axis, 48))
    axes.tick_params(left=False, labeltop=len(lines) > 30)
    axes.grid(color="#e8e8e8")
    axes.set_axisbelow(True)
    figure.suptitle(fill(printable(chart.title), 62), x=0.01, ha="left", fontweight="bold")
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure


def _lines(chart: Chart) -> list[Estimate | str]:
    """The estimates, with a heading above each group."""
    lines: list[Estimate | str] = []
    group = ""
    for estimate in chart.estimates:
        if estimate.group != group:
            group = estimate.group
            lines.append(group)
        lines.append(estimate)
    return lines


def _plot(
    axes: Axes, placed: list[tuple[int, Estimate]], kind: str, colour: str, marker: str
) -> None:
    if placed:
        heights = [at for at, _ in placed]
        lows, highs = [each.low for _, each in placed], [each.high for _, each in placed]
        axes.hlines(heights, lows, highs, color=colour, linewidth=2)
        axes.plot([each.value for _, each in placed], heights, marker, color=colour, label=kind)


def _short(label: str) -> str:
    return printable(label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…")
