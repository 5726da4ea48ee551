from pilzfest_positions import FAN, RING, Mushroom, adjacent, position


def test_the_mother_moves_one_or_two_tiles_and_never_back():
    game = position("red " * 8, mothers=[4, 8])
    assert game.offered("move", "tile") == [2, 3, 5, 6]
    assert game.do("move", tile=6).mothers() == [6, 8]


def test_a_move_can_branch_and_is_logged_with_the_edges_crossed():
    game = position("red " * 9, places=FAN)
    assert sorted(map(str, game.moves("move"))) == [
        "move (tile 2, edges 1)",
        "move (tile 3, edges 1-3)",
        "move (tile 4, edges 1-2)",
    ]


def test_a_long_move_never_returns_to_its_start_or_to_a_tile_it_entered():
    # A ring, with the mother outside it on tile 7 and her rival on tile 8.
    setting = {"places": [*RING, (0, 0), (0, -1)], "rules": {"mother_moves": 8}}
    outside = position("red " * 8, mothers=[7, 8], **setting)
    assert outside.offered("move", "tile") == [1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]
    inside = position("red " * 8, mothers=[1, 8], **setting)
    assert inside.offered("move", "tile") == [2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7]


def test_the_mother_moves_neither_onto_nor_across_another_mother():
    assert position(mothers=[3, 4]).offered("move", "tile") == [1, 2]
    assert position(mothers=[1, 3]).offered("move", "tile") == [2]
    assert position(mothers=[1, 2]).moves("move") == []


def test_the_mother_moves_onto_and_across_mushrooms_and_spores():
    game = position(mushrooms=[Mushroom(2, tile=2)], spores={3: [2]})
    assert game.offered("move", "tile") == [2, 3]
    game.do("move", tile=3)
    assert (game.mushrooms(), game.spores()) == ({2: 2}, {3: [2]})


def test_the_mother_takes_the_insect_from_each_tile_entered():
    game = position("red red* red* red* red").do("move", tile=3)
    assert game.player(1)["insects"] == 2
    assert game.insect_tiles() == [4]
    assert game.seen()["insects"] == 17


def test_the_mother_does_not_take_an_insect_from_the_tile_she_leaves():
    game = position("red* red red").do("move", tile=2)
    assert (game.player(1)["insects"], game.insect_tiles()) == (0, [1])


def test_the_top_tile_is_turned_up_before_its_place_is_chosen():
    game = position(pile="yellow brown", insects={1: 2}).do("explore")
    assert game.seen()["tile_turned_up"] == {"colour": "yellow", "insect": False}
    assert game.kinds() == {"lay_tile"}
    game.do("lay_tile", row=0, column=7)
    assert (game.tiles()[7]["colour"], game.tiles()[7]["insect"]) == ("yellow", False)
    assert (game.seen()["tiles_left"], game.seen()["actions_left"]) == (1, 1)


def test_a_tile_may_be_laid_on_any_empty_place_adjacent_to_a_tile():
    places = RING[:5]  # the sixth place touches two tiles, and is offered once
    game = position("red " * 5, places=places).do("explore")
    offered = [(move.details["row"], move.details["column"]) for move in game.moves()]
    empty = {place for tile in places for place in adjacent(tile)} - set(places)
    assert sorted(offered) == sorted(empty)


def test_a_new_tile_is_adjacent_to_all_that_it_touches():
    game = position("red " * 5, places=RING[:5], mothers=[1, 2])
    game.do("explore").do("lay_tile", row=1, column=1)
    assert game.offered("move", "tile") == [5, 6]


def test_the_field_has_no_border():
    game = position("red red", pile="green " * 48)
    for column in range(0, -48, -1):
        game.do("explore").do("lay_tile", row=0, column=column).skip_turns()
    assert game.places()[-1] == (0, -47)


def test_a_tile_with_the_symbol_gets_an_insect_from_the_supply():
    game = position(pile="red*").do("explore").do("lay_tile", row=0, column=0)
    assert (game.insect_tiles(), game.seen()["insects"]) == ([7], 19)


def test_with_an_empty_supply_no_insect_is_placed_then_or_later():
    game = position(pile="red*", insects={1: 20}).do("explore").do("lay_tile", row=0, column=0)
    assert (game.insect_tiles(), game.seen()["insects"]) == ([], 0)
    assert game.do("swap_market").skip_turns().insect_tiles() == []


def test_with_no_tiles_left_there_is_no_exploring():
    assert "explore" not in position(pile="").kinds()
