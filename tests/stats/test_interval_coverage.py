"""95% intervals must cover a known truth 93 to 97 times in 100, when seatings share deals.

Each deal favours some seats and some bots by luck of its own, so its games are far from
independent: an interval that ignored this would be much too narrow.
"""

from itertools import permutations

import numpy as np
import polars as pl
import pytest
from scipy.integrate import quad
from scipy.special import expit
from scipy.stats import norm

from simkit.cards.measures.dealt import dealt_effects
from simkit.stats.intervals import Z
from simkit.topics.head_to_head import ELO, head_to_head
from simkit.topics.ratings.fitting import ratings
from simkit.topics.seats import seats


def two_seat_results(deal, line_up, first, second, first_wins, variant="base"):
    games = pl.DataFrame({"deal": deal, "line_up": line_up, "variant": variant}).with_row_index(
        "game_no"
    )
    sides = [(1, first, first_wins), (2, second, ~first_wins)]
    return pl.concat(
        games.with_columns(
            seat=seat,
            bot=pl.Series(bots),
            win_share=pl.Series(wins).cast(pl.Float64),
            rank=2 - pl.Series(wins).cast(pl.Int32),
        )
        for seat, bots, wins in sides
    ).with_columns(
        players=2, level=pl.lit(None, pl.String), ended=pl.lit("normal"), is_automata=False
    )


def assert_covers(covered):
    assert 0.93 <= np.mean(covered) <= 0.97


def test_seats():
    random = np.random.default_rng(1)
    samples, deals = 1500, 200
    deal = np.tile(np.repeat(np.arange(deals), 2), samples)
    luck = np.repeat(random.normal(0.3, 2.5, samples * deals), 2)
    first = np.tile(["a", "b"], samples * deals)
    wins = random.random(len(deal)) < expit(luck + np.where(first == "a", 0.5, -0.5))
    sample = np.repeat(np.arange(samples), 2 * deals).astype(str)
    results = two_seat_results(deal, 1, first, np.roll(first, 1), wins, sample)
    truth = quad(lambda x: norm.pdf(x, 0.3, 2.5) * (expit(x + 0.5) + expit(x - 0.5)) / 2, -30, 30)[
        0
    ]
    found = seats(results).filter(seat=1)
    assert len(found) == samples
    assert_covers(((found["low"] <= truth) & (truth <= found["high"])).to_numpy())


def test_ratings():
    random = np.random.default_rng(2)
    abilities = {"greedy": 0.0, "strong": 0.6, "weak": -0.4}
    first, second = map(np.array, zip(*permutations(abilities, 2), strict=True))
    lead = np.array([abilities[a] - abilities[b] + 0.3 for a, b in zip(first, second, strict=True)])
    samples, deals = 700, 150
    # Normal luck, shared by a deal's games, turned into the logistic luck of the model.
    shape = (samples * deals, 1)
    by_bot = {bot: random.normal(size=shape) for bot in abilities}
    luck = np.hstack([by_bot[a] - by_bot[b] for a, b in zip(first, second, strict=True)]) * 0.5
    luck += random.normal(size=shape) * 0.5 + random.normal(size=luck.shape) * 0.5
    wins = (norm.cdf(luck) < expit(lead)).ravel()
    results = two_seat_results(
        np.tile(np.repeat(np.arange(deals), 6), samples),
        1,
        np.tile(first, samples * deals),
        np.tile(second, samples * deals),
        wins,
        np.repeat(np.arange(samples), 6 * deals).astype(str),
    )
    found = ratings(results).filter(pl.col("bot") != "greedy")
    truth = ELO * found["bot"].replace_strict(abilities)
    assert len(found) == 2 * samples
    assert_covers(((found["low"] <= truth) & (truth <= found["high"])).to_numpy())


@pytest.mark.parametrize(("deals", "shared_luck"), [(50, 0.0), (100, 0.5)])
def test_ratings_and_head_to_head_near_a_shut_out(deals, shared_luck):
    """With a handful of upsets, coverage moves in steps, so it may be above 97 in 100."""
    random = np.random.default_rng(4)
    samples, gap = 150, 730
    luck = np.repeat(random.normal(size=samples * deals), 2) * np.sqrt(shared_luck)
    luck += random.normal(size=len(luck)) * np.sqrt(1 - shared_luck)
    first = np.tile(["strong", "greedy"], samples * deals)
    results = two_seat_results(
        np.tile(np.repeat(np.arange(deals), 2), samples),
        1,
        first,
        np.roll(first, 1),
        (norm.cdf(luck) < expit(gap / ELO)) == (first == "strong"),
        np.repeat(np.arange(samples), 2 * deals).astype(str),
    )
    rated = ratings(results).filter(bot="strong")
    assert ((rated["low"] <= gap) & (gap <= rated["high"])).mean() >= 0.93
    met = head_to_head(results).filter(bot="strong")
    assert ((met["elo_low"] <= gap) & (gap <= met["elo_high"].fill_null(np.inf))).mean() >= 0.93
    assert rated["low"].median() > 450  # it does not cover merely by being wide


@pytest.mark.parametrize(("cards", "deals", "samples"), [(12, 400, 250), (69, 800, 50)])
def test_cards(cards, deals, samples):
    random = np.random.default_rng(3)
    names = np.array([f"card {number}" for number in range(cards)])
    truth = np.linspace(-0.04, 0.04, cards)
    deck = pl.DataFrame({"card": names, "copies": 2})
    covered = []
    for _ in range(samples):
        hands = random.random((deals, 2 * cards)).argsort(axis=1)[:, :6] % cards
        hands = np.repeat(hands, 2, axis=0)
        first = np.tile(["a", "b"], deals)
        chance = 0.52 + truth[hands[:, :3]].sum(axis=1) - truth[hands[:, 3:]].sum(axis=1)
        wins = np.repeat(random.random(deals), 2) < chance + np.where(first == "a", 0.1, -0.1)
        results = two_seat_results(
            np.repeat(np.arange(deals), 2), 1, first, np.roll(first, 1), wins
        )
        dealt = pl.DataFrame(
            {
                "game_no": np.repeat(np.arange(2 * deals, dtype=np.uint32), 6),
                "seat": np.tile(np.repeat(np.array([1, 2], np.int32), 3), 2 * deals),
                "card": names[hands.ravel()],
            }
        )
        fit = dealt_effects(
            results.with_columns(margin=0, role=None), dealt, deck.with_columns(deck_no=0)
        )
        estimate, error = fit.estimates(np.eye(cards), fit.known, "win_share")
        covered += list((np.abs(estimate - truth) <= Z * error)[fit.known])
    assert len(covered) > 0.99 * cards * samples
    assert_covers(covered)
