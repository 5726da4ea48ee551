"""The three questions, asked of real games in which the answer was planted."""

import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm
from playing import play

from simkit.analysis.automata import automata
from simkit.analysis.cards import cards
from simkit.analysis.seats import seats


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
    judged = cards(run.results, run.dealt, run.cards, 0.02)
    assert judged.filter(verdict="strong")["card"].to_list() == ["Shiitake"]
    assert judged.filter(card="Basket")["verdict"].to_list() == [None]


def test_identical_cards_are_neither_strong_nor_weak(tmp_path):
    rows = "".join(f"Twin {number},mushroom,6,2,2\n" for number in range(12))
    (tmp_path / "twins.csv").write_text(f"name,kind,count,points,sticks\n{rows}Pan,pan,13\n")
    run = play(tmp_path, "fungi", "greedy", games=3000, cards=[tmp_path / "twins.csv"], log="games")
    assert set(cards(run.results, run.dealt, run.cards, 0.02)["verdict"]) <= {
        "fair",
        "unsure",
        None,
    }


def test_the_dealt_effect_is_the_clustered_regression_of_statsmodels(tmp_path):
    run = play(tmp_path, "fungi", "greedy", "novice", games=2000, log="games")
    deck = run.cards.filter(pl.col("copies") > 0)
    names, weights = deck["card"].to_list(), deck["copies"].to_numpy() / deck["copies"].sum()
    own = np.zeros((2000, 2, len(names)))
    for game_no, seat, card in run.dealt.iter_rows():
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
    found = cards(results, run.dealt, run.cards, 0.02).sort("card")[1:]
    assert found["win_edge"].to_list() == pytest.approx(fitted.params[1 : len(names)], abs=1e-9)
    widths = np.diff(fitted.conf_int()[1 : len(names)]).ravel()
    assert (found["high"] - found["low"]).to_list() == pytest.approx(widths, rel=0.01)
