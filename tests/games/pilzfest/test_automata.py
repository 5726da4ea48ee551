"""The automata's behaviour. Each test gives it cards of its own, not the shipped ones."""

import pytest
from pilzfest_positions import (
    ACTIONS,
    FAN,
    MOREL,
    RING,
    Mushroom,
    adjacent,
    card,
    deal,
    orders,
    position,
)

SEEDS = range(30)
SHORT_ROW = "red red red red red red"
LONG_ROW = "red " * 9


def solo(tiles=SHORT_ROW, cards=None, **setting):
    """The automata is to act, in seat 2, with its mother on the last tile unless told."""
    return position(tiles, automata=[cards or orders()], to_act=2, **setting)


def actions(moves):
    return [move.action for move in moves if move.action in ACTIONS]


def first(moves, action):
    return next(move for move in moves if move.action == action)


def walked_to(tiles, target="insect", steps=2, **setting):
    """Where its mother ends up, with each seed. Its first action, sporulating, puts no spores."""
    ends = set()
    for seed in SEEDS:
        cards = orders(actions=2, spores=0, steps=steps, target=target)
        game = solo(tiles, cards, seed=seed, **setting)
        game.automata_turn()
        ends.add(game.mothers()[1])
    return ends


@pytest.mark.parametrize("players", [1, 2, 3])
def test_it_takes_the_last_seat_with_the_usual_pieces_and_no_hand(players):
    game = deal(players, "green")
    assert game.each("is_automata") == [False] * players + [True]
    own = game.player(players + 1)
    assert (own["hand"], own["insects"], own["spores"], len(own["boards"])) == ([], 1, 30, 5)
    assert game.seat == players + 1


def test_its_mother_goes_on_a_random_legal_tile():
    chosen = set()
    for seed in range(60):
        game = deal(1, "green", seed, rules={"tiles.black.count": 20})
        (tile,) = game.offered("place_mother", "tile")
        assert game.tiles()[tile]["colour"] != "black"
        chosen.add(tile)
    assert chosen == {1, 2, 3, 4, 5, 6}


def test_it_turns_up_a_card_each_turn_and_reshuffles_after_the_tenth():
    game = position(automata=[orders(actions=0)] * 10)
    cards = [game.skip_turns().automata_turn()[0].details["automata_card"] for _ in range(30)]
    passes = [cards[:10], cards[10:20], cards[20:]]
    assert passes[0] == sorted(passes[1]) == sorted(passes[2]) == list(range(1, 11))
    assert passes[0] != passes[1] != passes[2]


def test_each_turn_follows_its_own_card():
    game = position(automata=[orders(actions=2), orders(explore=1, actions=0)])
    assert actions(game.skip_turns().automata_turn()) == ["sporulate", "move"]
    assert actions(game.skip_turns().automata_turn()) == ["explore"]


def test_it_explores_first_and_for_free():
    game = solo(cards=orders(explore=2), pile="yellow* brown green")
    assert actions(game.automata_turn()) == ["explore", "explore", "sporulate"]
    assert [game.tiles()[tile]["colour"] for tile in (7, 8)] == ["yellow", "brown"]
    assert game.insect_tiles() == [7]


def test_it_lays_each_tile_on_an_empty_place_nearest_its_mother():
    laid_first = set()
    for seed in SEEDS:
        game = solo(cards=orders(explore=3), seed=seed)
        game.automata_turn()
        one, two, three = game.places()[6:]
        assert {one, two} == {(0, 7), (-1, 6)}
        assert set(adjacent(three)) & set(adjacent((0, 6)))
        laid_first.add(one)
    assert len(laid_first) == 2


def test_with_no_tiles_left_it_goes_on_to_its_actions():
    game = solo(cards=orders(explore=2), pile="red")
    assert actions(game.automata_turn()) == ["explore", "sporulate"]


@pytest.mark.parametrize("number", range(5))
def test_its_priority_is_fruit_decompose_sporulate_move_each_at_most_once(number):
    game = solo(
        cards=orders(actions=number),
        market=[MOREL, MOREL],
        spores={5: [2], 6: [2]},
        mushrooms=[Mushroom(2, 2, counter=2), Mushroom(2, 3, counter=2, board=2)],
    )
    assert actions(game.automata_turn()) == ["fruit", "decompose", "sporulate", "move"][:number]


