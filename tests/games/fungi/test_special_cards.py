"""Special cards, by the rules in docs/fungi.md. Every card with an effect here is made up."""

from collections import Counter
from random import Random

import any_effects
import pytest
from fungi_positions import ME, RIVAL, Seat, bag, deal, position, singles, with_cards
from pydantic import ValidationError

from simkit.engine.chance import Chance
from simkit.engine.party import Party
from simkit.errors import BadInput
from simkit.games.fungi.values import CardRow
from simkit.games.fungi.words import COUNTS
from simkit.kit.conformance import Conformance

WILD = {"name": "Ring", "effect": "wild"}


def charm(effect, **cells):
    return {"name": "Charm", "effect": effect} | cells


def cep(effect):
    return {"name": "Cep", "kind": "mushroom", "points": 2, "sticks": 1, "effect": effect}


def settled(game):
    """Use every step that is next, and return the words and amounts that were used."""
    used = []
    while not game.state.over and game.actions("use_effect"):
        [code] = game.state.legal_actions()
        used.append(tuple(game.game.describe(code).details.values()))
        game.play(*game.actions())
    return used


def taken(effect, me=None, *rows, **setting):
    """Seat 1 has taken a Charm, and used its steps as far as any choice."""
    setting = {"forest": "Charm", "game": with_cards(charm(effect), *rows)} | setting
    game = position(me, **setting).play("take 1")
    settled(game)
    return game


def test_a_special_card_needs_no_room_and_stays_in_the_display():
    game = taken("points 2", Seat(singles(8)))
    assert (game.display()["Charm"], game.hand().total(), game.state.seat) == (1, 8, RIVAL)


@pytest.mark.parametrize(
    ("effect", "key", "value"),
    [
        ("gain_sticks 3", "sticks", 5),
        ("gain_sticks 30", "sticks", 18),
        ("lose_sticks 1", "sticks", 1),
        ("lose_sticks 5", "sticks", 0),
        ("points 4", "score", 4),
        ("hand_room 3", "hand_limit", 11),
        ("if sticks >= 2: points 1", "score", 1),
        ("if sticks >= 3: points 1", "score", 0),
        ("gain_sticks 4 + points 2 per 3 sticks", "score", 4),
    ],
)
def test_a_step_does_what_it_says(effect, key, value):
    game = taken(effect, Seat(sticks=2))
    assert game.of(ME, key) == value
    assert game.seen("sticks") + game.of(ME, "sticks") == 18


COUNTED = {"sticks": 7, "cards": 2, "baskets": 4, "empty_pans": 3, "dishes": 1, "cooked": 9}


@pytest.mark.parametrize("count", [count.name for count in COUNTS])
def test_a_count_counts_what_it_says(count):
    me = Seat("3 Cep, Porcini (night), Pan", sticks=7, baskets=4, empty_pans=4, cooked=6)
    game = position(me, game=with_cards(cep(f"on cook: points 1 per {count}")))
    game.play("cook Cep (day cards 3, night cards 0)")
    assert settled(game) == [("points", COUNTED[count])] * 3


def test_drawn_cards_are_gained_as_if_dealt():
    deck = "Porcini, Fly Agaric, Basket, Moon, Morel, Shiitake"
    setting = {"forest": "Charm, 2 Pan", "deck": deck, "night_deck": "Tree Ear (night)"}
    game = taken("draw_cards 4", **setting)
    assert game.hand() == bag("Porcini, Tree Ear (night)")
    assert (game.of(ME, "hand_limit"), game.of(ME, "poisoned")) == (10, False)
    assert game.logged("drawn") == bag("Porcini, Fly Agaric, Basket, Moon, Tree Ear (night)")
    to_rival = game.state.observe(RIVAL)["players"][ME]
    assert (to_rival["hand"], to_rival["hidden_day_cards"]) == ([], 1)


def test_a_drawn_card_is_shown_and_has_its_effect_after_the_one_that_drew_it():
    cards = with_cards(charm("draw_cards 1 + points 1"), cep("gain_sticks 2"))
    game = position(forest="Charm, 2 Pan", deck="Cep", game=cards).play("take 1")
    assert settled(game) == [("draw_cards", 1), ("points", 1), ("gain_sticks", 2)]
    assert game.state.observe(RIVAL)["players"][ME]["hand"] == ["Cep"]


def test_night_cards_are_drawn_while_there_are_any():
    game = taken("draw_night_cards 3", night_deck="Porcini (night), Shiitake (night)")
    assert game.hand() == bag("Porcini (night), Shiitake (night)")


