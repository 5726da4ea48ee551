"""Looking up the cards that seats were dealt."""

import polars as pl

from simkit.cards.measures.dealt import copies_in_hands, with_hands


def test_only_the_named_seats_and_cards_are_counted():
    seats = pl.DataFrame({"game_no": [5, 5, 2], "seat": [1, 2, 1]})
    rows = [(2, 1, "Ace"), (5, 2, "Two"), (9, 1, "Ace"), (5, 2, "Two"), (5, None, "Ace")]
    rows += [(2, 2, "Ace"), (5, 1, "Joker"), (5, 2, "Ace")]
    dealt = pl.DataFrame(rows, ["game_no", "seat", "card"], orient="row")
    hands = with_hands(seats, dealt, pl.DataFrame({"card": ["Two", "Ace"]}))
    assert copies_in_hands(hands, 2).tolist() == [[0, 0], [2, 1], [0, 1]]
    assert copies_in_hands(hands[2:], 2).tolist() == [[0, 1]]
