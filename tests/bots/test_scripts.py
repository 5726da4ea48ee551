import tomllib
from collections import Counter

import pytest
from playing import plan, set_up

from simkit.engine.chance import Chance, deal_chance
from simkit.engine.log import Log
from simkit.engine.view import View
from simkit.errors import BadInput

CIDER = "take Cider (position 1, sticks 0)"
HONEY = "take Honey Fungus (position 2, sticks 0)"


def script(tmp_path, text, name="bot"):
    (tmp_path / f"{name}.toml").write_text(text)
    return plan("fungi", str(tmp_path / f"{name}.toml")).bots[name]


def first_choices(spec):
    """With 70 cards in the deck, the first player can take only Cider or a Honey Fungus."""
    game = set_up("fungi")
    view = View(game, game.appraiser(), game.deal(deal_chance(493, 1), Log(False)), Chance(1))
    view.refresh()
    assert [str(view.describe(action)) for action in view.actions] == [CIDER, HONEY]
    bot = spec.make(game)
    return Counter(str(view.describe(bot.choose(view))) for _ in range(400))


LIKES_CIDER = "[weights]\nface_value_gain = -1\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (LIKES_CIDER, CIDER),
        ("[weights]\nFace_Value_Gain = 1", HONEY),
        (LIKES_CIDER + '"face_value_gain * deck_left" = 0.014', CIDER),
        (LIKES_CIDER + '"deck_left*face_value_gain" = 0.015', HONEY),
        *(
            (f"[[prefer]]\nface_value_gain = true\n{condition}\n{LIKES_CIDER}", expected)
            for condition, expected in [
                ("", HONEY),
                ("deck_left = 70", HONEY),
                ("deck_left = { above = 69, below = 71 }", HONEY),
                ("deck_left = { at_least = 70, at_most = 70 }", HONEY),
                ("deck_left = { above = 70 }", CIDER),
                ("deck_left = { below = 70 }", CIDER),
                ("takes = false", CIDER),
            ]
        ),
        ("[[prefer]]\ncooks = true\n[[prefer]]\nface_value_gain = 1\n" + LIKES_CIDER, HONEY),
        ("[[prefer]]\ntakes = true\n[[prefer]]\nface_value_gain = 1\n" + LIKES_CIDER, CIDER),
    ],
)
def test_preferences_narrow_and_weights_decide(tmp_path, text, expected):
    assert set(first_choices(script(tmp_path, text))) == {expected}


def test_equal_choices_are_broken_by_chance(tmp_path):
    assert 160 < first_choices(script(tmp_path, "[weights]\ntakes = 1"))[CIDER] < 240


def test_a_mistake_is_any_legal_action(tmp_path):
    assert 70 < first_choices(script(tmp_path, "mistakes = 0.5\n" + LIKES_CIDER))[HONEY] < 130


def test_extends_puts_own_preferences_first_and_own_weights_on_top(tmp_path):
    script(
        tmp_path,
        "mistakes = 0.1\n[[prefer]]\ncooks = true\n[weights]\npoints = 1\nsells = 2",
        "parent",
    )
    child = script(
        tmp_path, 'extends = "parent.toml"\n[[prefer]]\nsells = true\n[weights]\nsells = 3'
    )
    assert child.script.prefer == [{"sells": True}, {"cooks": True}]
    assert (child.script.weights, child.script.mistakes) == ({"points": 1, "sells": 3}, 0.1)


def test_takes_wins_is_off_unless_it_is_set_or_inherited(tmp_path):
    assert not script(tmp_path, LIKES_CIDER).script.takes_wins
    assert not script(tmp_path, 'extends = "expert"\ntakes_wins = false').script.takes_wins
    inherited = script(tmp_path, 'extends = "expert"').script
    assert inherited.takes_wins
    assert script(tmp_path, inherited.as_toml()).script.takes_wins


def test_settings_change_a_script():
    [spec] = plan("fungi", "greedy:mistakes=0.25,points=3").bots.values()
    assert (spec.script.mistakes, spec.script.weights["points"]) == (0.25, 3)


def test_a_written_script_reads_back_the_same(tmp_path):
    original = plan("fungi", "baskets").bots["baskets"].script.but(about='"Grün"\\\n', mistakes=0.5)
    original = original.but(advice="", extends="")
    assert tomllib.loads(original.as_toml())["about"] == original.about
    assert script(tmp_path, original.as_toml()).script == original


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[weights]\npionts = 1", "unknown feature 'pionts'. Did you mean 'points'"),
        ("[[prefer]]\ntakes_baskett = true", "Did you mean 'takes_basket'"),
        ("[[prefer]]\nbaskets = { bellow = 3 }", "baskets: unknown key 'bellow'"),
        ("[prefer]\ncooks = true", "two brackets"),
        ("[wieghts]\npoints = 1", "Did you mean 'weights'"),
        ("", "this has none"),
        ("[weights]\nmistakes = 0.1", "above the first"),
        ("[weights]\npoints = true", "must be a number"),
        ("[[prefer]]\nbaskets = { above = 3, below = 1 }", "no number is within"),
        ("[weights]\npoints = nan", "must be a number"),
        ("[weights]\ndeck_left = 1", "same for every action"),
        ('[weights]\n"points * cooks" = 1', "one of the situation"),
        ('extends = "gredy"', "Did you mean 'greedy'"),
        ('extends = "bot.toml"', "circle: bot.toml -> bot.toml"),
        ('extends = "other.toml"', "circle: bot.toml -> other.toml -> bot.toml"),
    ],
)
def test_a_bad_script_is_refused_before_any_game(tmp_path, text, message):
    (tmp_path / "other.toml").write_text('extends = "bot.toml"')
    with pytest.raises(BadInput, match=message):
        script(tmp_path, text)
