"""Opening a database to read or write, after checking that it is simkit's."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import duckdb

from simkit.errors import BadInput, SimkitError
from simkit.store.connections import (
    Connection,
    Connector,
    connect_to_read,
    connect_to_write,
    not_a_database_error,
    open_database,
)
from simkit.store.damage import raise_if_damaged
from simkit.store.migrations import FORMAT_VERSION, migrate, show_as_current


@contextmanager
def open_to_read(path: Path, connect: Connector = connect_to_read) -> Iterator[Connection]:
    """Open an existing database for the length of a `with` block.

    Args:
        path: The database.
        connect: `connect_to_read`, or `connect_for_user_sql` for a query that a user wrote.

    Yields:
        A read-only connection.

    Raises:
        BadInput: The file is missing, damaged, not simkit's, or of a newer format.
    """
    if not path.exists():
        raise BadInput(f"there is no database at {path}. `simkit run` makes one.")
    with open_database(path, connect) as connection:
        show_as_current(connection, _checked_format(connection, path))
        yield connection


@contextmanager
def open_to_write(path: Path, wait_seconds: float | None = None) -> Iterator[Connection]:
    """Open a database for one transaction, so that all of a `with` block is stored or none.

    Args:
        path: The database. Its file and tables are made if they are missing, and an older
            format is brought up to date in the same transaction.
        wait_seconds: How long to wait if another program has it open. None means the usual time.

    Yields:
        A connection on which the transaction has begun.

    Raises:
        SimkitError: The file cannot be opened or written, is not simkit's, or is of a newer format.
    """
    with open_database(path, connect_to_write, wait_seconds) as connection:
        try:
            connection.execute("BEGIN")
            if _has_no_tables(connection):
                connection.execute((files(__package__) / "schema.sql").read_text("utf-8"))
                connection.execute("INSERT INTO simkit_format VALUES (?)", [FORMAT_VERSION])
            migrate(connection, _checked_format(connection, path))
            yield connection
            connection.execute("COMMIT")
        except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
            raise_if_damaged(path, error)
            raise SimkitError(f"cannot write to {path}: {error}") from None


def is_blank(path: Path) -> bool:
    """Return whether the database at `path` is missing or has no tables yet."""
    if not path.exists():
        return True
    with open_database(path, connect_to_read) as connection:
        return _has_no_tables(connection)


def check_writable(path: Path) -> None:
    """Raise `BadInput` unless `path` is a simkit database, or one can be made there.

    The file is opened only for reading, so someone else's file or a damaged one is left untouched.
    """
    if not path.parent.is_dir():
        raise BadInput(f"cannot make {path}: there is no folder {path.parent}.")
    if path.exists():
        with open_database(path, connect_to_read) as connection:
            if not _has_no_tables(connection):
                _checked_format(connection, path)


def _has_no_tables(connection: Connection) -> bool:
    return not connection.execute("FROM information_schema.tables LIMIT 1").fetchall()


def _checked_format(connection: Connection, path: Path) -> int:
    """Return the version of the database's format, if it is one that this simkit reads."""
    try:
        [(version,)] = connection.execute("SELECT max(version) FROM simkit_format").fetchall()
    except duckdb.CatalogException:
        raise not_a_database_error(path) from None
    if version > FORMAT_VERSION:
        raise BadInput(
            f"{path} has format {version}, and this simkit reads up to {FORMAT_VERSION}. "
            "Upgrade simkit to open it."
        )
    return int(version)
