"""judge, on games in which the truth was planted."""

import sys
from pathlib import Path

import learning_games
import polars as pl
import pytest
from planted_games import Dealt, DealtToWin, Fifth, Taken, Unstacked
from playing import rows

import simkit
from simkit.cards.wording.section import write_up_verdicts
from simkit.topics.asking import measure_topic

pytestmark = [pytest.mark.many_games, pytest.mark.usefixtures("cli")]
OUT_OF_LINE = pl.col("verdict").is_in(["strong", "weak"])
SHORT_PILZFEST = ("pilzfest", "-b", "greedy", "--set", "boards=2", "--jobs", 1)


def flagged(found):
    return dict(found.cards.filter(OUT_OF_LINE).select("card", "verdict").rows())


def card(found, name):
    return found.cards.filter(card=name).row(0, named=True)


def test_wrong_points_are_found_and_put_right_within_the_decks_range():
    wrong = {"cards.card_4.points": 19, "cards.card_7.points": 2}
    found = simkit.judge(Dealt, bot=Fifth, set=wrong, games=40_000, jobs=1, out="edited.csv")
    assert flagged(found) == {"Card 4": "strong", "Card 7": "weak"}
    assert found.cards["settled"].all()
    assert found.games < 40_000
    good = card(found, "Card 4")
    assert good["excess_points_low"] < 9 + 8 / 11 < good["excess_points_high"]
    assert "high points" in good["why"]
    assert good["suggestion"] == {"column": "points", "old": 19, "new": pytest.approx(10, abs=2)}
    assert card(found, "Card 7")["suggestion"]["new"] == pytest.approx(10, abs=2)
    assert card(found, "Card 5")["suggestion"] is None
    assert not set(found.edits["after_verdict"]) & {"strong", "weak", None}
    assert f"Card 4,{good['suggestion']['new']}," in Path("edited.csv").read_text()


@pytest.mark.parametrize("game", [Dealt, Unstacked])
def test_a_card_that_looks_like_the_others_but_is_not_is_found(game):
    found = simkit.judge(game, bot=Fifth, set={"secret": 7}, games=20_000, jobs=1)
    assert flagged(found) == {"Card 0": "strong"}
    lone = card(found, "Card 0")
    assert lone["excess_points_low"] < 7 < lone["excess_points_high"]


def test_identical_cards_are_all_fair_and_the_threshold_is_the_same_odds_at_any_table():
    found = simkit.judge(DealtToWin, bot=Fifth, players=[2, 4], threshold=5, games=30_000, jobs=1)
    assert set(found.cards["verdict"]) == {"fair"}
    assert not found.changes
    two, four = (found.cards.filter(players=players).row(0, named=True) for players in (2, 4))
    share = 0.25 + four["threshold"]
    assert share / (1 - share) * 3 == pytest.approx(55 / 45, rel=0.02)
    # Four dice of 100 sides have a deviation of 57.7, so a point wins 0.49 games in 100.
    assert two["threshold_points"] == pytest.approx(5 / 0.49, rel=0.05)


def test_the_games_go_to_the_named_card():
    found = simkit.judge(Dealt, "card_0", bot=Fifth, set={"secret": 7}, games=4000, jobs=1)
    assert found.cards["card"].to_list() == ["Card 0"]
    later = found.run.dealt.whole().filter(pl.col("game_no") > found.plan.rounds[0].games)
    # By chance it is dealt once in two games of six cards. More than once a game would distort it.
    assert 1.6 / 12 < (later["card"] == "Card 0").mean() < 1 / 6


def test_the_take_effect_is_what_the_card_scores_beyond_the_bots_own_choice():
    rules = {"secret": 9, "cards.card_7.points": 1}
    found = simkit.judge(Taken, bot="random", set=rules, lock="card_7", games=12_000, jobs=1)
    assert set(found.cards["measure"]) == {"taken"}
    # The random bot's own choice scores 10 points on average.
    effects = dict(found.cards.select("card", "points_edge").rows())
    expected = dict.fromkeys(effects, 0) | {"Card 0": 9, "Card 7": -9}
    assert effects == pytest.approx(expected, abs=1.5)
    assert flagged(found) == {"Card 0": "strong", "Card 7": "weak"}
    assert card(found, "Card 7")["suggestion"] is None
    assert "It has no edit, as you locked it." in " ".join(
        write_up_verdicts(found.plan, found.measured).sections[0].findings
    )


