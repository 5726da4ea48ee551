"""A database of each released format. These files are never written again.

Each has these runs: Fungi with three bots; Pilzfest with a variant and the automata; a ban with
`--log games`; and half of the same plan as the first. From format 3 on, the second
run also has a sheet of real games. From format 5 on, there is a short run of `judge` too.
"""

import gzip
import json
import re
from itertools import cycle
from pathlib import Path

import duckdb
import polars as pl
import pytest
from playing import VIEWS, rows

from simkit.answers.drawing import draw_png_and_svg
from simkit.store.database import FORMAT_VERSION, open_to_write
from simkit.store.reader import find_runs_with_plan, open_run, query

FORMATS = Path(__file__).with_name("formats")
DB = Path("simkit.duckdb")
DRAWN = {}


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def counts(request, cli):
    """Unpacks the database, and gives the rows that each view had when it was written."""
    DB.write_bytes(gzip.decompress((FORMATS / f"{request.param}.duckdb.gz").read_bytes()))
    return json.loads((FORMATS / f"{request.param}.json").read_text())


def draw_once(chart, name):
    """The formats hold the same runs, so most of their charts are the same."""
    key = (repr(chart), name)
    if key not in DRAWN:
        DRAWN[key] = draw_png_and_svg(chart, name)
    return DRAWN[key]


def test_it_opens_whole_and_gives_a_report(cli, counts, monkeypatch):
    monkeypatch.setattr("simkit.report.files.draw_png_and_svg", draw_once)
    for view, count in counts.items():
        assert cli("sql", f"SELECT count(*) AS n FROM {view}", "--json").json == [{"n": count}]
    page = Path(cli("report", 1, 2, 3, 4, "--json").json["page"])
    figures = json.loads(page.with_name("report.json").read_text())["runs"]
    assert all((figures[0]["ratings"], figures[1]["automata"], figures[2]["bans"]))


def test_every_game_replays(cli, counts):
    for game in cli("sql", "SELECT run_id, game_no FROM games", "--json").json:
        outcome = cli("replay", *game.values())
        assert outcome.status == 0, outcome.err


def test_its_unfinished_run_resumes_to_the_games_of_the_finished_one(cli, counts):
    assert cli("resume", 4, "--jobs", 1).status == 0
    for view in VIEWS:
        assert rows(open_run(DB, 4), view) == rows(open_run(DB, 1), view)


@pytest.mark.parametrize("is_resumed", [False, True])
def test_its_log_is_exported_as_the_views_show_it(cli, counts, is_resumed):
    if is_resumed:  # the log of an old format is then in both the old tables and the new
        cli("resume", 4, "--jobs", 1)
    assert cli("export", 4, "--out", "out").status == 0
    for view in ("actions", "card_events"):
        shown = query(DB, f"FROM {view} WHERE run_id = 4 ORDER BY ALL")
        assert pl.read_parquet(f"out/{view}.parquet").rows() == shown.rows() != []


def test_it_takes_a_sheet_of_real_games(cli, counts):
    Path("games.csv").write_text("game,player,seat,score\n1,Ann,1,30\n1,Bo,2,20\n")
    assert cli("playtests", "games.csv", 1).status == 0
    found = cli("sql", "SELECT count(*) AS n FROM playtests", "--json").json
    assert found == [{"n": counts.get("playtests", 0) + 2}]


def unpack_format_1():
    DB.write_bytes(gzip.decompress((FORMATS / "1.duckdb.gz").read_bytes()))
    return DB.read_bytes()


def as_another_client_sees(sql):
    with duckdb.connect(DB, read_only=True) as connection:
        return connection.sql(sql).fetchall()


def test_reading_format_1_shows_the_new_columns_and_leaves_the_file_alone(cli):
    before = unpack_format_1()
    DB.chmod(0o444)
    alone = "SELECT count(*) AS n FROM seats WHERE team = seat AND role IS NULL"
    assert cli("sql", alone, "--json").json == [{"n": 44}]
    for command in (("show", "seats", 1), ("replay", 1, 1), ("export", 1, "--out", "out")):
        assert cli(*command).status == 0
    assert DB.read_bytes() == before


