"""The three questions, asked of real games in which the answer was planted."""

import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm
from playing import play

from simkit.cards.findings import judge_cards
from simkit.cards.measures.evidence import evidence_of
from simkit.cards.measures.use_in_play import card_use
from simkit.topics.advice import advice
from simkit.topics.automata import automata
from simkit.topics.seats import seats

pytestmark = pytest.mark.many_games


def test_a_seat_given_bonus_points_is_ahead(tmp_path):
    bonus = {"bonus.p3.seat2.points": 15, "boards": 3}
    run = play(tmp_path, "pilzfest", "greedy", players=[3], games=200, set=bonus, log="games")
    first, second, third = seats(run.results).to_dicts()
    assert max(first["high"], third["high"]) < 1 / 3 < second["low"]


def test_seats_keep_bots_and_player_counts_apart_and_leave_out_the_automata(tmp_path):
    flags = {"players": [2, 3], "automata": ["none", "green"], "pairing": ["round-robin", "self"]}
    run = play(tmp_path, "pilzfest", "greedy", "novice", games=84, set={"boards": 2}, **flags)
    groups = (
        seats(run.results)
        .group_by("players", "bot")
        .agg(pl.col("win_share").sum(), pl.max("games"))
    )
    assert groups.sort("players", "bot").select("players", "bot", "games").rows() == [
        *((2, bot, 6) for bot in ("greedy", "mixed", "novice")),
        *((3, "greedy", 6), (3, "mixed", 12), (3, "novice", 6)),
    ]
    assert groups["win_share"].to_list() == pytest.approx([1] * 6)


def test_capped_games_are_counted_apart_from_draws(tmp_path):
    run = play(tmp_path, "pilzfest", "random", games=30, set={"max_rounds": 1})
    assert seats(run.results).select("capped", "drawn").rows() == [(30, 0)] * 2


def test_yellow_is_clearly_harder_than_green(tmp_path):
    run = play(tmp_path, "pilzfest", "greedy", automata=["green", "yellow"], games=800, log="games")
    green, yellow = automata(run.results).to_dicts()
    assert yellow["high"] + 0.1 < green["low"]
    assert yellow["margin_high"] < green["margin_low"]


def test_a_card_with_far_too_many_points_is_strong(tmp_path):
    run = play(
        tmp_path, "fungi", "greedy", games=4000, set={"cards.shiitake.points": 9}, log="games"
    )
    judged = judge_cards(evidence_of(run), 0.02)["cards"]
    assert judged.filter(verdict="strong")["card"].to_list() == ["Shiitake"]
    assert judged.filter(card="Basket")["verdict"].to_list() == [None]


def test_identical_cards_are_neither_strong_nor_weak(tmp_path):
    rows = "".join(f"Twin {number},mushroom,6,2,2\n" for number in range(12))
    (tmp_path / "twins.csv").write_text(f"name,kind,count,points,sticks\n{rows}Pan,pan,13\n")
    run = play(tmp_path, "fungi", "greedy", games=3000, cards=[tmp_path / "twins.csv"], log="games")
    assert set(judge_cards(evidence_of(run), 0.02)["cards"]["verdict"]) <= {
        "fair",
        "unsure",
        None,
    }


def test_the_dealt_effect_is_the_clustered_regression_of_statsmodels(tmp_path):
    run = play(tmp_path, "fungi", "greedy", "novice", games=2000, log="games")
    deck = run.cards.filter(pl.col("copies") > 0)
    names, weights = deck["card"].to_list(), deck["copies"].to_numpy() / deck["copies"].sum()
    own = np.zeros((2000, 2, len(names)))
    for game_no, seat, card in run.dealt.whole().iter_rows():
        own[game_no - 1, seat - 1, names.index(card)] += 1

    def summing_to_zero(copies):
        copies = copies.reshape(-1, len(names))
        return copies[:, 1:] - copies[:, :1] * weights[1:] / weights[0]

    results = run.results
    others = results.select(pl.col("seat") == 1, pl.col("bot") == "greedy").to_numpy()
    terms = sm.add_constant(np.c_[summing_to_zero(own), summing_to_zero(own[:, ::-1]), others])
    fitted = sm.OLS(results["win_share"].to_numpy(), terms).fit(
        cov_type="cluster", cov_kwds={"groups": results["deal"].to_numpy()}
    )
    found = judge_cards(evidence_of(run), 0.02)["cards"].sort("card")[1:]
    assert found["win_edge"].to_list() == pytest.approx(fitted.params[1 : len(names)], abs=1e-9)
    widths = np.diff(fitted.conf_int()[1 : len(names)]).ravel()
    assert (found["high"] - found["low"]).to_list() == pytest.approx(widths, rel=0.01)


@pytest.mark.long
def test_a_wild_card_is_strong_for_every_bot_and_does_not_make_its_peers_look_weak(tmp_path):
    flags = {"pairing": ["self"], "set": {"cards.chanterelle.points": 20}, "log": "games"}
    run = play(tmp_path, "fungi", "greedy", "novice", games=12_000, jobs=2, **flags)
    judged = judge_cards(evidence_of(run), 0.03)["cards"]
    wild = judged.filter(pl.col("verdict").is_in(["strong", "weak"]))
    assert wild.select("card", "verdict", "holds").rows() == [("Chanterelle", "strong", "yes")]


