"""Teams, roles, co-operative and solo play, and score as the goal, in games of known odds."""

import json
import shutil
from pathlib import Path

import outcome_games
import pytest
from playing import set_up
from small_games import save

import simkit
from simkit.kit.conformance import Conformance
from simkit.plan.outcome import find_outcome
from simkit.project.check.games import outcome_notes

KEEN, IDLE, EQUILIBRIUM = (f"games.py:{name}" for name in ("Keen", "Idle", "Equilibrium"))
SOURCE = Path(outcome_games.__file__).read_text("utf-8")


@pytest.fixture(autouse=True)
def games_file(cli):
    shutil.copy(outcome_games.__file__, "games.py")


def play(game, bots=(), games=1000, **options):
    return simkit.run(f"games.py:{game}", bots, games=games, jobs=1, **options)


def said(outcome):
    assert outcome.status == 0, outcome.err
    return " ".join(outcome.out.split())


def covers(row, truth, key=None):
    low, high = (f"{key}_low", f"{key}_high") if key else ("low", "high")
    return row[low] <= truth <= row[high]


def report_on(run):
    folder = run.report("report").parent
    [figures] = json.loads((folder / "report.json").read_text())["runs"]
    return figures, (folder / "report.md").read_text("utf-8")


def test_a_table_wins_or_loses_together_at_each_player_count(cli):
    run = play("Flood", [KEEN, IDLE], games=3000, players=[1, 3])
    figures, text = report_on(run)
    rows = {(row["players"], row["bot"]): row for row in figures["difficulty"]}
    for players in (1, 3):
        assert covers(rows[players, "Keen"], 0.96)
        assert rows[players, "Idle"]["win_share"] == 0
    assert set(run.results()["win_share"]) == {0, 1}
    assert (run.summary()["drawn"], figures["seats"]) == (0, [])
    assert {row["games"] for row in figures["pace"] + figures["ratings"]} == {750}
    assert "the table wins 96" in text
    assert not [word for word in ("drawn", "fair is", "advantage", "winner scores") if word in text]
    assert "The game is lost" in cli("replay", 1, 2).out


@pytest.mark.parametrize("game", ["Flood", "FloodAsTeam"])
def test_compare_prefers_the_bot_whose_table_wins(game):
    found = simkit.compare(f"games.py:{game}", KEEN, IDLE, jobs=1)
    wins = simkit.Run().difficulty().filter(bot="Keen")["win_share"].item()
    assert (found.verdict, found.drawn) == ("a", 0)
    assert found.win_share == pytest.approx(0.5 + wins / 2)
    assert found.low <= 0.98 <= found.high


def test_partners_play_as_partners_and_a_teams_win_is_whole():
    run = play("Pairs", [KEEN, IDLE], games=4000)
    seatings = run.results().group_by("game_no").agg("bot")["bot"].to_list()
    assert set(map(tuple, seatings)) == {("Keen", "Idle") * 2, ("Idle", "Keen") * 2}
    summary = run.summary()
    assert covers(summary["bots"][0], 0.64)
    assert summary["drawn"] == 0
    assert covers(run.head_to_head().row(1, named=True), 0.64)
    figures, text = report_on(run)
    assert {row["fair"] for row in figures["seats"]} == {0.5}
    assert figures["pace"][0]["margin"] == 1
    assert "the team of seats 1 and 3 wins" in text


@pytest.mark.long
def test_compare_and_whatif_count_the_games_that_a_team_wins():
    found = simkit.compare("games.py:Pairs", KEEN, IDLE, jobs=1)
    assert found.verdict == "a"
    assert found.low <= 0.64 <= found.high
    assert found.win_share == pytest.approx(simkit.Run().summary()["bots"][0]["win_share"])
    change = {"set": {"cards.axe.count": 5}, "games": 2000, "jobs": 1}
    run = simkit.whatif("games.py:Pairs", KEEN, against=IDLE, **change)
    assert covers(run.against().row(0, named=True), 0.64)


def test_hidden_roles_are_stored_for_each_game():
    run = play("Traitor", games=1500)
    roles = {row["role"]: row for row in run.roles().to_dicts()}
    assert covers(roles["traitor"], 0.28)
    assert covers(roles["loyal"], 0.72)
    traitors = run.results().filter(role="traitor")
    assert (set(traitors["seat"]), set(traitors["team"])) == ({1, 2, 3, 4}, {2})
    assert run.seats()["fair"][0] == pytest.approx((0.28 + 3 * 0.72) / 4, abs=0.02)


def test_the_first_seat_of_kuhn_poker_loses_an_eighteenth_of_a_chip(cli):
    first = play("Kuhn", EQUILIBRIUM, games=20_000, log="games").seats().row(0, named=True)
    assert covers(first, -1 / 18, "score")
    assert "Going second is an advantage" in said(cli("show", "seats"))


def test_equilibrium_play_beats_always_betting_though_it_wins_fewer_hands(cli):
    found = simkit.compare("games.py:Kuhn", KEEN, EQUILIBRIUM, jobs=1)
    assert found.verdict == "b"
    assert found.win_share > 0.5
    # In either seat it wins a ninth of a chip, which the other loses.
    assert found.score_lead_low <= -2 / 9 <= found.score_lead_high
    assert "Equilibrium is rated highest" in said(cli("show", "ratings"))


