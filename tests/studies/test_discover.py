import json
import re
import shutil
from pathlib import Path

import polars as pl
import pytest
from manual import ROOT
from planted_plans import boroughs_with_pair
from written_strategies import BOROUGHS, MONEY, write_script

import simkit
from simkit.stats.best_mix import best_mix

pytestmark = pytest.mark.many_games

BAZAAR = ("games.py:Bazaar", "-b", "gems.toml")
GEMS = '[lists]\nbuy = ["Gem", "Coin"]'


@pytest.fixture(autouse=True)
def games(cli):
    shutil.copy(ROOT / "tests/support/plan_games.py", "games.py")
    Path("gems.toml").write_text(GEMS)


def test_a_pair_that_pays_only_together_is_found_named_and_can_be_played(cli):
    outcome = cli("discover", *BAZAAR, "--games", 20_000, "--jobs", 1, "--json")
    found, best = outcome.json, outcome.json["strategies"][0]
    assert sorted(best["only_together"]) == sorted(best["rests_on"]) == ["Chest", "Key"]
    assert best["name"] in ("key-and-chest", "chest-and-key")
    assert (best["share"], found["dominant"]) == (1, best["name"])
    assert best["low"] > 0.95  # two pairs score 24 and four Gems 12, which no die makes up for
    assert 18_000 < found["games"] <= 20_000
    again = cli("compare", "games.py:Bazaar", best["file"], "gems.toml", "--jobs", 1, "--json")
    assert again.json["verdict"] == "a"
    replay = cli("replay", found["run_id"], best["game_no"]).out
    assert "Chest" in replay
    assert "pay only together" in Path(found["page"]).read_text()
    assert simkit.Store("simkit.duckdb").runs()["games_done"][0] < 2000  # the trials are not kept
    assert not list(Path().glob("*trials*"))


@pytest.mark.long
def test_the_file_plays_the_very_games_that_the_strategy_was_measured_in():
    found = simkit.discover("fungi", games=20_000, jobs=1, out="found")
    name, file = found.strategies.select("name", "file").row(0)
    assert name != "greedy"

    def scores(run):
        is_of_both = pl.col("bot").is_in([name, "greedy"]).all().over("game_no")
        seats = run.results().filter(is_of_both, pl.col("deal") <= 20)
        return sorted(seats.select("deal", "seat", "bot", "score").rows())

    measured = scores(simkit.Store("simkit.duckdb").run(found.run_id))
    assert len(measured) == 20 * 4
    assert scores(simkit.run("fungi", [file, "greedy"], games=40, jobs=1)) == measured


def test_a_base_that_cannot_be_bettered_gets_that_answer(cli):
    Path("gems.toml").write_text('[lists]\nbuy = ["Key up to 2", "Chest"]')
    outcome = cli("discover", *BAZAAR, "--games", 4000, "--jobs", 1)
    assert "nothing that is surely better than gems" in outcome.out


@pytest.mark.long
def test_a_circle_is_named_and_no_plan_dominates(cli):
    Path("rock.toml").write_text('[lists]\nthrow = ["rock"]')
    flags = ("-b", "rock.toml", "--games", 20_000, "--jobs", 1, "--json")
    found = cli("discover", "games.py:Hands", *flags).json
    assert found["circles"]
    assert found["dominant"] is None
    assert max(row["share"] for row in found["strategies"]) < 0.6


@pytest.mark.long
def test_the_best_deck_is_built_and_its_file_plays_it(cli):
    found = simkit.discover("games.py:Ladder", games=30_000, jobs=1, out="found")
    best = found.decks.row(0, named=True)
    assert best["cards"] == "2 Rung 10, 2 Rung 11, 2 Rung 12"
    run = simkit.run("games.py:Ladder", rules=best["file"], games=20, jobs=1)
    assert run.results().filter(role=best["side"])["score"].min() >= 31


def test_the_answer_is_the_same_on_any_workers_and_after_an_interruption():
    def search(**more):
        found = simkit.discover("games.py:Bazaar", "gems.toml", games=3000, players=3, **more)
        return found.strategies.rows(), found.matchups.rows(), found.games

    def interrupt(now):
        if now.done > 1500:
            raise KeyboardInterrupt

    whole = search(jobs=2, db="whole.duckdb")
    with pytest.raises(KeyboardInterrupt, match="same command again"):
        search(jobs=1, progress=interrupt)
    [journal] = Path().glob("*trials*")
    journal.write_bytes(journal.read_bytes()[:-5])  # as if the power had failed
    with pytest.warns(UserWarning, match="Picking up an unfinished search"):
        assert search(jobs=1) == whole


