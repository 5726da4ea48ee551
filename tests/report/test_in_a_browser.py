import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import simkit

NASTY = "</script><img src=x onerror=alert(1)>"
BROWSER = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)

pytestmark = pytest.mark.skipif(
    not BROWSER and not os.environ.get("CI"), reason="needs Chromium or Chrome on the PATH"
)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER)


@pytest.fixture(params=[1200, 360], ids=["desktop", "phone"])
def visit(browser, request):
    """Opens a file offline, and afterwards checks that nothing went wrong or stuck out."""
    page = browser.new_page(viewport={"width": request.param, "height": 800}, offline=True)
    trouble = []
    for event in ("pageerror", "dialog", "requestfailed"):
        page.on(event, lambda what: trouble.append(what))

    def open_file(path):
        page.goto(Path(path).resolve().as_uri())
        return page

    yield open_file
    assert page.evaluate("document.documentElement.scrollWidth") <= request.param
    page.close()
    assert trouble == []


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


@pytest.mark.parametrize(("game", "shapes"), [("fungi", 8), ("pilzfest", 12)])
def test_the_replay_steps_from_set_up_to_result(cli, visit, game, shapes):
    cli("run", game, "--games", 1, "--jobs", 1, "--name", NASTY)
    cli("replay", 1, 1, "--out", "game.html", "--explain")
    text = cli("replay", 1, 1).out.splitlines()
    page = visit("game.html")
    assert NASTY in page.locator("h1").inner_text()
    assert page.locator("svg polygon").count() >= shapes
    set_up = page.locator("svg").inner_html()

    page.click("#on")
    first_step = next(line.strip() for line in text if line.startswith("  1 "))
    assert page.inner_text("#lines").startswith(first_step)
    assert "why:" in page.inner_text("#lines")
    assert page.locator("svg").inner_html() != set_up
    page.keyboard.press("ArrowLeft")
    assert page.locator("svg").inner_html() == set_up
    for _ in range(3):
        page.click("#turn")
    assert page.inner_text("#title").startswith(("Turn 2", "Turn 3"))
    page.locator("#step").press("End")
    assert page.inner_text("#lines").splitlines() == text[-2:]
