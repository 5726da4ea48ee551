"""The one place that writes to a database."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from simkit.config.plan import Plan
from simkit.engine.game import AUTOMATA, Party
from simkit.errors import BadInput
from simkit.names import plain
from simkit.store.chunk import Chunk, Seated
from simkit.store.database import Connection, check_writable, writing

UNFINISHED = "unfinished"
FINISHED = "finished"


class Writer:
    """Adds games to one run. They arrive in order, so a run always holds its first games."""

    def __init__(self, path: Path, run_id: int) -> None:
        self.path = path
        self.run_id = run_id
        self._known_moves: set[tuple[int, int]] = set()

    def append(self, chunks: Sequence[Chunk]) -> None:
        if not chunks:
            return
        moves = {key: move for chunk in chunks for key, move in chunk.moves.items()}
        new_moves = [
            {"variant_no": variant, "code": code, **moves[variant, code]._asdict()}
            for variant, code in sorted(moves.keys() - self._known_moves)
        ]
        with writing(self.path) as connection:
            _insert(connection, "moves", self.run_id, new_moves)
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
            connection.execute(
                """UPDATE stored_runs SET games_done = games_done + $games,
                    status = if(games_done + $games = games_planned, $finished, status)
                WHERE run_id = $run""",
                {"games": sum(c.games for c in chunks), "finished": FINISHED, "run": self.run_id},
            )
        self._known_moves.update(moves)

    def stop_here(self) -> None:
        """The run has its answer, so the games that it holds are all that it needs."""
        with writing(self.path) as connection:
            connection.execute(
                "UPDATE stored_runs SET games_planned = games_done, status = ? WHERE run_id = ?",
                [FINISHED, self.run_id],
            )


def start_run(
    path: Path, name: str | None, plan: Plan, seatings: Sequence[Seated], games: int
) -> Writer:
    if name and name.isdecimal():
        raise BadInput(f"a run cannot be named '{name}', which would be taken for an id.")
    check_writable(path)
    with writing(path) as connection:
        taken = {
            plain(row[0]) for row in connection.execute("SELECT name FROM stored_runs").fetchall()
        }
        if name and plain(name) in taken:
            raise BadInput(f"{path} already has a run named '{name}'. Choose another --name.")
        [(run_id,)] = connection.execute("SELECT nextval('stored_run_ids')").fetchall()
        if name is None:
            name = f"{plan.game}-{run_id}"
            while plain(name) in taken:
                name += "a"
        connection.execute(
            "INSERT INTO stored_runs VALUES (?, ?, ?, ?, ?, ?, 0, localtimestamp, ?)",
            [run_id, name, plan.game, plan.seed, UNFINISHED, games, plan.model_dump_json()],
        )
        for table, rows in _descriptions(plan, seatings).items():
            _insert(connection, table, run_id, rows)
    return Writer(path, run_id)


def _descriptions(plan: Plan, seatings: Sequence[Seated]) -> dict[str, list[dict[str, Any]]]:
    """The rows that give names to the numbers in a run's log."""
    games = [plan.set_up(number, plan.line_ups[0].party) for number in range(len(plan.variants))]
    return {
        "variants": [
            {"variant_no": number, "variant": variant.name, "config": variant.model_dump()}
            for number, variant in enumerate(plan.variants)
        ],
        "cards": [
            {"variant_no": variant, "card_no": number, "card": card.name, **card._asdict()}
            | {"expansion": card.expansion or card.name in plan.variants[variant].added}
            for variant, game in enumerate(games)
            for number, card in enumerate(game.cards())
        ],
        "event_names": [
            {"event_no": number, "event": event} for number, event in enumerate(games[0].events)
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
            [run_id, json.dumps(rows)],
        )
