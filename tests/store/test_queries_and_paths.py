"""Any query comes back as a frame, and an odd name of a folder leaves no broken file."""

import os
from datetime import timedelta
from pathlib import Path

import pytest

import simkit

only_on_posix = pytest.mark.skipif(os.name != "posix", reason="Windows allows no such name")


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    db = tmp_path_factory.mktemp("store") / "simkit.duckdb"
    simkit.run("fungi", "random", games=3, jobs=1, db=db)
    return simkit.Store(db)


def test_repeated_column_names_are_numbered(store):
    joined = store.sql("FROM seats JOIN games ON seats.game_no = games.game_no")
    assert sorted(joined["game_no_1"]) == sorted(joined["game_no"]) == [1, 1, 2, 2, 3, 3]
    assert store.sql("SELECT 1 AS a, 2 AS a, 3 AS a_1").row(0) == (1, 2, 3)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("TIMESTAMP '2024-03-02 01:00:00.000001' - TIMESTAMP '2024-03-01'", timedelta(1, 3600, 1)),
        ("-INTERVAL 90 MINUTE", timedelta(minutes=-90)),
        ("NULL::INTERVAL", None),
        ("[INTERVAL 2 DAY]", "[2 days]"),
        ("{'wait': INTERVAL 2 DAY}", "{'wait': 2 days}"),
        ("{'interval': [1, 2]::INT[2]}", {"interval": [1, 2]}),
        ("union_value(a := 1)", "1"),
        ("'101'::BIT", "101"),
        ("12::BIGNUM", "12"),
    ],
)
def test_a_type_that_polars_lacks_is_converted(store, value, expected):
    assert store.sql(f'SELECT {value} AS "the ""value"""').to_dicts() == [{'the "value"': expected}]


@only_on_posix
@pytest.mark.parametrize("folder", ["~draft", "#1 [*] 100%20 it's {a}"])
def test_a_folder_may_have_marks_in_its_name(cli, folder):
    Path(folder).mkdir(parents=True)
    db = f"{folder}/why?.duckdb"
    for _ in range(2):
        assert cli("run", "fungi", "--games", 2, "--jobs", 1, "--db", db).status == 0
    assert simkit.Store(db).sql("SELECT count(*) FROM games").item() == 4
    assert [path for path in Path().rglob("*") if path.is_file()] == [Path(db)]
    assert cli("export", "--out", folder, "--db", db).status == 0


@only_on_posix
@pytest.mark.parametrize(
    ("folder", "mark"),
    [("a\\b", "backslash"), ("what now?", "question mark"), ("a?b=1/inner", "question mark")],
)
def test_a_mark_that_duckdb_misreads_is_named_and_nothing_is_written(cli, folder, mark):
    for each in (folder, "a/b"):
        Path(each).mkdir(parents=True)
    outcome = cli("run", "fungi", "--games", 2, "--jobs", 1, "--db", f"{folder}/games.duckdb")
    assert (outcome.status, mark in outcome.err) == (2, True)
    assert not list(Path().rglob("*.duckdb"))
