import re

import pytest
from browsing import NASTY

import simkit

pytestmark = pytest.mark.usefixtures("cli")


def is_in_view(locator):
    box = locator.bounding_box()
    return bool(box) and box["y"] >= 0 and box["y"] + box["height"] <= 800


def test_a_replay_of_fungi_from_set_up_to_result(visit):
    odd = {"cards.honey_fungus.name": NASTY}
    run = simkit.run("fungi", ["master", "greedy"], games=1, set=odd, name=NASTY, jobs=1)
    log = run.stored.query("FROM actions WHERE game_no = 1 ORDER BY step").to_dicts()
    page = visit(run.replay_page(1, "game.html"))
    assert NASTY in page.inner_text("h1")
    assert page.locator("#middle .row").first.locator(".card").count() == 8
    assert page.locator(".changed").count() == 0

    page.click("#turn-on")
    assert page.inner_text(".did").startswith(f"Seat 1 takes {log[0]['card']} from")
    assert re.search(r" decays\.$", page.inner_text(".then"))
    # One card was taken and one decayed, so the forest has two new ones and the decay pile one.
    assert page.locator("#middle .card.changed").count() == 3
    assert not page.is_visible(".why")
    page.check("#reasons")
    assert "Its second choice is to " in page.inner_text(".why")
    for key, title in [("ArrowRight", "Turn 2"), ("ArrowLeft", "Turn 1"), ("Home", "Set-up")]:
        page.keyboard.press(key)
        assert page.inner_text("#told h2").startswith(title)

    moment = page.locator(".moment").first
    turn, chance = re.search(r"(Turn \d+)\. .* to (\d+%)", moment.inner_text()).groups()
    moment.click()
    assert page.inner_text("#told h2").startswith(f"{turn} ")
    assert chance in page.inner_text(".legend")
    page.click("#first")
    page.locator("#chart circle.letter").first.click(force=True)
    assert page.inner_text("#told h2").startswith(f"{turn} ")

    page.click("#last")
    best, other = run.results().filter(game_no=1).sort("rank").to_dicts()
    points = f"{best['score'] - other['score']} points, {best['score']} to {other['score']}."
    assert page.inner_text("#result h2") == f"Seat {best['seat']} wins by {points}"
    assert is_in_view(page.locator("#result h2"))
    assert f"Seat {best['seat']} 100%" in page.inner_text(".legend")
    page.locator("#seats summary").first.click()
    page.locator("#middle summary").click()
    assert page.locator(".card", has_text=NASTY).first.locator(".points").inner_text() == "1 point"
    assert page.locator("img").count() == 0


def test_a_turn_of_pilzfest_is_told_whole_and_marks_its_tiles(visit):
    run = simkit.run("pilzfest", games=1, automata="green", set={"boards": 2}, jobs=1)
    log = run.stored.query("FROM actions ORDER BY step")
    fruit = log.filter(action="fruit", seat=1).row(0, named=True)
    steps = log.filter(turn=fruit["turn"], seat=1)
    page = visit(run.replay_page(1, "game.html", explain=True), f"#turn={fruit['turn']}")
    told = page.inner_text("#told")
    assert f"Seat 1 fruits {fruit['card']}." in told
    assert "ends the turn" not in told
    assert "_" not in told
    paid = steps.filter(action="pay_spore")["details"].str.json_path_match("$.tile")
    marked = page.eval_on_selector_all("#board .changed", "all => all.map(t => t.dataset.name)")
    assert {f"tile {tile}" for tile in paid} <= set(marked)
    assert len(marked) < 12

    row = next(row for row in run.stored.plan.base.sheets["cards"] if row.name == fruit["card"])
    card = page.locator("#seats .card.changed", has_text=row.name)
    assert card.locator(".symbol").all_inner_texts() == row.cost.split()
    assert card.locator(".points").inner_text() == f"{row.points} points"
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert is_in_view(page.locator("#scores"))
    assert is_in_view(page.locator("#turn-on"))
    assert "Stand-ins" in page.inner_text("#notices")

    page.click("#turn-back")
    for done in range(1, len(steps) + 1):
        page.click("#step-on")
        assert page.locator(".did").count() == done
    assert page.inner_text(".current .did") == "Seat 1 ends the turn."
    page.keyboard.press("End")
    assert "the end token, which is worth 2 points" in page.inner_text("#result")


def test_a_starter_shows_its_cards_and_its_points(cli, visit):
    cli("init", "--new-game", "towns", "--like", "deck-builder")
    run = simkit.run("towns", games=1, jobs=1)
    page = visit(run.replay_page(1, "game.html"))
    ducat = page.locator("#middle .card", has_text="Ducat")
    assert ducat.inner_text().splitlines()[:3] == ["Ducat", "cost 6", "coins 3"]
    assert page.locator("#tabs button").all_inner_texts() == ["Points"]
    page.click("#last")
    for score, standing in zip(
        run.results().sort("rank")["score"], page.locator(".standings > div").all(), strict=True
    ):
        assert sum(map(int, standing.locator(".part :last-child").all_inner_texts())) == score
        assert "Buy Palace" in standing.inner_text()


def test_a_card_that_is_drawn_as_its_namesake_leaves_is_marked_as_new(cli, visit):
    cli("init", "--new-game", "towns", "--like", "deck-builder")
    page = visit(simkit.run("towns", games=1, jobs=1).replay_page(1, "game.html"), "#turn=1")
    # Seven of the ten cards are Pennies, so both hands of five have some.
    flags = page.locator(".seat.active .area.hand .card").evaluate_all(
        "cards => cards.map(card => card.querySelector('.flag')?.textContent)"
    )
    assert set(flags) == {"new"}


def test_an_empty_hand_is_said_to_be_empty(cli, visit):
    cli("init", "--new-game", "whist", "--like", "tricks")
    page = visit(simkit.run("whist", games=1, jobs=1).replay_page(1, "game.html"))
    page.click("#last")
    assert set(page.locator("#scores .hand").all_text_contents()) == {"no cards in hand"}
