"""The views that are promised to users, and the rows that they hold."""

import json

import duckdb
import pytest
from playing import play

from simkit.store.database import FORMAT_VERSION

PROMISED = {
    "runs": "run_id name game seed status games_planned games_done config",
    "variants": "run_id variant config",
    "games": "run_id game_no deal variant players level turns decisions ended",
    "seats": "run_id game_no seat bot is_automata score rank win_share",
    "actions": "run_id game_no step turn seat action card score details",
    "card_events": "run_id game_no step seat card event",
}


@pytest.fixture(scope="module", params=["fungi", "pilzfest"])
def run(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("views")
    play(folder, "fungi", "random", games=3)
    party = {"players": [2], "automata": ["none", "green"]} if request.param == "pilzfest" else {}
    return play(folder, request.param, "greedy", "novice", games=80, **party)


def test_any_client_reads_the_promised_columns(run):
    with duckdb.connect(run.path, read_only=True) as connection:
        for view, columns in PROMISED.items():
            assert connection.sql(f"SELECT {', '.join(columns.split())} FROM {view}").fetchall()
        assert connection.sql("FROM simkit_format").fetchall() == [(FORMAT_VERSION,)]


@pytest.mark.parametrize(
    "exceptions",
    [
        "SELECT game_no FROM seats GROUP BY ALL HAVING abs(sum(win_share) - 1) > 1e-9",
        "SELECT game_no FROM seats GROUP BY ALL HAVING min(seat) != 1 OR max(seat) != count(*)",
        "FROM seats a JOIN seats b USING (game_no) WHERE a.score > b.score AND a.rank >= b.rank",
        """SELECT game_no FROM actions JOIN games USING (game_no) GROUP BY game_no, decisions, turns
        HAVING count(*) != decisions OR count(DISTINCT step) != decisions OR min(step) != 1
            OR max(step) != decisions OR min(turn) != 1 OR max(turn) != turns""",
        """SELECT game_no, seat, score FROM seats
        EXCEPT SELECT game_no, seat, arg_max(score, step) FROM actions GROUP BY ALL""",
        """FROM seats JOIN games USING (game_no)
        WHERE is_automata != (seat > players) OR is_automata AND level IS NULL""",
        """SELECT game_no, seat, card FROM card_events JOIN cards USING (card)
        WHERE event = 'offered' GROUP BY game_no, seat, card, copies HAVING count(*) > copies""",
        """SELECT game_no, seat, card FROM card_events GROUP BY ALL
        HAVING count(*) FILTER (event = 'offered') = 0 AND count(*) FILTER (event = 'taken') > 0""",
    ],
)
def test_the_log_agrees_with_itself(run, exceptions):
    assert run.query(exceptions).rows() == []


def test_games_count_from_one_and_the_run_is_finished(run):
    assert run.query("SELECT game_no FROM games ORDER BY 1")["game_no"].to_list() == [*range(1, 81)]
    assert (run.status, run.games_done, run.games_planned) == ("finished", 80, 80)


def test_the_config_is_complete(run):
    with duckdb.connect(run.path, read_only=True) as connection:
        config = json.loads(
            connection.sql("SELECT config FROM runs WHERE run_id = 2").fetchall()[0][0]
        )
    assert config["bots"]["greedy"]["script"]["weights"]["points"] == 1
    assert "Morel" in [card["name"] for card in config["variants"][0]["sheets"]["cards"]]
    assert config["variants"][0]["values"]["dealt_cards"] == 3
    assert "simkit" in config["versions"]


def test_log_games_keeps_results_and_dealt_cards_only(tmp_path):
    full, brief = (
        play(tmp_path, "fungi", "greedy", games=10, log=log) for log in ("actions", "games")
    )
    assert brief.results.equals(full.results)
    assert brief.query("FROM actions").is_empty()
    assert brief.query("SELECT event, count(*) FROM card_events GROUP BY ALL").rows() == [
        ("dealt", 60)
    ]
