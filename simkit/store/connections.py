"""Connecting to a DuckDB file, and waiting for it if it is busy.

DuckDB lets one process write or several read. So every command holds the file only briefly: it
opens the file, does its work and closes it.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from threading import RLock
from typing import Any

import duckdb

from simkit.errors import BadInput, SimkitError
from simkit.files.writing import DISK_ERRORS, explain_os_errors
from simkit.names import counted
from simkit.store import locks
from simkit.store.damage import HEADER_BYTES, SIGNATURE_BYTES, check_length, raise_if_damaged

LOCK_WAIT_SECONDS = 10.0
RETRY_SECONDS = 0.02
# With less than this for each thread, DuckDB runs out of memory instead of spilling.
MEMORY_BYTES_PER_THREAD = 125_000_000
# A batch has too few of DuckDB's groups of rows to keep more threads than these busy.
MOST_WRITER_THREADS = 8
# Starting more threads to read a file that is smaller than this takes longer than they save.
SMALL_FILE_BYTES = 8_000_000
FULL_DISK_MESSAGES = ("Could not write", *map(os.strerror, DISK_ERRORS))
# The oldest storage version, so that any DuckDB client from 1.0 on can read the views.
SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "storage_compatibility_version": "v1.0.0",
}

Connection = duckdb.DuckDBPyConnection
Connector = Callable[[Path], AbstractContextManager[Connection]]

# Starting DuckDB takes six times as long as attaching a file to one that is running.
_IDLE_ENGINES: list[Connection] = []
# The system's lock on a file belongs to the whole process, so its threads must take turns.
_THREAD_LOCKS: dict[str, RLock] = {}


def connect_to_read(path: Path) -> AbstractContextManager[Connection]:
    """Return a context manager for a read-only connection to `path`."""
    return _attach(path, read_only=True)


@contextmanager
def connect_to_write(path: Path) -> Iterator[Connection]:
    """Yield a connection that can write to `path`."""
    with _folder_for_log(path), _attach(path, read_only=False) as connection:
        yield connection


def connect_for_user_sql(path: Path) -> AbstractContextManager[Connection]:
    """Return a context manager for a read-only connection to `path`, for a user's query.

    It has a DuckDB engine of its own, because such a query can change any setting.
    """
    settings = SETTINGS | {"temp_directory": str(_spill_folder(path))}
    # The prefix stops DuckDB from opening a CSV or SQLite file as if it were a database.
    return closing(duckdb.connect(f"duckdb:{path.absolute()}", read_only=True, config=settings))


def limit_memory(connection: Connection, most_bytes: int) -> None:
    """Keep the queries of a connection within some memory, on no more threads than fit in it.

    Args:
        connection: A connection from `connect_to_read`.
        most_bytes: The limit. What does not fit is spilled to disk.
    """
    threads = _at_most_threads(max(1, most_bytes // MEMORY_BYTES_PER_THREAD))
    connection.execute(f"{threads}; SET memory_limit = '{most_bytes:d}B'")


def _at_most_threads(most: int) -> str:
    return f"SET threads = least(current_setting('threads'), {most:d})"


@contextmanager
def open_database(
    path: Path, connect: Connector, wait_seconds: float | None = None
) -> Iterator[Connection]:
    """Wait until a file is free, and hold it open for the length of a `with` block.

    Args:
        path: The DuckDB file.
        connect: `connect_to_read`, `connect_to_write` or `connect_for_user_sql`.
        wait_seconds: How long to wait if another program has it open. None means
            `LOCK_WAIT_SECONDS`.

    Yields:
        The connection.

    Raises:
        SimkitError: The file stays busy, is damaged, or cannot be opened.
    """
    if "\\" in (whole := Path(os.path.realpath(path))).as_posix():
        raise BadInput(
            f"cannot use {whole}, as DuckDB takes a backslash in a name for a slash. Take it out "
            "of the name, or name a file elsewhere with --db."
        )
    try:
        with _THREAD_LOCKS.setdefault(os.path.realpath(path), RLock()), ExitStack() as stack:
            connection = _connect_when_free(path, connect, stack, wait_seconds)
            # A run opens the file to write every few seconds, and has always read it first.
            if connect is not connect_to_write:
                check_length(connection, path)
            yield connection
    except duckdb.Error as error:
        raise_if_damaged(path, error)
        raise
    except RuntimeError as error:
        # This is how DuckDB reports Ctrl-C during a statement.
        if "interrupted" in str(error):
            raise KeyboardInterrupt from None
        raise


def not_a_database_error(path: Path) -> BadInput:
    """Return the error that says that `path` is not a simkit database."""
    return BadInput(f"{path} is not a simkit database. Name another file with --db.")


def _connect_when_free(
    path: Path, connect: Connector, stack: ExitStack, wait_seconds: float | None
) -> Connection:
    deadline = time.monotonic() + (wait_seconds or LOCK_WAIT_SECONDS)
    is_new = connect is connect_to_write and not os.path.lexists(path)
    while True:
        try:
            return stack.enter_context(connect(path))
        except duckdb.ResourceInUseException:
            raise SimkitError(
                f"this program has {path} open already. Close that DuckDB connection first."
            ) from None
        except duckdb.Error as error:
            if not locks.may_be_busy(str(error), path) or time.monotonic() > deadline:
                # DuckDB makes the file before it finds that it has no lock, or no room.
                if is_new and path.is_file() and path.stat().st_size < HEADER_BYTES:
                    path.unlink()
                raise_if_damaged(path, error)
                raise _open_failure_error(path, str(error)) from None
        time.sleep(RETRY_SECONDS)


def _open_failure_error(path: Path, message: str) -> SimkitError:
    """Return the error that explains DuckDB's `message` about opening `path` to a user."""
    if locks.has_no_locks(message):
        return BadInput(
            f"{path} is on a file system that cannot lock files, as some network drives cannot, "
            "and a database needs locks. Name a file on a local disk with --db."
        )
    if holder := locks.find_lock_holder(message):
        return SimkitError(f"{path} is held by {holder}. Close it there and try again.")
    if locks.may_be_busy(message, path):
        return SimkitError(
            f"{path} seems to be held by another program. If so, close it there and try again. "
            f"DuckDB says: {message}"
        )
    if path.is_dir():
        return not_a_database_error(path)
    if "not a valid DuckDB" in message:
        if path.is_file() and (size := path.stat().st_size) < SIGNATURE_BYTES:
            return BadInput(
                f"{path} is not a simkit database, or is a damaged one: it has only "
                f"{counted(size, 'byte')}. Remove it, or name another file with --db."
            )
        return not_a_database_error(path)
    if any(sign in message for sign in FULL_DISK_MESSAGES):
        return SimkitError(f"cannot write to {path}: {message}")
    return BadInput(f"cannot open {path}: {message}")


