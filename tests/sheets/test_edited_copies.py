"""A study's edits come back in a copy of the user's file. openpyxl is the independent reader."""

import io
import re
import shlex
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image
from openpyxl.styles import Font, PatternFill
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table
from PIL import Image as Picture

import simkit
from simkit.api.options import edits_in, self_play_plan
from simkit.rules.cells import Change
from simkit.studies.edited_files import write_edited

pytestmark = [
    pytest.mark.usefixtures("cli"),
    pytest.mark.filterwarnings("ignore::simkit.errors.Notice"),
]
HEADER = "name,cost,points,spores\n"
CARDS = [["name", "cost", "points", "spores"], ["Ash", "R G", 3, 2], ["Birch", "Y", 4, 1]]
ASH = Change("Ash", "points", 3, 5)
TAB = "xl/worksheets/sheet1.xml"


def write(changes, new_rows=(), sheet="cards", game="pilzfest", out=None, **options):
    plan = self_play_plan(game, "random", 1, options)
    reasons = {change.row: f"{change.row} is too weak." for change in changes}
    return write_edited(
        plan,
        edits_in(options),
        sheet,
        changes,
        new_rows,
        reasons,
        command="x",
        out=out and Path(out),
    )


def played(written, sheet="cards", game="pilzfest"):
    """The rows that the printed flags give, by key."""
    words = shlex.split(written.lines[-1].split(": ", 1)[1])
    options = {}
    for flag, value in zip(words[::2], words[1::2], strict=True):
        options.setdefault(flag[2:].replace("-", "_"), []).append(value)
    options["set"] = dict(text.rsplit("=", 1) for text in options.get("set", []))
    return {row.key: row for row in self_play_plan(game, "random", 1, options).base.sheets[sheet]}


def book_of(rows):
    book = Workbook()
    book.active.title = "cards"
    for row in rows:
        book.active.append(row)
    return book


def parts_of(file):
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def save(book, path="deck.xlsx", replace=()):
    """Save `book` as a spreadsheet would, with a result of 2 for every formula."""
    data = io.BytesIO()
    book.save(data)
    with ZipFile(path, "w") as archive:
        for name, part in parts_of(data).items():
            part = re.sub(rb"</f><v ?(/>|></v>)", b"</f><v>2</v>", part)
            for old, new in replace:
                part = part.replace(old, new)
            archive.writestr(name, part)


def values(path, tab="cards", **how):
    return [list(row) for row in load_workbook(path, **how)[tab].values]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_csv_file_keeps_every_other_byte(encoding, ending):
    text = (
        'Meine Pilze\n\nNotiz;Name;Kosten;"Punkte";Sporen;Anzahl\n"zwei\nZeilen; ""so""";Ash;{};'
        ' {} ;2,0;3x\n;;;;;\n;Röhrling;gelb;"{}";1;1\nSumme;;;7;;4'
    ).replace("\n", ending)
    text = "\ufeff" + text if encoding == "utf-16-be" else text
    encoding = "macroman" if (encoding, ending) == ("cp1252", "\r") else encoding
    original = text.format("rot grün", 3, 4).encode(encoding)
    Path("neu.txt").write_bytes(original)
    cost = Change("Ash", "cost", "R G", "R G G/B")
    written = write([ASH, cost, Change("Röhrling", "points", 4, 2)], add_cards="neu.txt")
    expected = text.format("rot grün grün/braun", 5, 2).encode(encoding)
    assert Path("edited.txt").read_bytes() == expected
    assert Path("neu.txt").read_bytes() == original
    assert played(written)["Ash"].cost == "R G G/B"


def test_a_missing_column_is_added_and_set_cells_are_written_or_passed_on():
    Path("new.csv").write_text(f"{HEADER}Ash,R,3,2\nBirch,Y,4,1\n")
    cells = {"cards.ash.points": 9, "cards.birch.name": "=Beech", "cards.candlesnuff.points": 7}
    changes = [Change("Ash", "points", 9, 5), Change("=Beech", "effect", "", "explore 3")]
    written = write(changes, add_cards="new.csv", set={"boards": 2, **cells})
    expected = "name,cost,points,spores,effect\nAsh,R,5,2\n'=Beech,Y,4,1,explore 3\n"
    assert Path("edited.csv").read_text() == expected
    flags = "--add-cards edited.csv --set boards=2 --set cards.Candlesnuff.points=7"
    assert written.figures["flags"] == flags.split()
    assert played(written)["=Beech"].effect == "explore 3"