def test_it_goes_back_to_an_action_that_has_become_possible():
    game = solo(cards=orders(actions=3), mushrooms=[Mushroom(2, tile=3, counter=1)])
    assert actions(game.automata_turn()) == ["sporulate", "decompose", "move"]
    game = solo(cards=orders(actions=3), market=[MOREL])
    assert actions(game.automata_turn()) == ["sporulate", "fruit", "move"]


def test_it_never_discovers_or_explores_as_an_action_and_makes_no_free_plays():
    game = solo("red red red", orders(actions=4), mothers=[2, 3], insects={2: 6})
    assert [move.action for move in game.automata_turn()] == ["turn_up", "sporulate", "end_turn"]
    assert (game.player(2)["insects"], game.player(2)["hand"]) == (6, [])


def test_it_fruits_the_market_card_with_most_points_that_it_can_pay():
    market = [card("Small", "R R", 2), card("Best", "R", 4), card("Dear", "R G", 8)]
    game = solo(market=market, spores={6: [2, 2]})
    assert first(game.automata_turn(), "fruit").card == "Best"
    assert (game.mushrooms(), game.each("score")) == ({6: 2}, [0, 4])
    assert game.events("taken") == game.events("scored") == [(2, "Best")]


def test_it_is_offered_only_the_cards_that_it_can_pay():
    game = solo(market=[card("Small"), card("Best", "R", 4), card("Dear", "G")], spores={6: [2]})
    game.do("turn_up").state.log_offers(game.legal())
    assert game.events("offered") == [(2, "Small"), (2, "Best")]


def test_ties_are_broken_by_the_games_chance():
    def fruited(seed):
        game = solo(market=[card("A"), card("B"), card("C")], spores={6: [2]}, seed=seed)
        return first(game.automata_turn(), "fruit").card

    chosen = [fruited(seed) for seed in SEEDS]
    assert set(chosen) == {"A", "B", "C"}
    assert [fruited(seed) for seed in SEEDS] == chosen


def test_it_fruits_on_a_board_with_no_card_under_it_if_there_is_one():
    for seed in SEEDS:
        game = solo(market=[MOREL], spores={6: [2]}, under={2: [1, 2, 4, 5]}, seed=seed)
        assert first(game.automata_turn(), "choose_board").details == {"board": 3}


def test_otherwise_it_fruits_on_a_used_board():
    standing = [Mushroom(2, tile=3, board=3)]
    game = solo(market=[MOREL], spores={6: [2]}, under={2: [1, 2, 4, 5]}, mushrooms=standing)
    assert first(game.automata_turn(), "choose_board").details["board"] in (1, 2, 4, 5)


@pytest.mark.parametrize(
    ("discount", "spores", "left"),
    [(0, 2, None), (1, 1, None), (1, 2, 0), (1, 3, 1), (2, 1, 0), (3, 2, 1), (9, 0, None)],
)
def test_a_discount_leaves_symbols_unpaid_but_it_pays_at_least_one(discount, spores, left):
    cards = orders(discount=discount)
    game = solo(cards=cards, market=[card("Cep", "G R R")], spores={6: [2] * spores})
    assert ("fruit" in actions(game.automata_turn())) == (left is not None)
    assert left is None or game.player(2)["spores"] == 30 - left


def test_with_a_discount_what_it_pays_must_still_match_a_symbol():
    game = solo(cards=orders(discount=5), market=[card("Cep", "G Y")], spores={6: [2, 2]})
    assert "fruit" not in actions(game.automata_turn())


@pytest.mark.parametrize(
    ("tiles", "spores", "left"),
    [
        ("red red red", {2: [2], 3: [1, 2]}, {2: [2], 3: [2]}),
        ("red red black", {2: [2], 3: [2]}, {3: [2]}),
        ("red red black", {2: [2], 3: [1]}, {2: [2]}),
    ],
    ids=["rivals before own", "coloured before black", "rivals on black before own"],
)
def test_which_spores_it_spends(tiles, spores, left):
    for seed in SEEDS:
        game = solo(tiles, market=[MOREL], spores=spores, seed=seed)
        game.automata_turn()
        assert game.spores() == left


