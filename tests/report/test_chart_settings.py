"""A chart is the same whatever the user has set for matplotlib, which stays as they set it."""

import os
import subprocess
import sys

import matplotlib.style
import pytest

from simkit.answers.charts import HeatMap
from simkit.answers.drawing import draw_png_and_svg

CHART = HeatMap("Who beats whom?", ["a_b", "c"], {("a_b", "c"): (60, 5), ("c", "a_b"): (40, 5)})


@pytest.mark.parametrize(
    "style",
    ["dark_background", {"text.usetex": True}, {"savefig.bbox": "tight", "font.weight": "bold"}],
)
def test_the_users_style_has_no_effect(style):
    usual = draw_png_and_svg(CHART, "chart")
    with matplotlib.style.context(style):
        before = dict(matplotlib.rcParams.find_all("^(text|savefig|font)"))
        assert draw_png_and_svg(CHART, "chart") == usual
        assert {key: matplotlib.rcParams[key] for key in before} == before


TUNING = "from simkit.studies.tune import CmaEs; CmaEs(numpy.zeros(2), numpy.ones(2), 1)"


@pytest.mark.parametrize(
    ("first_use", "backend", "in_force"),
    [("", "of_jupyter", "None"), (TUNING, "of_jupyter", "None"), ("", "svg", "svg")],
)
def test_a_backend_is_left_to_the_user_and_need_not_be_installed(first_use, backend, in_force):
    script = f"""
import os, numpy
{first_use}
import simkit.answers.drawing, matplotlib
print(os.environ["MPLBACKEND"], matplotlib.get_backend(auto_select=False))"""
    environment = os.environ | {"MPLBACKEND": backend}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.split() == [backend, in_force]
