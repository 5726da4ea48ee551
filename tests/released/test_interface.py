"""All that the manual of a release showed is still there, unless the changelog says otherwise.

Each JSON file here is the record of one release, which `tests/support/interface.py` wrote.
"""

import json
import re
from pathlib import Path

import interface
import pytest
from manual import ROOT

import simkit
from simkit.store.migrations import FORMAT_VERSION

RELEASES = {
    path.stem: json.loads(path.read_bytes()) for path in Path(__file__).parent.glob("*.json")
}
CHANGELOG = (ROOT / "docs" / "changelog.md").read_text("utf-8")


def promised(part):
    """To withdraw a name, put it in backticks in the changelog, under "What has changed"."""
    changed = " ".join(re.findall(r"^\|([^|]*)\|", CHANGELOG, re.M))
    names = {name for release in RELEASES.values() for name in release[part]}
    assert len(names) > 100
    return names - set(re.findall(r"`([^`]+)`", changed))


@pytest.fixture
def flags(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    return interface.flags()


def test_every_python_name_and_argument():
    assert {name for name in promised("python") if not interface.exists(name)} == set()


def test_every_flag(flags):
    assert promised("flags") - flags == set()


@pytest.mark.many_games
@pytest.mark.long
def test_every_json_key_and_column(cli):
    assert promised("json") - interface.json_keys() == set()


def test_the_version_heads_the_changelog_and_every_earlier_one_has_its_record(cli):
    newest, *earlier = re.findall(r"^## (.*)", CHANGELOG, re.M)
    assert newest == simkit.__version__ == cli("--version").out.strip()
    assert set(earlier) <= RELEASES.keys()


def test_a_recorded_version_has_not_changed(flags):
    """If this fails, raise `simkit.__version__`, and give it a heading in the changelog."""
    today = {
        "database format": FORMAT_VERSION,
        "python": sorted(interface.python_names_shown(ROOT)),
        "flags": sorted(interface.shown(flags, ROOT)),
    }
    record = RELEASES.get(simkit.__version__, today)
    assert {part: record[part] for part in today} == today
