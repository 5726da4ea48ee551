"""Decomposing, and what the cards then do."""

import pytest
from pilzfest_positions import FAN, MOREL, Mushroom, card, orders, position

STEPS = {"use_effect", "decline_effect"}
INSTANT = [
    *("add_spores 2", "clear_tile", "move_rival_mother", "move_rival_mushroom", "explore 2"),
    *("draw_cards 2", "gain_insects 1"),
]
MUST_USE = {"must_use_instant_effect": True}
IMPROVEMENTS = ["mother_moves 3", "mother_spreads 3", "repeat_action", "extra_spores 1"]


def spent(effect, tile=2, board=1, name="Cep"):
    return Mushroom(1, tile, card(name, points=5, effect=effect), counter=2, board=board)


def decomposed(effect, *tiles, mushrooms=(), **setting):
    """Seat 1 has just decomposed a Cep on tile 2, as its first action."""
    game = position(*tiles, mushrooms=[spent(effect), *mushrooms], **setting)
    return game.do("decompose", "Cep")


def is_done(game):
    return game.seen()["actions_left"] == 1 and "sporulate" in game.kinds()


def test_decomposing_frees_the_piece_and_slides_the_card_under_its_board():
    game = decomposed("", spores={2: [1, 2]})
    assert (game.mushrooms(), game.spores()) == ({}, {2: [1, 2]})
    assert game.board(1) == {"standing": None, "counter": 0, "cards_under": 1, "extra_spores": 0}
    assert (game.player(1)["decomposed"], game.player(1)["score"]) == (["Cep"], 5)
    assert game.events("decomposed") == [(1, "Cep")]
    assert is_done(game)


def test_a_board_may_have_several_cards_under_it():
    assert decomposed("", under={1: [1]}).board(1)["cards_under"] == 2


def test_an_effect_does_nothing_while_its_mushroom_stands():
    game = position(hands={1: [card("Cep", effect="mother_moves 3 + explore 1")]}, spores={1: [1]})
    assert game.fruit("Cep", tile=1, paying=[(1, 1)]).offered("move", "tile") == [2, 3]


@pytest.mark.parametrize("effect", INSTANT)
def test_an_instant_effect_may_be_declined(effect):
    game = decomposed(effect, mushrooms=[Mushroom(2, tile=4)], spores={3: [2]}, insects={1: 2})
    before = game.seen()
    assert game.kinds() == STEPS
    game.do("decline_effect", "Cep", effect=effect.split()[0])
    assert game.seen() == before | {"decomposing": None}
    assert is_done(game)


@pytest.mark.parametrize(
    ("effect", "setting"),
    [
        ("add_spores 2", {"spores": {1: [1] * 30}}),
        ("clear_tile", {}),
        ("move_rival_mushroom", {}),
        ("explore 2", {"pile": ""}),
        ("draw_cards 2", {"deck": []}),
        ("gain_insects 1", {"insects": {2: 20}}),
    ],
)
@pytest.mark.parametrize("rules", [{}, MUST_USE])
def test_an_instant_effect_that_can_do_nothing_is_skipped(effect, setting, rules):
    assert is_done(decomposed(effect, rules=rules, **setting))


@pytest.mark.parametrize("effect", INSTANT)
def test_must_use_instant_effect_leaves_every_use_and_no_way_to_decline(effect):
    setting = {"mushrooms": [Mushroom(2, tile=4)], "spores": {3: [2]}}
    uses = decomposed(effect, **setting).moves("use_effect")
    assert decomposed(effect, rules=MUST_USE, **setting).moves() == uses != []


def test_effects_that_must_be_used_go_as_far_as_they_can():
    effects = "add_spores 3 + explore 2 + move_rival_mushroom + gain_insects 1"
    game = decomposed(effects, pile="green", rules=MUST_USE | {"spores": 1})
    game.do("use_effect", effect="add_spores", tile=3)  # the only spore
    game.do("use_effect", effect="explore").do("lay_tile", row=0, column=7)  # the only tile
    assert game.kinds() == {"use_effect"}
    game.do("use_effect", effect="gain_insects")  # as the rival has no mushroom to move
    assert (game.spores(), len(game.tiles()), game.player(1)["insects"]) == ({3: [1]}, 7, 1)
    assert is_done(game)


def test_the_automata_ignores_even_an_effect_that_players_must_use():
    cep = Mushroom(2, tile=4, card=card("Cep", effect="gain_insects 1"), counter=2)
    game = position(automata=[orders()], mushrooms=[cep], to_act=2, rules=MUST_USE)
    assert [move.action for move in game.automata_turn()] == ["turn_up", "decompose", "end_turn"]