def test_each_file_with_a_change_gets_a_copy_and_shipped_rows_stay_labelled():
    for name in ("Ash", "Birch", "Cedar"):
        Path(f"{name}.csv").write_text(f"{HEADER}{name},R,3,2\n")
    changes = [ASH, Change("Cedar", "spores", 2, 1), Change("Candlesnuff", "points", 2, 3)]
    written = write(changes, add_cards=["Ash.csv", "Birch.csv", "Cedar.csv"], out="v2.xlsx")
    assert [str(path) for path in written.figures["files"]] == [
        "v2.xlsx",
        "v2-Ash.csv",
        "v2-Cedar.csv",
    ]
    assert "stand-ins, made up for simkit" in values("v2.xlsx")[0][0]
    assert values("v2.xlsx", "simkit changes")[1][:5] == ["cards!C4", "Candlesnuff", "points", 2, 3]
    deck = played(written)
    assert [deck[name].points for name in ("Candlesnuff", "Ash", "Birch")] == [3, 5, 3]
    assert deck["Cedar"].spores == 1


def test_a_workbook_keeps_all_else_and_marks_the_changes():
    book = book_of([["My deck"], [], *CARDS, ["=1+1", "B", 1, 1]])
    tab = book.active
    tab["A6"].data_type = "s"
    tab.merge_cells("A1:D1")
    tab["C4"].font, tab["C4"].comment = Font(italic=True), Comment("Unsure", "Ann")
    tab["C6"].fill = PatternFill("solid", fgColor="FF0000FF")
    tab.column_dimensions["A"].width = 33
    tab.add_data_validation(DataValidation("whole", "0", "9", sqref="C4:C6", prompt="a\nb"))
    chart = BarChart()
    chart.add_data(Reference(tab, 3, 4, 3, 6))
    tab.add_chart(chart, "G2")
    Picture.new("RGB", (4, 4)).save("art.png")
    tab.add_image(Image("art.png"), "G20")
    book.create_sheet("old cards").append(["Ash", 3])
    save(book)
    write([ASH, Change("=1+1", "points", 1, 2)], add_cards="deck.xlsx")

    before, after = parts_of("deck.xlsx"), parts_of("edited.xlsx")
    lists = {"[Content_Types].xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"}
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {TAB, "xl/styles.xml", *lists}
    copy = load_workbook("edited.xlsx")
    tab = copy["cards"]
    assert copy.sheetnames == ["cards", "old cards", "simkit changes"]
    assert values("edited.xlsx")[3:] == [["Ash", "R G", 5, 2], CARDS[2], ["=1+1", "B", 2, 1]]
    framed = [cell.coordinate for row in tab for cell in row if cell.border.left.style]
    assert framed == ["C4", "C6"]
    assert [tab[cell].fill.fgColor.rgb for cell in framed] == ["FFFFF2A8", "FF0000FF"]
    assert (tab["C4"].font.i, tab["C4"].comment.text) == (True, "Unsure")
    assert (tab.column_dimensions["A"].width, str(tab.merged_cells)) == (33, "A1:D1")
    assert tab.data_validations.dataValidation[0].prompt == "a\nb"
    assert (len(tab._charts), len(tab._images)) == (1, 1)
    reasons = copy["simkit changes"]
    assert [cell.value for cell in reasons[2]] == [
        "cards!C4",
        "Ash",
        "points",
        3,
        5,
        "Ash is too weak.",
    ]
    assert [(reasons[cell].value, reasons[cell].data_type) for cell in ("B3", "F3")] == [
        ("=1+1", "s"),
        ("=1+1 is too weak.", "s"),
    ]
    write([Change("Ash", "points", 5, 6)], add_cards="edited.xlsx")
    assert load_workbook("edited-2.xlsx").sheetnames[2:] == ["simkit changes", "simkit changes 2"]


