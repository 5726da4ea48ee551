"""Published figures, and statsmodels as an oracle."""

import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm
from scipy.stats import false_discovery_control, norm

from simkit.figures.intervals import means, shares
from simkit.stats.bradley_terry import elo_with_interval, fit
from simkit.stats.intervals import exact_interval
from simkit.stats.sequential import interim_result
from simkit.stats.significance import OUT_OF_LINE, significance_verdicts


def one_game_a_deal(values):
    numbers = range(len(values))
    return pl.DataFrame({"all": 0, "deal": numbers, "game_no": numbers, "win_share": values})


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
        (29, 29, 0.8830, 1),
    ],
)
def test_wilson_intervals_of_newcombe_1998(wins, games, low, high):
    found = shares(one_game_a_deal([1.0] * wins + [0.0] * (games - wins)), ["all"])
    assert found.select("low", "high").row(0) == pytest.approx((low, high), abs=6e-5)


def test_playing_each_deal_twice_alike_adds_no_certainty():
    once = one_game_a_deal([1.0] * 30 + [0.0] * 20)
    twice = pl.concat([once, once.with_columns(pl.col("game_no") + 50)])
    interval = ["win_share", "low", "high"]
    assert shares(twice, ["all"])[interval].row(0) == pytest.approx(
        shares(once, ["all"])[interval].row(0)
    )


def test_all_draws_have_an_interval_with_some_width():
    _, share, low, high, _ = shares(one_game_a_deal([0.5] * 100), ["all"]).row(0)
    assert 0.45 < low < share == 0.5 < high < 0.55


@pytest.mark.parametrize("size", [2, 3, 4, 8, 100])
def test_means_have_students_interval(size):
    values = np.random.default_rng(size).normal(size=size)
    expected = sm.stats.DescrStatsW(values).tconfint_mean()
    found = means(one_game_a_deal(values), ["all"], "win_share").row(0)[2:]
    assert found == pytest.approx(expected, rel=1e-9)


def test_one_deal_gives_a_mean_no_interval():
    assert means(one_game_a_deal([0.25]), ["all"], "win_share").row(0) == (0, 0.25, None, None)


@pytest.mark.parametrize(
    ("wins", "games", "ends"),
    [(0, 10, (0, 0.3085)), (4, 4, (0.3976, 1)), (50, 100, (0.3983, 0.6017))],
)
def test_the_interval_of_wins_is_that_of_the_printed_tables(wins, games, ends):
    assert exact_interval(wins, games) == pytest.approx(ends, abs=1e-4)


@pytest.mark.parametrize("seed", range(20))
def test_what_is_out_of_line_is_what_benjamini_and_hochberg_discover(seed):
    excess = np.random.default_rng(seed).normal(0, 2, size=25)
    discovered = false_discovery_control(2 * norm.sf(abs(excess))) <= 0.05
    *verdicts, unknown = significance_verdicts(np.append(excess, np.nan), np.ones(26), threshold=0)
    assert [verdict in OUT_OF_LINE for verdict in verdicts] == list(discovered)
    assert unknown is None


# The 1987 season of R's BradleyTerry2: a row is the home team, a cell home wins and away wins.
BASEBALL = """
    --  43  42  43  61  42  60
    33  --  42  43  60  61  43
    25  43  --  24  43  42  60
    33  51  25  --  43  42  61
    51  25  33  42  --  52  60
    25  33  34  43  42  --  24
    25  15  16  24  16  34  --
"""


def test_bradley_terry_with_a_home_term_on_the_baseball_data():
    terms, kinds, wins = [], [], []
    for home, line in enumerate(BASEBALL.strip().splitlines()):
        for away, cell in enumerate(line.split()):
            if home != away:
                results = [1.0] * int(cell[0]) + [0.0] * int(cell[1])
                kinds += [len(terms)] * len(results)
                wins += results
                terms.append([*(np.eye(7)[home] - np.eye(7)[away])[:6], 1])
    abilities, errors = fit(np.array(terms), np.bincount(kinds), np.bincount(kinds, wins))
    assert abilities == pytest.approx(
        [1.6196, 1.4754, 1.3271, 1.2813, 1.1438, 0.7047, 0.3023], abs=1e-4
    )
    assert errors == pytest.approx(
        [0.3474, 0.3446, 0.3403, 0.3404, 0.3378, 0.3350, 0.1309], abs=1e-4
    )


def pairs_of_games(counts):
    return np.repeat([0, 0.25, 0.5, 0.75, 1], counts)


@pytest.mark.parametrize(
    ("counts", "lead", "error"),
    [((34, 54, 63, 64, 75), 55.58, 27.65), ((332, 433, 498, 333, 334), -8.64, 10.33)],
)
def test_elo_from_pairs_of_games_as_in_fastchess(counts, lead, error):
    shares = pairs_of_games(counts)
    elo, low, high = elo_with_interval(shares.sum(), shares @ shares, len(shares))
    assert (elo, (high - low) / 2) == pytest.approx((lead, error), abs=0.005)


@pytest.mark.parametrize("counts", [(144, 3, 1, 0, 0), (148, 0, 0, 0, 0)])
def test_a_rout_is_finite_and_stops_a_comparison(counts):
    shares = pairs_of_games(counts)
    elo, low, high = elo_with_interval(shares.sum(), shares @ shares, len(shares))
    assert -np.inf < low <= elo < high < -400
    assert (
        interim_result(np.random.default_rng(1).permutation(pairs_of_games(counts)), 0.01).verdict
        == "b"
    )
