"""The triggers, choices, prices, counts and further steps of effects, and black and any costs."""

from collections import Counter
from random import Random

import pytest
import random_effects
from pilzfest_positions import MOREL, Mushroom, card, orders, position

from simkit.engine.party import Party
from simkit.games.pilzfest.game import Pilzfest
from simkit.games.pilzfest.words import COUNTS
from simkit.kit.conformance import Conformance


def spent(effect, tile=2, board=1, name="Cep", seat=1):
    return Mushroom(seat, tile, card(name, points=5, effect=effect), counter=2, board=board)


def decomposed(effect, mushrooms=(), **setting):
    """Seat 1 has just decomposed a Cep of 5 points on tile 2, as its first action."""
    return position(mushrooms=[spent(effect), *mushrooms], **setting).do("decompose", "Cep")


def fruited(effect, **setting):
    """Seat 1 has just fruited a Cep of 2 points, as its first action."""
    game = position(hands={1: [card("Cep", effect=effect)]}, spores={1: [1]}, **setting)
    return game.fruit("Cep", tile=1, paying=[(1, 1)])


def is_done(game):
    return game.seen()["effect"] is None and game.seen()["actions_left"] == 1


def test_steal_card_takes_from_a_rival_of_choice_and_shows_the_card():
    hands = {2: [], 3: [card("Blusher")], 4: [MOREL, MOREL]}
    game = decomposed("steal_card 1", mothers=[1, 4, 5, 6], hands=hands)
    assert game.offered("use_effect", "owner") == [3, 4]
    game.do("use_effect", owner=4)
    players = game.seen(by=2)["players"]
    assert [(each["hand"], each["hidden_cards"]) for each in players] == [
        (["Morel"], 0),
        ([], 0),
        ([], 1),
        ([], 1),
    ]
    assert is_done(game)


def test_each_card_of_a_hand_is_as_likely_to_be_stolen():
    hands = {2: [card("A"), card("B"), card("B")]}
    games = (decomposed("steal_card 1", hands=hands, seed=seed) for seed in range(150))
    stolen = Counter(game.do("use_effect").player(1)["hand"][0] for game in games)
    assert stolen["A"] == pytest.approx(50, abs=15)  # 2.6 standard deviations


def test_there_is_nothing_to_steal_from_an_empty_hand_or_the_automata():
    assert is_done(decomposed("steal_card 2", hands={2: [MOREL]}).do("use_effect"))
    assert is_done(decomposed("steal_card 1", automata=[orders()]))


def test_discard_cards_is_the_players_choice_cannot_be_declined_and_earns_no_insect():
    game = decomposed("draw_cards 3 + discard_cards 1").do("use_effect", effect="draw_cards")
    assert game.kinds() == {"use_effect"}
    game.do("use_effect", effect="discard_cards", amount=1).do("give_up_card", "Deck B")
    assert (game.player(1)["hand"], game.seen()["discards"]) == (["Deck A", "Deck C"], ["Deck B"])
    assert (game.player(1)["insects"], is_done(game)) == (0, True)


def test_a_player_gives_up_no_more_than_they_have():
    game = decomposed("lose_insects 3 + discard_cards 2", insects={1: 2}, hands={1: [MOREL]})
    assert game.kinds() == {"use_effect"}
    game.do("use_effect").do("use_effect").do("give_up_card")
    assert (game.player(1)["insects"], game.seen()["insects"], is_done(game)) == (0, 20, True)


def test_extra_action_adds_a_different_action_to_this_turn_only():
    game = decomposed("extra_action", mushrooms=[spent("", 3, 2, "Other")]).do("use_effect")
    assert (game.seen()["actions_left"], "decompose" in game.kinds()) == (2, False)
    assert game.sporulate().do("discover", source="deck").kinds() == {"end_turn"}
    assert game.do("end_turn").skip_turns().seen()["actions_left"] == 2


def test_a_turn_gains_at_most_three_actions():
    game = decomposed(" + ".join(["extra_action"] * 5))
    game.do("use_effect").do("use_effect").do("use_effect")
    assert (game.seen()["effect"], game.seen()["actions_left"]) == (None, 4)


