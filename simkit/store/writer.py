"""The one place that writes to a database."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.engine.rule_set import AUTOMATA
from simkit.errors import BadInput, SimkitError
from simkit.names import counted, normalize_name
from simkit.plan.model import Plan
from simkit.store.chunk import Chunk, Seating
from simkit.store.connections import Connection
from simkit.store.database import check_writable, open_to_read, open_to_write
from simkit.store.event_codes import EventCodes

UNFINISHED = "unfinished"
FINISHED = "finished"
# In place of a digest, for a file that was not the same for all of a run's games.
CHANGED_IN_RUN = "changed"
# Nobody is waiting for a quick answer, so a run can wait for a long query or export to end.
MID_RUN_LOCK_WAIT_SECONDS = 120.0


class RunChangedElsewhere(SimkitError):
    """Another command has changed the run that was being written."""


class Writer:
    """Adds games to one run. They arrive in order, so a run always holds its first games.

    Args:
        path: The database.
        run_id: The run, which `start_run` has made.
        plan: The run's plan.
    """

    def __init__(self, path: Path, run_id: int, plan: Plan) -> None:
        self.path = path
        self.run_id = run_id
        self._variants = plan.set_up_variants()
        self._event_codes = EventCodes(self._variants, plan.most_seats)
        self._move_numbers: dict[tuple[int, int], int] = {}
        self._stored_event_codes: set[int] = set()
        # Those two are up to date only if the run still has this many games. None means unknown.
        self._games_known: int | None = None
        self._role_numbers: dict[str | None, int] = {}

    def load_progress(self) -> int:
        """Return the number of games that the run has."""
        with open_to_read(self.path) as connection:
            return int(self._rows(connection, "SELECT games_done FROM stored_runs")[0][0])

    def append(self, chunks: Sequence[Chunk], grown: Plan | None = None) -> None:
        """Store `chunks`, which are the run's next games in order, in one transaction.

        If they go beyond the run's plan, `grown` is the plan that has them too.

        Raises:
            RunChangedElsewhere: Another command has deleted the run or added games to it.
        """
        if not chunks:
            return
        with open_to_write(self.path, MID_RUN_LOCK_WAIT_SECONDS) as connection:
            if grown:
                connection.execute(
                    "UPDATE stored_runs SET config = ?, games_planned = ? WHERE run_id = ?",
                    [grown.model_dump_json(), grown.games, self.run_id],
                )
            self._update_games_done(
                connection, chunks[0].start, sum(chunk.games for chunk in chunks)
            )
            if chunks[0].start != self._games_known:
                self._read_codes(connection)
            self._games_known = None  # in case the transaction fails
            self._add_versions(connection, chunks)
            self._insert_codes(connection, chunks)
            for table in chunks[0].tables:
                self._insert_rows(connection, table, chunks)
        self._games_known = chunks[-1].start + chunks[-1].games

    def finish_early(self) -> None:
        """Mark the run as finished with the games that it holds, as it needs no more."""
        with open_to_write(self.path, MID_RUN_LOCK_WAIT_SECONDS) as connection:
            connection.execute(
                "UPDATE stored_runs SET games_planned = games_done, status = ? WHERE run_id = ?",
                [FINISHED, self.run_id],
            )

    def _rows(self, connection: Connection, select: str) -> list[Any]:
        return connection.execute(f"{select} WHERE run_id = ?", [self.run_id]).fetchall()

    def _add_versions(self, connection: Connection, chunks: Sequence[Chunk]) -> None:
        """Add to the stored plan the files that were read for `chunks`."""
        if not any(chunk.versions for chunk in chunks):
            return
        stored = _stored_versions(connection, self.run_id)
        versions = dict(stored)
        for chunk in chunks:
            for name, digest in chunk.versions.items():
                versions[name] = digest if versions.get(name, digest) == digest else CHANGED_IN_RUN
        if versions != stored:
            connection.execute(
                "UPDATE stored_runs SET config = json_merge_patch(config, ?) WHERE run_id = ?",
                [json.dumps({"versions": versions}), self.run_id],
            )

    def _read_codes(self, connection: Connection) -> None:
        """Read which moves and events the run has stored already."""
        moves = self._rows(connection, "SELECT variant_no, code, move_no FROM stored_moves")
        self._move_numbers = {(variant, code): number for variant, code, number in moves}
        events = self._rows(connection, "SELECT happening FROM stored_happenings")
        self._stored_event_codes = {code for (code,) in events}

    def _insert_codes(self, connection: Connection, chunks: Sequence[Chunk]) -> None:
        """Store the words for each move and event that first occurs in `chunks`."""
        moves = {move for chunk in chunks for move in chunk.moves if move not in self._move_numbers}
        move_rows = []
        for variant, code in sorted(moves):
            number = self._move_numbers[variant, code] = len(self._move_numbers)
            move = self._variants[variant].describe(code)._asdict()
            move_rows.append({"variant_no": variant, "code": code, "move_no": number, **move})
        _insert(connection, "moves", self.run_id, move_rows)
        events = {code for chunk in chunks for code in chunk.event_codes.tolist()}
        new_events = sorted(events - self._stored_event_codes)
        self._stored_event_codes |= events
        event_rows = [self._event_codes.decode(code) for code in new_events]
        _insert(connection, "happenings", self.run_id, event_rows)

    def _insert_rows(self, connection: Connection, table: str, chunks: Sequence[Chunk]) -> None:
        """Store one `table` of `chunks`, whose own numbers for moves and roles are looked up."""
        columns = {
            name: np.concatenate([self._column(chunk, table, name) for chunk in chunks])
            for name in chunks[0].tables[table]
        }
        select = "*"
        parameters: dict[str, Any] = {"run": self.run_id}
        if table == "actions":
            columns["row_no"] = np.arange(len(columns["step"]), dtype=np.int32)
            columns["rows_before"] = columns["row_no"] - columns.pop("step")
        if table == "seats":
            select = "* REPLACE (($roles::VARCHAR[])[role + 1] AS role)"
            parameters["roles"] = list(self._role_numbers)
        connection.register("batch", columns)
        connection.execute(
            f"INSERT INTO stored_{table} BY NAME SELECT $run AS run_id, {select} FROM batch",
            parameters,
        )

    def _column(self, chunk: Chunk, table: str, name: str) -> NDArray[Any]:
        column = chunk.tables[table][name]
        if name == "move_no":
            return np.array([self._move_numbers[move] for move in chunk.moves], np.int32)[column]
        if name == "role":
            known = self._role_numbers
            return np.array([known.setdefault(role, len(known)) for role in chunk.roles])[column]
        return column

    def _update_games_done(self, connection: Connection, start: int, games: int) -> None:
        """Add `games` to the run's count, provided that it still stands at `start`.

        This shares a transaction with the games' rows, so that no game is ever stored twice.
        """
        [(updated,)] = connection.execute(
            """UPDATE stored_runs SET games_done = $done,
                status = if($done = games_planned, $finished, status)
            WHERE run_id = $run AND games_done = $start""",
            {"start": start, "done": start + games, "finished": FINISHED, "run": self.run_id},
        ).fetchall()
        if not updated:
            raise RunChangedElsewhere(
                f"run {self.run_id} was deleted or resumed by another command."
            )


def _stored_versions(connection: Connection, run_id: int) -> dict[str, str]:
    sql = "SELECT config -> '$.versions' FROM stored_runs WHERE run_id = ?"
    rows = connection.execute(sql, [run_id]).fetchall()
    return dict(json.loads(rows[0][0])) if rows else {}


def extend_run(path: Path, run_id: int, before: Plan, after: Plan) -> None:
    """Give a run a plan with more rounds, or with more that `judge` has worked out.

    Args:
        path: The database.
        run_id: The run.
        before: The plan that it has, with at least one round.
        after: Its new plan, in which the games of `before` are played as they were.

    Raises:
        RunChangedElsewhere: Another command has deleted or extended the run.
    """
    with open_to_write(path, MID_RUN_LOCK_WAIT_SECONDS) as connection:
        after = after.but(versions=_stored_versions(connection, run_id))
        [(updated,)] = connection.execute(
            """UPDATE stored_runs SET config = ?, games_planned = ?,
                status = if(games_done = ?, ?, ?)
            WHERE run_id = ? AND games_planned = ?""",
            [
                *(after.model_dump_json(), after.games, after.games, FINISHED, UNFINISHED),
                *(run_id, before.games),
            ],
        ).fetchall()
    if not updated:
        raise RunChangedElsewhere(f"run {run_id} was deleted or continued by another command.")


def delete_run(path: Path, run_id: int, people: bool = False) -> int:
    """Delete a run, but not the games that people have played, which cannot be played again.

    A run for which real games were read loses only its own games and its name. It stays as the
    record of the rules that those were played under.

    Args:
        path: The database.
        run_id: The run.
        people: Whether to delete people's games too.

    Returns:
        The number of real games that were kept.

    Raises:
        BadInput: A person played the run, and `people` is false.
    """
    check_writable(path)
    with open_to_write(path) as connection:
        kept = 0 if people else _real_games_to_keep(connection, run_id)
        tables = connection.execute(
            """SELECT table_name FROM duckdb_columns()
            WHERE starts_with(table_name, 'stored_') AND column_name = ?""",
            ["game_no" if kept else "run_id"],
        ).fetchall()
        for (table,) in tables:
            connection.execute(f'DELETE FROM "{table}" WHERE run_id = ?', [run_id])
        if kept:
            name = _free_name(f"playtests-{run_id}", _names_taken(connection, but_for=run_id))
            connection.execute(
                """UPDATE stored_runs SET name = ?, status = ?, games_planned = 0, games_done = 0
                WHERE run_id = ?""",
                [name, FINISHED, run_id],
            )
    return kept


def _real_games_to_keep(connection: Connection, run_id: int) -> int:
    """Return the number of real games that were read for a run, unless a person played in it."""
    [(played, read)] = connection.execute(
        """SELECT sum(games_done) FILTER ((config -> '$.person') IS NOT NULL),
            (SELECT count(DISTINCT digest) FROM stored_playtests WHERE run_id = $run)
        FROM stored_runs WHERE run_id = $run""",
        {"run": run_id},
    ).fetchall()
    if played:
        raise BadInput(
            f"run {run_id} has {counted(played, 'game')} that a person played, which cannot be "
            "played again, so it is kept. To delete it all the same, add --people."
        )
    return int(read)


def _names_taken(connection: Connection, but_for: int = 0) -> set[str]:
    names = connection.execute("SELECT name FROM stored_runs WHERE run_id != ?", [but_for])
    return {normalize_name(name) for (name,) in names.fetchall()}


def _free_name(name: str, taken: set[str]) -> str:
    while normalize_name(name) in taken:
        name += "a"
    return name


def start_run(
    path: Path, name: str | None, plan: Plan, seatings: Sequence[Seating], games: int
) -> int:
    """Store a new run that has no games yet, and return its id.

    Args:
        path: The database. It is made if it is missing.
        name: The run's name, or None to name it after its game and id.
        plan: The run's plan.
        seatings: Every seating that its games use. A game refers to one by its index.
        games: The number of games planned.

    Raises:
        BadInput: The name is taken or is a number, or the file is not a simkit database.
    """
    if name and name.isdecimal():
        raise BadInput(f"a run cannot be named '{name}', which would be taken for an id.")
    check_writable(path)
    with open_to_write(path) as connection:
        taken = _names_taken(connection)
        if name and normalize_name(name) in taken:
            raise BadInput(f"{path} already has a run named '{name}'. Choose another --name.")
        [(run_id,)] = connection.execute("SELECT nextval('stored_run_ids')").fetchall()
        if name is None:
            name = _free_name(f"{plan.game}-{run_id}", taken)
        connection.execute(
            "INSERT INTO stored_runs VALUES (?, ?, ?, ?, ?, ?, 0, localtimestamp, ?)",
            [run_id, name, plan.game, plan.seed, UNFINISHED, games, plan.model_dump_json()],
        )
        for table, rows in _lookup_rows(plan, seatings).items():
            _insert(connection, table, run_id, rows)
    return int(run_id)


def _lookup_rows(plan: Plan, seatings: Sequence[Seating]) -> dict[str, list[dict[str, Any]]]:
    """Return the rows, by table, that give names to the numbers in a run's log."""
    return {
        "variants": [
            {"variant_no": number, "variant": variant.name, "config": variant.model_dump()}
            for number, variant in enumerate(plan.variants)
        ],
        "cards": [
            {"variant_no": variant, "card_no": number, "card": card.name, **card._asdict()}
            | {"expansion": card.expansion or card.name in plan.variants[variant].added}
            for variant, game in enumerate(plan.set_up_variants())
            for number, card in enumerate(game.cards())
        ],
        "seatings": [
            {"seating": number, "players": len(seating.bots), **seating._asdict()}
            for number, seating in enumerate(seatings)
        ],
        "seated": [
            {"seating": number, "seat": seat, "bot": bot, "is_automata": seat > len(seating.bots)}
            for number, seating in enumerate(seatings)
            for seat, bot in enumerate(_names_by_seat(seating), 1)
        ],
    }


def _names_by_seat(seating: Seating) -> tuple[str, ...]:
    return (*seating.bots, AUTOMATA) if seating.level else seating.bots


def _insert(connection: Connection, table: str, run_id: int, rows: list[dict[str, Any]]) -> None:
    """Add `rows` to a table as one JSON text, which is far faster than a parameter per cell."""
    if rows:
        described = connection.execute(f"DESCRIBE stored_{table}").fetchall()
        shape = [{name: kind for name, kind, *_ in described if name != "run_id"}]
        connection.execute(
            f"INSERT INTO stored_{table} SELECT ?, unnest(from_json(?, '{json.dumps(shape)}'),"
            " recursive := true)",
            [run_id, json.dumps(rows, default=np.generic.item)],
        )
