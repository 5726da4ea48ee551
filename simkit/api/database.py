"""The commands that look into stored games. From Python, they are methods of `Store` and `Run`."""

from functools import partial
from typing import Annotated

from simkit.answers.result import Column, Result, Row, Section, Table
from simkit.answers.terminal import MOST_ROWS_SHOWN, print_lines, rows_result, warn
from simkit.api.arguments import Bots, Code, File, Folder, as_path
from simkit.api.command import Flag, Returned, command, in_lines
from simkit.api.stored import Run, Store
from simkit.figures import columns
from simkit.names import counted
from simkit.runner.replay import Replay
from simkit.store.db_path import DEFAULT_DB, db_flag
from simkit.store.user_sql import user_sql_as_rows


@command("simkit runs")
def runs(*, db: File = DEFAULT_DB) -> Returned[None]:
    """List the runs in the database.

    Args:
        db: The database.
    """
    return Returned(None, lambda: rows_result(Store(db).runs().to_dicts()))


@command("simkit replay 1 42 --explain", has_json=False)
def replay(
    run: str,
    game_no: int,
    *,
    explain: bool = False,
    out: File | None = None,
    code: Code = (),
    db: File = DEFAULT_DB,
) -> Returned[None]:
    """Read one game, turn by turn.

    Args:
        run: A run's name or id.
        game_no: The game's number, from 1.
        explain: Say why each script chose as it did.
        out: An `.html` file, to write a page with pictures instead.
        code: A file of the run's game, bot or words that may be run although it has changed.
        db: The database.
    """
    from simkit.web.replay.as_text import replay_lines  # other commands start sooner

    opened = Run(db, run, code=code)
    if out:
        return in_lines(None, None, f"Open {opened.replay_page(game_no, out, explain)}")
    # Each line is printed as it comes, so that the turns before a bot's fault are seen.
    for line in replay_lines(Replay(opened.stored, game_no), explain):
        print_lines(line)
    return in_lines(None, None)


@command("simkit ask 1 42 7 -b master -b greedy")
def ask(
    run: str, game_no: int, step: int, bots: Bots = (), *, code: Code = (), db: File = DEFAULT_DB
) -> Returned[None]:
    """See what some bots would do at one step of a game.

    Args:
        run: A run's name or id.
        game_no: The game's number, from 1.
        step: The number of the action, as `replay` shows it.
        bots: The bots to ask. Left out, it is the game's best.
        code: A file of the run's game, bot or words that may be run although it has changed.
        db: The database.
    """
    frame = Run(db, run, code=code).ask(game_no, step, bots)
    by_action = frame.partition_by("action", as_dict=True)
    rows = [
        {"action": action, "of": dict(part.select("bot", "probability").rows())}
        for (action,), part in by_action.items()
    ]
    shown = [Column(bot, partial(_in_100, bot)) for bot in dict.fromkeys(frame["bot"])]
    table = Table([columns.text("Action", "action"), *shown], rows)
    opening = f"How often in 100 would each bot take each action, in seat {frame['seat'][0]}?"
    return Returned(
        None, lambda: Result(frame.to_dicts(), [Section("", [opening], tables=[table])])
    )


def _in_100(bot: str, row: Row) -> str:
    return f"{100 * row['of'][bot]:.1f}"


@command('simkit sql "SELECT bot, avg(score) FROM seats GROUP BY bot"')
def sql(query: str, *, db: File = DEFAULT_DB, as_json: bool = False) -> Returned[None]:
    """Query the log. The database is opened read-only.

    Args:
        query: DuckDB SQL over runs, variants, cards, games, seats, actions and card_events.
        db: The database.
        as_json: Whether `--json` is given. Otherwise no more rows are fetched than can be shown.
    """
    rows = user_sql_as_rows(as_path(db), query, None if as_json else MOST_ROWS_SHOWN + 1)
    if not as_json and len(rows) > MOST_ROWS_SHOWN:
        rows.pop()
        warn(f"Only the first {MOST_ROWS_SHOWN:,} rows are shown. --json prints them all.")
    return Returned(None, lambda: rows_result(rows))


@command("simkit export 1 --out tables --format csv")
def export(
    run: str | None = None,
    *,
    out: Folder,
    file_format: Annotated[str, Flag("--format", "parquet|csv")] = "parquet",
    db: File = DEFAULT_DB,
) -> Returned[None]:
    """Write a run's views as Parquet or CSV files.

    Args:
        run: A run's name or id. Left out, it is the latest.
        out: The folder for the files.
        file_format: The kind of file.
        db: The database.
    """
    paths = Run(db, run).export(out, file_format)
    return in_lines(None, {"files": paths}, *(f"Wrote {path}" for path in paths))


@command("simkit delete 3")
def delete(run: str, *, people: bool = False, db: File = DEFAULT_DB) -> Returned[None]:
    """Remove a run and its bots' games. Later runs use the room that it took.

    Args:
        run: A run's name or id.
        people: Also remove the games that people played, for good.
        db: The database.
    """
    deleted = Run(db, run)
    kept = Store(db).delete(deleted.run_id, people=people)
    identity = {"run_id": deleted.run_id, "name": deleted.name}
    figures = identity | {"games": deleted.games, "real_games_kept": kept}
    which, games = f"run {deleted.run_id}, '{deleted.name}'", counted(deleted.games, "game")
    if not kept:
        return in_lines(None, figures, f"Deleted {which}, with {games}.")
    return in_lines(
        None,
        figures,
        *([f"Deleted the {games} that bots played in {which}."] if deleted.games else []),
        f"Kept {counted(kept, 'real game')} and the rules, under the name "
        f"'{Run(db, deleted.run_id).name}'. To delete those too: "
        f"simkit delete {deleted.run_id} --people{db_flag(as_path(db))}",
    )
