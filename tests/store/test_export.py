import csv
from pathlib import Path

import polars as pl
import pytest

from simkit.store.export import VIEWS

NAME = '=HYPERLINK("x"), Grün'


@pytest.fixture(autouse=True)
def runs(cli):
    cli("run", "pilzfest", "--games", 1, "--jobs", 1)
    Path("odd.toml").write_text(f"game = 'fungi'\nset.cards.pan.name = '{NAME}'", "utf-8")
    cli("run", "odd.toml", "--games", 3, "--jobs", 1, "--name", "@mine")


@pytest.mark.parametrize(("form", "read"), [("parquet", pl.read_parquet), ("csv", pl.read_csv)])
def test_each_view_of_the_run_is_written_whole(cli, form, read):
    assert cli("export", 2, "--out", "it's here", "--format", form).status == 0
    for view in VIEWS:
        rows = cli("sql", f"FROM {view} WHERE run_id = 2", "--json").json
        written = read(f"it's here/{view}.{form}")
        assert (written.columns, len(written)) == (list(rows[0]), len(rows))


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
    def stopped_at_the_games(connection, rows, path):
        path.write_text("half")
        if path.stem == "games":
            raise KeyboardInterrupt

    monkeypatch.setattr("simkit.store.export._write_csv", stopped_at_the_games)
    assert cli("export", "--out", "out", "--format", "csv").status == 130
    assert not list(Path("out").iterdir())
