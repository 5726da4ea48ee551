"""Which edits look like a card of the deck, and which cards beat others."""

from typing import ClassVar

import pytest
from card_games import Fighters

import simkit
from simkit.api.options import self_play_plan
from simkit.cards.edits.printable import PrintedDeck, card_levers
from simkit.cards.measures.evidence import evidence_of

pytestmark = pytest.mark.usefixtures("cli")
SHEET = """name,cost,points,spores,effect,count
Plain,R G,3,3,,6
Cheaper,R/Y,3,3,,6
Other Colours,B B,2,2,,6
Explorer,R G,3,2,explore 2,6
Far Explorer,R G,3,2,explore 3 + clear_tile,6
Dear,R G B Y,8,4,,6
"""


class Deck:
    def __init__(self, game, **options):
        self.plan = self_play_plan(game, "random", 1, options)
        run = simkit.run(game, "random", games=1, jobs=1, **options).stored
        self.printed = PrintedDeck(self.plan, evidence_of(run).deck)

    def edits(self, card, column, any_value=False):
        """Return the steps by which each new cell is outside the deck's ranges."""
        [lever] = [lever for lever in card_levers(self.plan) if lever.column == column]
        edits = self.printed.edits(self.printed.rows[card], lever, any_value)
        return {getattr(edit.row, column): edit.steps_outside for edit in edits}

    def in_range(self, card, column):
        return [cell for cell, steps in self.edits(card, column).items() if not steps]


@pytest.fixture
def small(tmp_path):
    (tmp_path / "cards.csv").write_text(SHEET)
    return Deck("pilzfest", cards=tmp_path / "cards.csv")


def test_a_card_is_beaten_only_by_one_that_is_no_worse_in_any_column(small):
    assert small.printed.beaten() == [("Cheaper", "Plain"), ("Far Explorer", "Explorer")]


def test_in_fungi_a_rarer_mushroom_beats_no_commoner_one_and_the_copies_are_a_lever():
    fungi = Deck("fungi")
    assert fungi.printed.beaten() == [("Porcini", "Birch Bolete"), ("Chanterelle", "Birch Bolete")]
    assert 3 in fungi.in_range("Chanterelle", "count")


def test_the_range_of_a_column_is_that_of_the_cards_at_the_same_price():
    """In the sheet, one spore pays 2 points, three pay 3 or 4, four 5 or 6, and five 7 or 8."""
    pilzfest = Deck("pilzfest")
    assert pilzfest.edits("Coral Spot", "cost") == {"R/Y R/Y": 0, "R/Y R/Y R/Y": 1}
    assert pilzfest.in_range("Giant Puffball", "points") == [6]
    assert pilzfest.edits("Beefsteak Fungus", "points")[3] == 2
    assert not pilzfest.edits("Coral Spot", "count")
    assert len(pilzfest.edits("Coral Spot", "cost", any_value=True)) == 7
    assert not any(pilzfest.edits("Coral Spot", "points", any_value=True).values())


def test_an_edit_that_leaves_a_card_newly_beaten_is_a_step_outside(small):
    assert small.edits("Plain", "spores")[2] == 1  # the explorers would beat it
    assert not small.edits("Plain", "effect")


def test_a_wild_card_of_an_expansion_does_not_widen_the_range(tmp_path):
    (tmp_path / "new.csv").write_text("name,cost,points,spores\nWild,R G B,12,3\nTame,G G G,2,3\n")
    assert max(Deck("pilzfest", add_cards=tmp_path / "new.csv").in_range("Tame", "points")) <= 4


def test_a_column_that_no_like_card_uses_is_left_alone_unless_the_lever_names_the_row():
    class Limited(Fighters):
        levers: ClassVar = {
            "cards": [
                simkit.Lever("attack", 0, 12, only={"name": ["Spell 1", "Beast 1"]}),
                simkit.Lever("cost", 0, 9, worth=-1, only={"kind": "Beast"}),
            ]
        }

    usual, limited = Deck(Fighters), Deck(Limited)
    assert not usual.edits("Spell 1", "attack")
    assert usual.edits("Spell 1", "damage")
    assert limited.edits("Spell 1", "attack")
    assert not limited.edits("Beast 2", "attack")
    assert limited.edits("Beast 2", "cost")
    assert not limited.edits("Spell 2", "cost")


def test_a_lever_that_is_limited_by_an_unknown_column_is_refused():
    class Mistaken(Fighters):
        levers: ClassVar = {"cards": [simkit.Lever("attack", 0, 12, only={"type": "Beast"})]}

    with pytest.raises(simkit.BadInput, match="`only` of its lever 'attack'"):
        simkit.run(Mistaken, games=1)
