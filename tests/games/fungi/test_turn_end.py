"""Passing, what follows every turn, and the end of the game."""

import pytest
from fungi_positions import ME, RIVAL, Seat, bag, cards, position, singles

FOREST = "Morel, Butter, Pan, Basket, Moon, Fly Agaric, Cider, Porcini"
DECK = "Shiitake, Chanterelle, Tree Ear"
STUCK = Seat(singles(8))


def outcome(game):
    assert game.state.over
    return [game.state.win_share(seat) for seat in (ME, RIVAL)]


def test_a_player_with_nothing_else_to_do_passes():
    game = position(STUCK, forest=FOREST, decay="Morel")
    assert game.actions() == ["pass"]
    assert game.play("pass").hand() == bag(singles(8))


@pytest.mark.parametrize(
    ("eighth", "forest", "decay", "only"),
    [
        ("Pan", "", "", "lay_pan Pan"),
        ("Porcini", "", "", "sell Porcini (day cards 2, night cards 0)"),
        ("Morel", "", "Basket", "take_decay"),
        ("Morel", "Fly Agaric", "", "take Fly Agaric (position 1, sticks 0)"),
    ],
)
def test_a_player_with_any_other_action_cannot_pass(eighth, forest, decay, only):
    game = position(Seat(f"{singles(7)}, {eighth}"), Seat(sticks=18), forest=forest, decay=decay)
    assert game.actions() == [only]


@pytest.mark.parametrize(
    ("me", "action"),
    [
        (STUCK, "pass"),
        (Seat("Pan"), "lay_pan Pan"),
        (Seat("3 Porcini"), "cook Porcini (day cards 3, night cards 0)"),
        (Seat("3 Porcini"), "sell Porcini (day cards 3, night cards 0)"),
    ],
)
def test_after_any_action_the_first_card_decays_and_the_forest_is_refilled(me, action):
    game = position(me, forest=FOREST, decay="Birch Bolete", deck=DECK).play(action)
    assert game.seen("decay") == ["Birch Bolete", "Morel"]
    assert game.seen("forest") == [*cards(FOREST)[1:], "Shiitake"]
    assert game.seen("deck") == 2
    assert (game.state.seat, game.state.turn) == (RIVAL, 2)


@pytest.mark.parametrize(
    ("place", "decayed", "left"),
    [
        (1, "Butter", "Pan, Basket, Moon, Fly Agaric, Cider, Porcini"),
        (2, "Morel", "Pan, Basket, Moon, Fly Agaric, Cider, Porcini"),
        (4, "Morel", "Butter, Pan, Moon, Fly Agaric, Cider, Porcini"),
        (8, "Morel", "Butter, Pan, Basket, Moon, Fly Agaric, Cider"),
    ],
)
def test_the_gap_closes_before_a_card_decays(place, decayed, left):
    game = position(Seat(sticks=6), forest=FOREST, deck=DECK).play(f"take {place}")
    assert game.seen("decay") == [decayed]
    assert game.seen("forest") == cards(f"{left}, Shiitake, Chanterelle")


def test_the_players_take_turns():
    game = position(forest=FOREST).play("take 1", "take 1")
    assert (game.hand(ME), game.hand(RIVAL)) == (bag("Morel"), bag("Pan"))
    assert (game.state.seat, game.state.turn) == (ME, 3)


@pytest.mark.parametrize(
    ("rules", "size"), [({}, 4), ({"decay_size": 2}, 2), ({"decay_size": 6}, 6)]
)
def test_a_full_decay_pile_is_discarded_before_the_next_card_joins(rules, size):
    decay = f"{size - 1} Tree Ear"
    game = position(Seat("Pan"), Seat("Pan"), forest=FOREST, decay=decay, rules=rules)
    game.play("lay_pan Pan")
    assert (game.seen("decay"), game.discards()) == (cards(f"{decay}, Morel"), bag(""))
    game.play("lay_pan Pan")
    assert (game.seen("decay"), game.discards()) == (["Butter"], bag(f"{decay}, Morel"))


def test_the_forest_is_refilled_as_far_as_the_deck_lasts():
    game = position(forest=FOREST, deck="Shiitake").play("take 1")
    assert game.seen("forest") == [*cards(FOREST)[2:], "Shiitake"]
    assert len(game.play("take 1").seen("forest")) == 5
    assert not game.state.over


@pytest.mark.parametrize("size", [1, 2, 5, 10])
def test_a_forest_of_any_size_is_refilled_and_play_goes_on(size):
    game = position(rules={"forest_size": size}).play("take 1")
    assert (len(game.seen("forest")), game.state.over) == (size, False)


def test_taking_the_last_card_ends_the_game():
    game = position(forest="Morel", decay="Butter", deck="").play("take 1")
    assert (game.state.over, game.state.turn) == (True, 1)


def test_a_last_card_that_decays_ends_the_game():
    game = position(forest="Morel, Butter", deck="").play("take 1")
    assert (game.state.over, game.seen("decay")) == (True, ["Butter"])
    assert position(STUCK, forest="Morel", deck="").play("pass").state.over


def test_the_game_goes_on_while_one_card_is_left():
    game = position(forest="Morel, Butter, Cider", deck="").play("take 1")
    assert not game.state.over
    assert game.actions() == ["take Cider (position 1, sticks 0)", "take_decay"]


def test_no_discards_are_owed_for_an_agaric_that_empties_the_forest():
    game = position(STUCK, forest="Fly Agaric", deck="").play("take 1")
    assert (game.state.over, game.hand()) == (True, bag(singles(8)))


def test_discards_are_owed_while_a_card_is_still_to_decay():
    game = position(Seat("5 Tree Ear"), forest="Fly Agaric, Morel", deck="").play("take 1")
    assert not game.state.over
    assert game.play("discard Tree Ear").state.over


def test_a_dish_cooked_on_the_last_turn_counts():
    game = position(Seat("3 Morel"), Seat(score=17, cooked=9), forest="Pan", deck="")
    assert outcome(game.play("cook Morel (day cards 3, night cards 0)")) == [1, 0]


def test_only_cooked_cards_score():
    me = Seat("3 Morel, Cider, Porcini (night)", sticks=10, baskets=2, empty_pans=3)
    game = position(me, Seat(score=3, cooked=3), forest="Butter", deck="").play("take 1")
    assert (game.state.score(ME), game.state.score(RIVAL)) == (0, 3)
    assert outcome(game) == [0, 1]


@pytest.mark.parametrize(
    ("rival_cooked", "shares", "ranks"),
    [(3, [1, 0], [1, 2]), (4, [0.5, 0.5], [1, 1]), (5, [0, 1], [2, 1])],
)
def test_a_tie_goes_to_more_mushrooms_cooked_and_is_then_a_draw(rival_cooked, shares, ranks):
    me = Seat("2 Porcini, Porcini (night), Butter")  # 15 points from four mushrooms
    game = position(me, Seat(score=15, cooked=rival_cooked), forest="Pan", deck="")
    game.play("cook Porcini (day cards 2, night cards 1, seasonings Butter)")
    assert outcome(game) == shares
    assert [game.state.rank(seat) for seat in (ME, RIVAL)] == ranks
