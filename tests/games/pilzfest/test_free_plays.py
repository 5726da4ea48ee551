import pytest
from pilzfest_positions import MOREL, Mushroom, dear_cards, position

FREE_PLAYS = {"swap_market", "push_mother", "trade_cards"}
HAND = dear_cards("W", "X", "Y", "Z")


@pytest.mark.parametrize(
    ("insects", "cards", "plays"),
    [
        (0, 2, set()),
        (1, 0, {"swap_market"}),
        (2, 0, {"swap_market", "push_mother"}),
        (0, 3, {"trade_cards"}),
    ],
)
def test_a_free_play_is_offered_to_a_player_who_can_pay(insects, cards, plays):
    game = position(insects={1: insects}, hands={1: HAND[:cards]})
    assert game.kinds() & FREE_PLAYS == plays


def test_any_number_may_be_made_before_between_and_after_the_actions():
    game = position(insects={1: 8}, hands={1: HAND})
    assert game.do("swap_market").do("swap_market").kinds() >= FREE_PLAYS
    assert game.sporulate().do("swap_market").kinds() >= FREE_PLAYS
    assert game.do("move", tile=2).do("swap_market").kinds() == {*FREE_PLAYS, "end_turn"}


def test_swap_market_discards_it_and_turns_up_three_for_an_insect():
    game = position(insects={1: 1}).do("swap_market")
    assert game.seen()["market"] == ["Deck A", "Deck B", "Deck C"]
    assert game.seen()["discards"] == ["Market A", "Market B", "Market C"]
    assert game.events("discarded") == [(0, "Market A"), (0, "Market B"), (0, "Market C")]
    assert (game.player(1)["insects"], game.seen()["insects"]) == (0, 20)


def test_swapping_a_short_market_turns_up_three():
    game = position(insects={1: 1}).do("discover", "Market A").do("swap_market")
    assert game.seen()["market"] == ["Deck A", "Deck B", "Deck C"]


def test_a_swapped_market_is_shuffled_back_if_the_deck_runs_out():
    game = position(insects={1: 1}, deck=[MOREL]).do("swap_market")
    first, *others = game.seen()["market"]
    assert (first, len(others), game.seen()["deck"]) == ("Morel", 2, 1)
    assert set(others) < {"Market A", "Market B", "Market C"}


def test_push_mother_moves_a_rivals_to_any_tile_without_a_mother_or_mushroom():
    game = position(
        "red " * 8,
        mothers=[1, 7, 8],
        mushrooms=[Mushroom(1, tile=3), Mushroom(2, tile=4)],
        spores={5: [1, 3]},
        insects={1: 3},
    )
    assert game.offered("push_mother", "owner") == [2, 3]
    assert game.do("push_mother", tile=7, owner=2).kinds() == {"put_mother"}
    assert game.offered("put_mother", "tile") == [2, 5, 6]
    assert game.do("put_mother", tile=2).mothers() == [1, 2, 8]
    assert (game.player(1)["insects"], game.seen()["insects"]) == (1, 19)
    assert game.seen()["actions_left"] == 2


def test_a_pushed_mother_takes_no_insect():
    game = position("red red* red", insects={1: 2}).do("push_mother").do("put_mother", tile=2)
    assert (game.each("insects"), game.insect_tiles()) == ([0, 0], [2])


def test_a_push_frees_a_blocked_mushroom_at_once():
    game = position(mushrooms=[Mushroom(1, tile=6, counter=2)], insects={1: 2})
    assert "decompose" in game.do("push_mother").do("put_mother", tile=2).kinds()


def test_with_no_unoccupied_tile_there_is_no_push():
    game = position("red red red", mushrooms=[Mushroom(1, tile=2)], insects={1: 2})
    assert "push_mother" not in game.kinds()


def test_trade_cards_discards_any_three_for_an_insect():
    game = position(hands={1: HAND}).do("trade_cards")
    assert game.offered("give_up_card", "card") == ["W", "X", "Y", "Z"]
    for name in "ZWY":
        assert game.kinds() == {"give_up_card"}
        game.do("give_up_card", name)
    assert (game.player(1)["hand"], game.seen()["discards"]) == (["X"], ["Z", "W", "Y"])
    assert game.events("discarded") == [(1, "Z"), (1, "W"), (1, "Y")]
    assert (game.player(1)["insects"], game.seen()["insects"]) == (1, 19)
    assert game.seen()["actions_left"] == 2


def test_there_is_no_trade_until_the_supply_has_an_insect():
    game = position(hands={1: HAND}, insects={1: 20})
    assert "trade_cards" not in game.kinds()
    assert "trade_cards" in game.do("swap_market").kinds()
