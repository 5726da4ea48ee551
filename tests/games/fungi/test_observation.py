"""What a player knows, and that a bot can learn no more."""

from collections import Counter

import pytest
from fungi_positions import ME, RIVAL, Seat, bag, cards, deal, position

from simkit.engine.chance import Chance
from simkit.engine.log import NOBODY

FOREST = "Porcini, Moon, Morel, Basket, Fly Agaric, Chanterelle, Pan, Shiitake"
# The rival's secret cards, the deck and the night deck: the same cards, placed differently.
HIDDEN = {
    "secret": "2 Morel, Chanterelle (night)",
    "deck": "Pan, Cider, Moon, Basket, Fly Agaric, 2 Shiitake, Chanterelle, Moon, 3 Tree Ear",
    "night_deck": "Porcini (night), Shiitake (night), Tree Ear (night)",
}
CHANGES = {
    "deck order": {"deck": ", ".join(reversed(cards(HIDDEN["deck"])))},
    "night deck order": {"night_deck": "Tree Ear (night), Porcini (night), Shiitake (night)"},
    "dealt cards": {
        "secret": "Pan, Chanterelle, Chanterelle (night)",
        "deck": "Morel, Cider, Moon, Basket, Fly Agaric, 2 Shiitake, Morel, Moon, 3 Tree Ear",
    },
    "night card drawn": {
        "secret": "2 Morel, Porcini (night)",
        "night_deck": "Chanterelle (night), Shiitake (night), Tree Ear (night)",
    },
}
each_change = pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)


def midgame(**change):
    hidden = HIDDEN | change
    return position(
        Seat("2 Porcini, Butter, Pan", "Porcini, Birch Bolete (night)", sticks=6, baskets=1),
        Seat("Chanterelle, Shiitake", hidden.pop("secret"), sticks=3, score=9, cooked=3),
        forest=FOREST,
        decay="Moon, Chanterelle",
        **hidden,
    )


def rival_as_seen(game):
    """The rival's known cards, and the numbers of unknown day and night cards."""
    seen = game.state.observe(ME)["players"][RIVAL]
    return Counter(seen["hand"]), seen["hidden_day_cards"], seen["hidden_night_cards"]


def samples(game, number=100):
    view = game.view()
    return [view.sample(Chance(seed)) for seed in range(number)]


def played_out(state):
    """All that an onlooker sees of a game played on at random, and so the order of its decks."""
    chance = Chance(5)
    story = [state.observe(NOBODY)]
    while not state.over:
        actions = state.legal_actions()
        state.apply(actions[chance.below(len(actions))])
        story.append(state.observe(NOBODY))
    return story


@each_change
def test_hidden_cards_do_not_change_what_is_observed(change):
    assert midgame(**change).state.observe(ME) == midgame().state.observe(ME)
    assert midgame(**change).view().observe() == midgame().state.observe(ME)


@each_change
def test_hidden_cards_do_not_change_the_actions_or_their_features(change):
    one, other = midgame().view(), midgame(**change).view()
    kinds = {one.describe(action).action for action in one.actions}
    assert kinds == {"take", "take_decay", "lay_pan", "cook", "sell"}
    assert one.actions == other.actions
    for action in one.actions:
        assert one.features(action) == other.features(action), one.describe(action)


@each_change
def test_hidden_cards_do_not_change_the_features_of_discards(change):
    one, other = (
        midgame(rules={"poison_penalty": 6}, **hidden).play("take 5").view()
        for hidden in ({}, change)
    )
    assert {one.describe(action).action for action in one.actions} == {"discard"}
    assert list(map(one.features, one.actions)) == list(map(other.features, other.actions))


@each_change
def test_hidden_cards_do_not_change_a_sample(change):
    for one, other in zip(samples(midgame(), 10), samples(midgame(**change), 10), strict=True):
        assert list(one.table.deck) == list(other.table.deck)
        assert list(one.table.night_deck) == list(other.table.night_deck)
        assert played_out(one) == played_out(other)


def test_a_player_sees_their_own_hand_and_everything_public():
    seen = midgame().state.observe(ME)
    mine, theirs = seen["players"]
    assert Counter(mine["hand"]) == bag("3 Porcini, Butter, Pan, Birch Bolete (night)")
    assert (seen["forest"], seen["decay"]) == (cards(FOREST), ["Moon", "Chanterelle"])
    assert (seen["deck"], seen["night_deck"], seen["sticks"]) == (12, 3, 9)
    assert (theirs["sticks"], theirs["score"], theirs["display"]) == (3, 9, ["Pan"])
    assert rival_as_seen(midgame()) == (bag("Chanterelle, Shiitake"), 2, 1)


