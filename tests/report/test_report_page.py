"""The report's page, in a real browser."""

import csv
import io
import re
from importlib.resources import files

import pytest
from browsing import NASTY, watched_page
from playwright.sync_api import expect
from pypdf import PdfReader

import simkit

SHIITAKE = "椎茸しいたけ"
OPEN_ALL = "document.querySelectorAll('details').forEach(details => details.open = true)"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Fungi with odd names and one card far too good, and Pilzfest for its long tables."""
    folder = tmp_path_factory.mktemp("report")
    odd = {"cards.morel.name": NASTY, "cards.porcini.points": 20, "cards.shiitake.name": SHIITAKE}
    options = {"jobs": 1, "db": folder / "odd.duckdb"}
    simkit.run("fungi", games=1500, set=odd, name=NASTY, **options)
    simkit.run("pilzfest", games=10, **options)
    return simkit.Store(options["db"]).report([1, 2], folder)


@pytest.fixture
def page(browser, report, request):
    with watched_page(browser, getattr(request, "param", 1280), offline=True) as page:
        page.goto(report.as_uri())
        yield page


def names_in(cards):
    return cards.locator(".card:visible .name").all_inner_texts()


def test_the_first_screen_says_what_to_change_and_leads_to_the_card(page):
    answers = page.locator("#opening .answers")
    assert len(answers.inner_text().split()) + len(page.inner_text("h1").split()) <= 250
    assert page.locator("#opening svg").count() == 1
    assert page.locator("#opening").bounding_box()["height"] < 800
    page.get_by_label("Search").first.fill("basket")
    answers.get_by_role("link", name="Porcini is too strong").click()
    card = page.locator(".card[open]")
    card.wait_for()
    assert "points 20" in card.locator(".printed").inner_text()
    assert "simkit replay 1 " in card.inner_text()
    page.wait_for_function("document.querySelector('.card[open]').getBoundingClientRect().y < 800")
    assert page.evaluate(
        "[...document.links].every(link => document.getElementById(link.hash.slice(1)))"
    )


def test_cards_are_searched_filtered_and_sorted_by_keyboard(page):
    fungi, pilzfest = page.locator(".card-list").all()
    pilzfest.get_by_label("Search").focus()
    page.keyboard.type("ADD SPORES oyster\n")
    assert names_in(pilzfest) == ["Grey Oyster"]
    assert pilzfest.get_by_role("status").inner_text().startswith("1 of ")
    for _ in range(4):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert "cost G/B" in page.inner_text(".card[open]")

    fungi.get_by_label("Sort by").select_option("Printed points")
    assert names_in(fungi)[:2] == ["Porcini", NASTY]  # 20 and 6, which as text sort the other way
    fungi.get_by_label("Sort by").select_option("Name")
    assert names_in(fungi)[:4] == [NASTY, "Basket", "Birch Bolete", "Butter"]
    fungi.get_by_label("Reversed").press("Space")
    assert names_in(fungi)[:2] == [SHIITAKE, "Tree Ear"]
    fungi.get_by_role("combobox", name="Show").first.select_option("strong")
    assert names_in(fungi) == ["Porcini"]


def test_a_search_finds_a_name_as_a_phone_types_it_and_a_number_in_its_own_column(page):
    fungi = page.locator(".card-list").first
    for typed, found in (
        ("Lawyer\u2019s", "Lawyer's Wig"),
        ("lawyers wig", "Lawyer's Wig"),
        ("points 4", "Chanterelle"),  # other cards have 4 copies
        ("4 points", "Chanterelle"),
    ):
        fungi.get_by_label("Search").fill(typed)
        assert names_in(fungi) == [found]


def test_a_search_for_a_number_gives_the_cards_with_just_that_number(page):
    rows = list(csv.DictReader((files("simkit.configs") / "pilzfest/cards.csv").open()))
    pilzfest = page.locator(".card-list").last
    for typed, fits in (
        ("points 1", lambda row: row["points"] == "1"),
        ("cost 3", lambda row: len(row["cost"].split()) == 3),
        ("cost: 3, 4 points", lambda row: (len(row["cost"].split()), row["points"]) == (3, "4")),
        ("spores 2", lambda row: row["spores"] == "2"),
        ("add spores 2", lambda row: "add_spores 2" in row["effect"]),
        ("explore 2 points 3", lambda row: "explore 2" in row["effect"] and row["points"] == "3"),
        ("oyster cost 2", lambda row: "Oyster" in row["name"] and len(row["cost"].split()) == 2),
    ):
        pilzfest.get_by_label("Search").fill(typed)
        assert set(names_in(pilzfest)) == {row["name"] for row in rows if fits(row)}, typed


def test_back_brings_back_the_filter_and_a_sort_shows_its_figure(page):
    fungi = page.locator(".card-list").first
    fungi.get_by_label("Sort by").select_option("How often it is taken")
    figures = " ".join(fungi.locator(".sorted").all_inner_texts())
    shares = [int(share) for share in re.findall(r"How often it is taken: (\d+)%", figures)]
    assert len(set(shares)) > 5
    assert shares == sorted(shares, reverse=True)
    fungi.get_by_label("Search").fill("basket")
    for leave in (
        page.locator("#opening .changes a").first.click,
        lambda: page.goto("about:blank"),
    ):
        leave()
        page.go_back()
        expect(fungi.locator(".card:visible .name")).to_have_text(["Basket"])
        assert fungi.get_by_label("Sort by").input_value() == "How often it is taken"


@pytest.mark.parametrize("page", [1280, 390], indirect=True)
def test_a_table_is_sorted_by_its_headings(page):
    page.get_by_text("Table: Verdicts with 2 players").first.press("Enter")
    table = page.locator("table").first
    for descending in (True, False):
        table.get_by_role("button", name="Excess").press("Enter")
        cells = table.locator("td[data-label=Excess]").all_inner_texts()
        excesses = [float(cell) for cell in cells[:9]]
        assert excesses == sorted(excesses, reverse=descending)
        assert set(cells[9:]) == {"-"}
    assert NASTY in table.locator("td[data-label=Card]").all_inner_texts()


@pytest.mark.parametrize("page", [390], indirect=True)
def test_nothing_is_cut_off_on_a_phone(page):
    page.evaluate(OPEN_ALL)
    assert page.locator("td:visible").count() == page.locator("td").count() > 500
    sticking_out = page.evaluate(
        """[...document.querySelectorAll("td, th, svg, .scroll, .card *, form *")]
            .filter(each => each.getBoundingClientRect().right > 390
                || each.matches("td, .scroll") && each.scrollWidth > each.clientWidth + 1)
            .map(each => each.outerHTML.slice(0, 80))"""
    )
    assert sticking_out == []
    figure = page.locator("td[data-label=Excess]").first
    assert figure.evaluate("cell => getComputedStyle(cell, '::before').content") == '"Excess"'


def test_every_printed_page_has_its_game_its_section_and_its_tables_headings(page):
    sheets = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages]
    names = names_in(page.locator(".card-list").last)
    before_the_list = sheets[: next(n for n, text in enumerate(sheets) if "At work in" in text)]
    # Pilzfest's cards have only the table of their use, which is longer than a page.
    with_rows = [text for text in before_the_list if sum(name in text for name in names) > 8]
    assert len(with_rows) >= 2
    assert all("When, % of game" in " ".join(text.split()) for text in with_rows)
    assert page.locator(".card[open]").count() == 0
    sheets = [" ".join(text.split()) for text in sheets]
    assert all("Balance report: Fungi and Pilzfest" in text for text in sheets[1:])
    of_the_list = [text for text in sheets if any(f"{name} " in text for name in names)][-3:]
    assert all("Every card · Pilzfest" in text for text in of_the_list)


def test_names_in_charts_are_text(page):
    chart = page.locator("svg[aria-label*='price curve']").first
    assert SHIITAKE in chart.locator("text").all_text_contents()
    points = [title.rpartition(": ")[0] for title in chart.locator("title").all_text_contents()]
    assert len(points) == 9  # the mushrooms of Fungi
    assert NASTY in points
    assert page.locator("img, svg script").count() == 0