@pytest.mark.long
def test_cards_that_are_worth_more_together_are_named():
    dealt = simkit.run(Dealt, Fifth, set={"together": 30}, games=12_000, log="games", jobs=1)
    pairs = measure_topic("cards", dealt.stored, 0.02)["pairs"]
    assert pairs.select("card", "other").rows() == [("Card 1", "Card 2")]


def test_where_the_measures_disagree_it_says_what_that_means(cli):
    Path("game.py").write_text(
        Path(sys.modules["planted_games"].__file__).read_text().split("class DealtToWin")[0]
    )
    flags = ("--set", "secret_if_taken=12", "--measure", "both", "--threshold", 4, "--jobs", 1)
    said = cli("judge", "game.py", "card_3", *flags, "--games", 16_000).out
    assert "Card 3 is fair when dealt but strong when taken: it pays to pick it up" in said


@pytest.mark.long
def test_a_blank_card_in_a_draft_is_weak_and_the_deal_gives_no_verdict(cli):
    cli("init", "--new-game", "draft", "--like", "draft")
    with Path("draft/cards.csv").open("a") as sheet:
        sheet.write("Blank,8,0,\n")
    found = cli("judge", "draft", "blank", "--set", "rounds=1", "--games", 8000, "--json").json
    [blank] = found["cards"]
    assert (blank["measure"], blank["verdict"], blank["settled"]) == ("taken", "weak", True)
    assert blank["suggestion"]["column"] == "points"
    assert {"card": "Blank", "by": "Daisy"} in found["beaten"]
    cli("run", "draft", "--set", "rounds=1", "--games", 200, "--jobs", 1)
    assert {row["verdict"] for row in cli("show", "cards", "--json").json} == {None}
    assert "the hands are passed on" in cli("show", "cards").out


class OnlyMoney(learning_games.MoneyAndOneScribe):
    """It buys no action card, but plays any that it is made to take."""

    has_scribe = True

    def choose(self, view):
        plays = [action for action in view.actions if view.describe(action).action == "play"]
        return plays[0] if plays else super().choose(view)


@pytest.mark.long
def test_a_card_that_the_bot_never_buys_is_said_to_be_beyond_the_measure():
    found = simkit.judge(learning_games.KitDeckBuilder, bot=OnlyMoney, games=1000)
    assert not flagged(found)
    assert card(found, "Hag")["no_verdict"] == "hardly taken"


def test_fungi_can_be_judged_by_taking_and_a_card_with_no_peers_gets_a_worth(cli):
    found = cli(
        "judge",
        "fungi",
        "-b",
        "greedy",
        "--measure",
        "taken",
        "--games",
        12_000,
        "--jobs",
        1,
        "--json",
    ).json
    by_card = {row["card"]: row for row in found["cards"]}
    assert found["games"] <= 12_000
    assert {row["measure"] for row in found["cards"]} == {"taken"}
    assert by_card["Fly Agaric"]["no_verdict"] == "hardly taken"
    assert by_card["Basket"]["verdict"] is by_card["Cider"]["verdict"] is None
    assert by_card["Basket"]["worth_points"] > by_card["Cider"]["worth_points"]


def test_a_card_that_is_always_taken_is_judged_by_dealing_which_shows_how_strong_it_is():
    found = simkit.judge(
        "fungi", bot="greedy", set={"cards.chanterelle.points": 40}, games=8000, jobs=1
    )
    wild = card(found, "Chanterelle")
    assert (wild["measure"], wild["verdict"], wild["why"][0]) == ("dealt", "strong", "always taken")
    assert wild["suggestion"]["new"] < 15


@pytest.mark.parametrize("measure", ["dealt", "taken"])
def test_stacked_and_forced_games_replay_and_count_for_no_other_topic(cli, measure):
    found = cli("judge", *SHORT_PILZFEST, "--measure", measure, "--games", 200, "--json").json
    ordinary = cli("show", "seats", "--json").json[0]["games"]
    assert ordinary == 40 < found["games"]
    forced = cli("sql", "FROM card_events WHERE event = 'forced' ORDER BY ALL", "--json").json
    assert bool(forced) == (measure == "taken")
    for game_no in (ordinary, found["games"] - 1, found["games"]):
        assert cli("replay", 1, game_no).status == 0
    for choice in forced[:1]:
        assert f"made to take {choice['card']}" in cli("replay", 1, choice["game_no"]).out


