"""Drawing charts. They are narrow, so that their text can still be read on a phone."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from math import ceil
from textwrap import fill
from typing import Any

import simkit.answers.safe_matplotlib  # noqa: F401

# isort: split
import matplotlib
import numpy as np
from lxml import etree
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from PIL import Image
from rich.cells import cell_len

from simkit.answers.charts import Chart, Estimate, HeatMap, IntervalChart, LineChart, PriceChart
from simkit.answers.fonts import font_families
from simkit.names import printable

# Okabe and Ito's colours, each with a shape of its own, for readers who cannot tell them apart.
# The first four are in the order of the fields of `Legend`.
MARKS = (("#D55E00", "^"), ("#0072B2", "v"), ("#009E73", "s"), ("#666666", "o"))
MORE_MARKS = (("#CC79A7", "D"), ("#E69F00", "P"), ("#56B4E9", "X"), ("#000000", "*"))
WIDTH = 5.4
LINE_HEIGHT = 0.21
FRAME_HEIGHT = 1.9
LONGEST_LABEL = 26
NAME_HEIGHT = 0.06  # as a share of the height of a price chart
BAND = "#e3eee3"
MOST_CELLS_LABELLED = 12
SVG = "{http://www.w3.org/2000/svg}"
POINT_ID = "point-"  # followed by the index of a card of a price chart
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
    """Draw `chart`, and return the content of its PNG file."""
    with draw_canvas(chart) as canvas:
        return _as_png(canvas)


def draw_png_and_svg(chart: Chart, name: str) -> tuple[bytes, Markup]:
    """Return `chart` as a PNG file, and as an element for a page in which `name` is unique."""
    with draw_canvas(chart) as canvas:
        return _as_png(canvas), _as_svg(canvas.figure, chart, name)


def _as_png(canvas: FigureCanvasAgg) -> bytes:
    pixels = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")  # type: ignore[no-untyped-call]
    file = io.BytesIO()
    pixels.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "png")
    return file.getvalue()


def _as_svg(figure: Figure, chart: Chart, name: str) -> Markup:
    """Return `figure`, on which `chart` is drawn, as an element whose text stays text.

    `name` must be that of no other chart of the page, as the element's ids are made from it.
    """
    file = io.StringIO()
    figure.set_layout_engine("none")  # it is laid out already
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": name}):
        # Unlike savefig, this draws the figure only once.
        FigureCanvasSVG(figure).print_svg(file)  # type: ignore[no-untyped-call]
    parser = etree.XMLParser(remove_blank_text=True, remove_comments=True)
    svg = etree.fromstring(file.getvalue().encode(), parser)
    # Its style would hold for the whole page, and its metadata has the date.
    etree.strip_elements(svg, f"{SVG}style", f"{SVG}metadata")
    for group in svg.iter(f"{SVG}g"):
        group_id = str(group.attrib.pop("id", ""))
        if isinstance(chart, PriceChart) and group_id.startswith(POINT_ID):
            card = chart.cards[int(group_id.removeprefix(POINT_ID))]
            etree.SubElement(group, f"{SVG}title").text = printable(f"{card.name}: {card.category}")
    del svg.attrib["width"], svg.attrib["height"]
    svg.attrib.update({"role": "img", "aria-label": printable(chart.title)})
    return Markup(" ".join(etree.tostring(svg, encoding="unicode").split()))


@contextmanager
def draw_canvas(chart: Chart) -> Iterator[FigureCanvasAgg]:
    """Draw `chart` and yield its canvas. The charts' style is in force inside the block."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()  # in place of the user's own settings
        matplotlib.rcParams.update(STYLE)
        matplotlib.rcParams["font.family"] = font_families(frozenset(repr(chart)))
        # A name in a script that no font here has is still whole in the page and in the tables.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure()
        axes = figure.subplots()
        match chart:
            case IntervalChart():
                height = _draw_intervals(axes, chart)
            case LineChart():
                height = _draw_lines(axes, chart)
            case HeatMap():
                height = _draw_heat_map(axes, chart)
            case PriceChart():
                height = _draw_prices(axes, chart)
        for label in (axes.xaxis.label, axes.yaxis.label):
            label.set_text("\n".join(map(printable, label.get_text().split("\n"))))
        title = fill(printable(chart.title), _letters_in(48, chart.title))
        figure.set_size_inches(WIDTH, height + LINE_HEIGHT * title.count("\n"))
        figure.suptitle(title, x=0.01, ha="left", fontweight="bold", fontsize=11)
        handles, labels = axes.get_legend_handles_labels()
        if handles:
            figure.legend(
                handles, labels, loc="outside lower center", ncols=_legend_columns(labels)
            )
        canvas = FigureCanvasAgg(figure)
        canvas.draw()  # type: ignore[no-untyped-call]
        yield canvas


