"""Where every column but the name is optional, almost any row is a valid card."""

import pytest
from sheets import read_sheet

from simkit import kit
from simkit.errors import Assumed, BadInput, Ignored

pytestmark = pytest.mark.filterwarnings("ignore::simkit.errors.Notice")
HEADER = "name,count,cost,gold,kind\n"
ROWS = "Mine,6,2,1,\nMint,4,5,3,\nBank,2,7,4,\n"
CARDS = [("Mine", 6, 2, 1), ("Mint", 4, 5, 3), ("Bank", 2, 7, 4)]


class Card(kit.Card):
    cost: int = 0
    gold: int = 0
    kind: str = ""


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "cards.csv").write_text(text, "utf-8")
        rows = read_sheet(tmp_path / "cards.csv", Card)
        return [(row.name, row.count, row.cost, row.gold) for row in rows]

    return read_text


@pytest.mark.parametrize(
    "text",
    [
        *(HEADER + ROWS + total for total in ("Total,12,,,", "TOTAL:,12,14,8", "Summe,,46,26")),
        *(HEADER + ROWS + total for total in ("Total,11", "Grand total,12,4,-", "Total", ",12,14")),
        *(HEADER + ROWS + total for total in ("Total number of cards,12", "Deck size,12,14")),
        HEADER + "Total,12\n" + ROWS,
        HEADER + ROWS.replace("Bank", "Subtotal,10\nBank") + "Subtotal,2\nTotal,12",
        "\n".join(",".join(row.split(",")[::-1]) for row in f"{HEADER}{ROWS}Total,12,,,".split()),
    ],
)
def test_a_row_of_sums_is_no_card(read, text):
    with pytest.warns(Ignored, match="ignoring the totals? in row"):
        assert read(text) == CARDS


@pytest.mark.parametrize(
    ("row", "card"),
    [
        ("Sum,3,4,2,", ("Sum", 3, 4, 2)),
        ("Total War,12,9,9", ("Total War", 12, 9, 9)),
        ("Total,12,9,9,spell", ("Total", 12, 9, 9)),
    ],
)
def test_a_card_may_have_the_name_of_a_sum(read, row, card):
    assert read(HEADER + ROWS + row) == [*CARDS, card]


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "Buildings,,,,\n" + ROWS,
        *(HEADER + ROWS + remark for remark in ("\nNotes", "SPELLS", "Source: Ann", "* untested")),
        "name,cost,gold\nMine,2,1\nPrices are from the second test",
    ],
)
def test_a_heading_or_a_remark_among_the_cards_is_refused(read, text):
    with pytest.raises(BadInput, match="stands alone in its row"):
        read(text)


@pytest.mark.parametrize("above", [HEADER + ROWS, "name,cost,gold\nMine,2,1\n"])
def test_a_card_may_have_only_a_name(read, above):
    with pytest.warns(Assumed, match="'Wild Joker' stands alone in its row"):
        assert read(above + "Wild Joker")[-1] == ("Wild Joker", 1, 0, 0)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("cost,gold\n2,1\n\n5,3\nTotal,4", ["Row 2", "Row 4"]),
        ("ID,cost,gold\n17,2,1\n18,5,3", ["17", "18"]),
        ("#,Card,cost,gold\n1,Mine,2,1\n2,Mint,5,3", ["Mine", "Mint"]),
    ],
)
def test_cards_with_no_names_are_named_by_another_column_or_their_row(read, text, names):
    with pytest.warns(Assumed, match="name"):
        assert read(text) == [(names[0], 1, 2, 1), (names[1], 1, 5, 3)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("name,cost,gold\nMine,2,1\nMint,5,3\nMine,2,1\nmine,2.0,1", "Mine"),
        ("id,name,cost,gold,count\n1,Mine,2,1,1\n2,Mine,2,1,\n3,Mine,2,1,1\n4,Mint,5,3,1", "Mine"),
        ("cost,gold\n2,1\n2,1\n5,3\n2,1", "Row 2"),
    ],
)
def test_identical_rows_are_copies(read, text, name):
    with pytest.warns(Assumed, match=f"copies of '{name}'"):
        first, second = read(text)
    assert (first, second[1:]) == ((name, 3, 2, 1), (1, 5, 3))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + ROWS + "Mine,1,3,1", "row 5: 'Mine' is listed twice.* They differ in cost"),
        (HEADER + ROWS + "Mine,6,2,1", "row 5: 'Mine' is listed twice.* add up their copies"),
        (HEADER + ROWS + ",3,4,2", "row 5: name is missing"),
        (HEADER.replace("name", "nmae") + ROWS, "unknown column 'nmae'. Did you mean 'name'"),
        ("colour,count\nred,3", "lacks these columns: name"),
    ],
)
def test_a_row_that_could_be_meant_in_two_ways_is_refused(read, text, message):
    with pytest.raises(BadInput, match=message):
        read(text)
