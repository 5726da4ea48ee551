"""Copies in play with counters, cards made in play, seats as targets, knock-outs and swaps."""

import pytest
from brawl import Brawl

import simkit
from simkit import NOBODY, UNLOGGED, Chance, Party, RuleSet, View
from simkit.errors import GameMistake

GAME = Brawl(RuleSet(Brawl.values(), Brawl.rows), Party(3))
WOLF = "attack Wolf (beast in seat {}'s field, target "
SECOND_WOLF = "hurt Wolf (target in seat 2's field, copy 2)"


def moves(table):
    return {str(GAME.describe(action)): action for action in table.legal_actions()}


def after(*words, table=None):
    table = table or GAME.deal(Chance(1), UNLOGGED)
    for each in words:
        table.apply(moves(table)[each])
    return table


def test_each_copy_has_its_own_counters_also_in_a_copy_of_the_table():
    table = after("storm", SECOND_WOLF)
    other = table.copy()
    other.last_hit.damage += 5
    assert [wolf.damage for wolf in table.field[1]] == [0, 1]
    assert [wolf.damage for wolf in other.field[1]] == [0, 6]
    assert SECOND_WOLF not in moves(table)
    assert GAME.picture(table.observe(0)).areas[5].labels == ["", "damage 1"]


def test_a_question_follows_its_copies_when_another_one_dies():
    first = "hurt Wolf (target in seat 2's field)"
    table = after("storm", first, "done (with hurt)", "storm", first)
    assert (len(table.field[1]), len(table.graves)) == (1, 1)
    assert [wolf.damage for wolf in after(first, table=table).field[1]] == [1]


def test_counters_stay_only_in_zones_that_have_them():
    table = after("storm", SECOND_WOLF)
    table.field[1].move_all(table.field[0])
    assert [wolf.damage for wolf in table.field[0]] == [0, 0, 0, 1]
    table.field[0].move_top(table.graves)
    table.graves.move_top(table.field[0], bottom=True)
    assert [wolf.damage for wolf in table.field[0]] == [0, 0, 0, 0]
    with pytest.raises(GameMistake, match="Did you mean 'damage'"):
        table.field[0].top.damge = 1


def test_cards_can_be_made_and_removed_in_play():
    table = after("summon")
    assert list(table.field[0]) == ["Wolf", "Wolf", "Imp"]
    after("storm", "hurt Imp (target in seat 1's field)", table=table)
    assert (list(table.field[0]), len(table.graves)) == (["Wolf", "Wolf"], 0)


def test_a_seat_that_is_out_is_skipped_and_the_last_one_wins_whatever_the_scores():
    table = after(WOLF.format(1) + "seat 2)")
    assert (table.seat, table.out, table.rivals_of(2)) == (2, [0, 1, 0], [0])
    after("summon", WOLF.format(1) + "seat 3)", table=table)
    assert table.score(2) > table.score(0)
    assert (table.over, [table.win_share(seat) for seat in range(3)]) == (True, [1, 0, 0])


def test_those_who_swap_hands_know_both_and_nobody_else_knows_either():
    hands = GAME.deal(Chance(1), UNLOGGED).observe(NOBODY)["hand"]
    table = after("trade (rival seat 2)")
    assert table.observe(0)["hand"] == [hands[1], hands[0], ["?", "?"]]
    assert table.observe(2)["hand"][:2] == [["?", "?"]] * 2


def test_scripts_and_people_are_told_what_a_target_is():
    table = after("storm", SECOND_WOLF)
    narrator, seen = GAME.narrator(0), table.observe(0)
    assert narrator.prompt(seen) == "You may hurt."
    phrases = [narrator.phrase(GAME.describe(action), seen) for action in table.legal_actions()]
    assert {"hurt Wolf in your field, copy 2", "choose not to hurt any more"} <= set(phrases)
    after("done (with hurt)", "summon", table=table)
    view = View(GAME, GAME.appraiser(), table, Chance(1))
    names = ("target_is_seat", "target_life", "target_damage", "target_power", "target_is_own")
    for target, expected in (
        ("seat 2)", [1, 3, 0, 0, 0]),
        ("Wolf, target in seat 2's field, copy 2)", [0, 0, 1, 3, 0]),
    ):
        features = view.features(moves(table)[WOLF.format(3) + target])
        assert [features[name] for name in names] == expected


def test_the_game_passes_every_check_and_replays(cli):
    assert list(simkit.check(Brawl).mistakes) == []
    run = simkit.run(Brawl, ["search:iterations=4", "random"], games=6, jobs=1)
    assert (
        run.results()
        .select("game_no", "win_share")
        .group_by("game_no")
        .sum()["win_share"]
        .to_list()
        == [1] * 6
    )
    assert "damage 1" in run.replay(1)
