import os
from itertools import combinations

import pytest
from matplotlib.font_manager import findfont
from matplotlib.ft2font import FT2Font
from playing import play

from simkit.answers.charts import Estimate, HeatMap, IntervalChart, PriceChart, PricedCard
from simkit.answers.drawing import draw_canvas, draw_png
from simkit.answers.fonts import font_families
from simkit.plan.topics import TOPIC_NAMES
from simkit.topics.asking import answer_topic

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
@pytest.mark.long
def test_every_chart_of_a_real_run(tmp_path):
    flags = {"players": [2], "automata": ["none", "green"], "pairing": ["round-robin", "self"]}
    run = play(tmp_path, "pilzfest", "greedy", "novice", games=2400, set={"boards": 1}, **flags)
    charts = [c for topic in TOPIC_NAMES for c in answer_topic(topic, run, 0.02).sections[0].charts]
    assert len(charts) >= 10
    for chart in charts:
        assert_legible(chart)


def test_a_price_chart_names_cards_that_lie_on_one_another():
    cards = [
        PricedCard(f"{n} Gewöhnlicher Riesenschirmling", 1 + n % 2, 9 * (n > 0), KINDS[n % 4], True)
        for n in range(12)
    ]
    assert_legible(PriceChart("A title", "Price", "Worth", KINDS, cards, [(1, 0), (2, 1)], 2))


@pytest.mark.parametrize("name", ["松茸", "しいたけ", "マツタケ"])
def test_chinese_and_japanese_names_are_drawn_with_a_font_that_has_them(name, caplog):
    fonts = [FT2Font(findfont(family)) for family in font_families(frozenset(name))]
    if len(fonts) == 1 and not os.environ.get("CI"):
        pytest.skip("needs a font with Chinese and Japanese letters")
    assert all(any(font.get_char_index(ord(letter)) for font in fonts) for letter in name)

    def chart(label):
        estimates = [Estimate(label, 1, 0, 2, 0, "fair")]
        return IntervalChart(label, "Wins", "Card", "fair", KINDS, estimates)

    # Boxes in place of the letters would look the same in either order.
    assert draw_png(chart(name)) != draw_png(chart(name[::-1]))
    assert_legible(chart(name * 20))
    assert caplog.messages == []
