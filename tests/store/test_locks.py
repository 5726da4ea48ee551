"""Failures to lock that only other systems have, acted out with DuckDB's messages."""

import errno
import os
from pathlib import Path

import duckdb
import pytest

from simkit.store import connections

RUN = ("run", "fungi", "--games", 1, "--jobs", 1)


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP])
def test_a_file_system_with_no_locks_is_named_and_keeps_no_empty_file(cli, monkeypatch, code):
    def no_locks(path, read_only):
        path.touch()
        raise duckdb.IOException(
            f'IO Error: Could not set lock on file "{path}": {os.strerror(code)}'
        )

    monkeypatch.setattr(connections, "_attach", no_locks)
    outcome = cli(*RUN)
    assert (outcome.status, "cannot lock files" in outcome.err) == (2, True)
    assert not list(Path().iterdir())


def test_on_windows_a_file_that_was_just_released_is_tried_again(cli, monkeypatch):
    cli(*RUN)
    attached = connections._attach

    def busy_once(path, read_only):
        monkeypatch.setattr(connections, "_attach", attached)
        raise duckdb.IOException(
            f'IO Error: Cannot open file "{path}": Der Prozess kann nicht auf die Datei zugreifen.'
        )

    monkeypatch.setattr(connections, "_attach", busy_once)
    monkeypatch.setattr("simkit.store.locks.IS_WINDOWS", True)
    assert len(cli("runs", "--json").json) == 1
