"""The rungs of skill, and the findings that change with it, where the answer was planted."""

import json
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from playing import plan
from small_games import save

from simkit.topics.ratings import rate
from simkit.topics.ratings.ladder import ladder
from simkit.topics.skill import verdicts

# Each player makes one move, and the higher of two dice wins. Whoever leaps gets a bonus.
LEAP = """import simkit

BONUS = (40, 0)

class Jump(simkit.State):
    def __init__(self, die):
        super().__init__(2)
        self.points = [1000 + die.below(100), 1000 + die.below(100)]
    def list_actions(self, out):
        out.add(0)
        out.add(1)
    def apply(self, action):
        self.points[self.seat] += BONUS[self.seat] if action else HEAD_START[self.seat]
        self.over, self.turn, self.seat = self.seat == 1, self.seat + 1, 1
    def score(self, seat):
        return self.points[seat]
    def observe(self, seat):
        return {}
    def redeal(self, seat, chance):
        pass

HEAD_START = (0, 0)

class Leap(simkit.Game):
    name = title = "leap"
    def deal(self, chance, log):
        return Jump(chance)
    def describe(self, action):
        return simkit.Move(("stay", "leap")[action])
"""
BOTS = """class Bold:
    def choose(self, view):
        return 1
class Timid:
    def choose(self, view):
        return 0
"""


@pytest.mark.parametrize(
    ("head_start", "verdict", "said"),
    [
        ("(0, 0)", "changes", "these change with skill: seat 1's wins in 100 (Bold 8"),
        ("(0, 40)", "reverses", "which turns the finding round"),
        ("(15, 0)", "changes", "but only in size"),
        ("(40, 0)", "holds", "these hold at every level: seat 1 is ahead (8"),
    ],
)
def test_whether_a_seats_advantage_needs_skill(cli, monkeypatch, head_start, verdict, said):
    monkeypatch.setenv("SIMKIT_IN_PROCESS", "1")
    save("leap.py", LEAP, "HEAD_START = (0, 0)", f"HEAD_START = {head_start}")
    save("bots.py", BOTS)
    Path("levels.toml").write_text(
        'game = "leap.py"\ntopics = ["seats"]\npairing = "self"\nlog = "games"\n'
        'bots = ["bots.py:Bold", "bots.py:Timid"]'
    )
    assert cli("run", "levels.toml", "--games", 1000, "--jobs", 1).status == 0
    assert cli("report", "--out", "out").status == 0
    [figures] = json.loads(Path("out/report.json").read_text())["runs"]
    assert {(row["topic"], row["verdict"]) for row in figures["skill"]} == {("seats", verdict)}
    assert said in Path("out/report.md").read_text("utf-8")


def findings(values):
    """Returns a finding for each row of `values`, whose standard errors are 1."""
    return [
        [
            {"value": x, "low": x - 1.96, "high": x + 1.96, "tolerance": 1}
            | {"side": "above" if x > 1.96 else None}
            for x in row
        ]
        for row in values
    ]


def test_verdicts_that_differ_by_chance_are_not_called_a_change():
    # At 2 standard errors from fair, half of the bots find an effect and half do not.
    runs = np.random.default_rng(1).normal(2, 1, (200, 20, 4))
    assert np.mean(["changes" in verdicts(findings(run)) for run in runs]) < 0.08
    runs[:, 0, 0] += 7
    assert np.mean([verdicts(findings(run))[0] == "changes" for run in runs]) > 0.95


def test_level_bots_and_styles_are_not_rungs():
    # By these ratings, `counter` is level with greedy, and `wary` well clear of any other bot.
    elo = {"expert": 240, "counter": 20, "greedy": 0, "wary": -190, "novice": -380}
    seats = []
    pairs = [(one, other) for one in elo for other in elo if one != other]
    for game_no, (line_up, bots) in enumerate(list(enumerate(pairs)) * 100):
        first_wins = (game_no // len(pairs) + 0.5) / 100 < 1 / (
            1 + 10 ** ((elo[bots[1]] - elo[bots[0]]) / 400)
        )
        for seat, bot in enumerate(bots, 1):
            rank = 1 if first_wins == (seat == 1) else 2
            seats.append((game_no, game_no, line_up, seat, bot, rank))
    names = ["game_no", "deal", "line_up", "seat", "bot", "rank"]
    results = pl.DataFrame(seats, names, orient="row").with_columns(
        variant=pl.lit("base"), players=2, level=pl.lit(None, pl.String), ended=pl.lit("normal")
    )
    steps = ladder(*rate(results, plan("fungi", *elo).bots)).to_dicts()
    assert [(step["bot"], step["rival"]) for step in steps] == [
        ("greedy", "novice"),
        ("expert", "greedy"),
    ]
    assert [step["win_share"] for step in steps] == pytest.approx([0.9, 0.8])


@pytest.mark.many_games
def test_the_report_says_how_much_is_skill(cli):
    flags = "-b greedy -b novice -b random --games 120 --log games --jobs 1"
    cli("run", "fungi", *flags.split())
    cli("report", "--out", "out")
    report = Path("out/report.md").read_text("utf-8")
    assert "3 rungs of skill: novice beats random in" in report
    assert "; greedy beats novice in" in report
