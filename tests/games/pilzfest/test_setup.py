from collections import Counter

import pytest
from pilzfest_positions import adjacent, deal, rule_set

from simkit.engine.party import Party
from simkit.errors import BadInput
from simkit.games.pilzfest.game import Pilzfest

SEEDS = range(20)


def test_one_to_four_play_and_the_automata_joins_up_to_three():
    assert set(Pilzfest.parties(rule_set())) == {
        *(Party(players) for players in (2, 3, 4)),
        *(Party(players, level) for players in (1, 2, 3) for level in ("green", "yellow", "easy")),
    }


def test_each_player_starts_with_thirty_spores_five_empty_boards_and_an_insect():
    game = deal(players=4)
    empty = {"standing": None, "counter": 0, "cards_under": 0, "extra_spores": 0}
    assert game.each("spores") == [30] * 4
    assert game.each("boards") == [[empty] * 5] * 4
    assert game.each("insects") == [1] * 4
    assert game.each("score") == [0] * 4


def test_the_star_is_six_tiles_round_a_corner_and_one_on_the_outer_edge_of_each():
    game = deal()
    centre, points = game.places()[:6], game.places()[6:]
    # On a triangular grid, six tiles that each touch two of the others ring one corner.
    assert all(len(set(adjacent(place)) & set(centre)) == 2 for place in centre)
    outside = [place for each in centre for place in adjacent(each) if place not in centre]
    assert sorted(points) == sorted(outside)
    assert game.seen()["tiles_left"] == 50 - 12


def test_tiles_are_adjacent_when_they_share_an_edge():
    game = deal()
    places = game.places()
    for place, tile in zip(places, game.tiles().values(), strict=True):
        neighbours = {places[other] for other in tile["neighbours"] if other is not None}
        assert neighbours == set(adjacent(place)) & set(places)


def test_the_same_seed_gives_the_same_deal_and_others_do_not():
    assert deal(seed=1).seen() == deal(seed=1).seen()
    assert deal(seed=1).tiles() != deal(seed=2).tiles()
    assert deal(seed=1).each("hand") != deal(seed=2).each("hand")


def test_the_star_is_laid_anew_until_each_mother_has_a_coloured_central_tile():
    for seed in SEEDS:
        game = deal(players=4, seed=seed, rules={"tiles.black.count": 90})
        assert sum(game.tiles()[tile]["colour"] != "black" for tile in range(1, 7)) >= 4


def test_each_tile_with_the_symbol_gets_an_insect_from_the_supply():
    symbols = {f"tiles.{colour}.insects": 0 for colour in ("green", "brown", "yellow")}
    for seed in SEEDS:
        game = deal(seed=seed, rules={**symbols, "tiles.red.insects": 11})
        red = [number for number, tile in game.tiles().items() if tile["colour"] == "red"]
        assert game.insect_tiles() == red
        assert game.seen()["insects"] == 20 - len(red) - 2


def test_with_no_insects_in_the_supply_none_is_placed_or_given():
    game = deal(rules={"insects": 0, "tiles.red.insects": 11})
    assert game.insect_tiles() == []
    assert game.each("insects") == [0, 0]


@pytest.mark.parametrize(
    ("players", "level", "cards"),
    [
        (2, None, [3, 4]),
        (3, None, [3, 3, 3]),
        (4, None, [3, 3, 3, 3]),
        (1, "green", [3, 0]),
        (2, "green", [3, 3, 0]),
    ],
)
def test_hands_are_three_cards_and_the_second_of_two_players_gets_four(players, level, cards):
    game = deal(players, level)
    assert [len(hand) for hand in game.each("hand")] == cards
    assert game.seen()["deck"] == 69 - sum(cards)
    hands = enumerate(game.each("hand"), 1)
    assert Counter(game.events("dealt")) == Counter((n, it) for n, hand in hands for it in hand)


def test_the_bonus_table_does_not_apply_with_the_automata():
    bonuses = {f"bonus.p{n}.seat1.{it}": 2 for n in (2, 3) for it in ("cards", "insects", "points")}
    for players in (1, 2):
        assert deal(players, "green", rules=bonuses).seen() == deal(players, "green").seen()


def test_mothers_are_placed_in_reverse_turn_order_as_part_of_turn_one():
    game = deal(players=4)
    for seat in (4, 3, 2, 1):
        assert (game.seat, game.state.turn, game.kinds()) == (seat, 1, {"place_mother"})
        tile = game.offered("place_mother", "tile")[0]
        assert game.do("place_mother", tile=tile).mothers()[seat - 1] == tile
    assert (game.seat, game.state.turn, game.seen()["actions_left"]) == (1, 1, 2)


def test_a_mother_goes_on_a_central_tile_that_is_not_black_and_holds_no_mother():
    for seed in SEEDS:
        game = deal(seed=seed, rules={"tiles.black.count": 20})
        free = [tile for tile in range(1, 7) if game.tiles()[tile]["colour"] != "black"]
        assert game.offered("place_mother", "tile") == free
        game.do("place_mother", tile=free[0])
        assert game.offered("place_mother", "tile") == free[1:]


def test_a_mother_takes_the_insect_where_she_is_placed():
    symbols = {f"tiles.{colour}.insects": 11 for colour in ("red", "green", "brown", "yellow")}
    game = deal(rules=symbols).place_mothers()
    assert game.each("insects") == [2, 2]
    assert not set(game.mothers()) & set(game.insect_tiles())


def test_the_market_is_turned_up_after_the_mothers_are_placed():
    game = deal()
    assert game.seen()["market"] == []
    assert len(game.place_mothers().seen()["market"]) == 3


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"dealt_cards": 40}, "need 84 cards, but the deck has 69"),
        ({"tiles.black.count": 500}, "the limit is 500"),
        ({"tiles.black.count": 400}, "must not be black"),
        (
            {
                f"tiles.{colour}.{column}": 1
                for colour in ("red", "green", "brown", "yellow")
                for column in ("insects", "count")
            },
            "needs 12 tiles, but there are 10",
        ),
    ],
)
def test_components_that_cannot_be_set_up_are_refused(rules, message):
    with pytest.raises(BadInput, match=message):
        deal(rules=rules)
