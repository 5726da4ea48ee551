"""Whatever SQL a user typed. The database cannot be changed through it."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, TypeVar

import duckdb
import polars as pl

from simkit.errors import BadInput
from simkit.store.connections import RETRY_SECONDS, connect_for_user_sql
from simkit.store.damage import raise_if_damaged
from simkit.store.database import open_to_read

T = TypeVar("T")

Result = duckdb.DuckDBPyRelation | None


def user_sql_as_rows(path: Path, sql: str, most_rows: int | None = None) -> list[dict[str, Any]]:
    def as_json(result: Result) -> list[Any]:
        if result is None:
            return []
        if most_rows is not None:
            result = result.limit(most_rows)
        # DuckDB has a JSON form for every type of its own, which polars and Python have not.
        return result.set_alias("simkit_row").project("to_json(simkit_row)").fetchall()

    return [json.loads(row, parse_constant=lambda _: None) for (row,) in _ask(path, sql, as_json)]


def user_sql_as_frame(path: Path, sql: str) -> pl.DataFrame:
    return _ask(path, sql, pl.DataFrame)


def _ask(path: Path, sql: str, fetch: Callable[[Result], T]) -> T:
    """In another thread, as one that waits for DuckDB's own threads is deaf to Ctrl-C."""
    with open_to_read(path, connect_for_user_sql) as connection, ThreadPoolExecutor(1) as aside:
        answer = aside.submit(lambda: fetch(connection.sql(sql)))
        try:
            return answer.result()
        except duckdb.Error as error:
            raise_if_damaged(path, error)
            raise BadInput(f"the query failed. {error}") from None
        finally:
            while not wait([answer], RETRY_SECONDS).done:
                connection.interrupt()
