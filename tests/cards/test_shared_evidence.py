"""Sharing evidence between like cards, on made-up results whose truth is known."""

import json

import numpy as np
import polars as pl
import pytest

from simkit.cards.measures.evidence import Evidence
from simkit.cards.verdicts.judgement import Judgement
from simkit.store.parts import Parts

CARDS, HAND, GAMES = 24, 3, 2500
NAMES = np.array([f"Card {number:02}" for number in range(CARDS)])
EFFECTS = np.arange(CARDS) % 3
DECK = pl.DataFrame(
    {"card": NAMES, "traits": [json.dumps({"effect": {f"{each}": 1}}) for each in EFFECTS]}
).with_columns(
    **dict.fromkeys(["expansion", "bought", "often_taken", "always_taken"], False),
    variant=pl.lit("base"),
    copies=1,
    deck_no=0,
    peers=pl.lit("cards"),
    price=1.0,
    **dict.fromkeys(["prices", "numbers"]),
    opinion=0.0,
    in_play=1.0,
)


def judged(worths, random, size=GAMES):
    """Deal two hands. A margin is the difference of their worths, and luck with deviation 12."""
    hands = random.random((size, CARDS)).argsort()[:, : 2 * HAND].reshape(size, 2, HAND)
    lead = worths[hands].sum(axis=2) @ [1, -1] + random.normal(0, 12, size)
    margin = np.c_[lead, -lead].ravel()
    seats = {"game_no": np.repeat(np.arange(size), 2), "seat": np.tile([1, 2], size)}
    games = pl.DataFrame(seats | {"margin": margin, "win_share": (margin > 0) * 1.0}).with_columns(
        deal="game_no",
        players=2,
        level=None,
        role=None,
        variant=pl.lit("base"),
        bot=pl.lit("bot"),
        ended=pl.lit("normal"),
        drawn=False,
        win_variance_ratio=1.0,
    )
    dealt = {key: np.repeat(column, HAND) for key, column in seats.items()}
    events = pl.DataFrame(dealt | {"card": NAMES[hands.ravel()]})
    parts = Parts.of(games)
    return Judgement(Evidence("dealt", parts, events, DECK), parts, 0.02)


def excesses(worths):
    return worths - (worths.sum() - worths) / (CARDS - 1)


def test_like_cards_are_measured_better_together_and_the_intervals_cover():
    random = np.random.default_rng(1)
    shared, alone, covered = [], [], []
    for _ in range(12):
        worths = 0.6 * EFFECTS + random.normal(0, 0.15, CARDS)
        found, truth = judged(worths, random), excesses(worths)
        value, low, high = found.excess_points
        shared.append(value - truth)
        alone.append(found.excess_weights @ found.fit.effects[1] - truth)
        covered.append((low < truth) & (truth < high))
    assert np.std(shared) < 0.6 * np.std(alone)
    assert np.mean(covered) >= 0.93


@pytest.mark.long
@pytest.mark.parametrize(
    ("planted", "size"), [(0.7, GAMES), (1.5, GAMES), (-3.0, GAMES), (0.6, 20_000), (0.9, 20_000)]
)
def test_a_lone_card_is_covered_by_itself_and_makes_no_other_look_out_of_line(planted, size):
    """The threshold is about 0.6 points."""
    random = np.random.default_rng(2)
    worths = np.where(np.arange(CARDS) == 0, planted, 0)
    found = [judged(worths, random, size) for _ in range(150)]
    covered = [each.excess_points.low[0] < planted < each.excess_points.high[0] for each in found]
    assert np.mean(covered) >= 0.93
    assert not {verdict for each in found for verdict in each.verdicts[1:]} & {"strong", "weak"}


def test_the_intervals_cover_where_a_few_cards_are_far_above_many_that_are_a_little_below():
    """The ranks of a trick-taking game are like this, and no feature of `DECK` tells them apart."""
    random = np.random.default_rng(3)
    worths = np.repeat([0, 0, 0, 0, 0, 0.5, 1.5, 3.5], 3)
    found = [judged(worths, random).excess_points for _ in range(8)]
    truth = excesses(worths)
    assert np.mean([(each.low < truth) & (truth < each.high) for each in found]) >= 0.93
