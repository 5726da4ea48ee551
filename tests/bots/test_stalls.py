"""How seldom the scripts go ten turns without progress, and the features that see to it."""

import pytest
from bot_checks import stalled_games
from pilzfest_positions import Mushroom, card, dear_cards, position


def blocked(cards=0, insects=0):
    """Seat 1 has a mushroom on tile 3, under the mother of seat 2."""
    hands = {1: dear_cards(*"ABCDEF"[:cards])}
    return position(mothers=[1, 3], mushrooms=[Mushroom(1, 3)], hands=hands, insects={1: insects})


def test_idle_counts_the_turns_beyond_two_since_a_mushroom_was_used():
    play = position(mushrooms=[Mushroom(1, 3)])
    play.skip_turns(2 * 5)
    assert play.features("explore")["idle"] == 3
    play.sporulate(board=1)
    assert play.features("explore")["idle"] == 0


@pytest.mark.parametrize(("cards", "insects", "saved"), [(0, 0, 1 / 3), (3, 1, 0), (0, 2, 0)])
def test_a_card_saves_for_a_push_until_there_is_enough(cards, insects, saved):
    features = blocked(cards, insects).features("discover", "Market A")
    assert features["saves_for_push"] == pytest.approx(saved)


@pytest.mark.parametrize(("cards", "insects", "pays"), [(3, 0, 0), (6, 0, 1), (3, 1, 1), (3, 2, 0)])
def test_a_trade_is_for_a_push_only_if_trading_makes_one_affordable(cards, insects, pays):
    assert blocked(cards, insects).features("trade_cards")["trades_for_push"] == pays


def test_a_push_is_of_use_only_while_the_mushroom_can_still_act():
    play = blocked(insects=2)
    assert play.features("push_mother")["unblocks_to_use"] == 1
    play.sporulate()
    assert play.features("push_mother")["unblocks_to_use"] == 0


def test_a_move_is_judged_by_the_wind_that_could_follow():
    """Every wind leaves a spore under the mother, and none from tile 1 reaches tile 3."""
    play = position("red red green red red red", hands={1: [card("Green", "G")]})
    features = play.features("move", tile=3)
    assert features["wind_readiness_gain"] == pytest.approx(1 - 0.6)
    assert features["wind_options_gain"] == pytest.approx(1 - 0.25)


def test_a_swap_gains_only_if_the_deck_is_better_and_a_card_can_still_be_taken():
    deck = [card(f"Cheap {number}") for number in range(40)]
    play = position(deck=deck, spores={1: [1]}, insects={1: 1})
    assert play.features("swap_market")["swap_options_gain"] > 0.5
    play.do("discover", "Market A")
    assert play.features("swap_market")["swap_options_gain"] == 0


@pytest.mark.many_games
def test_the_check_tells_a_bot_that_stalls_from_one_that_does_not():
    assert len(stalled_games("random", 10, players=4)) > 5
    assert len(stalled_games("expert", 60, players=4)) <= 1


@pytest.mark.long
@pytest.mark.parametrize(("bot", "players"), [("greedy", 4), ("expert", 4), ("master", 2)])
def test_stalls_are_rare(bot, players):
    """At a rate of 1 in 200, more than 4 in 300 games would happen only 2 times in 100."""
    assert len(stalled_games(bot, 300, players=players)) <= 4
