"""The command line is made from the Python functions, so the two cannot drift apart."""

import inspect
import re
import shlex
import subprocess
import sys
from dataclasses import replace
from importlib import import_module

import pytest

from simkit.api.command import COMMANDS, in_lines
from simkit.cli.contents import entries
from simkit.cli.flags import inputs_of

ENTRIES = {entry.name: entry for entry in entries()}
# Only a script can hand over a function.
FUNCTIONS = {"announce", "on_measurement", "progress", "options"}


def declared(name):
    import_module(f"simkit.api.{ENTRIES[name].module}")
    return COMMANDS[ENTRIES[name].function]


def keywords_for(cli, monkeypatch, line):
    """What the function of a command is given for a command line."""
    name, *words = shlex.split(line)
    given = {}

    def body(**keywords):
        given.update(keywords)
        return in_lines(None, None)

    body.__signature__ = inspect.signature(declared(name).body)
    monkeypatch.setitem(COMMANDS, ENTRIES[name].function, replace(declared(name), body=body))
    assert cli(name, *words).status == 0
    given.pop("progress", None)
    return given


def test_the_list_has_every_declared_command_with_its_example(cli):
    text = " ".join(cli("--help").out.split())
    assert {declared(name).example for name in ENTRIES} == {c.example for c in COMMANDS.values()}
    assert all(f"Example: {command.example}" in text for command in COMMANDS.values())


def test_the_list_is_printed_without_loading_any_command():
    script = "import sys; from simkit.cli.main import *; contents(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "simkit.cli.main" in loaded
    assert not {"polars", "typer", "pydantic"} & set(loaded)


@pytest.mark.parametrize("name", ENTRIES)
def test_every_parameter_can_be_typed_and_has_help(cli, name):
    command = declared(name)
    helped = {each.parameter.name for each in inputs_of(command) if each.help}
    assert set(inspect.signature(command.body).parameters) - FUNCTIONS <= helped
    shown = cli(name, "--help")
    assert (shown.status, "<bool>" in shown.out) == (0, False)
    for each in inputs_of(command):  # none of which can be typed
        assert not re.search(r"\bclass\b|instance|`Run`|In Python|\bdict\b", each.help)


@pytest.mark.parametrize("name", ENTRIES)
def test_the_example_is_accepted(cli, monkeypatch, name):
    keywords = keywords_for(cli, monkeypatch, ENTRIES[name].example.removeprefix("simkit "))
    inspect.signature(declared(name).body).bind(**keywords)


def test_what_is_typed_becomes_the_keywords_and_the_rest_keep_their_defaults(cli, monkeypatch):
    line = "sweep fungi --vary 'sticks=1, 2' -b a -b b --players 2 --set hand_limit=9 --seed 0"
    assert keywords_for(cli, monkeypatch, line) == {
        "game": "fungi",
        "vary": {"sticks": ["1", "2"]},
        "bots": ["a", "b"],
        "players": [2],
        "set": {"hand_limit": "9"},
        "seed": 0,
    }


@pytest.mark.parametrize("flag", ["--jobs", "--scheduler"])
def test_play_refuses_the_flags_that_it_would_ignore(cli, flag):
    outcome = cli("play", "fungi", flag, 1)
    assert outcome.status == 2
    assert "No such option" in outcome.err


def test_a_flag_before_the_command_is_put_right(cli):
    outcome = cli("--db", "my.duckdb", "runs")
    assert (outcome.status, "name a command first" in outcome.err) == (2, True)


def test_a_misspelt_command_gets_a_suggestion(cli):
    outcome = cli("jugde", "fungi")
    assert (outcome.status, "Did you mean 'judge'?" in outcome.err) == (2, True)
