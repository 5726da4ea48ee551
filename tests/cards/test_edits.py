"""An edit is offered only if it is confirmed, on games in which every card's worth is known."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from card_games import Fighters, Sides
from planted_games import Dealt, Fifth

import simkit
from simkit.cards.edits.check import EditEffect, Figure
from simkit.cards.wording.edits import card_advice
from simkit.cards.wording.section import write_up_verdicts

pytestmark = [pytest.mark.many_games, pytest.mark.usefixtures("cli")]
# In Fighters, a card is fair if its attack or damage is 1 more than its cost.
PLANTED = {"cards.spell_4.damage": 1, "cards.beast_2.attack": 8}


@pytest.fixture(scope="module")
def fighters(tmp_path_factory):
    db = tmp_path_factory.mktemp("edits") / "simkit.duckdb"
    return simkit.judge(Fighters, set=PLANTED, games=14_000, jobs=1, db=db)


def said(found):
    return " ".join(write_up_verdicts(found.plan, found.measured).sections[0].findings)


def opening(found, folder, **options):
    page = simkit.Store(found.run.path).report([], folder, **options)
    [game] = json.loads(page.with_name("report.json").read_text())["opening"]["games"]
    [answer] = [each for each in game["answers"] if each["topic"] == "cards"]
    return " ".join([*answer["cards"].values(), answer["text"]]), page.with_name("report.md")


def test_each_card_gets_the_edit_that_undoes_its_fault_in_a_column_that_its_kind_uses(fighters):
    changes = {(each.row, each.column, each.new) for each in fighters.changes}
    assert changes == {("Beast 2", "attack", 3), ("Spell 4", "damage", 4)}
    assert set(fighters.edits["after_verdict"]) <= {"fair", "unsure"}
    assert "outside the deck's range" not in said(fighters)
    assert simkit.Store(fighters.run.path).runs()["run_id"].to_list() == [fighters.run_id]


def test_what_is_said_of_a_cards_numbers_is_true_of_the_sheet(fighters):
    why = dict(fighters.cards.select("card", "why").rows())
    assert (why.pop("Beast 2"), why.pop("Spell 4")) == (["high attack"], ["low damage"])
    assert not any(why.values())


def test_a_report_by_another_threshold_neither_invents_a_search_nor_edits_a_fair_card(fighters):
    usual, _ = opening(fighters, "usual")
    assert "Beast 2 is too strong: change its attack from 8 to 3 (confirmed)" in usual
    loose, markdown = opening(fighters, "loose", threshold=18)
    assert "Spell 4" not in loose
    assert "its damage from" not in markdown.read_text()


def test_a_report_keeps_the_threshold_of_judge_and_owns_up_if_it_is_given_another():
    found = simkit.judge(Fighters, set=PLANTED, threshold=40, games=1000, jobs=1)
    assert opening(found, "same")[0].startswith("No card is shown to be too strong")
    strict, _ = opening(found, "strict", threshold=2)
    assert (
        "Beast 2 is too strong, but has no edit, as it was not out of line by the threshold"
        in strict
    )


def test_with_too_few_games_to_confirm_an_edit_none_is_offered_or_written():
    found = simkit.judge(Fighters, set=PLANTED, games=700, jobs=1, out="edited.csv")
    assert found.cards.filter(card="Beast 2")["verdict"][0] == "strong"
    assert not any(found.cards["suggestion"])
    assert "It has no edit, as too few games were left to confirm one" in said(found)
    assert not Path("edited.csv").exists()


class FlairCard(Dealt.sheets["cards"]):
    flair: int = 10


class Useless(Dealt):
    """The lever that comes first does nothing."""

    name = title = "useless"

    sheets = {"cards": FlairCard}
    rows = {"cards": [FlairCard(name=f"Card {n}", flair=11 - n) for n in range(12)]}
    levers = {"cards": [simkit.Lever("flair", 0, 30, worth=1.5), simkit.Lever("points", 0, 30)]}


def test_if_an_edit_fails_the_next_is_tried_and_at_last_all_are_told():
    rules = {"secret": 10}
    found = simkit.judge(Useless, "card_0", bot=Fifth, set=rules, games=60_000, jobs=1)
    first, *_, last = found.tried
    assert (first.cells[0].column, first.result) == ("flair", "too little")
    assert (last.cells[0].column, last.result) == ("points", "offered")
    assert last.cells[0].new == pytest.approx(0, abs=3)
    only = simkit.balance(Useless, Fifth, set=rules, columns="flair", games=20_000, jobs=1)
    assert not only.changes
    lines = card_advice(only.judged, only.found)["Card 0"]
    assert len(
        re.findall(r"Changing its flair from 11 to \d+ seemed to do too little", lines)
    ) == len(only.found.tried)


def test_where_nothing_in_range_helps_the_smallest_step_outside_is_offered_and_said():
    found = simkit.judge(Dealt, "card_0", bot=Fifth, set={"secret": 9}, games=50_000, jobs=1)
    [change] = found.changes
    threshold = found.cards["threshold_points"][0]
    # The card is worth 9 points too many, and is fair within the threshold of that.
    assert abs(change.new - (10 - 9)) <= threshold
    assert "outside the deck's range, as like cards have 10 in the column points." in said(found)
    assert "--any-value" not in said(found)


@pytest.mark.parametrize("study", [simkit.judge, simkit.balance])
def test_an_edit_that_makes_the_sides_less_even_is_held_back(study):
    """Reed's head start is what Moss gets from its Runners."""
    rules = {"head_start": 6, "cards.moss_runner.points": 10}
    rules |= {"first": "Reed", "second": "Moss"}
    found = study(Sides, set=rules, games=12_000, jobs=1)
    tried = found.tried if study is simkit.judge else found.found.tried
    [held] = [edit for edit in tried if edit.result == "held back"]
    assert (held.card, found.changes) == ("Moss Runner", [])
    assert abs(held.harm.before - 0.5) + 0.05 < abs(held.harm.after - 0.5)


