import duckdb
import pytest


@pytest.fixture
def stored(cli):
    cli("run", "fungi", "-b", "greedy", "-b", "novice", "--games", 4, "--jobs", 1)


def tamper(sql):
    with duckdb.connect("simkit.duckdb") as connection:
        connection.execute(sql)


@pytest.mark.usefixtures("stored")
@pytest.mark.parametrize(
    ("sql", "complaint"),
    [
        ("UPDATE stored_actions SET score = 99 WHERE row_no - rows_before = 7", "step 7 scores"),
        ("UPDATE stored_runs SET config = json_merge_patch(config, '{\"seed\": 2}')", "not legal"),
        ("UPDATE stored_seats SET score = score + 1", "ends differently"),
        ("DELETE FROM stored_actions WHERE row_no - rows_before > 20", "ends differently"),
    ],
)
def test_replay_stops_where_the_log_disagrees(cli, sql, complaint):
    tamper(sql)
    outcome = cli("replay", 1, 1)
    assert outcome.status == 1
    assert complaint in outcome.err


@pytest.mark.usefixtures("stored")
def test_a_run_without_actions_replays_the_same(cli):
    cli("run", "fungi", "-b", "greedy", "-b", "novice", "--games", 4, "--jobs", 1, "--log", "games")
    assert cli("replay", 2, 4).out.splitlines()[1:] == cli("replay", 1, 4).out.splitlines()[1:]


@pytest.mark.usefixtures("stored")
def test_replay_ends_with_the_stored_result(cli):
    sql = "SELECT * FROM seats WHERE game_no = 2 AND rank = 1"
    [winner] = cli("sql", sql, "--json").json
    expected = f"Seat {winner['seat']} ({winner['bot']}): {winner['score']} points"
    headline, _, first, _ = cli("replay", 1, 2).out.splitlines()[-4:]
    assert (headline.startswith(f"Seat {winner['seat']} wins"), first) == (True, expected)


def test_explain_names_the_preference_and_the_deciding_features(cli, tmp_path):
    (tmp_path / "far.toml").write_text(
        "[[prefer]]\ntakes_decay = true\n[weights]\ntakes = 2\nface_value_gain = 0.5\n"
    )
    cli("run", "fungi", "-b", "far.toml", "--seed", 493, "--games", 1, "--jobs", 1)
    text = cli("replay", 1, 1, "--explain").out
    # The first forest starts with Cider and a Honey Fungus, which has 1 point.
    assert (
        "why: 2.50 beats 2.00 for take Cider (position 1, sticks 0): face_value_gain +0.50" in text
    )
    assert "why: preference 1 (takes_decay) left 1 of" in text
    assert "why:" not in cli("replay", 1, 1).out
