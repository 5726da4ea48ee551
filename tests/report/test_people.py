"""People beside the bots: the figures, and the section of the report."""

import json
import random
import shutil
from pathlib import Path

import polars as pl
import pytest
from seated import Player

import simkit
from simkit.report.document import put_together
from simkit.topics.people import report_on_people
from simkit.topics.people.measuring import compare


@pytest.fixture(scope="module")
def bots(tmp_path_factory):
    db = tmp_path_factory.mktemp("people") / "simkit.duckdb"
    options = {"pairing": "self", "log": "games", "games": 200, "jobs": 1, "db": db}
    return simkit.run("fungi", ["random", "greedy"], **options)


@pytest.fixture(autouse=True)
def database(cli, bots):
    shutil.copy(bots.stored.path, "simkit.duckdb")


def read(scores, run=None, first="Ann"):
    rows = [f"{no},{first},1,{a}\n{no},Bo,2,{b}" for no, (a, b) in enumerate(scores, 1)]
    Path("games.csv").write_text("\n".join(["game,player,seat,score", *rows]), "utf-8")
    return simkit.playtests("games.csv", run)


def short_answer(playtests):
    return report_on_people([simkit.Run(name_or_id=playtests.run_id).stored]).short_answer


def test_the_interval_of_a_score_is_students_over_games():
    # The games' means are 0, 100 and 200, and t is 4.302653 for two degrees of freedom.
    [people] = read([(0, 0), (90, 110), (200, 200)]).people.to_dicts()
    assert people["score"] == 100
    assert people["score_high"] == pytest.approx(100 + 4.302653 * 100 / 3**0.5)


def test_few_games_claim_little():
    assert "too little to say which bot" in repr(read([(30, 20)]))
    same = read([(30, 20)] * 4)
    assert same.people["score_high"].item() > 26
    assert same.seats["differs"].to_list() == [False, False]


def test_people_who_have_a_bots_scores_score_like_it_and_a_planted_seat_shows(bots):
    scores = bots.results().filter(bot="greedy").group_by("game_no", maintain_order=True)
    pairs = [(max(pair) + 1, min(pair)) for pair in scores.agg("score")["score"][:30]]
    scores, seats = short_answer(read(pairs))
    assert "people score like greedy" in scores
    assert seats == "Seat 1 wins more often among people than among bots."


def test_five_games_of_a_bot_are_seldom_told_from_that_bot(bots):
    games = bots.results().filter(bot="greedy").partition_by("game_no")
    chance = random.Random(1)
    # Each trial is a table of its own, so that one comparison makes them all.
    trials = [
        game.with_columns(rivals=pl.lit(str(trial)), game_no=5 * trial + number)
        for trial in range(200)
        for number, game in enumerate(chance.choices(games, k=5))
    ]
    results = pl.concat(trials).with_columns(person="seat", helped=False, among_people=False)
    gaps = compare(results.drop("bot"), [bots.stored])["bots"].filter(bot="greedy")
    assert len(gaps) == 200
    assert ((gaps["gap_low"] > 0) | (gaps["gap_high"] < 0)).sum() <= 10


def test_games_under_other_rules_are_left_out():
    other = simkit.run("fungi", games=2, jobs=1, set={"hand_limit": 9})
    read([(30, 20), (25, 20)], other)
    report = put_together([simkit.Run(name_or_id=1).stored], 0.02)
    [part] = next(each.parts for each in report.questions if each.anchor == "people")
    assert "Left out: 2 games under other rules." in part.findings[0]
    assert report.games[0].people.figures["people"].is_empty()


def test_a_person_is_reported_as_a_person_and_games_with_help_are_left_out(cli):
    player = Player("fungi", "greedy", seed=1, person="<i>Cy</i>")
    player.finish()
    player.post("/new_game")
    player.follow_hint()
    player.finish()
    unaided = simkit.Store().people().filter(hints=0)["score"].item()
    assert read([(30, 20), (25, 21)], first="<b>Ann</b>").run_id == 1
    assert "a run of bots" in cli("playtests", "games.csv", 2).err
    printed = cli("report", 2, "--out", "out").out
    assert "Do people play like the bots? In 2 games with 2 players" in printed
    assert "Is it fair?" not in printed
    figures = json.loads(Path("out/report.json").read_text())
    assert figures["runs"][0]["ratings"] == []
    people = figures["people"]["fungi"]
    found = [(row["rivals"], row["games"], row["score"]) for row in people["people"]]
    assert found == [(None, 2, 24), ("greedy", 1, unaided)]
    assert {row["bot"] for row in people["bots"]} == {"random", "greedy"}
    page = Path("out/index.html").read_text("utf-8")
    assert "leave out 1 game with hints or take-backs" in page
    assert "&lt;b&gt;Ann" in page
    assert "<b>Ann" not in page
    assert "<i>Cy" not in page


def test_a_person_is_reported_on_before_any_bots_have_played_alone():
    Player("fungi", "greedy", seed=1, db="new.duckdb").finish()
    report = put_together([simkit.Run("new.duckdb").stored], 0.02)
    assert "No bots played at such a table." in " ".join(report.opening.lines())


def test_people_are_likened_to_no_bot_if_only_one_played():
    alone = simkit.run("fungi", "greedy", games=40, log="games", jobs=1)
    found = read([(30, 32), (28, 35), (33, 29)], alone)
    assert "No other bot played" in short_answer(found)[0]
    assert f"greedy scores {alone.results()['score'].mean():.1f}" in short_answer(found)[0]
    assert not any("like greedy" in line or "nearest" in line for line in found.section.findings)


def test_people_are_likened_to_no_bot_if_all_bots_score_alike(cli):
    """The two teams of the game share nine tricks, however well they play."""
    game = cli("init", "--new-game", "mine", "--like", "tricks", "--json").json["game"]
    run = simkit.run(game, ["random", "greedy"], pairing="self", games=20, log="games", jobs=1)
    rows = [
        f"{no},P{seat},{seat},{4 + (seat + no) % 2}" for no in (1, 2, 3) for seat in range(1, 5)
    ]
    Path("games.csv").write_text("\n".join(["game,player,seat,score", *rows]), "utf-8")
    assert "a score does not tell skill" in short_answer(simkit.playtests("games.csv", run))[0]
