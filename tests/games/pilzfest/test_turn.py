"""Two different actions; discovering; the market and the deck."""

from pilzfest_positions import ACTIONS, MOREL, Mushroom, dear_cards, position


def test_all_six_actions_can_be_on_offer():
    game = position(hands={1: [MOREL]}, spores={1: [1]}, mushrooms=[Mushroom(1, 3, counter=2)])
    assert game.kinds() == ACTIONS


def test_the_two_actions_must_be_different():
    game = position().do("move", tile=2)
    assert game.kinds() == {"explore", "sporulate", "discover"}


def test_sporulating_from_another_source_is_still_the_same_action():
    game = position(mushrooms=[Mushroom(1, tile=3)]).sporulate()
    assert "sporulate" not in game.kinds()


def test_the_turn_cannot_be_ended_until_both_actions_are_taken():
    game = position()
    assert "end_turn" not in game.kinds()
    assert "end_turn" not in game.do("move", tile=2).kinds()
    assert game.sporulate().kinds() == {"end_turn"}


def test_the_turn_ends_early_when_no_action_is_legal():
    game = position("red red", market=[], deck=[], pile="")
    assert game.kinds() == {"sporulate"}
    assert game.sporulate().kinds() == {"end_turn"}


def test_turns_go_round_in_seat_order_and_each_starts_afresh():
    game = position(mothers=[1, 3, 5])
    for turn, seat in enumerate([1, 2, 3, 1], 1):
        assert (game.state.turn, game.seat) == (turn, seat)
        game.sporulate().do("discover", source="deck").do("end_turn")


def test_discover_offers_each_market_card_and_the_deck():
    assert sorted(map(str, position().moves("discover"))) == [
        "discover (source deck)",
        "discover Market A (source market)",
        "discover Market B (source market)",
        "discover Market C (source market)",
    ]


def test_copies_of_a_card_in_the_market_are_one_choice():
    game = position(market=[MOREL, MOREL])
    assert game.offered("discover", "card") == ["Morel"]
    assert game.do("discover", "Morel").seen()["market"] == ["Morel"]


def test_discovering_from_the_deck_takes_its_top_card():
    game = position().do("discover", source="deck")
    assert game.player(1)["hand"] == ["Deck A"]
    assert game.events("drawn") == [(1, "Deck A")]


def test_the_market_is_refilled_only_when_the_turn_ends():
    game = position().do("discover", "Market B").sporulate()
    assert game.player(1)["hand"] == ["Market B"]
    assert game.events("taken") == [(1, "Market B")]
    assert game.seen()["market"] == ["Market A", "Market C"]
    assert game.do("end_turn").seen()["market"] == ["Market A", "Market C", "Deck A"]


def test_a_market_card_is_offered_to_each_seat_once():
    game = position(market=[MOREL], deck=[])
    for _ in range(4):
        game.state.log_offers(game.legal())
        game.skip_turns()
    assert game.events("offered") == [(1, "Morel"), (2, "Morel")]


def test_there_is_no_hand_limit():
    game = position(hands={1: [MOREL] * 40}).do("discover", source="deck").skip_turns()
    assert len(game.player(1)["hand"]) == 41


def test_an_empty_deck_is_refilled_by_shuffling_the_discards():
    drawn = set()
    for seed in range(20):
        game = position(deck=[], discards=dear_cards("X", "Y", "Z"), seed=seed)
        drawn.update(game.do("discover", source="deck").player(1)["hand"])
        assert (game.seen()["deck"], game.seen()["discards"]) == (2, [])
    assert drawn == {"X", "Y", "Z"}


def test_with_no_deck_and_no_discards_nothing_is_drawn_and_the_market_stays_short():
    game = position(deck=[])
    assert game.offered("discover", "source") == ["market"] * 3
    assert game.do("discover", "Market A").skip_turns().seen()["market"] == ["Market B", "Market C"]
