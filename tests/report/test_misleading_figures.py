"""Figures and sentences that would mislead if they were given in the ordinary way."""

import re
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import simkit
from simkit import kit
from simkit.errors import BadInput, Fault
from simkit.report.document import put_together
from simkit.topics.asking import answer_topic
from simkit.topics.roles import roles
from simkit.topics.seats import seats

pytestmark = pytest.mark.usefixtures("cli")


def opening_of(*runs):
    report = put_together([run.stored for run in runs], 0.02)
    return "\n".join(report.opening.lines())


class Race(kit.Table):
    """Each seat walks or rests six times. Nothing is left to luck, and seat 1 starts ahead."""

    points = kit.counter(per_seat=True)

    def set_up(self):
        self.points[0] = 1

    def legal_moves(self):
        return [self.walk, self.rest]

    @kit.move
    def walk(self):
        self.points[self.seat] += 2
        self.rest()

    @kit.move
    def rest(self):
        self.end_game() if self.turn == 12 else self.end_turn()


class Windy(Race):
    """The same with a gust at the start, which never changes who wins between equals."""

    def set_up(self):
        self.points[0] = 1 + self.chance.below(1000)


class Marathon(Race):
    @kit.move
    def rest(self):
        self.end_game() if self.turn == 40 else self.end_turn()


class LongRace(Marathon):
    """Only a seat that starts ahead and never rests wins, which random play hardly ever does."""

    def has_won(self, seat):
        return self.points[seat] >= 41


class Unscored(LongRace):
    def score(self, seat):
        return 0


class Declared(LongRace):
    def team_of(self, seat):
        return seat


def game_of(rules):
    class Racing(kit.Game):
        name = "racing"
        table = rules

    return Racing


@pytest.fixture
def walker():
    Path("walker.toml").write_text("[weights]\nwalk = 1")
    return "walker.toml"


def fair_games(rng, tables, players, games):
    """Return made-up results in which every seat, and the role that goes with it, is as good."""
    winners = np.repeat(rng.integers(players, size=tables * games), players)
    row = pl.int_range(len(winners))
    return pl.select(
        game_no=row // players,
        seat=row % players + 1,
        line_up=row // (players * games),
        win_share=(pl.Series(winners) == row % players).cast(pl.Float64),
    ).with_columns(
        deal="game_no",
        bot=pl.col("line_up").cast(pl.String),
        role=pl.col("seat").cast(pl.String),
        players=players,
        score=0,
        is_automata=False,
        level=pl.lit(None, pl.String),
        variant=pl.lit("base"),
        ended=pl.lit("normal"),
    )


@pytest.mark.parametrize("measure", [seats, roles])
def test_of_twenty_fair_seats_or_roles_seldom_is_any_called_ahead_or_behind(measure):
    rng = np.random.default_rng(1)
    found = [measure(fair_games(rng, 4, 5, 200)) for _ in range(30)]
    # One at a time, about two runs in three would have a false alarm.
    assert sum(((each["low"] > 0.2) | (each["high"] < 0.2)).any() for each in found) > 12
    assert sum((each["verdict"] != "unsure").any() for each in found) <= 4


@pytest.mark.parametrize("log", ["actions", "games"])
def test_a_game_that_is_played_over_and_over_counts_once(cli, walker, log):
    run = simkit.run(game_of(Race), bots=[walker], games=50, log=log, jobs=1)
    first = run.seats().row(0, named=True)
    assert (first["games"], first["win_share"], first["verdict"]) == (1, 1, "unsure")
    assert run.results()["game_no"].n_unique() == 50
    said = " ".join(cli("report", "--out", "out").out.split())
    assert "the very same game on every deal, so it counts only once" in said
    assert "that cannot be told from 1 game" in said
    assert "needs a run of about" not in Path("out/report.md").read_text("utf-8")


def test_games_that_differ_all_count_though_one_seat_always_wins(walker):
    run = simkit.run(game_of(Windy), bots=[walker], games=50, jobs=1)
    assert run.seats().select("games", "verdict").row(0) == (50, "ahead")


def test_compare_finds_no_winner_in_one_game_played_over_and_over(walker):
    Path("idler.toml").write_text("[weights]\nrest = 1")
    found = simkit.compare(game_of(Race), walker, "idler.toml", games=5000, jobs=1)
    assert (found.verdict, found.repeated) == ("undecided", True)
    assert found.games < 300


def test_show_gives_the_interval_of_a_compare_that_stopped_early(cli):
    found = simkit.compare("fungi", "greedy", "novice", jobs=1)
    [match] = [row for row in cli("show", "head-to-head", "--json").json if row["bot"] == "greedy"]
    assert (match["low"], match["high"]) == pytest.approx((found.low, found.high))
    [rating] = [row for row in cli("show", "ratings", "--json").json if row["bot"] == "novice"]
    assert rating["high"] >= 400 * np.log10((1 - found.low) / found.low) - 1e-6
    fixed = simkit.rerun(games=found.games, jobs=1).head_to_head().filter(bot="greedy")
    assert fixed["low"].item() > found.low


def test_rivals_whom_random_play_never_parts_are_asked_to_say_so(walker):
    with pytest.raises(BadInput, match=r"rivals or partners.*team_of"):
        simkit.run(game_of(LongRace), games=4, jobs=1)
    with pytest.raises(Fault, match=r"only some have won.*team_of"):
        simkit.run(game_of(Unscored), bots=[walker], games=4, jobs=1)
    run = simkit.run(game_of(Declared), bots=[walker], games=4, jobs=1)
    assert run.seats()["win_share"].to_list() == [1, 0]


