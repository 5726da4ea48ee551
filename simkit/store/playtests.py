"""Keeping the real games that were read from sheets."""

import json
import os
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import polars as pl

from simkit.errors import BadInput
from simkit.names import normalize_name, printable
from simkit.plan.playtests.reading import Playtest
from simkit.store.database import open_to_write
from simkit.store.reader import query

INSERT_SQL = """
    INSERT INTO stored_playtests SELECT unnest(from_json($rows, '[{
        "run_id": "INTEGER", "sheet": "VARCHAR", "reading": "INTEGER", "digest": "VARCHAR",
        "label": "VARCHAR", "players": "INTEGER", "level": "VARCHAR", "turns": "INTEGER",
        "person": "VARCHAR", "seat": "INTEGER", "score": "INTEGER", "win_share": "DOUBLE"}]'),
        recursive := true)"""


class Reading(NamedTuple):
    """What reading a sheet changed in the database.

    Attributes:
        games: The number of games in the sheet.
        new: How many of them the database did not have, from this sheet or any other.
        dropped: How many games of the sheet's last reading it no longer has as they were.
        earlier_run: The id of the run that it was last read for, if that was another.
    """

    games: int
    new: int
    dropped: int
    earlier_run: int | None


def store_playtests(path: Path, run_id: int, file: Path, games: Sequence[Playtest]) -> Reading:
    """Store the `games` of the sheet `file` with a run, in place of its earlier ones.

    A game that another sheet has too is stored for both, and the view shows it once.
    """
    sheet = _sheet_name(path, file)
    by_digest = {_digest(game): game for game in games}
    with open_to_write(path) as connection:
        stored = pl.DataFrame(connection.sql("FROM stored_playtests"))
        reading = max(stored["reading"], default=0) + 1
        rows = [
            {"run_id": run_id, "sheet": sheet, "reading": reading, "digest": digest}
            | {"label": game.label, "turns": game.turns}
            | {"players": game.party.players, "level": game.party.level, **result._asdict()}
            for digest, game in by_digest.items()
            for result in game.results
        ]
        connection.execute("DELETE FROM stored_playtests WHERE sheet = ?", [sheet])
        connection.execute(INSERT_SQL, {"rows": json.dumps(rows)})
    earlier = stored.filter(sheet=pl.lit(sheet))
    return Reading(
        len(games),
        new=len(by_digest.keys() - set(stored["digest"])),
        dropped=len(set(earlier["digest"]) - by_digest.keys()),
        earlier_run=next((each for each in earlier["run_id"] if each != run_id), None),
    )


def delete_playtests(path: Path, file: Path) -> int:
    """Remove the games that were read from the sheet `file`, and return their number."""
    sheet = _sheet_name(path, file)
    sql = "SELECT count(DISTINCT digest) FROM stored_playtests WHERE sheet = $sheet"
    if not (games := int(query(path, sql, sheet=sheet).item())):
        raise BadInput(f"{path} has no games from {file}.")
    with open_to_write(path) as connection:
        connection.execute("DELETE FROM stored_playtests WHERE sheet = ?", [sheet])
    return games


def _sheet_name(database: Path, file: Path) -> str:
    """Name `file` from the database's folder, so that a project can be moved as a whole."""
    full, folder = file.resolve(), database.resolve().parent
    name = Path(os.path.relpath(full, folder)) if full.anchor == folder.anchor else full
    return printable(name.as_posix())


def _digest(game: Playtest) -> str:
    """Return what tells `game` from others, whichever file it is in and however that is sorted."""
    results = sorted(
        (normalize_name(each.person), [each.win_share] if each.score is None else each.score)
        for each in game.results
    )
    return sha256(
        json.dumps([game.label.casefold(), game.party.level, results]).encode()
    ).hexdigest()