def copying(effect, *earlier):
    """Seat 1 has decomposed cards with the `earlier` effects, declining them, and now a Cep."""
    others = [spent(each, 3 + n, 2 + n, f"Old {n + 1}") for n, each in enumerate(earlier)]
    game = position(mushrooms=[spent(effect), *others])
    for other in others:
        game.do("decompose", other.card.name)
        while "decline_effect" in game.kinds():
            game.do("decline_effect")
        game.skip_turns(2)
    return game.do("decompose", "Cep")


def test_copy_effect_repeats_another_own_cards_effect_on_decomposing_and_then_goes_on():
    game = copying("copy_effect + points 1", "gain_insects 2", "on fruit: points 9", "explore 1")
    assert game.offered("use_effect", "copies") == ["Old 1", "Old 3"]
    game.do("use_effect", copies="Old 1").do("use_effect", "Cep", effect="gain_insects")
    game.do("use_effect", effect="points")
    assert (game.player(1)["insects"], game.player(1)["score"], is_done(game)) == (2, 22, True)


def test_copy_effect_takes_neither_a_standing_card_nor_a_rivals():
    others = [spent("explore 1", 3, 2, "Own"), spent("explore 1", 4, 1, "Rival's", seat=2)]
    game = position(mushrooms=[spent("copy_effect"), *others], to_act=2)
    game.do("decompose").do("decline_effect").skip_turns()
    assert is_done(game.do("decompose", "Cep"))


def test_a_copied_effect_cannot_copy():
    game = copying("copy_effect", "explore 1", "copy_effect + gain_insects 1")
    game.do("use_effect", copies="Old 2")
    assert game.offered("use_effect", "effect") == ["gain_insects"]
    assert is_done(game.do("use_effect"))


def test_discount_leaves_symbols_of_the_players_choice_unpaid():
    hands = {1: [card("Pair", "R G"), card("Three", "R G G")], 2: [card("Theirs", "R G")]}
    game = decomposed("discount 1", hands=hands, spores={1: [1], 6: [2]}).do("use_effect")
    assert game.offered("fruit", "card") == ["Pair"]
    assert game.fruit("Pair", tile=1, paying=[(1, 1)]).mushrooms() == {1: 1}
    assert "fruit" not in game.skip_turns().kinds()


def test_discounts_do_not_stack_and_a_card_always_costs_a_spore():
    game = decomposed("discount 3 + discount 2", hands={1: [MOREL]}).do("use_effect")
    assert (game.player(1)["discount"], is_done(game), "fruit" in game.kinds()) == (3, True, False)


def test_a_choice_gives_one_option_and_not_the_other():
    game = decomposed("gain_insects 1 or draw_cards 2")
    assert game.offered("choose_option", "option") == ["draw_cards 2", "gain_insects 1"]
    game.do("choose_option", "Cep", option="draw_cards 2").do("use_effect")
    assert (game.player(1)["insects"], len(game.player(1)["hand"]), is_done(game)) == (0, 2, True)


def test_a_price_may_be_paid_or_declined_and_is_not_offered_to_one_who_cannot_pay():
    text = "pay insects 1: add_spores 3"
    assert is_done(decomposed(text))
    declined = decomposed(text, insects={1: 1}).do("choose_option", option="decline")
    assert (declined.player(1)["insects"], is_done(declined)) == (1, True)
    game = decomposed(text, insects={1: 1}).do("choose_option", option=text).do("use_effect")
    game.do("use_effect", tile=1).do("use_effect", tile=2).do("use_effect", tile=3)
    assert (game.player(1)["insects"], len(game.spores()), is_done(game)) == (0, 3, True)


def test_cards_can_be_a_price():
    game = decomposed("pay cards 1: points 3", hands={1: [MOREL]})
    game.do("choose_option", option="pay cards 1: points 3").do("use_effect").do("give_up_card")
    assert (game.do("use_effect").player(1)["score"], game.player(1)["hand"]) == (8, [])


def test_a_condition_is_tested_when_its_turn_comes():
    text = "if insects >= 3: points 2"
    assert is_done(decomposed(text, insects={1: 2}))
    game = decomposed(f"gain_insects 1 + {text}", insects={1: 2}).do("use_effect")
    assert game.kinds() == {"use_effect"}
    assert game.do("use_effect").player(1)["score"] == 5 + 1 + 2


COUNTED = {
    "insects": 4,
    "cards": 5,
    "decomposed": 1,
    "mushrooms": 2,
    "fruited": 3,
    "spores": 7,
    "tiles": 6,
}


