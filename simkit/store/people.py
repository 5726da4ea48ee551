"""Finding the games that people have played with `play`."""

from pathlib import Path

import polars as pl

from simkit.store.database import is_blank
from simkit.store.reader import StoredRun, open_run, query

PEOPLE_SQL = """
    WITH played AS (
        SELECT run_id, game, config ->> '$.person.name' AS person,
            unnest(records) AS record, generate_subscripts(records, 1)::INTEGER AS game_no
        FROM (
            SELECT *, from_json(config -> '$.person.games',
                '[{"hints": ["INTEGER"], "take_backs": ["INTEGER"]}]') AS records
            FROM runs))
    SELECT run_id, game_no, game, person, players, level, seat, score, rank, win_share, turns,
        len(record.hints)::INTEGER AS hints, len(record.take_backs)::INTEGER AS take_backs
    FROM played JOIN games USING (run_id, game_no) JOIN seats USING (run_id, game_no)
    WHERE bot = person ORDER BY run_id, game_no"""


def people_results(path: Path) -> pl.DataFrame:
    """Return a row for each game that a person has played, of every run in the database `path`."""
    return query(path, PEOPLE_SQL)


def find_persons_run(path: Path, key: str) -> StoredRun | None:
    """Return the latest run at `path` whose person has this `key`, if there is one."""
    if is_blank(path):
        return None
    sql = "SELECT max(run_id) FROM runs WHERE (config ->> '$.person.key') = $key"
    run_id = query(path, sql, key=key).item()
    return None if run_id is None else open_run(path, run_id)
