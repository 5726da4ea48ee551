"""Running SQL that a user wrote. It cannot change the database."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, TypeVar

import duckdb
import polars as pl
from duckdb.sqltypes import DuckDBPyType

from simkit.errors import BadInput
from simkit.store.connections import RETRY_SECONDS, connect_for_user_sql
from simkit.store.damage import raise_if_damaged
from simkit.store.database import open_to_read

T = TypeVar("T")

Result = duckdb.DuckDBPyRelation | None

NESTED_TYPES = {"list", "array", "struct", "tuple", "map"}
# polars refuses these types of DuckDB's, or shows their bytes.
FOREIGN_TYPES = {"interval", "union", "bit", "bignum", "variant"}


def user_sql_as_rows(path: Path, sql: str, most_rows: int | None = None) -> list[dict[str, Any]]:
    """Run a user's query, and return its rows as dictionaries of JSON values.

    Args:
        path: The database.
        sql: The query.
        most_rows: The greatest number of rows to return, or None for all of them.

    Raises:
        BadInput: The query failed.
    """

    def as_json(result: Result) -> list[Any]:
        if result is None:
            return []
        if most_rows is not None:
            result = result.limit(most_rows)
        # DuckDB has a JSON form for every type of its own, which polars and Python have not.
        return result.set_alias("simkit_row").project("to_json(simkit_row)").fetchall()

    rows = _run_query(path, sql, as_json)
    return [json.loads(row, parse_constant=lambda _: None) for (row,) in rows]


def user_sql_as_frame(path: Path, sql: str) -> pl.DataFrame:
    """Run the user's query `sql` on the database at `path`, and return its rows as a frame.

    Raises:
        BadInput: The query failed.
    """
    return _run_query(path, sql, _as_frame)


def _as_frame(result: Result) -> pl.DataFrame:
    """Return `result` with repeated names numbered, and only such types as polars has.

    An interval becomes a duration, and any other foreign type becomes text.
    """
    if result is None:
        return pl.DataFrame()
    result = result.project("*")  # DuckDB numbers the repeated names of a subquery
    columns, intervals = [], []
    for number, (name, kind) in enumerate(zip(result.columns, result.types, strict=True), 1):
        column = duckdb.SQLExpression(f"#{number}")
        if kind.id == "interval":
            column = duckdb.FunctionExpression("epoch_us", column)
            intervals.append(number - 1)
        elif _is_foreign(kind):
            column = column.cast(duckdb.sqltypes.VARCHAR)
        columns.append(column.alias(name))
    frame = pl.DataFrame(result.select(*columns))
    return frame.with_columns(pl.nth(intervals).cast(pl.Duration("us")))


def _is_foreign(kind: object) -> bool:
    if not isinstance(kind, DuckDBPyType):  # the size of an array is among its children
        return False
    if kind.id in NESTED_TYPES:
        return any(_is_foreign(child) for _, child in kind.children)
    return kind.id in FOREIGN_TYPES


def _run_query(path: Path, sql: str, fetch: Callable[[Result], T]) -> T:
    """Run `sql`, and return what `fetch` makes of its result.

    It runs in another thread, because a thread that waits for DuckDB does not notice Ctrl-C.
    """
    with open_to_read(path, connect_for_user_sql) as connection, ThreadPoolExecutor(1) as executor:
        future = executor.submit(lambda: fetch(connection.sql(sql)))
        try:
            return future.result()
        except duckdb.Error as error:
            raise_if_damaged(path, error)
            raise BadInput(f"the query failed. {error}") from None
        finally:
            while not wait([future], RETRY_SECONDS).done:
                connection.interrupt()
