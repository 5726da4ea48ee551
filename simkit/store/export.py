"""Writing a run's views as files."""

import os
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import BinaryIO

import duckdb
import polars as pl
from polars.io.plugins import register_io_source

from simkit.errors import BadInput, SimkitError, resolve_name
from simkit.files.writing import drafts_folder, explain_os_errors, make_folder, publish_new
from simkit.store.connections import limit_memory
from simkit.store.damage import raise_if_damaged
from simkit.store.database import open_to_read
from simkit.store.reader import StoredRun, query
from simkit.store.sorted_rows import Parts, sorted_parts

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
FORMATS = ("parquet", "csv")
TIMES = "%Y-%m-%d %H:%M:%S%.f"
MOST_MEMORY_BYTES = 125_000_000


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
    texts = _never_formulas if suffix == "csv" else lambda texts: texts
    with (
        open_to_read(run.path) as connection,
        explain_os_errors(f"write to {folder}"),
        drafts_folder(folder) as drafts,
    ):
        limit_memory(connection, MOST_MEMORY_BYTES)
        try:
            for view, order in orders.items():
                with (drafts / f"{view}.{suffix}").open("wb") as file:
                    write(sorted_parts(connection, run.run_id, view, order, texts), file)
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise_if_damaged(run.path, error)
            raise SimkitError(f"cannot write to {folder}: {error}") from None
        publish_new({path: drafts / path.name for path in paths})
    return paths


def _write_parquet(parts: Parts, file: BinaryIO) -> None:
    """Write `parts` as one Parquet file, while a thread of polars reads the later ones."""
    first, reading = next(parts), Lock()

    def next_part() -> pl.DataFrame | None:
        with reading:
            return next(parts, None)

    def all_parts(*_: object) -> Iterator[pl.DataFrame]:
        yield first
        while (part := next_part()) is not None:
            yield part

    # polars would note that some texts were enums, and read them back as such.
    as_texts = BytesIO()
    first.clear().cast({pl.Enum: pl.String}).write_parquet(as_texts)
    metadata = pl.read_parquet_metadata(as_texts.getvalue())
    try:
        rows = register_io_source(all_parts, schema=first.schema)
        rows.sink_parquet(file, compression="snappy", metadata=metadata)
    except (OSError, pl.exceptions.ComputeError) as error:
        if number := re.search(r"os error (\d+)", str(error)):
            raise OSError(int(number[1]), os.strerror(int(number[1]))) from None
        raise
    finally:
        with reading:  # after a fault or Ctrl-C, that thread may still be using the database
            parts.close()


def _write_csv(parts: Parts, file: BinaryIO) -> None:
    """Write `parts` as one CSV file, with the byte order mark that keeps umlauts intact."""
    for number, part in enumerate(parts):
        text, is_first = BytesIO(), number == 0
        part.write_csv(text, include_bom=is_first, include_header=is_first, datetime_format=TIMES)
        file.write(text.getbuffer())


def _never_formulas(texts: pl.Expr) -> pl.Expr:
    """Put a quote before each of `texts` that a spreadsheet would run as a formula."""
    return texts.str.replace(r"^([=+@\t\r-])", "'$1")