def test_add_spores_puts_one_own_spore_on_each_of_different_tiles_anywhere():
    game = decomposed("add_spores 2", mushrooms=[Mushroom(2, tile=4)])
    assert game.offered("use_effect", "tile") == [1, 2, 3, 4, 5, 6]
    game.do("use_effect", "Cep", effect="add_spores", tile=6)
    assert game.offered("use_effect", "tile") == [1, 2, 3, 4, 5]
    assert game.do("use_effect", tile=4).spores() == {4: [1], 6: [1]}
    assert game.each("spores") == [28, 30]
    assert is_done(game)


def test_an_effect_once_begun_cannot_be_broken_off():
    assert decomposed("add_spores 2").do("use_effect", tile=1).kinds() == {"use_effect"}


def test_add_spores_stops_when_the_supply_or_the_tiles_run_out():
    assert is_done(decomposed("add_spores 2", rules={"spores": 1}).do("use_effect", tile=1))
    game = decomposed("add_spores 4", "red red red")
    for tile in (1, 2, 3):
        game.do("use_effect", tile=tile)
    assert is_done(game)


def test_clear_tile_returns_all_spores_on_one_tile_to_their_owners():
    game = decomposed("clear_tile", spores={3: [2], 6: [1, 2, 2]})
    assert game.offered("use_effect", "tile") == [3, 6]
    assert game.do("use_effect", tile=6).spores() == {3: [2]}
    assert game.each("spores") == [30, 29]
    assert is_done(game)


def test_move_rival_mother_is_a_push_for_free():
    game = decomposed(
        "move_rival_mother",
        "red red red* red red red",
        mothers=[1, 5, 6],
        mushrooms=[Mushroom(3, tile=4)],
        insects={1: 2},
    )
    assert game.offered("use_effect", "tile") == [5, 6]
    assert game.do("use_effect", tile=5).offered("put_mother", "tile") == [2, 3]
    assert game.do("put_mother", tile=3, owner=2).mothers() == [1, 3, 6]
    assert (game.each("insects"), game.insect_tiles()) == ([2, 0, 0], [3])
    assert is_done(game)


def test_move_rival_mushroom_keeps_its_counter_and_leaves_the_spores():
    standing = [Mushroom(2, tile=4, counter=1, board=3), Mushroom(1, tile=3, board=2)]
    game = decomposed("move_rival_mushroom", mushrooms=standing, spores={4: [2], 5: [1]})
    assert game.offered("use_effect", "tile") == [4]
    assert game.do("use_effect").offered("put_mushroom", "tile") == [2, 5]
    assert game.do("put_mushroom", tile=5, owner=2).mushrooms() == {3: 1, 5: 2}
    assert (game.board(2, 3)["counter"], game.spores()) == (1, {4: [2], 5: [1]})
    assert is_done(game)
    assert "sporulate Morel (tile 5, board 3)" in map(str, game.skip_turns().moves())


def test_a_mushroom_can_be_moved_from_under_a_mother():
    standing = [Mushroom(2, tile=1), Mushroom(2, tile=6, board=2)]
    game = decomposed("move_rival_mushroom", mushrooms=standing)
    assert game.offered("use_effect", "tile") == [1, 6]
    assert game.do("use_effect", tile=6).do("put_mushroom", tile=3).mothers() == [1, 6]


@pytest.mark.parametrize("effect", ["move_rival_mother", "move_rival_mushroom"])
def test_with_no_unoccupied_tile_no_piece_is_moved(effect):
    assert is_done(decomposed(effect, "red red", mothers=[2, 1], mushrooms=[Mushroom(2, tile=1)]))


def test_explore_lays_that_many_tiles_and_is_not_the_explore_action():
    game = decomposed("explore 2", pile="yellow* brown green")
    game.do("use_effect", effect="explore").do("lay_tile", row=0, column=7)
    assert game.kinds() == {"use_effect"}
    game.do("use_effect").do("lay_tile", row=0, column=8)
    assert [game.tiles()[tile]["colour"] for tile in (7, 8)] == ["yellow", "brown"]
    assert game.insect_tiles() == [7]
    assert is_done(game)
    assert "explore" in game.kinds()


def test_explore_stops_when_the_tiles_run_out():
    game = decomposed("explore 2", pile="red").do("use_effect").do("lay_tile", row=0, column=0)
    assert is_done(game)


