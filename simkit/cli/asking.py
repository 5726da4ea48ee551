"""Commands that answer questions from stored games."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simkit import defaults
from simkit.cli import options as o
from simkit.store.naming import DEFAULT_DB


def show(
    topic: Annotated[
        str,
        Argument(
            metavar="TOPIC",
            help="cards, traits, seats, automata, pace, advice, "
            "ratings, head-to-head, changes or bans.",
        ),
    ],
    run: o.RunName = None,
    threshold: o.Threshold = defaults.THRESHOLD,
    db: o.Db = DEFAULT_DB,
    as_json: o.Json = False,
) -> None:
    """Answer one question about a run, with 95% intervals.

    Example: simkit show seats
    """
    from simkit.cli.output import print_json, print_section, say
    from simkit.errors import choose
    from simkit.report import topics
    from simkit.report.overview import overview
    from simkit.report.section import Options
    from simkit.store.reader import open_run

    topic = choose("topic", topic, topics.SECTIONS)
    opened = open_run(db, run)
    section = topics.section(topic, opened, Options(threshold / 100))
    if as_json:
        print_json(section.frame.to_dicts())
    else:
        say(*overview(opened), "")
        print_section(section)


def report(
    runs: Annotated[
        list[str] | None, Argument(metavar="[RUN]...", help="Names or ids. Left out: the latest.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="The folder. Default: reports/run-ID.")
    ] = None,
    threshold: o.Threshold = defaults.THRESHOLD,
    db: o.Db = DEFAULT_DB,
    as_json: o.Json = False,
) -> None:
    """Write a balance report: index.html, report.md, report.json and the charts.

    Example: simkit report --out my-report
    """
    from simkit.cli.output import print_json, say
    from simkit.report.pages import write_report
    from simkit.report.section import Options
    from simkit.store.reader import open_run

    named = [open_run(db, name) for name in runs] if runs else [open_run(db)]
    opened = {run.run_id: run for run in named}
    folder = out or Path("reports", "-".join(["run", *map(str, opened)]))
    page = write_report(list(opened.values()), folder, Options(threshold / 100))
    if as_json:
        print_json({"page": page})
    else:
        say(f"Open {page}")


def replay(
    run: Annotated[str, Argument(metavar="RUN", help="A run's name or id.")],
    game_no: Annotated[int, Argument(metavar="GAME_NO", help="The game's number, from 1.")],
    explain: Annotated[
        bool, Option("--explain", help="Say why each script chose as it did.")
    ] = False,
    out: Annotated[
        Path | None, Option(metavar="FILE.html", help="Write a page with pictures instead.")
    ] = None,
    db: o.Db = DEFAULT_DB,
) -> None:
    """Read one game, turn by turn.

    Example: simkit replay 1 42 --explain
    """
    from simkit.cli.output import say
    from simkit.report.replay import replay_lines
    from simkit.report.replay_page import write_replay_page
    from simkit.store.reader import open_run
    from simkit.tournament.replay import Replay

    game = Replay(open_run(db, run), game_no, explain)
    if out:
        write_replay_page(game, out)
        say(f"Open {out}")
        return
    for line in replay_lines(game):
        say(line)


def export(
    run: o.RunName = None,
    *,
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the files.")],
    file_format: Annotated[str, Option("--format", metavar="parquet|csv")] = "parquet",
    db: o.Db = DEFAULT_DB,
    as_json: o.Json = False,
) -> None:
    """Write a run's views as Parquet or CSV files.

    Example: simkit export 1 --out tables --format csv
    """
    from simkit.cli.output import print_json, say
    from simkit.store import export as views
    from simkit.store.reader import open_run

    paths = views.export(open_run(db, run), out, file_format)
    if as_json:
        print_json({"files": paths})
    else:
        say(*(f"Wrote {path}" for path in paths))


def runs(db: o.Db = DEFAULT_DB, as_json: o.Json = False) -> None:
    """List the runs in the database.

    Example: simkit runs
    """
    from simkit.cli.output import print_rows
    from simkit.store.reader import list_runs

    print_rows(list_runs(db).to_dicts(), as_json)


def delete(
    run: Annotated[str, Argument(metavar="RUN", help="A run's name or id.")],
    db: o.Db = DEFAULT_DB,
    as_json: o.Json = False,
) -> None:
    """Remove a run and all its games. Later runs use the room that it took.

    Example: simkit delete 3
    """
    from simkit.cli.output import print_json, say
    from simkit.names import counted
    from simkit.store.reader import open_run
    from simkit.store.writer import delete_run

    gone = open_run(db, run)
    delete_run(db, gone.run_id)
    if as_json:
        print_json({"run_id": gone.run_id, "name": gone.name, "games": gone.games_done})
    else:
        say(f"Deleted run {gone.run_id}, '{gone.name}', with {counted(gone.games_done, 'game')}.")


def sql(
    query: Annotated[
        str,
        Argument(
            metavar="QUERY",
            help="DuckDB SQL over runs, variants, cards, games, seats, actions and card_events.",
        ),
    ],
    db: o.Db = DEFAULT_DB,
    as_json: o.Json = False,
) -> None:
    """Query the log. The database is opened read-only.

    Example: simkit sql "SELECT bot, avg(score) FROM seats GROUP BY bot"
    """
    from simkit.cli.output import MOST_ROWS_SHOWN, print_rows, warn
    from simkit.store.users_query import users_query

    rows = users_query(db, query, None if as_json else MOST_ROWS_SHOWN + 1)
    print_rows(rows if as_json else rows[:MOST_ROWS_SHOWN], as_json)
    if not as_json and len(rows) > MOST_ROWS_SHOWN:
        warn(f"Only the first {MOST_ROWS_SHOWN:,} rows are shown. --json prints them all.")
