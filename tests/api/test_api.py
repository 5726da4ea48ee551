import ast
from pathlib import Path

import polars as pl
import pytest

import simkit

TOPICS = ("cards", "traits", "seats", "automata", "pace", "advice", "ratings", "head-to-head")


def test_each_analysis_has_the_rows_that_show_prints(cli):
    flags = {"players": 2, "automata": ("none", "green"), "set": {"boards": 1}, "jobs": 1}
    run = simkit.run("pilzfest", ("greedy", "novice"), games=40, **flags)
    for topic in TOPICS:
        frame = getattr(run, topic.replace("-", "_"))()
        assert frame.to_dicts() == cli("show", topic, "--json").json


def test_a_store(cli):
    first = simkit.run("fungi", games=3, name="first", db="my.duckdb", jobs=1)
    store = simkit.Store("my.duckdb")
    assert store.run("FIRST").results().equals(first.results())
    assert store.sql("SELECT count(*) AS seats FROM seats").equals(pl.DataFrame({"seats": [6]}))
    assert store.resume("first").games == 3
    assert first.replay(2).startswith("Fungi, run 'first', game 2")
    assert first.report("report").exists()
    assert pl.read_parquet(first.export("tables")[3]).height == 3
    store.delete(first.run_id)
    assert store.runs().is_empty()


@pytest.mark.many_games
def test_each_study_is_its_command(cli):
    flags, few = ("--games", 200, "--jobs", 1, "--json"), {"games": 200, "jobs": 1, "db": "api.db"}
    bans = simkit.ban("fungi", ["pan"], **few).bans()
    assert bans.to_dicts() == cli("ban", "fungi", "pan", *flags).json["bans"]
    ranking = simkit.sweep("fungi", {"sticks": [0, 9]}, **few).ranking
    assert (
        ranking.to_dicts() == cli("sweep", "fungi", "--vary", "sticks=0,9", *flags).json["ranking"]
    )
    tuned = simkit.tune("fungi", "novice", check_games=8, out="api.toml", **few)
    assert (
        tuned.gains[0].after
        == cli("tune", "fungi", "novice", "--check-games", 8, *flags).json["after"]
    )
    assert Path("api.toml").read_text() == Path("novice-tuned.toml").read_text()
    assert simkit.balance("fungi", **few).changes == []
    short = few | {"games": 2000, "set": {"boards": 1}}
    hard = simkit.calibrate("pilzfest", 5, check_games=8, out="hard.csv", **short)
    assert hard.changes
    assert simkit.run("pilzfest", rules="hard.csv", automata="calibrated", **few).games == 200


def test_bad_input_raises_and_writes_nothing(cli):
    with pytest.raises(simkit.BadInput, match="Did you mean 'players'"):
        simkit.run("fungi", player=2)
    assert not list(Path().iterdir())


def test_every_exported_name_is_there():
    stub = ast.parse(Path(simkit.__file__).with_suffix(".pyi").read_text())
    assert all(hasattr(simkit, name.asname) for line in stub.body for name in line.names)