def test_draw_cards_draws_from_the_deck_as_far_as_it_can():
    game = decomposed("draw_cards 2").do("use_effect")
    assert game.player(1)["hand"] == ["Deck A", "Deck B"]
    assert is_done(game)
    short = decomposed("draw_cards 3", deck=[MOREL], discards=[card("Blusher")]).do("use_effect")
    assert short.player(1)["hand"] == ["Morel", "Blusher"]


def test_gain_insects_takes_from_the_supply_as_far_as_it_can():
    game = decomposed("gain_insects 3").do("use_effect")
    assert (game.player(1)["insects"], game.seen()["insects"]) == (3, 17)
    assert is_done(game)
    short = decomposed("gain_insects 3", insects={2: 19}).do("use_effect")
    assert short.each("insects") == [1, 19]


def test_mother_moves_applies_at_once_for_good_and_to_its_owner_only():
    game = decomposed("mother_moves 3")
    assert game.offered("move", "tile") == [2, 3, 4]
    assert game.skip_turns().offered("move", "tile") == [4, 5]
    assert game.skip_turns().offered("move", "tile") == [2, 3, 4]


def test_mother_spreads_applies_at_once():
    game = decomposed("mother_spreads 3", "red " * 9, places=FAN).sporulate(edge=1)
    assert list(game.spores()) == [1, 2, 3]
    assert game.each("mother_spreads") == [3, 2]


def test_repeat_action_lets_the_two_actions_be_the_same_but_gives_no_third():
    game = decomposed("repeat_action", mushrooms=[spent("", tile=3, board=2, name="Blusher")])
    assert game.do("decompose", "Blusher").kinds() == {"end_turn"}
    assert "sporulate" not in game.do("end_turn").sporulate().kinds()
    assert game.skip_turns().sporulate().sporulate().kinds() == {"end_turn"}


@pytest.mark.parametrize(("board", "tiles"), [(1, [1, 2, 3]), (2, [1, 2])])
def test_extra_spores_helps_later_mushrooms_on_its_board_only(board, tiles):
    game = decomposed(
        "extra_spores 1", "red " * 9, places=FAN, hands={1: [MOREL]}, spores={1: [1]}
    ).fruit("Morel", tile=1, paying=[(1, 1)], board=board)
    game.skip_turns(2)
    assert list(game.copy().sporulate(edge=1, board=board).spores()) == tiles
    assert list(game.sporulate(edge=1).spores()) == [1, 2]


@pytest.mark.parametrize("name", ["mother_moves", "mother_spreads"])
@pytest.mark.parametrize(
    ("first", "second", "largest"), [(3, 3, 3), (3, 4, 4), (4, 3, 4), (1, 1, 2)]
)
def test_improvements_of_the_mother_do_not_stack(name, first, second, largest):
    other = spent(f"{name} {second}", tile=3, board=2, name="Blusher")
    game = decomposed(f"{name} {first}", mushrooms=[other]).skip_turns(2).do("decompose")
    assert game.player(1)[name] == largest


@pytest.mark.parametrize(("first", "second", "largest"), [(1, 1, 1), (1, 2, 2), (2, 1, 2)])
def test_extra_spores_do_not_stack(first, second, largest):
    game = decomposed(f"extra_spores {first} + extra_spores {second}")
    assert game.board(1)["extra_spores"] == largest


@pytest.mark.parametrize("effect", [*IMPROVEMENTS, "unmodelled: steal a card"])
def test_other_effects_ask_nothing(effect):
    assert is_done(decomposed(effect))


def test_an_unmodelled_effect_plays_as_none_and_its_card_gets_no_verdict():
    game = decomposed("unmodelled: explore 2 + gain_insects 1 for each rival")
    assert game.seen() == decomposed("").seen()
    peers = {facts.name: facts.peers for facts in game.game.cards()}
    assert peers["Cep"] is None
    assert peers["Market A"] is not None


def test_several_effects_come_in_order_and_each_may_be_declined():
    game = decomposed("gain_insects 1 + add_spores 1 + mother_moves 3 + add_spores 1")
    game.do("decline_effect", effect="gain_insects").do("use_effect", effect="add_spores", tile=3)
    assert game.kinds() == STEPS
    game.do("use_effect", effect="add_spores", tile=3)
    assert game.spores() == {3: [1, 1]}
    assert (game.player(1)["insects"], game.player(1)["mother_moves"]) == (0, 3)
    assert is_done(game)