def test_the_dealt_hands_are_secret_from_each_other():
    for number in range(20):
        game = deal(number)
        for seat in (ME, RIVAL):
            seen = game.state.observe(1 - seat)["players"][seat]
            held = game.hand(seat)
            nights = sum(held[name] for name in held if name.endswith("(night)"))
            assert seen["hand"] == []
            assert seen["hidden_night_cards"] == nights
            assert seen["hidden_day_cards"] == held.total() - nights


def test_cards_taken_from_the_forest_and_the_decay_pile_are_remembered():
    game = position(rival=Seat(secret="Cider"), forest="Pan, Butter, Morel, Porcini, Pan, Shiitake")
    game.play("take 1", "take 1")
    assert rival_as_seen(game) == (bag("Morel"), 1, 0)
    game.play("take 1", "take_decay")
    assert rival_as_seen(game) == (bag("Morel, Butter, Porcini, Shiitake"), 1, 0)


def test_a_night_card_is_secret_until_it_is_played():
    game = position(forest="2 Pan, Moon", night_deck="Porcini (night), Shiitake (night)")
    game.play("take 1", "take 1")
    assert rival_as_seen(game) == (bag(""), 0, 1)
    game.play("take 1", "sell Porcini (day cards 0, night cards 1)")
    assert rival_as_seen(game) == (bag(""), 0, 0)
    assert "Porcini (night)" in game.state.observe(ME)["discards"]


def test_a_dealt_card_is_secret_until_it_is_cooked_or_discarded():
    rival = Seat("2 Morel, 4 Tree Ear", "Morel, Cider, Butter", baskets=1)
    game = position(rival=rival, forest="6 Pan, Fly Agaric, Pan", rules={"poison_penalty": 5})
    game.play("take 1", "cook Morel (day cards 3, night cards 0)")
    assert rival_as_seen(game) == (bag("4 Tree Ear"), 2, 0)
    game.play("take 1", "take 2", "discard Cider")
    assert rival_as_seen(game) == (bag("4 Tree Ear"), 1, 0)
    assert "Cider" in game.state.observe(ME)["discards"]


@pytest.mark.parametrize("secret", ["Morel", "Cider"])
def test_playing_cards_known_to_be_held_gives_no_secret_copy_away(secret):
    game = position(rival=Seat("2 Morel", secret))
    game.play("take 1", "sell Morel (day cards 2, night cards 0)")
    assert rival_as_seen(game) == (bag(""), 1, 0)


def test_a_sample_keeps_all_that_is_known_and_every_card():
    game = midgame()
    for sample in samples(game):
        assert sample.observe(ME) == game.state.observe(ME)
        assert sample.legal_actions() == game.state.legal_actions()
        assert sample.census() == game.state.census()


def test_a_sample_gives_the_rival_any_unseen_cards_that_a_hand_can_hold():
    known = bag("Chanterelle, Shiitake")
    guessed = set()
    for sample in samples(midgame(), 200):
        hand = Counter(sample.observe(NOBODY)["players"][RIVAL]["hand"])
        assert hand >= known
        assert sorted(name.endswith("(night)") for name in (hand - known).elements()) == [0, 0, 1]
        guessed |= set(hand - known)
    # No basket, moon or agaric, though the deck has them.
    assert guessed == {
        *cards("Morel, Pan, Cider, Shiitake, Chanterelle, Tree Ear"),
        *cards("Chanterelle (night), Porcini (night), Shiitake (night), Tree Ear (night)"),
    }


def test_a_sample_shuffles_both_decks():
    game = midgame()
    (take_moon,) = (a for a in game.view().actions if "Moon" in str(game.game.describe(a)))
    next_cards, hands = set(), set()
    for sample in samples(game, 200):
        sample.apply(take_moon)
        seen = sample.observe(ME)
        next_cards.add(seen["forest"][-1])
        hands.add(tuple(seen["players"][ME]["hand"]))
    assert next_cards == {*cards(HIDDEN["deck"]), "Morel"}
    assert len(hands) == 4


def test_playing_in_a_sample_leaves_the_game_and_its_log_alone():
    game = midgame()
    for sample in samples(game, 3):
        played_out(sample)
    assert game.events() == []
    assert played_out(game.state) == played_out(midgame().state)


def test_a_sample_forgets_the_rivals_dealt_cards():
    view = deal(0).view()
    kept = {tuple(view.sample(Chance(key)).table.deck[11:14]) for key in range(5)}
    assert kept == {(0, 0, 0)}
