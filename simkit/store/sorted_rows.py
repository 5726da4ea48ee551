"""Reading all the rows of one of a run's views in order, a few games at a time."""

from collections.abc import Callable, Generator
from math import ceil, inf

import polars as pl

from simkit.store.connections import Connection

ROWS_PER_PART = 300_000
SAMPLED_GAMES = 2000  # the first of a run, which show how many rows a game has
STEP_BITS, KEY_BITS = 31, 63
# For each view of the log, the table that turns a number into words, and the columns that it gives.
LOOKUPS = {
    "actions": ("stored_moves", ("action", "card", "details")),
    "card_events": ("stored_happenings", ("seat", "card", "event")),
}

Parts = Generator[pl.DataFrame, None, None]
# A function that is given an expression for some texts, and returns one for what is to be written.
Texts = Callable[[pl.Expr], pl.Expr]


def sorted_parts(connection: Connection, run_id: int, view: str, order: str, texts: Texts) -> Parts:
    """Yield the run's rows of a view in parts, of which the first gives the columns even if empty.

    Args:
        connection: A connection to the run's database.
        run_id: The run.
        view: The view's name.
        order: The columns to sort by, as in SQL. The log is always sorted by game and step.
        texts: What to do to each text. In the log they are enums, which are far quicker to write.
    """
    rows = f"FROM {view} WHERE run_id = {run_id:d}"
    columns = connection.sql(rows).columns
    if view in LOOKUPS:
        yield from (part.select(columns) for part in _log_parts(connection, run_id, view, texts))
        return
    parts = [rows]
    if "game_no" in columns:
        ranges = _game_ranges(connection, run_id, rows)
        parts = [f"{rows} AND {_within(games)}" for games in ranges]
    for part in parts:
        frame = pl.DataFrame(connection.sql(f"{part} ORDER BY {order}"))
        yield frame.with_columns(texts(pl.col(pl.String)))


def _log_parts(connection: Connection, run_id: int, view: str, texts: Texts) -> Parts:
    """Yield the parts of a view of the log. They are read and sorted as numbers, for speed."""
    table, names = LOOKUPS[view]
    of_run, listed = f"WHERE run_id = {run_id:d}", ", ".join(names)
    words = connection.sql(f"SELECT DISTINCT {listed} FROM {table} {of_run} ORDER BY ALL")
    lookup = _with_enums(pl.DataFrame(words).with_columns(texts(pl.col(pl.String))))
    # The view's own query knows the database's format. Its table of words is swapped for one whose
    # first column of words has a place in `lookup`.
    rows = f"""FROM (WITH {table} AS (
            SELECT * REPLACE (dense_rank() OVER (ORDER BY {listed})::INT - 1 AS {names[0]})
            FROM main.{table} {of_run})
        {_query_of(connection, view)}) {of_run}"""
    place_bits = len(lookup).bit_length()
    game_bits = KEY_BITS - STEP_BITS - place_bits
    for games in _game_ranges(connection, run_id, rows, most=1 << game_bits):
        # One number holds the game, the step and the place, so it sorts as the row does.
        key = f"""(game_no - {games.start:d})::BIGINT * {1 << STEP_BITS + place_bits}
            + step::BIGINT * {1 << place_bits} + {names[0]}"""
        others = f"* EXCLUDE (run_id, game_no, step, {listed}), " if view == "actions" else ""
        sql = f"SELECT {others}{key} AS key {rows} AND {_within(games)}"
        part = pl.DataFrame(connection.sql(sql))
        # numpy sorts bare numbers several times as fast as polars does.
        keys = part["key"].to_numpy(writable=True)
        if others:
            part = part[keys.argsort(kind="stable")]
        keys.sort(kind="stable" if others else None)
        yield (
            lookup[keys.astype("uint32") & (1 << place_bits) - 1]
            .hstack(part)
            .with_columns(
                run_id=pl.lit(run_id, pl.Int32),
                game_no=pl.Series((keys >> STEP_BITS + place_bits).astype("int32") + games.start),
                step=pl.Series((keys >> place_bits).astype("int32") & (1 << STEP_BITS) - 1),
            )
        )


def _with_enums(frame: pl.DataFrame) -> pl.DataFrame:
    columns = frame.select(pl.col(pl.String))
    return frame.cast({each.name: pl.Enum(each.drop_nulls().unique().sort()) for each in columns})


def _query_of(connection: Connection, view: str) -> str:
    sql = "SELECT sql FROM duckdb_views() WHERE view_name = ? AND NOT internal"
    [(statement,)] = connection.execute(sql, [view]).fetchall()
    return str(statement).partition(" AS ")[2].removesuffix(";")


def _game_ranges(connection: Connection, run_id: int, rows: str, most: float = inf) -> list[range]:
    """Divide a run's games into ranges, each with few of the `rows` and at `most` so many games."""
    [(games, first_rows)] = connection.execute(
        f"""SELECT greatest(games_done, 1), (SELECT count(*) {rows} AND game_no <= {SAMPLED_GAMES})
        FROM runs WHERE run_id = {run_id:d}"""
    ).fetchall()
    rows_per_game = max(first_rows / min(games, SAMPLED_GAMES), 1)
    size = ceil(min(ROWS_PER_PART / rows_per_game, most))
    return [range(first, first + size) for first in range(1, games + 1, size)]


def _within(games: range) -> str:
    return f"game_no >= {games.start:d} AND game_no < {games.stop:d}"
