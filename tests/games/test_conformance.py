import pytest
from playing import PARTIES, set_up

from simkit.engine.party import Party
from simkit.kit.conformance import Conformance

ODD_CARDS = """name,cost,points,spores,effect,count
Twins,R/G,2,3,draw_cards 2 + gain_insects 1,9
Gale,B,1,9,explore 3 + add_spores 4 + extra_spores 2,5
Bully,Y R/B/G,3,0,move_rival_mushroom + move_rival_mother + clear_tile,4
Runner,G,1,5,mother_moves 6 + repeat_action + unmodelled: sings,2
"""


@pytest.mark.parametrize(("game", "players", "level"), PARTIES)
def test_every_party_conforms(game, players, level):
    table = set_up(game, players, level)
    deals, every = (25, 1) if game == "fungi" else (3, 8)
    party = Party(players, None if level == "none" else level)
    assert Conformance(table, party, every).check(deals) == {}


@pytest.mark.parametrize(
    "changes",
    [
        {"cook_with_pan_from_hand": True, "decay_must_fit_poisoned_limit": False},
        {"forest_size": 1, "decay_size": 1, "hand_limit": 3, "poison_turns": 3, "sticks": 0},
        {"cards.morel.night": 2, "cards.moon.count": 20, "cook_minimum": 1, "sell_minimum": 1},
        {"hand_limit": 20, "cards.butter.needs": 1, "cards.cider.count": 8, "starting_pans": 4},
        {"sell_lone_night_card": False, "cards.porcini.night": 4, "hand_limit": 4},
    ],
)
def test_edited_fungi_conforms(changes):
    table = set_up("fungi", set=changes)
    assert Conformance(table, Party(2)).check(6) == {}


@pytest.mark.parametrize(("players", "level"), [(2, "none"), (4, "none"), (2, "yellow")])
@pytest.mark.parametrize(
    "changes",
    [
        {"boards": 3, "finish_round": True, "network_needs_piece": True},
        {"spores": 4, "insects": 2, "max_rounds": 30, "star_points": 0},
        {"spores": 4, "insects": 2, "max_rounds": 30, "must_use_instant_effect": True},
        {"boards": 4, "sporulations": 0, "actions_per_turn": 3, "mother_spreads": 7},
        {"boards": 3, "rival_spores_cut_network": True, "must_use_instant_effect": True},
    ],
)
def test_edited_pilzfest_conforms(tmp_path, changes, players, level):
    (tmp_path / "odd.csv").write_text(ODD_CARDS)
    table = set_up("pilzfest", players, level, set=changes, cards=[tmp_path / "odd.csv"])
    party = Party(players, None if level == "none" else level)
    assert Conformance(table, party, thorough_every=8).check(2) == {}
