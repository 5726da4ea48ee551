"""Which edits a designer could print, and which cards beat others."""

import pytest
from playing import plan

from simkit.studies.printable import PrintedDeck, card_levers

SHEET = """name,cost,points,spores,effect,count
Plain,R G,3,3,,6
Cheaper,R/Y,3,3,,6
Other Colours,B B,2,2,,6
Explorer,R G,3,2,explore 2,6
Far Explorer,R G,3,2,explore 3 + clear_tile,6
Dear,R G B Y,8,4,,6
"""


@pytest.fixture
def pilzfest(tmp_path):
    (tmp_path / "cards.csv").write_text(SHEET)
    return plan("pilzfest", cards=[tmp_path / "cards.csv"])


def edits(made, card, column, any_value=False):
    deck = PrintedDeck(made, any_value)
    [lever] = [lever for lever in card_levers(made.game_class) if lever.column == column]
    allowed = deck.edits(deck.rows[card], lever, list(deck.rows.values()))
    return [getattr(row, column) for row in allowed.values()]


def test_a_card_is_beaten_only_by_one_that_is_no_worse_in_any_column(pilzfest):
    assert PrintedDeck(pilzfest).beaten() == [("Cheaper", "Plain"), ("Far Explorer", "Explorer")]


def test_in_fungi_a_rarer_mushroom_beats_no_commoner_one():
    beaten = [("Porcini", "Birch Bolete"), ("Chanterelle", "Birch Bolete")]
    assert PrintedDeck(plan("fungi")).beaten() == beaten


def test_edits_stay_in_the_decks_range_unless_told_otherwise(pilzfest):
    assert edits(pilzfest, "Other Colours", "points") == [3, 4, 5, 6, 7, 8]
    assert edits(pilzfest, "Other Colours", "points", any_value=True)[:3] == [0, 1, 3]
    assert edits(pilzfest, "Other Colours", "cost") == ["B", "B B B", "B B B B"]
    assert edits(pilzfest, "Explorer", "effect") == ["explore 3"]
    assert edits(pilzfest, "Plain", "effect") == []


def test_no_edit_leaves_a_card_newly_beaten(pilzfest):
    """With 3 points, Dear has only its fourth spore over Plain, and with 3 spores nothing."""
    assert 3 in edits(pilzfest, "Dear", "points")
    assert edits(pilzfest, "Plain", "spores") == [4]  # with 2, the explorers would beat it
    assert edits(pilzfest, "Plain", "spores", any_value=True)[:3] == [0, 1, 2]


def test_a_wild_card_of_an_expansion_does_not_widen_the_range(tmp_path):
    (tmp_path / "new.csv").write_text("name,cost,points,spores\nWild,R,12,3\nTame,G G G,5,1\n")
    made = plan("pilzfest", add_cards=[tmp_path / "new.csv"])
    assert max(edits(made, "Tame", "points")) == 8
