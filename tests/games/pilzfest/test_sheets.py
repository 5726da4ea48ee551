"""The shipped components, and the notation of costs and effects."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from pilzfest_positions import card, rule_set
from pydantic import ValidationError
from sheets import read_sheet

from simkit.errors import BadInput
from simkit.games.pilzfest.game import Pilzfest
from simkit.games.pilzfest.notation import read_cost
from simkit.games.pilzfest.sheets import CardRow
from simkit.games.pilzfest.words import LANGUAGE, STEPS
from simkit.rules.shipped import count_stand_ins

CARDS = rule_set().sheets["cards"]
PRINTED_EFFECTS = {
    *("add_spores 2", "clear_tile", "move_rival_mother", "move_rival_mushroom", "explore 2"),
    *("mother_moves 3", "mother_spreads 3", "repeat_action", "extra_spores 1"),
}


def symbols(row):
    return row.cost.split()


def test_there_are_eleven_tiles_of_each_colour_three_with_an_insect_and_six_black():
    tiles = {row.colour: (row.count, row.insects) for row in rule_set().sheets["tiles"]}
    assert tiles == dict.fromkeys(["red", "green", "brown", "yellow"], (11, 3)) | {"black": (6, 0)}


def test_each_level_of_the_automata_has_ten_cards():
    levels = Counter(row.level for row in rule_set().sheets["automata"])
    assert levels == {"green": 10, "yellow": 10, "easy": 10}


def test_all_three_sheets_are_declared_stand_ins():
    expected = {"cards": (69, 69), "tiles": (5, 5), "automata": (30, 30)}
    assert count_stand_ins(Pilzfest, rule_set()) == expected


def test_the_rows_that_init_once_wrote_without_an_effect_are_still_stand_ins():
    released = [
        card("Sulphur Tuft", "R/Y G", 2, 4),
        card("Slippery Jack", "R R B", 3, 3),
        card("Dryad's Saddle", "G G B", 3, 2),
        card("Wood Hedgehog", "R R R Y", 5, 2),
        card("St George's Mushroom", "R Y Y Y", 5, 3),
        card("Caesar's Mushroom", "R B B Y Y", 8, 3),
    ]
    shipped = rule_set()
    edited = replace(shipped, sheets={**shipped.sheets, "cards": released})
    assert count_stand_ins(Pilzfest, edited)["cards"] == (6, 6)


@pytest.mark.parametrize(("column", "cell"), [("effect", "gain_insects 1"), ("points", 0)])
def test_a_card_with_a_cell_of_the_designers_own_is_not_a_stand_in(column, cell):
    edited = rule_set({f"cards.sulphur_tuft.{column}": cell})
    assert count_stand_ins(Pilzfest, edited)["cards"] == (68, 69)


def test_the_deck_is_69_different_species():
    assert [row.count for row in CARDS] == [1] * 69
    assert len({row.name for row in CARDS}) == len({row.species for row in CARDS}) == 69
    assert all(len(row.species.split()) == 2 for row in CARDS)


@pytest.mark.parametrize(
    "pattern",
    [
        card("Grey Oyster", "B/G", 2, 3, "add_spores 2"),
        card("Honey Fungus", "R/Y B", 2, 2, "mother_spreads 3"),
        card("Wrinkled Club", "B Y Y", 3, 3, "add_spores 2"),
        card("Meadow Puffball", "B G G", 3, 3, "repeat_action"),
        card("Shaggy Inkcap", "B G G G", 5, 4, "move_rival_mushroom"),
        card("Green Skinhead", "Y Y G G", 5, 3, "clear_tile"),
        card("Saffron Milkcap", "R G G B", 6, 2, "mother_moves 3"),
    ],
    ids=lambda row: row.name,
)
def test_the_seven_pattern_cards_are_in_the_deck(pattern):
    assert pattern in [row.model_copy(update={"species": ""}) for row in CARDS]


def test_the_number_of_cards_at_each_cost():
    assert Counter(len(symbols(row)) for row in CARDS) == {1: 5, 2: 13, 3: 22, 4: 19, 5: 10}


def test_points_follow_the_cost_with_one_more_for_three_different_symbols():
    by_cost = {1: 2, 2: 2, 3: 3, 4: 5, 5: 7}
    for row in CARDS:
        assert row.points == by_cost[len(symbols(row))] + (len(set(symbols(row))) >= 3), row.name


def test_half_of_the_cheap_cards_have_a_split_symbol():
    assert [len(symbols(row)) <= 2 for row in CARDS if "/" in row.cost] == [True] * 9


def test_two_three_and_four_spores_are_spread_in_the_ratio_one_two_one():
    spread = Counter(row.spores for row in CARDS)
    assert spread == pytest.approx({2: 69 / 4, 3: 69 / 2, 4: 69 / 4}, abs=1)


def test_the_four_colours_are_equally_in_demand():
    demand = Counter()
    for row in CARDS:
        for symbol in symbols(row):
            for colour in symbol.split("/"):
                demand[colour] += 1 / len(symbol.split("/"))
    assert demand == pytest.approx(dict.fromkeys("RGBY", demand.total() / 4), abs=1)


def test_every_card_has_one_of_the_printed_effects():
    assert {row.effect for row in CARDS} == PRINTED_EFFECTS


def test_each_printed_effect_is_on_five_cards_or_more_spread_over_the_costs():
    for effect in PRINTED_EFFECTS:
        costs = [len(symbols(row)) for row in CARDS if row.effect == effect]
        assert len(costs) >= 5, effect
        assert len(set(costs)) >= 3, effect


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("brown green green", "B G G"),
        ("B G G", "B G G"),
        ("bgg", "B G G"),
        ("Brown, GREEN + g", "B G G"),
        ("R/Y", "R/Y"),
        ("yellow / red brown", "R/Y B"),
        ("R/G/Y", "R/G/Y"),
        *((text, "B B G") for text in ("2B G", "2B1G", "B2 G", "B2G1", "2 B 1 G", "B 2 G 1")),
        *((text, "B B G") for text in ("2x brown, green", "brown x2 green", "brown: 2; green: 1")),
        *((text, "B B G") for text in ("2 \xd7 braun und grün", "{B}{B}{G}", "B (2) G (1)")),
        *((text, "B G G") for text in ("B 2G", "B 2x G", "B, G2", "0R 1B 2G", "brown & 2 green")),
        *((text, "R/Y R/Y") for text in ("2 R/Y", "R/Y x2", "2(R/Y)", "2 red or yellow")),
        ("1R, 1G", "R G"),
        *((text, "black any any") for text in ("Black, 2 any", "schwarz beliebig x2")),
        ("R/black R/G/B/Y R/any", "R any any"),
        ("2 red + 2 yellow", "R R Y Y"),
    ],
)
def test_a_cost_is_written_in_words_or_initials(written, meant):
    assert card("Cep", written).cost == meant


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("gren", "Did you mean 'green'"),
        ("R X", "unknown colour 'x'"),
        ("R/", "unknown colour"),
        ("", "1 to 20 symbols, not 0"),
        *((text, "not clear which colour") for text in ("R 2 G", "R2G", "2RG", "RG2")),
        *((text, "has no colour") for text in ("3", "2 + R", "2 R 2", "1,5 R")),
        *((text, "a / joins single colours") for text in ("2R/2Y", "R2/Y", "2/R")),
        ("-1 R", "has no colour|unknown colour"),
        ("9" * 400 + "R", "1 to 20 symbols"),
        ("R" * 21, "1 to 20 symbols, not 21"),
    ],
)
def test_a_bad_cost_is_refused(written, message):
    with pytest.raises(BadInput, match=message):
        read_cost(written)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("", []),
        ("clear_tile", [("clear_tile", 0)]),
        ("Add Spores 12", [("add_spores", 12)]),
        ("explore 2+repeat_action", [("explore", 2), ("repeat_action", 0)]),
        ("unmodelled: +1 to explore 2", []),
        ("explore 1 + unmodelled: steal + clear_tile", [("explore", 1)]),
    ],
)
def test_effects_are_names_and_amounts_joined_by_plus(written, meant):
    assert [(each.step.name, each.amount) for each in LANGUAGE.read(written).steps] == meant


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("add_spore 2", "Did you mean 'add_spores'"),
        ("explore", "needs an amount from 1 to 30"),
        ("explore 0", "needs an amount from 1 to 30"),
        ("explore 2 Claer tile", "Did you mean 'clear_tile'"),
        ("do not explore 2", "unknown effect 'do not explore'"),
        ("2x clear_tile", "unknown effect 'x clear_tile'"),
        ("explore 1,5", "needs an amount from 1 to 30"),
        ("explore -1", "needs an amount from 1 to 30"),
        *((f"gain_insects{dash}2", "reads as negative") for dash in (" \u2212", " \u2013", " - ")),
        *((f"steal_card{dash}2", "reads as negative") for dash in ("\u2013", " \u2014 ", ": - ")),
        ("explore 1.5", "needs an amount from 1 to 30"),
        ("mother_moves 9", "needs an amount from 1 to 8"),
        ("clear_tile 2", "takes no amount"),
        (" + ".join(["clear_tile"] * 11), "at most 10 steps"),
    ],
)
def test_a_bad_effect_is_refused(written, message):
    with pytest.raises(BadInput, match=message):
        LANGUAGE.read(written)
    with pytest.raises(ValidationError, match=message):
        card("Cep", effect=written)


@pytest.mark.parametrize(
    "written",
    [
        "-",
        "--",
        "\u2013",
        "\u2014",
        "none",
        "None.",
        "n/a",
        "N/A",
        "No effect",
        "keine",
        "entfällt",
    ],
)
def test_the_usual_ways_to_write_no_effect(written):
    assert card("Cep", effect=written).effect == ""


@pytest.mark.parametrize(
    "written",
    [
        *("Explore 2\nClear tile", "Explore 2\r\nClear tile\n", "explore\n2 +\nclear-tile"),
        *("- Explore 2\n- Clear tile", "\u2022 Explore: 2.\n\u2022 Clear tile."),
        *("Explore (2), clear tile", "explore +2; clear tile", "explore x2 and clear tile"),
    ],
)
def test_effects_may_be_listed_one_to_a_line_or_as_a_sentence(tmp_path, written):
    path = tmp_path / "cards.csv"
    path.write_bytes(f'name,cost,points,spores,effect\nCep,R,3,2,"{written}"\n'.encode())
    assert read_sheet(path, CardRow)[0].effect == "explore 2 + clear_tile"


def test_any_effect_can_follow_any_other_on_the_next_line():
    texts = [f"{effect.name} 1" if effect.most else effect.name for effect in STEPS]
    for first, second in product(texts, repeat=2):
        written = f"{first}\n{second}".replace("_", " ").title()
        assert card("Cep", effect=written).effect == f"{first} + {second}"


def test_count_set_and_species_are_optional_columns(tmp_path):
    path = tmp_path / "cards.csv"
    path.write_text("name,cost,points,spores,effect\nCep,brown green,3,2,\n")
    assert read_sheet(path, CardRow) == [card("Cep", "B G", 3, 2)]
    path.write_text(
        "name,cost,points,spores,effect,count,set,species\nCep,B,3,2,,4,Woods,B. edulis\n"
    )
    (row,) = read_sheet(path, CardRow)
    assert (row.count, row.set, row.species) == (4, "Woods", "B. edulis")


def test_a_colour_cannot_have_more_insect_symbols_than_tiles():
    with pytest.raises(BadInput, match="12 insect symbols do not fit on 11 tiles"):
        rule_set({"tiles.red.insects": 12})
