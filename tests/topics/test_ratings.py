from itertools import combinations, permutations

import numpy as np
import polars as pl
import pytest

from simkit.figures.pairwise import Pairwise
from simkit.topics.head_to_head import ELO, head_to_head
from simkit.topics.ratings.fitting import ratings

ABILITIES = {"greedy": 0.0, "strong": 0.8, "weak": -0.5, "middling": 0.2}


def results_of(line_ups, deals, performance):
    rows = []
    game_no = 0
    for number, line_up in enumerate(line_ups):
        for deal in range(deals):
            for bots in permutations(line_up):
                game_no += 1
                ranks = (-np.array(performance(bots))).argsort().argsort() + 1
                rows += [
                    (number, deal, game_no, len(bots), seat, bot, rank)
                    for seat, (bot, rank) in enumerate(zip(bots, ranks, strict=True), 1)
                ]
    names = ["line_up", "deal", "game_no", "players", "seat", "bot", "rank"]
    frame = pl.DataFrame(rows, names, orient="row")
    return frame.with_columns(
        variant=pl.lit("base"), level=pl.lit(None, pl.String), ended=pl.lit("normal")
    )


@pytest.mark.parametrize(("players", "deals"), [(2, 1500), (3, 400), (4, 250)])
def test_ratings_recover_plackett_luce_abilities_despite_a_first_seat_advantage(players, deals):
    random = np.random.default_rng(players)

    def performance(bots):
        return [
            ABILITIES[bot] + 0.7 * (seat == 0) + random.gumbel() for seat, bot in enumerate(bots)
        ]

    rated = ratings(results_of(combinations(ABILITIES, players), deals, performance))
    assert rated["bot"].to_list() == ["strong", "middling", "greedy", "weak"]
    for row in rated.filter(pl.col("bot") != "greedy").to_dicts():
        assert row["high"] - row["low"] < 30
        assert abs(row["elo"] - ELO * ABILITIES[row["bot"]]) < 0.75 * (row["high"] - row["low"])
    assert rated.filter(bot="greedy").select("elo", "anchor").row(0) == (0, "greedy")


def test_an_unbeaten_bot_has_a_finite_rating_with_a_wide_interval():
    results = results_of([("greedy", "strong")], 50, lambda bots: [ABILITIES[b] for b in bots])
    best = ratings(results).row(0, named=True)
    assert 400 < best["low"] < best["elo"] - 100 < best["high"] < 3000


def test_a_cycle_is_found():
    beats = {"rock": "scissors", "scissors": "paper", "paper": "rock"}
    results = results_of(
        combinations(beats, 2), 20, lambda bots: [beats[b] in bots for b in bots] * np.ones(2)
    )
    table = Pairwise.of("bot", list(beats), head_to_head(results).to_dicts(), "bot", "rival")
    assert table.circles == [("paper", "rock", "scissors")]
