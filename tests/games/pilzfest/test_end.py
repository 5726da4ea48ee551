import pytest
from pilzfest_positions import MOREL, Mushroom, card, position

FINISH_ROUND = {"finish_round": True}


def last_mushroom(seat, tile=2, effect=""):
    return Mushroom(seat, tile, card(f"Cep {seat}", points=3, effect=effect), counter=2, board=5)


def nearly_over(effect="", **setting):
    return position(mushrooms=[last_mushroom(1, 2, effect)], under={1: [1, 2, 3, 4]}, **setting)


def standing(seat, *points):
    return [
        Mushroom(seat, 2 * seat + n - 1, card(f"Worth {each}", points=each), board=n)
        for n, each in enumerate(points, 1)
    ]


def test_the_game_ends_the_moment_a_player_has_a_card_under_each_board():
    game = nearly_over(hands={2: [MOREL]})
    assert not game.state.over
    game.do("decompose")
    assert (game.state.over, game.state.capped) == (True, False)
    assert game.each("score") == [3 + 5, 0]
    assert game.events("held") == [(2, "Morel")]


def test_the_last_effect_is_not_carried_out():
    game = nearly_over("mother_moves 3 + gain_insects 2").do("decompose")
    assert game.state.over
    assert (game.player(1)["mother_moves"], game.player(1)["insects"]) == (2, 0)


def test_a_second_card_under_one_board_does_not_stand_for_another():
    game = position(mushrooms=[last_mushroom(1)], under={1: [2, 3, 4, 5]}).do("decompose")
    assert not game.state.over
    assert game.each("score") == [3, 0]


@pytest.mark.parametrize("boards", [3, 4])
def test_a_short_game_has_fewer_boards_and_a_smaller_token(boards):
    game = position(
        mushrooms=[Mushroom(1, tile=2, counter=2)],
        under={1: range(2, boards + 1)},
        rules={"boards": boards},
    ).do("decompose")
    assert game.state.over
    assert game.each("score") == [2 + boards, 0]


@pytest.mark.parametrize(("insects", "points"), [(0, 0), (1, 0), (2, 1), (3, 1), (7, 3)])
def test_two_insects_score_a_point(insects, points):
    assert position(insects={1: insects}).each("score") == [points, 0]


def test_standing_blocked_and_decomposed_mushrooms_score_but_the_hand_does_not():
    game = position(
        mothers=[1, 3],
        mushrooms=[last_mushroom(1, tile=5), *standing(1, 7, 4)],
        under={1: [1, 2, 3, 4]},
        hands={1: [MOREL]},
        insects={1: 3},
    )
    assert game.do("decompose").each("score") == [3 + 7 + 4 + 1 + 5, 0]


def test_the_player_who_ends_the_game_need_not_win():
    game = position(mushrooms=[last_mushroom(1), *standing(2, 9)], under={1: [1, 2, 3, 4]})
    assert game.do("decompose").win_shares() == [0, 1]


@pytest.mark.parametrize(
    ("first", "second", "insects", "shares"),
    [
        ([7], [3, 3], {}, [1, 0]),
        ([6], [3, 3], {}, [0, 1]),
        ([4], [3, 3], {1: 5}, [0, 1]),
        ([6], [6], {1: 1}, [1, 0]),
        ([6], [5], {2: 2}, [0, 1]),
        ([6], [6], {1: 1, 2: 1}, [0.5, 0.5]),
    ],
)
def test_ties_go_to_more_mushrooms_then_more_insects_then_are_shared(
    first, second, insects, shares
):
    mushrooms = [*standing(1, *first), *standing(2, *second)]
    game = position(mushrooms=mushrooms, insects=insects, rules={"max_rounds": 1}).skip_turns(2)
    assert game.state.over
    assert game.win_shares() == shares


def test_a_mushroom_fruited_in_play_still_breaks_ties_once_decomposed():
    game = position(hands={1: [MOREL]}, spores={1: [1]}, insects={2: 4}, rules={"sporulations": 0})
    game.fruit("Morel", tile=1, paying=[(1, 1)]).do("decompose")
    assert (game.each("score"), game.win_shares()) == ([2, 2], [1, 0])


def test_after_a_hundred_rounds_the_game_is_capped_and_scored_with_no_token():
    game = nearly_over(mothers=[1, 5, 6]).skip_turns(299)
    assert not game.state.over
    game.skip_turns()
    assert (game.state.over, game.state.capped, game.state.turn) == (True, True, 300)
    assert game.each("score") == [3, 0, 0]


def test_finish_round_gives_everyone_as_many_turns():
    game = nearly_over(mothers=[1, 5, 6], rules=FINISH_ROUND).do("decompose")
    game.sporulate().do("end_turn").skip_turns()
    assert (game.state.over, game.seat) == (False, 3)
    game.skip_turns()
    assert (game.state.over, game.state.capped) == (True, False)
    assert game.each("score") == [3 + 5, 0, 0]


def test_with_finish_round_the_last_seat_ends_the_game_with_its_own_turn():
    game = position(
        mushrooms=[last_mushroom(2)], under={2: [1, 2, 3, 4]}, to_act=2, rules=FINISH_ROUND
    )
    assert not game.do("decompose").state.over
    assert game.sporulate().do("end_turn").state.over


def test_with_finish_round_the_finishing_effect_is_carried_out():
    game = nearly_over("gain_insects 2", rules=FINISH_ROUND).do("decompose").do("use_effect")
    assert game.player(1)["insects"] == 2


def test_with_finish_round_only_the_first_to_finish_gets_the_token():
    game = position(
        mushrooms=[last_mushroom(1), last_mushroom(2, tile=3)],
        under={1: [1, 2, 3, 4], 2: [1, 2, 3, 4]},
        rules=FINISH_ROUND,
    )
    game.do("decompose").skip_turns().do("decompose").skip_turns()
    assert game.state.over
    assert game.each("score") == [3 + 5, 3]


def test_a_game_finished_in_the_last_round_allowed_is_not_capped():
    game = nearly_over(rules={**FINISH_ROUND, "max_rounds": 1}).do("decompose").skip_turns(2)
    assert (game.state.over, game.state.capped) == (True, False)
