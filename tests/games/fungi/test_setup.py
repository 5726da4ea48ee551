"""The cards in the box, and the start of a game."""

from collections import Counter

import pytest
from fungi_positions import ME, RIVAL, SINGLES, bag, deal, fungi

from simkit.engine.party import Party
from simkit.errors import BadInput
from simkit.games.fungi.game import Fungi
from simkit.rules.shipped import count_stand_ins, shipped_rule_set

COLUMNS = ("name", "kind", "count", "points", "sticks", "night", "needs")
PRINTED = [
    ("Honey Fungus", "mushroom", 10, 1, 1, 1, 0),
    ("Tree Ear", "mushroom", 8, 1, 2, 1, 0),
    ("Lawyer's Wig", "mushroom", 6, 2, 1, 1, 0),
    ("Shiitake", "mushroom", 5, 2, 2, 1, 0),
    ("Hen of the Woods", "mushroom", 5, 3, 1, 1, 0),
    ("Birch Bolete", "mushroom", 4, 3, 2, 1, 0),
    ("Porcini", "mushroom", 4, 3, 3, 1, 0),
    ("Chanterelle", "mushroom", 4, 4, 2, 1, 0),
    ("Morel", "mushroom", 3, 6, 4, 0, 0),
    ("Butter", "seasoning", 3, 3, 0, 0, 4),
    ("Cider", "seasoning", 3, 5, 0, 0, 5),
    ("Pan", "pan", 13, 0, 0, 0, 0),
    ("Basket", "basket", 5, 0, 0, 0, 0),
    ("Moon", "moon", 8, 0, 0, 0, 0),
    ("Fly Agaric", "poison", 5, 0, 0, 0, 0),
]


def deck_of(text):
    """Edits that leave only these cards to shuffle, and the two starting pans."""
    counts = bag(text) + bag("2 Pan")
    return {f"cards.{name}.count": counts[name] for name, *_ in PRINTED}


def test_the_shipped_cards_are_the_printed_ones():
    rows = [row.model_dump() for row in shipped_rule_set(Fungi).sheets["cards"]]
    assert rows == [dict(zip(COLUMNS, row, strict=True)) for row in PRINTED]


def test_the_shipped_rule_values_are_the_printed_ones():
    assert shipped_rule_set(Fungi).values.model_dump() == {
        "forest_size": 8,
        "free_positions": 2,
        "sticks_per_position": 1,
        "decay_size": 4,
        "dealt_cards": 3,
        "starting_pans": 1,
        "sticks": 18,
        "hand_limit": 8,
        "basket_room": 2,
        "poison_penalty": 4,
        "poison_turns": 1,
        "cook_minimum": 3,
        "sell_minimum": 2,
        "night_mushrooms": 2,
        "cook_with_pan_from_hand": False,
        "decay_must_fit_poisoned_limit": True,
        "sell_lone_night_card": True,
    }


def test_values_stored_without_the_later_ruling_play_as_they_did():
    stored = shipped_rule_set(Fungi).values.model_dump(exclude={"sell_lone_night_card"})
    assert Fungi.values.model_validate(stored).sell_lone_night_card is True


def test_it_is_for_two_players_and_nothing_is_a_stand_in():
    assert Fungi.parties(shipped_rule_set(Fungi)) == [Party(2)]
    assert count_stand_ins(Fungi, shipped_rule_set(Fungi)) == {}


def test_a_game_has_86_forest_cards_8_night_cards_and_18_sticks():
    forest_cards = Counter({f"card {name}": count for name, _, count, *_ in PRINTED})
    night_cards = Counter(f"card {name} (night)" for name in SINGLES)
    assert (forest_cards.total(), night_cards.total()) == (86, 8)
    assert Counter(deal().state.census()) == forest_cards + night_cards + Counter(sticks=18)


