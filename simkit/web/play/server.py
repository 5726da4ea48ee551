"""Serving a person's games to the page, on this machine alone."""

import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from secrets import compare_digest
from threading import Lock
from typing import TypeVar

from flask import Flask, Response, abort, jsonify, redirect, request
from werkzeug import Response as AnyResponse
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from simkit.errors import BadInput, Notice, SimkitError, notify
from simkit.users_code.loading import describe_error
from simkit.web.page import as_printable, render_page
from simkit.web.play.game_series import GameSeries
from simkit.web.story import Data

T = TypeVar("T")
LOOPBACK = "127.0.0.1"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'unsafe-inline'; img-src data:; "
    "style-src 'unsafe-inline'; connect-src 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# The error itself could name a hidden card.
FAILED = "That did not work, and the terminal says why. Your game is kept."
WRONG_ADDRESS = (
    "This is not the address of the game, which is new each time that simkit play starts. Open "
    "the one that it has printed in the terminal."
)


def make_app(series: GameSeries, secret: str, ticket: str | None = None) -> Flask:
    """Return the web application through which the page plays the games of `series`.

    Args:
        series: The person's games.
        secret: The page is at `/secret/`, and nothing is answered without it.
        ticket: The first request for `/ticket/` is sent on to the page. This is the address to
            start a browser with, as other users of the machine can read its command line.
    """
    app = Flask(__name__, static_folder=None)
    # A check of the host keeps out a site that has pointed its own name at this machine.
    app.config.update(TRUSTED_HOSTS=[LOOPBACK, "localhost"], MAX_CONTENT_LENGTH=1000)
    page = render_page(series.title, None)
    one_at_a_time = Lock()
    tickets = [ticket] if ticket else []

    @app.before_request
    def refuse_other_origins() -> None:
        is_foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        if is_foreign or request.origin not in (None, f"http://{request.host}"):
            abort(403, "This game answers only its own page. Paste its address into the browser.")

    @app.before_request
    def require_secret() -> AnyResponse | tuple[str, int] | None:
        given = request.path.split("/")[1].encode()
        if compare_digest(given, secret.encode()):
            return None
        if tickets and compare_digest(given, tickets[0].encode()):
            tickets.clear()
            return redirect(f"/{secret}/")
        return WRONG_ADDRESS, 403

    @app.get(f"/{secret}/")
    def show_page() -> bytes:
        return page

    @app.get(f"/{secret}/<any(state, review):name>")
    def read(name: str) -> Response:
        with one_at_a_time:
            return _as_json(series.state() if name == "state" else series.review())

    @app.post(f"/{secret}/move")
    def move() -> Response:
        with one_at_a_time:
            return _as_json(series.move(_given("moment", str), _given("choice", int)))

    @app.post(f"/{secret}/<any(hint, take_back, new_game):name>")
    def ask(name: str) -> Response:
        asked = {"hint": series.hint, "take_back": series.take_back, "new_game": series.new_game}
        with one_at_a_time:
            return _as_json(asked[name](_given("moment", str)))

    @app.errorhandler(Exception)
    def report(error: Exception) -> HTTPException | tuple[str, int]:
        if isinstance(error, HTTPException):
            return error
        is_explained = isinstance(error, SimkitError)
        notify(Notice, str(error) if is_explained else f"The game {describe_error(error)}.")
        return FAILED, 500

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    return app


def _given(key: str, kind: type[T]) -> T:
    body = request.get_json()
    value = body.get(key) if isinstance(body, dict) else None
    if not isinstance(value, kind):
        abort(400, f"The request needs a {key}.")
    return value


def _as_json(data: Data | None) -> Response:
    if data is None:
        abort(409, "The game is not over yet.")
    return jsonify(as_printable(data))


@contextmanager
def listening(port: int) -> Iterator[socket.socket]:
    """Take `port` of the loopback address, or any free one for 0, for the length of a block.

    Raises:
        BadInput: The port cannot be had.
    """
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0].lower()
        raise BadInput(f"cannot use port {port}: {reason}. Choose another with --port.") from None
    with listener:
        yield listener


def server_for(app: Flask, listener: socket.socket) -> BaseWSGIServer:
    """Return a server that answers on `listener` with `app`, once `serve_forever` is called."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # or it prints a line for each request
    port = listener.getsockname()[1]
    return make_server(LOOPBACK, port, app, threaded=True, fd=listener.fileno())
