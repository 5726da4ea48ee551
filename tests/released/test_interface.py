"""All that a release offered is still there. Each JSON file here records one release."""

import json
import subprocess
import sys
import warnings
from pathlib import Path

import interface
import pytest

RELEASES = [json.loads(path.read_bytes()) for path in Path(__file__).parent.glob("*.json")]


def released(part):
    names = {name for release in RELEASES for name in release[part]}
    assert len(names) > 100
    return names


@pytest.mark.many_games  # the interpreted classes show fewer members than the compiled ones
def test_every_python_name_and_argument():
    assert released("python") - interface.python_names() == set()


def test_every_flag_is_shown_or_at_least_accepted(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    for hidden in released("flags") - interface.flags():
        assert "requires an argument" in cli(*hidden.split()).err


@pytest.mark.many_games
@pytest.mark.long
def test_every_json_key_and_column(cli):
    assert released("json") - interface.json_keys() == set()


def test_the_warning_is_reachable_from_a_plain_import():
    script = "import simkit; simkit.run; print(simkit.config.notices.Ignored.__name__)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "Ignored\n"


def test_the_warning_that_users_filter_by(cli):
    import simkit
    from simkit.config.notices import Ignored

    simkit.init("fungi", file_format="csv")
    header, *rows = Path("cards.csv").read_text("utf-8").splitlines()
    Path("cards.csv").write_text("\n".join([f"{header},artist", *(f"{row},me" for row in rows)]))
    with warnings.catch_warnings(action="error", category=Ignored), pytest.raises(Ignored):
        simkit.run("fungi", cards="cards.csv", games=1, jobs=1)
