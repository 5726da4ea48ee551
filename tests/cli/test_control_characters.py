"""A name cannot steer a terminal or reorder a page, and an ordinary one is shown as it is."""

import json
from pathlib import Path

import pytest
from matplotlib.text import Text

from simkit.answers.charts import LineChart
from simkit.answers.drawing import draw_canvas
from simkit.names import printable

STEERING = "\x1b\x07\x9b\u202e\u2067"
SPELT_OUT = r"\x1b\x07\x9b\u202e\u2067"
ORDINARY = [
    "\u05e4\u05d8\u05e8\u05d9\u05d9\u05d4\u200f",  # Hebrew, with a right-to-left mark
    "\u0642\u0627\u0631\u0686\u200c\u0647\u0627",  # Persian, with a non-joiner
    "\U0001f344\u200d\U0001f7eb",  # a brown mushroom, which is two emoji joined
]


def steers(text):
    return any(character in text for character in STEERING)


@pytest.mark.parametrize(
    "character", "\0\r\n\x7f\x85\u2028\u2029\u202a\u202d\u2066\u2069\ud83d\uffff"
)
def test_a_character_that_steers_is_spelt_out(character):
    assert printable(f"a{character}b") == f"a{character.encode('unicode_escape').decode()}b"


def test_names_in_the_terminal_the_report_and_the_replay_page(cli):
    names = [f"Bad{STEERING}", *ORDINARY]
    rows = "".join(f"{name},mushroom,10,2,1\n" for name in names)
    Path("a.csv").write_text(f"name,kind,count,points,sticks\n{rows}Pan,pan,9", "utf-8")
    ran = cli("run", "fungi", "--cards", "a.csv", "--games", 20, "--jobs", 1, "--name", names[0])
    assert (ran.status, steers(ran.out + ran.err)) == (0, False)
    assert cli("report", "--out", "out").status == 0
    assert cli("replay", 1, 1, "--out", "replay.html").status == 0
    script = Path("replay.html").read_text("utf-8").partition("\nshowReplay(")
    shown = {
        "check": cli("check", "a.csv").out,
        "table": cli("show", "cards").out,
        "replay": cli("replay", 1, 1).out,
        "page": Path("out/index.html").read_text("utf-8"),
        "markdown": Path("out/report.md").read_text("utf-8").replace("\\\\", "\\"),
        "replay page": script[0]
        + json.dumps(json.JSONDecoder().raw_decode(script[2])[0], ensure_ascii=False),
    }
    for where, text in shown.items():
        assert not steers(text), where
        assert all(name in text for name in [f"Bad{SPELT_OUT}", *ORDINARY]), where


def test_a_name_cannot_start_a_new_line_of_an_error(cli):
    outcome = cli("run", "fungi", "--set", f"cards.a{STEERING}\n\u2028\rb.points=1")
    [line] = outcome.err.splitlines()
    assert rf"unknown card 'a{SPELT_OUT}\n\u2028\rb'" in line


def test_names_in_a_chart():
    curves = {STEERING: [(0, 1, 0, 2), (100, 1, 0, 2)]}
    with draw_canvas(
        LineChart(title=STEERING, x_label=STEERING, y_label=STEERING, curves=curves)
    ) as canvas:
        texts = [each.get_text() for each in canvas.figure.findobj(Text)]
    assert (texts.count(SPELT_OUT), steers("".join(texts))) == (4, False)