def _legend_columns(labels: list[str]) -> int:
    longest = max(len(label) for label in labels)
    if longest < 8:
        return 5
    if longest < 14:
        return 3
    return 2


def _draw_intervals(axes: Axes, chart: IntervalChart) -> float:
    """Draw `chart` on `axes`, and return the height in inches that it needs."""
    placed: list[tuple[int, Estimate]] = []
    group = ""
    line = 0
    for estimate in chart.estimates:
        if estimate.group != group:
            group = estimate.group
            axes.text(
                0,
                line,
                _shorten(group, 48),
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
        axes.axvspan(-chart.tolerance, chart.tolerance, color=BAND, zorder=0)
    references = [
        (estimate.reference, y - 0.5, y + 0.5)
        for y, estimate in placed
        if estimate.reference is not None
    ]
    if references:
        label = chart.reference_label
        if chart.tolerance:
            label += f", give or take {chart.tolerance:g}"
        xs, tops, bottoms = zip(*references, strict=True)
        axes.vlines(xs, tops, bottoms, color="black", linewidth=1, label=_shorten(label))
    for category, (colour, marker) in zip(chart.legend, MARKS, strict=True):
        points = [
            (y, estimate.value, estimate.low, estimate.high)
            for y, estimate in placed
            if estimate.category == category
        ]
        if points:
            ys, values, lows, highs = zip(*points, strict=True)
            axes.hlines(ys, lows, highs, color=colour, linewidth=2)
            axes.plot(values, ys, marker, color=colour, label=printable(category))
    axes.set_yticks([y for y, _ in placed], [_shorten(estimate.label) for _, estimate in placed])
    axes.set(ylim=(line - 0.4, -0.6), ylabel=chart.y_label, xlabel=fill(chart.x_label, 36))
    axes.locator_params("x", nbins=6)
    axes.tick_params(left=False, labeltop=line > 30)
    axes.grid()
    return FRAME_HEIGHT + LINE_HEIGHT * max(line, 4)


def _draw_lines(axes: Axes, chart: LineChart) -> float:
    """Draw `chart` on `axes`, and return the height in inches that it needs."""
    for (name, points), (colour, marker) in zip(chart.curves.items(), cycle(MARKS + MORE_MARKS)):
        xs, values, lows, highs = zip(*points, strict=True)
        axes.fill_between(xs, lows, highs, color=colour, alpha=0.15, linewidth=0)
        axes.plot(xs, values, marker=marker, color=colour, label=_shorten(name))
    if chart.even is not None:
        axes.axhline(chart.even, color="grey", linestyle="--", label="even")
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label, xlim=(0, 100))
    if all(point[1] >= 0 for points in chart.curves.values() for point in points):
        axes.set_ylim(bottom=0)
    axes.grid()
    return 4.2


