"""Writing a run's views as files."""

import glob
import os
from contextlib import ExitStack
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from simkit.errors import BadInput, SimkitError, resolve_name
from simkit.files.write_errors import explain_os_errors
from simkit.files.writing import make_folder
from simkit.store.connections import Connection, limit_memory
from simkit.store.damage import raise_if_damaged
from simkit.store.database import open_to_read
from simkit.store.reader import StoredRun

VIEW_ORDERS = {
    "runs": "run_id",
    "variants": "variant",
    "cards": "variant, card",
    "games": "game_no",
    "seats": "game_no, seat",
    "actions": "game_no, step",
    "card_events": "ALL",
}
VIEWS_BY_GAME = ("games", "seats", "actions", "card_events")
FORMATS = ("parquet", "csv")
MOST_MEMORY_BYTES = 300_000_000
ROWS_PER_PART = 500_000


def export(run: StoredRun, folder: Path, file_format: str) -> list[Path]:
    """All the files or none, so that half an export is never taken for a whole one."""
    suffix = resolve_name("format", file_format, FORMATS)
    paths = [folder / f"{view}.{suffix}" for view in VIEW_ORDERS]
    for path in paths:
        if os.path.lexists(path):
            raise BadInput(f"{path} is already there. Name another folder with --out.")
    make_folder(folder)
    write = _write_csv if suffix == "csv" else _write_parquet
    with open_to_read(run.path) as connection, ExitStack() as undo:
        limit_memory(connection, MOST_MEMORY_BYTES)
        for path in paths:
            undo.callback(path.unlink, missing_ok=True)
        try:
            for view, path in zip(VIEW_ORDERS, paths, strict=True):
                with (
                    explain_os_errors(f"write to {folder}"),
                    TemporaryDirectory(prefix=".simkit-", dir=folder) as scratch,
                ):
                    write(connection, _in_order(connection, run, view, Path(scratch)), path)
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise_if_damaged(run.path, error)
            raise SimkitError(f"cannot write to {folder}: {error}") from None
        undo.pop_all()
    return paths


def _in_order(connection: Connection, run: StoredRun, view: str, scratch: Path) -> str:
    """A FROM clause that gives the run's rows of a view in order.

    Sorting holds all its rows at once, so a large view is sorted some games at a time into files
    in the scratch folder. Reading those one after another takes little memory.
    """
    rows = f"FROM {view} WHERE run_id = {run.run_id:d}"
    order = f"ORDER BY {VIEW_ORDERS[view]}"
    if view not in VIEWS_BY_GAME:
        return f"{rows} {order}"
    [(count, games)] = connection.execute(f"SELECT count(*), max(game_no) {rows}").fetchall()
    if count <= ROWS_PER_PART:
        return f"{rows} {order}"
    step = ceil(games * ROWS_PER_PART / count)
    parts = []
    for before in range(0, games, step):
        parts.append(scratch.absolute() / f"{before}.parquet")
        some_games = f"game_no > {before:d} AND game_no <= {before + step:d}"
        _write_parquet(connection, f"{rows} AND {some_games} {order}", parts[-1])
    # DuckDB reads these names as patterns, and would take a folder called run_id=7 for a column.
    connection.execute("SET VARIABLE parts = ?", [[glob.escape(str(part)) for part in parts]])
    return "FROM read_parquet(getvariable('parts'), hive_partitioning = false)"


def _write_parquet(connection: Connection, rows: str, path: Path) -> None:
    connection.execute(f"COPY ({rows}) TO ? (FORMAT parquet)", [str(path.absolute())])


def _write_csv(connection: Connection, rows: str, path: Path) -> None:
    """For spreadsheets: a byte order mark saves umlauts, and a quote disarms formulas."""
    relation = connection.sql(rows)
    header = "\ufeff" + ",".join(relation.columns) + "\n"
    if not relation.limit(1).fetchall():
        path.write_bytes(header.encode())
        return
    cells = [
        rf"regexp_replace({name}, '^([=+@\t\r-])', '''\1')" if str(kind) == "VARCHAR" else name
        for name, kind in zip((f'"{c}"' for c in relation.columns), relation.types, strict=True)
    ]
    connection.execute(
        f"COPY (SELECT {', '.join(cells)} FROM ({rows})) "
        "TO $path (FORMAT csv, HEADER false, PREFIX $header, SUFFIX $end)",
        {"path": str(path.absolute()), "header": header, "end": "\n"},
    )
