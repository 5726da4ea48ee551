"""Scripts that are written like a player's notes."""

from pathlib import Path
from typing import Literal

import pytest

import simkit
from simkit import UNLOGGED, BadInput, Chance, Party, RuleSet, View, kit
from simkit.bots.explain import reason_lines, reasoning_of
from simkit.bots.specs import ScriptSpec
from simkit.plan.script_files import read_script


class Good(kit.Card):
    kind: str
    coins: int = 0


class Table(kit.Table):
    supply = kit.market()
    owned = kit.zone(per_seat=True)
    points = kit.counter(per_seat=True)

    def set_up(self):
        self.supply.fill()

    def legal_moves(self):
        yield from ((self.buy, card) for card in self.supply.kinds())
        yield from [(self.walk, "left"), (self.walk, "right")]

    @kit.move
    def buy(self, card):
        self.supply.move(card, self.owned[self.seat])
        self.walk("left")

    @kit.move
    def walk(self, way: Literal["left", "right"]):
        self.end_turn(next_seat=0)
        if self.turn > 12:
            self.end_game()


class Market(kit.Game):
    name = "market"
    table = Table
    card_sheet = [
        Good(name="Old Witch", kind="action", count=4),
        Good(name="Gold", kind="money", coins=3, count=3),
        Good(name="Silver", kind="money", coins=2, count=3),
    ]


GAME = Market(RuleSet(Market.values(), Market.rows), Party(2))


@pytest.fixture
def read(tmp_path):
    def read(text, name="mine"):
        (tmp_path / f"{name}.toml").write_text(text, "utf-8")
        return read_script(Market, tmp_path / f"{name}.toml")

    return read


def choices(script, count):
    """The first letter of each card that it buys, and < or > for each walk."""
    table, bot = GAME.deal(Chance(1), UNLOGGED), ScriptSpec(script=script).make(GAME)
    view, made = View(GAME, GAME.appraiser(), table, Chance(1)), ""
    for _ in range(count):
        view.refresh()
        action = bot.choose(view)
        move = GAME.describe(action)
        made += move.card[0] if move.card else "<>"[move.details["way"] == "right"]
        table.apply(action)
    return made


WALK = '\nwalk = ["right"]'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('[lists]\nbuy = ["Old Witch up to 2", "Gold"]' + WALK, "OOGGG>>"),
        ('[lists]\nBuy = "old witch up to 2, then GOLD"' + WALK, "OOGGG>>"),
        ('[lists]\nbuy = ["Silver if Gold left <= 1", "Gold"]' + WALK, "GGSSSG>"),
        ('[lists]\nbuy = ["Gold if total_coins < 4 or turn = 5"]' + WALK, "GG>>G>>"),
        ('[lists]\nbuy = ["Gold if turn > 1 and turn < 4"]' + WALK, ">GG>>"),
        ('[lists]\nbuy = ["Gold if not Gold owned"]' + WALK, "G>>"),
        ('[lists]\nbuy = ["any if is_money"]' + WALK + "\n[weights]\ncard_coins = -1", "SSSGGG>"),
        ('[lists]\n"walk or buy" = ["left if turn = 2", "Gold"]\n[weights]\nis_right = 1', "G<GG>"),
        ("[lists]\nbuy = []\n[weights]\nis_left = 1\nbuy = 9", "<<"),
        ('[[prefer]]\nif = "is_right and turn = 1 or is_silver"\n[weights]\nis_right = 1', ">SSS>"),
        ('[[prefer]]\nis_silver = true\n[lists]\nbuy = ["Gold"]' + WALK, "SSSGGG>"),
    ],
)
def test_the_bot_does_as_its_notes_say(read, text, expected):
    script = read(text)
    assert choices(script, len(expected)) == expected
    assert read(script.as_toml(), "written") == script


def test_what_no_list_names_is_still_chosen_if_nothing_else_is_legal(read):
    script = read("[lists]\nbuy = []\nwalk = []")
    assert choices(script, 8) == choices(script.but(weights={"buy": 0.0}), 8)
    assert len(set(choices(script, 8))) > 2


def test_a_child_replaces_one_list_and_keeps_the_others(read):
    read('[lists]\nbuy = ["Gold"]\nwalk = ["left"]', "parent")
    assert choices(read('extends = "parent.toml"\n[lists]\nbuy = ["Silver"]'), 5) == "SSS<<"
    assert choices(read('extends = "parent.toml"\n[lists]' + WALK), 5) == "GGG>>"


