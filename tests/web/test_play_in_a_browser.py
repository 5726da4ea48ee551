import re
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from brawl import Brawl
from browsing import NASTY, watched_page
from hanabi import Hanabi
from raids import Raids
from seated import served
from standard_games import DuelTable, duel_with

import simkit
from simkit import kit
from simkit.web.replay import costly_moves


@pytest.fixture(autouse=True)
def quick_review(cli, monkeypatch):
    monkeypatch.setattr(costly_moves, "SECONDS_FOR_EACH", 0)


@contextmanager
def seated(browser, width, *arguments, **options):
    with (
        served(*arguments, seed=1, **options) as address,
        watched_page(browser, width, False) as page,
    ):
        page.goto(address)
        yield wait(page)


def wait(page):
    page.wait_for_selector("body[aria-busy=false]")
    return page


def click(page, selector):
    page.locator(selector).first.click()
    wait(page)


def assert_shown_as_stored(page):
    [game] = simkit.Store().people().to_dicts()
    own = page.locator(".standings .heading", has_text="You")
    assert own.locator("b").inner_text() == str(game["score"])
    assert ("You win" in page.inner_text("#result h2")) == (game["win_share"] == 1)
    return game


def test_a_whole_game_of_fungi_by_clicking_cards(browser):
    odd = {"cards.honey_fungus.name": NASTY}
    with seated(browser, 1280, "fungi", set=odd, person=NASTY) as page:
        assert page.is_disabled("#take-back")
        assert NASTY in page.inner_text("#seats h2")
        assert page.locator(".seat").last.locator(".back").count() == 1
        start = page.inner_text("#middle")
        second = "#middle .place:nth-child(2) .card"
        name = page.inner_text(f"{second} .name")
        click(page, second)
        if page.is_visible("#choices .others"):  # there are other kinds of move, so it asks first
            click(page, second)
        assert f"You take {name} from" in page.inner_text("#told")
        moved = page.inner_text("main")
        page.reload()
        assert wait(page).inner_text("main") == moved
        click(page, "#take-back")
        assert page.inner_text("#middle") == start
        click(page, "#hint")
        assert page.inner_text("#advice").startswith("The bot master would take ")
        click(page, ".choice.hinted")
        while not page.is_visible("#result"):
            has_card = page.locator(".card.clickable").count() and not page.is_visible(".others")
            click(page, ".card.clickable" if has_card else "#choices .choice")
        game = assert_shown_as_stored(page)
        assert (game["person"], game["hints"], game["take_backs"]) == (NASTY, 1, 1)
        assert (page.locator(".back").count(), page.locator("img").count()) == (0, 0)
        assert NASTY in page.text_content("#middle")

        # Always taking the first card is poor play.
        worst = page.locator("#costly .moment").first
        turn = int(worst.inner_text().split()[1])
        moves = re.search(r"You (.*)\. It was better to (.*)\.", worst.inner_text())
        worst.click()
        for kind, words in zip(("chosen", "better"), moves.groups(), strict=True):
            assert page.inner_text(f"#told .{kind}").lower() == f"{kind}: {words}.".lower()
            assert page.locator(f".card.{kind}").count() > 0
        page.click("#step-on")
        assert page.inner_text("#told h2") == f"Turn {turn} You"
        with page.expect_navigation():
            page.click("#new-game")
        assert wait(page).inner_text("#subtitle") == "you are in seat 2 of 2"


def test_a_whole_game_of_pilzfest_against_the_automata(browser):
    with seated(browser, 1280, "pilzfest", automata="green", set={"boards": 1}) as page:
        assert "Stand-ins" in page.inner_text("#notices")
        tile = page.locator("#board .clickable").last
        number = tile.get_attribute("aria-label").split()[-1]
        tile.press("Enter")
        assert f"You place the mother on tile {number}." in wait(page).text_content("#told")
        page.get_by_role("button", name="Explore", exact=True).click()
        click(wait(page), "#board .empty")
        assert "It is tile 13" in page.inner_text("#told")
        while not page.is_visible("#result"):
            click(page, "#hint")
            if page.locator("#board .hinted").count() and "Pay" in page.inner_text("#prompt"):
                click(page, "#board .hinted")
            else:
                click(page, ".choice.hinted")
        assert assert_shown_as_stored(page)["level"] == "green"
        assert "end token" in page.inner_text("#result")
        assert page.locator("#chart > svg polyline").count() == 2


def test_a_whole_game_of_a_starter_on_a_phone(cli, browser):
    cli("init", "--new-game", "flowers", "--like", "draft")
    with seated(browser, 390, "flowers", set={"rounds": 1}) as page:
        for pick in range(1, 7):
            name = page.inner_text(".card.clickable .name")
            click(page, ".card.clickable")
            if pick < 6:  # the last card needs no choice
                assert f"You pick {name}." in page.inner_text("#told")
                assert "Seat 2 chooses in secret." in page.inner_text("#told")
                assert page.locator("#prompt").bounding_box()["y"] < 800
        assert assert_shown_as_stored(page)["players"] == 3


def test_the_page_outlives_its_server_and_another_page_cannot_use_it(browser):
    page = browser.new_page()
    with served("fungi") as address:
        page.goto(address)
        click(wait(page), "#choices .choice")
        shown = page.inner_text("main")
    page.route("**/hint", lambda route: route.abort())
    click(page, "#hint")
    assert "simkit play is not running" in page.inner_text("#trouble")
    with served("fungi", port=urlsplit(address).port) as address:
        page.goto(address)
        assert wait(page).inner_text("main") == shown
        Path("other.html").write_text(f'<a href="{address}state">Look</a>')
        page.goto(Path("other.html").resolve().as_uri())
        with page.expect_response(f"{address}state") as answer:
            page.click("a")
        assert answer.value.status == 403
    page.close()


