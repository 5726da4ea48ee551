"""The language of effects, with the words of a small made-up game."""

import json
import subprocess
import sys
from types import SimpleNamespace

import polars as pl
import pytest
from hypothesis import given, settings, strategies as st
from manual import ROOT

import simkit
from simkit import kit
from simkit.cards.verdicts.reasons import _sure_traits
from simkit.engine.rule_set import Lever
from simkit.errors import BadInput, GameMistake
from simkit.kit.effects import DONE, Caller, Count, EffectRow, Language, Step, Trigger


def adds(name, sign=1):
    return lambda seat, amount: setattr(seat, name, getattr(seat, name) + sign * amount)


WORDS = Language(
    Trigger("on play", "when you play it"),
    Trigger("on buy", "when you buy it", also=["when bought"]),
    Trigger("at end", "at the end", only=["points"], asks=False),
    Step("coins", "gain {n} coin{s}", 9, adds("coins")),
    Step("lose_coins", "give up {n} coin{s}", 9, adds("coins", -1), harms=True),
    Step("points", "score {n} point{s}", 20, adds("points")),
    Step("pick_one", "pick a card", 0, lambda seat, amount: True, only_on=["on play"]),
    Step("wild", "it counts as any card", always=True),
    Count("coins", "coin{s} that you have", lambda seat: seat.coins, paid_by="lose_coins"),
    Count("hand", "card{s} in your hand", lambda seat: 7),
)


class Card(EffectRow, kit.Card):
    language = WORDS
    effect: str = ""


def play(text, coins=0, choices=(), trigger="on play"):
    """The coins and points after an effect, in which every one of `choices` must be asked for."""
    seat = SimpleNamespace(coins=coins, points=0)
    actor, program = Caller(WORDS, seat), WORDS.read(text).program
    place = program.play(actor, program.starts[WORDS.trigger(trigger)])
    for choice in choices:
        place = program.play(actor, program.chosen(place, program.options(place).index(choice)))
    assert place == DONE
    return seat.coins, seat.points


@pytest.mark.parametrize(
    ("text", "coins", "choices", "after"),
    [
        ("coins 2 + points 1 per coins", 1, [], (3, 3)),
        ("points 1 per coins + coins 2", 1, [], (3, 1)),
        ("points 2 per 3 hand", 0, [], (0, 4)),
        ("coins 2 per hand", 0, [], (9, 0)),
        ("coins 1 + points 1 or points 3", 0, ["coins 1 + points 1"], (1, 1)),
        ("coins 1 + (points 1 or points 3)", 0, ["points 3"], (1, 3)),
        ("(coins 1 or coins 2) + points 1", 0, ["coins 1"], (1, 1)),
        ("if coins >= 3: points 2 + coins 1", 2, [], (2, 0)),
        ("if coins >= 3: points 2; coins 1", 2, [], (3, 0)),
        ("if coins >= 3 and hand < 7: points 2", 3, [], (3, 0)),
        ("pay coins 2: points 5; points 1", 2, ["pay coins 2: points 5"], (0, 6)),
        ("pay coins 2: points 5; points 1", 2, ["decline"], (2, 1)),
        ("pay coins 2: points 5; points 1", 1, [], (1, 1)),
        ("on buy: coins 4", 0, [], (0, 0)),
    ],
)
def test_an_effect_does_what_it_says(text, coins, choices, after):
    assert play(text, coins, choices) == after


@pytest.mark.parametrize("comparison", [">=", "<=", ">", "<", "==", "!="])
@pytest.mark.parametrize("coins", [1, 2, 3])
def test_a_comparison_means_what_it_does_in_python(comparison, coins):
    assert play(f"if coins {comparison} 2: points 1", coins)[1] == eval(f"{coins} {comparison} 2")


def test_each_trigger_has_its_own_part():
    text = "on buy: coins 1 at end: points 2; points 3; when bought: coins 4"
    assert [play(text, trigger=each.name) for each in WORDS.triggers] == [(0, 3), (5, 0), (0, 2)]


def test_a_step_can_wait_for_a_decision():
    seat = SimpleNamespace(coins=0, points=0)
    actor, program = Caller(WORDS, seat), WORDS.read("coins 1 + pick_one + coins 2").program
    place = program.play(actor, program.starts[0])
    assert (seat.coins, program.options(place)) == (1, [])
    assert (program.play(actor, program.after(place)), seat.coins) == (DONE, 3)


