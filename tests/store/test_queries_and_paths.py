"""Any query comes back as a frame, and an odd name of a folder leaves no broken file."""

import os
import subprocess
import sys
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
@pytest.mark.parametrize("folder", ["~draft", "#1 [*] 100%20 it's {a}", "what now?", "a?b=1/in"])
def test_a_folder_may_have_marks_in_its_name(cli, folder):
    Path(folder).mkdir(parents=True)
    db = f"{folder}/why?.duckdb"
    for _ in range(2):
        assert cli("run", "fungi", "--games", 2, "--jobs", 1, "--db", db).status == 0
    assert simkit.Store(db).sql("SELECT count(*) FROM games").item() == 4
    assert [path for path in Path().rglob("*") if path.is_file()] == [Path(db)]
    assert not list(Path().glob("*.wal*"))
    assert cli("export", "--out", folder, "--db", db).status == 0


@only_on_posix
def test_a_crash_in_a_folder_with_a_question_mark_loses_nothing_that_was_committed(cli):
    Path("why?").mkdir()
    run = simkit.run("fungi", "random", games=2, jobs=1, db="why?/a.duckdb")
    crash = """import os, pathlib
from simkit.store.connections import connect_to_write
with connect_to_write(pathlib.Path("why?/a.duckdb")) as connection:
    connection.execute("UPDATE stored_runs SET name = 'renamed'")
    os._exit(0)"""
    subprocess.run([sys.executable, "-c", crash], check=True)
    assert simkit.Run("why?/a.duckdb", "renamed").run_id == run.run_id
    assert simkit.run("fungi", "random", games=2, jobs=1, db="why?/a.duckdb").run_id == 2


@only_on_posix
def test_a_backslash_is_named_and_nothing_is_written(cli):
    for each in ("a\\b", "a/b"):
        Path(each).mkdir(parents=True)
    outcome = cli("run", "fungi", "--games", 2, "--jobs", 1, "--db", "a\\b/games.duckdb")
    assert (outcome.status, "backslash" in outcome.err) == (2, True)
    assert not list(Path().rglob("*.duckdb"))
