"""Sitting down to play against bots, in a browser."""

import webbrowser
from collections.abc import Callable
from secrets import token_urlsafe
from threading import Thread
from typing import Unpack

from simkit import defaults
from simkit.api.arguments import AnyGame, Bots, as_list, as_texts, check_range
from simkit.api.database import Run
from simkit.api.options import Options, plan_for, runner_settings
from simkit.bots.specs import RANDOM
from simkit.errors import BadInput
from simkit.names import counted
from simkit.plan.bot_lookup import TIME_LIMIT, default_bot, find_bots
from simkit.plan.model import Plan
from simkit.store.database import check_writable
from simkit.web.play.seating import check_seat, with_person

__all__ = ["play"]

MOST_PORTS = 65_535


def play(
    game: AnyGame,
    bots: Bots = (),
    *,
    port: int = defaults.PORT,
    seat: int | None = None,
    person: str = defaults.PERSON,
    open_browser: bool = True,
    announce: Callable[[str], None] = print,
    **options: Unpack[Options],
) -> Run | None:
    """Serve a page on which a person plays against bots, until it is stopped with Ctrl-C.

    Each finished game is added to a run. The same call takes up an unfinished game again.

    Args:
        game: A game's name, file, folder or class.
        bots: The bots for the other seats, which are repeated until the table is full. Left out,
            `greedy` plays, or `random` in a game that has no such bot.
        port: The port on this machine. With 0, any free one is used.
        seat: The person's seat, from 1. Left out, they take each seat in turn.
        person: The name under which the person's games are stored.
        open_browser: Whether to open the page in the usual browser.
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
    check_seat(plan, seat)
    check_writable(db)
    has_own_seed = options.get("seed") is not None
    with Saves(db, plan, has_own_seed).reserved(), listening(port) as listener:
        series = GameSeries(plan, db, seat, has_own_seed)
        secret, ticket = token_urlsafe(16), token_urlsafe(16)
        server = server_for(make_app(series, secret, ticket), listener)
        host = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        lead = "Your unfinished game is" if series.is_resumed else f"{series.title} is ready"
        announce(f"{lead} at {host}/{secret}/")
        if open_browser:
            # For a browser that $BROWSER names, the call lasts until that browser is closed.
            Thread(target=webbrowser.open, args=[f"{host}/{ticket}/"], daemon=True).start()
        server.serve_forever()  # which returns on Ctrl-C
    run = series.saves.run()
    return Run(db, run.run_id) if run else None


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