def test_the_hand_limit_is_checked_only_when_the_effects_are_over():
    assert taken("draw_cards 2 + hand_room 2", Seat(singles(8))).state.seat == RIVAL
    game = taken("draw_cards 1", Seat(singles(8)))
    assert game.actions() == game.actions("discard")
    assert game.play("discard Porcini").state.seat == RIVAL


def test_the_player_chooses_the_discards_and_the_effect_then_goes_on():
    game = taken("discard_cards 2 + points 1 per cards", Seat("Morel, Porcini, 3 Pan"))
    assert game.actions() == ["discard Morel", "discard Pan", "discard Porcini"]
    settled(game.play("discard Pan", "discard Morel"))
    assert (game.of(ME, "score"), game.state.seat) == (3, RIVAL)
    assert taken("discard_cards 2 + points 3").of(ME, "score") == 3


@pytest.mark.parametrize(
    ("option", "sticks", "score"), [("pay sticks 2: points 4", 1, 4), ("decline", 3, 0)]
)
def test_a_price_may_be_paid(option, sticks, score):
    game = taken("pay sticks 2: points 4", Seat(sticks=3))
    settled(game.play(f"choose_option Charm (option {option})"))
    assert (game.of(ME, "sticks"), game.of(ME, "score")) == (sticks, score)


def test_a_price_that_cannot_be_paid_is_not_offered():
    assert taken("pay cards 2: points 4", Seat("Morel")).state.seat == RIVAL


def test_each_special_card_of_the_decay_pile_has_its_effect_and_needs_no_room():
    game = position(Seat(singles(8)), decay="2 Charm", game=with_cards(charm("points 2")))
    assert settled(game.play("take_decay")) == [("points", 2)] * 2


def test_each_day_card_and_seasoning_of_a_dish_has_its_effect_and_a_night_card_none():
    salt = {"name": "Salt", "kind": "seasoning", "points": 1, "effect": "on cook: gain_sticks 1"}
    cards = with_cards(cep("on cook: points 3; on sell: points 9") | {"night": 1}, salt)
    game = position(Seat("2 Cep, Cep (night), Salt"), game=cards)
    game.play("cook Cep (day cards 2, night cards 1, seasonings Salt)")
    assert settled(game) == [("points", 3), ("points", 3), ("gain_sticks", 1)]
    assert game.of(ME, "score") == 4 * 2 + 1 + 6


def test_a_sale_pays_before_its_effects():
    game = position(Seat("2 Cep"), game=with_cards(cep("on sell: points 1 per sticks")))
    assert settled(game.play("sell Cep (day cards 2, night cards 0)")) == [("points", 2)] * 2


def test_the_end_scores_for_each_copy_in_the_display_by_the_counts_at_the_end():
    cards = with_cards(cep("at end: points 1 per sticks"))
    game = position(Seat("4 Cep, 2 Morel"), forest="3 Pan", deck="", game=cards)
    game.play("cook Cep (day cards 3, night cards 0)", "take_decay")
    assert game.state.score(ME) == 6
    game.play("sell Morel (day cards 2, night cards 0)")
    assert (game.state.over, game.state.score(ME), game.of(ME, "score")) == (True, 30, 30)


def test_the_last_card_still_has_its_effect():
    game = taken("points 1 or points 5", deck="")
    assert not game.state.over
    settled(game.play("choose_option Charm (option points 5)"))
    assert (game.state.over, game.state.win_share(ME)) == (True, 1)


def test_a_dealt_cards_effect_comes_before_its_owners_first_action():
    cards = with_cards(charm("gain_sticks 1", count=200))
    game = deal(game=cards)
    charms = [game.display(seat)["Charm"] for seat in (ME, RIVAL)]
    assert min(charms) > 0
    assert (len(settled(game)), game.state.seat, game.state.turn) == (charms[ME], ME, 1)
    assert [game.of(seat, "sticks") for seat in (ME, RIVAL)] == [charms[ME], 0]
    settled(game.play("take 1"))
    assert (game.of(RIVAL, "sticks"), game.state.seat) == (charms[RIVAL], RIVAL)


def test_a_wild_card_joins_any_species_of_which_a_real_card_is_held():
    game = position(Seat("2 Morel, Porcini, Ring"), game=with_cards(WILD))
    assert game.actions("cook", "sell") == [
        "cook Morel (day cards 2, night cards 0, wild cards Ring)",
        "sell Morel (day cards 1, night cards 0, wild cards Ring)",
        "sell Morel (day cards 2, night cards 0)",
        "sell Morel (day cards 2, night cards 0, wild cards Ring)",
        "sell Porcini (day cards 1, night cards 0, wild cards Ring)",
    ]
    assert position(Seat("3 Ring"), game=with_cards(WILD)).actions("cook", "sell") == []


