"""The one place that writes to a database."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from simkit.engine.game import AUTOMATA, Party
from simkit.errors import BadInput, SimkitError
from simkit.names import normalize_name
from simkit.plan.model import Plan
from simkit.store.chunk import Chunk, Seating
from simkit.store.connections import Connection
from simkit.store.database import check_writable, open_to_read, open_to_write
from simkit.store.event_codes import EventCodes

UNFINISHED = "unfinished"
FINISHED = "finished"
# Nobody is kept waiting for an answer, so a run can sit out a long query or export.
MID_RUN_LOCK_WAIT_SECONDS = 120.0


class RunChangedElsewhere(SimkitError):
    """Another command has changed the run that was being written."""


class Writer:
    """Adds games to one run. They arrive in order, so a run always holds its first games."""

    def __init__(self, path: Path, run_id: int, plan: Plan) -> None:
        self.path = path
        self.run_id = run_id
        self._variants = plan.set_up_variants()
        self._happenings = EventCodes(self._variants, plan.most_seats)
        self._known_moves: set[tuple[int, int]] = set()
        self._known_happenings: set[int] = set()

    def load_progress(self) -> int:
        """Learn what the run holds already, and return its number of games."""
        with open_to_read(self.path) as connection:

            def rows(select: str) -> list[Any]:
                return connection.execute(f"{select} WHERE run_id = ?", [self.run_id]).fetchall()

            self._known_moves = set(rows("SELECT variant_no, code FROM stored_moves"))
            self._known_happenings = {n for (n,) in rows("SELECT happening FROM stored_happenings")}
            return int(rows("SELECT games_done FROM stored_runs")[0][0])

    def append(self, chunks: Sequence[Chunk]) -> None:
        if not chunks:
            return
        moves = {
            (variant, code)
            for chunk in chunks
            for variant, codes in chunk.action_codes.items()
            for code in codes.tolist()
        } - self._known_moves
        happenings = {n for each in chunks for n in each.event_codes.tolist()}
        happenings -= self._known_happenings
        names = {
            "moves": [
                {"variant_no": at, "code": code, **self._variants[at].describe(code)._asdict()}
                for at, code in sorted(moves)
            ],
            "happenings": [*map(self._happenings.decode, sorted(happenings))],
        }
        with open_to_write(self.path, MID_RUN_LOCK_WAIT_SECONDS) as connection:
            self._count(connection, chunks[0].start, sum(chunk.games for chunk in chunks))
            for table, rows in names.items():
                _insert(connection, table, self.run_id, rows)
            for table, first in chunks[0].tables.items():
                columns = {
                    name: np.concatenate([chunk.tables[table][name] for chunk in chunks])
                    for name in first
                }
                connection.register("batch", columns)
                connection.execute(
                    f"INSERT INTO stored_{table} BY NAME SELECT ? AS run_id, * FROM batch",
                    [self.run_id],
                )
        self._known_moves |= moves
        self._known_happenings |= happenings

    def finish_early(self) -> None:
        """The run has its answer, so the games that it holds are all that it needs."""
        with open_to_write(self.path, MID_RUN_LOCK_WAIT_SECONDS) as connection:
            connection.execute(
                "UPDATE stored_runs SET games_planned = games_done, status = ? WHERE run_id = ?",
                [FINISHED, self.run_id],
            )

    def _count(self, connection: Connection, start: int, games: int) -> None:
        """In the same transaction as the rows, so that no game is ever stored twice."""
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


def delete_run(path: Path, run_id: int) -> None:
    check_writable(path)
    with open_to_write(path) as connection:
        tables = connection.execute(
            "SELECT table_name FROM duckdb_tables() WHERE starts_with(table_name, 'stored_')"
        ).fetchall()
        for (table,) in tables:
            connection.execute(f'DELETE FROM "{table}" WHERE run_id = ?', [run_id])


def start_run(
    path: Path, name: str | None, plan: Plan, seatings: Sequence[Seating], games: int
) -> int:
    """Returns the new run's id."""
    if name and name.isdecimal():
        raise BadInput(f"a run cannot be named '{name}', which would be taken for an id.")
    check_writable(path)
    with open_to_write(path) as connection:
        taken = {
            normalize_name(row[0])
            for row in connection.execute("SELECT name FROM stored_runs").fetchall()
        }
        if name and normalize_name(name) in taken:
            raise BadInput(f"{path} already has a run named '{name}'. Choose another --name.")
        [(run_id,)] = connection.execute("SELECT nextval('stored_run_ids')").fetchall()
        if name is None:
            name = f"{plan.game}-{run_id}"
            while normalize_name(name) in taken:
                name += "a"
        connection.execute(
            "INSERT INTO stored_runs VALUES (?, ?, ?, ?, ?, ?, 0, localtimestamp, ?)",
            [run_id, name, plan.game, plan.seed, UNFINISHED, games, plan.model_dump_json()],
        )
        for table, rows in _descriptions(plan, seatings).items():
            _insert(connection, table, run_id, rows)
    return int(run_id)


def _descriptions(plan: Plan, seatings: Sequence[Seating]) -> dict[str, list[dict[str, Any]]]:
    """The rows that give names to the numbers in a run's log."""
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
            {"seating": number, **each._asdict(), **Party(len(each.bots), each.level)._asdict()}
            for number, each in enumerate(seatings)
        ],
        "seated": [
            {"seating": number, "seat": seat, "bot": bot, "is_automata": seat > len(each.bots)}
            for number, each in enumerate(seatings)
            for seat, bot in enumerate([*each.bots, *[AUTOMATA] * bool(each.level)], 1)
        ],
    }


def _insert(connection: Connection, table: str, run_id: int, rows: list[dict[str, Any]]) -> None:
    """Rows go in as one JSON text, which DuckDB takes far faster than a parameter for each cell."""
    if rows:
        described = connection.execute(f"DESCRIBE stored_{table}").fetchall()
        shape = [{name: kind for name, kind, *_ in described if name != "run_id"}]
        connection.execute(
            f"INSERT INTO stored_{table} SELECT ?, unnest(from_json(?, '{json.dumps(shape)}'),"
            " recursive := true)",
            [run_id, json.dumps(rows, default=np.generic.item)],
        )
