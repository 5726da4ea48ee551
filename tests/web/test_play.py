"""Playing, keeping and storing a person's games, without a browser."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from processes import start, wait_until
from seated import Player

import simkit
from simkit.web.play.server import listening, make_app

pytestmark = pytest.mark.usefixtures("cli")

# Seat 1 picks three numbers of points, and needs more than 25 to win.
PICKS = """
from simkit import kit


class Ladder(kit.Table):
    points = kit.counter(per_seat=True)

    def set_up(self):
        self.points[1] = 25

    def legal_moves(self):
        for worth in (1, 10) if self.turn == 2 else (9, 10):
            yield self.pick, worth

    @kit.move
    def pick(self, worth):
        self.points[0] += worth
        self.end_game() if self.turn == 3 else self.end_turn(next_seat=0)


class Picks(kit.Game):
    name = "picks"
    table = Ladder
"""


def test_games_are_stored_as_one_run_with_their_help_marked(cli):
    player = Player("fungi", "expert", person="Ada")
    player.finish()
    first = player.shown
    player.post("/new_game")
    before = player.move()
    player.follow_hint()
    assert player.post("/take_back")["frames"] == before["frames"]
    player.finish()
    later = Player("fungi", "expert", person="Ada")
    later.finish()

    people = simkit.Store().people()
    assert people["run_id", "game_no", "person", "seat", "hints", "take_backs"].rows() == [
        (1, 1, "Ada", 1, 0, 0),
        (1, 2, "Ada", 2, 1, 1),
        (1, 3, "Ada", 1, 0, 0),
    ]
    shown = [
        each["frames"][1]["scores"][each["you"]] for each in (first, player.shown, later.shown)
    ]
    assert people["score"].to_list() == shown
    assert simkit.Store().sql("SELECT deal FROM games ORDER BY game_no")["deal"].to_list() == [
        1,
        2,
        3,
    ]
    assert simkit.Store().runs()["status", "games_done"].rows() == [("finished", 3)]
    assert not list(Path().glob("*.json"))

    assert f"Seat 2 (Ada): {shown[1]} points" in simkit.Run().replay(2, explain=True)
    review = player.get("/review")
    assert review["result"][-1] == "This game was played with 1 hint and 1 take-back."
    marks = [step["marks"] for turn in review["turns"] for step in turn["steps"] if step["marks"]]
    assert marks == [["A hint was given here.", "A move was taken back here."]]
    assert cli("report").status == cli("show", "style").status == 0
    assert "a person played in that run" in cli("rerun").err


def test_a_new_start_takes_up_the_game_where_it_was():
    player = Player("pilzfest", "random", automata="yellow")
    for _ in range(6):
        player.follow_hint()
    again = Player("pilzfest", "random", automata="yellow")
    assert again.series.is_resumed
    assert again.shown == player.shown
    assert again.move() == player.move()
    assert len(again.series.saves.read().record.hints) == 6
    with pytest.warns(simkit.Notice, match="begun under other rules"):
        other = Player("pilzfest", "random", automata="yellow", set={"max_rounds": 90})
    assert not other.series.is_resumed


def test_an_unfinished_game_goes_on_after_an_edit_that_leaves_its_position_alone():
    Path("picks.py").write_text(PICKS)
    before = Player("picks.py").move(1)
    Path("picks.py").write_text(PICKS.replace("self.turn == 3", "self.turn == 4"))
    player = Player("picks.py")
    assert (player.series.is_resumed, player.shown) == (True, before)
    player.finish()
    assert simkit.Store().people()["score", "turns"].rows() == [(10 + 1 + 9 + 9, 4)]
    assert not list(Path().glob("*.json"))


@pytest.mark.parametrize("edit", [("= 25", "= 26"), ("(9, 10)", "(8, 9)")])
def test_an_unfinished_game_that_an_edit_has_overtaken_is_named_and_can_be_had_back(edit):
    Path("picks.py").write_text(PICKS)
    first = Player("picks.py")
    before, file = first.move(1), first.series.saves.path.name
    Path("picks.py").write_text(PICKS.replace(*edit))
    for _ in range(2):
        with pytest.warns(simkit.Notice, match=file):
            player = Player("picks.py")
        assert (player.shown["turns"], file in player.shown["warning"]) == ([], True)
    Path("picks.py").write_text(PICKS)
    assert Player("picks.py").shown == before


def test_the_last_move_says_who_holds_the_database_and_the_game_is_stored_once_it_is_free():
    Path("picks.py").write_text(PICKS)
    player = Player("picks.py", seat=1)
    player.finish()
    player.post("/new_game")
    code = "import duckdb; db = duckdb.connect('simkit.duckdb', read_only=True); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", code], **pipes) as notebook:
        notebook.stdout.readline()
        with pytest.warns(simkit.Notice, match="is held by"):
            player.finish()
        with pytest.warns(simkit.Notice):
            assert player.post("/new_game")["isOver"]
        notebook.communicate(b"\n")
    assert str(notebook.pid) in player.shown["notStored"]
    assert "notStored" not in player.get("/state")
    assert len(simkit.Store().people()) == 2


def test_nothing_is_answered_without_the_secret_and_the_browsers_ticket_works_once():
    player = Player("fungi")
    client = make_app(player.series, "secret", "ticket").test_client()
    body = {"moment": player.shown["moment"], "choice": 0}
    for prefix in ("", "/wrong", "/secre", "/s\u00e9cret"):
        answers = [client.get(prefix + path) for path in ("/", "/state", "/review")]
        answers += [client.post(prefix + path, json=body) for path in ("/move", "/new_game")]
        assert {(each.status_code, "secret" in each.text) for each in answers} == {(403, False)}
    assert player.get("/state") == player.shown
    assert client.get("/ticket/").location == "/secret/"
    assert client.get("/ticket/").status_code == 403


def test_a_game_that_could_not_be_stored_is_stored_later_and_only_once():
    Path("picks.py").write_text(PICKS)
    player = Player("picks.py")
    file = player.series.saves.path
    for _ in range(2):
        player.move()
    Path("simkit.duckdb").write_text("in the way")
    with pytest.warns(simkit.Notice, match="simkit.duckdb"):
        player.client.post("/secret/move", json={"moment": player.shown["moment"], "choice": 0})
    finished = file.read_bytes()
    Path("simkit.duckdb").unlink()
    assert player.get("/state")["isOver"]
    file.write_bytes(finished)  # as after a crash just before the file is removed
    assert Player("picks.py").shown["isOver"]
    assert (len(simkit.Store().people()), file.exists()) == (1, False)


def test_a_stale_page_or_a_move_that_is_not_listed_changes_nothing():
    player = Player("fungi")
    stale = player.shown["moment"]
    now = player.move()
    for path in ("/move", "/take_back", "/hint", "/new_game"):
        assert player.post(path, moment=stale, choice=0) == now
    assert player.move(-1) == player.move(len(now["choices"])) == now
    for body in ([], {"moment": 1}, {"moment": now["moment"], "choice": "0"}):
        assert player.client.post("/secret/move", json=body).status_code == 400


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Host": "elsewhere.example"}, 400),
        (
            {"Host": "localhost.elsewhere.example", "Origin": "http://localhost.elsewhere.example"},
            400,
        ),
    ],
)
def test_another_origin_or_host_is_refused(headers, status):
    player = Player("fungi")
    before, client = player.shown, player.client
    body = {"moment": before["moment"], "choice": 0}
    answers = [client.get(f"/secret{path}", headers=headers) for path in ("/", "/state", "/review")]
    for path in ("/move", "/hint", "/take_back", "/new_game"):
        answers.append(client.post(f"/secret{path}", json=body, headers=headers))
    assert {answer.status_code for answer in answers} == {status}
    assert client.post("/secret/move", data=body).status_code == 415  # what a form can send
    assert player.get("/state") == before
    assert (
        client.post("/secret/move", json=body, headers={"Origin": "http://localhost"}).json
        != before
    )


def test_the_costliest_move_is_the_one_that_lost_the_game():
    Path("picks.py").write_text(PICKS)
    player = Player("picks.py")
    for choice in (1, 0, 1):
        player.move(choice)
    [worst] = player.get("/review")["costly"]["moves"]
    assert (worst.pop("chosen")["words"], worst.pop("better")["words"]) == (
        "Pick (worth 1)",
        "Pick (worth 10)",
    )
    assert worst == {
        "step": 2,
        "cost": "Turn 2 cost about 100 wins in 100 and 9.0 points.",
        "words": "You pick (worth 1). It was better to pick (worth 10).",
    }


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("fungi --seat 3", "there is no seat 3 in a game of 2 players"),
        ("fungi -b greedy -b expert", "cannot be played by 3 players"),
        ("pilzfest -b greedy -b expert --players 2", "there is room for you and 1 bot"),
        ("pilzfest --players 2 --players 3", "play takes one set of players"),
        ("fungi --person Greedy", "is the name of a bot"),
        ("fungi -b gredy", "Did you mean 'greedy'"),
        ("fungi --port 70000", "port must be a number from 0 to 65,535"),
    ],
)
def test_bad_input(cli, flags, message):
    outcome = cli("play", "--no-browser", "--port", 0, *flags.split())
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err
    assert not list(Path().iterdir())


def test_a_port_that_is_taken_is_named_and_only_loopback_is_used(cli):
    with listening(0) as listener:
        host, port = listener.getsockname()
        outcome = cli("play", "fungi", "--no-browser", "--port", port)
        assert (host, listener.family) == ("127.0.0.1", socket.AF_INET)
    assert f"cannot use port {port}: address already in use" in outcome.err


@pytest.mark.parametrize(
    "damage",
    [lambda text: text[:20], lambda text: text.replace('],"command"', ',123456789],"command"')],
)
def test_a_damaged_game_is_named_and_left_alone(cli, damage):
    player = Player("fungi")
    player.move()
    file = player.series.saves.path
    file.write_text(damaged := damage(file.read_text()))
    outcome = cli("play", "fungi", "--no-browser", "--port", 0)
    assert (outcome.status, file.name in outcome.err, file.read_text()) == (2, True, damaged)


@contextmanager
def command(*flags, **more):
    """Yields the running command and its address."""
    with start(".", "play", "fungi", "--port", 0, *flags, **more) as server:
        try:
            yield server, server.stdout.readline().split()[-1]
        finally:
            os.killpg(server.pid, signal.SIGINT)
            server.said = server.stdout.read()


def fetch(address):
    return build_opener(ProxyHandler({})).open(address, timeout=30)


def test_the_command_serves_while_its_browser_is_open_and_until_it_is_stopped():
    Player("fungi").finish()
    Path("browser").write_text('#!/bin/sh\necho "$1" > given\nmv given opened\nexec sleep 600\n')
    Path("browser").chmod(0o700)
    with command(env=os.environ | {"BROWSER": "./browser"}) as (server, address):
        assert json.load(fetch(f"{address}state"))["subtitle"] == "you are in seat 2 of 2"
        wait_until(Path("opened").exists)
        given = Path("opened").read_text().strip()
        assert (given != address, fetch(given).url) == (True, address)
    assert (server.returncode, "has your 1 finished game" in server.said) == (0, True)


def test_a_game_has_one_server_at_a_time_and_each_has_its_own_secret(cli):
    with command("--no-browser") as (_, first):
        with listening(0) as taken:  # so that the test ends even if the game is not refused
            outcome = cli("play", "fungi", "--no-browser", "--port", taken.getsockname()[1])
        assert "another simkit play has this game open" in outcome.err
    with command("--no-browser") as (_, second):
        assert first.split("/")[3] != second.split("/")[3]