def test_a_total_changes_nothing():
    seat = SimpleNamespace(coins=5, points=0)
    text = "at end: points 1 per 2 coins + (if hand = 7: points 10) + if hand = 8: points 20"
    program = WORDS.read(text).program
    start = program.starts[WORDS.trigger("at end")]
    assert (program.total(Caller(WORDS, seat), start, WORDS.step("points")), seat.points) == (12, 0)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("When bought, Coins: 2 and then points 1.", "on buy: coins 2 + points 1"),
        ("AT END : points 1 for each coin", "at end: points 1 per coins"),
        ("If coins \u2265 3 then points +2", "if coins >= 3: points 2"),
        ("pay 1 coin: points x2", "pay coins 1: points 2"),
        ("coins 1 / points 1", "coins 1 or points 1"),
        ("coins 1/points 1", "coins 1 or points 1"),
        ("coins 1 or coins 1", "coins 1"),
        ("at end: points 1 + on play: coins 1", "coins 1; at end: points 1"),
        ("\u2022 On buy: coins 1 \u2022 Coins 2", "coins 2; on buy: coins 1"),
        ("coins 1 + wild", "wild; coins 1"),
        ("coins 1 or if hand > 2: points 1", "coins 1 or (if hand > 2: points 1)"),
        ("coins 1; on buy: Unmodelled: if it rains", "coins 1 + Unmodelled: if it rains"),
        ("pay coins 1: unmodelled: swap", "unmodelled: swap"),
        ("coins 1; on buy: if hand > 1 and coins < 3, unmodelled", "coins 1 + unmodelled"),
        ("on buy: coins 1 + (points 1 or unmodelled)", "on buy: coins 1 + points 1 + unmodelled)"),
        ("if hand > 1: coins 1 + unmodelled", "if hand > 1: coins 1 + unmodelled"),
        ("on buy, if hand > 1, coins 1 or points 1", "on buy: if hand > 1: coins 1 or points 1"),
        ("coins 1, (coins 2 or points 1)", "coins 1 + (coins 2 or points 1)"),
    ],
)
def test_an_effect_is_stored_in_one_spelling(typed, stored):
    assert Card(name="A", effect=typed).effect == stored


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("coins 1 + points 2", "When you play it, gain 1 coin, then score 2 points."),
        ("on buy: coins 2 or points 1", "When you buy it, either gain 2 coins, or score 1 point."),
        ("at end: points 1 per hand", "At the end, score 1 point for each card in your hand."),
        (
            "if hand > 2: coins 1; points 1",
            "When you play it, (if the number of cards in your hand is more than 2, gain 1 coin), "
            "then score 1 point.",
        ),
        (
            "wild; pay coins 1: points 3",
            "It counts as any card. "
            "When you play it, you may give up 1 coin, and if you do, score 3 points.",
        ),
    ],
)
def test_an_effect_is_read_back(text, sentences):
    assert WORDS.read(text).sentences == sentences


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("coins 1 + piont 2", "unknown effect 'piont'"),
        ("coins 1 + pints 2", "unknown effect 'pints'. Did you mean 'points'"),
        ("swap hands 1", "unknown effect 'swap hands'. Choose from .* wild"),
        ("coins_for_all 1", "unknown effect 'coins_for_all'"),
        ("on bay: coins 1", "unknown trigger 'on bay'. Did you mean 'on buy'"),
        ("points 1 per 2 hnd", "unknown count 'hnd'. Did you mean 'hand'"),
        ("points 1 per wild", "unknown count 'wild'"),
        ("points 2 * hand", "belongs after 'if', 'per' or 'pay'"),
        ("if coins: points 1", "':' cannot follow 'coins', where the effect needs a comparison"),
        ("if coins > 1 points 1", "'points' cannot follow '1', where the effect needs a colon"),
        ("on buy: coins 1 points 1", "'points' cannot follow '1'"),
        ("points - 2", "needs an amount from 1 to 20"),
        ("points \u22122", "needs an amount from 1 to 20"),
        ("at end: points \u20132 per hand", "needs an amount from 1 to 20"),
        ("coins 1, coins 2 or points 1", "a comma before 'or' could be misread"),
        ("on buy: coins 1, coins 2, or points 1", "a comma before 'or' could be misread"),
        ("lose_coins 2: points 3", "not a price. Write 'pay coins 2:'"),
        ("on buy: lose_coins 2 -> points 3", "not a price. Write 'pay coins 2:'"),
        ("Lose 1 coin", "Did you mean 'lose_coins 1'"),
        ("Score 2 points", "Did you mean 'points 2'"),
        ("if hand > 1: points 2 else points 1", "this game's effects cannot have 'else'"),
        ("you may coins 1", "cannot have 'may', which needs a kit.StandardTable"),
        ("Each rival: coins 1", "cannot have 'each rival'"),
        ("coins 1. If you do, points 1", "cannot have 'if you do'"),
        ("on bay coins 1", "It is 'on bay' that is not understood. Did you mean 'on buy:'"),
        ("loose coins 1", "Did you mean 'lose_coins'"),
        ("points 2 at end", "A trigger stands before its steps"),
        ("points 2 if hand > 1", "A condition or a price stands before its steps"),
        ("coins 1 or", "breaks off after 'or'"),
        ("(coins 1 or points 1", "needs .*a closing bracket"),
        ("or coins 1", "cannot begin with 'or'"),
        ("pay coins 1: points 1 or pay coins 2: points 3", "Put brackets round"),
        ("pay hand 1: points 1", "'hand' can be counted, but cannot be paid"),
        ("pay coins 0: points 1", "a price needs an amount from 1 to 9"),
        ("pick_one per hand", "takes no amount"),
        ("at end: coins 1", "coins cannot happen at the end. Only these can: points"),
        ("at end: points 1 or points 2", "nobody can choose or pay at the end"),
        ("on buy: pick_one", "Put 'on play:' before it"),
        ("on buy: wild", "wild always holds"),
        ("if hand > 1: " * 5 + "coins 1", "at most 4 deep within each other, not 5"),
        ("on buy: " + "(" * 400 + "coins 1" + ")" * 400, "brackets may lie at most 20 deep"),
        (" or ".join(f"points {n}" for n in range(1, 12)), "at most 10 steps, not 11"),
        ("coins 1" + " " * 1000, "at most 1,000 characters"),
    ],
)
def test_a_bad_effect_is_refused_at_the_word(text, message):
    with pytest.raises(BadInput, match=message):
        WORDS.read(text)


