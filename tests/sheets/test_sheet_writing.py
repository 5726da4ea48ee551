from typing import Literal

import pytest
from openpyxl import load_workbook
from sheets import read_sheet

from simkit.engine.rule_set import NamedRow
from simkit.errors import BadInput
from simkit.sheets.writing import write_sheet

NAMES = ["=1+1", "+y", "-x", "@x", "'=1", "'tis", "#N/A", "007", 'a, "b"; c', "Röhrling", "a\x1bb"]


class Spell(NamedRow):
    """A row that declares nothing but its columns."""

    school: Literal["fire", "ice"] = "fire"
    instant: bool = False
    count: int = 1


ROWS = [Spell(name=f"{name}{at or ''}", instant=at % 2) for at, name in enumerate(NAMES)]


@pytest.mark.parametrize("note", ["", "=name, count; school\nand more"])
@pytest.mark.parametrize("name", ["a.csv", "a.XLSX"])
def test_a_sheet_reads_back_equal(tmp_path, name, note):
    write_sheet("spells", ROWS, tmp_path / name, note)
    assert read_sheet(tmp_path / name, Spell) == ROWS


def test_text_is_never_a_formula(tmp_path):
    for name in ("a.csv", "a.xlsx"):
        write_sheet("spells", ROWS, tmp_path / name, "Mine")
    lines = (tmp_path / "a.csv").read_text("utf-8-sig").splitlines()
    assert lines[:3] == ["Mine", "name,school,instant,count", "'=1+1,fire,False,1"]
    cell = load_workbook(tmp_path / "a.xlsx")["spells"]["A3"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_row_that_declares_nothing_has_words_totals_and_drop_downs():
    row = Spell(name="Frost", school="ice", count=3)
    assert row.in_words() == "school ice, count 3"
    assert Spell.totals([row, ROWS[0]]) == {"rows": 2, "copies": 4}
    assert Spell.drop_downs() == {"school": ("fire", "ice")}


@pytest.mark.parametrize(
    ("name", "message"),
    [("a.ods", "end in .csv or .xlsx"), ("old.csv", "already there"), ("no/a.csv", "no folder")],
)
def test_a_bad_place_is_refused(tmp_path, name, message):
    (tmp_path / "old.csv").write_text("mine")
    with pytest.raises(BadInput, match=message):
        write_sheet("spells", ROWS, tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
