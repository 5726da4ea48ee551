"""whatif and sweep with --against, in a game whose shares can be worked out."""

from itertools import product
from pathlib import Path

import pytest

import simkit

GAME = """import simkit

FEATURES = simkit.Features()
ROLLS = FEATURES.of_action("rolls", "It takes the die.")


class Values(simkit.Model):
    sure: int = 2
    head_start: int = 0


class Table(simkit.State):
    def __init__(self, rules, dice):
        super().__init__(len(dice))
        self.rules, self.dice, self.points = rules, dice, [0] * len(dice)

    def list_actions(self, out):
        out.add(0)
        out.add(1)

    def apply(self, action):
        self.points[self.seat] = self.dice[self.seat] if action else self.rules.sure
        self.over = self.seat == self.seats - 1
        self.seat = (self.seat + 1) % self.seats

    def score(self, seat):
        return self.points[seat] + (self.rules.head_start if seat == 0 else 0)

    def observe(self, seat):
        return {}

    def redeal(self, seat, chance):
        pass


class Appraiser(simkit.Appraiser):
    def look(self, state, out):
        pass

    def appraise(self, action, out):
        out.count(ROLLS, action)


class Dice(simkit.Game):
    name = title = "dice"
    players = (2, 1, 3)
    values = Values
    features = FEATURES

    def deal(self, chance, log):
        dice = [1 + chance.below(6) for _ in range(self.party.players)]
        return Table(self.rule_set.values, dice)

    def describe(self, action):
        return simkit.Move("roll" if action else "keep")

    def appraiser(self):
        return Appraiser()
"""
MATCH = ("dice", "-b", "safe", "--against", "bold", "--jobs", 1)


@pytest.fixture(autouse=True)
def dice(cli, monkeypatch):
    """Each player takes either `sure` points, as the bot `safe` does, or the roll of a die."""
    monkeypatch.setenv("SIMKIT_IN_PROCESS", "1")
    Path("dice/bots").mkdir(parents=True)
    Path("dice/game.py").write_text(GAME)
    Path("dice/bots/safe.toml").write_text("[weights]\nrolls = -1")
    Path("dice/bots/bold.toml").write_text("[weights]\nrolls = 1")


def true_share(sure, players):
    """Go through every roll, with `safe` alone among `bold` players and the other way round."""
    shares = []
    for safe_seats in (1, players - 1):
        rolls = list(product(range(1, 7), repeat=players - safe_seats))
        wins = [safe_seats / (safe_seats + it.count(sure)) for it in rolls if max(it) <= sure]
        shares.append(sum(wins) / len(rolls))
    return sum(shares) / 2


@pytest.mark.parametrize("players", [2, 3])
def test_whatif_finds_the_true_shares_and_their_change(cli, players):
    flags = ("--set", "sure=5", "--players", players, "--games", 3000, "--json")
    base, changed = cli("whatif", *MATCH, *flags).json["against"]
    before, after = true_share(2, players), true_share(5, players)
    assert base["low"] < before < base["high"] < base["low"] + 0.06
    assert changed["low"] < after < changed["high"]
    assert changed["change_low"] < after - before < changed["change_high"]
    assert [row["verdict"] for row in (base, changed)] == ["behind", "ahead"]
    assert (base["bot"], base["rival"]) == ("safe", "bold")


def test_every_seating_is_played_so_a_head_start_makes_it_even(cli):
    said = cli("whatif", *MATCH, "--set", "head_start=100", "--games", 400).out
    assert "In the variant changed, it wins 50.0 games in 100" in said
    assert "neither is surely ahead. Its share surely rises" in said


def with_teams(team_of_seat):
    methods = f"    def team_of(self, seat):\n        return {team_of_seat}\n\n    def observe"
    game = GAME.replace("    def observe", methods).replace("(2, 1, 3)", "(4,)")
    Path("dice/game.py").write_text(game)


def test_partners_share_a_bot_and_their_win_counts_once(cli):
    """A team with two dice loses to 5 unless one shows 5 or 6, and ties if the higher is a 5."""
    with_teams("seat % 2")
    _, changed = cli("whatif", *MATCH, "--set", "sure=5", "--games", 2000, "--json").json["against"]
    assert changed["low"] < (16 + 9 / 2) / 36 < changed["high"]
    assert changed["verdict"] == "ahead"


def test_a_table_that_wins_together_has_no_rivals(cli):
    with_teams("0")
    assert "no rival" in cli("whatif", *MATCH, "--set", "sure=5").err


def test_two_bots_without_a_rival_each_play_themselves():
    run = simkit.whatif("dice", ["safe", "bold"], set={"sure": 5}, games=8, jobs=1)
    assert set(run.results().group_by("game_no").n_unique()["bot"]) == {1}
    assert run.against().is_empty()


def test_sweep_says_where_the_share_crosses_even(cli):
    """With two players the share is (sure - 1/2) / 6, which is one half at 3.5."""
    flags = ("--vary", "sure=10,1,2,3,4", "--games", 5000)
    found = cli("sweep", *MATCH, *flags, "--json").json
    [crossing] = found["crossings"]
    assert (crossing["key"], crossing["behind_at"], crossing["ahead_at"]) == ("sure", "3", "4")
    assert {row["variant"] for row in found["ranking"][:2]} == {"sure=3", "sure=4"}
    shares = {row["variant"]: row["win_share"] for row in found["against"]}
    assert shares == pytest.approx({row["variant"]: row["value"] for row in found["ranking"]})
    assert shares["sure=10"] == 1
    said = cli("sweep", *MATCH, *flags).out
    assert "safe surely beats bold where sure is 10 or 4." in said
    assert "Its share rises and crosses even between sure=3 and 4." in said


def test_a_grid_has_a_crossing_only_along_the_lines_that_cross():
    grid = {"sure": [1, 6], "head_start": [0, 100]}
    found = simkit.sweep("dice", grid, "safe", against="bold", aim="seats", games=500, jobs=1)
    assert found.crossings.drop("players", "level").rows() == [("sure", "head_start=0", "6", "1")]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-b safe --against safe", "safe would play against itself"),
        ("-b safe -b random --against bold", "one bot against one rival"),
        ("-b safe --against bold --players 1", "needs two players or more"),
        ("-b safe --against blod", "Did you mean 'bold'?"),
        ("-b safe --aim against=50", "needs --against BOT"),
        ("--against bold --aim against=101", "no aim that a game could meet"),
    ],
)
def test_a_match_that_cannot_be_played_is_refused(cli, flags, message):
    outcome = cli("sweep", "dice", "--vary", "sure=1,6", *flags.split())
    assert (outcome.status, message in outcome.err) == (2, True)
    assert not Path("simkit.duckdb").exists()