def test_edits_are_held_back_from_sides_that_were_even():
    """Each of the others has a card that is worth as much as Reed's head start."""
    rules = {"head_start": 3, "cards.moss_runner.points": 6, "cards.flint_runner.points": 6}
    found = simkit.judge(Sides, set=rules, games=12_000, jobs=1)
    assert {edit.card for edit in found.tried if edit.harm} == {"Moss Runner", "Flint Runner"}
    assert not found.changes


def test_an_edit_that_is_not_enough_is_said_to_be_so():
    class Narrow(Fighters):
        levers = {"cards": [simkit.Lever("attack", 6, 12)]}

    found = simkit.judge(Narrow, "beast_2", set={"cards.beast_2.attack": 9}, games=8000, jobs=1)
    assert [change.new for change in found.changes] == [6]
    assert "It is then still strong." in said(found)
    assert "from 9 to 6 (confirmed, but not enough)" in opening(found, "report")[0]


def test_only_the_harmful_one_of_two_edits_is_held_back():
    """Reed is ahead, so a weaker Runner of its own evens the game, and one of Moss's does not."""
    rules = {"head_start": 12, "first": "Reed", "second": "Moss"}
    rules |= {"cards.reed_runner.points": 6, "cards.moss_runner.points": 14}
    found = simkit.judge(Sides, set=rules, games=24_000, jobs=1)
    results = {edit.card: edit.result for edit in found.tried}
    assert results == {"Moss Runner": "held back", "Reed Runner": "offered"}


def effect(before, after, worth_change=None, error=0.005):
    change = after - before
    figures = (
        before,
        after,
        change,
        before + after,
        change if worth_change is None else worth_change,
    )
    return EditEffect(*(Figure(figure, error) for figure in figures), threshold=0.02)


@pytest.mark.parametrize(
    ("measured", "result"),
    [
        (effect(-0.032, 0.083), "too much"),
        (effect(-0.10, 0.04), "too much"),  # nearer, but strong now
        (effect(-0.06, -0.058), "too little"),
        (effect(-0.06, 0.0, error=0.03), "unclear"),
        (effect(-0.06, 0.0, worth_change=0.0), "curve only"),
        (effect(-0.06, -0.03), "confirmed"),
        (effect(-0.06, 0.01), "confirmed"),
    ],
)
def test_a_weak_card_must_end_surely_nearer_and_not_strong(measured, result):
    assert measured.result(measured.before.value) == result


def test_luck_that_both_versions_share_is_taken_out_by_the_verdicts_figure():
    """The two played alike but for 8 wins in 100, on deals that flattered the card by 3."""
    lucky = effect(0.11, 0.03, error=0.02)._replace(
        change=Figure(-0.08, 0), both=Figure(0.14, 0.04)
    )
    assert lucky.given(Figure(0.08, 0)).after == pytest.approx((0, 0), abs=1e-5)


def test_an_edit_must_leave_a_card_nearer_than_its_verdict_had_it():
    assert effect(0.09, 0.042).result(0.039) == "too little"


@pytest.mark.long
def test_nineteen_edits_in_twenty_hold():
    """A point is worth 4.8 wins in 100 here, so an edit holds if it leaves no point over."""
    random = np.random.default_rng(1)
    cards = {row.name: row for row in Fighters.card_sheet}
    held = []
    for seed in range(8):
        faults = dict(zip(random.choice(list(cards), 3, replace=False), (3, -2, 2), strict=True))
        columns = {name: "attack" if "Beast" in name else "damage" for name in faults}
        rules = {
            f"cards.{name}.{column}": getattr(cards[name], column) + faults[name]
            for name, column in columns.items()
        }
        found = simkit.judge(Fighters, set=rules, seed=seed, games=12_000, jobs=1)
        for change in found.changes:
            gain = (change.new - change.old) * (-1 if change.column == "cost" else 1)
            fault = faults.get(change.row, 0)
            held.append(0 <= (fault + gain) * fault < fault**2)
    assert len(held) >= 20
    assert np.mean(held) >= 0.95
