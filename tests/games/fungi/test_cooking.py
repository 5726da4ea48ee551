"""Laying pans, cooking and selling."""

import pytest
from fungi_positions import ME, RIVAL, Seat, bag, fungi, position

PAN_FROM_HAND = {"cook_with_pan_from_hand": True}
NO_LONE_NIGHT_SALE = {"sell_lone_night_card": False}
THREE_MORELS = "cook Morel (day cards 3, night cards 0)"
THREE_PORCINI = "cook Porcini (day cards 3, night cards 0)"


def test_a_pan_is_laid_one_at_a_time_and_takes_the_turn():
    game = position(Seat("3 Pan"))
    assert game.actions("lay_pan") == ["lay_pan Pan"]
    game.play("lay_pan Pan")
    assert (game.hand(), game.display()) == (bag("2 Pan"), bag("2 Pan"))
    assert game.of(ME, "empty_pans") == 2
    assert game.state.seat == RIVAL


def test_laying_a_pan_needs_one_in_the_hand():
    assert position(Seat("Morel")).actions("lay_pan") == []


@pytest.mark.parametrize(
    ("species", "points", "sticks"),
    [
        ("Honey Fungus", 3, 2),
        ("Tree Ear", 3, 4),
        ("Lawyer's Wig", 6, 2),
        ("Shiitake", 6, 4),
        ("Hen of the Woods", 9, 2),
        ("Birch Bolete", 9, 4),
        ("Porcini", 9, 6),
        ("Chanterelle", 12, 4),
        ("Morel", 18, 8),
    ],
)
def test_what_three_cook_for_and_two_sell_for(species, points, sticks):
    me = Seat(f"3 {species}")
    cooked = position(me).play(f"cook {species} (day cards 3, night cards 0)")
    assert (cooked.state.score(ME), cooked.of(ME, "sticks")) == (points, 0)
    sold = position(me).play(f"sell {species} (day cards 2, night cards 0)")
    assert (sold.state.score(ME), sold.of(ME, "sticks")) == (0, sticks)


def test_cooked_cards_move_to_the_display_and_add_to_the_score():
    game = position(Seat("4 Porcini, Butter", score=10, cooked=5)).play(THREE_PORCINI)
    assert (game.hand(), game.display()) == (bag("Porcini, Butter"), bag("Pan, 3 Porcini"))
    assert (game.state.score(ME), game.state.score(RIVAL)) == (19, 0)
    assert game.of(ME, "mushrooms_cooked") == 8


@pytest.mark.parametrize(
    "hand", ["2 Morel", "2 Morel, Porcini", "2 Morel, Butter", "Porcini (night), Morel", "3 Butter"]
)
def test_cooking_needs_three_mushrooms_of_one_species(hand):
    assert position(Seat(hand)).actions("cook") == []


def test_a_night_card_cooks_as_two_mushrooms():
    game = position(Seat("Chanterelle, Chanterelle (night)"))
    game.play("cook Chanterelle (day cards 1, night cards 1)")
    assert (game.state.score(ME), game.of(ME, "mushrooms_cooked")) == (12, 3)
    assert game.hand() == bag("")


def test_two_night_cards_of_an_edited_deck_cook_by_themselves():
    game = position(Seat("2 Morel (night)"), rules={"cards.morel.night": 2})
    assert game.actions("cook") == ["cook Morel (day cards 0, night cards 2)"]
    assert game.play(*game.actions("cook")).state.score(ME) == 24


def test_a_pan_that_was_cooked_in_is_closed_for_good():
    game = position(Seat("7 Tree Ear")).play("cook Tree Ear (day cards 3, night cards 0)", "take 1")
    assert game.actions("cook") == []


def test_each_dish_closes_one_pan():
    game = position(Seat("3 Morel, 3 Porcini", empty_pans=2))
    assert game.actions("cook") == [THREE_MORELS, THREE_PORCINI]
    game.play(THREE_MORELS, "take 1", THREE_PORCINI)
    assert (game.state.score(ME), game.of(ME, "empty_pans")) == (27, 0)


def test_a_pan_must_be_laid_on_an_earlier_turn():
    game = position(Seat("3 Morel, Pan", empty_pans=0))
    assert game.actions("cook") == []
    assert game.play("lay_pan Pan", "take 1").actions("cook") == [THREE_MORELS]


def test_as_an_option_a_pan_from_the_hand_is_cooked_in_at_once():
    game = position(Seat("3 Morel, 2 Pan", empty_pans=0), rules=PAN_FROM_HAND)
    assert game.actions("cook", "lay_pan") == [THREE_MORELS, "lay_pan Pan"]
    game.play(THREE_MORELS)
    assert (game.hand(), game.display()) == (bag("Pan"), bag("Pan, 3 Morel"))
    assert (game.state.score(ME), game.of(ME, "empty_pans")) == (18, 0)


def test_with_that_option_a_laid_pan_is_used_first():
    game = position(Seat("3 Morel, Pan"), rules=PAN_FROM_HAND)
    assert game.actions("cook") == [THREE_MORELS]
    game.play(THREE_MORELS)
    assert (game.hand(), game.of(ME, "empty_pans")) == (bag("Pan"), 0)