def test_it_decomposes_on_a_board_with_no_card_under_it_first():
    standing = [Mushroom(2, tile=board + 1, counter=2, board=board) for board in (1, 2, 3)]
    for seed in SEEDS:
        game = solo(mushrooms=standing, under={2: [1, 3]}, seed=seed)
        assert first(game.automata_turn(), "decompose").details["board"] == 2


def test_it_ignores_effects():
    cep = card("Cep", effect="gain_insects 2 + repeat_action + extra_spores 1 + mother_moves 5")
    game = solo(mushrooms=[Mushroom(2, 3, cep, counter=2)])
    assert [move.action for move in game.automata_turn()] == ["turn_up", "decompose", "end_turn"]
    own = game.player(2)
    assert (own["insects"], own["repeats_actions"], own["mother_moves"]) == (0, False, 2)
    assert game.board(2)["extra_spores"] == 0


def test_it_sporulates_from_the_mushroom_with_the_highest_counter_that_still_can():
    standing = [Mushroom(2, n + 1, counter=counter, board=n) for n, counter in [(1, 0), (2, 1)]]
    spent = [Mushroom(2, tile=n + 1, counter=2, board=n) for n in (3, 4)]
    for seed in SEEDS:
        game = solo(cards=orders(actions=2), mushrooms=standing + spent, seed=seed)
        assert first(game.automata_turn(), "sporulate").details["board"] == 2
        fresh = solo(mushrooms=standing[:1], seed=seed)
        assert first(fresh.automata_turn(), "sporulate").details["board"] == 1


@pytest.mark.parametrize("spores", [1, 2, 4])
def test_its_mother_spreads_what_its_card_says_and_a_mushroom_what_its_own_does(spores):
    setting = {"cards": orders(spores=spores), "places": FAN, "mothers": [9, 1]}
    game = solo(LONG_ROW, **setting).do("turn_up").sporulate(edge=1)
    assert game.spores() == {tile: [2] for tile in range(1, spores + 1)}
    game = solo(LONG_ROW, mushrooms=[Mushroom(2, 1, card("Cep", spores=3))], **setting)
    assert list(game.do("turn_up").sporulate(edge=1, board=1).spores()) == [1, 2, 3]


@pytest.mark.parametrize(("steps", "end"), [(0, 9), (1, 8), (2, 7), (5, 4), (8, 4)])
def test_it_moves_as_far_as_its_card_says_and_stops_on_the_target(steps, end):
    assert walked_to("red red red red* red red red red red", steps=steps) == {end}


def test_it_takes_the_insect_that_it_reaches():
    game = solo("red red red red* red red", orders(actions=2))
    game.automata_turn()
    assert (game.player(2)["insects"], game.insect_tiles()) == (1, [])


def test_it_moves_toward_the_nearest_target():
    assert walked_to("red red* red red red red red red* red", mothers=[1, 6], steps=1) == {7}
    assert walked_to("red red* red red red red red red* red", mothers=[1, 5], steps=1) == {4, 6}


@pytest.mark.parametrize(
    ("target", "end"), [("insect", 8), ("rival_mushroom", 3), ("rival_spores", 2)]
)
def test_it_moves_toward_the_kind_of_target_on_its_card_and_not_its_own_things(target, end):
    setting = {
        "mothers": [1, 5],
        "mushrooms": [Mushroom(1, tile=3), Mushroom(2, 6, card("Truffle", spores=0))],
        "spores": {2: [1], 4: [2]},
    }
    assert walked_to("red " * 7 + "red* red", target, steps=3, **setting) == {end}


def test_it_ignores_a_target_on_its_own_tile():
    assert walked_to(SHORT_ROW, "rival_spores", spores={3: [1], 6: [1]}) == {4}


def test_its_shortest_path_goes_round_another_mother():
    assert walked_to("red red red* red red red", places=RING, mothers=[2, 1]) == {5}


