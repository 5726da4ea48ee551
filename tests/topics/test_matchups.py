"""Side against side, in games whose odds are planted."""

import json
from pathlib import Path

import matchup_games
import outcome_games
import polars as pl
import pytest
import sided.clans
from matchup_games import ODDS, Boats, Circle, Even, Mirrors, Race
from outcome_games import Keen, Traitor
from polars.testing import assert_frame_equal

import simkit
from simkit.store import reader

CLANS = sided.clans.__file__


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(game, games=1500, bots=Keen, **options):
    return simkit.run(game, bots, games=games, jobs=1, log="games", **options)


def by_pair(frame):
    return {(row["side"], row["against"]): row for row in frame.to_dicts()}


def is_near(row, truth, key="win_share"):
    """Within about three standard errors, as there are many such checks."""
    low, high = (row.get(f"{key}_{end}", row[end]) for end in ("low", "high"))
    return abs(row[key] - truth) <= 0.8 * (high - low) < 0.15


def said(cli, *arguments):
    return " ".join(cli(*arguments).out.split())


def first_answer(cli):
    cli("report", "--out", "report")
    opening = json.loads(Path("report/report.json").read_bytes())["opening"]
    answers = opening["games"][0]["answers"]
    assert answers[0]["question"] == "Is it fair?"
    return answers[0], [answer["question"] for answer in answers]


def test_a_planted_circle_is_measured_and_named(cli):
    play(Circle)
    rows = {(row["side"], row["against"]): row for row in cli("show", "matchups", "--json").json}
    assert len(rows) == 6
    for (winner, loser), odds in ODDS.items():
        assert is_near(rows[winner, loser], odds / 100)
        assert is_near(rows[loser, winner], 1 - odds / 100)
    text = said(cli, "show", "matchups", "--out", "chart.png")
    assert "go round in a circle: Paper beats Rock" in text
    assert Path("chart.png").exists()


def test_the_report_opens_with_the_circle_and_the_sides(cli):
    play(Circle)
    answer, questions = first_answer(cli)
    assert answer["topic"] == "matchups"
    assert answer["text"].startswith("No. The sides go round in a circle: Paper beats Rock")
    assert "Rock is ahead" in answer["text"]  # with (86 + 37) / 2
    assert "Paper is behind" in answer["text"]  # with (63 + 10) / 2
    assert "no seat is clearly ahead" in answer["text"]
    assert "How do the roles do?" not in questions


def test_even_sides_are_not_called_unfair(cli):
    play(Even)
    text = first_answer(cli)[0]["text"]
    assert text.startswith("No side is clearly ahead, and no match-up is clearly lopsided.")


def test_hidden_roles_have_match_ups_but_are_not_called_unfair(cli):
    rows = by_pair(play(Traitor, 600).matchups())
    assert set(rows) == {("traitor", "loyal"), ("loyal", "traitor")}
    assert is_near(rows["traitor", "loyal"], 0.28)
    answer, questions = first_answer(cli)
    assert "side" not in answer["text"]
    assert "How do the roles do?" in questions


def test_mirror_matches_show_the_seats_and_do_not_dilute_a_side(cli):
    rows = by_pair(play(Mirrors, 2400).matchups())
    assert rows["Rock", "Rock"]["win_share"] == 0.5
    assert is_near(rows["Rock", "Rock"], 0.7, "earlier")
    assert is_near(rows["Rock", "Paper"], 0.9, "earlier")
    assert is_near(rows["Rock", "Paper"], 0.5, "later")
    text = said(cli, "show", "matchups")
    assert f"Rock ({100 * rows['Rock', 'Paper']['win_share']:.1f}%) is ahead" in text
    assert "The seat matters most to Rock against Paper" in text


def test_with_three_players_a_match_up_is_who_finishes_ahead(cli):
    rows = by_pair(play(Race, 600).matchups())
    assert is_near(rows["Hare", "Fox"], 0.7)
    assert rows["Fox", "Toad"]["win_share"] == 1
    assert "Toad (0.0%) is behind; 33.3% is fair" in said(cli, "show", "matchups")


def test_partners_are_not_rivals():
    rows = by_pair(play(Boats, 900).matchups())
    assert is_near(rows["Giant", "Elf"], 0.8)
    assert is_near(rows["Elf", "Imp"], 0.5)
    assert 550 < rows["Giant", "Elf"]["games"] < 650  # they are partners in a third of the games


def test_unequal_bots_are_kept_apart_from_those_that_play_themselves(cli):
    bots = [f"{outcome_games.__file__}:{name}" for name in ("Keen", "Idle")]
    game = f"{matchup_games.__file__}:Circle"
    frame = play(game, 2400, bots, pairing=["self", "round-robin"]).matchups()
    assert is_near(by_pair(frame.filter(bot="Keen"))["Rock", "Scissors"], 0.86)
    assert set(frame.filter(bot="mixed")["win_share"]) == {0.5}
    assert said(cli, "show", "matchups").count("Skill decides most of these games") == 1
    assert "circle" in first_answer(cli)[0]["text"]


def test_each_variant_has_its_own_table():
    level = {"sides.Hill.lead": 0, "sides.Vale.lead": 0}
    frame = simkit.whatif(CLANS, set=level, games=1800, jobs=1).matchups()
    assert by_pair(frame.filter(variant="base"))["Hill", "Fen"]["low"] > 0.7
    assert is_near(by_pair(frame.filter(pl.col("variant") != "base"))["Hill", "Fen"], 0.5)


def test_a_side_that_keeps_its_seat_is_not_told_from_it(cli):
    play(CLANS, 60, "random", set={"sides": "Hill in seat 1"})
    assert "never changed seats" in said(cli, "show", "matchups")


@pytest.mark.parametrize(
    ("game", "options", "reason"),
    [
        ("fungi", {}, "No seat has a side in this run."),
        (CLANS, {"set": {"sides": "Hill in seat 1, Hill in seat 2"}}, "No two different sides"),
    ],
)
def test_a_run_without_rival_sides_says_why(cli, game, options, reason):
    play(game, 4, "random", **options)
    assert reason in said(cli, "show", "matchups")
    assert cli("show", "matchups", "--json").json == []


def test_a_run_that_is_read_in_parts_gives_the_same_figures(monkeypatch):
    whole = play(Boats, 300).matchups()
    monkeypatch.setattr(reader, "GAMES_PER_PART", 70)
    monkeypatch.setattr(reader.StoredRun, "all_results", None)
    assert_frame_equal(simkit.Store().run().matchups(), whole)