def test_the_second_game_on_a_stacked_deal_has_the_hands_swapped():
    found = simkit.judge("fungi", bot="random", measure="dealt", games=100, jobs=1)
    last = found.run.games_done
    hands = found.run.dealt.whole().group_by("game_no", "seat").agg(pl.col("card").sort())
    hand = {(game_no, seat): cards for game_no, seat, cards in hands.rows()}
    assert (hand[last, 1], hand[last, 2]) == (hand[last - 1, 2], hand[last - 1, 1])


@pytest.mark.long
def test_an_interrupted_judge_picks_up_with_the_same_games_on_any_workers():
    def interrupt(progress):
        if progress.done > 1500:
            raise KeyboardInterrupt

    asked = {"bot": "greedy", "games": 3000, "set": {"cards.morel.points": 30}}
    with pytest.raises(KeyboardInterrupt) as stop:
        simkit.judge("fungi", **asked, jobs=1, progress=interrupt)
    assert "same command again" in stop.value.__notes__[-1]
    picked_up = simkit.judge("fungi", **asked, jobs=1)
    whole = simkit.judge("fungi", **asked, jobs=2, db="whole.duckdb")
    assert picked_up.run_id == 1
    for view in ("games", "seats", "card_events"):
        assert rows(picked_up.run, view) == rows(whole.run, view)
    assert picked_up.changes == whole.changes
    runs = len(simkit.Store().runs())
    assert simkit.judge("fungi", **asked, jobs=1).games == whole.games
    assert len(simkit.Store().runs()) == runs


@pytest.mark.parametrize("study", [simkit.judge, simkit.balance])
def test_what_an_older_simkit_began_is_said_to_start_again(study, monkeypatch):
    def interrupt(progress):
        if progress.done:
            raise KeyboardInterrupt

    with monkeypatch.context() as older:
        older.setattr("simkit.plan.planner.__version__", "0.0.1")
        older.setattr("simkit.runner.code_versions.simkit_build", lambda: "0.0.1")
        with pytest.raises(KeyboardInterrupt):
            study(Dealt, games=40, jobs=1, progress=interrupt)
    with pytest.warns(UserWarning, match="simkit's code has changed .* starts again"):
        study(Dealt, games=40, jobs=1)
    assert not list(Path().glob("*trials*"))


def test_with_no_time_limit_the_strongest_bot_plays_and_with_little_time_a_quick_one(cli):
    assert cli("judge", "pilzfest", "--games", 20, "--jobs", 1, "--json").json["bot"] == "master"
    flags = ("--minutes", 0.01, "--threshold", 0.1, "--jobs", 1, "--json")
    assert cli("judge", "pilzfest", *flags).json["bot"] == "greedy"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("fungi", "Morrel"), "Morel"),
        (("fungi", "--measure", "sold"), "dealt"),
        (("fungi", "--games", 3), "games must be"),
        (("fungi", "--lock", "Truffle"), "Truffle"),
        (("fungi", "--out", "edits.pdf"), ".csv"),
    ],
)
def test_bad_input_is_refused_before_any_game(cli, flags, message):
    refused = cli("judge", *flags)
    assert (refused.status, message in refused.err) == (2, True)
    assert not Path("simkit.duckdb").exists()


def test_a_measure_that_the_game_does_not_allow_is_refused_and_leaves_no_run():
    with pytest.raises(simkit.BadInput, match="deals no cards"):
        simkit.judge(Taken, bot=Fifth, measure="dealt", games=100, jobs=1)
    assert simkit.Store().runs().is_empty()
    with pytest.raises(simkit.BadInput, match="has no cards"):
        simkit.judge(learning_games.Pig, jobs=1)


def test_a_card_whose_peers_are_not_yet_measured_is_unsure_and_has_no_worth():
    found = simkit.judge("pilzfest", "morel", bot="greedy", set={"boards": 2}, games=200, jobs=1)
    assert found.cards.select("verdict", "settled", "worth").rows() == [("unsure", False, None)]