@pytest.mark.parametrize(
    ("formula", "is_stale"),
    [
        *((text, True) for text in ("cards!C2", "SUM(cards!$C:$C)", "SUM('cards'!2:2)", "B1*2")),
        *((text, True) for text in ("Best", "SUM(Deck[points])", 'INDIRECT("cards!C"&2)')),
        *((text, False) for text in ("cards!C3", "C2", "SUM(cards!D:D)", 'LEN("cards!C2")')),
        *((text, False) for text in ("Worst", "SUM(Deck[spores])", "Deck[[#This Row],[points]]")),
        # These read as many cells from the third argument on as they have searched.
        ('SUMIF(cards!A1:A3,"Ash",cards!C1)', True),
        ("1+AVERAGEIF(cards!D:D,MAX(1,2),cards!C1:C1)", True),
        ('SUMIF(cards!A1:A3,"Ash",INDEX(cards!C1:D1,1))', True),
        ('LOOKUP("Ash",cards!A1:A3,cards!C1)', True),
        ("SUMIF(cards!A1:A3,cards!C1,cards!D1)", False),
    ],
)
def test_only_the_results_that_a_change_may_affect_are_dropped(formula, is_stale):
    book = book_of(CARDS)
    book.active.add_table(Table(displayName="Deck", ref="A1:D3"))
    book.defined_names.add(DefinedName("Best", attr_text="cards!$C$2"))
    book.defined_names.add(DefinedName("Worst", attr_text="cards!$C$3"))
    sums = book.create_sheet("sums")
    sums["B1"], sums["A3"] = "=cards!C2", f"={formula}"
    save(book)
    written = write([ASH], add_cards="deck.xlsx")
    assert values("edited.xlsx", "sums")[2][0] == f"={formula}"
    assert values("edited.xlsx", "sums", data_only=True)[2][0] == (None if is_stale else 2)
    assert "simkit can read it as it is" in written.notes[0]
    assert played(written)["Ash"].points == 5


def test_a_formula_that_simkit_reads_stays_readable_or_must_be_saved():
    save(book_of([CARDS[0], ["Ash", "R", 3, "=C2-1"], ["Birch", "Y", 4, "=1+1"]]))
    written = write([Change("Birch", "points", 4, 6)], add_cards="deck.xlsx")
    assert (written.notes, played(written)["Birch"].spores) == ([], 2)

    written = write([ASH], add_cards="deck.xlsx", out="v2.xlsx")
    assert "Open it in a spreadsheet and save it" in written.notes[0]
    with pytest.raises(simkit.BadInput, match="no saved result"):
        played(written)
    save(load_workbook("v2.xlsx"), "v2.xlsx", [(b"C2-1</f><v>2", b"C2-1</f><v>4")])
    assert (played(written)["Ash"].points, played(written)["Ash"].spores) == (5, 2)


def test_a_changed_formula_is_reported_and_those_that_shared_it_keep_theirs():
    book = book_of([CARDS[0], ["Ash", "R", "=D2+1", 1], ["Birch", "Y", "=D3+1", 1]])
    first = (b"<f>D2+1</f>", b'<f t="shared" ref="C2:C3" si="0">D2+1</f>')
    save(book, replace=[first, (b"<f>D3+1</f>", b'<f t="shared" si="0"/>')])
    written = write([Change("Ash", "points", 2, 5)], add_cards="deck.xlsx")
    assert [row[2] for row in values("edited.xlsx")] == ["points", 5, "=D3+1"]
    assert values("edited.xlsx", "simkit changes")[1][3] == "2, from the formula =D2+1"
    assert "1 formula, in C2" in written.notes[0]
    assert played(written)["Birch"].points == 2


@pytest.mark.parametrize(
    ("first", "copied_down"),
    [
        ("D2+calc!Bonus", "D3+calc!Bonus"),
        ("SUM(E2:INDEX(E:E,$F$1))", "SUM(E3:INDEX(E:E,$F$1))"),
        ("SUM(INDEX(E$1:E2,1):E2,2:2)", "SUM(INDEX(E$1:E3,1):E3,3:3)"),
        ("'Q1 A2'!A2+LOG10(D2)+ZZZ1+Bonus_A2+1E2", "'Q1 A2'!A3+LOG10(D3)+ZZZ1+Bonus_A2+1E2"),
        ('LEN("D2 ""D2")+Deck[[#This Row],[D2]]*D2', 'LEN("D2 ""D2")+Deck[[#This Row],[D2]]*D3'),
    ],
)
def test_a_shared_formula_is_spelt_out_as_a_spreadsheet_would_copy_it(first, copied_down):
    book = book_of([CARDS[0], ["Ash", "R", "=X1", 1], ["Birch", "Y", "=X2", 1]])
    shared = (b"<f>X1</f>", f'<f t="shared" ref="C2:C3" si="0">{first}</f>'.encode())
    save(book, replace=[shared, (b"<f>X2</f>", b'<f t="shared" si="0"/>')])
    write([Change("Ash", "points", 2, 5)], add_cards="deck.xlsx")
    assert [row[2] for row in values("edited.xlsx")] == ["points", 5, f"={copied_down}"]


