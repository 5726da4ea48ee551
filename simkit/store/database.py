"""Opening a database briefly, and only if it is one of ours.

DuckDB lets one process write or several read, so everyone opens, works and closes, and waits a
little if the file is busy.
"""

import os
import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import duckdb

from simkit.errors import BadInput, SimkitError

FORMAT_VERSION = 1
PATIENCE_SECONDS = 10.0
RETRY_SECONDS = 0.02
# The oldest storage version, so that any DuckDB client from 1.0 on can read the views.
SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "storage_compatibility_version": "v1.0.0",
}

Connection = duckdb.DuckDBPyConnection


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    if not path.exists():
        raise BadInput(f"there is no database at {path}. `simkit run` makes one.")
    with closing(_connect(path, read_only=True)) as connection:
        _check_format(connection, path)
        yield connection


@contextmanager
def writing(path: Path, patience: float | None = None) -> Iterator[Connection]:
    """One transaction: all of it is stored, or none."""
    with closing(_connect(path, read_only=False, patience=patience)) as connection:
        try:
            connection.execute("SET threads = 1; BEGIN")
            if _has_no_tables(connection):
                connection.execute((files(__package__) / "schema.sql").read_text("utf-8"))
                connection.execute("INSERT INTO simkit_format VALUES (?)", [FORMAT_VERSION])
            _check_format(connection, path)
            yield connection
            connection.execute("COMMIT")
        except RuntimeError as error:
            # This is how DuckDB reports Ctrl-C during a statement.
            if "interrupted" in str(error):
                raise KeyboardInterrupt from None
            raise
        except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
            raise SimkitError(f"cannot write to {path}: {error}") from None


def is_blank(path: Path) -> bool:
    """Whether nothing has been stored there yet."""
    if not path.exists():
        return True
    with closing(_connect(path, read_only=True)) as connection:
        return _has_no_tables(connection)


def check_writable(path: Path) -> None:
    """Refuse someone else's file without so much as opening it for writing."""
    if not path.parent.is_dir():
        raise BadInput(f"cannot make {path}: there is no folder {path.parent}.")
    if not is_blank(path):
        with reading(path):
            pass


def _connect(path: Path, read_only: bool, patience: float | None = None) -> Connection:
    deadline = time.monotonic() + (patience or PATIENCE_SECONDS)
    is_new = not read_only and not path.exists()
    # The prefix stops DuckDB from opening a CSV or SQLite file as if it were a database.
    address = f"duckdb:{path.absolute()}"
    # DuckDB's own name for this folder would keep the prefix, and be the same for all readers.
    settings = SETTINGS | {"temp_directory": f"{path.absolute()}.{os.getpid()}.tmp"}
    while True:
        try:
            return duckdb.connect(address, read_only, settings)
        except duckdb.Error as error:
            holder = re.search(r"(?:lock is held|already open) in\s+(.*?\(PID \d+\))", str(error))
            if not holder and "Could not set lock" not in str(error):
                if is_new:
                    path.unlink(missing_ok=True)  # half a header, on a full disk
                raise _cannot_open(path, error) from None
            is_new = False
            if time.monotonic() > deadline:
                who = holder[1] if holder else "another program"
                raise SimkitError(
                    f"{path} is held by {who}. Close it there and try again."
                ) from None
        time.sleep(RETRY_SECONDS)


def _cannot_open(path: Path, error: duckdb.Error) -> BadInput:
    if path.is_dir() or "not a valid DuckDB" in str(error):
        return _not_ours(path)
    return BadInput(f"cannot open {path}: {error}")


def _not_ours(path: Path) -> BadInput:
    return BadInput(f"{path} is not a simkit database. Name another file with --db.")


def _has_no_tables(connection: Connection) -> bool:
    return not connection.execute("FROM information_schema.tables LIMIT 1").fetchall()


def _check_format(connection: Connection, path: Path) -> None:
    try:
        [(version,)] = connection.execute("SELECT max(version) FROM simkit_format").fetchall()
    except duckdb.CatalogException:
        raise _not_ours(path) from None
    if version > FORMAT_VERSION:
        raise BadInput(
            f"{path} has format {version}, and this simkit reads up to {FORMAT_VERSION}. "
            "Upgrade simkit to open it."
        )