def test_with_that_option_some_pan_is_still_needed():
    assert position(Seat("3 Morel", empty_pans=0), rules=PAN_FROM_HAND).actions("cook") == []


@pytest.mark.parametrize(
    ("mushrooms", "choices"),
    [
        (3, []),
        (4, ["Butter"]),
        (5, ["Butter", "Cider"]),
        (7, ["Butter", "Cider"]),
        (8, ["Butter", "Cider", "Butter + Butter"]),
        (9, ["Butter", "Cider", "Butter + Butter", "Butter + Cider"]),
        (10, ["Butter", "Cider", "Butter + Butter", "Butter + Cider", "Cider + Cider"]),
    ],
)
def test_the_seasonings_needs_add_up_to_no_more_than_the_mushrooms(mushrooms, choices):
    game = position(Seat(f"{mushrooms} Honey Fungus, 3 Butter, 3 Cider", baskets=4))
    dish = f"cook Honey Fungus (day cards {mushrooms}, night cards 0"
    assert [action for action in game.actions() if action.startswith(dish)] == sorted(
        [f"{dish})", *(f"{dish}, seasonings {choice})" for choice in choices)]
    )


@pytest.mark.parametrize(
    ("days", "nights", "seasonings", "points"),
    [
        (4, 0, "Butter", 4 + 3),
        (3, 1, "Cider", 5 + 5),
        (8, 0, "Butter + Butter", 8 + 3 + 3),
        (7, 1, "Butter + Cider", 9 + 3 + 5),
    ],
)
def test_seasonings_add_their_points_once(days, nights, seasonings, points):
    hand = "8 Tree Ear, Tree Ear (night), 2 Butter, Cider"
    game = position(Seat(hand, baskets=2))
    game.play(f"cook Tree Ear (day cards {days}, night cards {nights}, seasonings {seasonings})")
    dish = bag(f"{days} Tree Ear, {nights} Tree Ear (night), {seasonings.replace('+', ',')}")
    assert game.state.score(ME) == points
    assert game.of(ME, "mushrooms_cooked") == days + 2 * nights
    assert (game.hand(), game.display()) == (bag(hand) - dish, dish + bag("Pan, 2 Basket"))


def test_sold_cards_are_discarded_for_sticks_from_the_supply():
    game = position(Seat("3 Porcini, Porcini (night)", sticks=1, empty_pans=0))
    game.play("sell Porcini (day cards 2, night cards 1)")
    assert (game.hand(), game.discards()) == (bag("Porcini"), bag("2 Porcini, Porcini (night)"))
    assert (game.of(ME, "sticks"), game.seen("sticks")) == (1 + 12, 17 - 12)
    assert game.of(ME, "mushrooms_cooked") == 0


@pytest.mark.parametrize("hand", ["Morel", "Morel, Porcini", "2 Butter", "2 Pan"])
def test_selling_needs_two_mushrooms_of_one_species(hand):
    assert position(Seat(hand)).actions("sell") == []


def test_one_night_card_can_be_sold_alone():
    game = position(Seat("Porcini (night)"))
    assert game.actions("sell", "cook") == ["sell Porcini (day cards 0, night cards 1)"]
    assert game.play(*game.actions("sell")).of(ME, "sticks") == 6


@pytest.mark.parametrize("rules", [{}, {"sell_minimum": 1}, {"night_mushrooms": 3}])
def test_selling_one_night_card_alone_can_be_forbidden(rules):
    game = position(Seat("Porcini (night)"), rules=NO_LONE_NIGHT_SALE | rules)
    assert game.actions("sell") == []


def test_a_night_card_that_cannot_be_sold_alone_is_two_mushrooms_with_another_card():
    rules = NO_LONE_NIGHT_SALE | {"cards.porcini.night": 2}
    game = position(Seat("Porcini, 2 Porcini (night)"), rules=rules)
    assert game.actions("sell") == [
        "sell Porcini (day cards 0, night cards 2)",
        "sell Porcini (day cards 1, night cards 1)",
        "sell Porcini (day cards 1, night cards 2)",
    ]
    assert game.play("sell Porcini (day cards 1, night cards 1)").of(ME, "sticks") == 3 * 3


def test_a_night_card_that_cannot_be_sold_alone_can_still_be_cooked_alone():
    game = position(Seat("Porcini (night)"), rules=NO_LONE_NIGHT_SALE | {"cook_minimum": 2})
    assert game.actions("cook", "sell") == ["cook Porcini (day cards 0, night cards 1)"]


@pytest.mark.parametrize(
    ("rules", "gain"),
    [
        ({}, -6),  # two Porcini for sale become a set to cook
        (NO_LONE_NIGHT_SALE, 0),  # there was nothing to sell
        ({"cook_minimum": 4}, 9 - 6),
        (NO_LONE_NIGHT_SALE | {"cook_minimum": 4}, 9),
    ],
)
def test_bots_count_a_lone_night_card_as_for_sale_only_if_it_can_be_sold(rules, gain):
    view = position(Seat("Porcini (night)"), forest="Porcini", rules=rules).view()
    (take,) = (code for code in view.actions if view.describe(code)[:2] == ("take", "Porcini"))
    assert view.features(take)["sale_value_gain"] == gain


