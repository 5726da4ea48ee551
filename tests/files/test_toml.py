"""Reading TOML within limits, and writing TOML that reads back."""

import tomllib
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

from simkit.bots.script import Bounds, Script
from simkit.engine.game import Game
from simkit.engine.rule_set import Model, NamedRow
from simkit.errors import BadInput
from simkit.files.reading import read_toml
from simkit.project import init
from simkit.rules.edits import Edits, apply_edits
from simkit.rules.shipped import shipped_rule_set


class Start(Model):
    größe: int = 2


class Values(Model):
    münzen: int = 3
    start: Start = Start()
    motto: str = 'say "\\ \x7f \x1b"'
    limit: int | None = None
    last: bool = True


class Event(NamedRow):
    points: int = 1


class Market(Game):
    name = title = "market"
    values = Values
    sheets = {"event_cards": Event, "Märkte": Event}
    rows = {"event_cards": [Event(name="Storm")], "Märkte": [Event(name="Ulm")]}


def read(tmp_path, text):
    (tmp_path / "a.toml").write_bytes(text.encode())
    return read_toml(tmp_path / "a.toml")


@pytest.mark.parametrize("separator", "\v\f\x1c\x1d\x1e\x85\u2028\u2029")
def test_a_word_processors_line_break_is_text_in_a_string_or_comment(tmp_path, separator):
    text = f'# one{separator}two\rabout = "one{separator}two"{separator}games = 2\r\n'
    kept = separator if separator in "\x85\u2028\u2029" else " "  # TOML has no control characters
    assert read(tmp_path, text) == {"about": f"one{kept}two", "games": 2}


def test_the_text_in_valid_toml_is_kept_as_it_is(tmp_path):
    about = "Quoi\xa0? Either\u2028cost = 3\u2028[or more]"
    assert read(tmp_path, f'about = "{about}"') == {"about": about}


@pytest.mark.parametrize("separator", "\f\x85\u2028")
def test_a_comment_does_not_swallow_the_key_or_table_after_such_a_break(tmp_path, separator):
    lines = ["# house rules", "", "boards = 3 # short", "[bonus] # new", "  p2.points = 1"]
    assert read(tmp_path, separator.join(lines)) == {"boards": 3, "bonus": {"p2": {"points": 1}}}


@pytest.mark.parametrize("space", "\xa0\u2009\u202f\u3000")
def test_any_space_is_a_space_between_words_and_is_kept_in_a_string(tmp_path, space):
    assert read(tmp_path, f'{space}about{space}={space}"a{space}b"') == {"about": f"a{space}b"}


@pytest.mark.parametrize("line", ["```toml", "game = \u201cfungi\u201d"])
def test_a_line_that_is_not_toml_is_shown(tmp_path, line):
    with pytest.raises(BadInput, match=f"at line 2, .* That line begins: {line}$"):
        read(tmp_path, f"games = 2\n{line}\nseed = 1")


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a", ' "a,=" '])
def test_a_key_of_thousands_of_parts_is_refused_in_little_memory(tmp_path, form, part):
    read(tmp_path, "")  # so that imports are not counted
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match="nested more than 20 deep"):
            read(tmp_path, form.format(".".join([part] * 3000)))
        assert tracemalloc.get_traced_memory()[1] < 7_000_000  # reading asks for 5 MB
    finally:
        tracemalloc.stop()


def test_dots_in_text_and_lists_are_not_parts_of_a_key(tmp_path):
    dots = "a." * 50
    text = f"# {dots}\na = '{dots}'\nb = \"\\\"{dots}\"\nc = '''\n{dots}'''\nd = [{'0.5, ' * 50}]"
    assert read(tmp_path, text) == {"a": dots, "b": f'"{dots}', "c": dots, "d": [0.5] * 50}


@pytest.mark.parametrize("number", ["9" * 5000, "0x" + "f" * 5000, "[-" + "9" * 101 + "]"])
def test_a_number_that_is_too_long_is_refused(tmp_path, number):
    with pytest.raises(BadInput, match="more than the limit of 100 digits"):
        read(tmp_path, f"games = {number}")


def test_init_writes_keys_and_values_of_any_kind(tmp_path, monkeypatch):
    monkeypatch.setattr(init, "find_game", lambda name: Market)
    rules, *_ = init.write_starter("market", tmp_path, "csv")
    assert tomllib.loads(rules.read_text("utf-8")) == {
        "münzen": 3,
        "start": {"größe": 2},
        "motto": Values().motto,
        "last": True,
        "sheets": {"event_cards": "event_cards.csv", "Märkte": "Märkte.csv"},
    }
    assert (
        apply_edits(Market, shipped_rule_set(Market), Edits(rules=[Path(rules)])).values == Values()
    )


@settings(max_examples=30)
@given(about=st.text())
def test_a_written_script_reads_back(about):
    script = Script(
        about=f"\x1b\x7f\n{about}",
        mistakes=0.25,
        prefer=[{"münzen": Bounds(above=1 / 3, at_most=4), "zählt": True}, {"zählt": False}],
        weights={"münzen": 1e-7, "zählt * münzen": -2},
    )
    assert Script.model_validate(tomllib.loads(script.as_toml())) == script


@pytest.mark.parametrize(
    ("typed", "sheet"),
    [
        ("event_cards.storm", "event_cards"),
        ("Event Cards.storm", "event_cards"),
        ("märkte.ulm", "Märkte"),
    ],
)
def test_set_reaches_a_sheet_whatever_its_name(typed, sheet):
    made = apply_edits(Market, shipped_rule_set(Market), Edits(set={f"{typed}.points": "7"}))
    assert made.sheets[sheet][0].points == 7
