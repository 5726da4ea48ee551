import gc
import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

import simkit
from simkit.cli.main import main
from simkit.engine.simulator import COMPILED

pytest_plugins = ["browsing", "forked_workers"]

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="rewrite the recorded playthroughs")


def pytest_collection_modifyitems(items):
    """Files that play many games go first, so that no core is left idle at the end."""
    slow = {item.path for item in items if item.get_closest_marker("many_games")}
    items.sort(key=lambda item: item.path not in slow)


def pytest_collection_finish():
    """Looking through all that is imported for garbage would take a tenth of the time."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_runtest_setup(item):
    if item.get_closest_marker("many_games") and not COMPILED:
        pytest.skip("plays too many games for the interpreter: install a C compiler")


def pytest_sessionstart(session):
    """Tests import the installed package, so it must have been built from this very source."""
    installed = Path(simkit.__file__).parent
    for source in (ROOT / "simkit").rglob("*.py"):
        copy = installed / source.relative_to(ROOT / "simkit")
        if not copy.exists() or copy.read_bytes() != source.read_bytes():
            pytest.exit(f"{source} has changed since simkit was installed. Run `make test`.", 2)


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a simkit command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def databases():
    return {}


@pytest.fixture
def stored_by(cli, databases):
    """Leaves the database that some commands make. They are run only for the first test to ask."""

    def make(*commands):
        db = Path("simkit.duckdb")
        if commands not in databases:
            for command in commands:
                outcome = cli(*command)
                assert outcome.status == 0, outcome.err
            databases[commands] = db.read_bytes()
        db.write_bytes(databases[commands])

    return make