@pytest.mark.parametrize("count", [count.name for count in COUNTS])
def test_each_count(count):
    game = decomposed(
        f"points 1 per {count}",
        mushrooms=[spent("", 3, 2, "A"), spent("", 4, 3, "B"), spent("", 5, 1, "C", seat=2)],
        insects={1: 4, 2: 9},
        hands={1: [MOREL] * 5, 2: [MOREL]},
        spores={1: [1, 1, 2], 6: [1] * 5},
    )
    assert game.offered("use_effect", "amount") == [COUNTED[count]]


def test_a_counted_amount_is_fixed_as_the_step_begins():
    game = decomposed("add_spores 1 per spores", spores={1: [1, 1]})
    assert is_done(game.do("use_effect", tile=3).do("use_effect", tile=4))


def test_on_fruit_happens_once_the_mushroom_stands_and_not_on_decomposing():
    game = fruited("on fruit: gain_insects 1 per mushrooms").do("use_effect")
    assert (game.player(1)["insects"], is_done(game)) == (1, True)
    assert is_done(decomposed("on fruit: gain_insects 1"))


def test_on_sporulate_happens_each_time_that_this_mushroom_sporulates():
    game = fruited("on sporulate: explore 1", mushrooms=[Mushroom(1, tile=3, board=2)])
    for board in (None, 2):
        assert is_done(game.skip_turns(2).sporulate(board=board))
    for column in (7, 8):
        game.skip_turns(2).sporulate(board=1).do("use_effect").do("lay_tile", row=0, column=column)
        assert is_done(game)


def test_at_end_scores_for_a_fruited_card_and_counts_the_card_that_ends_the_game():
    text = "at end: points 1 per decomposed"
    setting = {"hands": {1: [card("Held", effect=text)]}, "rules": {"boards": 2}}
    game = position(mushrooms=[spent(text), spent("points 9", 3, 2, "Last")], **setting)
    assert game.player(1)["score"] == 10
    assert game.do("decompose", "Cep").player(1)["score"] == 11
    game.skip_turns(2).do("decompose", "Last")
    assert (game.state.over, game.player(1)["score"]) == (True, 10 + 2 + 2)


def test_the_automata_ignores_every_trigger():
    text = "on sporulate: points 3; at end: points 4"
    cep = Mushroom(2, tile=4, card=card("Cep", effect=text))
    game = position(automata=[orders()], mushrooms=[cep], to_act=2)
    assert [move.action for move in game.automata_turn()] == ["turn_up", "sporulate", "end_turn"]
    assert game.player(2)["score"] == 2


@pytest.mark.parametrize(
    ("cost", "tiles", "can_pay"),
    [
        ("black", "black", True),
        ("black", "red", False),
        ("black R", "black red", True),
        ("black R", "black black", True),
        ("black R", "red red", False),
        ("black black", "black red", False),
        ("any", "black", True),
        ("any G", "yellow green", True),
        ("any G", "yellow red", False),
        ("any any", "red", False),
    ],
)
def test_black_takes_only_a_spore_on_black_and_any_takes_every_spore(cost, tiles, can_pay):
    spores = {tile: [1] for tile in range(1, len(tiles.split()) + 1)}
    game = position(f"{tiles} red", spores=spores, hands={1: [card("Cep", cost)]})
    assert ("fruit" in game.kinds()) == can_pay


def test_a_black_symbol_cannot_be_dodged_while_paying():
    game = position(
        "red black red", spores={1: [1, 1], 2: [1]}, hands={1: [card("Cep", "black R")]}
    )
    assert game.fruit("Cep", tile=1, paying=[(1, 1)]).offered("pay_spore", "tile") == [2]


@pytest.mark.parametrize("seed", range(8))
def test_random_decks_of_random_effects_lose_nothing_leak_nothing_and_end(seed):
    rng = Random(seed)
    rules = {"boards": 3, "sporulations": seed % 3, "max_rounds": 25}
    rules |= {"finish_round": seed % 2 == 1, "must_use_instant_effect": seed % 4 == 3}
    party = [Party(2), Party(3), Party(4), Party(2, "green")][seed % 4]
    game = Pilzfest(random_effects.deck(rng, rules=rules), party)
    assert Conformance(game, party, thorough_every=6).check(2) == {}
