"""Games that people play: `play` against the bots, and `playtests` from a real table."""

import webbrowser
from collections.abc import Callable
from secrets import token_urlsafe
from threading import Thread
from typing import Annotated, Unpack

from simkit.answers.terminal import print_lines
from simkit.api.arguments import AnyGame, Bots, File, as_list, as_path, as_texts
from simkit.api.command import Flag, Returned, command, in_lines
from simkit.api.options import Options, plan_for, runner_settings
from simkit.api.stored import Run
from simkit.bots.specs import RANDOM
from simkit.errors import BadInput, check_range
from simkit.names import counted
from simkit.plan.bot_lookup import TIME_LIMIT, default_bot, find_bots
from simkit.plan.model import Plan
from simkit.store.db_path import DEFAULT_DB, db_flag
from simkit.store.people import find_bots_run
from simkit.store.playtests import delete_playtests
from simkit.store.reader import StoredRun, open_run
from simkit.studies.playtests import Playtests, result as playtests_result, run_playtests
from simkit.web.play.seating import checked_place, with_person

__all__ = ["Playtests", "forget_playtests", "play", "playtests"]

MOST_PORTS = 65_535
HOW_TO_STOP = "Every move is kept. Press Ctrl-C to stop."


def playtests(
    file: File, run: Run | str | int | None = None, *, db: File = DEFAULT_DB
) -> Playtests:
    """Read a sheet of real games, keep them for reports, and set them beside the bots of a run.

    Reading a sheet again replaces its games, and a game that is in two sheets counts once.

    Args:
        file: A CSV file or workbook with a row for each player of each game. Its columns are
            `game`, `player` and `score`, and perhaps `seat`, `place`, `turns`, `level`, `won`,
            `date` and `title`. It may instead have a row for each game, with the players side by
            side, or be an export of the app BG Stats.
        run: A run of bots under the rules that the people played by, or its name or id. Left out,
            it is the latest run of bots.
        db: The database, unless `run` is a `Run`, which knows its own.

    Returns:
        The comparison. It includes other sheets, and games from `play`, under the same rules.
    """
    return run_playtests(as_path(file), _bots_run(run, db))


def forget_playtests(file: File, *, db: File = DEFAULT_DB) -> int:
    """Remove from the database the real games that were read from a sheet.

    Args:
        file: The sheet, which need not exist any more.
        db: The database.

    Returns:
        The number of games that it had.
    """
    return delete_playtests(as_path(db), as_path(file))


@command("simkit playtests evenings.csv")
def playtests_(
    file: File, run: str | None = None, *, forget: bool = False, db: File = DEFAULT_DB
) -> Returned[None]:
    """Read a sheet of real games, and set the people beside the bots.

    Args:
        file: A log of games: CSV, a workbook or BG Stats' JSON.
        run: A run of bots under the same rules. Left out, it is the latest.
        forget: Remove this sheet's games from the database instead.
        db: The database.
    """
    if forget:
        games = forget_playtests(file, db=db)
        removed = f"Removed the {counted(games, 'game')} of {file} from {db}."
        return in_lines(None, {"forgotten": games}, removed)
    found = playtests(file, run, db=db)
    return Returned(None, lambda: playtests_result(found, as_path(db)))


def _bots_run(run: Run | str | int | None, db: File) -> StoredRun:
    if isinstance(run, Run):
        found: StoredRun | None = open_run(run.stored.path, run.run_id)
    else:
        found = find_bots_run(as_path(db)) if run is None else open_run(as_path(db), run)
    if not found or found.plan.person:
        raise BadInput("real games are set beside a run of bots alone. `simkit run` makes one.")
    return found


@command(
    "simkit play pilzfest --automata green",
    has_json=False,
    without=("jobs", "scheduler", "progress"),
    passes={"announce": lambda line: print_lines(line, HOW_TO_STOP)},
)
def play(
    game: AnyGame,
    bots: Bots = (),
    *,
    port: int = 8765,
    seat: int | None = None,
    side: str | None = None,
    person: str = "person",
    open_browser: Annotated[bool, Flag("--browser/--no-browser")] = True,
    announce: Callable[[str], None] = print,
    **options: Unpack[Options],
) -> Returned[Run | None]:
    """Play against bots or the automata yourself, in a browser.

    It serves the page until it is stopped with Ctrl-C. Each finished game is added to a run. The
    same call takes up an unfinished game again.

    Args:
        game: One of `simkit list games`, or your own file or folder. In Python, also its class.
        bots: The bots for the other seats, which are repeated until the table is full. Left out,
            `greedy` plays, or `random` in a game that has no such bot.
        port: The port on this machine. With 0, any free one is used.
        seat: Your seat, from 1. Left out, you take each seat in turn.
        side: Your side, in a game that has some. Left out, you play each in turn.
        person: The name under which your games are stored.
        open_browser: Open the page in your browser, which is the default.
        announce: Is given a line that says where the page is, once it can be opened.
        **options: Any of the shared `Options`. Without a `seed`, one is picked by chance.

    Returns:
        The run of the person's finished games against these bots, or None if there are none yet.
    """
    # Flask is slow to import.
    from simkit.web.play.game_series import GameSeries
    from simkit.web.play.saved_games import Saves
    from simkit.web.play.server import LOOPBACK, listening, make_app, server_for

    check_range("port", port, 0, MOST_PORTS)
    plan = plan_with_person(game, bots, person, options)
    db = runner_settings(options).db.absolute()
    place = checked_place(plan, seat, side)
    has_own_seed = options.get("seed") is not None
    with Saves(db, plan, has_own_seed).reserved(), listening(port) as listener:
        series = GameSeries(plan, db, place, has_own_seed)
        secret, ticket = token_urlsafe(16), token_urlsafe(16)
        server = server_for(make_app(series, secret, ticket), listener)
        host = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        lead = "Your unfinished game is" if series.is_resumed else f"{series.title} is ready"
        announce(f"{lead} at {host}/{secret}/")
        if open_browser:
            # For a browser that $BROWSER names, the call lasts until that browser is closed.
            Thread(target=webbrowser.open, args=[f"{host}/{ticket}/"], daemon=True).start()
        server.serve_forever()  # which returns on Ctrl-C
    lines = ["", "Give the same command again to play on."]
    if not (stored := series.saves.run()):
        return in_lines(None, None, *lines)
    run = Run(db, stored.run_id)
    lines += [
        f"Run {run.run_id}, '{run.name}', has your {counted(run.games, 'finished game')}.",
        f"To see the last: simkit replay {run.run_id} {run.games} --out game.html{db_flag(db)}",
    ]
    return in_lines(run, None, *lines)


def plan_with_person(game: AnyGame, bots: Bots, person: str, options: Options) -> Plan:
    """Return the plan in which `person` plays `game` against `bots`, under `options`."""
    texts = as_texts(bots)
    plan = plan_for(game, RANDOM, 1, options)
    if len(texts) >= (players := plan.parties[0].players):
        more: Options = {**options, "players": len(texts) + 1}
        if as_list(options.get("players")):
            room = counted(players - 1, "bot")
            raise BadInput(f"with --players {players} there is room for you and {room}.")
        plan = plan_for(game, RANDOM, 1, more)
    time_limit = options.get("time_limit") or TIME_LIMIT
    texts = texts or [default_bot(plan.game_class)]
    names, specs = find_bots(plan.game_class, texts, time_limit=time_limit)
    return with_person(plan, person, names, specs, options.get("seed") is not None)