def test_a_card_that_only_leaders_play_is_not_called_strong(tmp_path):
    """The Trophy is like the others in all but name, and only the better bot ever cooks it."""
    names = ["Trophy", *(f"Twin {number}" for number in range(9))]
    rows = "".join(f"{name},mushroom,7,2,2\n" for name in names)
    (tmp_path / "twins.csv").write_text(f"name,kind,count,points,sticks\n{rows}Pan,pan,13\n")
    (tmp_path / "modest.py").write_text(
        """class Modest:
    def choose(self, view):
        moves = {action: view.describe(action) for action in view.actions}
        allowed = [a for a, move in moves.items() if move[:2] != ("cook", "Trophy")]
        cooks = [a for a in allowed if moves[a].action == "cook"]
        return (cooks or allowed)[view.chance.below(len(cooks or allowed))]
"""
    )
    bots = ("greedy", str(tmp_path / "modest.py"))
    run = play(tmp_path, "fungi", *bots, games=1600, cards=[tmp_path / "twins.csv"], jobs=2)
    use = card_use(run.results, run.card_histories, run.cards).drop_nulls("wins_when_played")
    trophy, twins = use.filter(card="Trophy"), use.filter(pl.col("card").str.starts_with("Twin"))
    assert trophy["wins_when_played_low"][0] > twins["wins_when_played_high"].max()
    judged = judge_cards(evidence_of(run), 0.02)["cards"]
    assert judged.filter(card="Trophy")["verdict"][0] in ("fair", "unsure")


def test_a_planted_effect_is_worth_most_and_an_expansion_is_judged_by_the_base_deck(tmp_path):
    header = "name,cost,points,spores,effect,count\n"
    costs = ["R", "G", "B", "Y", "R G", "B Y", "R B", "G Y"]
    (tmp_path / "base.csv").write_text(header + "".join(f"Plain {c},{c},2,3,,3\n" for c in costs))
    more = "".join(f"Rich {cost},{cost},2,3,gain_insects 20,2\n" for cost in costs)
    (tmp_path / "more.csv").write_text(header + more)
    decks = {"cards": [tmp_path / "base.csv"], "add_cards": [tmp_path / "more.csv"]}
    rules = {"boards": 2, "insects": 500, "max_rounds": 30}
    run = play(tmp_path, "pilzfest", "greedy", games=6000, set=rules, jobs=2, log="games", **decks)
    found = judge_cards(evidence_of(run), 0.02)
    effects = dict(found["traits"].filter(kind="effect").select("trait", "low").rows())
    assert effects["gain_insects"] > 0.02 > 0 > effects["no effect"]
    verdicts = found["cards"].filter(pl.col("verdict").is_in(["strong", "weak"]))
    assert len(verdicts) >= 5
    assert verdicts.filter(pl.col("card").str.starts_with("Rich"), verdict="strong").equals(
        verdicts
    )


def test_good_advice_is_supported_and_bad_advice_refuted(tmp_path):
    for name, weight in (("good", "rival_reach = -0.5"), ("bad", "takes_poison = 9"), ("idle", "")):
        text = f'advice = "Be {name}."\nextends = "greedy"\n[weights]\n{weight}'
        (tmp_path / f"{name}.toml").write_text(text)
    bots = [str(path) for path in sorted(tmp_path.glob("*.toml"))]
    run = play(tmp_path, "fungi", "greedy", *bots, pairing=["field"], games=2400, log="games")
    assert advice(run.results, run.changes_by_advice, run.plan.bots).select(
        "advice", "verdict"
    ).rows() == [
        ("Be good.", "supported"),
        ("Be idle.", "unsure"),
        ("Be bad.", "refuted"),
    ]


def test_a_gap_in_skill_does_not_pass_for_balance(tmp_path):
    rules = {"cards.chanterelle.points": 12}
    run = play(tmp_path, "fungi", "greedy", "random", games=2000, set=rules, log="games")
    assert "fair" not in judge_cards(evidence_of(run), 0.02)["cards"]["verdict"].to_list()
    assert seats(run.results)["lopsided"].all()


def test_a_card_priced_far_from_its_peers_gets_no_verdict(tmp_path):
    run = play(tmp_path, "fungi", "greedy", games=2000, set={"cards.morel.count": 1}, log="games")
    judged = judge_cards(evidence_of(run), 0.02)["cards"]
    assert judged.filter(card="Morel").select("verdict", "excess").row(0) == (None, None)
    assert judged["verdict"].count() == 8


def test_a_weak_third_seat_does_not_flatter_a_bot_against_the_automata(tmp_path):
    party = {"players": [2], "automata": ["yellow"]}
    run = play(tmp_path, "pilzfest", "greedy", "random", games=400, log="games", **party)
    greedy = automata(run.results).filter(bot="greedy").row(0, named=True)
    its_wins = run.results.filter("is_automata")["win_share"].mean()
    assert its_wins > 0.55
    assert greedy["ahead"] == pytest.approx(1 - its_wins, abs=0.02)
    assert greedy["ahead_high"] < 0.5
