import pytest
from browsing import NASTY

import simkit


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    odd = {"cards.morel.name": NASTY}
    return simkit.run("fungi", games=500, set=odd, jobs=1, db=folder / "odd.duckdb").report(folder)


def test_the_report_shows_its_charts_sorts_its_tables_and_opens_them_for_print(report, visit):
    page = visit(report)
    assert page.locator("h2").first.inner_text() == "Memo"
    widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert len(widths) == len([*report.parent.glob("*.png")])
    assert min(widths) > 600

    table = page.locator("table").first

    def column(number):
        return table.locator(f"td:nth-child({number})").all_inner_texts()

    assert NASTY in column(1)
    for descending in (True, False):
        table.get_by_role("button", name="Excess").click()
        excesses = [float(cell.split()[0]) for cell in column(3)[:9]]
        assert excesses == sorted(excesses, reverse=descending)
        assert set(column(3)[9:]) == {"-"}
    table.get_by_role("button", name="Card").click()
    assert column(1)[1:4] == ["Basket", "Birch Bolete", "Butter"]

    page.locator("summary").first.click()
    assert page.pdf().startswith(b"%PDF")
    assert page.locator("details:not([open])").count() == 0
