"""Writing a run's views as files."""

import os
from contextlib import ExitStack
from pathlib import Path

import duckdb

from simkit.config.files import make_folder
from simkit.errors import BadInput, SimkitError, choose
from simkit.store.database import reading
from simkit.store.opening import Connection
from simkit.store.reader import StoredRun

VIEWS = {
    "runs": "run_id",
    "variants": "variant",
    "cards": "variant, card",
    "games": "game_no",
    "seats": "game_no, seat",
    "actions": "game_no, step",
    "card_events": "ALL",
}
FORMATS = ("parquet", "csv")


def export(run: StoredRun, folder: Path, file_format: str) -> list[Path]:
    """All the files or none, so that half an export is never taken for a whole one."""
    suffix = choose("format", file_format, FORMATS)
    paths = [folder / f"{view}.{suffix}" for view in VIEWS]
    for path in paths:
        if os.path.lexists(path):
            raise BadInput(f"{path} is already there. Name another folder with --out.")
    make_folder(folder)
    with reading(run.path) as connection, ExitStack() as undo:
        for path in paths:
            undo.callback(path.unlink, missing_ok=True)
        try:
            for (view, order), path in zip(VIEWS.items(), paths, strict=True):
                rows = f"FROM {view} WHERE run_id = {run.run_id:d} ORDER BY {order}"
                if suffix == "csv":
                    _write_csv(connection, rows, path)
                else:
                    connection.execute(
                        f"COPY ({rows}) TO ? (FORMAT parquet)", [str(path.absolute())]
                    )
        except duckdb.IOException as error:
            raise SimkitError(f"cannot write to {folder}: {error}") from None
        undo.pop_all()
    return paths


def _write_csv(connection: Connection, rows: str, path: Path) -> None:
    """For spreadsheets: a byte order mark saves umlauts, and a quote disarms formulas."""
    relation = connection.sql(rows)
    cells = [
        rf"regexp_replace({name}, '^([=+@\t\r-])', '''\1')" if str(kind) == "VARCHAR" else name
        for name, kind in zip((f'"{c}"' for c in relation.columns), relation.types, strict=True)
    ]
    header = "\ufeff" + ",".join(relation.columns) + "\n"
    end = "\n" if relation.limit(1).fetchall() else ""
    connection.execute(
        f"COPY (SELECT {', '.join(cells)} {rows}) "
        "TO $path (FORMAT csv, HEADER false, PREFIX $header, SUFFIX $end)",
        {"path": str(path.absolute()), "header": header, "end": end},
    )
