"""Each rule value takes effect when it is overridden. The other files test the defaults."""

import pytest
from pilzfest_positions import FAN, MOREL, Mushroom, card, deal, orders, position, rule_set

from simkit.games.pilzfest.values import Values


def test_every_rule_value_has_a_test_here():
    assert [name for name in Values.model_fields if f"test_{name}" not in globals()] == []


def test_boards():
    game = position(hands={1: [MOREL]}, spores={1: [1]}, rules={"boards": 15})
    assert game.copy().do("fruit").offered("choose_board", "board") == list(range(1, 16))
    game.fruit("Morel", tile=1, paying=[(1, 1)], board=15)
    assert game.tiles()[1]["mushroom"] == {"seat": 0, "board": 14}


def test_spores():
    assert deal(rules={"spores": 7}).each("spores") == [7, 7]


def test_insects():
    game = deal(rules={"insects": 33})
    assert game.seen()["insects"] + len(game.insect_tiles()) + sum(game.each("insects")) == 33


def test_starting_insects():
    assert deal(1, "green", rules={"starting_insects": 3}).each("insects") == [3, 3]


def test_dealt_cards():
    assert [len(hand) for hand in deal(rules={"dealt_cards": 5}).each("hand")] == [5, 6]


def test_market_size():
    game = deal(rules={"market_size": 5}).place_mothers()
    assert len(game.seen()["market"]) == 5
    assert len(game.do("swap_market").seen()["market"]) == 5
    assert len(game.do("discover", game.seen()["market"][0]).skip_turns().seen()["market"]) == 5


@pytest.mark.parametrize("points", [0, 3])
def test_star_points(points):
    game = deal(rules={"star_points": points})
    assert (len(game.tiles()), game.seen()["tiles_left"]) == (6 + points, 44 - points)


def test_actions_per_turn():
    game = deal(rules={"actions_per_turn": 3}).place_mothers()
    for _ in range(2):
        assert "end_turn" not in game.sporulate().do("discover", source="deck").kinds()
        game.do("explore")
        game.do("lay_tile", **game.moves()[0].details).do("end_turn")


def test_mother_moves():
    assert position(rules={"mother_moves": 1}).offered("move", "tile") == [2]
    assert position(rules={"mother_moves": 4}).offered("move", "tile") == [2, 3, 4, 5]


def test_mother_spreads():
    game = position("red " * 9, places=FAN, rules={"mother_spreads": 4}).sporulate(edge=1)
    assert list(game.spores()) == [1, 2, 3, 4]


@pytest.mark.parametrize("times", [0, 1, 3])
def test_sporulations(times):
    game = position(mushrooms=[Mushroom(1, tile=3)], rules={"sporulations": times})
    for _ in range(times):
        assert "decompose" not in game.kinds()
        game.sporulate(board=1).skip_turns(2)
    assert (game.offered("sporulate", "card"), game.offered("decompose", "card")) == ([], ["Morel"])


def test_swap_market_cost():
    game = position(insects={1: 5}, rules={"swap_market_cost": 3}).do("swap_market")
    assert game.player(1)["insects"] == 2
    assert "swap_market" not in game.kinds()


def test_push_mother_cost():
    game = position(insects={1: 5}, rules={"push_mother_cost": 3})
    assert game.do("push_mother").do("put_mother", tile=3).player(1)["insects"] == 2
    assert "push_mother" not in game.kinds()


def test_trade_cards_cost():
    game = position(hands={1: [MOREL] * 2}, rules={"trade_cards_cost": 2}).do("trade_cards")
    assert game.do("give_up_card").do("give_up_card").player(1)["insects"] == 1


@pytest.mark.parametrize(("supply", "gained"), [(20, 4), (3, 3)])
def test_trade_cards_yield(supply, gained):
    game = position(hands={1: [MOREL] * 3}, rules={"trade_cards_yield": 4, "insects": supply})
    game.do("trade_cards").do("give_up_card").do("give_up_card").do("give_up_card")
    assert game.player(1)["insects"] == gained


def test_insects_per_point():
    assert position(insects={1: 8, 2: 2}, rules={"insects_per_point": 3}).each("score") == [2, 0]


def finished(rules):
    last = Mushroom(1, tile=2, counter=2)
    return position(mushrooms=[last], under={1: [2, 3, 4, 5]}, rules=rules).do("decompose")


def test_token_points_per_board():
    assert finished({"token_points_per_board": 3}).each("score") == [2 + 15, 0]


def test_finish_round():
    assert not finished({"finish_round": True}).state.over


def test_max_rounds():
    game = position(rules={"max_rounds": 2}).skip_turns(3)
    assert not game.state.over
    assert game.skip_turns().state.capped


@pytest.mark.parametrize("turns", [1, 3])
def test_automata_patience(turns):
    blocked = Mushroom(2, tile=1)
    game = position(automata=[orders()], mushrooms=[blocked], rules={"automata_patience": turns})
    for _ in range(turns):
        assert game.mothers()[0] == 1
        game.skip_turns().automata_turn()
    assert game.mothers()[0] != 1


def test_network_needs_piece():
    game = position(hands={1: [MOREL]}, spores={3: [1]}, rules={"network_needs_piece": True})
    assert "fruit" not in game.kinds()


def test_rival_spores_cut_network():
    setting = {"hands": {1: [card("Cep", "R R")]}, "spores": {2: [1], 3: [1, 2]}}
    assert "fruit" in position(**setting).kinds()
    assert "fruit" not in position(**setting, rules={"rival_spores_cut_network": True}).kinds()


def test_must_use_instant_effect():
    cep = Mushroom(1, tile=2, card=card("Cep", effect="clear_tile"), counter=2)
    game = position(mushrooms=[cep], spores={3: [1]}, rules={"must_use_instant_effect": True})
    assert game.do("decompose").kinds() == {"use_effect"}
    assert game.do("use_effect", tile=3).spores() == {}


def test_values_stored_without_the_later_rulings_play_as_they_did():
    stored = rule_set().values.model_dump()
    del stored["rival_spores_cut_network"], stored["must_use_instant_effect"]
    values = Values.model_validate(stored)
    assert (values.rival_spores_cut_network, values.must_use_instant_effect) == (False, False)


@pytest.mark.parametrize(("players", "seat"), [(n, s) for n in (2, 3, 4) for s in range(1, n + 1)])
def test_bonus(players, seat):
    key = f"bonus.p{players}.seat{seat}"
    rules = {"bonus.p2.seat2.cards": 0, f"{key}.cards": 2, f"{key}.insects": 4, f"{key}.points": 7}
    for count in (2, 3, 4):
        game = deal(count, rules=rules)
        for each, player in enumerate(game.seen()["players"], 1):
            expected = (5, 5, 7 + 2) if (count, each) == (players, seat) else (3, 1, 0)
            assert (len(player["hand"]), player["insects"], player["score"]) == expected
