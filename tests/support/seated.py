"""Playing as a person, with or without a browser."""

from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from threading import Thread

from simkit.api.people import plan_with_person
from simkit.web.play.game_series import GameSeries
from simkit.web.play.seating import checked_place
from simkit.web.play.server import listening, make_app, server_for


def series(game, *bots, db="simkit.duckdb", seat=None, side=None, person="person", **options):
    plan = plan_with_person(game, bots, person, options)
    return GameSeries(
        plan, Path(db).absolute(), checked_place(plan, seat, side), has_own_seed="seed" in options
    )


class Player:
    """Asks the application what the page would, and keeps every byte of the answers."""

    def __init__(self, *arguments, **options):
        self.series = series(*arguments, **options)
        self.client = make_app(self.series, "secret").test_client()
        self.received = []
        self.shown = self.get("/state")

    def _keep(self, response):
        assert response.status_code == 200, response.text
        self.received.append(str(response.headers).encode() + response.data)
        return response.json

    def get(self, path):
        return self._keep(self.client.get(f"/secret{path}"))

    def post(self, path, **body):
        self.shown = self._keep(
            self.client.post(f"/secret{path}", json={"moment": self.shown["moment"]} | body)
        )
        return self.shown

    def move(self, choice=0):
        return self.post("/move", choice=choice)

    def follow_hint(self):
        return self.move(self.post("/hint")["hint"]["choice"])

    def finish(self):
        while not self.shown["isOver"]:
            self.move()


@contextmanager
def served(*arguments, port=0, **options):
    """Yields the address of a real server."""
    with listening(port) as listener:
        secret = token_hex(4)
        server = server_for(make_app(series(*arguments, **options), secret), listener)
        thread = Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/{secret}/"
        finally:
            server.shutdown()
            thread.join()