@pytest.mark.parametrize("command", [("resume", 4, "--jobs", 1), ("delete", 4)])
def test_writing_to_format_1_migrates_it_and_keeps_its_rows(cli, command):
    unpack_format_1()
    seats = "FROM seats WHERE run_id < 4 ORDER BY ALL"
    before = as_another_client_sees(seats)
    assert cli(*command).status == 0
    assert as_another_client_sees("FROM simkit_format") == [(FORMAT_VERSION,)]
    assert as_another_client_sees(seats) == [(*row, row[2], None) for row in before]
    columns = """SELECT table_name, column_name, data_type FROM duckdb_columns()
        WHERE NOT internal AND NOT ends_with(table_name, '_before_format_4')"""
    migrated = as_another_client_sees(columns)
    DB.unlink()
    with open_to_write(DB):
        pass
    assert sorted(migrated) == sorted(as_another_client_sees(columns))


def test_a_migration_keeps_every_row_of_the_log_and_a_deletion_removes_them(cli, counts):
    logs = [f"FROM {view} WHERE run_id < 4 ORDER BY ALL" for view in ("actions", "card_events")]
    before = [as_another_client_sees(sql) for sql in logs]
    assert cli("delete", 4).status == 0
    assert [as_another_client_sees(sql) for sql in logs] == before
    tables = as_another_client_sees("SELECT table_name FROM duckdb_tables()")
    for (table,) in tables:
        if table != "simkit_format":
            assert as_another_client_sees(f"FROM {table} WHERE run_id = 4") == []


def test_a_write_that_fails_leaves_format_1_unmigrated(cli):
    unpack_format_1()
    with pytest.raises(KeyboardInterrupt), open_to_write(DB):
        raise KeyboardInterrupt
    assert as_another_client_sees("FROM simkit_format") == [(1,)]
    assert len(as_another_client_sees("DESCRIBE stored_seats")) == 7


def test_a_study_finds_the_runs_of_an_older_format_by_their_plans(counts):
    for run_id in (1, 2, 3):
        found = find_runs_with_plan(DB, open_run(DB, run_id).plan)
        assert run_id in [run.run_id for run in found]


@pytest.mark.many_games
def test_the_edits_that_judge_stored_in_format_4_were_not_confirmed_and_are_not_shown(cli):
    cli(
        "judge",
        "fungi",
        "-b",
        "greedy",
        "--set",
        "cards.porcini.points=30",
        "--games",
        900,
        "--jobs",
        1,
    )
    judging = {"cards": ["Porcini"], "question": "0", "measure": "dealt", "columns": ["points"]}
    judging |= {"locked": [], "check_run": None, "other_games": 0}
    judging["suggestions"] = [{"card": "Porcini", "column": "points", "old": 30, "new": 17}]
    with duckdb.connect(DB) as connection:
        [(config,)] = connection.sql("SELECT config FROM runs").fetchall()
        config = json.dumps(json.loads(config) | {"judging": judging})
        connection.execute("UPDATE stored_runs SET config = ?", [config])
    said = " ".join(cli("show", "cards").out.split())
    assert "Porcini is strong" in said
    assert "It has no edit, as this run has no finished search for one." in said


def test_format_1_replays_an_effect_that_was_stored_with_a_dash_before_its_amount(cli):
    unpack_format_1()
    expected = cli("replay", 2, 1).out
    plan = open_run(DB, 2).plan.model_dump(mode="json")
    cards = plan["variants"][0]["sheets"]["cards"]
    for card, dash in zip(cards, cycle([" \u2013 ", " \u2014 ", " \u2212"])):
        card["effect"] = re.sub(r" (?=\d)", dash, card["effect"])
    cards[0]["effect"] += " + unmodelled: lose 1\u20132 insects"
    with duckdb.connect(DB) as connection:
        connection.execute("UPDATE stored_runs SET config = ? WHERE run_id = 2", [json.dumps(plan)])
    replayed = cli("replay", 2, 1)
    assert (replayed.status, replayed.out) == (0, expected), replayed.err
    assert open_run(DB, 2).plan.base.sheets["cards"][0].effect.endswith("1\u20132 insects")
