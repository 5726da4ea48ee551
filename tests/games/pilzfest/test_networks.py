"""Control and networks, seen through what they let a player pay."""

import pytest
from pilzfest_positions import RING, Mushroom, card, position

ONE = card("One", "R")
TWO = card("Two", "R R")
THREE = card("Three", "R R R")
COUNTERS = [ONE, TWO, THREE]
SPORES_CUT = {"rival_spores_cut_network": True}


def spendable(seat=1, **setting):
    """The most red spores, up to three, that a seat can pay at once."""
    game = position(hands={seat: COUNTERS}, to_act=seat, **setting)
    return len(game.moves("fruit"))


def test_a_mother_lets_her_owner_spend_every_spore_on_her_tile():
    assert spendable(mothers=[1, 5, 6], spores={1: [1, 2, 3]}) == 3


def test_nobody_else_may_spend_a_spore_under_a_mother():
    assert spendable(seat=2, spores={1: [2, 2]}) == 0


def test_a_mushroom_lets_its_owner_spend_every_spore_on_its_tile():
    assert spendable(mushrooms=[Mushroom(1, tile=3)], spores={3: [2, 2], 4: [1]}) == 3


def test_nobody_else_may_spend_a_spore_under_a_mushroom():
    assert spendable(seat=2, mushrooms=[Mushroom(1, tile=3)], spores={3: [2, 2], 4: [2]}) == 1


def test_a_mother_takes_control_from_the_mushroom_under_her():
    setting = {"mushrooms": [Mushroom(1, tile=6)], "spores": {5: [1, 2], 6: [1, 1]}}
    assert spendable(seat=1, **setting) == 1
    assert spendable(seat=2, **setting) == 3


def test_on_an_uncontrolled_tile_players_spend_only_their_own():
    assert spendable(seat=1, spores={3: [1, 2, 2]}) == 1
    assert spendable(seat=2, spores={3: [1, 2, 2]}) == 2


def test_adjacent_tiles_with_own_spores_are_one_network():
    assert spendable(spores={2: [1], 3: [1], 4: [1]}) == 3


def test_a_cost_is_paid_from_one_network_only():
    assert spendable(spores={2: [1], 4: [1, 1]}) == 2


def test_tiles_that_share_only_a_corner_are_not_connected():
    assert spendable(places=RING, mothers=[6, 4], spores={1: [1], 3: [1]}) == 1


def test_an_own_piece_connects_a_network_without_a_spore():
    assert spendable(mothers=[3, 6], spores={2: [1], 4: [1]}) == 2
    assert spendable(mushrooms=[Mushroom(1, tile=3)], spores={2: [1], 4: [1]}) == 2


def test_a_rival_mother_or_mushroom_cuts_a_network():
    spores = {2: [1], 3: [1], 4: [1]}
    assert spendable(mothers=[1, 3], spores=spores) == 1
    assert spendable(mushrooms=[Mushroom(2, tile=3)], spores=spores) == 1


def test_a_blocked_mushroom_does_not_connect_its_owners_network():
    assert spendable(mothers=[1, 3], mushrooms=[Mushroom(1, 3)], spores={2: [1], 4: [1]}) == 1


def test_a_network_can_go_round_a_rival():
    spores = {1: [1], 6: [1], 3: [1]}
    own = [Mushroom(1, tile=4)]
    assert spendable(places=RING, mothers=[5, 2], mushrooms=own, spores=spores) == 3


def test_rival_spores_do_not_cut_a_network():
    assert spendable(spores={2: [1], 3: [1, 2, 2, 2], 4: [1]}) == 3


@pytest.mark.parametrize(
    ("setting", "spores"),
    [
        pytest.param({"spores": {2: [1], 3: [1, 2], 4: [1]}}, 1, id="cut in the middle"),
        pytest.param({"spores": {2: [1], 3: [1], 4: [1, 2]}}, 2, id="cut at the end"),
        pytest.param({"spores": {2: [1], 3: [1, 1, 2]}}, 2, id="a shared tile pays by itself"),
        pytest.param({"spores": {3: [1, 2], 4: [1, 2]}}, 1, id="shared tiles do not join"),
        pytest.param({"spores": {1: [1, 2], 2: [1]}}, 3, id="no cut under the own mother"),
        pytest.param(
            {"spores": {2: [1], 3: [2], 4: [1]}, "mushrooms": [Mushroom(1, tile=3)]},
            3,
            id="no cut under an own mushroom",
        ),
        pytest.param(
            {"spores": {1: [1], 2: [1, 2], 3: [1], 4: [1]}, "places": RING, "mothers": [6, 5]},
            2,
            id="no way round",
        ),
    ],
)
def test_rival_spores_cut_network_makes_a_shared_tile_a_network_by_itself(setting, spores):
    assert spendable(rules=SPORES_CUT, **setting) == spores


def test_a_shared_tile_that_is_cut_off_has_no_piece():
    rules = SPORES_CUT | {"network_needs_piece": True}
    assert spendable(spores={2: [1, 1, 2]}, rules=rules) == 0


@pytest.mark.parametrize(("rules", "gain"), [({}, 1), (SPORES_CUT, 3)])
def test_bots_foresee_that_a_mother_mends_the_cut_that_she_steps_on(rules, gain):
    # She takes over the rival's spore, which makes one network of 4: before, of 3 or of 1.
    game = position(spores={2: [1], 3: [1, 2], 4: [1]}, rules=rules)
    assert game.features("move", tile=3)["network_gain"] == gain


@pytest.mark.parametrize(("rules", "cuts"), [({}, 0), (SPORES_CUT, 2 / 3)])
def test_bots_foresee_that_their_wind_can_cut_a_rivals_network(rules, cuts):
    # One wind in three reaches tile 2, and cuts its 2 spores off from the other 3.
    game = position(spores={2: [2, 2], 3: [2], 4: [2], 5: [2]}, rules=rules)
    assert game.features("sporulate")["cuts"] == pytest.approx(cuts)


def test_a_tile_with_only_rival_spores_is_not_part_of_a_network():
    assert spendable(spores={2: [1], 3: [2], 4: [1]}) == 1


def test_a_network_of_spores_alone_can_pay():
    assert spendable(spores={3: [1], 4: [1]}) == 2


@pytest.mark.parametrize(
    ("pieces", "spores"),
    [
        ({}, 0),
        ({"mothers": [2, 6]}, 2),
        ({"mushrooms": [Mushroom(1, tile=5)]}, 2),
        ({"mushrooms": [Mushroom(2, tile=5)]}, 0),
        ({"mushrooms": [Mushroom(1, tile=5)], "mothers": [1, 5]}, 0),
    ],
)
def test_network_needs_piece_asks_for_a_tile_that_the_player_controls(pieces, spores):
    rules = {"network_needs_piece": True}
    assert spendable(spores={3: [1], 4: [1]}, rules=rules, **pieces) == spores


@pytest.mark.parametrize(("counter", "action"), [(0, "sporulate"), (2, "decompose")])
def test_a_mushroom_is_blocked_while_a_rival_mother_is_on_it(counter, action):
    game = position(mothers=[1, 3], mushrooms=[Mushroom(1, tile=3, counter=counter)])
    assert game.offered(action, "card") == []
    game.skip_turns().do("move", tile=4).skip_turns()
    assert game.offered(action, "card") == ["Morel"]


@pytest.mark.parametrize(("counter", "action"), [(0, "sporulate"), (2, "decompose")])
def test_a_players_own_mother_does_not_block(counter, action):
    game = position(mushrooms=[Mushroom(1, tile=1, counter=counter)])
    assert game.offered(action, "card") == ["Morel"]
