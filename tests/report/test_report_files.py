import json
import re
from html import escape
from pathlib import Path

import pytest

from simkit.plan.topics import TOPIC_NAMES

NASTY = '<script>"$x^$" | [red]Grün\'\x1b[2J'


def report(cli, *flags):
    assert cli("run", *flags, "--jobs", 1).status == 0
    assert cli("report", "--out", "out").status == 0
    return [
        Path("out", name).read_text("utf-8") for name in ("index.html", "report.md", "report.json")
    ]


@pytest.mark.parametrize(
    "flags",
    [
        "fungi --games 1",
        "fungi --games 10 --log games -b greedy -b random",
        "pilzfest --games 1 --automata green",
        "pilzfest --games 10 --players 4 --set max_rounds=1 --set dealt_cards=0",
    ],
)
def test_a_tiny_run_says_what_it_cannot_tell(cli, flags):
    page, markdown, figures = report(cli, *flags.split())
    capped = "max_rounds" in flags
    assert ("cannot tell which cards" if capped else "nothing can be said of the cards") in page
    assert not re.search(r"\b(nan|none|inf)\b", markdown, re.IGNORECASE)
    assert all(row["win_edge"] is None for row in json.loads(figures)["runs"][0]["cards"])


@pytest.mark.many_games
def test_there_is_a_chart_for_each_question_and_the_page_stands_alone(cli):
    flags = "pilzfest --players 2 --automata none --automata green --games 900 --set boards=1"
    page, markdown, figures = report(cli, *flags.split())
    charts = json.loads(figures)["charts"]
    assert charts[0] == "opening.png"
    assert {chart.split("-")[1] for chart in charts[1:]} == {"seats", "cards", "automata", "pace"}
    assert all(Path("out", chart).read_bytes().startswith(b"\x89PNG") for chart in charts)
    assert all(f"({chart})" in markdown for chart in charts)
    assert page.count("<svg") == len(charts)
    assert not re.search(r'src=|href="(?!#|data:)|url\((?!#)', page)
    assert page.count("not the publisher") == markdown.count("not the publisher") == 1
    assert "boards = 1" in page


def test_names_stay_text(cli):
    flags = ["fungi", "--games", 400, "--name", NASTY, "--set", f"cards.morel.name={NASTY}"]
    page, markdown, figures = report(cli, *flags)
    assert "<script>" not in page
    assert escape("<script>") in page
    assert r'\<script\>"\$x^\$" \| \[red\]Grün' in markdown
    assert NASTY in [row["card"] for row in json.loads(figures)["runs"][0]["cards"]]
    for command in (["show", "cards"], ["runs"], ["replay", 1, 1], ["sql", "FROM cards"]):
        assert NASTY.replace("\x1b", r"\x1b") in cli(*command).out


def test_a_new_report_replaces_the_old_ones_charts_and_nothing_else(cli):
    report(cli, "fungi", "--games", 2)
    Path("out/mine.png").write_text("mine")
    report(cli, "fungi", "--games", 2)
    assert {path.name.split("-")[0] for path in Path("out").glob("*.png")} == {
        "mine.png",
        "opening.png",
        "run2",
    }


def test_a_run_without_actions_says_what_it_lacks(cli):
    page, _, _ = report(cli, "fungi", "--games", 50, "--log", "games")
    assert "How the cards were used cannot be told" in page
    assert "the mix of actions cannot be told" in page


def test_a_card_that_is_never_played_is_named(cli):
    page, markdown, _ = report(cli, "fungi", "--games", 300, "--set", "cards.morel.count=2")
    assert re.search("Never played with 2 players[^.]*Morel", page)
    assert not re.search(r"\b(nan|none|inf)\b", markdown, re.IGNORECASE)


@pytest.mark.parametrize(("fault_at", "said"), [(1, "has no games yet"), (30, "unfinished")])
def test_an_unfinished_run_says_so(cli, fault_at, said):
    Path("tired.py").write_text(
        f"""import itertools
SEATS = itertools.count()
class Tired:
    def __init__(self):
        self.tired = next(SEATS) >= {fault_at}
    def choose(self, view):
        return None if self.tired else view.actions[0]
"""
    )
    assert cli("run", "fungi", "-b", "tired.py", "-b", "greedy", "--jobs", 1).status == 1
    assert cli("report", "--out", "out").status == 0
    markdown = Path("out/report.md").read_text("utf-8")
    assert said in markdown
    assert not re.search(r"\b(nan|none|inf)\b", markdown, re.IGNORECASE)
    for topic in TOPIC_NAMES:
        assert isinstance(cli("show", topic, "--json").json, list)
        assert said in cli("show", topic).out


@pytest.mark.many_games
def test_the_memos_command_runs(cli):
    _, _, figures = report(cli, "fungi", "--games", 10, "--log", "games", "-b", "random")
    command = json.loads(figures)["runs"][0]["memo"]["command"].split()
    assert cli(*command[1:], "--json").json["games"] == int(command[-1]) >= 5000