def test_the_table_at_the_start():
    game = deal()
    assert (game.state.seat, game.state.turn, game.state.over) == (ME, 1, False)
    assert len(game.seen("forest")) == 8
    assert game.seen("deck") == 84 - 8 - 2 * 3
    assert game.seen("decay") == []
    assert game.seen("sticks") == 18
    for seat in (ME, RIVAL):
        assert game.display(seat)["Pan"] == game.of(seat, "empty_pans") == 1
        assert game.of(seat, "sticks") == game.of(seat, "score") == 0


def test_dealt_mushrooms_seasonings_and_pans_go_to_the_hand():
    for name in ("Morel", "Butter", "Pan"):
        game = deal(rules=deck_of(f"20 {name}"))
        assert game.hand(ME) == game.hand(RIVAL) == bag(f"3 {name}")
        assert game.display(ME) == game.display(RIVAL) == bag("Pan")


def test_dealt_baskets_go_to_the_display_and_are_not_replaced():
    game = deal(rules=deck_of("20 Basket"))
    assert game.hand() == bag("")
    assert game.display() == bag("Pan, 3 Basket")
    assert game.of(ME, "hand_limit") == 14
    assert game.seen("deck") == 6


def test_dealt_moons_are_discarded_for_night_cards():
    game = deal(rules=deck_of("20 Moon"))
    assert game.hand(ME).total() == game.hand(RIVAL).total() == 3
    assert game.hand(ME) + game.hand(RIVAL) <= Counter(f"{name} (night)" for name in SINGLES)
    assert game.discards() == bag("6 Moon")
    assert (game.seen("deck"), game.seen("night_deck")) == (6, 2)


def test_dealt_agarics_are_discarded_with_no_effect_and_are_not_replaced():
    game = deal(rules=deck_of("20 Fly Agaric"))
    assert (game.hand(), game.display()) == (bag(""), bag("Pan"))
    assert (game.of(ME, "poisoned"), game.of(ME, "hand_limit")) == (False, 8)
    assert game.discards() == bag("6 Fly Agaric")
    assert game.seen("deck") == 6


def test_both_decks_are_shuffled_and_a_deal_can_be_repeated():
    assert deal(3).state.observe(ME) == deal(3).state.observe(ME)
    assert len({tuple(deal(number).seen("forest")) for number in range(10)}) == 10
    moons = fungi(deck_of("20 Moon"))
    nights = sum((deal(number, game=moons).hand() for number in range(30)), Counter())
    assert len(nights) == 8


def test_a_night_morel_can_be_tried():
    start = deal(rules=deck_of("20 Moon") | {"cards.morel.night": 1})
    assert start.state.census()["card Morel (night)"] == 1
    assert start.seen("night_deck") == 9 - 6


def test_forest_size_and_dealt_cards_can_be_changed():
    game = deal(rules=deck_of("30 Morel") | {"forest_size": 5, "dealt_cards": 6})
    assert len(game.seen("forest")) == 5
    assert game.hand(ME) == game.hand(RIVAL) == bag("6 Morel")
    assert game.seen("deck") == 30 - 5 - 12


@pytest.mark.parametrize(("pans", "deck"), [(0, 72), (3, 66)])
def test_starting_pans_can_be_changed_and_come_out_of_the_deck(pans, deck):
    game = deal(rules={"starting_pans": pans})
    assert game.of(ME, "empty_pans") == game.of(RIVAL, "empty_pans") == pans
    assert game.seen("deck") == deck


def test_the_number_of_sticks_can_be_changed():
    assert deal(rules={"sticks": 5}).seen("sticks") == 5


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        ({"cards.pan.count": 1}, "start with 2 pans"),
        (deck_of("13 Morel"), "need 14 cards, but the deck has 13"),
        ({"dealt_cards": 9}, "more than hand_limit"),
        ({"cards.butter.count": 1000, "cards.cider.count": 1000}, "too many seasonings"),
        ({"cards.basket.points": 1}, "has no 'points'"),
        ({"cards.butter.night": 1}, "has no 'night'"),
        ({"cards.morel.needs": 1}, "has no 'needs'"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(rules, complaint):
    with pytest.raises(BadInput, match=complaint):
        fungi(rules)