def test_rivals_who_all_win_by_the_games_own_rule_share_the_win():
    # Search must also see that the lower score wins, or it would not tie.
    assert set(play("Golf", ["search", KEEN], games=10).results()["win_share"]) == {0.5}


@pytest.mark.long
@pytest.mark.parametrize(("game", "players"), [("FloodAsTeam", 1), ("Dig", 2)])
def test_search_plays_for_the_games_goal(game, players):
    play(game, "search", games=20, players=players)
    tries = simkit.Store().sql("SELECT avg((action = 'try')::INT) FROM actions").item()
    assert tries > 0.85


def test_cards_are_judged_in_points_where_the_goal_is_the_score(cli):
    cards = play("Dig", KEEN, games=2000, set={"cards.axe.power": 30}).cards()
    axe = cards.row(0, named=True)
    assert (axe["card"], axe["verdict"]) == ("Axe", "strong")
    assert covers(axe, 30, "excess_points")
    assert axe["excess"] * axe["spread"] == pytest.approx(axe["excess_points"])
    assert "games in 100" not in said(cli("show", "cards"))


@pytest.mark.long
def test_whatif_and_sweep_move_the_difficulty(cli):
    options = {"bots": KEEN, "games": 1200, "jobs": 1}
    run = simkit.whatif("games.py:Flood", set={"waves.swell.power": 22}, **options)
    changes = {row["figure"]: row for row in run.changes().to_dicts()}
    assert covers(changes["table_wins"], -0.20)
    assert set(changes) == {"table_wins", "turns", "score", "capped"}
    grid = {"waves.swell.power": [18, 38, 58]}
    found = simkit.sweep("games.py:Flood", grid, aim="difficulty=60", **options)
    assert found.ranking["variant"][0] == "waves.swell.power=38"
    with pytest.raises(simkit.BadInput, match="difficulty=PERCENT"):
        simkit.sweep("games.py:Flood", grid, **options)


@pytest.mark.long
def test_calibrate_changes_the_levers_of_a_game_with_no_automata():
    sizes = {"games": 8000, "check_games": 1000, "jobs": 1}
    flood = {"bot": KEEN, "any_value": True, "out": "waves.xlsx"}
    found = simkit.calibrate("games.py:Flood", 70, **flood, **sizes)
    assert sum(wave.power for wave in found.sheet) == pytest.approx(30, abs=4)
    again = play("Flood", KEEN, games=2000, rules="waves.xlsx").difficulty()
    assert again["win_share"].item() == pytest.approx(0.7, abs=0.05)


@pytest.mark.long
@pytest.mark.parametrize(("game", "gain"), [("Flood", 0.96), ("Pairs", 0.14), ("Dig", 19.5)])
def test_tuning_finds_what_trying_gains(game, gain):
    Path("lazy.toml").write_text("[weights]\ntries = -0.1\n")
    tuned = simkit.tune(f"games.py:{game}", "lazy.toml", games=3000, check_games=400, jobs=1)
    assert tuned.gains[0].low <= gain <= tuned.gains[0].high


@pytest.mark.long
def test_ban_and_challenge_allow_for_the_outcome():
    # Only the deals that give the Axe count, and resting then scores 30 in place of 49.5.
    bans = simkit.ban("games.py:Dig", "axe", bot=KEEN, games=2000, jobs=1).bans()
    assert covers(bans.row(0, named=True), 19.5, "points_lost")
    found = simkit.challenge("games.py:Pairs", IDLE, games=400, jobs=1)
    nemesis = found.match_ups.filter(rival="nemesis").row(0, named=True)
    assert covers(nemesis, 0.36)
    assert nemesis["fair"] == 0.5


@pytest.mark.parametrize(
    ("game", "players", "missing"),
    [("FloodUndeclared", 2, "has_won(seat)"), ("PairsUndeclared", 4, "team_of(seat)")],
)
def test_a_game_that_always_ties_is_told_what_it_lacks(game, players, missing):
    assert f"needs the method {missing}" in repr(play(game, games=20, players=players))
    table = set_up(f"games.py:{game}", players)
    [note] = outcome_notes(table, find_outcome(table, table.party))
    assert f"needs the method {missing}" in note


@pytest.mark.parametrize(
    ("game", "old", "new", "mistake"),
    [
        ("Pairs", "return seat % 2", "return seat // 2", "partners, but have different scores"),
        ("Traitor", "== (seat == self.roll % 4)", "== (seat == 0)", "but only one has won"),
        ("Traitor", "return (self.roll < 28) ==", "(self.roll < 28) ==", "has_won(0) gives None"),
    ],
)
def test_check_finds_a_wrong_outcome(game, old, new, mistake):
    save("games.py", SOURCE, old, new)
    table = set_up(f"games.py:{game}", 4)
    [failure] = Conformance(table, table.party).check(5).values()
    assert mistake in failure
