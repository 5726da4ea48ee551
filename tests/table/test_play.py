"""Playing, keeping and storing a person's games, without a browser."""

import signal
import socket
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from processes import start
from seated import Player

import simkit
from simkit.table.server import listening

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

    assert f"seat 2 (Ada): {shown[1]} points" in simkit.Run().replay(2, explain=True)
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
    assert again.session.is_resumed
    assert again.shown == player.shown
    assert again.move() == player.move()
    assert len(again.session.saves.read().record.hints) == 6
    assert not Player("pilzfest", "random", automata="yellow", set={"boards": 2}).session.is_resumed


def test_a_game_that_could_not_be_stored_is_stored_later_and_only_once():
    Path("picks.py").write_text(PICKS)
    player = Player("picks.py")
    file = player.session.saves.path
    for _ in range(2):
        player.move()
    Path("simkit.duckdb").write_text("in the way")
    with pytest.warns(simkit.Notice, match="simkit.duckdb"):
        player.client.post("/move", json={"moment": player.shown["moment"], "choice": 0})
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
        assert player.client.post("/move", json=body).status_code == 400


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
    answers = [client.get(path, headers=headers) for path in ("/", "/state", "/review")]
    for path in ("/move", "/hint", "/take_back", "/new_game"):
        answers.append(client.post(path, json=body, headers=headers))
    assert {answer.status_code for answer in answers} == {status}
    assert client.post("/move", data=body).status_code == 415  # what a form can send
    assert player.get("/state") == before
    assert client.post("/move", json=body, headers={"Origin": "http://localhost"}).json != before


def test_the_costliest_move_is_the_one_that_lost_the_game():
    Path("picks.py").write_text(PICKS)
    player = Player("picks.py")
    for choice in (1, 0, 1):
        player.move(choice)
    [worst] = player.get("/review")["costly"]["moves"]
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
        ("pilzfest --players 2 --players 3", "play takes one table"),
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
    "damage", [lambda text: text[:20], lambda text: text[:-2] + ",123456789]}"]
)
def test_a_damaged_game_is_named_and_left_alone(cli, damage):
    player = Player("fungi")
    player.move()
    file = player.session.saves.path
    file.write_text(damaged := damage(file.read_text()))
    outcome = cli("play", "fungi", "--no-browser", "--port", 0)
    assert (outcome.status, file.name in outcome.err, file.read_text()) == (2, True, damaged)


def test_the_command_serves_until_it_is_stopped():
    Player("fungi").finish()
    with start(".", "play", "fungi", "--no-browser", "--port", 0) as server:
        try:
            address = server.stdout.readline().split()[-1]
            state = build_opener(ProxyHandler({})).open(f"{address}state").read()
        finally:
            server.send_signal(signal.SIGINT)
        said = server.stdout.read()
    assert b"you are in seat 2 of 2" in state
    assert (server.returncode, "has your 1 finished game" in said) == (0, True)
