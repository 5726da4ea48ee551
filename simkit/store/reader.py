"""Reading runs into polars."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from simkit.bots.specs import RandomSpec
from simkit.errors import BadInput, SimkitError, resolve_name
from simkit.names import printable
from simkit.plan.model import Plan
from simkit.plan.rounds import locate
from simkit.store.connections import limit_memory
from simkit.store.damage import raise_if_damaged
from simkit.store.database import is_blank, open_to_read
from simkit.store.event_codes import BAN_APPLIED, BAN_LIFTED, CHANGED_BY_ADVICE, FORCED
from simkit.store.parts import Parts, Rows
from simkit.store.repeats import LINE_UP, repeating_line_ups

MOST_SAMPLED_GAMES = 30_000
GAMES_PER_PART = 20_000
SPANS_PER_PART = 20  # deals are counted in spans, of which about so many make a part
BASE_MEMORY_BYTES = 400_000_000
MEMORY_BYTES_PER_GAME = 100
RESULTS_SQL = "SELECT * EXCLUDE (run_id) FROM seats JOIN games USING (run_id, game_no)"
# These are attributes of `Outcome`.
OUTCOME_COLUMNS = pl.Schema(
    {"kind": pl.String} | dict.fromkeys(["cooperative", "for_score", "has_own_winners"], pl.Boolean)
)
COUNTED_EVENTS = ("dealt", "offered", "taken", "drawn", "held")
# A study's inner run is the latest only where there is no other, and so is one that was deleted
# but for its real games.
LATEST_FIRST = "games_planned = 0, (config -> '$.is_inner') IS NOT NULL, run_id DESC"


def query(path: Path, sql: str, games: int = 0, /, **parameters: Any) -> pl.DataFrame:
    """Run one of simkit's own queries, and return its rows.

    Args:
        path: The database.
        sql: The query.
        games: The number of games that it reads, which raises its memory limit.
        **parameters: The values of the query's `$name` parameters.

    Raises:
        SimkitError: The database cannot be opened or read.
    """
    with open_to_read(path) as connection:
        # Left alone, DuckDB would keep every block of a log that it only passes over.
        limit_memory(connection, BASE_MEMORY_BYTES + MEMORY_BYTES_PER_GAME * games)
        try:
            return pl.DataFrame(connection.sql(sql, params=parameters or None))
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise_if_damaged(path, error)
            raise SimkitError(f"cannot read {path}: {error}") from None


def list_runs(path: Path) -> pl.DataFrame:
    """Return a row for each run in the database at `path`, oldest first, without its config."""
    return query(
        path,
        """SELECT * EXCLUDE (config) REPLACE (date_trunc('second', started) AS started)
        FROM runs ORDER BY run_id""",
    )


@dataclass(frozen=True)
class StoredRun:
    """A run as it stood when it was opened, even if games are still being added to it.

    Attributes:
        path: The database.
        run_id: The run's id.
        name: The run's name.
        status: "finished" or "unfinished".
        games_planned: The number of games that it has when it is finished.
        games_done: The number of games that it had when it was opened.
        plan: The plan that it was played from.
    """

    path: Path
    run_id: int
    name: str
    status: str
    games_planned: int
    games_done: int
    plan: Plan

    def __getstate__(self) -> dict[str, Any]:
        # What has been read may lie in temporary files, so a copy reads it again.
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def query(self, sql: str, **parameters: Any) -> pl.DataFrame:
        """Return the rows of `sql`, with its `$name` `parameters`, over only this run's games."""
        this_run = f"WHERE run_id = {self.run_id:d}"
        games_so_far = f"{this_run} AND game_no <= {self.games_done:d}"
        views = [f"{view} AS (FROM main.{view} {this_run})" for view in ("variants", "cards")]
        for view in ("games", "seats", "actions", "card_events"):
            views.append(f"{view} AS NOT MATERIALIZED (FROM main.{view} {games_so_far})")
        return query(
            self.path, f"WITH {', '.join(views)} FROM ({sql})", self.games_done, **parameters
        )

    @cached_property
    def results(self) -> pl.DataFrame:
        """The rows of `all_results` that are evidence, which every figure is to be made from.

        They are all in memory at once, so `result_parts` is the way to read a run of any size.
        """
        return self.without_repeats(self.all_results)

    @cached_property
    def result_parts(self) -> Parts:
        """The `results` in parts of whole deals, which are quick to read again."""
        return self.all_result_parts().map(self.without_repeats).kept()

    @cached_property
    def sampled_results(self) -> pl.DataFrame:
        """The `results` of the `sampled_games`."""
        return self.first_results(self.sampled_games)

    def with_only(self, results: pl.DataFrame) -> "StoredRun":
        """Return a copy whose figures are made from only these rows of its `results`."""
        narrowed = replace(self)
        vars(narrowed).update(results=results, result_parts=Parts.of(results))
        return narrowed

    def first_results(self, games: int) -> pl.DataFrame:
        """Return the `results` of the run's first so many `games`."""
        if self.games_done <= GAMES_PER_PART or "results" in vars(self):
            return self.results.filter(pl.col("game_no") <= games)
        return self.without_repeats(self._read_results(f"game_no <= {games:d}"))

    @cached_property
    def all_results(self) -> pl.DataFrame:
        """A row for each seat of each game, with that game's columns.

        If the plan has `outcomes`, each row also has the `OUTCOME_COLUMNS` of its party.
        """
        return self._read_results("true")

    def _read_results(self, condition: str) -> pl.DataFrame:
        rows = self.query(f"{RESULTS_SQL} WHERE {condition}")
        return self._with_outcomes(rows).sort("game_no", "seat")

    @cached_property
    def repeats(self) -> pl.DataFrame:
        """The `variant` and `line_up` wherever the bots played the same games on every deal."""
        plan = self.plan
        random = {name for name, spec in plan.bots.items() if isinstance(spec, RandomSpec)}
        line_ups = [
            number
            for number, line_up in enumerate(plan.line_ups, 1)
            if plan.is_users_game and not plan.person and random.isdisjoint(line_up.bots)
        ]
        return repeating_line_ups(self.query, line_ups, self.games_done, plan.side_cycle)

    def without_repeats(self, results: pl.DataFrame) -> pl.DataFrame:
        """Return some of the run's `results` with only the first deal of each of its `repeats`.

        In a game with sides, that is the first deal of each match-up.
        """
        if self.repeats.is_empty():
            return results
        again = results.filter(pl.col("deal") > self.plan.side_cycle).join(
            self.repeats, LINE_UP, "semi"
        )
        return results.join(again, "game_no", "anti", maintain_order="left")

    @property
    def has_roles(self) -> bool:
        """Whether any seat had a role."""
        return bool(self.query("SELECT count(role) FROM seats").item())

    @property
    def stopped_early(self) -> bool:
        """Whether its results decided when it ended, as they do in `compare`, and not the clock."""
        plan = self.plan
        is_short = self.games_done == self.games_planned < plan.games
        return is_short and not (plan.minutes or plan.rounds or plan.person)

    def _with_outcomes(self, results: pl.DataFrame) -> pl.DataFrame:
        if not self.plan.outcomes:
            return results
        schema = results.select("players", "level").schema | OUTCOME_COLUMNS
        outcomes = [self.plan.outcome(*party) for party in self.plan.parties]
        rows = [{name: getattr(outcome, name) for name in schema} for outcome in outcomes]
        return results.join(pl.DataFrame(rows, schema), ["players", "level"], nulls_equal=True)

    def all_result_parts(self) -> Parts:
        """Return `all_results` in parts of whole deals, each of which is read when it is needed."""
        if self.games_done <= GAMES_PER_PART:
            return Parts.of(self.all_results)
        # Line-ups with fewer seatings get through more deals, so the early deals have more games.
        deals = self.query("SELECT max(deal) FROM games").item()
        span = max(1, deals * GAMES_PER_PART // self.games_done // SPANS_PER_PART)
        bounds = self.query(
            f"""WITH spans AS (
                SELECT min(deal) AS first_deal, max(deal) AS last_deal, min(game_no) AS first_game,
                    max(game_no) AS last_game,
                    sum(count(*)) OVER (ORDER BY min(deal)) - count(*) AS games_before
                FROM games GROUP BY deal // {span:d})
            SELECT min(first_deal), max(last_deal), min(first_game), max(last_game)
            FROM spans GROUP BY games_before // {GAMES_PER_PART:d} ORDER BY ALL"""
        )
        in_part = "deal BETWEEN {:d} AND {:d} AND game_no BETWEEN {:d} AND {:d}"
        return Parts(partial(self._read_results, in_part.format(*row)) for row in bounds.rows())

    def _in_parts_by_game(self, read: Callable[[str], pl.DataFrame]) -> Parts:
        """Return what `read` finds, given a condition on the games, in parts for `of_games`."""
        return Parts(
            partial(read, f"game_no BETWEEN {before + 1:d} AND {before + GAMES_PER_PART:d}")
            for before in range(0, max(self.games_done, 1), GAMES_PER_PART)
        ).kept()

    @cached_property
    def dealt(self) -> Parts:
        """A row for each card that was dealt, with its `game_no`, `seat` and `card`.

        The rows are many, so the card is an enum, which takes a sixteenth of the room of a text.
        """
        return self._in_parts_by_game(self._read_dealt)

    def _read_dealt(self, condition: str) -> pl.DataFrame:
        names = self.cards["card"].unique().sort()
        rows = self.query(
            f"""SELECT game_no, seat::TINYINT AS seat, number::USMALLINT AS card FROM card_events
            JOIN (SELECT unnest($names::VARCHAR[]) AS card, unnest(range($count)) AS number)
            USING (card) WHERE event = 'dealt' AND {condition}""",
            names=names.to_list(),
            count=len(names),
        )
        return rows.with_columns(card=names.cast(pl.Enum(names)).gather(rows["card"]))

    @cached_property
    def forced(self) -> Parts:
        """A row for each forced choice, with its `game_no`, `step`, `seat` and `card`.

        `try_no` says which try of its deal the game is, and `free_game` is the try with none.
        """
        return self._in_parts_by_game(self._read_forced)

    def _read_forced(self, condition: str) -> pl.DataFrame:
        forced = self.query(
            f"""SELECT game_no, step, seat, card FROM card_events
            WHERE event = '{FORCED}' AND {condition}"""
        )
        games = forced["game_no"].to_numpy().astype("int64") - 1
        try_no = pl.Series(locate(self.plan.rounds, games)[2] if len(games) else [], dtype=pl.Int32)
        return forced.with_columns(try_no=try_no, free_game=pl.col("game_no") - try_no)

    @property
    def ordinary(self) -> "StoredRun":
        """The run without those of its games in which hands were stacked or choices forced."""
        games = self.plan.ordinary_games(self.games_done)
        return (
            self
            if games == self.games_done
            else replace(self, games_done=games, games_planned=games)
        )

    @cached_property
    def ban_events(self) -> Parts:
        """A row for each seat of a game whose ban came up.

        It has whether the ban `applied` by ruling out an action, and how often it was `lifted`.
        """
        sql = f"""SELECT game_no, seat, bool_or(event = '{BAN_APPLIED}') AS applied,
                count(*) FILTER (event = '{BAN_LIFTED}') AS lifted
            FROM card_events WHERE event IN ('{BAN_APPLIED}', '{BAN_LIFTED}')"""
        return self._in_parts_by_game(lambda games: self.query(f"{sql} AND {games} GROUP BY ALL"))

    @cached_property
    def changes_by_advice(self) -> Parts:
        """A row for each seat of a game in which advice changed decisions, with their number."""
        sql = f"""SELECT game_no, seat, count(*) AS changed FROM card_events
            WHERE event = '{CHANGED_BY_ADVICE}'"""
        return self._in_parts_by_game(lambda games: self.query(f"{sql} AND {games} GROUP BY ALL"))

    @cached_property
    def card_histories(self) -> pl.DataFrame:
        """A row for each seat and card of the sampled games, counting what happened to the card.

        There is a count for each of `COUNTED_EVENTS`, for `discarded` and for `played`. `played_at`
        is when the card was played on average, as a share of the game's length.
        """
        counts = ", ".join(
            f"count(*) FILTER (event = '{event}')::INT AS {event}"
            for event in (*COUNTED_EVENTS, "discarded")
        )
        return self.query(
            f"""SELECT game_no, seat, card, {counts},
                count(*) FILTER (event = played)::INT AS played,
                avg(step) FILTER (event = played) / max(decisions) AS played_at
            FROM card_events JOIN games USING (game_no) JOIN cards USING (variant, card)
            WHERE game_no <= {self.sampled_games} AND seat IS NOT NULL GROUP BY ALL"""
        ).sort("game_no", "seat", "card")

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
        """The number of games whose every step is read, which is 0 if actions were not logged.

        These are the run's first games, which are a fair sample of it.
        """
        return min(self.plan.logged_games(self.games_done), MOST_SAMPLED_GAMES)

    @cached_property
    def cards(self) -> pl.DataFrame:
        """A row for each card of each variant."""
        return self.query("SELECT * EXCLUDE (run_id) FROM cards").sort("variant", "card")


def of_games(events: Rows, seats: pl.DataFrame) -> pl.DataFrame:
    """Return the rows of `events`, such as a run's `dealt`, for the games of `seats` and others."""
    if isinstance(events, pl.DataFrame):
        return events
    return events.whole(((seats["game_no"] - 1) // GAMES_PER_PART).unique().sort())


def open_run(path: Path, name_or_id: str | int | None = None) -> StoredRun:
    """Return the run in the database at `path` that has `name_or_id`, or by default the latest.

    Raises:
        BadInput: There is no such database or run.
    """
    by_id = query(
        path,
        f"""SELECT run_id, name, status, games_planned, games_done, config FROM runs
        WHERE $id IS NULL OR run_id::VARCHAR = $id ORDER BY {LATEST_FIRST} LIMIT 1""",
        id=None
        if name_or_id is None
        else printable(str(name_or_id)),  # DuckDB takes only valid text
    )
    if len(by_id):
        row = by_id.row(0, named=True)
        return StoredRun(path, plan=Plan.model_validate_json(row.pop("config")), **row)
    ids = dict(list_runs(path).select("name", "run_id").iter_rows())
    if not ids:
        raise BadInput(f"{path} has no runs yet.")
    return open_run(path, ids[resolve_name("run", str(name_or_id), ids)])


def find_runs_with_plan(path: Path, plan: Plan) -> list[StoredRun]:
    """Return the runs at `path` that were started from `plan`, by any version, the latest first."""
    if is_blank(path):
        return []
    sql = """SELECT run_id FROM runs WHERE seed = $seed
        AND json_merge_patch(config, $without)::VARCHAR = json_merge_patch($plan, $without)::VARCHAR
        ORDER BY run_id DESC"""
    without = '{"versions": null}'
    matches = query(path, sql, seed=plan.seed, plan=plan.model_dump_json(), without=without)
    return [open_run(path, run_id) for run_id in matches["run_id"]]


def find_run_with(path: Path, key: str, value: str) -> StoredRun | None:
    """Return the latest run at `path` whose plan has this `value` at a dotted `key`, if any."""
    if is_blank(path):
        return None
    sql = "SELECT max(run_id) FROM runs WHERE (config ->> $key) = $value"
    run_id = query(path, sql, key=f"$.{key}", value=value).item()
    return None if run_id is None else open_run(path, run_id)