def test_a_tab_from_an_earlier_server_makes_no_move_in_the_next_ones_game(browser):
    page = browser.new_page()
    with served("fungi", seed=1) as address:
        page.goto(address)
        wait(page)
    with served("fungi", seed=2, port=urlsplit(address).port) as later:
        click(page, "#choices .choice")
        assert "This is not the address of the game" in page.inner_text("#trouble")
        page.goto(later)
        assert wait(page).is_disabled("#take-back")
    page.close()


def test_a_double_click_makes_one_move_however_quick_the_answer(browser):
    def double_click(selector):
        page.locator(selector).first.hover()
        for count in (1, 2):
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            wait(page)
        return page.text_content("#told").count("You take")

    with seated(browser, 1280, "fungi") as page:
        assert [double_click("#choices .choice") for _ in range(2)] == [1, 2]
        assert double_click("#take-back") == 1


@pytest.mark.filterwarnings("ignore:Your finished game is kept")
def test_the_page_says_why_a_game_is_not_stored_and_tries_again(cli, browser):
    cli("init", "--new-game", "flowers", "--like", "draft")
    with seated(browser, 1280, "flowers", set={"rounds": 1, "hand_size": 3}) as page:
        Path("simkit.duckdb").write_text("in the way")
        while page.is_visible("#choices .choice"):
            click(page, "#choices .choice")
        assert "is not a simkit database" in page.inner_text("#trouble")
        assert page.is_disabled("#new-game")
        Path("simkit.duckdb").unlink()
        page.wait_for_selector("#result")
        assert not page.is_visible("#trouble")
        assert_shown_as_stored(page)


def test_a_question_is_answered_by_clicking_one_copy_of_a_card(browser):
    with seated(browser, 1280, Brawl, "random", seat=1) as page:
        click(page, "#choices button:text-is('Storm')")
        assert page.inner_text("#prompt") == "You may hurt up to 2 times."
        assert page.locator(".card.clickable").count() == 6  # and not the Wolf in the hand
        page.locator(".seat").nth(1).locator(".card.clickable").nth(1).click()
        click(page, "#choices button:text-is('Hurt Wolf in seat 2\\'s field, copy 2')")
        assert "damage 1" in page.locator(".seat").nth(1).inner_text()
        click(page, "#choices button:text-is('Choose not to hurt any more')")
        assert "You choose not to hurt any more" in page.inner_text("#told")


def test_a_hint_is_shown_under_the_cards_and_a_hidden_card_is_played_by_a_click(browser):
    with seated(browser, 1280, Hanabi, "random", seat=1) as page:
        own, partner = page.locator(".seat").nth(0), page.locator(".seat").nth(1)
        assert own.locator(".card .name").all_inner_texts() == ["?"] * 5
        rank = partner.locator(".card .name").first.inner_text()[-1]
        button = page.locator("#choices button", has_text=f"to seat 2, rank {rank}")
        button.dispatch_event("click")
        assert f"#1: rank {rank}" in wait(page).inner_text("#seats")
        own.locator(".card").nth(2).click()
        click(page, "#choices button:text-is('Play (place 3)')")
        assert "You play (place 3)" in page.inner_text("#told")


def test_questions_are_answered_with_cards_and_words_also_out_of_turn(browser):
    prompts = set()
    Path("briber.toml").write_text('[lists]\nbribe = ["any if turn = 1"]\nraid = ["any"]', "utf-8")
    with seated(browser, 1280, Raids, "briber.toml", seat=2) as page:
        while page.is_visible("#choices button"):
            prompts.add(page.inner_text("#prompt"))
            swap = "#choices button:text-is('Swap')"
            click(page, swap if page.is_visible(swap) else "#choices button >> nth=-1")
        assert_shown_as_stored(page)
    expected = ["must discard 2 cards", "must discard 1 more card", "must answer"]
    assert {f"You {each}." for each in [*expected, "may discard any number of cards"]} <= prompts


class OneTurnEach(DuelTable):
    """Seat 1 holds the cards that ask, and seat 2 can only play a Wolf."""

    def set_up(self):
        for name in ("New", "New2", "New3"):
            self.hand[0].add(name)
        self.hand[1].add("Wolf")
        self.deck[0].fill()
        self.deck[0].shuffle()

    def legal_moves(self):
        cards = [card for card in self.hand[self.seat] if card != "New3"]
        return [(self.play, card) for card in cards] or [self.rest]

    @kit.move
    def rest(self):
        if self.seat == 0:
            self.end_turn()
        else:
            self.end_game()


def test_the_questions_of_card_text_are_answered(browser):
    game = duel_with(
        "Choose one: +1 life, or +1 mana. You may pay 1 mana to deal 1 damage to any target.",
        "Look at the top 4 cards of your deck, and put them back in any order.",
        "When a rival plays a card, you may play this to cancel it.",
        table=OneTurnEach,
    )
    with seated(browser, 1280, game, "random", seat=1) as page:
        while page.is_visible("#choices button"):
            click(page, "#choices button:not(:has-text('not to'))")
        assert_shown_as_stored(page)
    made = simkit.Store().sql("SELECT DISTINCT action FROM actions WHERE seat = 1")["action"]
    assert {"choose", "accept", "target", "put", "reply"} <= set(made)