def test_every_mix_of_different_wild_cards_is_offered_once():
    game = position(Seat("Morel, 2 Ring, Charm"), game=with_cards(WILD, charm("wild")))
    mixes = [sale.split("wild cards ")[1].rstrip(")") for sale in game.actions("sell")]
    assert sorted(mixes) == ["Charm", "Ring", "Ring + Charm", "Ring + Ring", "Ring + Ring + Charm"]


def test_a_wild_card_counts_for_points_seasonings_sticks_and_the_tie():
    cards = with_cards(charm("wild; on cook: gain_sticks 1; on sell: points 1"))
    me = Seat("2 Morel, 2 Charm, Butter")
    game = position(me, game=cards)
    settled(
        game.play(
            "cook Morel (day cards 2, night cards 0, wild cards Charm + Charm, seasonings Butter)"
        )
    )
    assert (game.of(ME, "score"), game.state.tiebreak(ME), game.of(ME, "sticks")) == (27, 4, 2)
    assert (game.hand(), game.logged("scored")) == (Counter(), bag(me.hand))
    game = position(me, game=cards).play(
        "sell Morel (day cards 1, night cards 0, wild cards Charm)"
    )
    settled(game)
    assert (game.of(ME, "score"), game.of(ME, "sticks"), game.discards()["Charm"]) == (1, 8, 1)


def test_a_wild_card_needs_a_place_in_the_hand():
    game = position(Seat(singles(8)), forest="Ring", decay="Ring", game=with_cards(WILD))
    assert game.actions("take", "take_decay") == []


def test_a_card_that_would_have_been_shown_is_never_imagined_in_the_rivals_hand():
    cards = with_cards(cep("points 1") | {"count": 200})
    game = position(rival=Seat(secret="3 Morel"), game=cards)
    for seed in range(20):
        game.state.redeal(ME, Chance(seed))
        assert game.hand(RIVAL)["Cep"] == 0


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"effect": "on cook: points 1"}, "'on cook' never happens to a special that is not wild"),
        ({"kind": "moon", "effect": "at end: points 1"}, "never happens to a moon"),
        ({"kind": "seasoning", "effect": "on sell: points 1"}, "never happens to a seasoning"),
        ({"kind": "mushroom", "effect": "wild"}, "Give it the kind special"),
        ({"points": 2}, "Write what it does under 'effect'"),
        ({"effect": "gain_stiks 1"}, "Did you mean 'gain_sticks'"),
        ({"effect": "wild", "count": 1000}, "too many seasonings and wild cards"),
    ],
)
def test_an_effect_that_cannot_be_played_is_refused(cells, message):
    with pytest.raises((BadInput, ValidationError), match=message):
        with_cards(charm("") | cells, WILD | {"count": 1000})


def test_a_row_without_an_effect_is_stored_without_the_column():
    assert "effect" not in CardRow(name="Pan", kind="pan", count=1).model_dump()


@pytest.mark.parametrize("seed", range(8))
def test_random_decks_of_random_effects_lose_nothing_leak_nothing_and_end(seed):
    rng = Random(seed)
    rules = [{}, {"forest_size": 1}, {"cook_minimum": 2, "hand_limit": 4}, {"dealt_cards": 7}]
    game = with_cards(*any_effects.fungi_cards(rng), rules=rules[seed % 4])
    assert Conformance(game, Party(2), thorough_every=6).check(2) == {}


def test_a_page_tells_of_wild_cards_steps_and_options():
    cards = with_cards(charm("wild; on sell: pay sticks 1: points 2"))
    game, narrator, told = position(Seat("Morel, Charm"), game=cards), cards.narrator(None), []
    for kind in ("sell", "choose_option", "use_effect"):
        words = game.actions(kind)[-1]
        [move] = [m for m in map(cards.describe, game.state.legal_actions()) if str(m) == words]
        told.append(narrator.phrase(move, game.state.observe(ME)))
        game.play(words)
    assert told == [
        "sell 2 Morel (using Charm)",
        'choose "return 1 stick to the supply, then score 2 points" for Charm',
        "use Charm to return 1 stick to the supply",
    ]
    assert narrator.prompt(game.state.observe(ME)).endswith("and if you do, score 2 points.")
