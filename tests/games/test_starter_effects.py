"""New cards for the starters, each of which is only a new row of its sheet.

The deck-builder here is the starter of release 0.2, an `EffectTable`, as users have copies of it.
"""

import shutil
from pathlib import Path
from random import Random

import any_effects
import pytest
from playing import plan

import simkit
from simkit.engine.chance import Chance
from simkit.engine.log import UNLOGGED
from simkit.engine.view import View
from simkit.kit.conformance import Conformance
from simkit.kit.standard.forms import FORMS


def add_rows(kind, *rows):
    if kind == "deck-builder" and not Path("mine").exists():
        shutil.copytree(Path(any_effects.__file__).with_name("own_words"), "mine")
    elif not Path("mine").exists():
        simkit.init("mine", like=kind)
    with Path("mine/cards.csv").open("a") as sheet:
        sheet.writelines(f"{row}\n" for row in rows)


def started(kind, *rows):
    """The game with more `rows`, its greedy bot and a table."""
    add_rows(kind, *rows)
    made = plan("mine", "greedy")
    game = made.set_up(0, made.line_ups[0].party)
    return game, made.bots["greedy"].make(game), game.deal(Chance(1), UNLOGGED)


def moves(game, table):
    return {str(game.describe(code)): code for code in table.legal_actions()}


def choice_of(bot, game, table):
    view = View(game, game.appraiser(), table, Chance(0))
    view.refresh()
    return str(game.describe(bot.choose(view)))


def give(table, zone, *names):
    for name in names:
        table.deck.move(name, zone)


def played(effect, actions=1):
    """A deck-builder in which seat 1, who owns eleven cards, has played one with `effect`."""
    game, bot, table = started("deck-builder", f"New,4,4,0,0,{effect}")
    table.supply.move("New", table.hand[0])
    table.actions = actions
    table.apply(moves(game, table)["play New"])
    return game, bot, table


@pytest.mark.parametrize(
    ("effect", "changed"),
    [
        ("draw 2", {"hand": 7}),
        ("actions 2", {"actions": 4}),
        ("lose_actions 5", {"actions": 0}),
        ("buys 2", {"buys": 3}),
        ("coins 3", {"coins": 3}),
        ("coins 1 per actions", {"coins": 2}),
        ("coins 1 per cards", {"coins": 5}),
        ("coins 1 per played", {"coins": 1}),
        ("coins 1 per owned", {"coins": 11}),
        ("buys 1; at end: points 1 per 5 owned", {"buys": 2, "score": 5}),
        ("if cards > 5: coins 1", {}),
    ],
)
def test_each_word_of_the_deck_builder_does_what_it_says(cli, effect, changed):
    _, _, table = played(effect, actions=3)
    while table.effect_moves():
        table.apply(*table.legal_actions())
    found = {name: getattr(table, name) for name in ("actions", "buys", "coins")}
    found |= {"hand": len(table.hand[0]), "score": table.score(0)}
    assert found == {"hand": 5, "actions": 2, "buys": 1, "coins": 0, "score": 3} | changed


def test_a_position_names_an_effect_only_while_it_is_under_way(cli):
    game, _, table = played("coins 1 or buys 1")

    def facts():
        return [fact for fact in game.picture(table.observe(0)).facts if "Effect" in fact[0]]

    assert [fact[:2] for fact in facts()] == [("Effect card", "New")]
    while table.effect_moves():
        table.apply(table.legal_actions()[0])
    assert facts() == []


def test_choices_and_their_steps_are_moves_and_the_script_takes_the_best(cli):
    game, bot, table = played("coins 1 or (pay actions 1: coins 4)", actions=2)
    made = []
    while table.effect_moves():
        made.append(choice_of(bot, game, table))
        table.apply(moves(game, table)[made[-1]])
    assert made == [
        "choose_option New (option pay actions 1: coins 4)",
        "choose_option New (option pay actions 1: coins 4)",
        "use_effect New (effect lose_actions, amount 1)",
        "use_effect New (effect coins, amount 4)",
    ]


def test_the_script_buys_a_strong_new_card_and_not_a_weak_one(cli):
    add_rows("deck-builder", "Gem,4,3,0,0,coins 4 or buys 1", "Dud,4,3,0,0,buys 1")
    cli("run", "mine", "--games", 10, "--jobs", 1)
    query = "select distinct card from actions where action in ('buy', 'use_effect')"
    used = {row["card"] for row in cli("sql", query, "--json").json}
    assert ("Gem" in used, "Dud" in used) == (True, False)
    assert "use_effect Gem (effect coins, amount 4)" in cli("replay", 1, 1).out


@pytest.mark.parametrize(
    ("effect", "points"),
    [
        ("As a set: 5 points per 2 copies.", 10),
        ("As a set: if you have the most copies, 7 points.", 7),
        ("As a set: 2 points per kind of card.", 6),
        ("Worth 1 point per Daisy.", 15),
        ("As a set: if you have more than 5 copies, 9 points.", 0),
    ],
)
def test_a_flower_counts_what_is_in_the_bouquet_and_not_in_the_hand(cli, effect, points):
    _, _, table = started("draft", f'New,20,1,"{effect}"')
    give(table, table.hand[0], "New", "Daisy", "Fern")
    for seat, name, copies in [(0, "New", 5), (0, "Daisy", 3), (0, "Peony", 1), (2, "New", 2)]:
        give(table, table.bouquet[seat], *[name] * copies)
    assert table.worth(0) == 5 * 1 + 3 * 2 + 3 + points


def test_the_drafts_script_picks_a_flower_for_what_it_adds_to_another(cli):
    game, bot, table = started("draft", "Rose,9,0,Worth 4 points per kind of card.")
    table.hand[0].move_all(table.deck)
    give(table, table.hand[0], "Peony", "Daisy")
    give(table, table.bouquet[0], "Peony", "Rose")
    assert choice_of(bot, game, table) == "pick Daisy"


@pytest.mark.parametrize(
    ("kind", "sentence"),
    [
        ("deck-builder", "When you play it as an action, draw 1 card, then gain 2 actions."),
        ("draft", "score 6 points for every 2 cards like this one in your bouquet."),
    ],
)
def test_check_reads_a_starters_effects_back(cli, kind, sentence):
    add_rows(kind)
    assert sentence in " ".join(cli("check", "mine/cards.csv", "--game", "mine").out.split())
    assert "points N" in cli("list", "effects", "mine").out


@pytest.mark.parametrize("seed", range(2))
def test_random_effects_lose_nothing_leak_nothing_and_end(cli, seed):
    rng, language = Random(seed), started("deck-builder")[2].cards[0].language
    rows = [f"New {number},4,1,0,0,{any_effects.effect(rng, language)}" for number in range(8)]
    game, _, _ = started("deck-builder", *rows)
    assert len(game.cards()) >= 16
    assert Conformance(game, game.party, thorough_every=25).check(1) == {}


def test_a_flower_can_ask_a_question_when_it_is_picked(cli):
    rose = "Rose,30,0,You may discard a card from your bouquet. If you do: +4 points."
    game, _, _ = started("draft", rose)
    assert Conformance(game, game.party, thorough_every=10).check(1) == {}


@pytest.mark.parametrize("seed", range(2))
def test_the_duel_can_play_every_form_that_it_lists(cli, seed):
    forms = [form for form in started("duel")[0].effects if form in FORMS][seed::2]
    rows = [f'New {n},all,1,creature,1,1,1,no,"{form}"' for n, form in enumerate(forms)]
    game, _, _ = started("duel", *rows)
    assert len(forms) > 20
    assert Conformance(game, game.party, thorough_every=25).check(3) == {}
