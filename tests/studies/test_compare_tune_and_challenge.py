import tomllib
from pathlib import Path

import numpy as np
import pytest

from simkit.files.reading import shipped_folder
from simkit.studies.tune import CmaEs

pytestmark = pytest.mark.many_games


@pytest.mark.parametrize(
    ("a", "b", "verdict"),
    [("expert", "greedy", "a"), ("novice", "greedy", "b"), ("greedy", "greedy", "equal")],
)
def test_compare_stops_early_with_the_same_answer_on_any_workers(cli, a, b, verdict):
    one, two = (cli("compare", "fungi", a, b, "--jobs", jobs, "--json").json for jobs in (1, 2))
    assert one | {"run_id": 2} == two
    assert one["verdict"] == verdict
    assert one["low"] <= one["win_share"] <= one["high"]
    assert one["games"] < 2000
    stored = f"SELECT avg(win_share) AS share FROM seats WHERE run_id = 1 AND bot = '{a}'"
    assert cli("sql", stored, "--json").json == [{"share": pytest.approx(one["win_share"])}]
    assert {(r["status"], r["games_done"]) for r in cli("runs", "--json").json} == {
        ("finished", one["games"])
    }


def test_compare_is_undecided_at_the_cap(cli):
    found = cli("compare", "fungi", "greedy", "wary", "--games", 20, "--json").json
    assert (found["verdict"], found["games"]) == ("undecided", 20)


@pytest.mark.parametrize(
    "party", ["--players 4", "--automata green", "--players 2 --automata green"]
)
def test_compare_at_other_tables_puts_the_better_bot_first_in_its_sentence(cli, party):
    said = cli("compare", "pilzfest", "random", "greedy", *party.split(), "--jobs", 1).out
    assert said.startswith("greedy is better than random")


def test_cma_es_finds_a_noisy_peak():
    random = np.random.default_rng(1)
    peak = np.array([30.0, -0.02, 1.0])
    steps = np.array([10, 0.01, 1])
    optimiser = CmaEs(np.zeros(3), steps, seed=1)
    for _ in range(30):
        distances = [(((each - peak) / steps) ** 2).sum() for each in optimiser.candidates()]
        optimiser.learn([random.normal() - distance for distance in distances])
    assert np.abs((optimiser.best() - peak) / steps).max() < 0.3


@pytest.mark.long
def test_tune_mends_a_bad_weight_and_proves_it_on_fresh_deals(cli):
    Path("timid.toml").write_text('extends = "greedy"\n[weights]\ntakes_moon = -1')
    flags = ("-b", "greedy", "--games", 12_000, "--check-games", 1000, "--json")
    found = cli("tune", "fungi", "timid.toml", *flags).json
    assert 0 < found["low"] < found["gain"] == pytest.approx(found["after"] - found["before"])
    assert tomllib.loads(Path("timid-tuned.toml").read_text())["weights"]["takes_moon"] > 0
    better = cli("compare", "fungi", "timid-tuned.toml", "timid.toml", "--seed", 5, "--json").json
    assert better["verdict"] == "a"


def test_tune_writes_the_same_script_on_any_workers(cli):
    for jobs in (1, 2):
        flags = ("--games", 600, "--check-games", 8, "--jobs", jobs, "--out", f"{jobs}.toml")
        assert cli("tune", "fungi", "novice", *flags).status == 0
    assert Path("1.toml").read_text() == Path("2.toml").read_text()


def test_challenge_meets_every_shipped_bot_and_points_to_real_losses(cli):
    flags = ("--games", 240, "--tune-games", 300, "--out", "nemesis.toml", "--json")
    found = cli("challenge", "fungi", "novice", *flags).json
    shipped = {row["bot"] for row in cli("list", "bots", "fungi", "--json").json}
    assert {row["rival"] for row in found["match_ups"]} == shipped - {"novice"} | {"nemesis"}
    assert found["worst_match_up"]["win_share"] == min(r["win_share"] for r in found["match_ups"])
    assert 0 < found["mean_decision_seconds"] <= found["longest_decision_seconds"]
    worst = found["worst_losses"][0]
    *_, winner, loser = cli("replay", worst["run_id"], worst["game_no"]).out.splitlines()
    assert f"(novice): {worst['score']} point" in loser
    assert f"({worst['rival']}): {worst['score'] - worst['margin']} points" in winner
    assert cli("run", "fungi", "-b", "nemesis.toml", "--games", 1).status == 0


def test_tune_can_be_held_to_the_weights_of_one_feature(cli):
    flags = ("--only", "takes_basket", "--games", 300, "--check-games", 8, "--jobs", 1)
    assert cli("tune", "fungi", "greedy", *flags).status == 0
    old, new = (
        tomllib.loads(path.read_text())["weights"]
        for path in (shipped_folder("strategies") / "fungi/greedy.toml", Path("greedy-tuned.toml"))
    )
    assert [term for term in old if old[term] != new[term]] == ["takes_basket * game_left"]


def test_tune_keeps_player_counts_apart_and_its_intervals_possible(cli):
    flags = ("--players", 2, "--players", 4, "--games", 32, "--check-games", 8, "--set", "boards=1")
    parties = cli("tune", "pilzfest", "novice", *flags, "--jobs", 1, "--json").json["parties"]
    assert [party["players"] for party in parties] == [2, 4]
    assert all(-1 <= p["low"] <= p["gain"] <= p["high"] <= 1 for p in parties)
    assert all(p["high"] - p["low"] > 0.5 for p in parties)