@pytest.mark.filterwarnings("ignore:Workbook contains no default style")
@pytest.mark.parametrize("style", ['s=""', 's="7"', ""])
@pytest.mark.parametrize("lists", ["", '<fills count="0"/><cellXfs count="0"/><dxfs/>'])
def test_a_workbook_with_no_styles_gets_its_marks(style, lists):
    book = book_of(CARDS)
    save(book)
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    bare = f'<styleSheet xmlns="{namespace}">{lists}</styleSheet>'.encode()
    cell = (b'<c r="C2"', f'<c r="C2" {style}'.encode())
    save(book, replace=[(parts_of("deck.xlsx")["xl/styles.xml"], bare), cell])
    assert played(write([ASH], add_cards="deck.xlsx"))["Ash"].points == 5
    tab = load_workbook("edited.xlsx")["cards"]
    assert (tab["C2"].border.left.style, tab["C2"].fill.fgColor.rgb) == ("medium", "FFFFF2A8")
    assert (tab["C3"].border.left, tab["C3"].fill.patternType) == (None, None)
    order = re.findall(rb"<(fonts|fills|borders|cellXfs)", parts_of("edited.xlsx")["xl/styles.xml"])
    assert order == [b"fonts", b"fills", b"borders", b"cellXfs"]


@pytest.mark.parametrize("emoji", ["_xD83C__xDF44_", "\N{MUSHROOM}"])
def test_a_tab_may_have_an_emoji_in_its_name(emoji):
    book = book_of(CARDS)
    book.active.title = f"Deck {emoji}"
    book.create_sheet("sums")["A1"] = f"='Deck {emoji}'!C2"
    save(book)
    assert played(write([ASH], add_cards="deck.xlsx"))["Ash"].points == 5
    assert values("edited.xlsx", "simkit changes")[1][0] == "Deck \N{MUSHROOM}!C2"
    assert load_workbook("edited.xlsx", data_only=True)["sums"]["A1"].value is None


@pytest.mark.parametrize(("name", "points"), [("Ash", [5, 3]), ("Birch", [3, 5])])
def test_a_merged_cell_changes_for_one_card_only(name, points):
    book = book_of(CARDS)
    book.active.merge_cells("C2:C4")
    save(book)
    written = write([Change(name, "points", 3, 5)], add_cards="deck.xlsx")
    assert [row[2] for row in values("edited.xlsx")[1:3]] == points
    assert "C2:C4 is split" in written.notes[0]
    assert [played(written)[card].points for card in ("Ash", "Birch")] == points


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_new_level_goes_below_a_total_and_is_played_with_the_other_rules(suffix):
    header = ["Stufe", "Karte", "Erkunden", "Aktionen", "Rabatt", "Sporen", "Schritte", "Ziel"]
    rows = [header, *(["grün", n, 1, 3, 0, 2, 2, "Insekt"] for n in (1, 2)), ["Summe", 2]]
    if suffix == ".csv":
        Path("bot.csv").write_text("\n".join(";".join(map(str, row)) for row in rows), "cp1252")
    else:
        book = book_of(rows)
        book.active.title = "Automa"
        save(book, "bot.xlsx")
    Path("rules.toml").write_text(f'boards = 2\n[sheets]\nautomata = "bot{suffix}"')
    old = self_play_plan("pilzfest", "random", 1, {"rules": "."}).base.sheets["automata"]
    new = [row.but(level="лёгкий", actions=1) for row in old]
    written = write([], new, "automata", rules=".")
    assert written.figures["flags"] == [
        "--rules",
        ".",
        "--rules",
        f"edited{suffix}",
        "--automata",
        "лёгкий",
    ]
    assert list(played(written, "automata").values()) == [*old, *new]
    if suffix == ".csv":
        lines = Path("edited.csv").read_text("utf-8-sig").split("\n")
        assert lines[3:] == ["Summe;2", *(f"лёгкий;{n};1;1;0;2;2;insect" for n in (1, 2))]
        assert "saved as UTF-8" in written.notes[0]
    else:
        assert values("edited.xlsx", "Automa")[5] == ["лёгкий", 2, 1, 1, 0, 2, 2, "insect"]


def test_a_rule_that_overrules_a_changed_cell_is_named_and_the_flags_undo_it():
    simkit.init("pilzfest", "mine")
    book = load_workbook("mine/pilzfest.xlsx")
    book["rules"].append(["cards.candlesnuff.points", 9])
    book.save("mine/pilzfest.xlsx")
    written = write([Change("Candlesnuff", "points", 9, 4)], rules="mine")
    assert written.figures["flags"] == [
        "--rules",
        "edited.xlsx",
        "--set",
        "cards.Candlesnuff.points=4",
    ]
    assert "needs --set to give Candlesnuff" in written.notes[0]

    written = write([Change("Grey Oyster", "points", 2, 4)], rules="mine", out="cards.csv")
    assert "only the numbers and text of that one tab" in written.notes[0]
    assert "stand-ins" in Path("cards.csv").read_text("utf-8").splitlines()[0]
    assert [played(written)[name].points for name in ("Grey Oyster", "Candlesnuff")] == [4, 9]