def test_of_two_shortest_paths_it_takes_either():
    tiles = "red red red red* red red red"
    assert walked_to(tiles, places=[*RING, (0, 0)], mothers=[7, 1]) == {3, 5}


def test_with_no_path_to_any_target_it_takes_one_random_step():
    assert walked_to(LONG_ROW, mothers=[1, 6]) == {5, 7}
    assert walked_to("red* " + "red " * 8, mothers=[2, 6]) == {5, 7}
    assert walked_to(LONG_ROW, "rival_spores", mothers=[2, 6], spores={2: [1]}) == {5, 7}


def test_after_a_turn_without_fruiting_the_market_is_replaced():
    game = solo()
    game.automata_turn()
    assert game.seen()["market"] == ["Deck A", "Deck B", "Deck C"]
    assert game.seen()["discards"] == ["Market A", "Market B", "Market C"]


def test_after_fruiting_the_market_is_only_refilled():
    game = solo(market=[MOREL, card("A", "G"), card("B", "G")], spores={6: [2]})
    game.automata_turn()
    assert game.seen()["market"] == ["A", "B", "Deck A"]


@pytest.mark.parametrize("counter", [0, 2])
def test_it_can_be_blocked(counter):
    game = solo(mushrooms=[Mushroom(2, tile=1, counter=counter)])
    assert str(game.automata_turn()[1]) == "sporulate (tile 6, source mother)"


def test_it_can_be_pushed_and_robbed():
    game = position(automata=[orders()], insects={1: 2}, hands={1: [MOREL]}, spores={1: [2]})
    game.do("push_mother", owner=2).do("put_mother", tile=3).fruit("Morel", 1, paying=[(1, 2)])
    assert (game.mothers(), game.spores()) == ([1, 3], {})


def test_after_beginning_two_turns_blocked_it_ends_by_moving_the_blocker_for_free():
    ends = set()
    for seed in SEEDS:
        standing = [Mushroom(2, tile=1), Mushroom(1, tile=3)]
        tiles = "red red* red red* red* red"
        game = solo(tiles, mushrooms=standing, insects={2: 2}, seed=seed)
        assert "push_mother" not in [move.action for move in game.automata_turn()]
        kinds = [move.action for move in game.skip_turns().automata_turn()]
        assert kinds == ["turn_up", "sporulate", "push_mother", "put_mother", "end_turn"]
        assert game.each("insects") == [0, 2]
        ends.add(game.mothers()[0])
    assert ends == {2, 4, 5}


def test_the_two_blocked_turns_must_be_running():
    game = solo(mushrooms=[Mushroom(2, tile=1)])
    for tile in (2, 1):
        game.automata_turn()
        game.do("move", tile=tile).skip_turns()
    game.automata_turn()
    assert game.mothers()[0] == 1


def test_a_blocker_that_comes_straight_back_is_moved_again():
    game = solo("red red red", mushrooms=[Mushroom(2, tile=1)])
    game.automata_turn()
    for _ in range(2):
        game.skip_turns().automata_turn()
        assert game.mothers()[0] == 2
        game.do("move", tile=1)


def test_of_two_blockers_it_moves_one_a_turn():
    standing = [Mushroom(3, tile=1), Mushroom(3, tile=2, board=2)]
    game = position(automata=[orders()], mothers=[1, 2, 6], mushrooms=standing)
    for blockers in (2, 1, 0):
        game.skip_turns(2).automata_turn()
        assert len({1, 2} & set(game.mothers())) == blockers


def test_with_no_unoccupied_tile_the_blocker_stays():
    game = solo("red red", mushrooms=[Mushroom(2, tile=1)])
    game.automata_turn()
    game.skip_turns().automata_turn()
    assert game.mothers() == [1, 2]


def test_it_scores_and_ends_the_game_as_a_player_does():
    game = solo(
        cards=orders(actions=3),
        mushrooms=[Mushroom(2, tile=3, counter=2)],
        under={2: [2, 3, 4, 5]},
        insects={2: 3},
    )
    assert actions(game.automata_turn()) == ["decompose"]
    assert game.state.over
    assert (game.each("score"), game.win_shares()) == ([0, 2 + 1 + 5], [0, 1])
