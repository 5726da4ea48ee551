"""The games that `init --new-game NAME --like KIND` writes."""

from pathlib import Path

import polars as pl
import pytest
from standard_games import Position

import simkit
from simkit.plan.game_lookup import find_game
from simkit.project.init import KINDS_OF_GAME

MOST_LINES = {"deck-builder": 100, "draft": 100, "tricks": 100, "co-op": 100, "duel": 140}
KINDS = list(KINDS_OF_GAME)
# Of the actions that a script keeps, it takes the one with the highest weight.
ONLY_MONEY = "[weights]\nis_palace = 5\nis_ducat = 4\nis_florin = 2\nclean_up = 1"
ONE_SCRIBE = """
[[prefer]]
play = true
[[prefer]]
is_palace = true
[[prefer]]
is_ducat = true
[[prefer]]
is_scribe = true
card_owned = 0
[weights]
is_florin = 2
clean_up = 1
"""


def start(cli, kind):
    return cli("init", "--new-game", "My Game", "--like", kind, "--json").json


@pytest.mark.parametrize("kind", KINDS)
def test_a_starter_is_a_short_game_with_a_sheet_and_a_script(cli, kind):
    written = start(cli, kind)
    sheets = ["cards.csv", "sides.csv"] if kind == "duel" else ["cards.csv"]
    files = [Path("my_game", name) for name in ("game.py", *sheets, "bots/greedy.toml")]
    assert [Path(file) for file in written["files"]] == files
    lines = files[0].read_text("utf-8").splitlines()
    assert len(lines) <= MOST_LINES[kind]
    assert "class MyGameGame(kit.Game):" in lines
    played = cli("run", written["game"], "--games", 4, "--jobs", 1, "--json").json
    assert {row["bot"] for row in played["bots"]} == {"greedy"}


@pytest.mark.long
@pytest.mark.parametrize("kind", KINDS)
def test_a_starter_passes_check(cli, kind):
    start(cli, kind)
    assert cli("check", "my_game", "--json").json["ok"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_starters_script_beats_random(cli, kind):
    start(cli, kind)
    found = cli("compare", "my_game", "greedy", "random", "--games", 2000, "--jobs", 1, "--json")
    assert found.json["verdict"] == "a"


@pytest.mark.long
@pytest.mark.parametrize("kind", KINDS)
def test_a_starter_gets_a_report(cli, kind):
    start(cli, kind)
    assert cli("run", "my_game", "--games", 60, "--jobs", 1).status == 0
    assert cli("report").status == 0
    [page] = Path().glob("**/*.html")
    assert "My Game" in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("script", "fewest", "most"), [(ONLY_MONEY, 16.4, 17.6), (ONE_SCRIBE, 14, 15)], ids=["0", "1"]
)
def test_turns_to_four_palaces_with_so_many_scribes(cli, script, fewest, most):
    """Players of deck-builders know these as about 17 turns, and 14 to 15 with a "draw 3"."""
    start(cli, "deck-builder")
    Path("plan.toml").write_text(script)
    cli("run", "my_game", "-b", "plan.toml", "--players", 1, "--games", 150, "--jobs", 1)
    [row] = cli("sql", "select avg(turns) as turns from games", "--json").json
    assert fewest < row["turns"] < most


@pytest.mark.parametrize("players", [1, 4])
def test_the_co_op_is_sometimes_won_and_less_often_over_a_longer_distance(cli, players):
    def wins(*flags):
        found = cli("run", "my_game", "--players", players, "--games", 80, "--jobs", 1, *flags)
        return found.json["bots"][0]["win_share"]

    start(cli, "co-op")
    usual = wins("--json")
    assert 0.3 < usual < 0.9
    assert wins("--set", "distance=70", "--json") < usual - 0.2


def test_partners_in_the_trick_taker_win_together(cli):
    start(cli, "tricks")
    cli("run", "my_game", "--games", 20, "--jobs", 1)
    query = "select list(win_share order by seat) as shares from seats group by game_no"
    outcomes = {tuple(row["shares"]) for row in cli("sql", query, "--json").json}
    assert outcomes == {(1, 0, 1, 0), (0, 1, 0, 1)}


def test_like_needs_a_known_kind_and_replaces_nothing(cli):
    assert "deck-builder" in cli("init", "--new-game", "guild", "--like", "deck").err
    assert not Path("guild").exists()
    game = simkit.init("guild", like="draft")[0]
    game.write_text("mine")
    assert "already there" in cli("init", "--new-game", "guild", "--like", "tricks").err
    assert game.read_text() == "mine"


def test_cards_that_are_only_bought_get_no_verdict_and_no_promise_of_one(cli):
    start(cli, "deck-builder")
    run = simkit.run("my_game", games=250, log="games", jobs=1)
    cards = run.cards()
    assert cards["verdict"].null_count() == cards["games_to_settle"].null_count() == 10
    assert "are got in play, so ordinary games cannot" in " ".join(cli("show", "cards").out.split())


def test_cards_without_a_price_are_judged_against_each_other(cli):
    start(cli, "co-op")
    simkit.run("my_game", games=200, log="games", jobs=1)
    assert "With 2 players, against their peers:" in cli("show", "cards").out


def duel(cli):
    start(cli, "duel")
    return Position(find_game("my_game"))


def test_in_the_duel_a_guard_is_attacked_first_and_fighters_damage_each_other(cli):
    at = duel(cli).lay(0, hand="", field="Sellsword").lay(1, field="Wolf Gatekeeper")
    assert at.moves() == {"pass_turn"}  # a creature waits for a turn
    at.make("pass_turn", "pass_turn")
    [attack] = [move for move in at.moves() if move.startswith("attack")]
    phrase = at.game.narrator(0).phrase(at.game.describe(at.actions()[attack]), {})
    assert phrase == "attack Gatekeeper in seat 2's field with Sellsword in your field"
    at.make(attack)
    assert at.names("discards") == ["Sellsword"]
    assert {each.name: each.damage for each in at.table.field[1]} == {"Wolf": 0, "Gatekeeper": 3}


def test_in_the_duel_a_reply_cancels_a_card_and_is_paid_from_the_next_turns_mana(cli):
    at = duel(cli).lay(0, hand="Sellsword Denial").lay(1, hand="Denial")
    at.table.mana[0] = at.table.mana[1] = 3
    assert at.moves() == {"play Sellsword", "pass_turn"}
    at.make("play Sellsword", "reply Denial", "pass_turn")
    assert (at.names("field"), at.table.mana[1]) == ([], 1)


@pytest.mark.long
def test_the_duels_sides_are_roughly_even_and_its_games_end(cli):
    start(cli, "duel")
    results = simkit.run("my_game", games=1200, log="games", jobs=1).results()
    shares = results.group_by("role").agg(pl.mean("win_share"))["win_share"]
    assert len(shares) == 3
    assert shares.is_between(0.42, 0.58).all()
    assert results["turns"].max() < 40