def test_six_games_are_too_few_for_the_first_screen(walker):
    opening = opening_of(simkit.run(game_of(Windy), bots=[walker], games=6, jobs=1))
    assert "Is it fair? With 2 players, that cannot be told from 6 games." in opening


class HeadStart(Race):
    """The start of seat 1 decides a game between walkers, and hardly tells between random bots."""

    def set_up(self):
        self.points[0] = self.chance.below(1000) + 1
        self.points[1] = self.points[0] - 1


def test_the_first_screen_takes_its_seats_from_the_strongest_bot(walker):
    game = game_of(HeadStart)
    both = simkit.run(game, bots=["random", walker], pairing="self", games=80, jobs=1)
    apart = [
        simkit.run(game, bots=[bot], games=games, jobs=1)
        for bot, games in (("random", 80), (walker, 40))
    ]
    for runs in ([both], apart):
        assert "the first player wins 100.0% of games, give or take" in opening_of(*runs)


def test_the_first_screen_names_the_bot_and_level_of_each_figure_on_the_automata():
    flags = {"players": 1, "automata": ["easy", "green"], "set": {"boards": 1}, "log": "games"}
    run = simkit.run("pilzfest", bots=["greedy", "random"], games=24, jobs=1, **flags)
    weakest = re.search(r"The weakest \(random\) wins (.*)\.\n", opening_of(run))[1]
    wins = run.results().filter(bot="random").group_by("level").agg(pl.sum("win_share"))
    for level, won in wins.rows():
        assert f"{won:g} of 6 games against {level}" in weakest


def test_the_change_of_a_seat_is_after_minus_before():
    before = simkit.run("fungi", games=60, jobs=1)
    after = simkit.run("fungi", games=30, set={"hand_limit": 6}, jobs=1)
    found = simkit.diff(before, after)
    for row in found.seats.to_dicts():
        assert row["excess_change"] == pytest.approx(row["excess_after"] - row["excess_before"])
    for row in found.figures.to_dicts():
        assert row["change"] == pytest.approx(row["after"] - row["before"])


def test_the_runs_in_which_a_study_checks_its_answer_are_not_the_latest(cli):
    few = ("--games", 40, "--jobs", 1, "--json")
    swept = cli("sweep", "fungi", "--vary", "hand_limit=7,9", "--aim", "seats", *few).json
    assert swept["check_run_id"] > swept["run_id"] == simkit.Run("simkit.duckdb").run_id
    assert cli("tune", "fungi", "greedy", "--out", "tuned.toml", *few).status == 0
    assert len(cli("runs", "--json").json) == 3
    assert simkit.Run("simkit.duckdb").run_id == swept["run_id"]
    again = simkit.rerun(swept["check_run_id"], games=4, jobs=1)
    assert simkit.Run("simkit.duckdb").run_id == again.run_id


def starter(cli, kind):
    return cli("init", "--new-game", "mine", "--like", kind, "--json").json["game"]


def test_in_a_cooperative_game_no_bot_beats_another(cli):
    run = simkit.run(starter(cli, "co-op"), ["random", "greedy"], games=80, log="games", jobs=1)
    wins = dict(run.results().group_by("bot").agg(pl.mean("win_share")).rows())
    opening = opening_of(run)
    more = re.search(r"greedy wins (\d+) more games in 100 than random", opening)[1]
    assert int(more) == pytest.approx(100 * (wins["greedy"] - wins["random"]), abs=0.51)
    assert "beats" not in opening


def test_the_lead_of_a_draft_is_looked_at_when_all_have_chosen(cli):
    """Points are scored only at the end of a round, so two rounds allow one change of lead."""
    run = simkit.run(starter(cli, "draft"), "random", games=20, set={"rounds": 2}, jobs=1)
    after_one = run.stored.query("SELECT game_no, seat, score FROM actions WHERE turn = 8")
    both = run.results().join(after_one, ["game_no", "seat"], suffix="_then")
    leaders = both.group_by("game_no").agg(
        pl.col("seat").filter(pl.col(key) == pl.max(key)).alias(key)
        for key in ("score_then", "score")
    )
    changes = [len(old) == len(new) == 1 and old != new for _, old, new in leaders.rows()]
    assert run.pace()["lead_changes"].item() == pytest.approx(sum(changes) / 20)


def test_the_mean_score_is_that_of_the_players_and_not_the_automata():
    flags = {"players": 1, "automata": "green", "set": {"boards": 1}, "log": "games", "jobs": 1}
    run = simkit.run("pilzfest", "novice", games=6, **flags)
    own = run.results().filter(bot="novice")["score"].mean()
    assert run.pace()["score"].item() == pytest.approx(own)


def test_where_skill_decides_the_games_every_part_says_that_the_seats_cannot_be_told(walker):
    run = simkit.run(game_of(Marathon), ["random", walker], games=40, log="games", jobs=1)
    on_seats, on_bots = (answer_topic(topic, run.stored, 0.02) for topic in ("seats", "ratings"))
    [section] = on_seats.sections
    assert "cannot tell how fair the seats are" in section.findings[0]
    assert "cannot be judged" in section.charts[0].title
    assert not on_seats.open_questions
    assert run.results().filter(bot="random")["win_share"].sum() == 0
    assert "finished ahead of random every time" in on_bots.sections[0].findings[0]
