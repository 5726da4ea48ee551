"""Noticing that a database file is damaged, as by a copy that stopped half way."""

import re
from pathlib import Path

import duckdb

from simkit.errors import BadInput

# A DuckDB file is a header, followed by numbered blocks of one size.
HEADER_BYTES = 12_288
# A file shorter than this cannot be recognised as DuckDB's.
SIGNATURE_BYTES = 12
CUT_SHORT = "the end of the file is missing"
CORRUPTED = "a part of the file is not as it was written"

# Listing a large file's blocks takes a moment, and a report opens the file dozens of times.
_INTACT_FILES: set[tuple[Path, int, int]] = set()


class Damaged(BadInput):
    """A database file has been cut short or corrupted.

    Args:
        path: The file.
        how: What is wrong with it, as a clause.
    """

    def __init__(self, path: Path, how: str) -> None:
        super().__init__(path, how)

    def __str__(self) -> str:
        path, how = self.args
        return f"{path} is damaged: {how}. Restore it from a copy, or name another file with --db."


def raise_if_damaged(path: Path, error: Exception) -> None:
    """Raise `Damaged` if an error from DuckDB means that the database is damaged.

    Args:
        path: The database that was being opened, read or written.
        error: What was raised. Only its text tells damage from other failures.
    """
    if re.search(r"Corrupt (database|WAL) file: ", str(error)):
        raise Damaged(path, CORRUPTED) from None
    unread = re.search(r'Could not read (?:enough|all) bytes from file "(.*)":', str(error))
    if unread and Path(unread[1]).resolve() == path.resolve():
        raise Damaged(path, CUT_SHORT) from None


def check_length(connection: duckdb.DuckDBPyConnection, path: Path) -> None:
    """Raise `Damaged` if the file ends before a block that is in use.

    DuckDB notices that only when it reads the block, and would happily write after the gap.

    Args:
        connection: A connection whose current database is the file.
        path: The file.
    """
    stat = path.stat()
    state = (path.resolve(), stat.st_size, stat.st_mtime_ns)
    if state in _INTACT_FILES:
        return
    [(block_bytes, total_blocks)] = connection.execute(
        """SELECT block_size, total_blocks FROM pragma_database_size()
        WHERE database_name = current_database()"""
    ).fetchall()
    blocks_present = (stat.st_size - HEADER_BYTES) // block_bytes
    # DuckDB drops free blocks from the end but goes on counting them, so a whole file can be short.
    if blocks_present < total_blocks and blocks_present <= _last_used_block(connection):
        raise Damaged(path, CUT_SHORT)
    _INTACT_FILES.add(state)


def _last_used_block(connection: duckdb.DuckDBPyConnection) -> int:
    """Return the highest block number that holds data or metadata, or -1 if there is none."""
    tables = connection.execute(
        """SELECT table_name FROM duckdb_tables()
        WHERE database_name = current_database() AND starts_with(table_name, 'stored_')"""
    ).fetchall()
    blocks = connection.execute("SELECT max(block_id) FROM pragma_metadata_info()").fetchall()
    for (table,) in tables:
        blocks += connection.execute(
            """SELECT max(greatest(block_id, list_max(additional_block_ids)))
            FROM pragma_storage_info(?)""",
            [table],
        ).fetchall()
    return max((block for (block,) in blocks if block is not None), default=-1)