def test_a_replay_names_the_entry(read):
    spec = ScriptSpec(script=read('[lists]\nbuy = ["Gold up to 2"]'))
    view = View(GAME, GAME.appraiser(), GAME.deal(Chance(1), UNLOGGED), Chance(1))
    view.refresh()
    lines = reason_lines(reasoning_of(spec, view, spec.make(GAME).choose(view)), view)
    assert lines == ['"Gold up to 2" in its list for buy left 1 of 5 actions']


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('buy = ["Glod"]', "unknown card or word 'Glod'. Did you mean 'Gold'"),
        ('bye = ["Gold"]', "unknown move 'bye'. Did you mean 'buy'"),
        ('buy = ["Gold if trun > 3"]', "the list for buy: unknown feature 'trun'"),
        ('buy = ["Gold if turn != 3"]', "is no condition"),
        ('buy = ["Gold if turn > 3 and turn < 2"]', "no number is within these bounds"),
        ('buy = ["Gold"]\n"buy or walk" = []', "two lists for buy"),
        ("buy = { Gold = 2 }", "write the list for buy as in"),
    ],
)
def test_a_mistake_is_named_before_any_game_is_played(cli, tmp_path, line, message):
    (tmp_path / "mine.toml").write_text(f"[lists]\n{line}", "utf-8")
    with pytest.raises(BadInput, match=message):
        simkit.run(Market, "mine.toml", games=2, jobs=1)
    assert message in str(simkit.check("mine.toml", game=Market).mistakes[0])


def test_lists_work_in_a_game_without_the_kit(cli, tmp_path):
    (tmp_path / "mine.toml").write_text('[lists]\ntake = ["Morel"]\nsell = []', "utf-8")
    simkit.run("fungi", "mine.toml", games=4, jobs=1)
    taken = simkit.Store().sql("SELECT card FROM actions WHERE action = 'take'")["card"]
    assert "Morel" in taken


LIKES_SILVER = "\n[weights]\nis_silver = 2\nis_right = 1"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('[lists]\nbuy = ["Gold up to 1", "others"]' + LIKES_SILVER, "GSSS>>"),
        ('[lists]\nbuy = ["no Silver if turn > 1"]' + LIKES_SILVER, "S>>"),
        ('[lists]\nbuy = ["no Silver", "any"]\n[weights]\ncard_coins = 1', "GGGOOOO"),
        # The weights would walk only once the Silver has gone.
        ('[lists]\nbuy = ["others"]\nwalk = ["any"]' + LIKES_SILVER, "SSS>>"),
        ('[lists]\nwalk = ["others"]\nbuy = ["Gold", "others"]' + LIKES_SILVER, "GGGSSS>"),
        ('[lists]\nbuy = ["Gold up to 1", "others"]\n[[then_prefer]]\nis_left = true', "G<<"),
    ],
)
def test_a_list_can_avoid_a_card_and_leave_the_rest_to_the_weights(read, text, expected):
    script = read(text)
    assert choices(script, len(expected)) == expected
    assert read(script.as_toml(), "written") == script


def test_lists_come_before_the_preferences_of_a_script_that_has_none(read):
    read("[[prefer]]\nis_silver = true\n[[prefer]]\nis_left = true", "parent")
    child = read('extends = "parent.toml"\n[lists]\nbuy = ["Gold up to 2", "others"]')
    assert choices(child, 7) == "GGSSS<<"


@pytest.mark.parametrize(
    ("entries", "message"),
    [('"others", "Gold"', "must be its last"), ('"no Gold up to 2"', "both 'no' and 'up to'")],
)
def test_an_entry_that_could_have_no_effect_is_refused(read, entries, message):
    with pytest.raises(BadInput, match=message):
        read(f"[lists]\nbuy = [{entries}]")


@pytest.mark.many_games
def test_a_script_over_a_learned_bot_plays_as_that_does_but_for_its_lists(cli):
    Path("same.toml").write_text('extends = "master"')
    Path("fussy.toml").write_text('extends = "master"\n[lists]\ntake = ["no Morel"]')

    def moves(bot):
        run = simkit.run("fungi", bot, games=10, jobs=1)
        query = (
            f"SELECT action, card FROM actions WHERE run_id = {run.run_id} ORDER BY game_no, step"
        )
        return cli("sql", query, "--json").json

    usual = moves("master")
    assert moves("same.toml") == usual
    assert {"action": "take", "card": "Morel"} in usual
    assert {"action": "take", "card": "Morel"} not in moves("fussy.toml")
    assert "what it has learned" in cli("replay", 3, 1, "--explain").out
