"""A database of each released format. These files are never written again.

Each has these runs: Fungi with three bots; Pilzfest with a variant and the automata; a ban with
`--log games`; and half of the same plan as the first.
"""

import gzip
import json
from pathlib import Path

import pytest
from playing import VIEWS, rows

from simkit.store.database import FORMAT_VERSION
from simkit.store.reader import open_run

FORMATS = Path(__file__).with_name("formats")
DB = Path("simkit.duckdb")


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def counts(request, cli):
    """Unpacks the database, and gives the rows that each view had when it was written."""
    DB.write_bytes(gzip.decompress((FORMATS / f"{request.param}.duckdb.gz").read_bytes()))
    return json.loads((FORMATS / f"{request.param}.json").read_text())


def test_it_opens_whole_and_gives_a_report(cli, counts):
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
