"""The fly agaric."""

import pytest
from fungi_positions import ME, RIVAL, Seat, bag, position, singles

LENIENT = {"decay_must_fit_poisoned_limit": False}


def limits(game, *actions):
    """The first player's hand limit after each decision."""
    return [game.play(action).of(ME, "hand_limit") for action in actions]


def test_an_agaric_lowers_its_takers_limit_by_four_at_once():
    game = position(Seat(baskets=1), forest="Fly Agaric").play("take 1")
    assert (game.of(ME, "poisoned"), game.of(ME, "hand_limit")) == (True, 6)
    assert (game.of(RIVAL, "poisoned"), game.of(RIVAL, "hand_limit")) == (False, 8)
    assert (game.hand(), game.display()) == (bag(""), bag("Pan, Basket, Fly Agaric"))


def test_a_hand_that_fits_the_reduced_limit_owes_nothing():
    game = position(Seat(singles(4)), forest="Fly Agaric").play("take 1")
    assert (game.state.seat, game.hand()) == (RIVAL, bag(singles(4)))


def test_a_discard_is_one_action_for_each_different_card_and_nothing_else_is_legal():
    me = Seat("3 Porcini, Porcini (night), Butter, 2 Pan")
    game = position(me, forest="Fly Agaric, Basket", decay="Basket").play("take 1")
    assert game.actions() == [
        "discard Butter",
        "discard Pan",
        "discard Porcini",
        "discard Porcini (night)",
    ]


def test_the_player_discards_card_by_card_before_the_turn_ends():
    game = position(Seat("3 Porcini, Porcini (night), 2 Pan"), forest="Fly Agaric, Morel")
    for action in ("take 1", "discard Porcini (night)"):
        game.play(action)
        assert (game.state.seat, game.state.turn) == (ME, 1)
        assert (len(game.seen("forest")), game.seen("decay")) == (7, [])
    game.play("discard Porcini")
    assert (game.state.seat, game.state.turn) == (RIVAL, 2)
    assert (len(game.seen("forest")), game.seen("decay")) == (8, ["Morel"])
    assert game.hand() == bag("2 Porcini, 2 Pan")
    assert (game.discards(), game.of(ME, "sticks")) == (bag("Porcini, Porcini (night)"), 0)


def test_poison_lasts_to_the_end_of_the_players_next_turn_and_is_then_discarded():
    game = position(forest="Fly Agaric")
    assert limits(game, "take 1", "take 1") == [4, 4]
    assert game.discards() == bag("")
    assert limits(game, "take 1") == [8]
    assert (game.display(), game.discards()) == (bag("Pan"), bag("Fly Agaric"))


def test_the_reduced_limit_holds_for_the_whole_of_that_next_turn():
    game = position(Seat(singles(4)), forest="Fly Agaric").play("take 1", "take 1")
    assert game.actions() == ["pass"]
    assert limits(game, "pass") == [8]


def test_discards_do_not_use_up_the_duration():
    game = position(Seat("6 Tree Ear"), forest="Fly Agaric")
    game.play("take 1", "discard Tree Ear", "discard Tree Ear", "take 1")
    assert game.positions_on_offer() == []


def test_a_second_agaric_restarts_the_duration_and_lowers_nothing():
    game = position(Seat(singles(4), poisoned=True), forest="Fly Agaric")
    assert limits(game, "take 1", "take 1", "pass") == [4, 4, 8]
    assert game.hand() == bag(singles(4))
    assert (game.display(), game.discards()) == (bag("Pan"), bag("2 Fly Agaric"))


def test_the_piles_agaric_poisons_and_two_are_no_worse_than_one():
    game = position(Seat(singles(3)), decay="2 Fly Agaric, Morel")
    assert limits(game, "take_decay", "take 1", "pass") == [4, 4, 8]
    assert game.hand() == bag(f"{singles(3)}, Morel")


@pytest.mark.parametrize(
    ("rules", "poisoned", "decay", "most_held"),
    [
        ({}, False, "Fly Agaric", 4),
        ({}, False, "Fly Agaric, Morel, Moon", 2),
        ({}, False, "Fly Agaric, Morel, Basket", 5),
        ({}, True, "Morel", 3),
        ({}, True, "Fly Agaric, Morel", 3),
        ({}, True, "3 Morel, Basket", 3),
        (LENIENT, False, "Fly Agaric, Morel, Moon", 6),
        (LENIENT, True, "Fly Agaric, Morel", 3),
    ],
)
def test_the_limit_that_the_decay_pile_must_fit(rules, poisoned, decay, most_held):
    def offers(held):
        me = Seat(singles(held), poisoned=poisoned)
        return position(me, decay=decay, rules=rules).actions("take_decay")

    assert offers(most_held) == ["take_decay"]
    assert offers(most_held + 1) == []


def test_as_an_option_the_pile_is_gained_first_and_the_player_then_discards():
    game = position(
        Seat("6 Tree Ear"),
        decay="Fly Agaric, Morel, Moon, Basket",
        night_deck="Porcini (night)",
        rules=LENIENT,
    ).play("take_decay")
    assert game.actions() == ["discard Morel", "discard Porcini (night)", "discard Tree Ear"]
    game.play("discard Morel", "discard Tree Ear")
    assert (game.state.seat, game.hand()) == (RIVAL, bag("5 Tree Ear, Porcini (night)"))


def test_the_penalty_can_be_changed():
    game = position(Seat("8 Tree Ear"), forest="Fly Agaric", rules={"poison_penalty": 1})
    assert limits(game, "take 1", "discard Tree Ear") == [7, 7]
    assert game.state.seat == RIVAL


def test_a_penalty_beyond_the_limit_only_empties_the_hand():
    game = position(Seat("Morel"), forest="Fly Agaric", rules={"poison_penalty": 20})
    assert limits(game, "take 1", "discard Morel") == [0, 0]
    assert (game.state.seat, game.hand()) == (RIVAL, bag(""))


@pytest.mark.parametrize(("turns", "expected"), [(0, [8, 8, 8, 8, 8]), (2, [4, 4, 4, 4, 8])])
def test_the_duration_can_be_changed(turns, expected):
    game = position(forest="Fly Agaric", rules={"poison_turns": turns})
    assert limits(game, *["take 1"] * 5) == expected


def test_poison_of_no_duration_still_forces_discards():
    game = position(Seat("5 Tree Ear"), forest="Fly Agaric", rules={"poison_turns": 0})
    assert limits(game, "take 1", "discard Tree Ear") == [4, 8]
