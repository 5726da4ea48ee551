import json
from pathlib import Path

import pytest

PROMISED_KEYS = {
    "ratings": "bot elo low high games",
    "seats": "players bot seat win_share low high",
    "cards": "players card win_edge low high verdict",
    "automata": "players bot level win_share low high",
}


@pytest.mark.parametrize("topic", PROMISED_KEYS)
def test_show_has_the_promised_keys(cli, stored_by, topic):
    party = ("--players", 2, "--automata", "none", "--automata", "green")
    bots = ("-b", "greedy", "-b", "novice")
    stored_by(("run", "pilzfest", *bots, *party, "--games", 8, "--jobs", 1))
    rows = cli("show", topic, "--json").json
    assert rows
    assert all(set(PROMISED_KEYS[topic].split()) <= set(row) for row in rows)
    assert "Stand-ins" in cli("show", topic).out


def test_run_sums_up_and_runs_lists_it(cli):
    summary = cli("run", "fungi", "-b", "greedy", "-b", "random", "--games", 9, "--json").json
    assert (summary["name"], summary["games"]) == ("fungi-1", 10)
    assert [row["bot"] for row in summary["bots"]] == ["greedy", "random"]
    [listed] = cli("runs", "--json").json
    assert (listed["run_id"], listed["status"], listed["games_done"]) == (1, "finished", 10)


def test_a_run_is_found_by_name_by_id_or_as_the_latest(cli):
    for name, games in (("One", 3), ("Two", 5)):
        cli("run", "fungi", "--name", name, "--games", games, "--jobs", 1)
    games = [cli("show", "seats", *run, "--json").json[0]["games"] for run in (["one"], [1], [])]
    assert games == [3, 3, 5]


def test_sql_gives_json_for_every_kind_of_value(cli):
    cli("run", "fungi", "--games", 2, "--jobs", 1)
    sql = """SELECT count(*) AS n, sum(turns) > 0 AS yes, sum(players) AS big, 1.5 AS exact,
        'nan'::DOUBLE AS odd, NULL AS nothing, [1, 2] AS list, INTERVAL 1 DAY AS long FROM games"""
    assert cli("sql", sql, "--json").json == [
        {"n": 2, "yes": True, "big": 4, "exact": 1.5, "odd": None, "nothing": None}
        | {"list": [1, 2], "long": "1 day"}
    ]
    assert cli("sql", "SELECT 1 AS a, 2 AS a").out.split()[-2:] == ["1", "2"]
    assert cli("sql", "FROM games WHERE false", "--json").json == []


@pytest.mark.parametrize(
    ("topic", "key", "expected"),
    [
        ("games", "game", "pilzfest"),
        ("bots", "bot", "search"),
        ("advice", "advice", "hand-limit"),
        ("features", "feature", "spores_short"),
        ("rules", "key", "bonus.p2.seat2.cards"),
        ("effects", "effect", "add_spores N"),
    ],
)
def test_list_explains_each_entry(cli, topic, key, expected):
    rows = cli("list", topic, "--json").json
    assert expected in [row[key] for row in rows]
    assert all(row["about"] for row in rows)


def test_demo_reports_on_both_games(cli):
    assert cli("demo", "--out", "here", "--games", 12, "--jobs", 1).status == 0
    figures = json.loads(Path("here/report.json").read_text())
    assert {run["game"] for run in figures["runs"]} == {"fungi", "pilzfest"}
    assert all(Path("here", chart).exists() for chart in figures["charts"])
    assert all(any(run[topic] for run in figures["runs"]) for topic in PROMISED_KEYS)


def test_rerun_plays_the_same_rules_and_bots_further(cli):
    cli("run", "fungi", "-b", "novice", "--set", "hand_limit=5", "--games", 5, "--jobs", 1)
    assert cli("rerun", 1, "--games", 9, "--jobs", 1, "--json").json["games"] == 9
    sql = "SELECT * EXCLUDE (run_id) FROM actions WHERE run_id = {} AND game_no <= 5 ORDER BY ALL"
    assert cli("sql", sql.format(1), "--json").json == cli("sql", sql.format(2), "--json").json


@pytest.mark.many_games
def test_expert_does_better_than_greedy_against_the_automata(cli):
    found = cli("compare", "pilzfest", "expert", "greedy", "--automata", "yellow", "--json").json
    assert found["verdict"] == "a"


def test_a_narrow_terminal_gets_every_figure_unbroken(cli, monkeypatch):
    cli("run", "pilzfest", "--automata", "green", "--games", 20, "--jobs", 1)
    [row] = [
        line for line in cli("show", "automata").out.splitlines() if line.startswith("1 player")
    ]
    monkeypatch.setattr("simkit.answers.terminal.UNLIMITED_WIDTH", 80)
    lines = cli("show", "automata").out.splitlines()
    parts = [line.partition("greedy")[2] for line in lines if line.startswith("1 player")]
    assert len(parts) > 1
    assert " ".join(parts).split() == row.partition("greedy")[2].split()


def test_a_flag_that_takes_one_value_says_so_when_given_twice(cli):
    outcome = cli("run", "fungi", "--games", 9, "--games=2", "-b", "random", "-b", "greedy")
    assert "--games takes one value, but was given 2 times. Only the last, 2," in outcome.err
    assert "--bot" not in outcome.err
