"""Finding the games that people have played, with `play` or at a real table."""

from pathlib import Path
from typing import NamedTuple

import polars as pl

from simkit.engine.party import Party
from simkit.names import normalize_name
from simkit.plan.playtests.reading import likely_outcome
from simkit.store.reader import LATEST_FIRST, StoredRun, open_run, query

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
EVERYONE_SQL = f"""
    WITH rivals AS (
        SELECT run_id, string_agg(DISTINCT bot, ' and ' ORDER BY bot) AS rivals
        FROM stored_seated JOIN runs USING (run_id)
        WHERE NOT is_automata AND bot != (config ->> '$.person.name') GROUP BY run_id),
    everyone AS (
        SELECT *, false AS helped FROM playtests
        UNION ALL BY NAME
        SELECT run_id, game_no::VARCHAR AS label, person, players, level, seat, score, win_share,
            turns, rivals, hints + take_backs > 0 AS helped
        FROM ({PEOPLE_SQL}) LEFT JOIN rivals USING (run_id))
    SELECT *, dense_rank() OVER (ORDER BY run_id, sheet, label)::INTEGER AS game_no FROM everyone
    WHERE run_id IN (SELECT run_id FROM runs WHERE game = $game) ORDER BY game_no, seat, person"""


def people_results(path: Path) -> pl.DataFrame:
    """Return a row for each game that a person has played, of every run in the database `path`."""
    return query(path, PEOPLE_SQL)


class PeoplesGames(NamedTuple):
    """The games that people have played under one set of rules.

    Attributes:
        results: A row for each person in each game, with the columns of the view `playtests`. It
            also has a `game_no`, the bots that were their `rivals`, whether they were `helped` by
            a hint or a take-back, and whether the contest was `among_people` alone.
        under_other_rules: The number of their games of the same game that were left out.
    """

    results: pl.DataFrame
    under_other_rules: int


def peoples_games(run: StoredRun) -> PeoplesGames:
    """Return people's games under the rules of `run`, from every sheet and from `play`."""
    results = query(run.path, EVERYONE_SQL, game=run.plan.game)
    ids = [
        run_id
        for run_id in results["run_id"].unique()
        if _has_same_rules(open_run(run.path, run_id), run)
    ]
    kept = results.filter(pl.col("run_id").is_in(ids))
    # One person is one person, however their name was typed.
    spelling = {normalize_name(name): name for name in reversed(kept["person"].to_list())}
    persons = [spelling[normalize_name(name)] for name in kept["person"]]
    outcomes = [likely_outcome(run.plan, Party(*row)) for row in kept["players", "level"].rows()]
    cooperative = pl.Series([outcome.cooperative for outcome in outcomes], dtype=pl.Boolean)
    can_be_lost = pl.Series([outcome.can_be_lost for outcome in outcomes], dtype=pl.Boolean)
    return PeoplesGames(
        kept.with_columns(
            person=pl.Series(persons, dtype=pl.String),
            win_share=pl.when(can_be_lost).then("win_share"),
            among_people=pl.col("level").is_null() & pl.col("rivals").is_null() & ~cooperative,
        ),
        results["game_no"].n_unique() - kept["game_no"].n_unique(),
    )


def find_bots_run(path: Path, like: StoredRun | None = None) -> StoredRun | None:
    """Return the latest run at `path` of bots alone, under the rules of `like` if that is given."""
    sql = f"""SELECT run_id FROM runs WHERE (config -> '$.person') IS NULL AND games_done > 0
        AND game = coalesce($game, game) ORDER BY {LATEST_FIRST}"""
    ids = query(path, sql, game=like.plan.game if like else None)["run_id"]
    runs = (open_run(path, run_id) for run_id in ids)
    return next((run for run in runs if not like or _has_same_rules(run, like)), None)


def _has_same_rules(run: StoredRun, other: StoredRun) -> bool:
    base, others = run.plan.variants[0], other.plan.variants[0]
    return (base.values, base.sheets) == (others.values, others.sheets)
