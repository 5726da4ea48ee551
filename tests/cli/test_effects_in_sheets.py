"""Effects from a designer's sheet to the verdicts, and words from a Python file."""

import re
from pathlib import Path

import pytest
from manual import saved_files

import simkit
from simkit.plan import game_lookup
from simkit.runner.replay import Replay

FILES = saved_files("docs/effects.md")
HEADER = "name,cost,points,spores,effect,count\n"
CANARY = "\nopen('ran', 'a').close()\n"
THIEVES = ("--add-cards", "thieves.csv", "--games", 4, "--set", "boards=2", "--jobs", 1)


@pytest.fixture
def cli(cli):
    for name, text in FILES.items():
        Path(name).write_text(text, "utf-8")
    return cli


def test_check_reads_each_effect_back(cli):
    said = " ".join(cli("check", "winter.csv", "--expansion").out.split())
    assert "if the number of insects that you have is at least 3, score 2 points." in said
    assert "At the end of the game, score 1 point for each card under your boards." in said


def test_check_points_at_the_word_and_its_row(cli):
    Path("typo.csv").write_text(HEADER + "Cep,R,2,2,on fruit: gain_insekts 1,1\n")
    outcome = cli("check", "typo.csv", "--expansion")
    said = " ".join(outcome.out.split())
    assert (outcome.status, "row 2" in said) == (2, True)
    assert "unknown effect 'gain_insekts'. Did you mean 'gain_insects'?" in said


def test_set_takes_an_effect_with_a_comparison(cli):
    edit = "cards.morel.effect=if insects >= 3: points 2"
    assert cli("run", "pilzfest", "--set", edit, "--games", 2, "--jobs", 1).status == 0
    assert "if insects >= 3: points 2" in simkit.Run().stored.plan.variants[0].changes[0]


def test_an_effects_steps_are_in_the_log_and_the_replay(cli):
    Path("deck.csv").write_text(HEADER + "Cep,any,2,2,on fruit: points 3 or gain_insects 1,40\n")
    cli("run", "pilzfest", "--cards", "deck.csv", "--games", 1, "--set", "boards=1", "--jobs", 1)
    replay = cli("replay", 1, 1).out
    assert "choose_option Cep (option points 3)" in replay
    assert re.search(r"use_effect Cep \(effect points, amount 3\)\n.* gains 3 points", replay)
    assert cli("replay", 1, 1, "--explain", "--out", "game.html").status == 0
    page = Path("game.html").read_text("utf-8")
    assert ("Card effects" in page, "choose_option" in page) == (True, False)


def test_a_word_from_python_is_played_on_a_worker(cli):
    Path("thieves.csv").write_text(HEADER + "Robber,any,2,2,on fruit: steal_insects 1,60\n")
    assert cli("run", "winter_words.py", *THIEVES).status == 0
    replay = Replay(simkit.Run().stored, 1)
    seen = []
    steps = replay.steps(lambda view, action: seen.append(replay.state.observe(0)))
    theft = next(step for step in steps if step.move.action == "use_effect")
    held = [player["insects"] for player in seen[-1]["players"]]
    now = [player["insects"] for player in replay.state.observe(0)["players"]]
    thief, victim = theft.seat, 1 - theft.seat
    assert (now[thief] - held[thief], now[victim] - held[victim]) == (1, -1)


def test_a_file_of_words_runs_only_when_the_user_names_it(cli, monkeypatch):
    assert "unknown effect 'steal_insects'" in cli("run", "pilzfest", *THIEVES).err
    assert cli("run", "winter_words.py", *THIEVES).status == 0
    monkeypatch.setattr(game_lookup, "_named_files", set())  # as in a new process
    Path("winter_words.py").write_text(FILES["winter_words.py"] + CANARY)
    for command in (("replay", 1, 1), ("rerun", 1), ("replay", 1, 1, "--words", "other.py")):
        outcome = cli(*command)
        assert (outcome.status, "--words" in outcome.err) == (2, True)
    assert cli("show", "cards").status == 0
    assert not Path("ran").exists()
    assert cli("replay", 1, 1, "--words", "winter_words.py").status == 0
    assert Path("ran").exists()
    assert "steal_insects N" not in [row["effect"] for row in simkit.list("effects", "pilzfest")]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"steal_insects"', '"explore"', "the word 'explore' is in use"),
        (", 5, steal_insects", ", 5", "with its function"),
        ("rival.lose_insects(amount)", "rival.lose(amount)", "line 7 of"),
        ("return sum(", "return 0.5 + sum(", "the count 'red_tiles' must give a whole number"),
    ],
)
def test_a_mistake_in_a_file_of_words_is_named(cli, old, new, message):
    effect = "on fruit: steal_insects 1 + points 1 per red_tiles"
    Path("thieves.csv").write_text(HEADER + f"Robber,any,2,2,{effect},60\n")
    Path("winter_words.py").write_text(FILES["winter_words.py"].replace(old, new))
    outcome = cli("run", "winter_words.py", *THIEVES)
    assert (outcome.status != 0, message in " ".join(outcome.err.split())) == (True, True)


@pytest.mark.many_games
@pytest.mark.long
def test_judge_weighs_effects_and_says_which_go_unused(cli):
    cards = {
        "Gift": "on fruit: points 4",
        "Growth": "at end: points 1 per decomposed",
        "Blank": "",
        "Never": "if insects >= 15: points 9",
    }
    rows = [f"{name},R/Y B,2,3,{effect},1\n" for name, effect in cards.items()]
    Path("new.csv").write_text(HEADER + "".join(rows))
    flags = ("--add-cards", "new.csv", "-b", "greedy", "--games", 6000, "--jobs", 1)
    found = cli("judge", "pilzfest", *flags, "--json").json
    by_name = {row["card"]: row for row in found["cards"]}
    assert by_name["Gift"]["verdict"] == "strong"
    assert by_name["Growth"]["points_low"] > by_name["Blank"]["points_high"]
    said = " ".join(cli("show", "cards", found["run_id"]).out.split())
    assert "the bots seldom use the effect of Never (0%)," in said


@pytest.mark.many_games
@pytest.mark.long
def test_balance_changes_an_effects_amount_and_not_its_condition(cli):
    Path("new.csv").write_text(HEADER + "Gift,R/Y B,2,3,on fruit: if tiles > 5: points 8,1\n")
    flags = ("--add-cards", "new.csv", "--set", "boards=2", "--column", "effect", "--jobs", 1)
    sizes = ("--games", 3000, "--check-games", 100, "--check-bot", "novice")
    outcome = cli("balance", "pilzfest", *flags, *sizes, "--out", "fair.csv")
    assert outcome.status == 0, outcome.err
    assert re.search(r"on fruit: if tiles > 5: points [1-7]\b", Path("fair.csv").read_text())


@pytest.mark.many_games
@pytest.mark.parametrize("bot", ["greedy", pytest.param("master", marks=pytest.mark.long)])
def test_adding_a_choice_of_two_gifts_makes_a_card_no_worse(cli, bot):
    rows = ["Plain,R/Y B,2,3,,10\n", "Gifted,R/Y B,2,3,gain_insects 1 or draw_cards 2,10\n"]
    Path("new.csv").write_text(HEADER + "".join(rows))
    run = simkit.run("pilzfest", bot, games=600, add_cards="new.csv", jobs=1)
    by_name = {row["card"]: row for row in run.cards().to_dicts()}
    assert by_name["Gifted"]["points_edge"] > by_name["Plain"]["points_low"]
    assert by_name["Gifted"]["effect_used_share"] > 0.5
