"""Fungi's special cards, from a designer's sheet to the verdicts."""

import re
from pathlib import Path

import openpyxl
import pytest
from manual import saved_files

from simkit import Run
from simkit.runner.replay import Replay

HEADER = "name,kind,count,points,sticks,effect\n"
WORDS = """
from simkit.games.fungi.game import Fungi
from simkit.kit.effects import Count, Step

def steal(player, amount):
    player.gain_sticks(player.rival.lose_sticks(amount))

def charms(player):
    return player.display.count("Charm")

class Mine(Fungi):
    words = [Step("steal", "steal {n} stick{s}", 5, steal), Count("charms", "Charm{s}", charms)]
"""


def test_check_reads_each_effect_back(cli):
    Path("specials.csv").write_text(saved_files("docs/fungi.md")["specials.csv"])
    said = " ".join(cli("check", "specials.csv", "--expansion").out.split())
    assert "Fairy Ring: 3 x special. It stands in for one mushroom of any species." in said
    assert "When you cook it, score 2 points. When you sell it, draw 1 card from the deck." in said


def test_the_workbook_has_the_column_and_explains_the_words(cli):
    cli("init", "fungi")
    [path] = Path().glob("*.xlsx")
    book = openpyxl.load_workbook(path)
    assert any("effect" in row for row in book["cards"].values)
    assert any("hand_room N" in row for row in book["help"].values)


def test_steps_are_in_the_replay_and_parts_are_traits(cli):
    Path("new.csv").write_text(HEADER + "Charm,special,30,,,points 3 or lose_sticks 1\n")
    cli("run", "fungi", "-b", "greedy", "--add-cards", "new.csv", "--games", 1, "--jobs", 1)
    replay = cli("replay", 1, 1).out
    assert "choose_option Charm (option points 3)" in replay
    assert re.search(r"use_effect Charm \(effect points, amount 3\)\n.* gains 3 points", replay)
    [row] = cli("sql", "select traits from cards where card = 'Charm'", "--json").json
    assert all(part in str(row) for part in ("points", "lose_sticks", "a choice"))


def test_set_gives_a_printed_card_an_effect(cli):
    edit = "cards.morel.effect=on take: gain_sticks 1"
    flags = ("-b", "greedy", "--games", 2, "--jobs", 1)
    assert "gain_sticks 1" in cli("run", "fungi", "--set", edit, *flags).out
    [row] = cli(
        "sql", "select distinct card from actions where action = 'use_effect'", "--json"
    ).json
    assert row == {"card": "Morel"}


def test_words_from_a_python_file(cli):
    Path("mine.py").write_text(WORDS)
    Path("new.csv").write_text(HEADER + "Charm,special,20,,,gain_sticks 1 + steal 1 per charms\n")
    flags = ("-b", "greedy", "--add-cards", "new.csv", "--games", 1, "--jobs", 1)
    assert cli("run", "mine.py", *flags).status == 0
    replay, seen, stolen = Replay(Run().stored, 1), [], 0
    for step in replay.steps(lambda view, action: seen.append(replay.state.observe(0))):
        if step.move.details.get("effect") == "steal":
            thief, victim = (seen[-1]["players"][seat] for seat in (step.seat, 1 - step.seat))
            sticks = min(thief["display"].count("Charm"), 5, victim["sticks"])
            now = replay.state.observe(0)["players"][step.seat]
            assert now["sticks"] == thief["sticks"] + sticks
            stolen += sticks
    assert stolen > 0


@pytest.mark.many_games
@pytest.mark.long
def test_judge_gives_special_cards_a_worth_and_a_mushroom_with_an_effect_a_verdict(cli):
    rows = [
        "Prize,special,3,,,points 8",
        "Blank,special,3,,,",
        "Truffle,mushroom,5,2,2,on cook: points 8",
    ]
    Path("new.csv").write_text(HEADER + "\n".join(rows))
    flags = ("--add-cards", "new.csv", "-b", "greedy", "--games", 6000, "--jobs", 1, "--json")
    found = {row["card"]: row for row in cli("judge", "fungi", *flags).json["cards"]}
    assert found["Truffle"]["verdict"] == "strong"
    gap = found["Prize"]["points_edge"] - found["Blank"]["points_edge"]
    assert 5 < gap < 11  # a dealt Prize is 8 points for nothing