def test_the_totals_of_an_interrupted_search_are_not_played_again(monkeypatch):
    def interrupt(now):
        if now.done > 1500:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simkit.discover("fungi", games=3000, jobs=1, progress=interrupt)
    [journal] = Path().glob("*trials*")
    batches = [json.loads(line)[-1] for line in journal.read_text().splitlines()[1:]]
    assert sum(games for batch in batches for games, *_ in batch) > 1200  # the rest were watched
    monkeypatch.setattr("simkit.runner.trials._tally", None)
    with pytest.warns(UserWarning, match="Picking up"), pytest.raises(KeyboardInterrupt):
        simkit.discover("fungi", games=3000, jobs=1, progress=interrupt)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--players", 2, "--players", 3), "one player count"),
        (("--games", 5), "games must be a number from 200"),
        (("--minutes", 0), "minutes must be a number above 0"),
        (("--out", "gems.toml/found"), "gems.toml is no folder"),
    ],
)
def test_bad_input_is_refused_before_any_game(cli, flags, message):
    outcome = cli("discover", *BAZAAR, *flags)
    assert (outcome.status, Path("simkit.duckdb").exists()) == (2, False)
    assert message in outcome.err


def test_the_best_mix_of_a_weighted_circle():
    # Each strategy is played in proportion to the lead between the other two.
    leads = [[0, 1, -3, 5], [-1, 0, 2, 5], [3, -2, 0, 5], [-5, -5, -5, 0]]
    assert best_mix(leads) == pytest.approx([2 / 6, 3 / 6, 1 / 6, 0], abs=0.02)


@pytest.mark.long
def test_set_ups_are_searched_one_at_a_time(cli):
    money = write_script(".", "money", MONEY)
    kingdom = {"kingdom": "Hag"}  # the other nine vary
    found = simkit.discover(BOROUGHS, money, games=30_000, set=kingdom, out="found")
    assert "Hag" in found.strategies["rests_on"][0]
    assert len(found.set_ups) == 2
    assert all("hag" in name for name in found.set_ups["name"])
    first = found.set_ups.row(0, named=True)
    flags = ("--rules", first["rules"], "--games", 200, "--json")
    assert cli("compare", BOROUGHS, first["file"], money, *flags).json["verdict"] == "a"


@pytest.mark.long
def test_a_planted_pair_is_named_in_a_whole_deck_builder():
    game, rules = boroughs_with_pair(".", 1)
    found = simkit.discover(game, write_script(".", "money", MONEY), games=60_000, **rules)
    # The best of all may be one that buys up the Spindles, to keep them from its rival.
    rows = found.strategies.to_dicts()
    with_pair = [row for row in rows if sorted(row["only_together"]) == ["Loom", "Spindle"]]
    assert max(row["low"] for row in with_pair) > 0.9


@pytest.mark.long
def test_a_pair_is_named_from_no_base_too():
    found = simkit.discover("games.py:Bazaar", games=30_000, jobs=1)
    assert {"Key", "Chest"} <= set(found.strategies["rests_on"][0])


@pytest.mark.parametrize("card", ["No Quarter", "What If Machine"])
def test_a_card_whose_name_reads_like_a_condition_is_searched(cli, card):
    Path("new.csv").write_text(f"name,count,points\n{card},12,20\n")
    flags = ("--add-cards", "new.csv", "--jobs", 1, "--json")
    best = cli("discover", *BAZAAR, "--games", 4000, *flags).json["strategies"][0]
    assert best["rests_on"] == [card]
    verdict = cli("compare", "games.py:Bazaar", best["file"], "gems.toml", *flags).json["verdict"]
    assert verdict == "a"


def test_a_python_bot_is_a_rival_but_no_base(cli):
    Path("idle.py").write_text("class Idle:\n    def choose(self, view): return view.actions[0]")
    flags = ("-b", "idle.py", "--games", 2000, "--jobs", 1, "--json")
    rows = {
        row["name"]: row for row in cli("discover", "games.py:Bazaar", *flags).json["strategies"]
    }
    assert rows.pop("Idle")["file"] == "idle.py"
    assert {row["base"] for row in rows.values()} == {"random"}


def test_a_lone_player_is_given_its_own_score_and_no_mix(cli):
    outcome = cli("discover", *BAZAAR, "--players", 1, "--games", 8000, "--jobs", 1)
    score = float(re.search(r"\ngems +([\d.]+)", outcome.out)[1])
    assert score == pytest.approx(12 + 3.5, abs=0.5)  # four Gems and a die
    assert "pay only together" in outcome.out
    assert "mix" not in outcome.out
