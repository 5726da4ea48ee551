"""Drawing charts. They are narrow, so that their text can still be read on a phone."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from textwrap import fill
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from simkit.names import printable
from simkit.report.section import Chart, Estimate, HeatMap, Intervals, Lines

# Okabe and Ito's colours, each with a shape of its own, for readers who cannot tell them apart.
MARKS = (("#D55E00", "^"), ("#0072B2", "v"), ("#009E73", "s"), ("#666666", "o"))
MORE_MARKS = (("#CC79A7", "D"), ("#E69F00", "P"), ("#56B4E9", "X"), ("#000000", "*"))
WIDTH = 5.8
LINE_HEIGHT = 0.21
FRAME_HEIGHT = 1.9
LONGEST_LABEL = 26
MOST_CELLS_LABELLED = 12
STYLE: dict[Any, Any] = {
    "font.size": 10,
    "figure.dpi": 130,
    "figure.constrained_layout.use": True,
    "text.parse_math": False,  # a card may be called $x$
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": "#e8e8e8",
    "legend.frameon": False,
    "legend.columnspacing": 1.0,
    "legend.handletextpad": 0.4,
}


def draw_png(chart: Chart) -> bytes:
    with drawn(chart) as canvas:
        pixels = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")  # type: ignore[no-untyped-call]
    file = io.BytesIO()
    pixels.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "png")
    return file.getvalue()


@contextmanager
def drawn(chart: Chart) -> Iterator[FigureCanvasAgg]:
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        # A name in a script that the font lacks is still whole in the table below the chart.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure()
        axes = figure.subplots()
        match chart:
            case Intervals():
                height = _intervals(axes, chart)
            case Lines():
                height = _lines(axes, chart)
            case HeatMap():
                height = _heat_map(axes, chart)
        for label in (axes.xaxis.label, axes.yaxis.label):
            label.set_text("\n".join(map(printable, label.get_text().split("\n"))))
        title = fill(printable(chart.title), 52)
        figure.set_size_inches(WIDTH, height + LINE_HEIGHT * title.count("\n"))
        figure.suptitle(title, x=0.01, ha="left", fontweight="bold", fontsize=11)
        handles, labels = axes.get_legend_handles_labels()
        if handles:
            across = 5 if max(map(len, labels)) < 8 else 3 if max(map(len, labels)) < 14 else 2
            figure.legend(handles, labels, loc="outside lower center", ncols=across)
        canvas = FigureCanvasAgg(figure)
        canvas.draw()  # type: ignore[no-untyped-call]
        yield canvas


def _intervals(axes: Axes, chart: Intervals) -> float:
    placed: list[tuple[int, Estimate]] = []
    group = ""
    line = 0
    for estimate in chart.estimates:
        if estimate.group != group:
            group = estimate.group
            axes.text(
                *(0, line, _short(group, 48)),
                transform=axes.get_yaxis_transform(),
                va="center",
                fontweight="bold",
                fontsize=9,
                bbox={"facecolor": "white", "linewidth": 0, "pad": 1},
                in_layout=False,
            )
            line += 1
        placed.append((line, estimate))
        line += 1
    if chart.tolerance:
        axes.axvspan(-chart.tolerance, chart.tolerance, color="#eef3ee", zorder=0)
    if fair := [(each.fair, at - 0.5, at + 0.5) for at, each in placed if each.fair is not None]:
        label = _short(chart.fair + f", give or take {chart.tolerance:g}" * bool(chart.tolerance))
        at_fair, tops, bottoms = zip(*fair, strict=True)
        axes.vlines(at_fair, tops, bottoms, color="black", linewidth=1, label=label)
    for kind, (colour, marker) in zip(chart.kinds, MARKS, strict=True):
        if own := [(at, *each[1:4]) for at, each in placed if each.kind == kind]:
            heights, values, lows, highs = zip(*own, strict=True)
            axes.hlines(heights, lows, highs, color=colour, linewidth=2)
            axes.plot(values, heights, marker, color=colour, label=printable(kind))
    axes.set_yticks([at for at, _ in placed], [_short(each.label) for _, each in placed])
    axes.set(ylim=(line - 0.4, -0.6), ylabel=chart.side_axis, xlabel=fill(chart.axis, 36))
    axes.locator_params("x", nbins=6)
    axes.tick_params(left=False, labeltop=line > 30)
    axes.grid()
    return FRAME_HEIGHT + LINE_HEIGHT * max(line, 4)


def _lines(axes: Axes, chart: Lines) -> float:
    for (name, points), (colour, marker) in zip(chart.curves.items(), cycle(MARKS + MORE_MARKS)):
        along, values, lows, highs = zip(*points, strict=True)
        axes.fill_between(along, lows, highs, color=colour, alpha=0.15, linewidth=0)
        axes.plot(along, values, marker=marker, color=colour, label=_short(name))
    axes.set(xlabel=chart.axis, ylabel=chart.side_axis, xlim=(0, 100), ylim=(0, None))
    axes.grid()
    return 4.2


def _heat_map(axes: Axes, chart: HeatMap) -> float:
    size = len(chart.names)
    shares = np.full((size, size), np.nan)
    for (bot, rival), (share, reach) in chart.cells.items():
        row, column = chart.names.index(bot), chart.names.index(rival)
        shares[row, column] = share
        if size <= MOST_CELLS_LABELLED:
            ink = "white" if abs(share - 50) > 30 else "black"
            text = f"{share:.0f}\n±{reach:.0f}"
            axes.text(column, row, text, ha="center", va="center", color=ink, fontsize=8)
    image = axes.imshow(shares, cmap="PuOr_r", vmin=0, vmax=100, aspect="auto")
    scale = axes.figure.colorbar(image, location="bottom", ticks=range(0, 101, 25), aspect=35)
    scale.set_label(
        "Games in 100 that the bot finishes ahead,\nwith 95% interval; the line is fair"
    )
    scale.ax.axvline(50, color="black")
    numbers = range(1, size + 1)
    axes.set_yticks(range(size), [_short(f"{chart.names[n - 1]}", 20) + f"  {n}" for n in numbers])
    every = -(-size // 15)
    axes.set_xticks(range(0, size, every), map(str, numbers[::every]))
    axes.set(xlabel="Rival, by its number", ylabel="Bot")
    return FRAME_HEIGHT + 0.4 + size * (0.38 if size <= MOST_CELLS_LABELLED else LINE_HEIGHT)


def _short(label: str, longest: int = LONGEST_LABEL) -> str:
    label = printable(label)
    return (
        label if len(label) <= longest else f"{label[: longest // 2]}…{label[1 - longest // 2 :]}"
    )
