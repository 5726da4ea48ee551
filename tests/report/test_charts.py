from itertools import combinations

import pytest
from playing import play

from simkit.analysis.measurements import measure_topic
from simkit.report.render.charts import draw_canvas
from simkit.report.section import Estimate, HeatMap, IntervalChart
from simkit.report.topics import write_up_topic
from simkit.topics import TOPIC_NAMES

KINDS = ("strong", "weak", "fair", "unsure")


def assert_legible(chart):
    """Every label is inside the picture, and none touches another."""
    with draw_canvas(chart) as canvas:
        figure = canvas.figure
        texts = [*figure.texts, *(text for legend in figure.legends for text in legend.get_texts())]
        for axes in figure.axes:
            texts += [*axes.texts, axes.xaxis.label, axes.yaxis.label]
            for axis in (axes.xaxis, axes.yaxis):
                low, high = sorted(axis.get_view_interval())
                ticks = [tick for tick in axis.get_major_ticks() if low <= tick.get_loc() <= high]
                texts += [label for tick in ticks for label in (tick.label1, tick.label2)]
        shown = [text for text in texts if text.get_visible() and text.get_text()]
        boxes = [(text.get_text(), text.get_window_extent()) for text in shown]
        assert figure.axes[0].get_xlabel()
        assert figure.axes[0].get_ylabel()
        assert [
            text for text, box in boxes if figure.bbox.padded(1).count_contains(box.corners()) < 4
        ] == []
        assert [
            (a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)
        ] == []


def test_ninety_cards_with_long_and_odd_names():
    estimates = [
        Estimate(
            f"$x^{n}$ Gewöhnlicher Riesenschirmling " * (1 + n % 2),
            n,
            n - 9,
            n + 9,
            0,
            KINDS[n % 4],
        )
        for n in range(90)
    ]
    assert_legible(
        IntervalChart("A long title " * 9, "Wins " * 12, "Card", "fair", KINDS, estimates, 2)
    )


@pytest.mark.parametrize("bots", [2, 12, 40])
def test_heat_maps(bots):
    names = [f"search:iterations={number},guide=mine.toml" for number in range(bots)]
    assert_legible(
        HeatMap("A title", names, {(a, b): (100, 12) for a in names for b in names if a != b})
    )


@pytest.mark.many_games
def test_every_chart_of_a_real_run(tmp_path):
    flags = {"players": [2], "automata": ["none", "green"], "pairing": ["round-robin", "self"]}
    run = play(tmp_path, "pilzfest", "greedy", "novice", games=2400, set={"boards": 1}, **flags)
    charts = [
        c
        for topic in TOPIC_NAMES
        for c in write_up_topic(topic, run, measure_topic(topic, run, 0.02), 0.02).charts
    ]
    assert len(charts) >= 10
    for chart in charts:
        assert_legible(chart)