PIECES = [*(word.name for word in WORDS.words), "if", "pay", "per", "or", "and", "none", "x"]
PIECES += [
    "coins 1",
    "points 2",
    "if hand > 1:",
    "pay coins 1:",
    "unmodelled",
    ">=",
    *"+:;,.()/012",
]


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES) | st.text(max_size=2)).map(" ".join))
def test_any_text_gives_an_effect_or_a_clear_error(text):
    try:
        effect = WORDS.read(text)
    except BadInput as error:
        message = str(error)
        assert message.isprintable() or not text.isprintable()
        assert message.endswith((".", "?"))
    else:
        assert WORDS.read(effect.text) == effect


def test_a_lever_changes_the_first_amount_that_helps():
    card = Card(name="A", effect="if hand > 4: pay coins 2: lose_coins 1 + coins 3 + coins 3")
    assert card.amount_in("effect") == 3
    assert card.with_amount("effect", 50).effect.endswith("lose_coins 1 + coins 9 + coins 3")


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("coins 2", "coins 1"),
        ("coins 1 or points 1", "points 1"),
        ("coins 1 + lose_coins 1", "coins 1 + lose_coins 2"),
        ("coins 1", "coins 1 + lose_coins 1"),
        ("pay coins 1: points 3", "pay coins 1: points 2"),
        ("on buy: coins 1", ""),
    ],
)
def test_one_effect_can_be_surely_better_than_another(better, worse):
    lever, (better, worse) = (
        Lever("effect", 1, 8),
        (Card(name="A", effect=e) for e in (better, worse)),
    )
    assert (better.is_as_good(worse, lever), worse.is_as_good(better, lever)) == (True, False)


def test_the_parts_of_an_effect_are_traits():
    assert WORDS.read("on buy: pay coins 1: points 1 per hand or coins 2").traits == {
        "effect": {"points": 1, "coins": 1},
        "part of an effect": {"on buy": 1, "a price": 1, "a choice": 1, "a counted amount": 1},
    }


def test_a_drawback_is_not_named_as_the_cause_of_a_strong_card():
    card = {"traits": json.dumps(WORDS.read("points 2 + lose_coins 1").traits)}

    def named(verdict):
        row = {"variant": "base", "players": 2, "level": "", "verdict": verdict}
        labels = [("effect", "points"), ("drawback", "lose_coins"), ("effect", "coins")]
        traits = pl.DataFrame([row | {"kind": kind, "trait": trait} for kind, trait in labels])
        return _sure_traits(card, traits, row)

    assert named("strong") == ["effect points"]
    assert "drawback lose_coins" in named("weak")


@pytest.mark.parametrize(
    "word",
    [Step("Coins", ""), Step("or", ""), Step("draw2", ""), Count("gems", "", paid_by="spend"), "a"],
)
def test_a_word_that_could_not_be_used_is_refused(word):
    with pytest.raises(GameMistake):
        Language(*WORDS.words, word)


def test_a_plain_list_of_steps_does_not_load_the_parser():
    script = "import simkit, sys; simkit.list('rules', 'pilzfest'); print('lark' in sys.modules)"
    command = [sys.executable, "-P", "-c", script]
    assert subprocess.check_output(command, text=True).strip() == "False"


def test_a_game_that_plays_its_own_programs_passes_the_checks_and_lists_its_words(cli):
    assert cli("check", ROOT / "tests/support/stalls.py").status == 0
    effects = simkit.list("effects", ROOT / "tests/support/stalls.py")
    assert ("coins N", "Gain N coins.") in [(row["effect"], row["about"]) for row in effects]
