"""Reading runs into polars."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from simkit.errors import BadInput, SimkitError, resolve_name
from simkit.names import printable
from simkit.plan.model import Plan
from simkit.store.connections import limit_memory
from simkit.store.damage import raise_if_damaged
from simkit.store.database import is_blank, open_to_read
from simkit.store.event_codes import BAN_LIFTED

MOST_SAMPLED_GAMES = 30_000
GAMES_PER_PART = 25_000
BASE_MEMORY_BYTES = 400_000_000
MEMORY_BYTES_PER_GAME = 100
RESULTS_SQL = "SELECT * EXCLUDE (run_id) FROM seats JOIN games USING (run_id, game_no)"
COUNTED_EVENTS = ("dealt", "offered", "taken", "drawn", "held")


def query(path: Path, sql: str, games: int = 0, /, **parameters: Any) -> pl.DataFrame:
    with open_to_read(path) as connection:
        # Left alone, DuckDB would keep every block of a log that it only passes over.
        limit_memory(connection, BASE_MEMORY_BYTES + MEMORY_BYTES_PER_GAME * games)
        try:
            return pl.DataFrame(connection.sql(sql, params=parameters or None))
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise_if_damaged(path, error)
            raise SimkitError(f"cannot read {path}: {error}") from None


def list_runs(path: Path) -> pl.DataFrame:
    return query(
        path,
        """SELECT * EXCLUDE (config) REPLACE (date_trunc('second', started) AS started)
        FROM runs ORDER BY run_id""",
    )


@dataclass(frozen=True)
class StoredRun:
    """A run as it stood when it was opened, even if games are still being added to it."""

    path: Path
    run_id: int
    name: str
    status: str
    games_planned: int
    games_done: int
    plan: Plan

    def query(self, sql: str, **parameters: Any) -> pl.DataFrame:
        """A query in which the views hold only this run."""
        only = f"WHERE run_id = {self.run_id:d}"
        so_far = f"{only} AND game_no <= {self.games_done:d}"
        views = [f"{view} AS (FROM main.{view} {only})" for view in ("variants", "cards")] + [
            f"{view} AS NOT MATERIALIZED (FROM main.{view} {so_far})"
            for view in ("games", "seats", "actions", "card_events")
        ]
        return query(
            self.path, f"WITH {', '.join(views)} FROM ({sql})", self.games_done, **parameters
        )

    @cached_property
    def results(self) -> pl.DataFrame:
        """A row for each seat of each game, with that game's columns."""
        return self.query(RESULTS_SQL).sort("game_no", "seat")

    def results_in_parts(self) -> Iterator[pl.DataFrame]:
        """The same in parts of whole deals, so that memory does not grow with the run."""
        deals = self.query("SELECT coalesce(max(deal), 1) FROM games").item()
        step = max(1, deals * GAMES_PER_PART // max(self.games_done, 1))
        for before in range(0, deals, step):
            yield self.query(f"{RESULTS_SQL} WHERE deal > {before:d} AND deal <= {before + step:d}")

    @cached_property
    def dealt(self) -> pl.DataFrame:
        return self.query("SELECT game_no, seat, card FROM card_events WHERE event = 'dealt'")

    @cached_property
    def lifted_bans(self) -> pl.DataFrame:
        """How often each seat's ban was lifted."""
        return self.query(
            f"""SELECT game_no, seat, count(*) AS lifted FROM card_events
            WHERE event = '{BAN_LIFTED}' GROUP BY ALL"""
        )

    @cached_property
    def card_histories(self) -> pl.DataFrame:
        """For each seat and card of the sampled games: how often each thing happened, and when."""
        counts = ", ".join(
            f"count(*) FILTER (event = '{each}')::INT AS {each}" for each in COUNTED_EVENTS
        )
        return self.query(
            f"""SELECT game_no, seat, card, {counts},
                count(*) FILTER (event = played)::INT AS played,
                avg(step) FILTER (event = played) / max(decisions) AS played_at
            FROM card_events JOIN games USING (game_no) JOIN cards USING (variant, card)
            WHERE game_no <= {self.sampled_games} AND seat IS NOT NULL GROUP BY ALL"""
        ).sort("game_no", "seat")

    @cached_property
    def scores_by_turn(self) -> pl.DataFrame:
        return self.query(
            f"""SELECT game_no, turn, seat, arg_max(score, step) AS score
            FROM actions WHERE game_no <= {self.sampled_games} GROUP BY ALL"""
        )

    @cached_property
    def actions_by_tenth(self) -> pl.DataFrame:
        """How often the players of each sampled game took each action, in each tenth of it."""
        return self.query(
            f"""SELECT game_no, ((turn - 1) * 10 // turns + 1)::TINYINT AS tenth, action,
                count(*)::INT AS times
            FROM actions JOIN games USING (game_no)
            WHERE game_no <= {self.sampled_games} AND seat <= players GROUP BY ALL"""
        )

    @property
    def sampled_games(self) -> int:
        """The games whose every step is read. A run's first games are a fair sample of it."""
        return min(self.games_done, MOST_SAMPLED_GAMES) if self.plan.log == "actions" else 0

    @cached_property
    def cards(self) -> pl.DataFrame:
        return self.query("SELECT * EXCLUDE (run_id) FROM cards").sort("variant", "card")


def open_run(path: Path, wanted: str | int | None = None) -> StoredRun:
    """The run of this name or id, or the latest."""
    by_id = query(
        path,
        """SELECT run_id, name, status, games_planned, games_done, config FROM runs
        WHERE $id IS NULL OR run_id::VARCHAR = $id ORDER BY run_id DESC LIMIT 1""",
        id=None if wanted is None else printable(str(wanted)),  # DuckDB takes only valid text
    )
    if len(by_id):
        row = by_id.row(0, named=True)
        return StoredRun(path, plan=Plan.model_validate_json(row.pop("config")), **row)
    ids = dict(list_runs(path).select("name", "run_id").iter_rows())
    if not ids:
        raise BadInput(f"{path} has no runs yet.")
    return open_run(path, ids[resolve_name("run", str(wanted), ids)])


def find_runs_with_plan(path: Path, plan: Plan) -> list[StoredRun]:
    """The runs that were started from this very plan, the latest first."""
    if is_blank(path):
        return []
    sql = "SELECT run_id FROM runs WHERE config::VARCHAR = $plan ORDER BY run_id DESC"
    found = query(path, sql, plan=plan.model_dump_json())
    return [open_run(path, run_id) for run_id in found["run_id"]]
