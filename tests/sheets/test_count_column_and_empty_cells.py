"""The number of copies under its many headings, and cells that are meant as empty."""

from typing import ClassVar, Literal

import pytest
from sheets import read_sheet

from simkit.engine.rule_set import NamedRow
from simkit.errors import Assumed, BadInput, Ignored
from simkit.games.fungi.values import CardRow as FungiRow
from simkit.games.pilzfest.sheets import CardRow, TileRow
from simkit.plan.game_lookup import find_game
from simkit.rules.edits import Edits, apply_edits
from simkit.rules.shipped import shipped_rule_set

pytestmark = pytest.mark.filterwarnings("error")


class OwnRow(NamedRow):
    count: int = 1
    armour: Literal["none", "light", "heavy"] = "heavy"
    motto: str = ""
    bonus: int = 0

    other_headings: ClassVar = {"defence": "armour"}


@pytest.fixture
def read(tmp_path):
    def read(text, model=CardRow):
        (tmp_path / "a.csv").write_text(text, "utf-8")
        return read_sheet(tmp_path / "a.csv", model)

    return read


def deck(headings, cells):
    rows = "".join(f"Card {number},R,2,3,{cell}\n" for number, cell in enumerate(cells))
    return f"name,cost,points,spores,{headings}\n{rows}"


def counts(rows):
    return [row.count for row in rows]


@pytest.mark.parametrize(
    "heading",
    [
        *("Qty", "QTY.", "Quantity", "# of copies", "No. of cards", "Number of Copies"),
        *("Card count", "Qty in deck", "# in deck", "How many?", "Menge", "Stückzahl"),
    ],
)
def test_a_heading_that_can_only_mean_copies(read, heading):
    assert counts(read(deck(heading, [1, 2, 3]))) == [1, 2, 3]
    assert counts(read(f"name,kind,{heading}\nPan,pan,4", FungiRow)) == [4]
    assert counts(read(f"colour,{heading}\nred,7", TileRow)) == [7]
    assert counts(read(f"name,{heading}\nKnight,5", OwnRow)) == [5]


@pytest.mark.parametrize("heading", ["#", "Num", "No.", "Number", "Amount", "x"])
def test_a_heading_that_may_mean_copies_does_if_its_numbers_repeat(read, heading):
    with pytest.warns(Assumed, match=f"reading the column '{heading}' as the number of copies"):
        assert counts(read(deck(heading, [4, 4, "", 2]))) == [4, 4, 1, 2]


@pytest.mark.parametrize("cells", [[2, 2, 2], [1, 2, 1, 1, 2], [4, 4, 3, 2, 1], [2, 1, 3, 3, 1, 4]])
def test_a_few_small_numbers_that_do_not_climb_are_copies(read, cells):
    with pytest.warns(Assumed, match="reading the column 'No.' as the number of copies"):
        assert counts(read(deck("No.", cells))) == cells


def test_copies_may_be_written_with_a_times_sign(read):
    cells = ["4x", "x4", "2 X", "\xd7 2"]
    assert counts(read(deck("Qty", cells))) == [4, 4, 2, 2]
    with pytest.warns(Assumed, match="reading the column '#'"):
        assert counts(read(deck("#", cells))) == [4, 4, 2, 2]
    with pytest.raises(BadInput, match="must be a whole number, not '2x4'"):
        read(deck("Qty", ["2x4"]))


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("#", [1, 2, 3, 4]),
        ("No.", [103, 101, 107, 102]),
        ("Num", [1, 2, 3, 1, 2, 3]),
        ("No.", sorted(2 * list(range(1, 11)))),
        ("No.", [1, 1, 1, 2]),
        ("No.", [7, 7, 9, 9, 12, 12]),
        ("No.", [1, 1, 2, 2, 3, 3, 1, 1, 2, 2, 3, 3]),
        ("No.", [5, 5, 4, 4, 3, 3, 2, 2, 1, 1]),
        ("No.", [3, 1, 5, 2, 4, 1, 3, 5, 4, 2]),
        ("No.", [205, 101, 205, 101]),
        ("Print run", [4, 4, 2, 1]),
        ("", [4, 4, 2, 1]),
    ],
)
def test_card_numbers_and_unknown_columns_are_not_copies_and_get_a_warning(read, heading, cells):
    with pytest.warns(Ignored) as notices:
        assert set(counts(read(deck(heading, cells)))) == {1}
    assert "each row is played as 1 copy. If the column" in str(notices[-1].message)


@pytest.mark.parametrize("count", ["count", "Copies", "Anzahl", "Qty"])
def test_a_number_column_beside_the_count_is_only_extra(read, count):
    with pytest.warns(Ignored, match="ignoring the column '#'.$"):
        assert counts(read(deck(f"#,{count}", ["7,2", "7,3"]))) == [2, 3]


def test_the_games_own_heading_wins_and_two_others_are_refused(read):
    with pytest.warns(Ignored, match="ignoring the column 'Qty'.$"):
        assert counts(read(deck("Qty,Anzahl", ["7,2"]))) == [2]
    with pytest.raises(BadInput, match="two columns for 'count': 'Qty' and 'Quantity'"):
        read(deck("Qty,Quantity", ["7,2"]))


def test_only_a_german_heading_for_the_count_makes_g_doubtful(read):
    assert read(deck("Qty", [2]).replace(",R,", ",G,"))[0].cost == "G"
    with pytest.raises(BadInput, match="G may be Grün or Gelb"):
        read(deck("Menge", [2]).replace(",R,", ",G,"))


def test_cards_with_a_colour_and_a_count_are_not_also_the_tiles(tmp_path):
    game = find_game("pilzfest")
    (tmp_path / "a.csv").write_text(deck("Colour,count", ["red,60"]))
    with pytest.warns(Ignored, match="ignoring the column 'Colour'"):
        made = apply_edits(game, shipped_rule_set(game), Edits(rules=[tmp_path / "a.csv"]))
    assert counts(made.sheets["cards"]) == [60]


@pytest.mark.parametrize("nothing", ["-", "\u2013", "n/a", "None", "keine"])
def test_a_dash_or_none_leaves_an_optional_cell_empty(read, nothing):
    [pan] = read(f"name,kind,count,points,night\nPan,pan,4,{nothing},{nothing}", FungiRow)
    assert (pan.points, pan.night) == (0, 0)
    assert read(deck("set", [nothing]))[0].set == ""
    with pytest.raises(BadInput, match="count must be a whole number"):  # no copies, or one?
        read(deck("count", [nothing]))


def test_none_keeps_the_meaning_that_a_game_gives_it(read):
    [row] = read("name,armour,motto,bonus\nNone,none,none,none", OwnRow)
    assert (row.name, row.armour, row.motto, row.bonus) == ("None", "none", "none", 0)
