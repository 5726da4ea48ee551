"""Commands that look into the stored games, or remove them."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simkit.cli.flags import Code, Db, Json, RunName
from simkit.cli.registry import Question, command
from simkit.names import counted
from simkit.store.db_path import DEFAULT_DB, db_flag


@command(Question.DATABASE)
def runs(db: Db = DEFAULT_DB, as_json: Json = False) -> None:
    """List the runs in the database.

    Example: simkit runs
    """
    from simkit.api.database import Store
    from simkit.cli.json_output import print_rows

    print_rows(Store(db).runs().to_dicts(), as_json)


@command(Question.DATABASE)
def replay(
    run: Annotated[str, Argument(metavar="RUN", help="A run's name or id.")],
    game_no: Annotated[int, Argument(metavar="GAME_NO", help="The game's number, from 1.")],
    explain: Annotated[
        bool, Option("--explain", help="Say why each script chose as it did.")
    ] = False,
    out: Annotated[
        Path | None, Option(metavar="FILE.html", help="Write a page with pictures instead.")
    ] = None,
    code: Code = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Read one game, turn by turn.

    Example: simkit replay 1 42 --explain
    """
    from simkit.answers.terminal import print_lines
    from simkit.api.database import Run
    from simkit.runner.replay import Replay
    from simkit.web.replay.as_text import replay_lines

    opened = Run(db, run, code=code or ())
    if out:
        print_lines(f"Open {opened.replay_page(game_no, out, explain)}")
        return
    # Unlike Run.replay, this shows the turns that lead up to a bot's fault.
    for line in replay_lines(Replay(opened.stored, game_no, explain)):
        print_lines(line)


@command(Question.DATABASE)
def sql(
    query: Annotated[
        str,
        Argument(
            metavar="QUERY",
            help="DuckDB SQL over runs, variants, cards, games, seats, actions and card_events.",
        ),
    ],
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Query the log. The database is opened read-only.

    Example: simkit sql "SELECT bot, avg(score) FROM seats GROUP BY bot"
    """
    from simkit.answers.terminal import MOST_ROWS_SHOWN, warn
    from simkit.cli.json_output import print_rows
    from simkit.store.user_sql import user_sql_as_rows

    # Unlike Store.sql, this fetches no more rows than it shows.
    rows = user_sql_as_rows(db, query, None if as_json else MOST_ROWS_SHOWN + 1)
    print_rows(rows if as_json else rows[:MOST_ROWS_SHOWN], as_json)
    if not as_json and len(rows) > MOST_ROWS_SHOWN:
        warn(f"Only the first {MOST_ROWS_SHOWN:,} rows are shown. --json prints them all.")


@command(Question.DATABASE)
def export(
    run: RunName = None,
    *,
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the files.")],
    file_format: Annotated[str, Option("--format", metavar="parquet|csv")] = "parquet",
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Write a run's views as Parquet or CSV files.

    Example: simkit export 1 --out tables --format csv
    """
    from simkit.answers.terminal import print_lines
    from simkit.api.database import Run
    from simkit.cli.json_output import print_json

    paths = Run(db, run).export(out, file_format)
    if as_json:
        print_json({"files": paths})
    else:
        print_lines(*(f"Wrote {path}" for path in paths))


@command(Question.DATABASE)
def delete(
    run: Annotated[str, Argument(metavar="RUN", help="A run's name or id.")],
    people: Annotated[
        bool, Option("--people", help="Also remove the games that people played, for good.")
    ] = False,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Remove a run and its bots' games. Later runs use the room that it took.

    Example: simkit delete 3
    """
    from simkit.answers.terminal import print_lines
    from simkit.api.database import Run, Store
    from simkit.cli.json_output import print_json

    deleted = Run(db, run)
    kept = Store(db).delete(deleted.run_id, people=people)
    which, games = f"run {deleted.run_id}, '{deleted.name}'", counted(deleted.games, "game")
    if as_json:
        identity = {"run_id": deleted.run_id, "name": deleted.name}
        print_json(identity | {"games": deleted.games, "real_games_kept": kept})
    elif kept:
        print_lines(
            *([f"Deleted the {games} that bots played in {which}."] if deleted.games else []),
            f"Kept {counted(kept, 'real game')} and the rules, under the name "
            f"'{Run(db, deleted.run_id).name}'. To delete those too: "
            f"simkit delete {deleted.run_id} --people{db_flag(db)}",
        )
    else:
        print_lines(f"Deleted {which}, with {games}.")