def _draw_heat_map(axes: Axes, chart: HeatMap) -> float:
    """Draw `chart` on `axes`, and return the height in inches that it needs."""
    size = len(chart.names)
    shares = np.full((size, size), np.nan)
    for (bot, rival), (share, margin) in chart.cells.items():
        row, column = chart.names.index(bot), chart.names.index(rival)
        shares[row, column] = share
        if size <= MOST_CELLS_LABELLED:
            text_colour = "white" if abs(share - 50) > 30 else "black"
            text = f"{share:.0f}\n±{margin:.0f}"
            axes.text(column, row, text, ha="center", va="center", color=text_colour, fontsize=8)
    image = axes.imshow(shares, cmap="PuOr_r", vmin=0, vmax=100, aspect="auto")
    colour_bar = axes.figure.colorbar(image, location="bottom", ticks=range(0, 101, 25), aspect=35)
    colour_bar.set_label(
        f"Games in 100 that the {chart.noun} finishes ahead,\nwith 95% interval; the line is fair"
    )
    colour_bar.ax.axvline(50, color="black")
    numbers = range(1, size + 1)
    axes.set_yticks(
        range(size), [_shorten(f"{chart.names[n - 1]}", 20) + f"  {n}" for n in numbers]
    )
    tick_step = ceil(size / 15)
    axes.set_xticks(range(0, size, tick_step), map(str, numbers[::tick_step]))
    axes.set(xlabel="Rival, by its number", ylabel=chart.noun.capitalize())
    return FRAME_HEIGHT + 0.4 + size * (0.38 if size <= MOST_CELLS_LABELLED else LINE_HEIGHT)


def _draw_prices(axes: Axes, chart: PriceChart) -> float:
    """Draw `chart` on `axes`, and return the height in inches that it needs."""
    prices, usual = np.array(chart.curve).T
    band = (usual - chart.tolerance, usual + chart.tolerance)
    axes.fill_between(prices, *band, color=BAND, linewidth=0, label="fair range")
    axes.plot(prices, usual, color="black", linewidth=1, label="price curve")
    for category, (colour, marker) in zip(chart.legend, MARKS, strict=True):
        label = category
        for index, card in enumerate(chart.cards):
            if card.category == category:
                point: dict[str, Any] = {
                    "color": colour,
                    "markersize": 5,
                    "label": label,
                    "zorder": 3,
                }
                axes.plot(card.price, card.worth, marker, gid=f"{POINT_ID}{index}", **point)
                label = ""
    # The names stand in a column beside the chart, where they cannot hide a point or one another.
    named = sorted((card.worth, card.price, card.name) for card in chart.cards if card.is_named)
    bottom, top = axes.get_ylim()
    heights = _keep_apart([(worth - bottom) / (top - bottom) for worth, _, _ in named], NAME_HEIGHT)
    for (worth, x, name), height in zip(named, heights, strict=True):
        axes.text(1.04, height, _shorten(name, 18), transform=axes.transAxes, va="center", size=9)
        line = {"arrowstyle": "-", "color": "#999999", "linewidth": 0.6, "shrinkA": 0}
        axes.annotate("", (x, worth), (1.03, height), textcoords="axes fraction", arrowprops=line)
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label)
    axes.locator_params("x", nbins=6, integer=True)
    axes.grid()
    return 4.8


def _keep_apart(heights: list[float], gap: float) -> list[float]:
    """Move some rising `heights` from 0 to 1 until there is `gap` between each and the next."""
    moved: list[float] = []
    for index, height in enumerate(heights):
        lowest = moved[-1] + gap if moved else 0
        highest = 1 - gap * (len(heights) - 1 - index)
        moved.append(min(max(height, lowest), highest))
    return moved


def _letters_in(width: int, text: str) -> int:
    """Return how many letters like those of `text` fit in `width`. A Chinese one takes two."""
    return width * len(text) // cell_len(text) if cell_len(text) > len(text) else width


def _shorten(label: str, longest: int = LONGEST_LABEL) -> str:
    """Cut the middle out of a label that has more than `longest` characters."""
    label = printable(label)
    longest = _letters_in(longest, label)
    if len(label) <= longest:
        return label
    half = longest // 2
    return f"{label[:half]}…{label[1 - half :]}"
