import re
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from simkit.errors import BadInput, Ignored
from simkit.plan.game_lookup import find_game
from simkit.rules.differences import describe_differences
from simkit.rules.edits import Edits, apply_edits
from simkit.rules.shipped import count_stand_ins, shipped_rule_set
from simkit.sheets.xlsx import reading as xlsx_reading

PILZFEST = find_game("pilzfest")
SHIPPED = shipped_rule_set(PILZFEST)
HEADER = ["name", "cost", "points", "spores", "count"]
CARDS = [HEADER, ["Cep", "R G", 3, 2, 4], ["Morel", "Y", 5, 2, 4]]
EXPECTED = [("Cep", "R G", 3, 2, 4), ("Morel", "Y", 5, 2, 4)]
SHEET_XML = "xl/worksheets/sheet1.xml"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.xlsx"


def save(path, touch=None, **tabs):
    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    if touch:
        touch(book.worksheets[0])
    book.save(path)
    return path


def rewrite(path, old, new):
    """For what only a real spreadsheet writes, such as a formula's result."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts[SHEET_XML]
    parts[SHEET_XML] = parts[SHEET_XML].replace(old, new)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)


def cards(path):
    rows = apply_edits(PILZFEST, SHIPPED, Edits(cards=[path])).sheets["cards"]
    return [(row.name, row.cost, row.points, row.spores, row.count) for row in rows]


def rules(path):
    return apply_edits(PILZFEST, SHIPPED, Edits(rules=[path]))


def test_titles_gaps_and_numbers_as_floats_or_text(path):
    cep, morel = [None, " Cep ", "R G", 3.0, "2,0", 4], [None, "Morel", "Y", 5, 2, 4]
    save(path, Tabelle1=[["My deck", date(2025, 1, 1)], [], [None, *HEADER], cep, [], morel])
    rewrite(path, b"<v>5</v>", b"<v>5.0000000000000009</v>")
    assert cards(path) == EXPECTED


def test_a_formula_gives_its_saved_result(path):
    save(path, cards=[HEADER, ["Cep", "R G", "=1+2", 2, 4], ["Morel", "Y", 5, 2, '=""']])
    rewrite(path, b"<f>1+2</f><v></v>", b"<f>1+2</f><v>3</v>")
    rewrite(path, b'<c r="E3">', b'<c r="E3" t="str">')
    assert cards(path) == [EXPECTED[0], ("Morel", "Y", 5, 2, 1)]


def test_merged_cells_count_in_each_row_and_a_merged_heading_is_skipped(path):
    def merge(tab):
        for cells in ("A2:E2", "D3:D4", "E3:E4"):
            tab.merge_cells(cells)

    save(path, merge, cards=[HEADER, ["Cheap ones"], CARDS[1], ["Morel", "Y", 5]])
    assert cards(path) == EXPECTED


def test_a_used_range_of_a_million_rows_makes_no_difference(path):
    save(path, lambda tab: setattr(tab["XFD1048576"], "font", Font(bold=True)), cards=CARDS)
    rewrite(
        path,
        b"</sheetData>",
        b'</sheetData><mergeCells><mergeCell ref="F9:XFD1048576"/></mergeCells>',
    )
    assert cards(path) == EXPECTED


@pytest.mark.parametrize("cell", ["A10001", "GS2"])
def test_a_value_past_the_limits_is_refused_unless_its_tab_is_not_used(path, cell):
    def fill(tab):
        tab[cell] = "Chanterelle"

    with pytest.raises(BadInput, match=f"{cell}, past the limit of 10,000 rows and 200 columns"):
        cards(save(path, fill, cards=CARDS))
    with pytest.raises(BadInput, match=f"the tab 'Deck' has a value in {cell}"):
        rules(save(path, fill, Deck=[]))
    with pytest.warns(Ignored, match="ignoring the tab 'Notes'"):
        assert cards(save(path, fill, Notes=[], cards=CARDS)) == EXPECTED


def test_too_many_rows_of_title_are_refused_as_such(path):
    with pytest.raises(BadInput, match="row 52 of the tab 'Deck' has more than the limit of 50"):
        rules(save(path, Deck=[*[["A story"]] * 51, *CARDS]))


def test_a_used_range_that_is_too_small_hides_no_card(path):
    rewrite(save(path, cards=CARDS), b'ref="A1:E3"', b'ref="A1:A1"')
    assert cards(path) == EXPECTED


def test_effects_one_to_a_line_of_a_cell(path):
    save(path, cards=[[*HEADER, "effect"], [*CARDS[1], "Clear tile_x000D_\nExplore 2"]])
    [row] = apply_edits(PILZFEST, SHIPPED, Edits(cards=[path])).sheets["cards"]
    assert row.effect == "clear_tile + explore 2"


def test_an_emoji_escaped_as_two_halves_is_one_character(path):
    save(path, cards=[HEADER, ["Cep _xD83D__xDE00_", "R", 1, 1], ["Half _xD83D_", "R", 1, 1]])
    assert [row[0] for row in cards(path)] == ["Cep \U0001f600", "Half \ufffd"]


def test_a_strict_open_xml_workbook_is_read(path):
    with zipfile.ZipFile(save(path, cards=CARDS)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    usual = r"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument|drawingml)/2006"
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            strict = re.sub(usual, r"http://purl.oclc.org/ooxml/\1", text)
            archive.writestr(name, strict.replace("<workbook ", '<workbook conformance="strict" '))
    assert cards(path) == EXPECTED


def test_a_summary_of_cards_by_colour_is_not_taken_for_the_tiles(path):
    shipped = [list(row.model_dump().values())[:4] for row in SHIPPED.sheets["cards"]]
    save(path, cards=[HEADER[:4], *shipped], Summary=[["Colour", "Qty"], ["red", 12]])
    with pytest.warns(Ignored, match="ignoring the tab 'Summary'"):
        assert rules(path).sheets["tiles"] == SHIPPED.sheets["tiles"]


def test_other_tabs_are_named_and_ignored(path):
    save(path, Notes=[["to do"]], Old=CARDS[:2], Karten=CARDS, Empty=[])
    with pytest.warns(Ignored, match="ignoring the tabs 'Notes', 'Old'.$"):
        assert cards(path) == EXPECTED


@pytest.mark.parametrize(
    ("tabs", "message"),
    [
        ({"a": CARDS, "b": CARDS}, "the tabs 'a' and 'b' could each be the cards"),
        ({"a": []}, "the file is empty"),
        ({"a": [*CARDS, ["X", "R", 1, 1, "=2+2"]]}, "tab 'a', row 4: count is a formula with no"),
        ({"a": [*CARDS, ["#REF!", "R", 1, 1]]}, "row 4: name shows the error #REF!"),
        ({"a": [*CARDS, ["X", "R", date(2025, 3, 1), 1]]}, "row 4: points has been turned into a"),
        ({"a": [*CARDS, ["X", "R", 1, 1, 2.5]]}, "row 4: count must be a whole number, not '2.5'"),
        ({"a": [*CARDS, ["X", "R", True, 1]]}, "row 4: points must be a whole number"),
    ],
)
def test_a_bad_workbook_is_refused_with_its_cause(path, tabs, message):
    with pytest.raises(BadInput, match=f"^[^\n]*mine.xlsx: .*{message}[^\n]*$"):
        cards(save(path, **tabs))


@pytest.mark.parametrize("name", ["old.xls", "open.ods", "damaged.xlsx"])
def test_another_format_is_to_be_saved_anew(tmp_path, name):
    (tmp_path / name).write_bytes(b"\xd0\xcf\x11\xe0")
    with pytest.raises(BadInput, match=r"save (it )?as \.xlsx or CSV"):
        cards(tmp_path / name)


def test_a_workbook_that_unpacks_beyond_the_limit_is_refused(path, monkeypatch):
    monkeypatch.setattr(xlsx_reading, "MOST_UNPACKED_BYTES", 100_000)
    rewrite(save(path, cards=CARDS), b"</sheetData>", b" " * 100_000 + b"</sheetData>")
    with pytest.raises(BadInput, match="unpacks to more than the limit of 100,000 bytes"):
        cards(path)


def test_a_german_workbook_changes_only_what_it_has(path):
    values = [["boards", 4.0], ["finish_round", "WAHR"], ["network_needs_piece", "ja"]]
    automata = ["Stufe", "Karte", "Erkunden", "Aktionen", "Rabatt", "Sporen", "Schritte", "Ziel"]
    tabs = {
        "Regeln": [["Regel", "Wert"], *values],
        "Plättchen": [["Farbe", "Anzahl", "Insekten"], ["Grün", 20, 2], ["gelb", 30]],
        "Automa": [automata, ["Gelb", 1, 0, 1, 0, 2, 2, "fremder Pilz"]],
    }
    made = rules(save(path, **tabs))
    assert describe_differences(SHIPPED, made)[:3] == [
        *("boards = 4", "network_needs_piece = true", "finish_round = true")
    ]
    assert [
        tuple(dict(row).values()) for row in made.sheets["tiles"] + made.sheets["automata"]
    ] == [
        ("green", 20, 2),
        ("yellow", 30, 0),
        ("yellow", 1, 0, 1, 0, 2, 2, "rival_mushroom"),
    ]
    assert count_stand_ins(PILZFEST, made) == {"cards": (69, 69)}


def test_a_single_sheet_is_known_by_its_header(tmp_path):
    (tmp_path / "x.csv").write_text("Color;Copies\nred;25\nbrown;25\n")
    made = rules(tmp_path / "x.csv")
    assert [(row.colour, row.count) for row in made.sheets["tiles"]] == [("red", 25), ("brown", 25)]
    assert set(count_stand_ins(PILZFEST, made)) == {"cards", "automata"}


def test_our_card_is_still_a_stand_in_without_its_species(path):
    oyster = ["GREY OYSTER", "B/G", 2, 3, 1, "add_spores 2"]
    save(path, cards=[[*HEADER, "effect"], oyster, *CARDS[1:]])
    made = apply_edits(PILZFEST, SHIPPED, Edits(cards=[path]))
    assert count_stand_ins(PILZFEST, made)["cards"] == (1, 3)
