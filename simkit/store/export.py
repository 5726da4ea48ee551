"""Writing a run's views as files."""

import glob
import os
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from simkit.errors import BadInput, SimkitError, resolve_name
from simkit.files.writing import drafts_folder, explain_os_errors, make_folder, publish_new
from simkit.store.connections import Connection, limit_memory
from simkit.store.damage import raise_if_damaged
from simkit.store.database import open_to_read
from simkit.store.reader import StoredRun, query

# The views to export, and the order of each one's rows.
VIEW_ORDERS = {
    "runs": "run_id",
    "variants": "variant",
    "cards": "variant, card",
    "games": "game_no",
    "seats": "game_no, seat",
    "actions": "game_no, step",
    "card_events": "ALL",
}
# Few runs have real games, so this view gets a file only if it has rows.
PLAYTESTS_ORDER = {"playtests": "ALL"}
VIEWS_BY_GAME = ("games", "seats", "actions", "card_events")
FORMATS = ("parquet", "csv")
MOST_MEMORY_BYTES = 300_000_000
ROWS_PER_PART = 500_000


def export(run: StoredRun, folder: Path, file_format: str) -> list[Path]:
    """Write a file for each view of a run.

    Either all the files are written or none, so that half an export is never taken for a whole one.

    Args:
        run: The run.
        folder: Where to write. It is made if it is missing.
        file_format: "parquet" or "csv".

    Returns:
        The files that were written.

    Raises:
        SimkitError: One of the files is there already, or cannot be written.
    """
    suffix = resolve_name("format", file_format, FORMATS)
    real_games = query(run.path, "FROM playtests WHERE run_id = $run LIMIT 1", run=run.run_id)
    orders = VIEW_ORDERS if real_games.is_empty() else VIEW_ORDERS | PLAYTESTS_ORDER
    paths = [folder / f"{view}.{suffix}" for view in orders]
    for path in paths:
        if os.path.lexists(path):
            raise BadInput(f"{path} is already there. Name another folder with --out.")
    make_folder(folder)
    write = _write_csv if suffix == "csv" else _write_parquet
    with (
        open_to_read(run.path) as connection,
        explain_os_errors(f"write to {folder}"),
        drafts_folder(folder) as drafts,
    ):
        limit_memory(connection, MOST_MEMORY_BYTES)
        try:
            for view, order in orders.items():
                with TemporaryDirectory(dir=drafts) as scratch:
                    rows = _sorted_rows_sql(connection, run, view, order, Path(scratch))
                    write(connection, rows, drafts / f"{view}.{suffix}")
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise_if_damaged(run.path, error)
            raise SimkitError(f"cannot write to {folder}: {error}") from None
        publish_new({path: drafts / path.name for path in paths})
    return paths


def _sorted_rows_sql(
    connection: Connection, run: StoredRun, view: str, columns: str, scratch: Path
) -> str:
    """Return a FROM clause that gives the run's rows of a view, in the order of `columns`.

    Sorting holds all its rows at once, so a large view is sorted some games at a time into files
    in the scratch folder. Reading those one after another takes little memory.
    """
    rows = f"FROM {view} WHERE run_id = {run.run_id:d}"
    order = f"ORDER BY {columns}"
    if view not in VIEWS_BY_GAME:
        return f"{rows} {order}"
    [(count, games)] = connection.execute(f"SELECT count(*), max(game_no) {rows}").fetchall()
    if count <= ROWS_PER_PART:
        return f"{rows} {order}"
    games_per_part = ceil(games * ROWS_PER_PART / count)
    parts = []
    for before in range(0, games, games_per_part):
        parts.append(scratch.absolute() / f"{before}.parquet")
        in_part = f"game_no > {before:d} AND game_no <= {before + games_per_part:d}"
        _write_parquet(connection, f"{rows} AND {in_part} {order}", parts[-1])
    # DuckDB reads these names as patterns, and would take a folder called run_id=7 for a column.
    connection.execute("SET VARIABLE parts = ?", [[glob.escape(str(part)) for part in parts]])
    return "FROM read_parquet(getvariable('parts'), hive_partitioning = false)"


def _write_parquet(connection: Connection, rows: str, path: Path) -> None:
    connection.execute(f"COPY ({rows}) TO ? (FORMAT parquet)", [str(path.absolute())])


def _write_csv(connection: Connection, rows: str, path: Path) -> None:
    """Write `rows` as a CSV file that a spreadsheet opens correctly.

    A byte order mark keeps umlauts intact, and a leading quote stops text from being run as a
    formula.
    """
    relation = connection.sql(rows)
    header = "\ufeff" + ",".join(relation.columns) + "\n"
    if not relation.limit(1).fetchall():
        path.write_bytes(header.encode())
        return
    cells = []
    for column, kind in zip(relation.columns, relation.types, strict=True):
        cell = f'"{column}"'
        if str(kind) == "VARCHAR":
            cell = rf"regexp_replace({cell}, '^([=+@\t\r-])', '''\1')"
        cells.append(cell)
    connection.execute(
        f"COPY (SELECT {', '.join(cells)} FROM ({rows})) "
        "TO $path (FORMAT csv, HEADER false, PREFIX $header, SUFFIX $end)",
        {"path": str(path.absolute()), "header": header, "end": "\n"},
    )
