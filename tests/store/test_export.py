"""Exporting a run as Parquet and CSV files."""

import csv
import os
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from processes import start

from simkit.store.db_path import DEFAULT_DB
from simkit.store.export import VIEW_ORDERS
from simkit.store.reader import query

NAME = '=HYPERLINK("x"), Grün'


@pytest.fixture(autouse=True)
def runs(stored_by):
    Path("odd.toml").write_text(f"game = 'fungi'\nset.cards.pan.name = '{NAME}'", "utf-8")
    stored_by(
        ("run", "pilzfest", "--games", 1, "--jobs", 1),
        ("run", "odd.toml", "--games", 3, "--jobs", 1, "--name", "@mine"),
    )


@pytest.mark.parametrize(("form", "read"), [("parquet", pl.read_parquet), ("csv", pl.read_csv)])
def test_each_view_of_the_run_is_written_whole(cli, form, read):
    assert cli("export", 2, "--out", "it's here", "--format", form).status == 0
    for view in VIEW_ORDERS:
        rows = cli("sql", f"FROM {view} WHERE run_id = 2", "--json").json
        written = read(f"it's here/{view}.{form}")
        assert (written.columns, len(written)) == (list(rows[0]), len(rows))


def test_parquet_has_the_rows_and_types_of_each_view_in_order(cli):
    assert cli("export", 1, "--out", "out").status == 0
    for view, order in VIEW_ORDERS.items():
        rows = query(DEFAULT_DB, f"FROM {view} WHERE run_id = 1 ORDER BY {order}")
        assert_frame_equal(pl.read_parquet(f"out/{view}.parquet"), rows)


def test_a_name_is_never_a_formula_in_csv_and_is_unchanged_in_parquet(cli):
    for form in ("csv", "parquet"):
        cli("export", "--out", "out", "--format", form)
    assert NAME in pl.read_parquet("out/card_events.parquet")["card"]
    for view, column, expected in (("card_events", "card", NAME), ("runs", "name", "@mine")):
        with Path(f"out/{view}.csv").open(encoding="utf-8-sig", newline="") as file:
            assert f"'{expected}" in [row[column] for row in csv.DictReader(file)]


def test_no_file_is_replaced(cli):
    Path("games.parquet").write_text("mine")
    outcome = cli("export", "--out", ".")
    assert (outcome.status, [*Path().glob("*.parquet")]) == (2, [Path("games.parquet")])


def test_an_export_that_is_stopped_leaves_no_file(cli, monkeypatch):
    def stopped_at_the_games(parts, file):
        file.write(b"half")
        if Path(file.name).stem == "games":
            raise KeyboardInterrupt

    monkeypatch.setattr("simkit.store.export._write_csv", stopped_at_the_games)
    assert cli("export", "--out", "out", "--format", "csv").status == 130
    assert not list(Path("out").iterdir())


KILLED_AT_THE_GAMES = """
import os, simkit, simkit.store.export as module

def write(parts, file):
    file.write(b"half")
    if file.name.endswith("games.csv"):
        os._exit(9)

module._write_csv = write
simkit.Run().export("out", "csv")
"""


def test_an_export_that_is_killed_leaves_no_table_and_can_be_run_again(cli):
    assert subprocess.run([sys.executable, "-c", KILLED_AT_THE_GAMES]).returncode == 9
    assert not list(Path("out").glob("*.csv"))
    assert cli("export", "--out", "out", "--format", "csv").status == 0
    assert {path.name for path in Path("out").iterdir()} == {f"{view}.csv" for view in VIEW_ORDERS}


@pytest.mark.parametrize(
    "command",
    ["run fungi --log games", "whatif fungi -b random --set cards.morel.points=8"],
)
def test_a_view_with_no_rows_is_written_as_its_header(cli, command):
    assert cli(*command.split(), "--games", 4, "--jobs", 1).status == 0
    assert cli("export", "--out", "out", "--format", "csv").status == 0
    assert Path("out/actions.csv").read_text("utf-8-sig") == (
        "run_id,game_no,step,turn,seat,action,card,score,details,code\n"
    )


@pytest.mark.parametrize("form", ["parquet", "csv"])
def test_a_view_that_is_sorted_in_parts_gives_the_same_file(cli, monkeypatch, form):
    read = pl.read_csv if form == "csv" else pl.read_parquet
    cli("export", "--out", "whole", "--format", form)
    monkeypatch.setattr("simkit.store.sorted_rows.ROWS_PER_PART", 2)
    assert cli("export", "--out", "run_id=7 [a]", "--format", form).status == 0
    assert len(list(Path("run_id=7 [a]").iterdir())) == len(VIEW_ORDERS)
    for whole in Path("whole").iterdir():
        assert read(Path("run_id=7 [a]", whole.name).read_bytes()).equals(read(whole))


@pytest.mark.long
@pytest.mark.many_games
@pytest.mark.skipif(sys.platform != "linux", reason="reads peak memory as Linux gives it")
@pytest.mark.parametrize("form", ["parquet", "csv"])
def test_memory_does_not_grow_with_the_run(cli, form):
    peaks = []
    for games in (10_000, 40_000):
        cli("run", "fungi", "-b", "random", "--games", games)
        with start(".", "export", "--out", games, "--format", form) as child:
            _, status, usage = os.wait4(child.pid, 0)
        assert status == 0
        peaks.append(usage.ru_maxrss)
    assert peaks[1] < 1.4 * peaks[0]
