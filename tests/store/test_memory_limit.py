"""Queries that outgrow their memory."""

import os
from pathlib import Path

import pytest

from simkit.errors import SimkitError
from simkit.store import reader

DB = Path("simkit.duckdb")
ROWS = 4_000_000
LARGE = f"SELECT count(*) AS n FROM (SELECT range FROM range({ROWS}) GROUP BY ALL)"
SMALL_MEMORY = 60_000_000


@pytest.fixture(autouse=True)
def little_memory(stored_by, monkeypatch):
    stored_by(("run", "fungi", "--games", 2, "--jobs", 1))
    monkeypatch.setattr(reader, "BASE_MEMORY_BYTES", SMALL_MEMORY)


def test_a_large_query_spills_and_leaves_nothing_behind():
    assert reader.query(DB, f"SET threads = 1; {LARGE}").item() == ROWS
    assert list(Path().iterdir()) == [DB]


def test_a_users_large_query_spills(cli):
    sql = f"SET threads = 1; SET memory_limit = '{SMALL_MEMORY}B'; {LARGE}"
    assert cli("sql", sql, "--json").json == [{"n": ROWS}]


def test_having_nowhere_to_spill_is_said():
    Path(f"{DB}.{os.getpid()}.tmp").touch()
    with pytest.raises(SimkitError, match=r"cannot read simkit\.duckdb: .*\.tmp"):
        reader.query(DB, f"SET threads = 1; {LARGE}")
