"""The worth of traits, from dealt effects whose truth is planted."""

import json

import numpy as np
import polars as pl
import pytest

from simkit.cards.measures.effects import CardEffects
from simkit.cards.verdicts.trait_effects import traits

EFFECTS = ["draw"] * 4 + ["explore"] * 6 + ["move"] * 10 + ["gain"] * 20
DECK = pl.DataFrame(
    {
        "card": [f"{effect} {number}" for number, effect in enumerate(EFFECTS)],
        "traits": [json.dumps({"effect": {effect: 1}}) for effect in EFFECTS],
    }
).with_columns(no_verdict=None)
GAMES = pl.DataFrame(
    {"variant": "base", "players": 2, "level": None, "game_no": 1, "ended": "normal"}
).with_columns(drawn=False)
ERROR = 0.015


def measured_traits(truth, samples, deck=DECK):
    random = np.random.default_rng(1)
    cards = len(truth)
    covariances = np.stack([ERROR**2 * np.eye(cards)] * 2)
    deals, known = np.full(cards, 1000), np.full(cards, True)
    fits = (
        CardEffects(
            random.normal(truth, ERROR, (2, cards)),
            covariances,
            deals,
            known,
            None,
            None,
            None,
            1,
            None,
        )
        for _ in range(samples)
    )
    return pl.concat(traits(GAMES, fit, deck) for fit in fits)


@pytest.mark.parametrize("excess", [0.05, 0.1, 0.35, -0.35])
def test_one_wild_card_makes_no_finding_about_its_trait(excess):
    truth = np.where(DECK["card"] == "draw 0", excess, 0)
    draw = measured_traits(truth, 100).filter(trait="draw")
    assert draw["verdict"].is_in(["strong", "weak"]).mean() <= 0.05


def test_a_wild_card_is_named_and_left_out_of_its_traits_figure():
    draw = measured_traits(np.where(DECK["card"] == "draw 0", 0.35, 0), 100).filter(trait="draw")
    assert ((draw["low"] < 0) & (draw["high"] > 0)).mean() >= 0.9
    assert draw["left_out"].list.contains("draw 0").all()


def test_a_true_trait_is_found_beside_a_wild_card():
    truth = np.where(np.array(EFFECTS) == "explore", 0.05, 0)
    truth[0] = 0.35
    explore = measured_traits(truth, 50).filter(trait="explore")
    assert (explore["verdict"] == "strong").mean() >= 0.9
    # The average is of the 39 ordinary cards, of which 6 explore.
    assert explore["win_edge"].mean() == pytest.approx(0.05 * (1 - 6 / 39), abs=0.003)


@pytest.mark.parametrize("kind", ["part of an effect", "drawback"])
def test_the_only_trait_of_an_optional_kind_is_compared_with_all_the_cards(kind):
    has_it = np.arange(len(DECK)) % 4 == 0
    cells = [
        json.dumps({"effect": {effect: 1}} | ({kind: {"it": 1}} if has else {}))
        for effect, has in zip(EFFECTS, has_it, strict=True)
    ]
    found = measured_traits(0.08 * has_it, 20, DECK.with_columns(traits=pl.Series(cells)))
    assert found.filter(trait="it")["win_edge"].mean() == pytest.approx(0.08 * 3 / 4, abs=0.004)
