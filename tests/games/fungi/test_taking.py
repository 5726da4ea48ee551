"""Taking from the forest and the decay pile, and the hand limit."""

import pytest
from fungi_positions import ME, RIVAL, Seat, bag, cards, position, singles

FOREST = "Morel, Butter, Pan, Basket, Moon, Fly Agaric, Cider, Porcini"


def can_take_decay(me, decay, **more):
    return position(me, decay=decay, **more).actions("take_decay") == ["take_decay"]


def test_two_positions_are_free_and_each_further_one_costs_a_stick_more():
    assert position(Seat(sticks=6), forest=FOREST).actions() == sorted(
        [
            "take Morel (position 1, sticks 0)",
            "take Butter (position 2, sticks 0)",
            "take Pan (position 3, sticks 1)",
            "take Basket (position 4, sticks 2)",
            "take Moon (position 5, sticks 3)",
            "take Fly Agaric (position 6, sticks 4)",
            "take Cider (position 7, sticks 5)",
            "take Porcini (position 8, sticks 6)",
        ]
    )


@pytest.mark.parametrize(("sticks", "furthest"), [(0, 2), (1, 3), (5, 7), (6, 8), (18, 8)])
def test_a_player_reaches_as_far_as_their_sticks(sticks, furthest):
    game = position(Seat(sticks=sticks), forest=FOREST)
    assert game.positions_on_offer() == list(range(1, furthest + 1))


@pytest.mark.parametrize(
    ("place", "card", "price"), [(1, "Morel", 0), (2, "Butter", 0), (3, "Pan", 1), (7, "Cider", 5)]
)
def test_the_card_joins_the_hand_and_the_sticks_go_to_the_supply(place, card, price):
    game = position(Seat(sticks=6), forest=FOREST).play(f"take {place}")
    assert (game.hand(), game.display()) == (bag(card), bag("Pan"))
    assert (game.of(ME, "sticks"), game.of(RIVAL, "sticks")) == (6 - price, 0)
    assert game.seen("sticks") == 12 + price


def test_free_positions_and_sticks_per_position_can_be_changed():
    rules = {"free_positions": 3, "sticks_per_position": 2}
    game = position(Seat(sticks=5), forest="3 Morel, 2 Cider", rules=rules)
    assert game.actions() == [
        "take Cider (position 4, sticks 2)",
        "take Cider (position 5, sticks 4)",
        "take Morel (position 1, sticks 0)",
        "take Morel (position 2, sticks 0)",
        "take Morel (position 3, sticks 0)",
    ]
    assert game.play("take 5").of(ME, "sticks") == 1


def test_a_basket_goes_to_the_display_and_raises_the_limit_by_two():
    game = position(Seat(baskets=1), forest="Basket").play("take 1")
    assert (game.hand(), game.display()) == (bag(""), bag("Pan, 2 Basket"))
    assert (game.of(ME, "hand_limit"), game.of(RIVAL, "hand_limit")) == (12, 8)


def test_a_moon_is_discarded_for_the_top_night_card():
    game = position(forest="Moon", night_deck="Porcini (night), Shiitake (night)").play("take 1")
    assert game.hand() == bag("Porcini (night)")
    assert game.discards()["Moon"] == 1
    assert game.seen("night_deck") == 1


def test_a_moon_gives_nothing_once_the_night_cards_have_run_out():
    game = position(forest="Moon", night_deck="").play("take 1")
    assert game.hand() == bag("")
    assert game.discards()["Moon"] == 1


def test_a_full_hand_can_take_only_a_basket_or_an_agaric():
    assert position(Seat(singles(8), sticks=6), forest=FOREST).actions() == [
        "take Basket (position 4, sticks 2)",
        "take Fly Agaric (position 6, sticks 4)",
    ]


def test_a_moon_needs_room_even_when_the_night_cards_have_run_out():
    assert position(Seat(singles(8)), forest="2 Moon", night_deck="").actions() == ["pass"]
    assert not can_take_decay(Seat(singles(8)), "Moon", night_deck="")


@pytest.mark.parametrize("eighth", ["Morel", "Porcini (night)", "Butter", "Pan"])
def test_every_card_in_the_hand_takes_one_place(eighth):
    assert position(Seat(f"{singles(6)}, {eighth}")).positions_on_offer() == [1, 2]
    assert position(Seat(f"{singles(7)}, {eighth}")).positions_on_offer() == []


def test_sticks_baskets_and_laid_pans_take_no_place():
    me = Seat("9 Honey Fungus", sticks=1, baskets=1, empty_pans=3)
    assert position(me).positions_on_offer() == [1, 2, 3]


@pytest.mark.parametrize(
    ("rules", "baskets", "limit"),
    [({}, 0, 8), ({}, 1, 10), ({}, 2, 12), ({"hand_limit": 5}, 0, 5), ({"basket_room": 3}, 2, 14)],
)
def test_the_hand_limit(rules, baskets, limit):
    def holding(number):
        hand = ", ".join(cards("8 Tree Ear, 6 Lawyer's Wig")[:number])
        return position(Seat(hand, baskets=baskets), rules=rules)

    assert holding(limit - 1).positions_on_offer() == [1, 2]
    assert holding(limit).positions_on_offer() == []


def test_the_whole_decay_pile_is_gained_for_nothing():
    game = position(
        Seat(sticks=2),
        forest="Cider",
        decay="Morel, Moon, Basket, Pan",
        night_deck="Porcini (night)",
    ).play("take_decay")
    assert game.hand() == bag("Morel, Porcini (night), Pan")
    assert game.display() == bag("Pan, Basket")
    assert game.of(ME, "sticks") == 2
    assert game.seen("decay") == ["Cider"]


def test_two_moons_in_the_pile_give_two_night_cards():
    nights = "Porcini (night), Shiitake (night), Tree Ear (night)"
    game = position(decay="2 Moon", night_deck=nights).play("take_decay")
    assert game.hand() == bag("Porcini (night), Shiitake (night)")


def test_an_empty_decay_pile_cannot_be_taken():
    assert not can_take_decay(Seat(), "")


@pytest.mark.parametrize(
    ("decay", "most_held"),
    [
        ("Morel", 7),
        ("Morel, Butter, Pan, Cider", 4),
        ("Moon", 7),
        ("2 Moon, Morel", 5),
        ("3 Morel, Basket", 7),
    ],
)
def test_the_hand_must_fit_the_limit_with_the_pile(decay, most_held):
    assert can_take_decay(Seat(singles(most_held)), decay)
    assert not can_take_decay(Seat(singles(most_held + 1)), decay)


@pytest.mark.parametrize("decay", ["Basket, 2 Morel", "2 Morel, Basket"])
def test_a_basket_makes_room_for_the_pile_wherever_it_lies(decay):
    game = position(Seat(singles(8)), decay=decay).play("take_decay")
    assert game.hand() == bag(f"{singles(8)}, 2 Morel")
    assert game.state.seat == RIVAL
