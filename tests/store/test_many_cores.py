"""Reading on a machine with far more cores than this one."""

import pytest
from processes import ends_well, start

from simkit.store import connections, reader


def test_a_query_has_125_mb_for_each_thread_and_a_small_file_one(cli, monkeypatch, tmp_path):
    cli("run", "fungi", "--games", 1, "--jobs", 1)
    monkeypatch.setenv("SLURM_CPUS_ON_NODE", "64")
    monkeypatch.setattr(connections, "_IDLE_ENGINES", [])
    monkeypatch.setattr(reader, "BASE_MEMORY_BYTES", 500_000_000)
    db, threads = tmp_path / "simkit.duckdb", "SELECT current_setting('threads')"
    assert reader.query(db, threads).item() == 1
    monkeypatch.setattr(connections, "SMALL_FILE_BYTES", db.stat().st_size)
    assert reader.query(db, threads).item() == 4


@pytest.mark.long
@pytest.mark.many_games
def test_a_large_run_is_read_with_64_cores(cli, monkeypatch):
    cli("run", "fungi", "-b", "random", "--games", 30_000)
    monkeypatch.setenv("SLURM_CPUS_ON_NODE", "64")
    for command in ("show cards", "report", "export --out out"):
        ends_well(start(".", *command.split()))
