"""The default database, and the flag that names another.

This is kept apart from the modules that import DuckDB, which is slow to import.
"""

from pathlib import Path

from simkit.names import shell_quote

DEFAULT_DB = Path("simkit.duckdb")
TRIALS_MARK = ".trials-"  # in the name of a database that holds the games of a search


def db_flag(db: Path) -> str:
    """Return the text to add to a suggested command so that it uses the database `db`.

    >>> db_flag(Path("other.duckdb")), db_flag(DEFAULT_DB)
    (' --db other.duckdb', '')
    """
    here = Path.cwd()
    if db.is_relative_to(here):
        db = db.relative_to(here)
    return "" if db == DEFAULT_DB else f" --db {shell_quote(db)}"
