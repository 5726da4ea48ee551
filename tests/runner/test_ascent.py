"""Gradient ascent and the sharing of deals, on games whose results are known."""

import random
from collections import Counter

import pytest

from simkit.engine.chance import Chance
from simkit.engine.party import Party
from simkit.runner.ascent import ascend
from simkit.runner.racing import Opposition, deals_by_rival
from simkit.runner.trials import UNIT, Tally

PEAK = [3.0, -2.0, 0.0, 5.0]


class NoisyHill:
    """Stands in for `Trials`. An entrant is some numbers, and does best at `PEAK`."""

    def __init__(self):
        self.games, self.luck = 0, random.Random(1)

    def games_a_deal(self, party):
        return 2

    def new_deals(self, count):
        return range(self.games, self.games + count)

    def play(self, trials):
        self.games += sum(2 * len(trial.deals) for trial in trials)
        return [self.tally(trial.entrant, 2 * len(trial.deals)) for trial in trials]

    def tally(self, numbers, games):
        loss = 0.01 * sum((number - best) ** 2 for number, best in zip(numbers, PEAK, strict=True))
        return Tally(games, round(UNIT * sum(self.luck.gauss(-loss, 0.4) for _ in range(games))))


class Point:
    def __init__(self, most):
        self.numbers, self.most = [0.0] * len(PEAK), most

    def within_limits(self, numbers):
        return [min(number, self.most) for number in numbers]

    def entrant(self, numbers):
        return numbers


def test_ascent_finds_a_noisy_peak_within_its_limits_and_its_games():
    trials, free, held = NoisyHill(), Point(most=99), Point(most=1)
    field = [Opposition(None, Party(2))]
    ascend(trials, [free, held], field, lambda: 60_000 - trials.games, 1.0, Chance(1))
    assert free.numbers == pytest.approx(PEAK, abs=0.7)
    assert held.numbers == pytest.approx([1, -2, 0, 1], abs=0.7)
    assert 58_000 < trials.games <= 60_000


def test_rounds_of_fewer_deals_than_rivals_still_give_each_rival_its_share():
    field = [
        Opposition(name, Party(2), share) for name, share in zip("abcd", (1, 1, 2, 4), strict=True)
    ]
    deals = Counter()
    for start in range(1, 1600, 2):
        for opposition, own in deals_by_rival(field, range(start, start + 2)):
            deals[opposition.rival] += len(own)
    assert deals == pytest.approx({"a": 200, "b": 200, "c": 400, "d": 800}, abs=10)