def test_a_csv_file_can_come_back_as_a_workbook():
    Path("new.csv").write_text("Autumn\nname;cost;points;spores;art\nAsh;R;3;2;=007\n")
    write([ASH], add_cards="new.csv", out="new.xlsx")
    assert values("new.xlsx", data_only=True)[2] == ["Ash", "R", 5, 2, "=007"]
    assert values("new.xlsx", "simkit changes")[1][5] == "Ash is too weak."


def test_the_sheet_of_a_users_own_game_is_copied(cli):
    assert cli("init", "--new-game", "posy", "--like", "draft").status == 0
    [sheet] = Path().rglob("cards.csv")
    original = "Flowers\n" + sheet.read_text().replace(",", ";").replace("; ", ", ")
    sheet.write_text(original)
    game = str(sheet.with_name("game.py"))
    written = write([Change("Peony", "points", 3, 4)], game=game)
    assert Path("edited.csv").read_text() == original.replace("Peony;8;3", "Peony;8;4")
    assert played(written, game=game)["Peony"].points == 4


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_every_row_of_a_card_changes_if_it_has_a_row_for_each_copy(suffix):
    Path("new.csv").write_text(f"{HEADER}Ash,R,3,2\nBirch,Y,4,1\nAsh,R,3,2\nBirch,Y,4,1\n")
    written = write([ASH, Change("Birch", "count", 2, 5)], add_cards="new.csv", out=f"a{suffix}")
    assert written.figures["flags"] == ["--add-cards", f"a{suffix}"]
    deck = played(written)
    assert [(deck[name].points, deck[name].count) for name in ("Ash", "Birch")] == [(5, 2), (4, 5)]


def test_a_sheet_with_no_names_is_edited_in_place():
    Path("new.csv").write_text("cost,points,spores\nR,3,2\nY,4,1\n")
    written = write([Change("Row 3", "points", 4, 6)], add_cards="new.csv")
    assert Path("edited.csv").read_text() == "cost,points,spores\nR,3,2\nY,6,1\n"
    assert written.figures["flags"] == ["--add-cards", "edited.csv"]


def test_a_file_that_was_edited_during_the_search_is_not_copied():
    Path("new.csv").write_text(f"{HEADER}Ash,R,3,2\n")
    options = {"add_cards": "new.csv"}
    plan = self_play_plan("pilzfest", "random", 1, options)
    Path("new.csv").write_text(f"{HEADER}Birch,Y,4,1\n")
    written = write_edited(plan, edits_in(options), "cards", [ASH], command="x")
    assert "have changed since the games began" in written.notes[0]
    deck = played(written)
    assert (deck["Ash"].points, "Birch" in deck) == (5, False)


def test_macros_are_kept_and_excels_list_of_formulas_never_names_a_plain_cell():
    link = (
        b'<Relationship Id="rId9" Target="calcChain.xml" Type="http://schemas.openxmlformats.org/'
        b'officeDocument/2006/relationships/calcChain"/>'
    )
    theme = b'<Relationship Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/theme"'
    save(book_of([CARDS[0], ["Ash", "R", "=1+1", 1]]), "deck.xlsm", [(theme, link + theme)])
    with ZipFile("deck.xlsm", "a") as archive:
        archive.writestr("xl/calcChain.xml", '<calcChain><c r="C2" i="1"/></calcChain>')
        archive.writestr("xl/vbaProject.bin", b"macro")
    write([Change("Ash", "points", 2, 5)], add_cards="deck.xlsm")
    parts = parts_of("edited.xlsm")
    assert parts["xl/vbaProject.bin"] == b"macro"
    assert not [name for name, part in parts.items() if b"calcChain" in name.encode() + part]


def test_a_strict_workbook_stays_strict():
    usual, strict = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    names = [b"spreadsheetml/2006/main", b"officeDocument/2006/relationships"]
    save(book_of(CARDS), replace=[(usual + n, strict + n.replace(b"2006/", b"")) for n in names])
    assert played(write([ASH], add_cards="deck.xlsx"))["Ash"].points == 5
    assert not any(
        usual + name in part for name in names for part in parts_of("edited.xlsx").values()
    )