@pytest.mark.parametrize(("supply", "earned"), [(9, 8), (8, 8), (3, 3), (0, 0)])
def test_a_seller_gets_only_what_the_supply_holds(supply, earned):
    game = position(Seat("2 Morel"), Seat(sticks=18 - supply))
    game.play("sell Morel (day cards 2, night cards 0)")
    assert (game.of(ME, "sticks"), game.seen("sticks")) == (earned, supply - earned)
    assert (game.hand(), game.of(RIVAL, "sticks")) == (bag(""), 18 - supply)


def test_every_different_choice_is_one_action():
    me = Seat("3 Porcini, Porcini (night), Butter, Cider, 2 Pan", sticks=1, baskets=1)
    assert position(me, forest="2 Morel, Moon", decay="Shiitake").actions() == sorted(
        [
            "take Morel (position 1, sticks 0)",
            "take Morel (position 2, sticks 0)",
            "take Moon (position 3, sticks 1)",
            "take_decay",
            "lay_pan Pan",
            "cook Porcini (day cards 3, night cards 0)",
            "cook Porcini (day cards 1, night cards 1)",
            "cook Porcini (day cards 2, night cards 1)",
            "cook Porcini (day cards 2, night cards 1, seasonings Butter)",
            "cook Porcini (day cards 3, night cards 1)",
            "cook Porcini (day cards 3, night cards 1, seasonings Butter)",
            "cook Porcini (day cards 3, night cards 1, seasonings Cider)",
            "sell Porcini (day cards 2, night cards 0)",
            "sell Porcini (day cards 3, night cards 0)",
            "sell Porcini (day cards 0, night cards 1)",
            "sell Porcini (day cards 1, night cards 1)",
            "sell Porcini (day cards 2, night cards 1)",
            "sell Porcini (day cards 3, night cards 1)",
        ]
    )


@pytest.mark.parametrize(
    ("rules", "cooks", "sells"),
    [
        ({}, [3, 4], [2, 3, 4]),
        ({"cook_minimum": 4}, [4], [2, 3, 4]),
        ({"cook_minimum": 1}, [1, 2, 3, 4], [2, 3, 4]),
        ({"sell_minimum": 4}, [3, 4], [4]),
        ({"sell_minimum": 1}, [3, 4], [1, 2, 3, 4]),
    ],
)
def test_the_minimums_can_be_changed(rules, cooks, sells):
    for held in range(1, 5):
        assert position(Seat(f"{held} Porcini"), rules=rules).actions("cook", "sell") == [
            f"{action} Porcini (day cards {number}, night cards 0)"
            for action, numbers in (("cook", cooks), ("sell", sells))
            for number in numbers
            if number <= held
        ]


def test_what_a_night_card_counts_as_can_be_changed():
    me = Seat("Porcini (night), Butter")
    cooked = position(me, rules={"night_mushrooms": 4})
    cooked.play("cook Porcini (day cards 0, night cards 1, seasonings Butter)")
    assert (cooked.state.score(ME), cooked.of(ME, "mushrooms_cooked")) == (15, 4)
    sold = position(me, rules={"night_mushrooms": 4})
    assert sold.play("sell Porcini (day cards 0, night cards 1)").of(ME, "sticks") == 12
    assert position(me, rules={"night_mushrooms": 1}).actions("cook", "sell") == []


def test_the_cells_of_a_card_can_be_changed():
    rules = {
        "cards.morel.points": 10,
        "cards.morel.sticks": 1,
        "cards.cider.points": 7,
        "cards.cider.needs": 3,
    }
    cooked = position(Seat("3 Morel, Cider"), rules=rules)
    cooked.play("cook Morel (day cards 3, night cards 0, seasonings Cider)")
    assert cooked.state.score(ME) == 37
    sold = position(Seat("3 Morel"), rules=rules).play("sell Morel (day cards 3, night cards 0)")
    assert sold.of(ME, "sticks") == 3


def test_new_cards_play_by_their_kind(tmp_path):
    sheet = tmp_path / "more.csv"
    sheet.write_text(
        "name,kind,count,points,sticks,night,needs\n"
        "Truffle,mushroom,4,7,5,1,\nThyme,seasoning,2,2,,,1\nWok,pan,1,,,,\n"
    )
    more = fungi(add_cards=[sheet])
    game = position(Seat("3 Truffle, Truffle (night), Thyme, Butter, Wok", empty_pans=0), game=more)
    game.play("lay_pan Wok", "take 1")
    game.play("cook Truffle (day cards 3, night cards 1, seasonings Butter + Thyme)")
    assert game.state.score(ME) == 5 * 7 + 3 + 2
    assert position(Seat("Wok, Pan"), game=more).actions("lay_pan") == ["lay_pan Pan"]