@contextmanager
def _attach(path: Path, read_only: bool) -> Iterator[Connection]:
    """Attach the file to an idle DuckDB engine, or to a new one, and yield a connection.

    The engine is kept for reuse only if all went well and it has no spilt files to clear away.
    """
    spill = _spill_folder(path)
    access = "READ_ONLY" if read_only else "READ_WRITE"
    if not read_only:
        threads = f"RESET threads; {_at_most_threads(MOST_WRITER_THREADS)}"
    elif path.is_file() and path.stat().st_size < SMALL_FILE_BYTES:
        threads = "SET threads = 1"
    else:
        threads = "RESET threads"
    # Threads can share the writing of a table only if its rows need not stay in order.
    order = f"SET preserve_insertion_order = {read_only}"
    try:
        engine = _IDLE_ENGINES.pop()
    except IndexError:
        engine = duckdb.connect(config=SETTINGS)
    with ExitStack() as discard:
        discard.callback(engine.close)
        engine.execute(
            f"RESET memory_limit; {threads}; {order}; SET temp_directory = ?", [str(spill)]
        )
        engine.execute(f"ATTACH ? AS store (TYPE duckdb, {access})", [str(path.absolute())])
        with engine.cursor() as connection:
            yield connection.execute("USE store")
        # What was committed is safe in DuckDB's log, even if there is no room to tidy that up.
        with suppress(duckdb.Error):
            # An idle engine keeps no threads, as a fork of this process would hang on them.
            engine.execute("DETACH store; SET threads = 1")
            if not spill.exists():
                discard.pop_all()
                _IDLE_ENGINES.append(engine)


@contextmanager
def _folder_for_log(path: Path) -> Iterator[None]:
    """Keep the folder in which DuckDB logs its changes to `path`, for the length of a block.

    It puts ".wal" before the first question mark of a path. So a file in the folder "why?" has its
    log in "why.wal?". A log that a crash has left keeps that folder, and is found there again.
    """
    folder = str(Path(os.path.realpath(path)).parent)
    if "?" not in folder:
        yield
        return
    log_folder = Path(folder.replace("?", ".wal?", 1))
    with explain_os_errors(f"make {log_folder}, which DuckDB needs to write {path}"):
        log_folder.mkdir(parents=True, exist_ok=True)
    try:
        with NamedTemporaryFile(dir=log_folder):  # so that no other command finds it empty
            yield
    finally:
        with suppress(OSError):
            os.removedirs(log_folder)


def _spill_folder(path: Path) -> Path:
    """Return this process's folder for data that does not fit in memory.

    DuckDB's default folder would be shared by all the readers of the file.
    """
    return Path(f"{path.absolute()}.{os.getpid()}.tmp")
