from collections import Counter

import numpy as np
import pytest

from simkit.stats.sequential import checkpoints, interim_lead, interim_result


def compare(shares, margin):
    for deals in checkpoints(len(shares)):
        if (found := interim_result(shares[:deals], margin)).verdict != "undecided":
            break
    return found, deals


def simulate(chances, trials, deals, margin):
    random = np.random.default_rng(1)
    outcomes = np.linspace(0, 1, len(chances))
    return [compare(random.choice(outcomes, deals, p=chances), margin) for _ in range(trials)]


@pytest.mark.parametrize(
    "chances",
    [(0.25, 0.5, 0.25), (0.5, 0, 0.5), (0.02, 0.96, 0.02), (0.1, 0, 0.7, 0.2, 0)],
    ids=["independent", "streaky", "mirrored", "skewed"],
)
def test_equal_bots_get_a_winner_at_most_one_time_in_twenty(chances):
    verdicts = Counter(found.verdict for found, _ in simulate(chances, 500, 5000, margin=0))
    assert verdicts["a"] + verdicts["b"] <= 0.05 * 500


def test_a_better_bot_is_found_early_and_the_interval_holds_its_true_share():
    results = simulate((0.16, 0.48, 0.36), 300, 5000, margin=0.01)
    assert all(found.verdict == "a" for found, _ in results)
    assert np.median([deals for _, deals in results]) < 300
    assert np.mean([found.low <= 0.6 <= found.high for found, _ in results]) >= 0.95


def test_equal_bots_are_called_equal_once_the_interval_is_inside_the_margin():
    results = simulate((0.25, 0.5, 0.25), 50, 20_000, margin=0.03)
    equal = [found for found, _ in results if found.verdict == "equal"]
    assert len(equal) >= 47
    assert all(found.low >= 0.47 and found.high <= 0.53 for found in equal)


def test_equal_bots_are_seldom_parted_by_score_however_often_one_looks():
    random = np.random.default_rng(1)
    wrong = 0
    for _ in range(300):
        leads = random.choice([-20.0, 0.0, 1.0], 3000, p=[0.03, 0.37, 0.6])  # the mean is 0
        looks = (interim_lead(leads[:deals], 0, 7) for deals in checkpoints(3000))
        wrong += any(look.verdict != "undecided" for look in looks)
    assert wrong <= 0.05 * 300
