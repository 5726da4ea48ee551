"""Which database is meant. Kept apart from DuckDB, which is slow to import."""

from pathlib import Path

from simkit.names import shell_quote

DEFAULT_DB = Path("simkit.duckdb")


def db_flag(db: Path) -> str:
    """What a suggested command needs in order to find the same database."""
    if db.is_relative_to(here := Path.cwd()):
        db = db.relative_to(here)
    return "" if db == DEFAULT_DB else f" --db {shell_quote(db)}"
